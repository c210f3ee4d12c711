"""Finding the declared turns that have come, and playing them as soon as the rules allow."""

from collections.abc import Iterator

from bot.chat import Access, Kind, Post
from bot.engine import hooks
from bot.engine.events import DeclarationPlayed
from bot.engine.play import machine, work
from bot.engine.scene import Scene
from bot.engine.state import Step
from bot.engine.then import Redraw
from bot.engine.timers import clocks
from bot.engine.undo import history
from bot.engine.who import rights
from bot.features.declarations import orders, turn
from bot.text import phrases
from bot.text.spans import phrase, say
from fsm import runner
from fsm.chart import Trigger
from fsm.wait import Absent
from rules.creatures import Creature, Life
from rules.fight import Move, Turn
from rules.refusals import Refused
from rules.screen import Declaration, When

RECHECK_AFTER = 60


@hooks.AFTER_INPUT.add
def play(scene: Scene) -> Iterator[Redraw]:
    table = scene.table
    table.clock.unfinished, table.recheck = False, None
    if orders.keep_in_the_fight(scene):
        machine.settle(scene)
    if not table.screen.declared:
        return
    orders.take_in_arrivals(scene)
    turns, actor_is_absent = scene.fight.turns, bool(scene.happened(turn.PlayedThrough))
    while table.screen.declared or actor_is_absent:
        scene.outcome.work += sum(2 + len(d.who) for d in table.screen.declared.values())
        _drop_the_void(scene)
        if orders.keep_in_the_fight(scene):
            machine.settle(scene)
        if scene.outcome.lines:
            clocks.doze_if_deserted(scene)
        if _answer_for_the_absent(scene, actor_is_absent):
            actor_is_absent = False
        elif scene.fight.turns != turns and work.is_spent(scene):
            # A long run of them goes on as a timer, so that other chats are heard meanwhile.
            table.clock.unfinished = True
            return
        elif due := _next_due(scene):
            yield _play(scene, *due)
            actor_is_absent = due[2].turn not in scene.fight.current_round.open_turns
        else:
            return


@hooks.IN_PLACE_OF_A_SKIP.add
def play_for_the_late(scene: Scene, late: Turn) -> bool:
    first, *_ = who = scene.fight.find(late.who)
    for key, order in orders.of(scene.table, first):
        if order.when is When.LATE and not orders.is_held(scene.table, key, order):
            return play_now(scene, order, who)
    return False


def play_now(scene: Scene, order: Declaration, who: list[Creature]) -> bool:
    """Says whether it could. Whoever has attacked and then fallen silent gets no second go."""
    move = Move(turn=runner.turn_for(scene.fight, who), by_gm=True)
    has_attacked = set(scene.fight.current_round.attacked).intersection(move.claim.who)
    if move.turn in scene.fight.current_round.open_turns and has_attacked:
        return False
    if who[0].life is not Life.WELL or not _may_be_taken(scene, move):
        return False
    if rights.access(scene, order.by) is not Access.POSTS:
        return False
    history.begin_own_step(scene)
    turn.play(scene, order, move, is_unattended=True)
    return True


@hooks.AFTER_UNDO.add
def hold_back(scene: Scene, step: Step) -> None:
    """What was declared for a later turn is not meant for the one that an undo has reopened."""
    table, fight = scene.table, scene.fight
    awaited = {c.id for c in runner.wait(fight).who(fight) or fight.creatures}
    table.held_back = {
        key: fight.turns + 1
        for key, declaration in table.screen.declared.items()
        if declaration.when is When.ONCE and awaited.intersection(declaration.who)
    }


def _in_force(scene: Scene) -> list[tuple[int, Declaration]]:
    """A declaration for one turn comes first."""
    table, turns = scene.table, scene.fight.turns
    found = [
        (key, d)
        for key, d in table.screen.declared.items()
        if (d.when is When.ONCE and table.held_back.get(key, 0) <= turns)
        or (d.is_an_order and orders.is_in_force(table, key, d))
    ]
    return sorted(found, key=lambda pair: (list(When).index(pair[1].when), pair[0]))


def _drop_the_void(scene: Scene) -> None:
    table = scene.table
    for key, declaration in [*table.screen.declared.items()]:
        who = scene.fight.find(declaration.who)
        if _still_stands(scene, declaration, who):
            continue
        del table.screen.declared[key]
        if declaration.when is When.KEPT or (declaration.is_an_order and not _alive(who)):
            continue
        name = phrases.names(who) or phrase("the departed")
        word = say("⏳ The turn declared for {who} is dropped.", who=name)
        if not declaration.private:
            scene.tell(word)
        elif declaration.by == scene.user and scene.input.private:
            scene.reply(word)
        elif rights.access(scene, declaration.by).reads:
            word = phrases.headed(table.title, word) if table.title else word
            scene.outcome.posts.append(Post(Kind.NEWS, word, to=declaration.by))


def _still_stands(scene: Scene, declaration: Declaration, who: list[Creature]) -> bool:
    """A standing order waits for someone who is down. One turn's words were not meant for that."""
    alive = _alive(who)
    if who and declaration.joins_after is not None:
        # It waits for the next wave.
        return declaration.by in scene.table.gms
    if not alive or declaration.by not in (alive[0].owner, *scene.table.gms):
        return False
    if declaration.when is When.KEPT:
        return alive[0].id in scene.fight.current_round.begun
    is_well = any(c.life is Life.WELL for c in alive)
    declaration.while_down &= not is_well
    return is_well or declaration.while_down or declaration.is_an_order


def _alive(creatures: list[Creature]) -> list[Creature]:
    return [c for c in creatures if c.life is not Life.DEAD and not c.gone]


def _answer_for_the_absent(scene: Scene, actor_is_absent: bool) -> bool:
    fight = scene.fight
    declared = fight.find([i for _, d in _in_force(scene) for i in d.who])
    answer = runner.wait(fight).declared(fight, Absent(declared, actor_is_absent))
    if answer:
        machine.fire(scene, *answer)
    return answer is not None


def _next_due(scene: Scene) -> tuple[int, Declaration, Move] | None:
    fight, declared = scene.fight, _in_force(scene)
    up = set(runner.up(fight))
    all_declared = {c.group for c in up} <= {
        c.group for c in fight.find([i for _, d in declared for i in d.who])
    }
    for key, declaration in declared:
        able = [c for c in fight.find(declaration.who) if c in up]
        if declaration.is_an_order:
            # A turn that someone has taken up is theirs to finish.
            taken = fight.current_round.begun
            able = [c for c in able if c.life is Life.WELL and (c.away or c.id not in taken)]
        # A tie that is the GM's to break waits for the GM, unless no one would be cut in on.
        by_gm = all_declared or declaration.by in scene.table.gms
        move = Move(turn=_turn(scene, declaration, able), by_gm=by_gm)
        if not move.turn or not _may_be_taken(scene, move):
            continue
        if move.turn in fight.current_round.open_turns and not declaration.is_whole:
            continue
        # Its author may have been banned or muted since.
        if (access := rights.access(scene, declaration.by)) is Access.POSTS:
            return key, declaration, move
        if access is Access.UNKNOWN:
            scene.table.recheck = scene.now + RECHECK_AFTER
            continue
        _use_up(scene, key)
        if orders.keep_in_the_fight(scene):
            machine.settle(scene)
        return _next_due(scene)
    return None


def _may_be_taken(scene: Scene, move: Move) -> bool:
    fight = scene.fight
    return move.turn in fight.current_round.open_turns or runner.allows(fight, Trigger.GO, move)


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


def _play(scene: Scene, key: int, declaration: Declaration, move: Move) -> Redraw:
    fight = scene.fight
    first = fight.find(move.claim.who)[0]
    if not declaration.is_an_order:
        _use_up(scene, key)
        redraw = turn.play(scene, declaration, move, is_unattended=first.away)
        if scene.user and (declaration.by == scene.user or not scene.table.clock.paused):
            # Someone wrote it for this very turn.
            clocks.note_human_input(scene)
        return redraw
    history.begin_own_step(scene)
    if first.id in fight.current_round.attacked and fight.open_turn_of(first):
        # They attacked, and then went away.
        machine.fire(scene, Trigger.DONE, move)
        return Redraw.IN_PLACE
    return turn.play(scene, declaration, move, is_unattended=first.away)


def _use_up(scene: Scene, key: int) -> None:
    del scene.table.screen.declared[key]
    scene.record(DeclarationPlayed(key))
