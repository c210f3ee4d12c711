"""The story of one input, line by line, for the card and the log to tell."""

from typing import NamedTuple

from bot.engine.state import Table
from bot.text.spans import Refusal, Text
from bot.views import news
from bot.views.news import Line
from fsm import runner
from fsm.chart import Phase
from rules.fight import Event

NARRATION = 1000


class Narration(NamedTuple):
    table: Table
    lines: list[Line]
    reported: list[tuple[Line, Event]]

    def tell(self, text: Text, **how: bool) -> None:
        self.lines.append(Line(text, **how))

    def note(self, text: Text) -> None:
        """Tell of a change that the setup card shows anyway."""
        self.tell(text, live=runner.phase(self.table.game.fight) is not Phase.SETUP)

    def report(self, event: Event) -> None:
        self.lines.append(news.of(event))
        self.reported.append((self.lines[-1], event))


def check_length(narration: str) -> None:
    if len(narration) > NARRATION:
        raise Refusal(
            "I post at most {most} characters for a turn; that has {n}.",
            most=NARRATION,
            n=len(narration),
        )
