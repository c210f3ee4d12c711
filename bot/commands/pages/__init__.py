"""The pages of the menus, by name. Each asks for one thing that a command needs.

A page is given its subject, if it has one so far. It returns what to show, or else the action
that follows with no need to ask.
"""

from collections.abc import Callable

from bot.commands.pages import attacks, cast, gm, harm, settings
from bot.engine.menus.page import Page
from bot.engine.scene import Scene

Draw = Callable[[Scene, str], Page | str]

# One named for a command is also its question, asked when that command is sent bare and refused.
ANYONE: dict[str, Draw] = {
    "modifier": cast.modifier,
    "damage": harm.damage,
    "heal": harm.heal,
    "offer_hp": harm.offer,
    "quiet_hours": settings.quiet_hours,
    "unsigned": harm.unsigned,
    "first_attack": attacks.first_attack,
    "amount": harm.amount,
    "effect": harm.effect,
    "hit": attacks.hit,
    "aim": attacks.aim,
    "clear": harm.clear,
    "count": harm.count,
    "rename": cast.rename,
    "give": cast.give,
}
GM_ONLY: dict[str, Draw] = {
    "gm": gm.home,
    "status": gm.status,
    "more": gm.more,
    "end": gm.end,
    "system": settings.system,
    "settings": settings.settings,
    "language": settings.language,
    "offer_settings": settings.offer,
    "setting": settings.setting,
    "foe": cast.foe,
    "minions": cast.minions,
    "ally": cast.ally,
    "remove": cast.remove,
    "reveal": cast.reveal,
    "skip": cast.skip,
    "force": cast.force,
    "surprise": cast.surprise,
    "number": cast.number,
    "seats": cast.seats,
    "save": cast.save,
    "load": cast.load,
    "unsave": cast.unsave,
    "kill": harm.kill,
    "revive": harm.revive,
    "down": harm.down,
    "stable": harm.stable,
}
PAGES = ANYONE | GM_ONLY
