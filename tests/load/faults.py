"""A seeded fault run: many tables, real workers, and everything going wrong.

    uv run python -m tests.load.faults [--long] [--seed N]

Each table has a twin that is played with no faults. At the end the two must be the same.
"""

import argparse
import asyncio
import tempfile
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path
from random import Random

import aiohttp

from bot.runtime import keeper
from tests.load.chats import PATIENCE, SECRET, OnMatrix, OnTelegram
from tests.load.players import Players
from tests.support import matrix, store
from tests.support.botapi import RATE_LIMITED, BotApi, DropTheReply, Refuse
from tests.support.failover import ClusterWithAReplica, Pair, in_step
from tests.support.servers import Bot, Synapse, free_port, until, whosup

# In turn, for as many as the plan has.
FAULTS = (
    "worker kills",
    "failovers",
    "Redis kills",
    "restores",
    "worker kills",
    "handovers",
    "worker kills",
    "Redis kills",
)


@dataclass
class Plan:
    cluster: bool
    webhook: bool
    tables: int
    moves: int
    faults: int
    workers: int = 3
    # Whether one more table is in an encrypted Matrix room.
    matrix: bool = False


SHORT = [
    Plan(False, False, 8, 250, 6, workers=2, matrix=True),
    Plan(True, True, 8, 250, 6, workers=2),
]
LONG = [
    Plan(cluster, webhook, 40, 2600, 32, matrix=True)
    for cluster in (False, True)
    for webhook in (False, True)
]


class Run:
    def __init__(self, plan, seed, folder):
        self.plan, self.seed, self.folder = plan, seed, Path(folder)
        self.tally, self.random = Counter(), Random(seed)
        self.ports = [free_port() for _ in range(plan.workers)]
        self.late, self.settings = set(), {"WHOSUP_PACE": "off"}

    async def run(self):
        async with AsyncExitStack() as self.stack:
            plan, enter = self.plan, self.stack.enter_async_context
            servers = await enter(
                (ClusterWithAReplica if plan.cluster else Pair)(self.folder / "redis")
            )
            self.api = await enter(BotApi(checks=False))
            self.http = await enter(aiohttp.ClientSession())
            self.redis = await enter(store.connected(servers.url))
            self.api.privacy, self.api.fault = False, self._api_fault
            self.settings |= self.api.settings | {"REDIS_URL": servers.url}
            people = await self._homeserver() if plan.matrix else None
            workers = [self._start(self._worker(port)) for port in self.ports]
            chats = [OnTelegram(self, -100 - number) for number in range(plan.tables)]
            if people:
                bot = self.settings["MATRIX_USER"]
                chats.append(OnMatrix(self, await matrix.Room.create(people, bot, encrypted=True)))
            tables = [
                Players(chat, f"{self.seed} {n}", self.tally, has_a_map=n % 2 == 0)
                for n, chat in enumerate(chats)
            ]
            havoc = self._break_things(workers, servers, tables)
            await asyncio.gather(havoc, *map(self._play, tables))
            self.api.fault = lambda method, params: None
            for table in tables:
                await table.finish()
            await asyncio.gather(*self.late)
            for table in tables:
                await table.compare()
            self.tally["bugs logged"] = sum(w.output.count(" ERROR ") for w in workers)
            self.tally["API violations"] = len(self.api.violations)
            for violation in self.api.violations:
                print("Telegram would refuse a call:", violation, flush=True)
        return self.tally

    def _start(self, process):
        self.stack.callback(process.kill)
        return process.start()

    async def _homeserver(self):
        synapse, people = self._start(Synapse(self.folder / "synapse")), {}
        self.settings |= {
            "MATRIX_HOMESERVER": synapse.url,
            "MATRIX_USER": (await matrix.register(synapse, "whosup"))["user_id"],
            "MATRIX_PASSWORD": matrix.PASSWORD,
        }
        for name in ("gm", "ann", "tom", "ysa", "zed"):
            people[name] = matrix.Person(synapse, await matrix.register(synapse, name), self.folder)
            self.stack.push_async_callback(people[name].close)
        await until(lambda: all(person.client.olm.account.shared for person in people.values()))
        return people

    def _worker(self, port):
        settings = dict(self.settings)
        if self.plan.webhook:
            settings["TELEGRAM_WEBHOOK_URL"] = "https://bot.invalid/hook"
            settings |= {"TELEGRAM_WEBHOOK_SECRET": SECRET, "WHOSUP_LISTEN": f"127.0.0.1:{port}"}
        return Bot(self.folder, **settings)

    def _api_fault(self, method, params):
        if method in ("getChatMember", "getChat", "getFile"):
            # Unanswered, a declared turn rightly waits or a picture is refused, unlike the twin's.
            return None
        luck = self.random.random()
        if luck < 0.02 and method in RATE_LIMITED:
            self.tally["429s"] += 1
            raise Refuse(429, "Too Many Requests", retry_after=1)
        if luck < 0.04:
            self.tally["502s"] += 1
            raise Refuse(502, "")
        if luck < 0.06:
            self.tally["dropped replies"] += 1
            return DropTheReply()
        return None

    async def _break_things(self, workers, servers, tables):
        random = Random(f"{self.seed} kills")
        for number in range(self.plan.faults):
            # By moves and not by the clock, so that every fault lands in the thick of play.
            due = (number + 1) * self.plan.moves // (self.plan.faults + 1)
            await until(lambda due=due: self.tally["moves"] >= due, PATIENCE)
            kind = FAULTS[number % len(FAULTS)]
            if kind == "worker kills":
                (victim := random.choice(workers)).kill()
                await asyncio.sleep(random.uniform(0, 1))
                victim.start()
            elif kind == "Redis kills":
                await servers.crash(random)
            elif kind == "restores":
                await self._restore(workers, tables)
            else:
                # A replica that has only just caught up is not waited for until it has been seen.
                await in_step(servers)
                await asyncio.sleep(3 * keeper.LOOK_EVERY)
                await (servers.fail_over if kind == "failovers" else servers.hand_over)()
            self.tally[kind] += 1
            for worker in workers:
                # As a supervisor would: one that starts while Redis is down gives up.
                if worker.process.poll() is not None:
                    worker.start()

    async def _restore(self, workers, tables):
        """Play goes on past a backup, and is then taken back to it."""

        async def run(*args):
            done = await asyncio.to_thread(
                whosup, self.folder, *args, "--overwrite", **self.settings
            )
            assert done.returncode == 0, done.stderr

        async with AsyncExitStack() as paused:
            for table in tables:
                await paused.enter_async_context(table.moving)
                await table.finish()
            await asyncio.gather(*(table.chat.stored() for table in tables))
            await run("backup", "backup.jsonl")
            await asyncio.gather(*(table.play_past_the_backup() for table in tables))
            await asyncio.gather(*(worker.stop() for worker in workers))
            await run("restore", "backup.jsonl")
            for worker in workers:
                worker.start()
            await asyncio.gather(*(table.go_back() for table in tables))

    async def _play(self, table):
        await table.sit_down()
        while table.moves < self.plan.moves / self.plan.tables or self._faults < self.plan.faults:
            async with table.moving:
                await table.make_a_move()

    @property
    def _faults(self):
        return sum(self.tally[kind] for kind in set(FAULTS))


FAILURES = (
    "moves lost",
    "moves applied twice",
    "tables unlike their replay",
    "untrue cards",
    "backdrops lost",
    "bugs logged",
    "API violations",
)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--long", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    total = Counter()
    for plan in LONG if args.long else SHORT:
        with tempfile.TemporaryDirectory() as folder:
            tally = asyncio.run(Run(plan, args.seed, folder).run())
        print(plan, dict(tally), flush=True)
        total.update(tally)
    for name, number in sorted(total.items()):
        print(f"{number:8}  {name}")
    raise SystemExit(any(total[name] for name in FAILURES))


if __name__ == "__main__":
    main()
