"""What only the GM is shown, and only in private."""

from bot.chat.text import Text, clip, fit, say
from bot.views import words
from rules.creatures import Creature, Foes, Life
from rules.fight import Fight
from rules.screen import Screen


def everything(fight: Fight, screen: Screen, gms: list[str]) -> list[Text]:
    lines = []
    for title, section in (
        ("Hit points", hit_points([c for c in fight.present() if c.life is not Life.DEAD], screen)),
        ("Hidden", [say("• {}", hidden(foes)) for foes in screen.hidden.values()]),
        ("Declared", _declared(fight, screen, gms)),
    ):
        lines += [[], say("🔒 *{}*", title), *fit(section, 6000)] if section else []
    return lines


def hit_points(creatures: list[Creature], screen: Screen) -> list[Text]:
    alike: dict[tuple[str, int, int], list[Creature]] = {}
    for creature in creatures:
        if hp := screen.hp.get(creature.id):
            alike.setdefault((creature.kind, hp.now, hp.most), []).append(creature)
    return [
        say("• {}: {}/{} hp", words.kin(kin), now, most) for (_, now, most), kin in alike.items()
    ]


def hidden(foes: Foes) -> str:
    hp = ", ".join(map(str, foes.hp[:1] if len(set(foes.hp)) == 1 else foes.hp))
    notes = (
        f"×{foes.count}" if foes.count > 1 else "",
        words.signed(foes.modifier) if foes.modifier else "",
        "(minions)" if foes.minions else "",
        f"({clip(hp, 60)} hp)" if hp else "",
    )
    return " ".join(filter(None, (foes.kind, *notes)))


def _declared(fight: Fight, screen: Screen, gms: list[str]) -> list[Text]:
    """A player's private words stay their own until they are played."""
    return [
        say(
            "• {}{}",
            words.names(fight.find(d.who)),
            f": {clip(d.text, 80)}" if d.text and (d.by in gms or not d.private) else "",
        )
        for _, d in sorted(screen.declared.items())
    ]
