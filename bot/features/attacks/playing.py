"""Checking a strike and playing it, whether it was typed, tapped or declared."""

from msgspec.structs import replace

from bot.engine.play import machine
from bot.engine.scene import Scene
from bot.engine.who import people, rights
from bot.features.attacks import attackers as attacking
from bot.features.attacks import resisting, wording
from bot.text import phrases
from bot.text.dice import formulas
from bot.text.spans import Refusal, Text, join, quoted, say
from bot.views import screen as screen_view
from fsm import runner
from fsm.chart import Trigger
from rules import amounts, arsenal, limits, notation, strikes, targets, uses
from rules.actions import Area, FirstStanding, Named, Strike
from rules.attacks import Attack
from rules.creatures import Creature, Life, Side
from rules.effects import numbers, placing
from rules.fight import Move
from rules.refusals import Refused, Why
from rules.strikes import Blow, CaughtUnseen, Step, Striking
from rules.uses import Lack

# In the units of `work`.
A_STEP = 150
A_TARGET = 40


def do(scene: Scene, attackers: list[Creature], strike: Strike, narration: str = "") -> None:
    attacking.must_be_fighting(scene)
    rights.must_control(scene, attackers)
    turn = attacking.turn_to_claim(scene, attackers)
    check(scene, attackers, strike)
    judge(scene, attackers, [strike])
    if turn:
        machine.fire(scene, Trigger.GO, Move(turn=turn, by_gm=scene.is_gm))
        # The attack says who is acting, and is the better name for the step.
        scene.outcome.lines[:] = [line for line in scene.outcome.lines if not line.quiet]
    # Only now, since the start of a turn brings things back.
    if not _able(scene, attackers, strike):
        raise _spent(scene, attackers[0], strike.attack)
    struck = _alive(scene, attackers, strike)
    if isinstance(strike.targets, FirstStanding):
        struck = _standing(scene, attackers, strike, scene.user)
        if not struck:
            raise Refusal("There is no one here for that.")
    if _lacks_room(scene, attackers, strike, struck):
        raise Refused(Why.TOO_MANY_EFFECTS)
    told, struck = _play(scene, attackers, strike, struck)
    if narration and scene.input.private:
        told = join(
            [quoted(phrases.names(attackers) or scene.table.name_of(scene.user), narration), told]
        )
    scene.announce(told, people.mentioned(told))
    scene.tell(told, live=False, kept=False)
    if scene.input.private:
        secrets = screen_view.hit_points(struck if scene.is_gm else [], scene.table.screen)
        scene.reply(join([told, *secrets]))


def check(scene: Scene, attackers: list[Creature], strike: Strike) -> None:
    """All that does not depend on when it is played."""
    if fallen := [c for c in attackers if c.life is not Life.WELL]:
        raise Refusal("{who} is down, and cannot attack.", who=fallen[0].name)
    if strike.times > 1 and (strike.attack.recharge or strike.attack.per_day or strike.attack.cost):
        raise Refusal("That is made once at a time, so leave out the count.")
    if isinstance(strike.targets, FirstStanding):
        _check_the_choice(scene, attackers, strike.targets)
    else:
        _check_the_targets(scene, attackers, strike)
    if attackers[0].id and strike.attack not in attacking.known(scene, attackers[0]):
        attacking.must_have_room(scene, attackers[0], strike.attack)


def check_ahead(scene: Scene, attackers: list[Creature], strike: Strike) -> None:
    """What is declared must be possible: it passes over the fallen, and no day dawns in a fight."""
    named = targets.find(scene.fight, strike.targets)
    if isinstance(strike.targets, Named) and not any(c.life is Life.WELL for c in named):
        raise _all_down(named)
    if all(uses.lacks(scene.table.screen.stats(c), strike.attack) is Lack.DAILY for c in attackers):
        raise _spent(scene, attackers[0], strike.attack)


def _check_the_choice(scene: Scene, attackers: list[Creature], aim: FirstStanding) -> None:
    named = targets.find(scene.fight, aim)
    if not aim.or_any and not any(c.life is Life.WELL for c in named):
        raise _all_down(named)
    for target in set(named).intersection(attackers):
        raise Refusal("{who} is the attacker. Name the target.", who=target.name)
    named += targets.find(scene.fight, Named(aim.among))
    rights.must_control(scene, [c for c in named if not _may_aim(scene, scene.user, c)])


def _all_down(named: list[Creature]) -> Refusal:
    return Refusal("Fallen already: {who}. Name a target who stands.", who=phrases.names(named))


def _check_the_targets(scene: Scene, attackers: list[Creature], strike: Strike) -> None:
    named, struck = targets.find(scene.fight, strike.targets), _alive(scene, attackers, strike)
    # An area is never refused for being empty, since someone may be hiding there.
    if not (struck or _sweeps(strike)) and (not named or isinstance(strike.targets, Area)):
        raise Refusal("There is no one here for that.")
    if not (struck or _sweeps(strike)):
        raise Refusal("{who} is already dead. Name another target.", who=named[0].name)
    must_be_few(struck)
    if not strike.attack.is_an_area:
        steps = _steps(scene, attackers, strike)
        if len(struck) > len(steps) and not any(step.attack.takes_all for step in steps):
            raise Refusal(
                "An attack has one target. For more, add a count such as x2, and they take turns."
            )
        for target in set(struck).intersection(attackers):
            raise Refusal("{who} is the attacker. Name the target.", who=target.name)
    if not _sweeps(strike):
        rights.must_control(scene, [c for c in struck if not _may_aim(scene, scene.user, c)])


def must_be_few(creatures: list[Creature]) -> None:
    if len(creatures) > limits.TARGETS:
        raise Refusal(
            "I roll for at most {most} targets at once, and that names {n}.",
            most=limits.TARGETS,
            n=len(creatures),
        )


def judge(scene: Scene, attackers: list[Creature], all_of_a_turn: list[Strike]) -> None:
    """They count as one roll, before a critical hit doubles any dice."""
    steps = [(s, step) for s in all_of_a_turn for step in _steps(scene, attackers, s)]
    if len(steps) > limits.ATTACKS_AT_ONCE:
        raise Refusal("I make at most {most} attacks at once.", most=limits.ATTACKS_AT_ONCE)
    rolled = []
    for strike, step in steps:
        attack, twist = step.attack, replace(strike.twist, critical=False)
        rolled += [strikes.to_hit(step, strike.edge)] * attack.is_aimed
        for spelt in filter(None, (attack.damage, attack.save.damage if attack.save else "")):
            rolled.append(amounts.twisted(notation.formula(spelt), twist))
    formulas.judge(rolled)
    areas = [s for s, step in steps if s.attack.is_an_area or step.attack.takes_all]
    areas = [s for s in areas if not isinstance(s.targets, FirstStanding)]
    saves = sum(len(_alive(scene, attackers, s)) for s in areas)
    if saves > limits.TARGETS:
        raise Refusal("I roll at most {most} saves at once.", most=limits.TARGETS)


def obstacle(scene: Scene, attackers: list[Creature], strike: Strike, user: str) -> Text:
    strike = _up_to_date(scene, attackers, strike)
    who, struck = phrases.names(attackers), _standing(scene, attackers, strike, user)
    if not struck and isinstance(strike.targets, Area):
        return say("🎯 {who}: no one is in sight there, so the turn is yours to play.", who=who)
    if len(struck) > limits.TARGETS and not isinstance(strike.targets, FirstStanding):
        return say("🎯 {who}: that cannot be done now, so the turn is yours to play.", who=who)
    if not struck:
        return say("🎯 {who}: the target has fallen, so the turn is yours to play.", who=who)
    if not _able(scene, attackers, strike) or _lacks_room(scene, attackers, strike, struck):
        return say("🎯 {who}: that cannot be done now, so the turn is yours to play.", who=who)
    return []


def play(scene: Scene, attackers: list[Creature], strike: Strike, user: str) -> Text:
    strike = _up_to_date(scene, attackers, strike)
    most = max(1, limits.ATTACKS_AT_ONCE // (len(_steps(scene, attackers[:1], strike)) or 1))
    attackers, idle = (attackers[:most], attackers[most:]) if strike.each else (attackers, [])
    told, _ = _play(scene, attackers, strike, _standing(scene, attackers, strike, user))
    too_many = say("I make at most {most} attacks at once.", most=limits.ATTACKS_AT_ONCE)
    return join([told, say("{}: {}", phrases.names(idle), too_many)]) if idle else told


def _up_to_date(scene: Scene, attackers: list[Creature], strike: Strike) -> Strike:
    known = attacking.known(scene, attackers[0]) if strike.recalled else []
    return replace(strike, attack=arsenal.named(known, strike.attack.name) or strike.attack)


def _play(
    scene: Scene, attackers: list[Creature], strike: Strike, struck: list[Creature]
) -> tuple[Text, list[Creature]]:
    """The words, and those whom it came to be aimed at."""
    fight, attackers = scene.fight, _able(scene, attackers, strike)
    striking = Striking(
        fight, scene.table.screen, strike, runner.system(fight).count_of_turns(fight)
    )
    unseen = _lurking(scene, strike)
    events = striking.play(attackers, struck + unseen)
    if isinstance(strike.targets, FirstStanding):
        scene.outcome.work += len(events) * len(struck)
        struck = strikes.struck_by(events)
    if unseen:
        scene.record(CaughtUnseen(unseen, strikes.saves_of(events)))
    scene.outcome.work += len(events) * (A_STEP + A_TARGET * len(struck) * strike.attack.is_an_area)
    if failures := strikes.failures(events):
        resisting.offer(scene, failures)
    told = wording.strike(fight, attackers, struck, strike, events)
    reacted = [event.target.owner for event in events if isinstance(event, Blow) and event.reacted]
    if players := [user for user in dict.fromkeys(reacted) if user and user != scene.user]:
        crowd = people.called(scene.table, players)
        told = join([told, say("{crowd}: I have used your reaction.", crowd=crowd)])
    return told, struck


def _able(scene: Scene, attackers: list[Creature], strike: Strike) -> list[Creature]:
    return [c for c in attackers if not uses.lacks(scene.table.screen.stats(c), strike.attack)]


def _spent(scene: Scene, attacker: Creature, attack: Attack) -> Refusal:
    why = say("That cannot be done just now.")
    if scene.behind_the_screen and (lack := uses.lacks(scene.table.screen.stats(attacker), attack)):
        why = say("{}: {}.", attack.name, wording.lack(lack))
    return Refusal("{why} To roll it anyway, give its numbers and no name.", why=why)


def _steps(scene: Scene, attackers: list[Creature], strike: Strike) -> list[Step]:
    return strikes.steps(scene.fight, scene.table.screen, attackers, strike)


def _sweeps(strike: Strike) -> bool:
    """Whether it takes all who are somewhere: friends too, and hidden foes."""
    return isinstance(strike.targets, Area) and strike.attack.is_an_area


def _alive(scene: Scene, attackers: list[Creature], strike: Strike) -> list[Creature]:
    """Only a blast around a cell can catch whoever makes it."""
    aim = strike.targets
    if isinstance(aim, FirstStanding):
        return targets.candidates(scene.fight, aim, attackers[0])
    found = [c for c in targets.find(scene.fight, aim) if c.life is not Life.DEAD]
    if isinstance(aim, Area) and (isinstance(aim.where, str) or not strike.attack.is_an_area):
        return [c for c in found if c is not attackers[0]]
    return found


def _lurking(scene: Scene, strike: Strike) -> list[Creature]:
    if isinstance(strike.targets, Area) and strike.attack.is_an_area:
        return targets.caught(scene.fight, strike.targets, scene.table.screen.lurking())
    return []


def _standing(scene: Scene, attackers: list[Creature], strike: Strike, user: str) -> list[Creature]:
    """A declared strike passes over the fallen, and those whom its author may no longer aim at."""
    alive = _alive(scene, attackers, strike)
    if _sweeps(strike):
        return alive
    return [c for c in alive if c.life is Life.WELL and _may_aim(scene, user, c)]


def _may_aim(scene: Scene, user: str, target: Creature) -> bool:
    """Anyone may strike a foe, but not a friend's character unless the table allows it."""
    is_theirs = user in scene.table.gms or target.owner == user
    return target.side is Side.FOES or is_theirs or scene.table.game.settings.trust


def _lacks_room(
    scene: Scene, attackers: list[Creature], strike: Strike, struck: list[Creature]
) -> bool:
    """For the effects that it may leave. Once dice have fallen it is too late to refuse."""
    riders = strikes.riders_of(strike, _steps(scene, attackers, strike))
    borne = (placing.borne(scene.fight, scene.table.screen, c) for c in struck)
    if any(r.modifiers for r in riders) and not all(numbers.has_room(b, riders) for b in borne):
        return True
    if isinstance(strike.targets, FirstStanding):
        # Any of them may be picked, and at worst those who bear nothing yet.
        bearers = {effect.bearer for effect in scene.fight.effects}
        struck = sorted(struck, key=lambda c: c.id in bearers)[
            : len(_steps(scene, attackers, strike))
        ]
    new = {(c.id, rider.name.casefold()) for c in struck for rider in riders}
    return bool(new) and (
        len(new | {(e.bearer, e.name.casefold()) for e in scene.fight.effects}) > limits.EFFECTS
    )
