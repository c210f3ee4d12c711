"""All that a card may be drawn from. It holds no secret, so no card can give one away."""

from dataclasses import dataclass
from functools import cached_property

from bot.text import phrases
from bot.text.spans import Span, Style, Text, mention, phrase, say
from fsm import runner
from rules.creatures import Creature
from rules.fight import Fight


@dataclass
class Public:
    fight: Fight
    names: dict[str, str]
    awaited: list[str]
    pinging: bool = False
    since: float = 0
    deadline: float | None = None
    paused: bool = False
    # Creatures whose turn was declared in the open.
    ready: frozenset[int] = frozenset()
    can_undo: bool = False
    page: int = 0
    # Creatures that have a remembered attack.
    armed: frozenset[int] = frozenset()

    def __post_init__(self) -> None:
        self.fight = self.fight.without_dice()

    @cached_property
    def up(self) -> list[Creature]:
        return runner.up(self.fight)

    @cached_property
    def turns(self) -> list[list[Creature]]:
        """Who would act, in each turn on offer."""
        return [self.fight.find(turn.who) for turn in runner.turns_on_offer(self.fight)]

    @property
    def are_side_by_side(self) -> bool:
        return runner.wait(self.fight).side_by_side and len(self.up) > 1

    def name_of(self, user: str) -> str:
        return self.names.get(user, "") or phrase("someone")

    def crowd(self, last: str = ", ") -> Text:
        """Those awaited."""
        people = [
            mention(user, self.name_of(user))
            if self.pinging
            else Span(Style.PLAIN, self.name_of(user))
            for user in self.awaited
        ]
        return phrases.crowd(people, last) if people else say("GM")
