"""Events, in words. A system's own events are worded in its own module."""

from functools import singledispatch
from typing import NamedTuple

from bot.chat.text import Text, join, say, say_n
from bot.views import words
from rules import events
from rules.creatures import Life, Side
from rules.fight import Event


class Line(NamedTuple):
    text: Text
    # Shown on the live card; and kept when that shrinks to history.
    live: bool = True
    kept: bool = True
    # Belongs to the wait that it ends, not to the next.
    closes: bool = False
    roll: bool = False
    # The next card makes it plain anyway.
    minor: bool = False
    # Not worth a reply or a place in the log.
    quiet: bool = False
    asks_gm: bool = False


def rolled(text: Text) -> Line:
    return Line(text, closes=True, roll=True)


@singledispatch
def of(event: Event) -> Line:
    raise NotImplementedError(type(event))


@of.register
def _round_opened(event: events.RoundOpened) -> Line:
    return Line(say("Round {} opens.", event.round), live=False, kept=False)


@of.register
def _round_ended(event: events.RoundEnded) -> Line:
    return Line(say("🔔 Round {} is over.", event.round))


@of.register
def _opening_roll(event: events.OpeningRoll) -> Line:
    return rolled(say("🎲 {}  {}", words.names(event.who), words.roll(event.roll)))


@of.register
def _rolled_off(event: events.RolledOff) -> Line:
    results = [f"{words.names(who)} {', '.join(map(str, dice))}" for who, dice in event.results]
    return rolled(say("🎲 Roll-off: {}", " · ".join(results)))


@of.register
def _more_rolls(event: events.MoreRolls) -> Line:
    return rolled(say_n("🎲 … and {n} more roll.", "🎲 … and {n} more rolls.", event.count))


@of.register
def _turn_began(event: events.TurnBegan) -> Line:
    text = say("▶ {} {} acting.", words.names(event.who), words.verb(event.who, "is", "are"))
    return Line(text, live=False, kept=False, quiet=True)


@of.register
def _turn_ended(event: events.TurnEnded) -> Line:
    who = words.names(event.who)
    if event.skipped:
        return Line(say("⏭ {} {} skipped.", who, words.verb(event.who, "is", "are")), closes=True)
    return Line(say("✓ {}", who), closes=True, minor=True)


@of.register
def _released(event: events.Released) -> Line:
    return Line(say("{} gave the turn back.", words.names(event.who)), live=False, kept=False)


@of.register
def _expired(event: events.Expired) -> Line:
    return Line(say("⌛ {} ends on {}.", event.effect.name, words.names(event.who)))


@of.register
def _timer_ran(event: events.TimerRan) -> Line:
    if event.left:
        return Line(
            say("🩸 {} is dying: {} left.", event.who.name, words.count(event.left, "round"))
        )
    return Line(say("🩸 {} is out of time.", event.who.name), live=False, asks_gm=True)


@of.register
def _fight_ended(event: events.FightEnded) -> Line:
    after = f" after {words.count(event.rounds, 'round')}" if event.rounds else ""
    lines = [say("🏁 *{}* is over{}.", event.title or "The fight", after)]
    for label, side, lives in (
        ("Standing", Side.PARTY, (Life.WELL,)),
        ("Down", Side.PARTY, (Life.DYING, Life.STABLE)),
        ("Fallen", Side.PARTY, (Life.DEAD,)),
        ("Foes slain", Side.FOES, (Life.DEAD,)),
        ("Foes left", Side.FOES, (Life.WELL, Life.DYING, Life.STABLE)),
    ):
        if who := [c for c in event.creatures if c.side is side and c.life in lives]:
            lines.append(say("{}: {}", label, words.names(who, most=8)))
    return Line(join(lines))
