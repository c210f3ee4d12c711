"""Stepping out of a fight and coming back, which must gain a player nothing.

When someone steps out, the fight moves on without them. If nothing else has happened by the time
that they return, it is put back as it was. If play has gone past their turn, that turn is spent.
Neither asks which system is in play.
"""

from dataclasses import dataclass, fields

import msgspec

from bot.engine import hooks
from bot.engine.catalog import Command, Trait
from bot.engine.events import CameBack, Savepoint
from bot.engine.play import machine
from bot.engine.scene import Scene
from bot.engine.state import Absence, Detour, Game, encode
from bot.text.spans import say
from fsm import runner
from fsm.chart import Phase, Trigger
from rules import dying, effects, entries, fingerprint, limits, roster, turns
from rules.creatures import Creature, Life
from rules.events import Rolled
from rules.fight import Effect, Event, Fight, Move

_FLOW = [part.name for part in fields(Fight) if part.name != "creatures"]


@dataclass
class SteppedOut(Event):
    were_up: list[Creature]


def go_away(scene: Scene, creatures: list[Creature]) -> None:
    scene.record(SteppedOut(runner.up(scene.fight)))
    for creature in creatures:
        creature.away = True


def leave(scene: Scene, members: list[Creature]) -> None:
    fight = scene.fight
    scene.record(SteppedOut(runner.up(scene.fight)))
    for member in members:
        borne = effects.borne_by(fight, [member])
        if borne:
            scene.table.game.absences.setdefault(member.id, Absence()).effects = borne
        is_in_setup = runner.phase(fight) is Phase.SETUP and member.life is Life.WELL
        if is_in_setup and (borne or _has_a_place(fight, member)):
            effects.clear(fight, member)
            member.gone = True
        else:
            roster.leave(fight, member)


def _come_back(scene: Scene, creatures: list[Creature]) -> None:
    game = scene.table.game
    retraced = any(c.standing for c in creatures) and _retrace(game)
    for creature in creatures:
        absence = game.absences.get(creature.id)
        if absence is None or creature.gone:
            continue
        lasting = [e for e in absence.effects if _still_holds(game.fight, e)]
        game.fight.effects += lasting[: limits.EFFECTS - len(game.fight.effects)]
        absence.effects, absence.barred = [], False
        if creature.away and not creature.on_orders:
            continue
        del game.absences[creature.id]
        if absence.passed and not retraced and creature.standing:
            _spend_the_turn(scene, creature, absence)


def _still_holds(fight: Fight, effect: Effect) -> bool:
    """Its caster may have turned to another spell meanwhile."""
    others = (e for e in fight.effects if e.caster == effect.caster and e.name != effect.name)
    return not effects.has_run_out(fight, effect) and not (effect.caster and any(others))


@hooks.IN_PLACE_OF_SETTLING.add
def settle(scene: Scene, following: Command | None) -> bool:
    """Let the fight move on, and remember how it went round anyone who has stepped out."""
    if not scene.happened(SteppedOut, CameBack) or not (unsettled := _unsettled(scene)):
        return False
    if (
        isinstance(unsettled[-1], SteppedOut)
        and following
        and Trait.BRINGS_BACK in following.traits
    ):
        # On such a round trip the fight does not move at all, so it rolls no dice.
        return True
    for event in unsettled:
        if isinstance(event, CameBack):
            _come_back(scene, event.who)
    # Others may still be out after a return, and the fight has to go round them again.
    game, fight = scene.table.game, scene.fight
    up = next((e.were_up for e in unsettled if isinstance(e, SteppedOut) and e.were_up), [])
    progress = _progress(fight)
    was_acting = {i for turn in fight.current_round.open_turns for i in turn.who}
    changed, rolled = _go_round(scene)
    # Where others are up as they were, waiting for them would have been allowed anyway.
    passed_over = fight.round != progress[0] or set(up).isdisjoint(runner.up(fight))
    for creature in up if changed and passed_over else ():
        if not creature.standing and creature.owner == scene.user and creature.id not in was_acting:
            absence = game.absences.setdefault(creature.id, Absence())
            absence.passed, absence.rolled = progress, rolled
    known = {c.id for c in fight.creatures}
    game.absences = {who: absence for who, absence in game.absences.items() if who in known}
    return True


def _unsettled(scene: Scene) -> list[SteppedOut | CameBack]:
    """The comings and goings since the fight was last settled."""
    found: list[SteppedOut | CameBack] = []
    for event in scene.happened(Event):
        if isinstance(event, SteppedOut | CameBack):
            found.append(event)
        elif isinstance(event, Savepoint) and event.ends_a_command:
            found.clear()
    return found


def _go_round(scene: Scene) -> tuple[bool, bool]:
    """Whether that moved the fight, and whether it rolled dice. Those cannot be retraced."""
    game, fight = scene.table.game, scene.fight
    earlier = game.detour if game.detour and _holds(game.detour, fight) else None
    detour = earlier or Detour({}, game.round_began, game.round_lengths)
    before, turns_ended, rolls = _flow(fight), fight.turns, len(scene.happened(Rolled))
    timers = {c: c.timer for c in fight.creatures if c.timer}
    machine.settle(scene)
    for creature, was in timers.items():
        if creature.timer is not None and creature.timer != was:
            detour.timers[creature.id] = detour.timers.get(creature.id, (was,))[0], creature.timer
    after, rolled = _flow(fight), len(scene.happened(Rolled)) > rolls
    detour.was = {name: before[name] for name in _FLOW if before[name] != after[name]} | detour.was
    detour.digest = _digest(detour, fight)
    game.detour = detour if detour.was and not rolled and fight.turns == turns_ended else None
    return before != after, rolled


def _retrace(game: Game) -> bool:
    detour, game.detour = game.detour, None
    if detour is None or not _holds(detour, game.fight):
        return False
    parts = {name: msgspec.Raw(value) for name, value in detour.was.items()}
    was = msgspec.json.decode(encode({"system": game.fight.system} | parts), type=Fight)
    for name in parts:
        setattr(game.fight, name, getattr(was, name))
    for creature in game.fight.find(list(detour.timers)):
        if creature.timer == detour.timers[creature.id][1]:
            creature.timer = detour.timers[creature.id][0]
    game.round_began, game.round_lengths = detour.round_began, detour.round_lengths
    return True


def _spend_the_turn(scene: Scene, creature: Creature, absence: Absence) -> None:
    fight = scene.fight
    assert absence.passed
    if absence.passed == _progress(fight) and not absence.rolled:
        return
    if fight.round != absence.passed[0] or runner.phase(fight) is not Phase.TURNS:
        # A round's end has run their timer down, but a surprise has no such end.
        if not absence.passed[0]:
            dying.turn_begins(fight, [creature])
    elif creature in fight.yet_to_act() or runner.system(fight).count_of_turns(fight):
        scene.tell(say("Play went on past {who}, so that turn is spent.", who=creature.name))
        move = Move(turn=runner.turn_for(fight, [creature]))
        if creature not in runner.up(fight) and runner.allows(fight, Trigger.SKIP, move):
            machine.fire(scene, Trigger.SKIP, move)
        else:
            # Skipping one who is up would use up the side's go as well.
            turns.skip_turn(fight, move)


def _has_a_place(fight: Fight, member: Creature) -> bool:
    return entries.key_of(member) in fight.numbers or runner.system(fight).set_seats is not None


def _progress(fight: Fight) -> tuple[int, int, int]:
    return fight.round, fight.turns, len(fight.current_round.begun)


def _flow(fight: Fight) -> dict[str, str]:
    return {name: encode(getattr(fight, name)).decode() for name in _FLOW}


def _digest(detour: Detour, fight: Fight) -> int:
    return fingerprint.of(vars(fight), detour.was)


def _holds(detour: Detour, fight: Fight) -> bool:
    return detour.digest == _digest(detour, fight)
