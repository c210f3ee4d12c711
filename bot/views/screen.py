"""What only the GM is shown, and only in private."""

from msgspec import json
from msgspec.structs import replace

from bot.text import phrases
from bot.text.spans import Text, fit, join, phrase, say
from bot.views import blocks, effects, roster, stats
from rules import arsenal, harm
from rules.creatures import Creature, Life, Side
from rules.fight import Fight
from rules.screen import Screen


def everything(fight: Fight, screen: Screen) -> list[Text]:
    lines, living = [], [c for c in fight.present() if c.life is not Life.DEAD]
    for title, section in (
        (phrase("Hit points"), hit_points(living, screen)),
        (phrase("Hidden"), [say("• {}", one) for one in hidden(screen.lurking(), screen)]),
    ):
        lines += [[], say("🔒 *{}*", title), *fit(section, 6000)] if section else []
    return lines


def hit_points(creatures: list[Creature], screen: Screen) -> list[Text]:
    """With armour and counters, for the foes in sight that have any of these."""
    alike: dict[tuple[str, str], list[Creature]] = {}
    for foe in creatures:
        if foe.side is Side.FOES and not foe.hidden and (numbers := _numbers(foe, screen)):
            alike.setdefault((foe.kind, numbers), []).append(foe)
    return [say("• {}: {}", phrases.kin(kin), numbers) for (_, numbers), kin in alike.items()]


def hidden(foes: list[Creature], screen: Screen) -> list[str]:
    alike: dict[tuple[int, str, str], list[Creature]] = {}
    for foe in foes:
        alike.setdefault((foe.group, foe.kind, _numbers(foe, screen)), []).append(foe)
    return [roster.sheet(kin) + f" ({own})" * bool(own) for (_, _, own), kin in alike.items()]


def still_hidden(foes: list[Creature], screen: Screen) -> list[Text]:
    """How those of them who are hidden stand after a change, which no one else is told of."""
    living = [foe for foe in foes if foe.hidden and foe.life is not Life.DEAD]
    lines = [say("🔒 Hidden until you /reveal: {foes}", foes=one) for one in hidden(living, screen)]
    if dead := [foe for foe in foes if foe.hidden and foe.life is Life.DEAD]:
        lines.append(say("🔒 Gone unseen: {foes}", foes=phrases.names(dead)))
    return fit(lines, 2500)


def after_a_change(creatures: list[Creature], screen: Screen) -> Text:
    return join([*hit_points(creatures, screen)[:20], *still_hidden(creatures, screen)])


def sheets(foes: list[Creature], fight: Fight, screen: Screen) -> list[Text]:
    """Their saves, defences and actions."""
    alike: dict[tuple[str, bytes], list[Creature]] = {}
    for foe in foes:
        own = replace(screen.stats(foe), hp=None, damage=0, counters=(), ac=None, recharged=None)
        alike.setdefault((foe.kind, json.encode(own)), []).append(foe)
    lines = []
    for kin in list(alike.values())[:5]:
        known = replace(screen.stats(kin[0]), attacks=tuple(arsenal.known(fight, screen, kin[0])))
        if sheet := blocks.sheet(known):
            lines += [say("🔒 *{}*", phrases.kin(kin)), *sheet]
    return fit(lines, 6000)


def _numbers(foe: Creature, screen: Screen) -> str:
    own = replace(screen.stats(foe), damage=harm.taken(screen, foe))
    spent = list(dict.fromkeys(a.pool for a in own.attacks if a.recharge and own.times_made(a)))
    waiting = ["{} ({})".format(name, phrase("not recharged")) for name in spent]
    borne = [effects.named(e.name, e.modifiers) for e in screen.effects.get(foe.id, ())]
    return ", ".join(filter(None, (stats.numbers(own, fresh=foe.hidden), *waiting, *borne)))
