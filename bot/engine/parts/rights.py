"""Who is speaking, and whom they may speak for."""

from typing import NamedTuple

from bot.chat import Input
from bot.engine.state import Table
from bot.text.spans import Refusal
from rules.creatures import Creature, Side


class Rights(NamedTuple):
    table: Table
    input: Input

    @property
    def user(self) -> str:
        return self.input.user.id if self.input.user else ""

    @property
    def is_gm(self) -> bool:
        return self.user in self.table.gms

    @property
    def has_a_seat(self) -> bool:
        return self.is_gm or bool(self.own_party())

    @property
    def behind_the_screen(self) -> bool:
        return self.is_gm and bool(self.input.private)

    @property
    def is_trusted(self) -> bool:
        """Under trust=on, a player may hurt, heal and mark anyone. An onlooker is no player."""
        return self.table.game.settings.trust and bool(self.own_party())

    def owns(self, creature: Creature) -> bool:
        """The GM owns the foes, and whoever has no player."""
        return creature.owner == self.user if creature.owner else self.is_gm

    def must_control(self, creatures: list[Creature]) -> None:
        other = None if self.is_gm else next((c for c in creatures if not self.owns(c)), None)
        if other and other.owner:
            player = self.table.name_of(other.owner)
            raise Refusal("{who} is played by {player}, not by you.", who=other.name, player=player)
        if other:
            raise Refusal("{who} is played by the GM, not by you.", who=other.name)

    def own_party(self) -> list[Creature]:
        user = self.user
        return [c for c in self.table.game.fight.present(Side.PARTY) if c.owner == user]
