"""Undo and redo.

A step holds the whole public game as it was, and the change that it made behind the screen. The
public steps and the secret ones share a list but count apart, and an undo in the group passes
over secret ones: players cannot tell that they are there.
"""

import zlib
from importlib.resources import files

import msgspec
from msgspec import Raw, Struct

from bot.chat import Want
from bot.chat.text import Refusal, clip, plain, say
from bot.table import clocks, rollers
from bot.table.scene import Scene
from bot.table.state import Game, Step, Table, Unreadable, encode
from rules.screen import Screen

STEPS = 50

# Primes the compressor with the field names, which halves a step. Part of stored format 1.
_PRIMER = files("bot.table").joinpath("step-primer.txt").read_bytes().strip()


class Snapshot(Struct, omit_defaults=True):
    label: str
    game: Raw
    was: Screen | None = None
    became: Screen | None = None


Mark = tuple[bytes, bytes]


def mark(table: Table) -> Mark:
    return encode(table.game), encode(table.screen)


def record(scene: Scene, before: Mark) -> Step | None:
    """Make a step of whatever has changed since the mark, if anything has."""
    table, after = scene.table, mark(scene.table)
    if after == before or not scene.is_a_step:
        return None
    secret = after[0] == before[0] and not scene.lines and bool(scene.input.private)
    step = Step(table.next_serial(), scene.user, secret, scene.rolled, scene.is_gm)
    # A claim comes first in its step, but what followed it is the news.
    told = [line.text for line in scene.lines if line.kept] or [line.text for line in scene.lines]
    label = plain(told[0] if told else scene.outcome.reply if secret else [])
    snapshot = Snapshot(clip(label.partition("\n")[0], 80), Raw(b"null" if secret else before[0]))
    if after[1] != before[1]:
        snapshot.was, snapshot.became = msgspec.json.decode(before[1], type=Screen), table.screen
        for key in scene.played:
            snapshot.was.declared.pop(key, None)
    _forget(scene, table.undone, [s for s in table.undone if s.secret or not secret])
    _push(scene, table.steps, step, snapshot)
    return step


def undo(scene: Scene) -> None:
    _travel(scene, scene.table.steps, scene.table.undone, "undo", "↩ Undone")


def redo(scene: Scene) -> None:
    _travel(scene, scene.table.undone, scene.table.steps, "redo", "↪ Redone")


def _travel(scene: Scene, source: list[Step], target: list[Step], verb: str, done: str) -> None:
    table = scene.table
    step = _latest_open_to(scene, source, verb)
    snapshot = _fetch(scene, step)
    way_back = Snapshot(snapshot.label, Raw(b"null" if step.secret else encode(table.game)))
    if snapshot.was and snapshot.became:
        if not step.secret:
            _forget_secrets_built_on(scene, source, step, snapshot)
        way_back.was = msgspec.json.decode(encode(table.screen), type=Screen)
        table.screen.revert(snapshot.was, snapshot.became)
        way_back.became = table.screen
    source.remove(step)
    _push(scene, target, step, way_back)
    scene.is_a_step = False
    notice = say("{}: {}", done, snapshot.label) if snapshot.label else say("{}.", done)
    if step.secret:
        scene.reply(notice)
        return
    if step.rolled:
        rollers.remember(table)
    table.game = msgspec.json.decode(snapshot.game, type=Game)
    table.recognised = table.game.fight.last_id
    scene.new_wait = True
    scene.tell(notice)
    clocks.welcome_back(scene)


def _latest_open_to(scene: Scene, steps: list[Step], verb: str) -> Step:
    def can_see(step: Step) -> bool:
        return not step.secret or (scene.behind_the_screen and step.by in scene.table.gms)

    step = next(filter(can_see, reversed(steps)), None)
    if step is None:
        raise Refusal("There is nothing to {}.", verb)
    if scene.is_gm:
        if step.number < scene.table.gms[scene.user]:
            raise Refusal("That step is from before you were GM, so you cannot {} it.", verb)
    elif step.by != scene.user:
        raise Refusal("The latest step is not yours, so only the GM can {} it.", verb)
    elif step.rolled:
        raise Refusal("Dice were rolled in that step, so only the GM can {} it.", verb)
    elif step.by_gm:
        raise Refusal("You took that step as GM, so only the GM can {} it.", verb)
    return step


def _forget_secrets_built_on(scene: Scene, steps: list[Step], step: Step, undone: Snapshot) -> None:
    """Undoing one of those later would bring back a value that is now void."""
    later = steps[steps.index(step) + 1 :]
    touched = _touched(undone)
    _forget(scene, steps, [s for s in later if touched & _touched(_fetch(scene, s))])


def _touched(snapshot: Snapshot) -> set[tuple[str, object]]:
    return snapshot.was.differences(snapshot.became) if snapshot.was and snapshot.became else set()


def _push(scene: Scene, steps: list[Step], step: Step, snapshot: Snapshot) -> None:
    steps.append(step)
    # A small window and hash table: setting up the default ones costs more than the work.
    packer = zlib.compressobj(6, wbits=13, memLevel=5, zdict=_PRIMER)
    scene.outcome.steps[step.number] = packer.compress(encode(snapshot)) + packer.flush()
    _forget(scene, steps, [s for s in steps if s.secret == step.secret][:-STEPS])


def _fetch(scene: Scene, step: Step) -> Snapshot:
    packed = scene.need(Want.STEP, str(step.number))
    try:
        unpacked = zlib.decompressobj(zdict=_PRIMER).decompress(packed or b"")
        return msgspec.json.decode(unpacked, type=Snapshot)
    except (zlib.error, msgspec.DecodeError) as error:
        raise Unreadable("one of its undo steps is damaged") from error


def _forget(scene: Scene, steps: list[Step], unwanted: list[Step]) -> None:
    for step in unwanted:
        steps.remove(step)
        scene.outcome.steps[step.number] = None
