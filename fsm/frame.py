"""The rows that every chart shares: the fight around the rounds, and the shape of a turn."""

from fsm.chart import ANY, SAME, Action, Chart, On, Phase, State, Trigger, When
from rules import rounds, turns
from rules.fight import Fight, Who
from rules.system import System


def turn_states(picks: str, acts: str, up: Who) -> tuple[State, State]:
    return (
        State(picks, Phase.TURNS, up=up),
        State(acts, Phase.TURNS, up=Fight.actors, waits_like=picks),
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


def fallen_actor(acts: str, then: str, end: Action = turns.end_turn) -> When:
    return When(acts, then, (turns.actor_has_fallen,), end)


_SURPRISE = ("surprise", "surprise_acts")

STATES = (
    State("over", Phase.OVER),
    State("setup", Phase.SETUP),
    *turn_states("surprise", "surprise_acts", rounds.surprisers),
    # Passed through at once. A change of system that was waiting takes hold on the way in.
    State("opening", Phase.SEIZE),
    State("round_end", Phase.ROUND_END, gm_decides=True),
    # Unlike round_end, never left by itself: the GM may have several reinforcements to add.
    State("lull", Phase.ROUND_END, gm_decides=True),
)

MOVES = (
    On(Trigger.OPEN, "over", "setup", None, rounds.gather_the_party),
    On(Trigger.BEGIN, "setup", "surprise", rounds.opens_with_surprise),
    On(Trigger.BEGIN, "setup", "opening", rounds.someone_can_act, rounds.open_round),
    *turn_moves("surprise", "surprise_acts", rounds.surprisers, then="surprise"),
    On(Trigger.FORCE, _SURPRISE, "surprise_acts", turns.is_unspent, turns.begin_turn),
    On(Trigger.SKIP, "surprise_acts", SAME, turns.is_among(rounds.surprisers), turns.skip_turn),
    On(Trigger.NEXT, ("round_end", "lull"), "opening", rounds.someone_can_act, rounds.open_round),
    On(Trigger.END, ANY, "over", None, rounds.end_fight),
)

FOLLOWS = (
    fallen_actor("surprise_acts", then="surprise"),
    When("surprise", "lull", (rounds.surprise_is_spent, rounds.a_side_is_down)),
    When("surprise", "opening", (rounds.surprise_is_spent,), rounds.open_round),
    When("round_end", "lull", (rounds.a_side_is_down,)),
    When("round_end", "opening", (rounds.rounds_are_automatic,), rounds.open_round),
)


def framed(
    system: System, states: tuple[State, ...], moves: tuple[On, ...], follows: tuple[When, ...]
) -> Chart:
    """A whole chart, from the part that leads from `opening` to `round_end`."""
    return Chart(system, STATES + states, MOVES + moves, FOLLOWS + follows)
