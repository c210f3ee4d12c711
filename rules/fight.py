"""The fight as players may see it. Secrets are in `rules.screen`, and never in here."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, TypeVar

from msgspec import Struct

from rules.attacks import Escape, Modifiers
from rules.counters import Counters
from rules.creatures import ROLES, Creature, Side
from rules.dice import Dice, OwnDice, Roll, take
from rules.memory import Memory, typed
from rules.phase import PHASES, Phase
from rules.places.map import Map, Trail
from rules.stats import Attacks

M = TypeVar("M", bound=Memory)
# Rolls are counted by the round that they belong to, or as 0 if they belong to none.
_LASTING = "0 "


class Event:
    """Something that happened, for the chat to tell."""

    # Only the GM is told, who brought it about in private.
    unseen = False

    def concerns(self) -> list[Creature]:
        """Those whose players must be told of it, unless it was their own move."""
        return []


@dataclass(slots=True)
class Turn:
    """Who acts together, and which of their turns this is if they have several."""

    who: list[int]
    slot: int = 0


@dataclass(frozen=True, slots=True)
class Move:
    """What someone asks of the fight."""

    who: Creature | None = None
    turn: Turn | None = None
    own_dice: OwnDice | None = None
    by_gm: bool = False
    # Others of the turn's side, to whose next turns the same is done before play moves on.
    along: tuple[Creature, ...] = ()
    # Spent at a stroke, as by a skip, but the GM has told what they did.
    narrated: bool = False

    @property
    def creature(self) -> Creature:
        assert self.who is not None
        return self.who

    @property
    def claim(self) -> Turn:
        assert self.turn is not None
        return self.turn


class Until(StrEnum):
    CLEARED = "cleared"
    START = "start"
    END = "end"
    ROUND_END = "round_end"
    COUNT = "count"


@dataclass(slots=True, eq=False)
class Effect:
    bearer: int
    name: str
    until: Until = Until.CLEARED
    # Whose turn ends it, and the first round in which that can happen.
    anchor: int = 0
    round: int = 0
    turns_left: int = 0
    # An effect that lasts to the end of a turn must see that turn begin.
    ripe: bool = False
    # Where the anchor's turn is shared, its group: the next of them takes over if it falls.
    group: int = 0
    # For a count of rounds, which of the anchor's turns: its slot, and which use of that slot.
    turn: tuple[int, int] | None = None
    modifiers: Modifiers = ()
    # Rolled as each of the bearer's turns ends.
    save: Escape | None = None
    # Who concentrates on it.
    caster: int = 0


@dataclass(slots=True)
class Round:
    """Everything that is forgotten when the next round opens."""

    rolls: dict[int, Roll] = field(default_factory=dict)
    acting: Turn | None = None
    acted: list[int] = field(default_factory=list)
    spent: dict[int, list[int]] = field(default_factory=dict)
    # Claimed once already: giving a turn back and claiming it again must not start it twice.
    begun: list[int] = field(default_factory=list)
    # Those who have attacked since their latest turn began.
    attacked: list[int] = field(default_factory=list)
    started: bool = False
    turns: int = 0
    # Turns that were claimed while `acting` was open, and are open too.
    beside: list[Turn] = field(default_factory=list)
    # How many turns had ended when the party was last called on side by side.
    stretch: int = 0
    # The dying who were healed: how many turns had ended, and what was left of their timer.
    got_up: dict[int, tuple[int, int]] = field(default_factory=dict)
    # Those who fell while their turn was open.
    fell_in_turn: list[int] = field(default_factory=list)

    @property
    def open_turns(self) -> list[Turn]:
        return [self.acting, *self.beside] if self.acting else []

    @open_turns.setter
    def open_turns(self, turns: list[Turn]) -> None:
        self.acting, self.beside = turns[0] if turns else None, turns[1:]


@dataclass
class Fight:
    """A table's fight. Between fights it rests in the state `over`, holding the party."""

    system: str = "odyssey"
    state: str = "over"
    title: str = ""
    seed: str = ""
    round: int = 0
    options: dict[str, str] = field(default_factory=dict)
    # Changes that wait for the next round, the system included.
    pending: dict[str, str] = field(default_factory=dict)
    creatures: list[Creature] = field(default_factory=list)
    last_id: int = 0
    last_of_kind: dict[str, int] = field(default_factory=dict)
    # Everyone who has had a character in this fight.
    players: list[str] = field(default_factory=list)
    surprise: Side | None = None
    effects: list[Effect] = field(default_factory=list)
    current_round: Round = field(default_factory=Round)
    turns: int = 0
    # For systems that give entries numbers, by `Entry.key`.
    numbers: dict[str, list[int]] = field(default_factory=dict)
    set_by_hand: list[str] = field(default_factory=list)
    rolloffs: dict[str, list[int]] = field(default_factory=dict)
    called: list[str] = field(default_factory=list)
    # Each system's own `Memory`, by its name.
    memory: dict[str, Any] = field(default_factory=dict)
    # How many rolls have been made in the open, as `dice.take` counts them.
    thrown: dict[str, int] = field(default_factory=dict)
    # The modifier that an entry had when it got its number, if that has changed since.
    rolled_with: dict[str, int] = field(default_factory=dict)
    map: Map | None = None
    # Where those who moved lately came from.
    trails: dict[int, Trail] = field(default_factory=dict)
    # Those of the foes' attacks that the table has seen, by group.
    shown_attacks: dict[int, Attacks] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.memory = typed(self.memory, self.system)
        # Not a field: events are told once and never stored.
        self.events: list[Event] = []
        # Nor are the starts and ends of turns, which are kept for the counters behind the screen.
        self.edges: list[tuple[Callable[[Counters], Counters], list[Creature]]] = []
        # Nor the rolls made since the engine last looked, by the names that `thrown` counts.
        self.fell: list[str] = []
        self._indexed = _Index([], 0, {}, {})

    @property
    def phase(self) -> Phase:
        return PHASES[self.system, self.state]

    @property
    def has_begun(self) -> bool:
        return self.phase not in (Phase.OVER, Phase.SETUP)

    def recall(self, kind: type[M]) -> M:
        """What the system in play remembers."""
        memory: M = self.memory[self.system]
        return memory

    def take_up(self, system: str) -> None:
        kept = {name: memory.set_aside() for name, memory in self.memory.items()}
        self.system = system
        self.memory = typed({name: kept[name] for name in kept if kept[name]}, system)

    def forget_the_round(self) -> None:
        self.current_round = Round()
        self.thrown = self.lasting_counts()
        self.memory = {name: memory.in_a_new_round() for name, memory in self.memory.items()}

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def dice(self, purpose: str, by: Creature | str, secret: dict[str, int] | None = None) -> Dice:
        """For one roll. A secret one is counted in the screen's `thrown`, and shifts no other."""
        name = f"{purpose}:{by if isinstance(by, str) else by.key}"
        if secret is not None:
            return take(self.seed, secret, "screen", name)
        self.fell.append(_LASTING + name)
        return take(self.seed, self.thrown, 0, name)

    def lasting_counts(self) -> dict[str, int]:
        return {name: n for name, n in self.thrown.items() if name.startswith(_LASTING)}

    def initiative_dice(self, roller: int | str, purpose: str) -> Dice:
        """For this round's order. The roller is a creature's id, an entry's key or a name."""
        who, dot, slot = str(roller).partition(".")
        if who.isdecimal() and (found := self.find([int(who)])):
            who = found[0].key
        return take(self.seed, self.thrown, self.round, f"{purpose}:{who}{dot}{slot}")

    def find(self, ids: list[int]) -> list[Creature]:
        by_id = self._index().by_id
        return [by_id[i] for i in ids if i in by_id]

    def by_key(self, key: str) -> Creature | None:
        """One who has left is found too, for as long as the fight remembers them."""
        return next((c for c in self.creatures if c.key == key), None)

    def group(self, group: int) -> list[Creature]:
        """Those of it who stand."""
        index = self._index()
        if not index.groups:
            for creature in self.creatures:
                index.groups.setdefault(creature.group, []).append(creature)
        return [c for c in index.groups.get(group, ()) if c.standing]

    def _index(self) -> "_Index":
        index, creatures = self._indexed, self.creatures
        # An arrival moves `last_id`; a departure, the length or the list itself.
        moved = (index.last_id, len(index.by_id)) != (self.last_id, len(creatures))
        if moved or index.creatures is not creatures:
            index = self._indexed = _Index(
                creatures, self.last_id, {c.id: c for c in creatures}, {}
            )
        return index

    def __deepcopy__(self, memo: object) -> "Fight":
        # Ten times as fast, which a horde needs.
        copy: Fight = pickle.loads(pickle.dumps(self))
        return copy

    def present(self, side: Side | None = None) -> list[Creature]:
        return [c for c in self.creatures if not c.gone and (side is None or c.side is side)]

    def standing(self, side: Side | None = None) -> list[Creature]:
        roles = ROLES[side]
        return [c for c in self.creatures if c.role in roles and c.standing]

    def turns_spent(self, creature: Creature) -> int:
        return len(self.current_round.spent.get(creature.id, ()))

    def yet_to_act(self, side: Side | None = None) -> list[Creature]:
        spent = self.current_round.spent
        return [c for c in self.standing(side) if c.id not in spent or len(spent[c.id]) < c.turns]

    def actors(self) -> list[Creature]:
        """Everyone whose turn is open."""
        acting = self.find([i for turn in self.current_round.open_turns for i in turn.who])
        return [c for c in acting if c.standing]

    def open_turn_of(self, creature: Creature) -> Turn | None:
        return next(
            (turn for turn in self.current_round.open_turns if creature.id in turn.who), None
        )

    def without_dice(self) -> "Fight":
        """The same fight, less the seed that would tell how its dice will fall."""
        blind = object.__new__(Fight)
        vars(blind).update(vars(self), seed="")
        return blind


class _Index(Struct):
    creatures: list[Creature]
    last_id: int
    by_id: dict[int, Creature]
    # Filled in when it is first asked for.
    groups: dict[int, list[Creature]]


Who = Callable[[Fight], list[Creature]]
