"""All that a card may be drawn from. It holds no secret, so no card can give one away."""

from dataclasses import dataclass, field
from functools import cached_property

from bot.text import phrases
from bot.text.spans import Span, Style, Text, mention, phrase, say
from fsm import runner
from rules.creatures import ROLES, Creature, Side
from rules.fight import Fight


@dataclass
class Public:
    fight: Fight
    names: dict[str, str]
    awaited: list[str]
    pinging: bool = False
    # Whether the last foe has fallen in mid-round, and the GMs whom it pings about that.
    is_won: bool = False
    hailed: list[str] = field(default_factory=list)
    # Given only once the wait has been long.
    since: float | None = None
    deadline: float | None = None
    paused: bool = False
    # Creatures whose turn was declared in the open.
    ready: frozenset[int] = frozenset()
    # Those with a standing order, whose players have let the last reminder pass.
    overdue: frozenset[int] = frozenset()
    can_undo: bool = False
    page: int = 0
    # Creatures that have a remembered attack.
    armed: frozenset[int] = frozenset()
    # For a private chat, where there is room for everything.
    in_full: bool = False

    def __post_init__(self) -> None:
        """What every part of a card asks about is worked out here, once."""
        fight = self.fight = self.fight.without_dice()
        state = runner.state(fight)
        self.phase, self.wait = state.phase, state.wait
        self.up = self.wait.up(fight) if self.wait.up else []
        self.acting = fight.actors() if fight.current_round.acting else []
        self.are_side_by_side = self.wait.side_by_side and len(self.up) > 1
        self.party = [c for c in fight.creatures if c.role in ROLES[Side.PARTY] and not c.gone]

    @cached_property
    def turns(self) -> list[list[Creature]]:
        """Who would act, in each turn on offer."""
        return [self.fight.find(turn.who) for turn in runner.turns_on_offer(self.fight)]

    def name_of(self, user: str) -> str:
        return self.names.get(user, "") or phrase("someone")

    def person(self, user: str, pinged: bool) -> Span:
        name = self.name_of(user)
        return mention(user, name) if pinged else Span(Style.PLAIN, name)

    def crowd(self, last: str = ", ") -> Text:
        """Those awaited."""
        people = [self.person(user, self.pinging) for user in self.awaited]
        return phrases.crowd(people, last) if people else say("GM")
