"""Plays a stored table as `whosup play --json` does, and keeps the facts of each answer.

Facts are what no rewording changes. It must run on a release's code too: see `record.py`.
"""

import json
import re
from base64 import b64decode
from zlib import crc32

from bot.platforms.terminal import Terminal

# Counters, effects, attacks, declared words and foes that the scripts name.
WORDS = re.compile(
    r"\b(Slowed|Blessed|Marked|Arrows|Rage|Legendary|Fury|Lurker|Troll|Wisp|Den|Nest|sidestep)\b"
)


async def lay_out(redis, backup):
    """The keys as the release left them, which is what an upgrade meets. A restore does more."""

    def raw(value):
        return value if isinstance(value, str) else b64decode(value["base64"])

    for record in map(json.loads, backup.read_text().splitlines()[1:-1]):
        name = record["name"]
        tag = f"whosup:{{{crc32(name.encode()) % 16}}}"
        for kind, part in ((record["kind"], "fields"), ("outbox", "outbox")):
            if flat := [x for k, v in record.get(part, {}).items() for x in (k, raw(v))]:
                await redis.ask("HSET", f"{tag}:{kind}:{name}", *flat)
        if "log" in record:
            await redis.ask("RPUSH", f"{tag}:log:{name}", *map(raw, record["log"]))
        if "due" in record:
            await redis.ask("ZADD", f"{tag}:due:terminal", record["due"], name)


class Player:
    def __init__(self, redis, table, now, folder, files):
        self.folder, self.terminal = folder, Terminal(redis, table, 7, files)
        # As at a scratch table, the clock stands until a line waits.
        self.terminal.is_scratch, self.terminal.frozen_at = True, now

    async def play(self, line):
        answer = await self.terminal.hear(line.replace("{folder}", str(self.folder)))
        return self.terminal.as_json(answer)


def facts(line, answer):
    text = "\n".join([answer["reply"] or "", *answer["posts"]])
    found = {"ok": answer["ok"], "fight": answer["fight"]}
    if line.startswith("wait "):
        found["pinged"] = sorted(answer["pinged"])
    elif re.search(r"\(private\): /(status|load)$", line):
        text = answer["reply"]
        found["gauges"] = sorted(set(re.findall(r"\b\d+/\d+\b|\+\d+ temp|\bAC \d+", text)))
        found["numbers"] = re.findall(r"^([\d/]+) · ", text, re.M)
        found["words"] = sorted(set(WORDS.findall(text)))
    elif re.search(r": /(hit|roll|hp|done|minions)", line):
        found["dice"] = sorted(set(re.findall(r"\bd?\d*d\d+ \([\d, ]+\)", text)))
    return {name: fact for name, fact in found.items() if fact != []}
