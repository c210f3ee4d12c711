"""Opening and closing fights and rounds, and the surprise that may come first."""

from copy import copy

from msgspec import structs

from rules import counters, dying, effects
from rules.creatures import ROLES, Creature, Life, Luck, Side
from rules.dice import next_seed
from rules.events import FightEnded, RoundEnded, RoundOpened
from rules.fight import Fight, Move
from rules.limits import PCS
from rules.refusals import Why
from rules.system import ROLLS, ROUNDS

# The one option that does not stay with the table.
_FOR_ONE_FIGHT = "dc"


def someone_can_act(fight: Fight, move: Move) -> Why | None:
    return None if fight.standing() else Why.NO_ONE_TO_ACT


def opens_with_surprise(fight: Fight, move: Move) -> Why | None:
    return None if fight.surprise and fight.standing(fight.surprise) else Why.NOT_NOW


def surprisers(fight: Fight) -> list[Creature]:
    return [c for c in fight.standing(fight.surprise) if not fight.turns_spent(c) and c.at is None]


def surprise_is_spent(fight: Fight) -> bool:
    return not surprisers(fight)


def a_side_is_down(fight: Fight) -> bool:
    return len({c.side for c in fight.standing() if c.at is None}) < len(Side)


def the_foes_have_fallen(fight: Fight) -> bool:
    foes = [c for c in fight.creatures if c.role in ROLES[Side.FOES] and c.at is None]
    return bool(foes) and not any(c.standing for c in foes)


def rounds_are_automatic(fight: Fight) -> bool:
    return ROUNDS.of(fight) == "auto"


def rolls_are_automatic(fight: Fight) -> bool:
    return ROLLS.of(fight) == "auto"


def gather_the_party(fight: Fight, move: Move) -> None:
    fight.players = sorted({c.owner for c in fight.present() if c.owner})


def open_round(fight: Fight, move: Move) -> None:
    _adopt_changes(fight)
    fight.round += 1
    fight.forget_the_round()
    # Only a PC can come back, and only so many are worth remembering.
    remembered = [c for c in fight.creatures if c.gone and c.owner][-PCS:]
    fight.creatures = [c for c in fight.creatures if not c.gone or c in remembered]
    groups = {str(c.group) for c in fight.creatures}
    for by_entry in (fight.numbers, fight.rolloffs):
        for key in [k for k in by_entry if "." in k and k.partition(".")[0] not in groups]:
            del by_entry[key]
    fight.tell(RoundOpened(fight.round))


def close_round(fight: Fight, move: Move) -> None:
    fight.tell(RoundEnded(fight.round))
    effects.round_ends(fight)
    dying.round_ends(fight)


def end_fight(fight: Fight, move: Move) -> None:
    """Clear the field of all but the party and the table's way of playing."""
    present = [copy(c) for c in fight.present()]
    fight.tell(FightEnded(fight.title, fight.round, present, fight.effects))
    _adopt_changes(fight)
    fight.options.pop(_FOR_ONE_FIGHT, None)
    # Leaving is no way back to life.
    fallen = [c for c in fight.creatures if c.gone and c.owner and c.life is not Life.WELL][-PCS:]
    party = [c for c in fight.creatures if c.side is Side.PARTY and (not c.gone or c in fallen)]
    for member in party:
        member.luck = min(member.luck, Luck.HELD)
        held = counters.after_a_fight(member.stats.counters)
        member.stats = structs.replace(member.stats, counters=held, spent={}, recharged=None)
        member.place, member.reacted = None, False
    rested = Fight(fight.system, options=fight.options, creatures=party, last_id=fight.last_id)
    rested.seed, rested.events, rested.fell = next_seed(fight.seed), fight.events, fight.fell
    vars(fight).update(vars(rested))


def forget_numbers(fight: Fight, keep: list[str]) -> None:
    fight.numbers = {key: fight.numbers[key] for key in keep if key in fight.numbers}
    fight.rolloffs = {}


def _adopt_changes(fight: Fight) -> None:
    if "system" in fight.pending:
        fight.take_up(fight.pending.pop("system"))
        forget_numbers(fight, keep=[])
        fight.called = []
    fight.options |= fight.pending
    fight.pending = {}
