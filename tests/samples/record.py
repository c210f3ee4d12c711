"""Makes a release's sample from its `script.txt`. Run it once, on that release's code:

    REDIS_URL=<an empty store> PYTHONPATH=<its checkout> python record.py <the sample's folder>

`== name` begins a table, and `-- name` some further play from that table as it was stored.
"""

import asyncio
import json
import os
import re
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

from replay import Player, facts, lay_out

from bot.platforms.terminal import SEEDED_START
from bot.store import backup, keys
from bot.store.connection import Config, connect


async def record(redis, folder, files):
    assert not await redis.ask("DBSIZE"), "the store must be empty"
    plays = {}
    for section in re.split(r"^== ", (folder / "script.txt").read_text(), flags=re.M)[1:]:
        parts = re.split(r"^-- ", section, flags=re.M)
        (table, *lines), *further = (part.strip().splitlines() for part in parts)
        seen = set()
        player = Player(redis, table, SEEDED_START, folder, files)
        # As if there were a courier, so that posts and seats are stored.
        player.terminal.dispatcher.wake = lambda table, parcels: None
        for line in lines:
            if line == "# undelivered from here":
                await redis.ask("DEL", keys.of("outbox", player.terminal.name))
                continue
            answer = await player.play(line)
            if answer["ok"] == line.endswith("Nobody"):
                sys.exit(f"{table}, {line}: {answer['reply']}")
            seen.update(facts(": /roll", answer).get("dice", ()))
            for sent in answer.get("files", ()):
                shutil.copyfile(sent, folder / f"export-{table}.json")
        if "# undelivered from here" not in lines:
            await redis.ask("DEL", keys.of("outbox", player.terminal.name))
        for name, *lines in further:
            # The data of the buttons that were on show, as a chat would send it back.
            shown = answer.get("menu", []) + answer["buttons"]
            lines = [re.sub(r"<(.+)>", partial(_data, shown), line) for line in lines]
            plays[f"{table}: {name}"] = {
                "now": player.terminal.now(),
                "lines": lines,
                "seen": {*seen},
            }
    await backup.save(redis, folder / "backup.jsonl", lambda *_: None)
    rows = []
    for name, play in plays.items():
        await redis.ask("FLUSHDB")
        # A connection that saw the flush would take it for a loss, and renew the table.
        async with _store() as afresh:
            await lay_out(afresh, folder / "backup.jsonl")
            player = Player(afresh, name.partition(":")[0], play["now"], folder, files)
            rows.append({"play": name, "now": play["now"]})
            for line in play["lines"]:
                rows.append({"line": line} | facts(line, await player.play(line)))
                # A card tells earlier rolls again.
                if new := sorted({*rows[-1].pop("dice", ())} - play["seen"]):
                    rows[-1]["dice"] = new
                    play["seen"].update(new)
    await redis.ask("FLUSHDB")
    lines = (json.dumps(row, ensure_ascii=False, separators=(",", ":")) + "\n" for row in rows)
    (folder / "facts.jsonl").write_text("".join(lines))


def _store():
    return connect(Config({"REDIS_URL": os.environ["REDIS_URL"]}))


def _data(buttons, found):
    return next(button["data"] for button in buttons if found[1] in button["label"])


async def main():
    with tempfile.TemporaryDirectory() as files:
        async with _store() as redis:
            await record(redis, Path(sys.argv[1]).resolve(), Path(files))


if __name__ == "__main__":
    asyncio.run(main())
