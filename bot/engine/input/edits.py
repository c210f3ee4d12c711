"""Edited messages. A correction is played once, and nothing is ever played twice.

A table remembers what came of its latest typed messages. Of one that it does not remember, it
knows only whether it is too new to have been forgotten: then it held no command until now.
"""

import math
from collections import Counter
from hashlib import blake2b
from zlib import crc32

from bot.chat import Input
from bot.engine import catalog
from bot.engine.scene import Scene
from bot.engine.state import CommandResult, Table, Typed
from bot.text import message
from bot.text.spans import Text, say
from bot.text.tokens import tidy

CORRECTED_WITHIN = 600
REMEMBERED = 16


def is_prompt(input: Input) -> bool:
    return input.edited - input.sent <= CORRECTED_WITHIN


def is_idle(scene: Scene) -> bool:
    """Whether this is an edit that calls for nothing. Telegram reports one even for a reaction."""
    table, input = scene.table, scene.input
    if not input.edited:
        return False
    known = _find(table, input)
    if known and (known.result is CommandResult.TOLD or known.digest == _digest(input)):
        return True
    if known:
        return known.result is CommandResult.REFUSED and not input.text
    if input.is_an_answer or not (input.text and input.user and is_prompt(input)):
        return True
    is_old = input.sent < table.typed_since or scene.now - input.edited > CORRECTED_WITHIN
    return is_old and not _is_new(table, input)


def objection(scene: Scene) -> Text | None:
    """Why an edit that is not idle cannot be played."""
    input = scene.input
    if not input.edited:
        return None
    known = _find(scene.table, input)
    if known and known.result is not CommandResult.REFUSED:
        return say("That message has been played, so editing it changes nothing.")
    if not is_prompt(input) or not (known or _is_new(scene.table, input)):
        return say("I cannot play that edit. Send it as a new message.")
    return None


def remember(scene: Scene, input: Input, played: bool) -> None:
    """`input` is as it was typed."""
    table = scene.table
    if not input.message or input.tap:
        return
    if input is not scene.input and not message.orders(input.text, catalog.COMMANDS):
        # Prose that counted. Its author may polish it in peace.
        return
    result = (
        CommandResult.TOLD
        if objection(scene)
        else CommandResult.PLAYED
        if played
        else CommandResult.REFUSED
    )
    sent = input.sent or scene.now
    new = Typed(_key(input), crc32(scene.user.encode()) % 1000, _digest(input), sent, result)
    table.typed = [*(typed for typed in table.typed if typed.key != new.key), new]
    table.typed_since = table.typed_since or input.edited or sent
    if len(table.typed) > REMEMBERED:
        # Whoever has typed most gives way, so that a flood pushes out no one else's.
        [(most, _)] = Counter(typed.by for typed in table.typed).most_common(1)
        oldest = next(typed for typed in table.typed if typed.by == most)
        table.typed.remove(oldest)
        table.typed_since = max(table.typed_since, math.nextafter(oldest.sent, math.inf))


def _is_new(table: Table, input: Input) -> bool:
    # A private message may have been played at another table.
    return 0 < table.typed_since <= input.sent and not input.private


def _find(table: Table, input: Input) -> Typed | None:
    key = _key(input)
    return next((typed for typed in table.typed if typed.key == key), None)


def _key(input: Input) -> bytes:
    whose = input.user.id if input.user else ""
    return blake2b(f"{whose} {input.private} {input.message}".encode(), digest_size=6).digest()


def _digest(input: Input) -> int:
    orders = message.orders(input.text, catalog.COMMANDS)
    said = [f"{order.name} {_less_narration(order)}" for order in orders]
    words = "\n".join(said) if orders else input.text
    return crc32("\n".join(map(tidy, words[:8000].splitlines())).encode())


def _less_narration(order: message.ParsedCommand) -> str:
    known = catalog.COMMANDS.get(order.name)
    is_narrated = known and known.later_lines is catalog.LaterLines.NARRATION
    return order.text.partition("\n")[0] if is_narrated else order.text
