"""After "Odyssey Initiative": a check to seize the first turns, then the sides take turns."""

from dataclasses import dataclass
from enum import auto
from fractions import Fraction
from math import prod
from typing import Self

from rules import dying, entries, odds, turns
from rules.creatures import Creature, Luck, Role, Side
from rules.dice import OwnDice, Roll
from rules.events import OpeningRoll
from rules.fight import Event, Fight, Move, Turn
from rules.memory import Memory, Several
from rules.phase import Phase
from rules.refusals import Reason, Refused, Why
from rules.system import Option, System

MINIONS_AT_ONCE = 4


@dataclass(frozen=True)
class Variant:
    dc: int
    trained: bool
    naturals: bool


VARIANTS = {
    "odyssey": Variant(dc=20, trained=True, naturals=False),
    "shadowdark": Variant(dc=15, trained=False, naturals=True),
}


class Objection(Reason):
    HAS_PASSED = auto()
    CANNOT_SUCCEED = auto()
    NOT_A_SEIZER = auto()
    NO_LUCK = auto()
    NO_FAILED_CHECK = auto()
    LUCK_STANDS = auto()
    TOO_LATE_FOR_LUCK = auto()


class Checks(Memory):
    """What came of this round's checks, by creature."""

    passed: Several[int] = []
    seized: Several[int] = []
    # Seizers whose early place is still open.
    early: Several[int] = []

    def __post_init__(self) -> None:
        if not set(self.early) <= set(self.seized):
            raise ValueError("an early place is held by someone who has not seized")

    def in_a_new_round(self) -> Self:
        return type(self)()

    def creatures(self) -> list[int]:
        return self.passed + self.seized


@dataclass
class Checked(OpeningRoll):
    seized: bool


@dataclass
class Passed(Event):
    who: Creature


def dc(fight: Fight) -> int:
    return int(DC.of(fight))


def modifier(fight: Fight, pc: Creature) -> int:
    return pc.modifier + (pc.proficiency if VARIANTS[fight.system].trained else 0)


def needs(fight: Fight, pc: Creature, against: int | None = None) -> int:
    """The lowest face that seizes; over 20 if none does."""
    face = (dc(fight) if against is None else against) - modifier(fight, pc)
    return max(2, min(20, face)) if VARIANTS[fight.system].naturals else max(1, face)


def checkers(fight: Fight) -> list[Creature]:
    return [c for c in fight.standing() if entries.rolls_for_itself(c)]


def rollers(fight: Fight) -> list[Creature]:
    return [pc for pc in checkers(fight) if _why_no_check(fight, pc) is None]


def seizers(fight: Fight) -> list[Creature]:
    return [
        pc
        for pc in fight.find(fight.recall(Checks).early)
        if pc.standing and not fight.turns_spent(pc)
    ]


def seized(fight: Fight) -> list[Creature]:
    return fight.find(fight.recall(Checks).seized)


def holders_of_luck(fight: Fight) -> list[Creature]:
    return [c for c in fight.creatures if c.luck and c.standing]


def party(fight: Fight) -> list[Creature]:
    return fight.yet_to_act(Side.PARTY)


def foes(fight: Fight) -> list[Creature]:
    return fight.yet_to_act(Side.FOES)


def last_of_the_party(fight: Fight) -> list[Creature]:
    return [] if foes(fight) else party(fight)


def lets_a_foe_in(fight: Fight, move: Move) -> Reason | None:
    return None if fight.current_round.open_turns == [move.turn] and foes(fight) else Why.NOT_NOW


def turn_for(fight: Fight, named: list[Creature]) -> Turn:
    first = named[0]
    spent = fight.current_round.spent
    if done := [c for c in named if c.side is first.side and fight.turns_spent(c) >= c.turns]:
        raise Refused(Why.HAS_ACTED, done)
    if first.role is Role.MINION and first.at_once == 1:
        size, fellows = MINIONS_AT_ONCE, [c for c in fight.creatures if c.role is Role.MINION]
    elif first.at_once > 1:
        size, fellows = first.at_once, [c for c in fight.creatures if c.kind == first.kind]
    else:
        size, fellows = 1, [first]
    if len(named) > size or not set(named) <= set(fellows):
        raise Refused(Why.NOT_TOGETHER, named)
    together = dict.fromkeys(named)
    if len(named) < size:
        fellows = [c for c in fellows if c.standing and len(spent.get(c.id, ())) < c.turns]
        fellows = entries.not_acting(fight, fellows)
        fellows.sort(key=lambda c: (c.kind != first.kind, len(spent.get(c.id, ()))))
        together |= dict.fromkeys(fellows[: 2 * size])
    return Turn([c.id for c in together][:size])


def may_check(fight: Fight, move: Move) -> Reason | None:
    return _why_no_check(fight, move.creature) or entries.misread_d20(move.creature, move.own_dice)


def may_use_luck(fight: Fight, move: Move) -> Reason | None:
    pc = move.creature
    if why := has_luck(fight, move):
        return why
    roll = fight.current_round.rolls.get(pc.id)
    if roll is None or pc.id in fight.recall(Checks).seized or pc.id in fight.recall(Checks).passed:
        return Objection.NO_FAILED_CHECK
    if roll.lucky:
        return Objection.LUCK_STANDS
    return (
        Objection.TOO_LATE_FOR_LUCK
        if fight.current_round.started
        else entries.misread_d20(pc, move.own_dice)
    )


def has_luck(fight: Fight, move: Move) -> Reason | None:
    if not move.creature.luck:
        return Objection.NO_LUCK
    return None if move.creature.standing else Why.NOT_STANDING


def is_a_seizer(fight: Fight, move: Move) -> Reason | None:
    if fight.open_turn_of(move.creature):
        return Why.NOT_NOW
    return None if move.who in seizers(fight) else Objection.NOT_A_SEIZER


def may_pass(fight: Fight, move: Move) -> Reason | None:
    return None if move.who in seizers(fight) else _why_no_check(fight, move.creature)


def comes_before_seizers(fight: Fight, move: Move) -> Reason | None:
    return turns.is_unspent(fight, move) if seizers(fight) else Why.NOT_NOW


def all_have_checked(fight: Fight) -> bool:
    return not rollers(fight)


def a_seizer_waits(fight: Fight) -> bool:
    return bool(seizers(fight))


def no_seizer_waits(fight: Fight) -> bool:
    return not seizers(fight)


def check(fight: Fight, move: Move) -> None:
    pc = move.creature
    if not _attempt(fight, pc, move.own_dice) and pc.luck is Luck.PLEDGED:
        use_luck(fight, Move(pc))


def check_for_the_rest(fight: Fight, move: Move) -> None:
    for pc in rollers(fight):
        check(fight, Move(pc))


def use_luck(fight: Fight, move: Move) -> None:
    move.creature.luck = Luck.NONE
    _attempt(fight, move.creature, move.own_dice, lucky=True)


def pledge_luck(fight: Fight, move: Move) -> None:
    move.creature.luck = Luck.PLEDGED


def stand_back(fight: Fight, move: Move) -> None:
    checks, pc = fight.recall(Checks), move.creature
    checks.passed.append(pc.id)
    if pc.id in checks.early:
        checks.early.remove(pc.id)
        checks.seized.remove(pc.id)
    fight.tell(Passed(pc))


def close_early_places(fight: Fight, move: Move) -> None:
    # A seizer who is revived later must not cut in on the side that is up.
    fight.recall(Checks).early = []


def chance_to_seize(fight: Fight, pc: Creature, against: int | None = None) -> Fraction:
    ways, lowest = odds.D20[pc.edge], needs(fight, pc, against)
    return Fraction(sum(n for face, n in ways.items() if face >= lowest), ways.total())


def chance_gm_opens(fight: Fight, against: int | None = None) -> Fraction:
    misses = (1 - chance_to_seize(fight, pc, against) for pc in checkers(fight))
    return prod(misses, start=Fraction(1))


def _why_no_check(fight: Fight, pc: Creature) -> Reason | None:
    if not pc.standing:
        return Why.NOT_STANDING
    if not entries.rolls_for_itself(pc):
        return Why.DOES_NOT_ROLL
    if pc.id in fight.current_round.rolls:
        return Why.HAS_ROLLED
    if pc.id in fight.recall(Checks).passed:
        return Objection.HAS_PASSED
    return Objection.CANNOT_SUCCEED if needs(fight, pc) > 20 else None


def _attempt(fight: Fight, pc: Creature, own: OwnDice | None, lucky: bool = False) -> bool:
    roll = entries.d20(fight.initiative_dice(pc.id, "seize"), pc.edge, modifier(fight, pc), own)
    roll.lucky = lucky
    fight.current_round.rolls[pc.id] = roll
    if succeeded := _succeeds(fight, pc, roll):
        fight.recall(Checks).seized.append(pc.id)
        fight.recall(Checks).early.append(pc.id)
    fight.tell(Checked([pc], roll, succeeded))
    return succeeded


def _succeeds(fight: Fight, pc: Creature, roll: Roll) -> bool:
    if not roll.dice:
        return roll.totals[0] >= dc(fight)
    return roll.totals[0] - roll.modifier >= needs(fight, pc)


def _no_one_has_checked(fight: Fight) -> bool:
    return fight.system in VARIANTS and fight.phase is Phase.SEIZE and not fight.current_round.rolls


DC = Option(
    "dc",
    can_change_now=_no_one_has_checked,
    default=lambda fight: str(VARIANTS[fight.system].dc),
)
ODYSSEY, SHADOWDARK = (
    System(
        name,
        (DC,),
        turn_for,
        button_of=lambda creature: creature.kind,
        seized=seized,
        memory=Checks,
        dying=dying.TIMER if name == "shadowdark" else "",
    )
    for name in VARIANTS
)
