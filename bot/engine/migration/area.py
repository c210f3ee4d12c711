"""What each file of the migration fills in."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]


@dataclass
class OldTable:
    doc: Json
    # By number, whether done or undone. There are none when the document is only being read.
    # Each has a `label`; a `game`, null if it is secret; and, if the screen changed, the screen
    # as it `was` and as it `became`.
    steps: dict[int, Json]

    def games(self) -> Iterator[Json]:
        yield self.doc["game"]
        yield from (step["game"] for step in self.steps.values() if step["game"] is not None)

    def screens(self) -> Iterator[Json]:
        yield self.doc["screen"]
        for step in self.steps.values():
            yield from (step[when] for when in ("was", "became") if step.get(when))


class Area:
    """Each method changes format 1's JSON in place. Override the narrowest that will do.

    A field may be missing: the first release lacked some, and many are left out at their default.
    """

    def table(self, table: OldTable) -> None:
        for game in table.games():
            self.game(game)

    def export(self, file: Json) -> None:
        self.game(file["game"])

    def game(self, game: Json) -> None:
        for holder in (game, game.get("detour") or {}):
            if "fight" in holder:
                self.fight(holder["fight"])

    def fight(self, fight: Json) -> None:
        """Every fight: a table's, its steps', a detour's and an export's."""

    def save(self, saved: Json) -> None:
        """A saved encounter."""

    def post(self, post: Json) -> None:
        """A message that waits in an outbox."""
