"""Events, in words. A system's own events are worded in its own module."""

from functools import singledispatch
from typing import NamedTuple

from bot.text import phrases, terms
from bot.text.spans import N_, Text, fit, join, phrase, say, say_n
from bot.views import stats
from rules import events
from rules.counters import after_a_fight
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
    return Line(say("Round {round} opens.", round=event.round), live=False, kept=False)


@of.register
def _round_ended(event: events.RoundEnded) -> Line:
    text = say("🔔 Round {round} is over.", round=event.round)
    return Line(text, live=False, closes=True, minor=True)


@of.register
def _opening_roll(event: events.OpeningRoll) -> Line:
    return rolled(say("🎲 {}  {}", phrases.names(event.who), phrases.roll(event.roll)))


@of.register
def _rolled_off(event: events.RolledOff) -> Line:
    results = [f"{phrases.names(who)} {', '.join(map(str, dice))}" for who, dice in event.results]
    return rolled(say("🎲 Roll-off: {results}", results=" · ".join(results)))


@of.register
def _more_rolls(event: events.MoreRolls) -> Line:
    return rolled(say_n("🎲 … and {n} more roll.", "🎲 … and {n} more rolls.", event.count))


@of.register
def _turn_began(event: events.TurnBegan) -> Line:
    who = phrases.names(event.who)
    text = say_n("▶ {who} is acting.", "▶ {who} are acting.", len(event.who), who=who)
    return Line(text, live=False, kept=False, quiet=True)


@of.register
def _turn_ended(event: events.TurnEnded) -> Line:
    who = phrases.names(event.who)
    if event.skipped:
        text = say_n("⏭ {who} is skipped.", "⏭ {who} are skipped.", len(event.who), who=who)
        return Line(text, closes=True)
    return Line(say("✓ {}", who), closes=True, minor=True)


@of.register
def _released(event: events.Released) -> Line:
    text = say("{who} gave the turn back.", who=phrases.names(event.who))
    return Line(text, live=False, kept=False)


@of.register
def _expired(event: events.Expired) -> Line:
    who = phrases.names(event.who)
    return Line(say("⌛ {effect} ends on {who}.", effect=terms.name(event.effect.name), who=who))


@of.register
def _timer_ran(event: events.TimerRan) -> Line:
    if event.left:
        return Line(
            say_n(
                "🩸 {who} is dying: {n} round left.",
                "🩸 {who} is dying: {n} rounds left.",
                event.left,
                who=event.who.name,
            )
        )
    return Line(say("🩸 {who} is out of time.", who=event.who.name), live=False, asks_gm=True)


@of.register
def _fight_ended(event: events.FightEnded) -> Line:
    title = event.title or phrase("The fight")
    lines = [
        say_n(
            "🏁 *{title}* is over after {n} round.",
            "🏁 *{title}* is over after {n} rounds.",
            event.rounds,
            title=title,
        )
        if event.rounds
        else say("🏁 *{title}* is over.", title=title)
    ]
    for template, side, lives in (
        (N_("Standing: {who}"), Side.PARTY, (Life.WELL,)),
        (N_("Down: {who}"), Side.PARTY, (Life.DYING, Life.STABLE)),
        (N_("Fallen: {who}"), Side.PARTY, (Life.DEAD,)),
        (N_("Foes slain: {who}"), Side.FOES, (Life.DEAD,)),
        (N_("Foes left: {who}"), Side.FOES, (Life.WELL, Life.DYING, Life.STABLE)),
    ):
        if who := [c for c in event.creatures if c.side is side and c.life in lives]:
            lines.append(say(template, who=phrases.names(who, most=8)))
    return Line(join(lines + _cleared(event)))


def _cleared(event: events.FightEnded) -> list[Text]:
    """What the party bore, and does not take into its next fight."""
    lost = []
    for member in (c for c in event.creatures if c.side is Side.PARTY):
        kept = {counter.name for counter in after_a_fight(member.stats.counters)}
        what = [terms.name(one.name) for one in event.effects if one.bearer == member.id]
        what += [stats.brief([one]) for one in member.stats.counters if one.name not in kept]
        if what:
            lost.append(say("{} ({})", member.name, ", ".join(what)))
    return [say("Cleared: {what}", what=join(fit(lost, 1500), " · "))] if lost else []
