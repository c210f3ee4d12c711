"""A table's log. A commit adds an entry as plain text, and older ones are packed in bundles."""

import zlib

import msgspec

from bot.store import keys
from bot.store.connection import Connection, Script

ENTRIES = 500
BUNDLE = 50

# Only if the log is as it was read. Else the next bundle is simply larger.
_PACK = Script(f"""#!lua
local log, length, last, loose, bundle = KEYS[1], unpack(ARGV)
if redis.call('LLEN', log) ~= tonumber(length) or redis.call('LINDEX', log, -1) ~= last then
  return
end
redis.call('RPOP', log, loose)
redis.call('RPUSH', log, bundle)
redis.call('LTRIM', log, -{ENTRIES // BUNDLE}, -1)
""")


async def read(redis: Connection, table: str) -> list[str]:
    entries: list[str] = []
    for item in reversed(await redis.ask("LRANGE", keys.of("log", table), 0, -1)):
        if len(entries) < ENTRIES:
            entries[:0] = _unpacked(item) if _is_a_bundle(item) else [item.decode()]
    return entries[-ENTRIES:]


async def pack(redis: Connection, table: str) -> None:
    items = await redis.ask("LRANGE", key := keys.of("log", table), 0, -1)
    loose = [item.decode() for item in items if not _is_a_bundle(item)]
    if len(loose) >= BUNDLE:
        bundle = zlib.compress(msgspec.json.encode(loose))
        await redis.run(_PACK, [key], len(items), items[-1], len(loose), bundle)


def _is_a_bundle(item: bytes) -> bool:
    # An entry begins with its time in digits, and zlib's header with this.
    return item[:1] == b"x"


def _unpacked(bundle: bytes) -> list[str]:
    return msgspec.json.decode(zlib.decompress(bundle), type=list[str])
