"""Effects that last only while someone concentrates on them."""

from dataclasses import dataclass, replace

from rules import saves
from rules.attacks import Ability
from rules.creatures import Creature, Life
from rules.effects import placing
from rules.fight import Effect, Event, Fight
from rules.saves import Saved
from rules.screen import Screen

_EASIEST, _HARDEST = 10, 30


@dataclass
class Shaken(Event):
    """Damage has called for a save."""

    saved: Saved
    held: list[Effect]
    # The damage was secret, and the DC would tell of it.
    unseen: bool

    def concerns(self) -> list[Creature]:
        # A failure is told with what it ends.
        return [self.saved.who] if self.saved.passed is not False else []


@dataclass
class Lost(Event):
    # No one, if the fight has forgotten them.
    caster: list[Creature]
    ended: list[Effect]
    bearers: list[Creature]

    def concerns(self) -> list[Creature]:
        return self.caster


def held_by(fight: Fight, caster: Creature) -> list[Effect]:
    return [effect for effect in fight.effects if effect.caster == caster.id]


def after_damage(fight: Fight, screen: Screen, hurt: Creature, damage: int, unseen: bool) -> None:
    if not (held := held_by(fight, hurt)):
        return
    if hurt.life is Life.WELL:
        dc = _dc(damage)
        saved = saves.roll(
            fight, screen, hurt, Ability.CON, dc, purpose="concentration", secretly=unseen
        )
        fight.tell(Shaken(saved, held, unseen))
        if saved.passed is not False:
            return
    end(fight, screen, hurt.id)


def would_have_held(fight: Fight, hurt: Creature, damage: int) -> bool:
    """Had it just taken only so much. One who fell has rolled no save, and has the benefit."""
    rolls = [e.saved for e in fight.events if isinstance(e, Shaken) and e.saved.who is hurt]
    return not (damage and rolls) or replace(rolls[-1], dc=_dc(damage)).passed is not False


def _dc(damage: int) -> int:
    return max(_EASIEST, min(_HARDEST, damage // 2))


def end_for_the_fallen(fight: Fight, screen: Screen) -> None:
    for caster in dict.fromkeys(effect.caster for effect in fight.effects if effect.caster):
        if not any(c.life is Life.WELL and not c.gone for c in fight.find([caster])):
            end(fight, screen, caster)


def end(fight: Fight, screen: Screen, caster: int) -> None:
    placing.take_from_the_hidden(screen, lambda effect: effect.caster == caster)
    if ended := [effect for effect in fight.effects if effect.caster == caster]:
        fight.effects = [effect for effect in fight.effects if effect.caster != caster]
        bearers = fight.find(list(dict.fromkeys(effect.bearer for effect in ended)))
        fight.tell(Lost(fight.find([caster]), ended, bearers))
