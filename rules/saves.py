"""Saving throws. A natural 1 or 20 is no more than its number."""

from dataclasses import dataclass

from rules import dice
from rules.attacks import Ability
from rules.creatures import Creature
from rules.dice import Term, Throw
from rules.effects import numbers, placing
from rules.fight import Event, Fight
from rules.screen import Screen


@dataclass
class Saved(Event):
    who: Creature
    ability: Ability
    dc: int
    # The d20 comes first. The bonus is apart, since a foe's is secret.
    thrown: list[Throw]
    bonus: int | None

    @property
    def passed(self) -> bool | None:
        """With no bonus known, that is the GM's call."""
        return None if self.bonus is None else dice.total(self.thrown) + self.bonus >= self.dc


def roll(
    fight: Fight,
    screen: Screen,
    who: Creature,
    ability: Ability,
    dc: int,
    edge: int = 0,
    magic: bool = False,
    purpose: str = "save",
    secretly: bool = False,
) -> Saved:
    stats = screen.stats(who)
    applied = numbers.on_a_save(placing.borne(fight, screen, who), ability)
    edge = numbers.edge(applied, edge, int(magic and stats.magic_resistance))
    d20 = Term(1, 2, 20, keep=edge) if edge else Term(1, 1, 20)
    source = fight.dice(purpose, who, secret=screen.thrown if who.hidden or secretly else None)
    thrown = dice.throw((d20, *numbers.bonus(applied)), source)
    return Saved(who, ability, dc, thrown, stats.saves.get(ability))
