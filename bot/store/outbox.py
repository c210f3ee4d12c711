"""What is still to be said at a table. A card has one slot, so its edits merge while they wait."""

import logging
from typing import NamedTuple

import msgspec
from msgspec import Struct

from bot.chat import Post
from bot.store import keys
from bot.store.connection import Connection, Script

log = logging.getLogger(__name__)

_SETTLE = Script("""
local outbox, mail = unpack(KEYS)
local name = ARGV[1]
for i = 2, #ARGV, 4 do
  local slot, version, sent, finished = unpack(ARGV, i, i + 3)
  local post = redis.call('HGET', outbox, 'post:' .. slot)
  local unchanged = post and string.match(post, '^%d+ (%d+)') == version
  if unchanged and finished ~= '' then redis.call('HDEL', outbox, 'post:' .. slot) end
  if sent == '' or not post or (unchanged and finished == 'for good') then
    redis.call('HDEL', outbox, 'sent:' .. slot)
  else
    redis.call('HSET', outbox, 'sent:' .. slot, sent)
  end
end
local all = redis.call('HGETALL', outbox)
for i = 1, #all, 2 do
  if string.sub(all[i], 1, 5) == 'post:' then return all end
end
if #all <= 2 then redis.call('DEL', outbox) end
redis.call('SREM', mail, name)
return {}
""")


_UNPARK = Script("""
local parked, chat = KEYS[1], ARGV[1]
for _, name in ipairs(redis.call('ZRANGE', parked, 0, -1)) do
  if string.match(name, '^%S+') == chat then redis.call('ZADD', parked, 0, name) end
end
""")


class Sent(Struct, array_like=True):
    """A message that is in the chat."""

    message: str
    version: int
    # What has been done to it since: a pin, a reaction.
    chores: list[str] = []


class Queued(NamedTuple):
    place: int
    version: int
    slot: str
    # None if it cannot be read.
    post: Post | None
    sent: Sent | None


class Receipt(NamedTuple):
    parcel: Queued
    sent: Sent | None
    finished: bool
    # A live card's message is remembered, for its next edit.
    lives_on: bool = False


encode = msgspec.json.Encoder().encode
_POST, _SENT = msgspec.json.Decoder(Post), msgspec.json.Decoder(Sent)


def parcels(flat: list[bytes]) -> list[Queued]:
    fields = dict(zip(flat[::2], flat[1::2], strict=True))
    found = []
    for field, value in fields.items():
        if field.startswith(b"post:"):
            place, version, body = value.split(b" ", 2)
            slot, sent = field[5:], fields.get(b"sent:" + field[5:])
            try:
                contents = _POST.decode(body), _SENT.decode(sent) if sent else None
            except msgspec.DecodeError:
                log.error("A waiting message is damaged, and will not be sent.")
                found.append(Queued(int(place), int(version), slot.decode(), None, None))
            else:
                found.append(Queued(int(place), int(version), slot.decode(), *contents))
    return sorted(found, key=lambda parcel: parcel.place)


class Outboxes:
    def __init__(self, redis: Connection) -> None:
        self.redis = redis

    async def settle(self, table: str, *receipts: Receipt) -> list[Queued]:
        """Record what has been delivered, and learn what is left."""
        args: list[str | bytes | int] = [table]
        for parcel, sent, finished, lives_on in receipts:
            how = "" if not finished else "for now" if lives_on else "for good"
            args += [parcel.slot, parcel.version, encode(sent) if sent else b"", how]
        where = [keys.of("outbox", table), keys.shared("mail", table)]
        return parcels(await self.redis.run(_SETTLE, where, *args))

    async def message_of(self, table: str, slot: str) -> str | None:
        """The id of a live message. None while it is on its way, and empty if it never came."""
        fields = f"sent:{slot}", f"post:{slot}"
        sent, post = await self.redis.ask("HMGET", keys.of("outbox", table), *fields)
        return _SENT.decode(sent).message if sent else None if post else ""

    async def unpark(self, chat: str) -> None:
        """Have whatever this chat and its topics have refused tried again at once."""
        await self.redis.run(_UNPARK, [keys.shared("parked", chat)], chat)
