"""Moving a table to a chat's new id.

The two ids may be on different Cluster nodes, so no one script can do it. The old table is frozen,
copied, then cut down to a pointer; whoever finds a move half done finishes it.
"""

from collections.abc import Callable

from bot.store import keys, whole
from bot.store.connection import Connection, Script
from bot.store.whole import Whole

_FREEZE = Script("""
if redis.call('HEXISTS', KEYS[1], 'doc') == 1 then
  redis.call('HSET', KEYS[1], 'moved', ARGV[1], 'rev', 'frozen')
end
""")


async def move(redis: Connection, old: str, new: str, is_in_use: Callable[[bytes], bool]) -> bool:
    """Says whether the table is now at the new id. One that is in use there is never replaced."""
    await redis.run(_FREEZE, [keys.of("table", old)], new)
    ours = await whole.read(redis, old)
    if b"doc" not in ours.fields:
        return ours.fields.pop(b"moved", b"") == new.encode()
    ours.fields.pop(b"moved", None)
    # Messages in the old chat cannot be edited from the new.
    unsent = {k: v for k, v in ours.outbox.items() if b"sent:" + k[5:] not in ours.outbox}
    while (there := await whole.read(redis, new)).fields.get(b"from") != old.encode():
        if b"moved" in there.fields or (b"doc" in there.fields and is_in_use(there.fields[b"doc"])):
            await redis.ask("HDEL", keys.of("table", old), "moved")
            return False
        fields = ours.fields | {b"from": old.encode(), b"rev": b"adopted"}
        copy = Whole(fields, unsent, ours.log, there.seen + ours.seen, ours.due)
        await whole.write(redis, new, copy, over=there.fields.get(b"rev", b""))
    seconds = await redis.ask("TTL", keys.of("table", old))
    await whole.write(
        redis, old, Whole({b"moved": new.encode(), b"rev": b"moved"}, {}, [], [], None)
    )
    if seconds > 0:
        await redis.ask("EXPIRE", keys.of("table", old), seconds)
    return True
