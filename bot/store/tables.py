"""Loading a table, and committing all that one input changes."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from functools import partial
from hashlib import blake2b
from secrets import token_bytes
from typing import NamedTuple

from bot.chat import Kind, Post, chat_of, thread_of
from bot.engine import migration
from bot.store import journal, keys, outbox, rewinds
from bot.store.connection import Arg, Connection, Script
from bot.store.outbox import Queued

LOG_ENTRIES = journal.ENTRIES
INPUT_IDS = 500
INPUT_IDS_SECONDS = 30 * 86400

# How full an outbox may be, in fields and in bytes, and still take one more of a kind. A card
# always gets in. Posts of a file's size are weighed apart, so that one crowds out no message.
_ROOM = {Kind.REPLY: (100, 200_000), Kind.CARD: (10**9, 10**9)}
_ROOM_FOR_THE_REST = 1000, 500_000
_LARGE, _ROOM_FOR_THE_LARGE = 64_000, 2_000_000

# Lua does not roll back, so everything is checked before the first write. The first line makes
# a server that is out of memory refuse the script whole.
_COMMIT = Script(f"""#!lua
local stored, outbox, log, seen, due, mail, stale, topics, commits = unpack(KEYS)
local name, id, mode, rev, new_rev, doc, at, entry, lasts, renews, reached, steps =
  unpack(ARGV, 1, 12)
if tonumber(redis.call('GET', commits) or 0) < tonumber(reached) then return 0 end
if redis.call('LPOS', seen, id) then return 1 end
if rev ~= '*' and (redis.call('HGET', stored, 'rev') or '') ~= rev then return 2 end
if renews ~= '' then
  if redis.call('ZREM', stale, name) == 0 then return 1 end
elseif mode ~= 'keep' and redis.call('ZSCORE', stale, name) then return 3 end

local count = redis.call('INCR', commits)
redis.call('LPUSH', seen, id)
redis.call('LTRIM', seen, 0, {INPUT_IDS - 1})
redis.call('EXPIRE', seen, {INPUT_IDS_SECONDS})
local posts = 13 + 2 * tonumber(steps)
if mode == 'erase' then
  redis.call('DEL', stored, log)
  redis.call('ZREM', due, name)
  redis.call('SREM', topics, name)
elseif mode == 'write' then
  redis.call('HSET', stored, 'rev', new_rev, 'doc', doc)
  for i = 13, posts - 1, 2 do
    if ARGV[i + 1] == '' then redis.call('HDEL', stored, ARGV[i])
    else redis.call('HSET', stored, ARGV[i], ARGV[i + 1]) end
  end
  if at == '' then redis.call('ZREM', due, name) else redis.call('ZADD', due, at, name) end
  if entry ~= '' then
    redis.call('RPUSH', log, entry)
    redis.call('LTRIM', log, -{LOG_ENTRIES}, -1)
  end
  if string.find(name, ' ') then redis.call(lasts == '' and 'SREM' or 'SADD', topics, name) end
  if lasts == '' then
    redis.call('EXPIRE', stored, {keys.UNUSED})
    redis.call('EXPIRE', log, {keys.UNUSED})
  elseif redis.call('PERSIST', stored) == 1 then
    redis.call('PERSIST', log)
  end
end

local function answer(waiting)
  if redis.call('TTL', stored) == -1 then redis.call('PERSIST', outbox)
  else redis.call('EXPIRE', outbox, {keys.UNUSED}) end
  return string.format('%d ', count) .. waiting
end

local timed = mode ~= 'erase' and redis.call('ZSCORE', due, name)
if not timed then redis.call('HDEL', outbox, 'unseen') end
if posts > #ARGV then return answer('') end

local fields, weights = redis.call('HKEYS', outbox), {{small = 0, large = 0}}
local function class(bytes) return bytes > {_LARGE} and 'large' or 'small' end
local function weigh(bytes) weights[class(bytes)] = weights[class(bytes)] + bytes end
for _, field in ipairs(fields) do weigh(redis.call('HSTRLEN', outbox, field)) end
for i = posts, #ARGV, 5 do
  local slot, most_fields, most_bytes, holds_from, post = unpack(ARGV, i, i + 4)
  local version = redis.call('HINCRBY', outbox, 'count', 1)
  local earlier = redis.call('HGET', outbox, 'post:' .. slot)
  if redis.call('HLEN', outbox) < tonumber(most_fields)
      and weights[class(#post)] < tonumber(most_bytes)
      or redis.call('HEXISTS', outbox, 'sent:' .. slot) == 1 then
    local place = earlier and string.match(earlier, '^%d+') or version
    redis.call('HSET', outbox, 'post:' .. slot, place .. ' ' .. version .. ' ' .. post)
    weigh(#post)
    if timed and holds_from ~= '' then
      local since = string.match(redis.call('HGET', outbox, 'unseen') or holds_from, '^%S+')
      redis.call('HSET', outbox, 'unseen', since .. ' ' .. version)
    end
  else
    redis.call('HDEL', outbox, 'post:' .. slot)
  end
end
if redis.call('SADD', mail, name) == 0 then return answer('') end
return answer(table.concat(redis.call('HGETALL', outbox), '\\n'))
""")


class Stored(NamedTuple):
    # Random. A count, or the input's id, would come round again after a restore or a failover.
    rev: bytes
    doc: bytes | None
    moved_to: str = ""
    # The undo steps of a table that has been migrated, until they are written with it.
    migrated: dict[int, bytes] | None = None
    # Why it could not be migrated, and so must not be played on.
    unreadable: str = ""


class Lost(Enum):
    ALREADY_DONE = auto()
    THE_RACE = auto()
    # The table has gone back in time, and must be renewed first.
    STALE = auto()


class Fate(StrEnum):
    """What a commit does to the table itself. Its posts are stored in any case."""

    KEEP = "keep"
    WRITE = "write"
    ERASE = "erase"


@dataclass(slots=True)
class Change:
    input_id: bytes
    posts: list[Post]
    # What it was worked out from, which must still be what is stored.
    based_on: Stored | None = None
    doc: bytes | None = None
    due: float | None = None
    log: str = ""
    steps: dict[int, bytes | None] | None = None
    # Left out, it is a write if there is a table to write. An erase is never implied.
    fate: Fate | None = None
    # Otherwise the table expires, with its log and outbox, once no one uses it.
    lasts: bool = True
    # It answers the table's having gone back in time, and counts only if that is still to do.
    renews: bool = False
    # Whether it is answered only once no crash or failover could undo it.
    matters: bool = True
    # More of the table's hash to write. None takes a field away.
    fields: dict[str, bytes | None] | None = None
    rev: bytes = field(default_factory=partial(token_bytes, 8))

    def __post_init__(self) -> None:
        can_write = bool(self.based_on and self.doc)
        if self.fate is Fate.WRITE and not can_write:
            raise ValueError("a write needs a table, and what it was worked out from")
        self.fate = self.fate or (Fate.WRITE if can_write else Fate.KEEP)


def fingerprint(input_id: str) -> bytes:
    return blake2b(input_id.encode(errors="replace"), digest_size=8).digest()


class Tables:
    def __init__(self, redis: Connection) -> None:
        self.redis = redis

    async def load(self, table: str) -> Stored:
        rev, doc, moved = await self.redis.ask(
            "HMGET", keys.of("table", table), "rev", "doc", "moved"
        )
        return Stored(rev or b"", doc, moved.decode() if moved else "")

    async def open(self, table: str) -> Stored:
        """Load it to play on. One in an earlier format is migrated whole, for the next write."""
        stored = await self.load(table)
        if stored.doc is None or stored.moved_to or migration.is_current(stored.doc):
            return stored
        fields = await self.redis.ask("HGETALL", keys.of("table", table))
        if fields.get(b"rev", b"") != stored.rev:
            return await self.open(table)
        steps = {int(name[5:]): step for name, step in fields.items() if name[:5] == b"step:"}
        try:
            doc, migrated = migration.table(stored.doc, steps)
        except migration.Unreadable as why:
            return stored._replace(unreadable=str(why))
        return stored._replace(doc=doc, migrated=migrated)

    async def commit(self, table: str, change: Change) -> Lost | list[Queued]:
        """If nothing was waiting to be sent before, the answer is what waits now."""
        steps, shard = change.steps or {}, keys.shard_of(table)
        if change.based_on and change.based_on.migrated:
            steps = change.based_on.migrated | steps
        beside = {f"step:{number}": step for number, step in steps.items()} | (change.fields or {})
        args: list[Arg] = [
            table,
            change.input_id,
            str(change.fate),
            change.based_on.rev if change.based_on else b"*",
            change.rev,
            change.doc or b"",
            "" if change.due is None else change.due,
            change.log,
            "yes" * change.lasts,
            "yes" * change.renews,
            self.redis.reached[shard],
            len(beside),
        ]
        for name, value in beside.items():
            args += [name, value or b""]
        known = {}
        for post in change.posts:
            encoded, (fields, room) = outbox.stored(post), _ROOM.get(post.kind, _ROOM_FOR_THE_REST)
            known[encoded] = post
            if post.kind is Kind.REPLY and not post.spare:
                # So a GM still gets menus and answers when others' have filled the outbox.
                fields, room = 3 * fields, 2 * room
            room = max(room, _ROOM_FOR_THE_LARGE) if len(encoded) > _LARGE else room
            args += [post.slot, fields, room, post.at if post.holds_clocks else "", encoded]
        safe_in = shard if change.matters and change.fate is not Fate.KEEP else None
        answer = await self.redis.run(_COMMIT, keys.all_of(table), *args, safe_in=safe_in)
        if answer == 0:
            await rewinds.own_up(self.redis, shard)
            return await self.commit(table, change)
        if isinstance(answer, int):
            return Lost(answer)
        count, _, waiting = answer.partition(b" ")
        # To lose what was not waited for is no loss of a move.
        if safe_in is not None or self.redis.answers_safely(shard):
            self.redis.reached[shard] = max(self.redis.reached[shard], int(count))
        return outbox.from_lines(waiting, known)

    async def topics_of(self, chat: str) -> list[str]:
        """Its tables but the main one, and those that will expire."""
        await self.list_old_topics(keys.shard_of(chat))
        return sorted(
            name.decode() for name in await self.redis.ask("SMEMBERS", keys.of("topics", chat))
        )

    async def list_old_topics(self, shard: int) -> None:
        """The first releases kept no list of a chat's topics, so each shard is searched once."""
        if not await self.redis.ask("EXISTS", done := keys.in_shard(shard, "listed", "")):
            for table in filter(thread_of, await self.redis.names(shard, "table")):
                if await self.redis.ask("TTL", keys.of("table", table)) == -1:
                    await self.redis.ask("SADD", keys.of("topics", chat_of(table)), table)
            await self.redis.ask("SET", done, 1)

    async def has_seen(self, table: str, input_id: bytes) -> bool:
        return await self.redis.ask("LPOS", keys.of("seen", table), input_id) is not None

    async def steps(self, table: str, numbers: list[str]) -> dict[str, bytes | None]:
        fields = [f"step:{number}" for number in numbers]
        found = await self.redis.ask("HMGET", keys.of("table", table), *fields) if fields else []
        return dict(zip(numbers, found, strict=True))

    async def log(self, table: str) -> list[str]:
        return await journal.read(self.redis, table)

    async def due(self, table: str) -> float | None:
        at: float | None = await self.redis.ask("ZSCORE", keys.shared("due", table), table)
        return None if at is None else float(at)

    async def put_off(self, table: str, until: float) -> None:
        await self.redis.ask("ZADD", keys.shared("due", table), "XX", until, table)

    async def drop_timer(self, table: str) -> None:
        """Of a table that is no more."""
        await self.redis.ask("ZREM", keys.shared("stale", table), table)
        await self.redis.ask("ZREM", keys.shared("due", table), table)
