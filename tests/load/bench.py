"""What a tap costs, as ratios from one run. Linux only: it reads /proc.

uv run python -m tests.load.bench [--quick]
"""

import argparse
import asyncio
import gc
import json
import os
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from copy import deepcopy
from pathlib import Path
from statistics import median, quantiles

from bot.store import bestiaries, journal, keys
from bot.store.tables import LOG_ENTRIES
from tests.load import dear, maps, matrix, monsters
from tests.load.calls import FOES, PLAYERS, calls_of_a_tap
from tests.support import store
from tests.support.botapi import RATE_LIMITED, BotApi
from tests.support.group import Group, id_of
from tests.support.servers import ROOT, Bot, Process, Redis, environment, until
from tests.support.table import Table

TABLES, AT_ONCE = 100, 20
# In seconds: waking this late is a pause of the benchmark's own.
OWN_PAUSE = 0.02
LATENCY_RUNS = 3
CALLS = ("answerCallbackQuery", "sendMessage", "editMessageText")
STOCK_CONCURRENCY = (1, 4, 16)
CROWDS = {8: FOES, 80: FOES + "\n/minions 72 Goblin"}
# Eight too, but the foes are from a full bestiary, each with a stat block, and all are on a map.
FURNISHED = f"/foe {', '.join(monsters.NAMES[:4])}"
ON_A_MAP = "gm: /map 12x8\ngm: /map Pit: F4-G5\ngm: /move party B2\ngm: /move foes K7"

_FILL = """
local doc = redis.call('HGET', KEYS[1], 'doc')
for i = 1, #ARGV, 3 do
  redis.call('HSET', ARGV[i], 'rev', 'filled', 'doc', doc)
  redis.call('ZADD', ARGV[i + 1], 4e9, ARGV[i + 2])
end
"""


def cpu(process):
    tasks = Path(f"/proc/{process.process.pid}/task").iterdir()
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9


def resident(process):
    return int(Path(f"/proc/{process.process.pid}/statm").read_text().split()[1]) * os.sysconf(
        "SC_PAGE_SIZE"
    )


class Subject:
    """A process under test, with an API server of its own and a hundred groups."""

    def __init__(self, api, process):
        self.api, self.process = api, process
        self.groups = [Group(api, -1000 - number) for number in range(TABLES)]
        self.costs = []

    async def wave(self, updates, calls):
        """Push taps, and wait for all the calls that they lead to."""
        expected = len(self.api.calls) + calls
        for update in updates:
            self.api.push(update)
        start = expected - calls
        await until(
            lambda: sum(method in CALLS for method, _ in self.api.calls[start:]) >= calls, 120
        )

    async def measure(self, waves):
        before, taps = cpu(self.process), 0
        for updates, calls in waves:
            await self.wave(updates, calls)
            taps += len(updates)
        self.costs.append((cpu(self.process) - before) / taps)


class Whosup(Subject):
    turns = 0

    async def set_up(self, foes, extras=""):
        joins = "\n".join(f"{name}: /join {sheet}" for name, sheet in PLAYERS.items())
        for group in self.groups:
            self.api.push(group.saying("gm", "/fight rolls=auto\n" + foes))
            await group.play(f"{joins}\n{extras}\ngm: /begin")
        for group in self.groups:
            await group.shows("round 1")
        await asyncio.sleep(1)

    def tap(self, group):
        """Claims the turn, or ends the one claimed. And how many calls that makes."""
        label, data = group.card.buttons[0]
        self.turns += "Done" in label
        return group.tapping("gm", data, group.card.as_json()), 3 if "Done" in label else 2

    def waves(self, rounds):
        for _ in range(rounds):
            for start in range(0, TABLES, AT_ONCE):
                taps = [self.tap(group) for group in self.groups[start : start + AT_ONCE]]
                yield [update for update, _ in taps], sum(calls for _, calls in taps)

    async def record(self, rounds):
        """The waves, and the calls that each tap led to."""
        waves, script = [], {}
        for updates, calls in self.waves(rounds):
            start, by_chat = len(self.api.calls), defaultdict(list)
            await self.wave(updates, calls)
            chats = {
                u["callback_query"]["id"]: str(u["callback_query"]["message"]["chat"]["id"])
                for u in updates
            }
            for method, params in self.api.calls[start:]:
                if method in CALLS:
                    by_chat[params.get("chat_id") or chats[params["callback_query_id"]]].append(
                        [method, params]
                    )
            script |= {tap: by_chat[chat] for tap, chat in chats.items()}
            waves.append((updates, calls))
        return waves, script

    async def latencies(self, a_second, seconds):
        """Of the taps that met no pause of this process, which plays Telegram; and how many did."""
        pushed, found, spoilt = {}, {}, set()

        def note(method, params):
            if method == "answerCallbackQuery":
                tap = params["callback_query_id"]
                found[tap] = time.perf_counter() - pushed[tap]

        # Collecting among all the calls that it has kept would pause it for a second.
        gc.disable()
        before, self.api.on_call, due = self.api.on_call, note, time.perf_counter()
        for number in range(a_second * seconds):
            unanswered = pushed.keys() - found.keys()
            await asyncio.sleep((due := due + 1 / a_second) - time.perf_counter())
            if time.perf_counter() - due > OWN_PAUSE:
                # Nor are the taps that it was late for sent all at once.
                due = time.perf_counter()
                spoilt |= unanswered
            update, _ = self.tap(self.groups[number % TABLES])
            pushed[update["callback_query"]["id"]] = time.perf_counter()
            self.api.push(update)
        await until(lambda: len(found) == len(pushed))
        gc.enable()
        self.api.on_call = before
        return [wait for tap, wait in found.items() if tap not in spoilt], len(spoilt)


class Replayed(BotApi):
    """Takes the recorded edits, though the messages that they name were sent to another server."""

    def editMessageText(self, params):
        return self.sendMessage(params)


class Bench:
    def __init__(self, folder, stack):
        self.folder, self.stack = Path(folder), stack

    def start(self, process):
        self.stack.callback(process.kill)
        return process.start()

    def redis(self, name):
        return self.start(Redis(self.folder / name, "--auto-aof-rewrite-percentage", "0"))

    async def whosup(self, name, foes, stored=TABLES, extras=""):
        redis, api = self.redis(name), await self.stack.enter_async_context(BotApi(checks=False))
        bot = self.start(Bot(self.folder, **api.settings, REDIS_URL=redis.url, WHOSUP_PACE="off"))
        subject = Whosup(api, bot)
        if foes == FURNISHED:
            await give_the_gm_a_bestiary(redis.url)
        await subject.set_up(foes, extras)
        for start in range(TABLES, stored, 1000):
            names = [f"telegram:-{10**9 + n}" for n in range(start, min(start + 1000, stored))]
            args = [a for n in names for a in (keys.of("table", n), keys.shared("due", n), n)]
            redis.client.eval(_FILL, 1, keys.of("table", subject.groups[0].table), *args)
        # Started afresh, so that whatever it does with the stored tables at start is counted.
        await bot.stop()
        bot.start()
        subject.redis = redis
        return subject

    async def baseline(self, kind, script):
        api = await self.stack.enter_async_context(Replayed(checks=False))
        env = environment(self.folder, **api.settings, REDIS_URL=self.redis(f"for {kind}").url)
        env["PYTHONPATH"] = str(ROOT)
        command = [sys.executable, "-m", "tests.load.baselines", script, str(kind)]
        return Subject(api, self.start(Process(command, self.folder, env)))


async def give_the_gm_a_bestiary(url):
    def read():
        monsters.fill_the_bestiary(table := Table("gm: /fight"))
        redis, run = table.dispatcher.redis, store.shared().run
        return run(bestiaries.read(redis, "test:gm", run(bestiaries.fields(redis, "test:gm"))))

    async with store.connected(url) as redis:
        await bestiaries.write(redis, f"telegram:{id_of('gm')}", await asyncio.to_thread(read))


def table_bytes(subject):
    table, client = subject.groups[0].table, subject.redis.client
    return sum(client.memory_usage(key, samples=0) or 0 for key in keys.all_of(table)[:4])


async def run(bench, passes, rounds, stored, idle_seconds):
    small, horde = await bench.whosup("8", CROWDS[8]), await bench.whosup("80", CROWDS[80])
    crowded = await bench.whosup("crowded", CROWDS[8], stored)
    furnished = await bench.whosup("furnished", FURNISHED, extras=ON_A_MAP)
    ours = (small, horde, crowded, furnished)
    # Enough for every table's undo to be full.
    waves, script = await small.record(max(52, (passes + 1) * rounds))
    for subject in ours[1:]:
        await subject.record(52)
    path = bench.folder / "script.json"
    path.write_text(json.dumps(script))
    floor, *stocks = [await bench.baseline(kind, path) for kind in ("floor", *STOCK_CONCURRENCY)]

    # By turns, so that a noisy moment falls on all alike. The first pass only warms up.
    each, redis_cpu = rounds * TABLES // AT_ONCE, cpu(small.redis)
    calls_before, turns_before = small.api.count(*RATE_LIMITED), small.turns
    for number in range(passes + 1):
        for subject in ours[number % len(ours) :] + ours[: number % len(ours)]:
            await subject.measure(subject.waves(rounds))
        for subject in (floor, *stocks):
            await subject.measure(deepcopy(waves[number * each : (number + 1) * each]))
    redis_cpu = (cpu(small.redis) - redis_cpu) / ((passes + 1) * rounds * TABLES)

    def cost(subject):
        return median(subject.costs[1:])

    await asyncio.sleep(2)
    calls_a_turn = (small.api.count(*RATE_LIMITED) - calls_before) / (small.turns - turns_before)
    idle = [cpu(subject.process) for subject in (small, crowded)]
    await asyncio.sleep(idle_seconds)
    idle = [cpu(s.process) - before for s, before in zip((small, crowded), idle, strict=True)]
    memory = resident(crowded.process) / resident(small.process)
    table_size = table_bytes(small)
    runs = [await small.latencies(50, idle_seconds) for _ in range(LATENCY_RUNS)]
    # On one table, until its log and its input ids are at their bounds too. A log's size goes up
    # and down as it is packed, so this is the most that it took.
    fullest = 0
    for _ in range(2 * (LOG_ENTRIES + journal.BUNDLE)):
        update, calls = small.tap(small.groups[0])
        await small.wave([update], calls)
        fullest = max(fullest, table_bytes(small))
    stock = min(stocks, key=cost)
    many = f"{stored:,} tables against {TABLES}"
    for measure, value in (
        ("A tap against a stock Application", f"{cost(small) / cost(stock):.2f}×"),
        ("A tap against the floor", f"{cost(small) / cost(floor):.2f}×"),
        ("A tap, 80 combatants against 8", f"{cost(horde) / cost(small):.2f}×"),
        (
            "A tap with a map, a full bestiary and stat blocks, against a plain one",
            f"{cost(furnished) / cost(small):.2f}×",
        ),
        (f"A tap, {many}", f"{cost(crowded) / cost(small):.2f}×"),
        (f"The idle worker, {many}", f"{idle[1] / idle[0]:.2f}×"),
        (f"Worker memory, {many}", f"{memory:.2f}×"),
        ("Redis memory, a table of 8 with full undo", f"{table_size / 1000:.1f} KB"),
        ("The same, with a full log too", f"{fullest / 1000:.1f} KB"),
        ("Rate-limited calls a turn, Telegram", f"{calls_a_turn:.2f}"),
    ):
        print(f"| {measure} | {value} |")
    costs = {"whosup": cost(small), "its Redis": redis_cpu, "the floor": cost(floor)}
    costs |= {
        f"stock, {n} at once": cost(s) for n, s in zip(STOCK_CONCURRENCY, stocks, strict=True)
    }
    print("CPU a tap:", "; ".join(f"{name} {each * 1e3:.2f} ms" for name, each in costs.items()))
    print(f"Idle: {idle[0] / idle_seconds:.2%} of a core, {resident(small.process) / 1e6:.0f} MB")
    for waits, spoilt in runs:
        middle, worst = median(waits) * 1e3, quantiles(waits, n=100)[98] * 1e3
        print(
            f"Tap to toast at 50 a second: median {middle:.1f} ms, 99th percentile {worst:.1f} ms",
            f"({spoilt} left out for the benchmark's own pauses)",
        )
    return cost(small)


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer taps and tables; noisier")
    quick = parser.parse_args().quick
    sizes = (6, 2, 2000, 3) if quick else (24, 2, 100_000, 40)
    with tempfile.TemporaryDirectory() as folder:
        async with AsyncExitStack() as stack:
            tap = await run(Bench(folder, stack), *sizes)
        print(f"| Function calls in a tap's step | {await asyncio.to_thread(calls_of_a_tap):,} |")
        cost, name, _ = (await asyncio.to_thread(dear.ranked))[0]
        print(f"| The dearest message against a tap | {cost / tap:.0f}× |")
        print(f"The dearest message: {name}, {cost * 1e3:.0f} ms")
        drawing, first, size = await asyncio.to_thread(maps.measure)
        print(f"| A 12×10 map with 14 tokens against a tap | {drawing / tap:.1f}× |")
        print(f"| Its picture, at most | {size / 1000:.0f} KB |")
        print(f"A map: {drawing * 1e3:.1f} ms; the first, which loads Pillow, {first * 1e3:.0f} ms")
        rows, move = await matrix.measure(folder, cpu, quick)
    matrix.show([*rows, ("A Matrix move, encrypted, against a Telegram tap", f"{move / tap:.1f}×")])


if __name__ == "__main__":
    asyncio.run(main())
