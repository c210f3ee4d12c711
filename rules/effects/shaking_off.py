"""Effects that a saving throw ends, rolled as each of the bearer's turns does."""

from dataclasses import dataclass

from rules import saves
from rules.creatures import Creature
from rules.events import TurnEnded
from rules.fight import Event, Fight
from rules.saves import Saved
from rules.screen import Screen


@dataclass
class Struggled(Event):
    effect: str
    rolls: list[Saved]

    def concerns(self) -> list[Creature]:
        return [saved.who for saved in self.rolls]


def follow_the_turns(fight: Fight, screen: Screen) -> None:
    """A turn cannot reach a foe's bonus, so its saves are rolled after it and told beside it."""
    if not any(effect.save for effect in fight.effects):
        return
    events, fight.events = fight.events, []
    for event in events:
        fight.tell(event)
        if isinstance(event, TurnEnded):
            _roll(fight, screen, event)


def _roll(fight: Fight, screen: Screen, ended: TurnEnded) -> None:
    alike: dict[object, Struggled] = {}
    for bearer in ended.who:
        for effect in [e for e in fight.effects if e.bearer == bearer.id]:
            if effect.save:
                saved = saves.roll(fight, screen, bearer, *effect.save, purpose="shake off")
                told = alike.setdefault((effect.name, effect.save), Struggled(effect.name, []))
                told.rolls.append(saved)
                if saved.passed:
                    fight.effects.remove(effect)
    fight.events += alike.values()
