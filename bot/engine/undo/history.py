"""Undo and redo.

A step holds the whole public game as it was, and the change that it made behind the screen. The
public steps and the secret ones share a list but count apart, and an undo in the group passes
over secret ones: players cannot tell that they are there.
"""

import zlib
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

import msgspec
from msgspec import Raw, Struct

from bot.chat import Want
from bot.engine import hooks
from bot.engine.events import BeyondUndo, DeclarationPlayed, SecretHandled
from bot.engine.migration import packing
from bot.engine.play import machine
from bot.engine.scene import Scene
from bot.engine.state import Game, Step, Table, Unreadable, encode
from bot.engine.then import Redraw
from bot.engine.undo import bases, selective_undo
from bot.engine.undo.wording import REDO, UNDO, Wording
from bot.text import phrases
from bot.text.spans import Refusal, clip, fit, join, phrase, plain, say, say_n
from bot.views.news import Line
from fsm import runner
from rules import harm, reverting
from rules.events import Rolled
from rules.fight import Event
from rules.screen import Screen

STEPS = 50
# How many of their neighbours' steps a player's undo can pass over.
PASSED_OVER = 12
# Past this many characters, an undo counts the rest of what it took back.
_LABEL = 400


class Snapshot(Struct, omit_defaults=True):
    label: str
    game: Raw
    was: Screen | None = None
    became: Screen | None = None


class Mark(NamedTuple):
    game: bytes
    screen: bytes
    fight: str


def mark(table: Table) -> Mark:
    return Mark(encode(table.game), encode(table.screen), _which_fight(table.game))


def _which_fight(game: Game) -> str:
    return game.fight.seed


@dataclass
class _OwnStep(Event):
    before: Mark
    first_line: int


def begin_own_step(scene: Scene) -> None:
    """What follows is the bot's move, which the GM can undo apart from what set it off."""
    scene.record(_OwnStep(mark(scene.table), len(scene.outcome.lines)))


def record(scene: Scene, before: Mark) -> None:
    """Make steps of whatever has changed since the mark, if anything has."""
    lines, events = scene.outcome.lines, list[Event]()
    first_line, is_own = 0, False
    for event, _ in scene.outcome.events:
        if type(event) is _OwnStep:
            told = lines[first_line : event.first_line]
            _record(scene, before, event.before, events, told, is_own)
            before, first_line, events, is_own = event.before, event.first_line, [], True
        else:
            events += [event]
    _record(scene, before, mark(scene.table), events, lines[first_line:], is_own)


def _record(
    scene: Scene, before: Mark, after: Mark, events: list[Event], lines: list[Line], is_own: bool
) -> None:
    table, kinds = scene.table, set(map(type, events))
    if BeyondUndo in kinds or (after == before and SecretHandled not in kinds):
        return
    secret = after.game == before.game and not lines and bool(scene.input.private)
    by = "" if is_own else scene.user
    rolled = bool([kind for kind in kinds if issubclass(kind, Rolled)])
    step = Step(table.next_serial(), by, secret, rolled, by in table.gms, is_own)
    label = _label(scene, lines, secret, SecretHandled in kinds)
    snapshot = Snapshot(label, Raw(b"null" if secret else before.game))
    if after.screen != before.screen or after.fight != before.fight:
        became = msgspec.json.decode(after.screen, type=Screen)
        snapshot.was, snapshot.became = _changes(before, after.fight, became)
        for played in (event for event in events if isinstance(event, DeclarationPlayed)):
            declared = snapshot.was.declared.pop(played.key, None)
            step.played_for_others |= declared is not None and declared.by != scene.user
    outdated = [s for s in table.undone if s.secret and (s.by == step.by or s.by_gm & step.by_gm)]
    _forget(scene, table.undone, outdated if secret else list(table.undone))
    if not secret:
        bases.renew(table, step, before.game)
    _push(scene, table.steps, step, snapshot)


def _changes(before: Mark, fight: str, became: Screen) -> tuple[Screen, Screen]:
    was = msgspec.json.decode(before.screen, type=Screen)
    # Another fight's secrets come back whole, even those that look like this one's.
    return reverting.changes(was, became) if before.fight == fight else (was, Screen())


def _label(scene: Scene, lines: list[Line], secret: bool, handled_a_secret: bool) -> str:
    """All that an undo of this step takes back, each thing by its first line."""
    if secret:
        told = plain(scene.outcome.reply).splitlines()
    else:
        # Beside what followed it, a claim is no news.
        news = [line for line in lines if not line.quiet] or lines
        told = [_heading(plain(line.text)) for line in news]
        told += [phrase("🔒 a foe’s numbers")] * (handled_a_secret and not told)
    headings = [clip(one, 80) for one in told if one]
    if len(headings) < 4:
        return " · ".join(headings)
    return plain(join(fit([say("{}", one) for one in headings], _LABEL), " · "))


def _heading(told: str) -> str:
    """An attack may come beneath its narration."""
    if "\n" not in told:
        return told
    first, *others = told.split("\n")
    return next((line for line in others if line.startswith("🎯")), first)


def undo(scene: Scene, count: int = 1) -> Redraw:
    if runner.wait(scene.fight).side_by_side and not scene.is_gm:
        with suppress(selective_undo.UndoConflict):
            _bring_own_step_forward(scene)
    table = scene.table
    return _travel_far(scene, table.steps, table.undone, UNDO, count)


def redo(scene: Scene, count: int = 1) -> Redraw:
    table = scene.table
    return _travel_far(scene, table.undone, table.steps, REDO, count)


def _travel_far(
    scene: Scene, source: list[Step], target: list[Step], wording: Wording, count: int
) -> Redraw:
    """All of the steps, or none."""
    if count > 1:
        in_sight = [s for s in source if scene.input.private or not s.secret]
        _fetch_ahead(scene, in_sight[-count:])
    redraw = Redraw.IN_PLACE
    for taken in range(count):
        try:
            redraw = max(redraw, _travel(scene, source, target, wording))
        except Refusal as why:
            if not taken:
                raise
            only = say_n(
                "That is possible for only {n} step, so nothing has changed.",
                "That is possible for only {n} steps, so nothing has changed.",
                taken,
            )
            raise Refusal("{} {}", only, why.text) from None
    return redraw


def _travel(scene: Scene, source: list[Step], target: list[Step], wording: Wording) -> Redraw:
    table = scene.table
    step = _latest_open_to(scene, source, wording)
    snapshot = _fetch(scene, step)
    before = mark(table)
    way_back = Snapshot(snapshot.label, Raw(b"null" if step.secret else before.game))
    if step.secret:
        _revert_secrets(table, snapshot)
        if encode(table.screen) == before.screen and not scene.is_gm:
            raise Refusal(wording.too_late)
    else:
        _restore(scene, source, step, snapshot)
    table.screen.keep_only({c.id for c in scene.fight.creatures})
    changed = harm.match_looks(scene.fight, table.screen)
    fight = _which_fight(table.game)
    if fight != before.fight or encode(table.screen) != before.screen:
        way_back.was, way_back.became = _changes(before, fight, table.screen)
    source.remove(step)
    _push(scene, target, step, way_back)
    scene.record(BeyondUndo())
    notice = say(wording.done, what=snapshot.label) if snapshot.label else say(wording.done_bare)
    if step.secret:
        scene.reply(notice)
        for foe in changed:
            scene.tell(say("❤️ {} ({})", foe.name, phrase(phrases.WOUNDS[foe.wound])))
        return Redraw.IN_PLACE
    scene.tell(notice, kept=False)
    for hook in hooks.AFTER_UNDO:
        hook(scene, step)
    machine.settle(scene)
    return Redraw.NEW_WAIT


def _bring_own_step_forward(scene: Scene) -> None:
    """Rewrite the latest steps as if the speaker's had come last, if the order did not matter."""
    table = scene.table
    public = [step for step in table.steps if not step.secret][-PASSED_OVER - 1 :]
    since = list(takewhile(lambda step: step.by != scene.user, reversed(public)))[::-1]
    if not 0 < len(since) < len(public) or not all(step.by and not step.by_gm for step in since):
        return
    own = public[-len(since) - 1]
    if scene.input.private and own is not [s for s in table.steps if s.by == scene.user][-1]:
        # What they have declared in private since is the later of their steps.
        return
    _fetch_ahead(scene, [own, *since])
    mine, *theirs = (_fetch(scene, step) for step in (own, *since))
    was, became = mine.game, theirs[0].game
    mine.game = selective_undo.without(was, became, Raw(encode(table.game)))
    for snapshot in theirs:
        snapshot.game = selective_undo.without(was, became, snapshot.game)
    table.steps.remove(own)
    table.steps.append(own)
    for step, snapshot in zip((own, *since), (mine, *theirs), strict=True):
        _store(scene, step, snapshot)


def _restore(scene: Scene, steps: list[Step], step: Step, snapshot: Snapshot) -> None:
    table, game = scene.table, msgspec.json.decode(snapshot.game, type=Game)
    if _which_fight(game) == _which_fight(table.game):
        if not step.rolled and game.fight.thrown != scene.fight.thrown:
            # Dice that a refusal has used up since stay used.
            game.fight.thrown |= scene.fight.lasting_counts()
        _revert_secrets(table, snapshot)
    else:
        # Secrets belong to their fight, and so do the secret steps taken in it.
        table.screen = snapshot.was or Screen()
        _forget(scene, steps, steps[steps.index(step) + 1 :])
    table.game = game


def _revert_secrets(table: Table, snapshot: Snapshot) -> None:
    if snapshot.was and snapshot.became:
        reverting.revert(table.screen, snapshot.was, snapshot.became)


def _latest_open_to(scene: Scene, steps: list[Step], wording: Wording) -> Step:
    def can_see(step: Step) -> bool:
        if not step.secret or not scene.input.private:
            return not step.secret
        return step.by == scene.user or (scene.is_gm and step.by in scene.table.gms)

    seen = [step for step in steps if can_see(step)]
    if not seen:
        raise Refusal(wording.nothing)
    step = seen[-1]
    if scene.is_gm:
        if step.number < scene.table.gms[scene.user]:
            raise Refusal(wording.before_you)
        return step
    # Others' moves since do not keep a player from taking back what they declared in private.
    own = next((own for own in reversed(seen) if own.by == scene.user), step)
    step = own if own.secret else step
    for barred, why in (
        (step.by != scene.user, wording.not_yours),
        (step.rolled, wording.rolled),
        (step.by_gm, wording.as_gm),
        (step.played_for_others, wording.played_for_others),
    ):
        if barred:
            raise Refusal(why)
    return step


def _of_its_kind(step: Step, steps: list[Step]) -> list[Step]:
    """Public steps, the GM's secret ones and the players' never crowd each other out."""
    if not step.secret:
        return [other for other in steps if not other.secret]
    return [other for other in steps if other.secret and other.by_gm == step.by_gm]


def _push(scene: Scene, steps: list[Step], step: Step, snapshot: Snapshot) -> None:
    steps.append(step)
    _store(scene, step, snapshot)
    _forget(scene, steps, _of_its_kind(step, steps)[:-STEPS])


def _store(scene: Scene, step: Step, snapshot: Snapshot) -> None:
    scene.outcome.steps[step.number] = packing.pack(encode(snapshot), bases.of(scene.table, step))


def _fetch_ahead(scene: Scene, steps: list[Step]) -> None:
    """Each fetch runs the input again, so make one, and before any of the work."""
    fetched = scene.need(Want.STEPS, " ".join(str(step.number) for step in steps))
    scene.known = scene.known | {(Want.STEP, n): packed for n, packed in fetched.items()}


def _fetch(scene: Scene, step: Step) -> Snapshot:
    packed = scene.outcome.steps.get(step.number) or scene.need(Want.STEP, str(step.number))
    try:
        unpacked = packing.unpack(packed or b"", bases.of(scene.table, step))
        return msgspec.json.decode(unpacked, type=Snapshot)
    except (zlib.error, msgspec.DecodeError) as error:
        raise Unreadable("one of its undo steps is damaged") from error


def _forget(scene: Scene, steps: list[Step], unwanted: list[Step]) -> None:
    for step in unwanted:
        steps.remove(step)
        scene.outcome.steps[step.number] = None
