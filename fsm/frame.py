"""The rows that every chart shares: the fight around the rounds, and the shape of a turn."""

from collections.abc import Callable
from typing import NamedTuple

from fsm.chart import ANY, SAME, Action, Chart, On, Phase, State, Trigger, When
from fsm.wait import Absent, Answer, Offer, Wait
from rules import ladder, rounds, together, turns
from rules.fight import Fight, Move, Who
from rules.system import System

OPENING_ROLLS = "rolls"


def opening_rolls(rollers: Who, *also: Offer) -> Wait:
    """Each of `rollers` has a roll to make. The GM's /next makes those that are left."""

    def for_the_declared(fight: Fight, absent: Absent) -> Answer | None:
        ready = [c for c in rollers(fight) if c in absent.declared]
        return Answer(Trigger.ROLL, Move(ready[0])) if ready else None

    offers = (Offer(Trigger.ROLL, by=rollers), *also, Offer(Trigger.NEXT))
    return Wait(OPENING_ROLLS, rollers, offers, overdue=Trigger.NEXT, declared=for_the_declared)


def hand_on(name: str, who: Who, offer: Offer) -> Wait:
    """Whoever has just acted settles who is next. The GM's /next leaves that to the bot."""

    def for_the_declared(fight: Fight, absent: Absent) -> Answer | None:
        theirs = who(fight) or [c for c in absent.declared if c.owner is None]
        is_absent = absent.last_to_act or any(c in absent.declared for c in theirs)
        return Answer(Trigger.NEXT) if is_absent else None

    return Wait(name, who, (offer,), overdue=Trigger.NEXT, declared=for_the_declared)


def turn_states(
    picks: str,
    acts: str,
    up: Who,
    also: tuple[Offer, ...] = (),
    then: Callable[[Fight], str] = lambda fight: "",
) -> tuple[State, State]:
    """One of `up` is to claim the turn, and then to end it."""
    claim = (Offer(Trigger.GO, names=up), *also)
    end = (Offer(Trigger.DONE, names=Fight.actors), Offer(Trigger.RELEASE, names=Fight.actors))
    acting = Wait("acting", Fight.actors, (*end, *also), Fight.actors, Trigger.SKIP, then=then)
    return (
        State(picks, Phase.TURNS, wait=Wait("turn", up, claim, up, Trigger.SKIP, then=then)),
        State(acts, Phase.TURNS, wait=acting, waits_like=picks),
    )


def turn_moves(
    picks: str,
    acts: str,
    up: Who,
    then: str,
    end: Action = turns.end_turn,
    skip: Action = turns.skip_turn,
) -> tuple[On, ...]:
    """One of `up` claims the turn and ends it, or is skipped; play moves to `then`."""
    return (
        On(Trigger.GO, picks, acts, turns.is_among(up), turns.begin_turn),
        On(Trigger.RELEASE, acts, picks, turns.is_acting, turns.release),
        On(Trigger.DONE, acts, then, turns.is_acting, end),
        On(Trigger.SKIP, acts, then, turns.is_acting, skip),
        On(Trigger.SKIP, picks, then, turns.is_among(up), skip),
    )


def ladder_moves(picks: str, acts: str, beside: str, order: ladder.Ladder) -> tuple[On, ...]:
    """The turns of a ladder, where whoever is up may also pass."""
    every = (picks, acts, beside)
    return (
        *turn_moves(picks, acts, ladder.up, then=picks),
        On(Trigger.PASS, (picks, beside), SAME, order.may_pass, order.drop_back),
        On(Trigger.PASS, acts, picks, order.may_pass_a_claim, order.drop_back),
        On(Trigger.SKIP, every, SAME, turns.is_unspent, turns.skip_turn),
        On(Trigger.FORCE, every, acts, turns.is_unspent, turns.begin_turn),
    )


def fallen_actor(acts: str, then: str, end: Action = turns.end_turn) -> When:
    return When(acts, then, (turns.actor_has_fallen,), end)


class Rows(NamedTuple):
    """A part of a chart. Its moves are tried before the chart's own, and its follows after."""

    states: tuple[State, ...]
    moves: tuple[On, ...]
    follows: tuple[When, ...]


def side_by_side(
    name: str,
    sources: tuple[str, ...],
    group: Who,
    also: tuple[Offer, ...] = (),
    end: Action = turns.end_turn,
    skip: Action = turns.skip_turn,
) -> Rows:
    """Under together=on, play steps aside into a state in which all of `group` are up at once.

    It comes from any of `sources`, and when the last of them has ended, goes back to the first.
    """
    they = together.SideBySide(group)
    offers = (
        Offer(Trigger.GO, names=they.yet_to_claim),
        Offer(Trigger.DONE, names=Fight.actors),
        Offer(Trigger.RELEASE, names=Fight.actors),
        *also,
    )
    wait = Wait("together", they.up, offers, they.up, Trigger.SKIP, side_by_side=True)
    return Rows(
        (State(name, Phase.TURNS, wait=wait),),
        (
            On(Trigger.GO, name, SAME, they.may_claim, turns.begin_beside),
            On(Trigger.RELEASE, name, SAME, turns.is_acting, turns.release),
            On(Trigger.DONE, name, SAME, turns.is_acting, end),
            On(Trigger.SKIP, name, SAME, turns.is_among(they.up), skip),
            On(Trigger.FORCE, name, SAME, together.may_be_forced_beside, turns.begin_beside),
        ),
        (
            When(sources, name, (they.several_go_together,), together.call_on_them),
            When(name, SAME, (turns.an_open_turn_has_fallen,), end),
            When(name, sources[0], (they.none_is_left,)),
        ),
    )


_SURPRISE = ("surprise", "surprise_acts")
_AMBUSH = side_by_side("surprise_together", _SURPRISE, rounds.surprisers)
_NEXT_ROUND = Wait("next round", offers=(Offer(Trigger.NEXT), Offer(Trigger.END)), gm_decides=True)

STATES = (
    State("over", Phase.OVER),
    State("setup", Phase.SETUP, wait=Wait("setup", offers=(Offer(Trigger.BEGIN),))),
    *turn_states("surprise", "surprise_acts", rounds.surprisers),
    *_AMBUSH.states,
    # Passed through at once. A change of system that was waiting takes hold on the way in.
    State("opening", Phase.SEIZE),
    State("round_end", Phase.ROUND_END, wait=_NEXT_ROUND),
    # Unlike round_end, never left by itself: the GM may have several reinforcements to add.
    State("lull", Phase.ROUND_END, wait=_NEXT_ROUND),
)

MOVES = (
    On(Trigger.OPEN, "over", "setup", None, rounds.gather_the_party),
    On(Trigger.BEGIN, "setup", "surprise", rounds.opens_with_surprise),
    On(Trigger.BEGIN, "setup", "opening", rounds.someone_can_act, rounds.open_round),
    *turn_moves("surprise", "surprise_acts", rounds.surprisers, then="surprise"),
    *_AMBUSH.moves,
    On(
        Trigger.FORCE,
        (*_SURPRISE, "surprise_together"),
        "surprise_acts",
        turns.is_unspent,
        turns.begin_turn,
    ),
    On(Trigger.SKIP, "surprise_acts", SAME, turns.is_among(rounds.surprisers), turns.skip_turn),
    On(Trigger.NEXT, ("round_end", "lull"), "opening", rounds.someone_can_act, rounds.open_round),
    On(Trigger.END, ANY, "over", None, rounds.end_fight),
)

FOLLOWS = (
    fallen_actor("surprise_acts", then="surprise"),
    When("surprise", "lull", (rounds.surprise_is_spent, rounds.a_side_is_down)),
    When("surprise", "opening", (rounds.surprise_is_spent,), rounds.open_round),
    *_AMBUSH.follows,
    When("round_end", "lull", (rounds.a_side_is_down,)),
    When("round_end", "opening", (rounds.rounds_are_automatic,), rounds.open_round),
)


def framed(
    system: System,
    states: tuple[State, ...],
    moves: tuple[On, ...],
    follows: tuple[When, ...],
    parts: tuple[Rows, ...] = (),
) -> Chart:
    """A whole chart, from the part that leads from `opening` to `round_end`."""
    for part in parts:
        states, moves, follows = states + part.states, part.moves + moves, follows + part.follows
    return Chart(system, STATES + states, MOVES + moves, FOLLOWS + follows)
