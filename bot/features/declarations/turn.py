"""Playing one turn for someone, by what they have declared."""

from dataclasses import replace

from bot.engine import hooks
from bot.engine.actions import kind_of
from bot.engine.play import machine
from bot.engine.scene import Scene
from bot.engine.then import Redraw
from bot.engine.who import people
from bot.text import phrases
from bot.text.spans import N_, Text, quoted, say
from fsm.chart import Trigger
from rules.creatures import Creature
from rules.fight import Event, Move, Turn
from rules.screen import Declaration, When

_BY_ORDER = N_("📋 {who}, by standing order")
_AS_DECLARED = N_("⏳ {who}, as declared")


class PlayedThrough(Event):
    """A whole turn was played for someone, who is not there for what falls to them next."""


def play(scene: Scene, declaration: Declaration, move: Move, is_unattended: bool) -> Redraw:
    """One that is unattended has no one to hand the turn to, so it does what it can."""
    if move.turn not in scene.fight.current_round.open_turns:
        machine.fire(scene, Trigger.GO, move)
    if not declaration.is_whole or move.turn not in scene.fight.current_round.open_turns:
        return Redraw.NEW_WAIT
    # Only now, since the start of a turn brings things back.
    actors, by = [c for c in scene.fight.find(move.claim.who) if c.standing], declaration.by
    obstacles = [kind_of(one).obstacle(scene, actors, one, by) for one in declaration.actions]
    if why := next(filter(None, obstacles), None):
        if not is_unattended:
            _hand_over(scene, declaration, move.claim, why)
            return Redraw.NEW_WAIT
        if all(obstacles):
            scene.tell(
                say("📋 {who}: the standing order cannot be played.", who=phrases.names(actors))
            )
            machine.fire(scene, Trigger.SKIP, move)
            return Redraw.NEW_WAIT
    if heading := _heading(scene, declaration, actors):
        scene.tell(heading)
    if declaration.text:
        scene.tell(quoted(phrases.names(actors), declaration.text))
    lives = {c: c.life for c in actors}
    for action in declaration.actions:
        # A reaction may have felled some of them, and an earlier attack may have been enough.
        able = [c for c in actors if c.life is lives[c]]
        if able and not (kind := kind_of(action)).obstacle(scene, able, action, by):
            scene.tell(kind.play(scene, able, action, by))
    _end(scene, move)
    return Redraw.REPOST if declaration.actions else Redraw.IN_PLACE


def _hand_over(scene: Scene, declaration: Declaration, turn: Turn, why: Text) -> None:
    """Only its player can say what to do instead."""
    scene.tell(why)
    if declaration.text:
        kept = replace(declaration, who=list(turn.who), actions=(), when=When.KEPT)
        scene.table.screen.declared[scene.table.next_serial()] = kept
        scene.tell(say("💬 I keep your words for your /done."), kept=False)


@hooks.AS_A_TURN_IS_DONE.add
def post_what_was_kept(scene: Scene, turn: Turn, narration: str) -> None:
    """New words take their place."""
    declared = scene.table.screen.declared
    for key in [*declared]:
        if declared[key].when is When.KEPT and set(declared[key].who).intersection(turn.who):
            words = declared.pop(key).text
            if not narration:
                scene.tell(quoted(phrases.names(scene.fight.find(turn.who)), words))


def _heading(scene: Scene, declaration: Declaration, actors: list[Creature]) -> Text:
    """It pings the players whose turn it was, unless their own message has set it off."""
    if not (declaration.is_an_order or declaration.actions):
        # Words alone, written for this very turn, hold nothing to wake their author for.
        return []
    how = _BY_ORDER if declaration.is_an_order else _AS_DECLARED
    told = say(how, who=phrases.names(actors))
    players = list(dict.fromkeys(c.owner for c in actors if c.owner and c.owner != scene.user))
    if not players:
        return say("{}:", told) if declaration.is_an_order else []
    return say("{} ({}):", told, people.called(scene.table, players))


def _end(scene: Scene, move: Move) -> None:
    machine.catch_up(scene)
    told = len(scene.outcome.lines)
    scene.record(PlayedThrough())
    if not any(c.standing for c in scene.fight.find(move.claim.who)):
        machine.settle(scene)
        return
    machine.fire(scene, Trigger.DONE, move)
    # The words above already say that the turn was taken.
    del scene.outcome.lines[told]
