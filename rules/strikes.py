"""Playing a strike: its rolls to hit and its saving throws, their damage and their effects."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace

from rules import (
    amounts,
    arsenal,
    damage,
    dice,
    legendary,
    notation,
    reactions,
    riders,
    saves,
    uses,
)
from rules.actions import FirstStanding, Strike
from rules.attacks import Affects, Attack, Rider, Save
from rules.creatures import Creature, Role
from rules.damage import Damage, Taken
from rules.dice import Dice, Formula, Term, Throw
from rules.effects import concentration, numbers, placing
from rules.effects.numbers import Applied
from rules.failures import Failure
from rules.fight import Event, Fight
from rules.reactions import Reacted
from rules.riders import Left
from rules.saves import Saved
from rules.screen import Screen
from rules.targets import choose

_D20 = (Term(1, 1, 20),)


class Verdict(Enum):
    HIT = auto()
    MISS = auto()
    # There is no armour class to hold it against, or no bonus, so it is the GM's call.
    OPEN = auto()


class Step(NamedTuple):
    """One roll to hit, or one call for saving throws."""

    by: Creature
    attack: Attack
    to_hit: str


@dataclass(slots=True)
class Suffered:
    taken: Taken = field(default_factory=Taken)
    left: Left = field(default_factory=Left)
    # If Legendary Resistance could undo it.
    failure: Failure | None = None


@dataclass
class Volley(Event):
    """Damage that is rolled once, and a saving throw from each target."""

    by: Creature
    attack: Attack
    damage: list[Throw]
    results: list[tuple[Saved, Suffered]]


@dataclass
class Blow(Event):
    by: Creature
    attack: Attack
    target: Creature
    to_hit: list[Throw]
    damage: list[Throw]
    verdict: Verdict
    critical: bool
    suffered: Suffered = field(default_factory=Suffered)
    # The save that comes with a hit.
    volley: Volley | None = None
    reacted: Reacted | None = None
    # What the attacker's effects did to it, and the target's.
    own: list[Applied] = field(default_factory=list)
    theirs: list[Applied] = field(default_factory=list)


@dataclass
class Unspent(Event):
    """Attacks that had no one left to be made at."""

    count: int


@dataclass
class CaughtUnseen(Event):
    """Hidden foes were in the area. Only the GM may hear of it."""

    who: list[Creature]
    saves: list[Saved]


def no_one() -> Creature:
    """The attacker when a trap springs. It is not in the fight, and only its dice are its own."""
    return Creature(0, "", Role.FOE, key="no one")


def natural(to_hit: list[Throw]) -> int:
    """What the d20 that counts showed. It is always the first term."""
    return to_hit[0].kept[0]


def verdict(to_hit: list[Throw], ac: int | None, crit_from: int = 20) -> Verdict:
    if ac is None:
        return Verdict.OPEN
    if not 1 < natural(to_hit) < crit_from:
        return Verdict.MISS if natural(to_hit) == 1 else Verdict.HIT
    return Verdict.HIT if dice.total(to_hit) >= ac else Verdict.MISS


def steps(fight: Fight, screen: Screen, attackers: list[Creature], strike: Strike) -> list[Step]:
    """All that it is made of, in order."""
    found = []
    for by in attackers if strike.each else attackers[:1]:
        attacks = [strike.attack]
        if routine := strike.attack.routine:
            known = arsenal.known(fight, screen, by)
            parts = [arsenal.named(known, name) for name, count in routine for _ in range(count)]
            attacks = [part for part in parts if part and not part.routine]
        once = [Step(by, a, to_hit) for a in attacks for to_hit in (a.to_hit, *a.further)]
        found += once * strike.times
    return found


def struck_by(events: list[Event]) -> list[Creature]:
    blows = [event.target for event in events if isinstance(event, Blow)]
    volleys = [event for event in events if isinstance(event, Volley)]
    return list(dict.fromkeys([*blows, *(saved.who for v in volleys for saved, _ in v.results)]))


def saves_of(events: list[Event]) -> list[Saved]:
    """Those of hidden foes."""
    volleys = [event for event in events if isinstance(event, Volley)]
    return [saved for volley in volleys for saved, _ in volley.results if saved.who.hidden]


def failures(events: list[Event]) -> list[tuple[Creature, Failure]]:
    volleys = [event.volley if isinstance(event, Blow) else event for event in events]
    results = [one for volley in volleys if isinstance(volley, Volley) for one in volley.results]
    return [(saved.who, suffered.failure) for saved, suffered in results if suffered.failure]


def to_hit(step: Step, edge: int) -> Formula:
    d20, *bonuses = notation.formula(step.to_hit) or _D20
    return (dataclasses.replace(d20, count=2, keep=edge, drop=0) if edge else d20, *bonuses)


def _edge_of(to_hit: Formula) -> int:
    d20 = to_hit[0]
    return 0 if d20.count == 1 else 1 if d20.keep > 0 or d20.drop < 0 else -1


def _with_edge(to_hit: Formula, edge: int) -> Formula:
    if edge == _edge_of(to_hit):
        return to_hit
    return (dataclasses.replace(to_hit[0], count=1 + abs(edge), keep=edge, drop=0), *to_hit[1:])


def riders_of(strike: Strike, made_of: list[Step]) -> list[Rider]:
    """All the effects that it may leave."""
    found = [*strike.effects]
    for _, attack, _ in made_of:
        found += [*attack.effects, *(attack.save.effects if attack.save else ())]
    return found


@dataclass(slots=True)
class Striking:
    """Whatever could refuse the strike has been checked."""

    fight: Fight
    screen: Screen
    strike: Strike
    # Under systems whose effects last for a count of turns.
    turns_a_round: int | None = None

    def play(self, attackers: list[Creature], targets: list[Creature]) -> list[Event]:
        """A save is called for from all the targets. Any other attack is made at each in turn."""
        fight, screen, strike = self.fight, self.screen, self.strike
        lives, events = {target: target.life for target in targets}, list[Event]()
        is_an_area, chosen = strike.attack.is_an_area, dict[Creature, Creature | None]()
        todo = steps(fight, screen, attackers, strike)
        for by in [c for c in (attackers if strike.each else attackers[:1]) if c.id]:
            arsenal.remember(fight, screen, by, strike.attack)
            uses.spend(fight, screen, by, strike.attack)
            if by.id not in fight.current_round.attacked:
                fight.current_round.attacked.append(by.id)
            if any(rider.concentration for rider in riders_of(strike, todo)):
                concentration.end(fight, screen, by.id)
        for made, step in enumerate(todo):
            targets = [target for target in targets if target.life is lives[target]]
            # What is left of a strike must not tell whether a hidden foe is.
            if all(target.hidden for target in targets) and (made or not is_an_area):
                return [*events, Unspent(len(todo) - made)]
            if isinstance(strike.targets, FirstStanding):
                # Each attacker keeps at one target until it falls.
                if chosen.get(step.by) not in targets:
                    chosen[step.by] = choose(fight, strike.targets, step.by, targets)
                aimed_at = [c for c in targets if c is chosen[step.by]]
            else:
                takes_all = is_an_area or step.attack.takes_all
                aimed_at = targets if takes_all else targets[:1]
            if not aimed_at and not is_an_area:
                continue
            if strike.attack.routine:
                if uses.lacks(screen.stats(step.by), part := replace(step.attack, cost=0)):
                    continue
                uses.spend(fight, screen, step.by, part)
                arsenal.remember(fight, screen, step.by, step.attack)
            if step.attack.is_aimed:
                events.append(self._blow(step, aimed_at[0]))
            else:
                source = fight.dice("damage", step.by)
                # Beside rolls to hit, advantage is the attacker's.
                edge = 0 if any(one.attack.is_aimed for one in todo) else strike.edge
                events.append(self._volley(step, aimed_at, source, edge))
            targets = targets if is_an_area else [*targets[1:], targets[0]]
        return events

    def _blow(self, step: Step, target: Creature) -> Blow:
        fight, strike, (by, attack, _) = self.fight, self.strike, step
        mine, borne = (placing.borne(fight, self.screen, c) for c in (by, target))
        aiming, harder = numbers.among(mine, Affects.HIT), numbers.among(mine, Affects.DAMAGE)
        theirs = numbers.among(borne, Affects.AGAINST, Affects.AC)
        formula = to_hit(step, strike.edge)
        if any(one.modifier.edge for one in (*aiming, *theirs)):
            formula = _with_edge(formula, numbers.edge([*aiming, *theirs], _edge_of(formula)))
        aim = dice.throw(formula + numbers.bonus(aiming), fight.dice("attack", by))
        critical = strike.twist.critical or natural(aim) >= attack.crit_from
        # Taken on a miss too, so that each attack has the same damage dice whomever it is aimed at.
        thrown = self._throw(attack.damage, fight.dice("damage", by), critical, harder)
        later = fight.dice("save damage", by) if attack.save else None
        ac = numbers.armour_class(self.screen.stats(target).ac, borne) if step.to_hit else None
        blow = Blow(by, attack, target, aim, thrown, verdict(aim, ac, attack.crit_from), critical)
        blow.own, blow.theirs = aiming + harder * bool(thrown), theirs
        life = target.life
        dealt = self._react(blow, ac, self._damage(attack, thrown, critical))
        if blow.verdict is Verdict.HIT:
            effects = attack.effects + (() if attack.save else strike.effects)
            blow.suffered = self._suffer(step, target, dealt, effects)
            if later and target.life is life:
                blow.volley = self._volley(step, [target], later, 0)
        return blow

    def _react(self, blow: Blow, ac: int | None, dealt: Damage) -> Damage:
        """The target's reaction may turn a hit into a miss, or lessen what is dealt."""
        if blow.verdict is not Verdict.HIT or ac is None:
            return dealt

        def misses_with(more: int) -> bool:
            return not blow.critical and dice.total(blow.to_hit) < ac + more

        hurts = sum(dealt.parts.values()) > 0
        blow.reacted = reactions.to_a_hit(self.fight, self.screen, blow.target, misses_with, hurts)
        if blow.reacted and blow.reacted.reaction.ac:
            blow.verdict = Verdict.MISS
        return dealt.halved() if blow.reacted and blow.reacted.reaction.half else dealt

    def _volley(self, step: Step, targets: list[Creature], source: Dice, edge: int) -> Volley:
        by, attack, save = step.by, step.attack, step.attack.save
        assert save
        volley = Volley(by, attack, self._throw(save.damage, source, critical=False), [])
        full = self._damage(attack, volley.damage, critical=False)
        for target in targets:
            saved = saves.roll(
                self.fight, self.screen, target, save.ability, save.dc, edge, full.magic
            )
            suffered = Suffered()
            if saved.passed is False:
                suffered = self._fail(step, target, full, save)
            elif saved.passed and save.half:
                suffered = self._suffer(step, target, full.halved(), ())
            volley.results.append((saved, suffered))
        return volley

    def _fail(self, step: Step, target: Creature, full: Damage, save: Save) -> Suffered:
        was = legendary.before(self.fight, self.screen, target)
        suffered = self._suffer(step, target, full, save.effects + self.strike.effects)
        if was:
            cause, less = (
                step.attack.name or f"{save.ability} {save.dc}",
                full.halved() if save.half else Damage({}),
            )
            suffered.failure = legendary.keep(self.fight, self.screen, target, was, cause, less)
        return suffered

    def _throw(
        self, spelt: str, source: Dice, critical: bool, more: Sequence[Applied] = ()
    ) -> list[Throw]:
        twist, formula = replace(self.strike.twist, critical=critical), notation.formula(spelt)
        formula = formula and numbers.with_more_damage(formula, more)
        return dice.throw(amounts.twisted(formula, twist), source)

    def _damage(self, attack: Attack, thrown: list[Throw], critical: bool) -> Damage:
        magic = attack.magic or self.strike.magic
        return Damage(damage.by_label(thrown), magic, critical, self.strike.twist.ruled)

    def _suffer(
        self, step: Step, target: Creature, dealt: Damage, effects: tuple[Rider, ...]
    ) -> Suffered:
        taken = damage.deal(self.fight, self.screen, target, dealt)
        left = riders.leave(
            self.fight, self.screen, step.by, target, effects, step.attack.save, self.turns_a_round
        )
        return Suffered(taken, left)
