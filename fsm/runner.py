"""Runs a fight on its chart. Nothing else assigns `Fight.state` or decides what is legal."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from transitions import EventData, Machine, Transition

from fsm.chart import Chart, On, Phase, State, Trigger, When
from fsm.charts import CHARTS
from fsm.wait import Answer, Offer, Wait
from rules.creatures import Creature
from rules.fight import Fight, Move, Turn
from rules.refusals import Reason, Refused, Why
from rules.system import System

_NO_ONE = Move()
# Far more than any round needs. A faulty chart should fail, not hang every table.
_MOST_FOLLOWS = 200

# Told of each row that is taken.
observers: list[Callable[[On | When], None]] = []


class _Arrow(Transition):
    """A row of a chart. The stock one walks seven lists of callbacks, and a row has just two."""

    def __init__(self, source: str, dest: str, *unused: object, row: On | When) -> None:
        super().__init__(source, dest)
        self.row, self.to = row, dest
        self.guard = row.guard if isinstance(row, On) else None

    def execute(self, event_data: EventData) -> bool:
        fight, move = event_data.args
        if self.guard and self.guard(fight, move) is not None:
            return False
        fight.state = self.to
        for observer in observers:
            observer(self.row)
        if effect := self.row.effect:
            effect(fight, move)
            for turn in _turns_along(fight, move) if move.along else ():
                effect(fight, replace(move, turn=turn, along=()))
        return True


class _Machine(Machine):
    transition_cls = _Arrow


class _Loaded:
    """A chart on one shared, model-less machine: building one per move costs ten times more."""

    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self.states = {state.name: state for state in chart.states}
        self.triggers = {row.trigger for row in chart.moves}
        self.rows: dict[tuple[str, str], list[On]] = {}
        # By state. Each has a trigger of its own, so the machine is called on only to take it.
        self.follows: dict[str, list[tuple[When, str]]] = {name: [] for name in self.states}
        self.machine = _Machine(
            model=None, states=list(self.states), initial="over", auto_transitions=False
        )
        for move in chart.moves:
            self._add(move.trigger, move)
            for source in chart.sources(move):
                self.rows.setdefault((move.trigger, source), []).append(move)
        for number, follow in enumerate(chart.follows):
            self._add(trigger := f"follow {number}", follow)
            for source in chart.sources(follow):
                self.follows[source].append((follow, trigger))

    def _add(self, trigger: str, row: On | When) -> None:
        self.machine.add_transition(trigger, list(self.chart.sources(row)), row.dest, row=row)

    def trigger(self, trigger: str, fight: Fight, move: Move) -> bool:
        return self.machine.events[trigger].trigger(fight, fight, move)

    def follow(self, fight: Fight) -> bool:
        """Take the first row whose conditions all hold. Says whether there was one."""
        for row, trigger in self.follows[fight.state]:
            for condition in row.conditions:
                if not condition(fight):
                    break
            else:
                return self.trigger(trigger, fight, _NO_ONE)
        return False


_LOADED = {name: _Loaded(chart) for name, chart in CHARTS.items()}


def system(fight: Fight) -> System:
    return _LOADED[fight.system].chart.system


def state(fight: Fight) -> State:
    return _LOADED[fight.system].states[fight.state]


def wait(fight: Fight) -> Wait:
    return _LOADED[fight.system].states[fight.state].wait


def phase(fight: Fight) -> Phase:
    return _LOADED[fight.system].states[fight.state].phase


def knows(fight: Fight, trigger: str) -> bool:
    """Whether this system has such a move at all."""
    return trigger in _LOADED[fight.system].triggers


def expects(fight: Fight, trigger: str) -> bool:
    """Whether someone could make such a move now."""
    return (trigger, fight.state) in _LOADED[fight.system].rows


def objection(fight: Fight, trigger: str, move: Move = _NO_ONE) -> Reason | None:
    why: Reason | None = Why.NOT_NOW if knows(fight, trigger) else Why.NOT_IN_THIS_SYSTEM
    for row in _LOADED[fight.system].rows.get((trigger, fight.state), ()):
        why = row.guard(fight, move) if row.guard else None
        if why is None:
            break
    return why


def allows(fight: Fight, trigger: str, move: Move = _NO_ONE) -> bool:
    return objection(fight, trigger, move) is None


def fire(fight: Fight, trigger: str, move: Move = _NO_ONE) -> None:
    """Make the move and all that follows from it, or raise `Refused` having changed nothing."""
    if not (expects(fight, trigger) and _LOADED[fight.system].trigger(trigger, fight, move)):
        who = [move.who] if move.who else fight.find(move.turn.who if move.turn else [])
        raise Refused(objection(fight, trigger, move) or Why.NOT_NOW, who)
    settle(fight)


def settle(fight: Fight) -> None:
    """Take every move that follows by itself, as after an arrival or a death."""
    # The chart is looked up afresh each time: a new round may bring a new system.
    for _ in range(_MOST_FOLLOWS):
        if not _LOADED[fight.system].follow(fight):
            return
    raise RuntimeError(f"{fight.system} never comes to rest from {fight.state}")


def up(fight: Fight) -> list[Creature]:
    who = wait(fight).up
    return who(fight) if who else []


def rollers(fight: Fight) -> list[Creature]:
    return wait(fight).who(fight) if wait(fight).is_for_a_chore else []


def turn_for(fight: Fight, named: list[Creature]) -> Turn:
    """The turn that these creatures are taking, or would take next."""
    if fallen := [c for c in named if not c.standing]:
        raise Refused(Why.NOT_STANDING, fallen)
    for turn in fight.current_round.open_turns:
        if all(c.id in turn.who for c in named):
            return turn
    return system(fight).turn_for(fight, named)


def longest_turn(fight: Fight, named: list[Creature]) -> Turn:
    """The turn that takes in as many of the first named as can act together."""
    turn = turn_for(fight, named[:1])
    together = named[: len(turn.who)]
    try:
        return turn if {c.id for c in together} <= {*turn.who} else turn_for(fight, together)
    except Refused as refused:
        if refused.why is not Why.NOT_TOGETHER:
            raise
        return turn


def _turns_along(fight: Fight, move: Move) -> Iterator[Turn]:
    """Each is worked out once the one before it is spent."""
    taken = set(move.turn.who if move.turn else ())
    for place, creature in enumerate(move.along):
        if creature.id not in taken:
            next_few = move.along[place : place + max(creature.at_once, 10)]
            turn = longest_turn(fight, [c for c in next_few if c.id not in taken])
            taken.update(turn.who)
            yield turn


def must_act_together(fight: Fight, named: list[Creature]) -> None:
    """Refuses those who could not share a turn, even in a fresh round."""
    if len({c.side for c in named}) > 1:
        raise Refused(Why.NOT_TOGETHER, named)
    afresh = replace(fight)
    afresh.forget_the_round()
    turn_for(afresh, named)


def next_of(fight: Fight, kind: list[Creature]) -> Creature:
    """Whom a kind's name means: one who is acting or up, else the lowest yet to act."""
    ready = set(up(fight))
    return min(kind, key=lambda c: (c not in ready, not c.standing, fight.turns_spent(c)))


def turns_on_offer(fight: Fight) -> list[Turn]:
    """One turn for each kind that is up, and could be claimed."""
    claims = (offer for offer in wait(fight).offers if offer.trigger == Trigger.GO)
    return [turn for offer in claims for turn in turns_named(fight, offer)]


def turns_named(fight: Fight, offer: Offer) -> list[Turn]:
    """The turns that an offer names, one for each kind."""
    rules = system(fight)
    kinds: dict[object, list[Creature]] = {}
    for creature in offer.names(fight) if offer.names else ():
        kinds.setdefault(rules.button_of(creature), []).append(creature)
    return [turn_for(fight, [min(kind, key=fight.turns_spent)]) for kind in kinds.values()]


def first_move(fight: Fight, offer: Offer) -> Move | None:
    """A move that takes up the offer and that the chart would allow the GM, if there is one."""
    if offer.by:
        moves = [Move(creature) for creature in offer.by(fight)]
    elif offer.names:
        moves = [Move(turn=turn_for(fight, [c]), by_gm=True) for c in offer.names(fight)[:1]]
    else:
        moves = [_NO_ONE]
    return next((move for move in moves if allows(fight, offer.trigger, move)), None)


def way_on(fight: Fight) -> Answer:
    """One move that answers the wait: the bot's own for a chore, else the first on offer."""
    if wait(fight).is_for_a_chore:
        return Answer(wait(fight).overdue)
    for offer in wait(fight).offers:
        if move := first_move(fight, offer):
            return Answer(offer.trigger, move)
    raise Refused(Why.NOT_NOW)
