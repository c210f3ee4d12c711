"""What only the GM is shown, and only in private."""

from bot.text import phrases
from bot.text.spans import Text, clip, fit, phrase, say
from bot.views import counters
from rules.counters import Counters
from rules.creatures import Creature, Foes, Life, Side
from rules.fight import Fight
from rules.screen import Declaration, Screen


def everything(fight: Fight, screen: Screen, gms: list[str]) -> list[Text]:
    lines, living = [], [c for c in fight.present() if c.life is not Life.DEAD]
    for title, section in (
        (phrase("Hit points"), hit_points(living, screen)),
        (phrase("Hidden"), [say("• {}", hidden(foes)) for foes in screen.hidden.values()]),
        (phrase("Declared"), _declared(fight, screen, gms)),
    ):
        lines += [[], say("🔒 *{}*", title), *fit(section, 6000)] if section else []
    return lines


def hit_points(creatures: list[Creature], screen: Screen) -> list[Text]:
    """With armour and counters, for those that have any of these."""
    alike: dict[tuple[str, str], list[Creature]] = {}
    for creature in creatures:
        hp = screen.hp.get(creature.id)
        held = () if creature.counters else screen.counters_of(creature)
        taken = screen.damage_of(creature) if creature.side is Side.FOES else 0
        points = counters.hit_points(hp) if hp else counters.damage(taken)
        if numbers := _numbers(points, screen.ac.get(creature.id), held):
            alike.setdefault((creature.kind, numbers), []).append(creature)
    return [say("• {}: {}", phrases.kin(kin), numbers) for (_, numbers), kin in alike.items()]


def hidden(foes: Foes) -> str:
    hp = ", ".join(map(str, foes.hp[:1] if len(set(foes.hp)) == 1 else foes.hp))
    numbers = _numbers(hp and phrase("{hp} hp", hp=clip(hp, 60)), foes.ac, foes.counters)
    notes = (
        f"×{foes.count}" if foes.count > 1 else "",
        phrases.signed(foes.modifier) if foes.modifier else "",
        phrase("(minions)") if foes.minions else "",
        f"({numbers})" if numbers else "",
    )
    return " ".join(filter(None, (foes.kind, *notes)))


def _numbers(hp: str, ac: int | None, held: Counters) -> str:
    armour = "" if ac is None else phrase("AC {ac}", ac=ac)
    return ", ".join(filter(None, (hp, armour, counters.brief(held))))


def _declared(fight: Fight, screen: Screen, gms: list[str]) -> list[Text]:
    """A player's private words stay their own until they are played."""
    return [
        say(
            "• {}{}",
            phrases.names(fight.find(d.who)),
            f": {_gist(d)}" if d.is_whole and (d.by in gms or not d.private) else "",
        )
        for _, d in sorted(screen.declared.items())
    ]


def _gist(declaration: Declaration) -> str:
    targets = dict.fromkeys(f"🎯 {strike.target_name}" for strike in declaration.strikes)
    return " ".join([clip(declaration.text, 80), clip(" ".join(targets), 80)]).strip()
