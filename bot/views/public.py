"""All that a card may be drawn from. It holds no secret, so no card can give one away."""

from dataclasses import dataclass

from bot.text import Span, Style, Text, mention, say
from bot.views import words
from rules.fight import Fight


@dataclass(slots=True)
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
    asking_to_end: bool = False

    def name_of(self, user: str) -> str:
        return self.names.get(user, "someone")

    def crowd(self, last: str = ", ") -> Text:
        """Those awaited."""
        people = [
            mention(user, self.name_of(user))
            if self.pinging
            else Span(Style.PLAIN, self.name_of(user))
            for user in self.awaited
        ]
        return words.crowd(people, last) if people else say("GM")
