"""What is still to be said at a table. A card has one slot, so its edits merge while they wait."""

import logging
from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from msgspec import Struct

from bot.chat import Post
from bot.engine import migration
from bot.store import keys
from bot.store.connection import Connection, Script

log = logging.getLogger(__name__)

_SETTLE = Script("""
local outbox, mail = unpack(KEYS)
local name, seen = unpack(ARGV, 1, 2)
if seen ~= '' and redis.call('HGET', outbox, 'unseen') == seen then
  redis.call('HDEL', outbox, 'unseen')
end
for i = 3, #ARGV, 4 do
  local slot, version, sent, finished = unpack(ARGV, i, i + 3)
  local post = redis.call('HGET', outbox, 'post:' .. slot)
  -- With no post it is settled already: by this very call, if its reply was lost, or by a rival.
  if post then
    local done = finished ~= '' and string.match(post, '^%d+ (%d+)') == version
    if done then redis.call('HDEL', outbox, 'post:' .. slot) end
    if sent == '' or (done and finished == 'for good') then
      redis.call('HDEL', outbox, 'sent:' .. slot)
    else
      redis.call('HSET', outbox, 'sent:' .. slot, sent)
    end
  end
end
local all = redis.call('HGETALL', outbox)
for i = 1, #all, 2 do
  if string.sub(all[i], 1, 5) == 'post:' then return table.concat(all, '\\n') end
end
if #all <= 2 then redis.call('DEL', outbox) end
redis.call('SREM', mail, name)
return ''
""")


_PARK = Script("""
local outbox, mail, parked, due = unpack(KEYS)
local name, newest, now, till = unpack(ARGV)
local all = redis.call('HGETALL', outbox)
for i = 1, #all, 2 do
  local version = string.sub(all[i], 1, 5) == 'post:' and string.match(all[i + 1], '^%d+ (%d+)')
  if version and tonumber(version) > tonumber(newest) then return 0 end
end
if redis.call('ZSCORE', due, name) then redis.call('HSETNX', outbox, 'unseen', now .. ' 0') end
redis.call('SREM', mail, name)
redis.call('ZADD', parked, till, name)
return 1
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
    # The table's mark, if its clocks stand still: since when, and the version that last held them.
    unseen: bytes = b""
    # The post as it is stored.
    body: bytes = b""

    @property
    def is_shown(self) -> bool:
        return self.sent is not None and self.sent.version == self.version

    @property
    def unseen_since(self) -> float:
        return _since(self.unseen)


class Receipt(NamedTuple):
    parcel: Queued
    sent: Sent | None
    finished: bool
    # A live card's message is remembered, for its next edit.
    lives_on: bool = False
    # The mark to take off the table, unless a newer card has changed it.
    seen: bytes = b""


encode = msgspec.json.Encoder().encode
_POST, _SENT = msgspec.json.Decoder(Post), msgspec.json.Decoder(Sent)


def stored(post: Post) -> bytes:
    return migration.marked(encode(post))


def from_lines(lines: bytes, known: dict[bytes, Post] | None = None) -> list[Queued]:
    """An outbox comes as one string, since each item of a reply costs as much to read."""
    return parcels(lines.split(b"\n"), known) if lines else []


def parcels(flat: list[bytes], known: dict[bytes, Post] | None = None) -> list[Queued]:
    """Posts that are `known` by their encoding need no decoding."""
    fields, known = dict(zip(flat[::2], flat[1::2], strict=True)), known or {}
    found, unseen = [], fields.get(b"unseen", b"")
    for field, value in fields.items():
        if field.startswith(b"post:"):
            place, version, body = value.split(b" ", 2)
            slot, sent = field[5:], fields.get(b"sent:" + field[5:])
            try:
                contents = (
                    known.get(body) or _POST.decode(migration.post(body)),
                    _SENT.decode(sent) if sent else None,
                )
            except (msgspec.DecodeError, migration.Unreadable):
                log.error("A waiting message is damaged, and will not be sent.")
                found.append(Queued(int(place), int(version), slot.decode(), None, None, unseen))
            else:
                found.append(
                    Queued(int(place), int(version), slot.decode(), *contents, unseen, body)
                )
    return sorted(found, key=lambda parcel: parcel.place)


def _since(unseen: bytes) -> float:
    return float(unseen.partition(b" ")[0])


class Outboxes:
    def __init__(self, redis: Connection) -> None:
        self.redis = redis

    async def settle(
        self, table: str, *receipts: Receipt, was: Iterable[Queued] = ()
    ) -> list[Queued]:
        """Record what has been delivered, and learn what is left of what there `was`, or is new."""
        args: list[str | bytes | int] = [table, b""]
        for parcel, sent, finished, lives_on, seen in receipts:
            args[1] = seen or args[1]
            how = "" if not finished else "for now" if lives_on else "for good"
            args += [parcel.slot, parcel.version, encode(sent) if sent else b"", how]
        where = [keys.of("outbox", table), keys.shared("mail", table)]
        left = await self.redis.run(_SETTLE, where, *args)
        return from_lines(left, {q.body: q.post for q in was if q.post}) if left else []

    async def message_of(self, table: str, slot: str) -> str | None:
        """The id of a live message. None while it is on its way, and empty if it never came."""
        fields = f"sent:{slot}", f"post:{slot}"
        sent, post = await self.redis.ask("HMGET", keys.of("outbox", table), *fields)
        return _SENT.decode(sent).message if sent else None if post else ""

    async def unseen_since(self, table: str) -> float | None:
        """Since when its clocks have stood still for want of a delivery, if they do."""
        unseen = await self.redis.ask("HGET", keys.of("outbox", table), "unseen")
        return _since(unseen) if unseen else None

    async def park(self, table: str, queue: list[Queued], now: float, until: float) -> bool:
        """Keep a refused outbox out of the courier's way, unless more has come into it."""
        where = [
            keys.of("outbox", table),
            *(keys.shared(kind, table) for kind in ("mail", "parked", "due")),
        ]
        newest = max((queued.version for queued in queue), default=0)
        return bool(await self.redis.run(_PARK, where, table, newest, now, until))

    async def unpark(self, chat: str) -> None:
        """Have whatever this chat and its topics have refused tried again at once."""
        await self.redis.run(_UNPARK, [keys.shared("parked", chat)], chat)
