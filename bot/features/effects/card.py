"""The effects in force, on the card."""

from bot.engine.cards import hooks
from bot.text import phrases
from bot.text.spans import Text, clip, fit, say
from bot.views import effects
from bot.views.public import Public

_ROOM = 450


@hooks.CARD_LINES.at(10)
def in_force(view: Public) -> list[Text]:
    fight = view.fight
    if not fight.effects:
        return []
    alike: dict[str, list[int]] = {}
    for effect in fight.effects:
        alike.setdefault(effects.whole(fight, effect), []).append(effect.bearer)
    lines = [
        say("✨ {}: {}", phrases.names(fight.find(who), 3), clip(what, _ROOM // 2))
        for what, who in alike.items()
    ]
    return fit(lines, _ROOM)
