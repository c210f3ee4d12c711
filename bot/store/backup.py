"""Everything stored, as JSON Lines: a header, a line for each table or person, and a checksum."""

import asyncio
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from bot.common.config import Misconfigured
from bot.engine.migration import FORMAT, can_read
from bot.store import bestiaries, inbox, keys, rewinds, whole
from bot.store.connection import Connection
from bot.store.profiles import Profiles

_AT_ONCE = 64

Progress = Callable[[int, int], None]
Kind = Literal["table", "desk", "bestiary", "note", "inbox"]


class Header(Struct, tag="whosup backup"):
    format: int


class Record(Struct, tag="record", omit_defaults=True):
    """Values are text where they are UTF-8, and otherwise `{"base64": …}`."""

    kind: Kind
    name: str
    fields: dict[str, "Value"] = {}
    outbox: dict[str, "Value"] = {}
    log: list["Value"] = []
    seen: list["Value"] = []
    due: float | None = None
    # For a note. Whether a table or a profile expires shows in what it holds.
    lasts: bool = True


class Footer(Struct, tag="end"):
    records: int
    sha256: str


class Binary(Struct):
    base64: bytes


Value = str | Binary


async def save(redis: Connection, path: Path, progress: Progress) -> int:
    found: set[tuple[Kind, str]] = set()
    kinds: dict[str, Kind] = {"table": "table", "outbox": "table", "desk": "desk", "note": "note"}
    kinds |= {"aside": "inbox", "inbox": "inbox", "bestiary": "bestiary"}
    in_use = False
    async for key in redis.scan(f"{keys.PREFIX}{{*"):
        in_use |= keys.kind_of(key) in ("table", "desk", "bestiary")
        if kind := kinds.get(keys.kind_of(key)):
            found.add((kind, key.split(":", 3)[3]))
    if path.exists() and not in_use:
        raise Misconfigured(
            f"The store ({redis.about}) holds no tables, so {path} is left as it is. Check "
            "WHOSUP_DATA_DIR and REDIS_URL, or pick another name."
        )
    # These come first: a sync token or inbox older than the tables replays, and a newer one skips.
    names = sorted(found, key=lambda pair: (pair[0] not in ("note", "inbox"), pair))
    unfinished = path.with_name(path.name + ".part")
    try:
        await _write_out(redis, names, unfinished, progress)
        unfinished.replace(path)
    except OSError as error:
        kept = " The one that was there is as it was." if path.is_file() else ""
        raise Misconfigured(f"I cannot write {path}: {error.strerror}.{kept}") from None
    finally:
        with suppress(OSError):
            unfinished.unlink()
    return len(names)


async def _write_out(
    redis: Connection, names: list[tuple[Kind, str]], path: Path, progress: Progress
) -> None:
    digest = sha256()
    with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(msgspec.json.encode(Header(FORMAT)) + b"\n")
        for start in range(0, len(names), _AT_ONCE):
            batch = (_read(redis, *name) for name in names[start : start + _AT_ONCE])
            for line in map(msgspec.json.encode, await asyncio.gather(*batch)):
                digest.update(line)
                file.write(line + b"\n")
            progress(min(start + _AT_ONCE, len(names)), len(names))
        file.write(msgspec.json.encode(Footer(len(names), digest.hexdigest())) + b"\n")
        file.flush()
        os.fsync(file.fileno())


async def restore(redis: Connection, path: Path, overwrite: bool, progress: Progress) -> int:
    total = clashes = 0
    for batch in _batches(path):
        total += len(batch)
        exist = (redis.ask("EXISTS", keys.of(record.kind, record.name)) for record in batch)
        clashes += sum(await asyncio.gather(*exist))
    if clashes and not overwrite:
        raise Misconfigured(
            f"The store already holds {clashes} of this backup’s {total} records, so nothing was "
            "restored. Add --overwrite to replace them."
        )
    done = 0
    for batch in _batches(path):
        await asyncio.gather(*(_write(redis, record) for record in batch))
        progress(done := done + len(batch), total)
    probes = ((n, keys.in_shard(n, "probe", "")) for n in range(keys.SHARDS))
    await asyncio.gather(*(redis.ask("SET", key, 1, "PX", 1, safe_in=n) for n, key in probes))
    return total


def _batches(path: Path) -> Iterator[list[Record]]:
    records = _records(path)
    while batch := list(islice(records, _AT_ONCE)):
        yield batch


def _records(path: Path) -> Iterator[Record]:
    def refuse(why: str) -> Misconfigured:
        return Misconfigured(f"{path} {why}, so nothing was restored.")

    decoder = msgspec.json.Decoder(Header | Record | Footer)
    digest, count, begun, footer = sha256(), 0, False, None
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        for number, line in enumerate(map(str.strip, file), 1):
            if not line:
                continue
            try:
                entry = decoder.decode(line)
            except msgspec.DecodeError:
                cause = f"is cut short or damaged at line {number}"
                raise refuse(cause if begun else "is not a whosup backup in UTF-8") from None
            if footer or begun == isinstance(entry, Header):
                raise refuse(f"is not one whole backup: line {number} is out of place")
            begun = True
            if isinstance(entry, Record):
                digest.update(line.encode())
                count += 1
                yield entry
            elif isinstance(entry, Footer):
                footer = entry
            elif not can_read(entry.format):
                raise refuse(f"has format {entry.format}, and this whosup reads up to {FORMAT}")
    if footer is None:
        raise refuse("is cut short")
    if footer != Footer(count, digest.hexdigest()):
        raise refuse("does not match its checksum")


async def _read(redis: Connection, kind: Kind, name: str) -> Record:
    key = keys.of(kind, name)
    if kind == "note":
        value, seconds = await asyncio.gather(redis.ask("GET", key), redis.ask("TTL", key))
        return Record(kind, name, _values({b"value": value or b""}), lasts=seconds == -1)
    if kind == "inbox":
        waiting = await inbox.Inbox(redis, name).all()
        return Record(kind, name, log=[" ".join(map(str, entry)) for entry in waiting])
    if kind in ("desk", "bestiary"):
        return Record(kind, name, _values(await redis.ask("HGETALL", key)))
    fields, outbox, log, seen, due = await whole.read(redis, name)
    return Record(
        kind, name, _values(fields), _values(outbox), [*map(_value, log)], [*map(_value, seen)], due
    )


async def _write(redis: Connection, record: Record) -> None:
    key, fields = keys.of(record.kind, record.name), _raws(record.fields)
    if record.kind == "note":
        await redis.ask("SET", key, fields[b"value"], *() if record.lasts else ("EX", keys.UNUSED))
    elif record.kind == "inbox":
        if entries := [inbox.parsed(_raw(line)) for line in record.log]:
            await inbox.Inbox(redis, record.name).add(entries)
    elif record.kind == "bestiary":
        gone = dict.fromkeys(await bestiaries.fields(redis, record.name))
        await bestiaries.write(redis, record.name, gone | {f.decode(): fields[f] for f in fields})
    elif record.kind == "desk":
        # A table that is newer than the backup stays, and so must the way to it.
        for field in await redis.ask("HKEYS", key):
            if field not in fields and not field.startswith(b"seat:"):
                await redis.ask("HDEL", key, field)
        for field, value in fields.items():
            await redis.ask("HSET", key, field, value)
        await Profiles(redis).keep_or_expire(record.name)
    else:
        log, seen = [*map(_raw, record.log)], [*map(_raw, record.seen)]
        table = whole.Whole(fields, _raws(record.outbox), log, seen, record.due)
        await whole.write(redis, record.name, table)
        if b"doc" in fields:
            await rewinds.mark(redis, record.name)


def _values(fields: dict[bytes, bytes]) -> dict[str, Value]:
    return {field.decode(): _value(fields[field]) for field in sorted(fields)}


def _raws(fields: dict[str, Value]) -> dict[bytes, bytes]:
    return {field.encode(): _raw(value) for field, value in fields.items()}


def _value(raw: bytes) -> Value:
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return Binary(raw)


def _raw(value: Value) -> bytes:
    return value.encode() if isinstance(value, str) else value.base64
