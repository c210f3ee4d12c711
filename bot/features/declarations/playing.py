"""Playing turns that were declared ahead, as soon as the rules allow."""

from collections.abc import Iterator
from dataclasses import replace

from bot.chat import Access, Kind, Post
from bot.engine import hooks, machine, rights, work
from bot.engine.actions import kind_of
from bot.engine.events import DeclarationPlayed
from bot.engine.scene import Scene
from bot.engine.then import Redraw
from bot.text import phrases
from bot.text.spans import phrase, quoted, say
from fsm import runner
from fsm.chart import Trigger
from fsm.wait import Absent
from rules.creatures import Creature, Life
from rules.fight import Move, Turn
from rules.refusals import Refused
from rules.screen import Declaration

RECHECK_AFTER = 60


@hooks.AFTER_INPUT.add
def play(scene: Scene) -> Iterator[Redraw]:
    # Someone whose turn was played for them is not there for whatever falls to them next.
    actor_is_absent = scene.table.clock.unfinished = False
    scene.table.recheck = None
    turns = scene.fight.turns
    while scene.table.screen.declared or actor_is_absent:
        scene.outcome.work += sum(2 + len(d.who) for d in scene.table.screen.declared.values())
        _drop_the_void(scene)
        if _answer_for_the_absent(scene, actor_is_absent):
            actor_is_absent = False
        elif scene.fight.turns != turns and work.is_spent(scene):
            # A long run of them goes on as a timer, so that other chats are heard meanwhile.
            scene.table.clock.unfinished = True
            return
        elif due := _next_due(scene):
            declaration, move = due
            yield from _play(scene, declaration, move)
            actor_is_absent = declaration.is_whole
        else:
            return


@hooks.AFTER_UNDO.add
def hold_back(scene: Scene) -> None:
    """What was declared for a later turn is not meant for the one that an undo has reopened."""
    table, fight = scene.table, scene.fight
    awaited = {c.id for c in runner.wait(fight).who(fight) or fight.creatures}
    table.held_back = {
        key: fight.turns + 1
        for key, declaration in table.screen.declared.items()
        if awaited.intersection(declaration.who)
    }


def _in_force(scene: Scene) -> dict[int, Declaration]:
    held, turns = scene.table.held_back, scene.fight.turns
    return {key: d for key, d in scene.table.screen.declared.items() if held.get(key, 0) <= turns}


def _drop_the_void(scene: Scene) -> None:
    table = scene.table
    for key, declaration in list(table.screen.declared.items()):
        who = scene.fight.find(declaration.who)
        alive = [c for c in who if c.life is not Life.DEAD and not c.gone]
        is_well = any(c.life is Life.WELL for c in alive)
        declaration.while_down &= not is_well
        stands = is_well or (alive and declaration.while_down)
        if stands and declaration.by in (alive[0].owner, *table.gms):
            continue
        del table.screen.declared[key]
        name = phrases.names(who) or phrase("the departed")
        word = say("⏳ The turn declared for {who} is dropped.", who=name)
        if not declaration.private:
            scene.tell(word)
        elif declaration.by == scene.user and scene.input.private:
            scene.reply(word)
        elif rights.access(scene, declaration.by).reads:
            word = phrases.headed(table.title, word) if table.title else word
            scene.outcome.posts.append(Post(Kind.NEWS, word, to=declaration.by))


def _answer_for_the_absent(scene: Scene, actor_is_absent: bool) -> bool:
    fight = scene.fight
    declared = fight.find([i for d in _in_force(scene).values() for i in d.who])
    answer = runner.wait(fight).declared(fight, Absent(declared, actor_is_absent))
    if answer:
        machine.fire(scene, *answer)
    return answer is not None


def _next_due(scene: Scene) -> tuple[Declaration, Move] | None:
    fight, declared = scene.fight, _in_force(scene)
    up = set(runner.up(fight))
    all_declared = {c.group for c in up} <= {
        c.group for c in fight.find([i for d in declared.values() for i in d.who])
    }
    for key, declaration in sorted(declared.items()):
        turn = _turn(scene, declaration, [c for c in fight.find(declaration.who) if c in up])
        if turn is None:
            continue
        # A tie that is the GM's to break waits for the GM, unless no one would be cut in on.
        move = Move(turn=turn, by_gm=all_declared or declaration.by in scene.table.gms)
        if turn in fight.current_round.open_turns:
            if not declaration.is_whole:
                continue
        elif not runner.allows(fight, Trigger.GO, move):
            continue
        # Its author may have been banned or muted since.
        if (access := rights.access(scene, declaration.by)) is Access.UNKNOWN:
            scene.table.recheck = scene.now + RECHECK_AFTER
            continue
        del scene.table.screen.declared[key]
        scene.record(DeclarationPlayed(key))
        if access is not Access.POSTS:
            return _next_due(scene)
        for action in declaration.actions:
            if why := kind_of(action).obstacle(scene, _actors(scene, move), action, declaration.by):
                # Only its player can say what to do instead.
                scene.tell(why)
                return replace(declaration, text="", actions=()), move
        return declaration, move
    return None


def _turn(scene: Scene, declaration: Declaration, up: list[Creature]) -> Turn | None:
    if not up:
        return None
    try:
        return runner.turn_for(
            scene.fight, [runner.next_of(scene.fight, up)] if declaration.any_of else up
        )
    except Refused:
        # The system has changed, and those named no longer act together.
        return runner.turn_for(scene.fight, up[:1])


def _play(scene: Scene, declaration: Declaration, move: Move) -> Iterator[Redraw]:
    name = phrases.names(scene.fight.find(move.claim.who))
    if move.turn not in scene.fight.current_round.open_turns:
        machine.fire(scene, Trigger.GO, move)
    if not declaration.is_whole:
        yield Redraw.NEW_WAIT
        return
    if declaration.text:
        scene.tell(quoted(name, declaration.text))
    actors = _actors(scene, move)
    for action in declaration.actions:
        # An earlier attack of this turn may have been enough.
        if not (kind := kind_of(action)).obstacle(scene, actors, action, declaration.by):
            scene.tell(kind.play(scene, actors, action, declaration.by))
            yield Redraw.REPOST
    told = len(scene.outcome.lines)
    machine.fire(scene, Trigger.DONE, move)
    # The words above already say that the turn was taken.
    del scene.outcome.lines[told]


def _actors(scene: Scene, move: Move) -> list[Creature]:
    return [c for c in scene.fight.find(move.claim.who) if c.standing]
