"""Turns side by side: those of the party who would go with no foe between them are all up.

Each system says who they are, as a `group`. All that follows from that is the same in every one.
"""

from dataclasses import dataclass

from rules import turns
from rules.creatures import Creature, Side
from rules.fight import Fight, Move, Who
from rules.refusals import Why
from rules.system import TOGETHER


def all_of_the_party(creatures: list[Creature]) -> bool:
    return bool(creatures) and all(c.side is Side.PARTY for c in creatures)


def party_is_up(fight: Fight, up: Who) -> bool:
    """Whether others of the party might now go beside those who are up or acting."""
    return TOGETHER.is_on(fight) and all_of_the_party(up(fight) + fight.actors())


def call_on_them(fight: Fight, move: Move) -> None:
    fight.current_round.stretch = fight.turns


def may_be_forced_beside(fight: Fight, move: Move) -> Why | None:
    if move.turn in fight.current_round.open_turns or not all_of_the_party(
        fight.find(move.claim.who)
    ):
        return Why.NOT_NOW
    return turns.is_unspent(fight, move)


@dataclass(frozen=True)
class SideBySide:
    group: Who

    def up(self, fight: Fight) -> list[Creature]:
        """A turn that is open stays so, whoever comes between."""
        group = [c for c in self.group(fight) if c.side is Side.PARTY]
        return list(dict.fromkeys(group + fight.actors()))

    def yet_to_claim(self, fight: Fight) -> list[Creature]:
        return [c for c in self.up(fight) if not fight.open_turn_of(c)]

    def several_go_together(self, fight: Fight) -> bool:
        if not TOGETHER.is_on(fight):
            return False
        up = self.up(fight)
        return len(up) > 1 and all_of_the_party(up)

    def none_is_left(self, fight: Fight) -> bool:
        return not self.up(fight)

    def may_claim(self, fight: Fight, move: Move) -> Why | None:
        if move.turn in fight.current_round.open_turns:
            return Why.NOT_NOW
        return turns.is_among(self.up)(fight, move)
