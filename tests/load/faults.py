"""A seeded fault run: many tables, real workers, and everything going wrong.

    uv run python -m tests.load.faults [--long] [--seed N]

Each table is also played in memory with no faults. At the end the two must be the same.
"""

import argparse
import asyncio
import tempfile
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

import aiohttp

from bot.chat import Input, Person
from bot.chat.text import plain
from bot.store import whole
from bot.store.tables import Tables
from bot.table import cards, clocks, state
from bot.table.scene import Scene
from tests.support import moves, store
from tests.support.botapi import RATE_LIMITED, BotApi, DropTheReply, Refuse
from tests.support.group import Group, id_of
from tests.support.servers import Bot, Cluster, Redis, free_port, until
from tests.support.table import Table

SECRET = "fault-run"
SETUP = (
    "ann: /join Mira +5",
    "tom: /join Brak +2",
    "gm: /foe Ogre",
    "gm: /minions 5 Goblin",
    "gm: /begin",
)
# Nothing that hangs on the time of day, on a new seed, or on who the platform knows.
UNREPEATABLE = ("wait", "/away 5h", "deadline", "/end", "/fight", "/give")


@dataclass
class Plan:
    cluster: bool
    webhook: bool
    tables: int
    moves: int
    kills: int
    workers: int = 3


SHORT = [Plan(False, False, 8, 250, 4, workers=2), Plan(True, True, 8, 250, 4, workers=2)]
LONG = [
    Plan(cluster, webhook, 40, 2600, 26) for cluster in (False, True) for webhook in (False, True)
]


class Run:
    def __init__(self, plan, seed, folder):
        self.plan, self.seed, self.folder = plan, seed, Path(folder)
        self.tally, self.random = Counter(), Random(seed)
        self.ports = [free_port() for _ in range(plan.workers)]
        self.late = set()

    async def run(self):
        servers = (Cluster if self.plan.cluster else Redis)(self.folder / "redis").start()
        workers = []
        try:
            async with (
                BotApi(checks=False) as self.api,
                aiohttp.ClientSession() as self.http,
                store.connected(servers.url) as self.redis,
            ):
                self.api.fault = self._api_fault
                workers += [self._worker(servers, port).start() for port in self.ports]
                groups = [Group(self.api, -100 - number) for number in range(self.plan.tables)]
                havoc = self._kill_things(workers, servers.nodes)
                _, *models = await asyncio.gather(havoc, *map(self._play, groups))
                await asyncio.gather(*self.late)
                self.api.fault = lambda method, params: None
                for group, model in zip(groups, models, strict=True):
                    await until(lambda group=group: store.all_is_sent(self.redis, group.table), 120)
                    await self._compare(group, model)
                self.tally["bugs logged"] = sum(w.output.count(" ERROR ") for w in workers)
                self.tally["API violations"] = len(self.api.violations)
        finally:
            for process in (*workers, servers):
                process.kill()
        return self.tally

    def _worker(self, servers, port):
        settings = self.api.settings | {"REDIS_URL": servers.url, "WHOSUP_PACE": "off"}
        if self.plan.webhook:
            settings["TELEGRAM_WEBHOOK_URL"] = "https://bot.invalid/hook"
            settings |= {"TELEGRAM_WEBHOOK_SECRET": SECRET, "WHOSUP_LISTEN": f"127.0.0.1:{port}"}
        return Bot(self.folder, **settings)

    def _api_fault(self, method, params):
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

    async def _kill_things(self, workers, nodes):
        random = Random(f"{self.seed} kills")
        for number in range(self.plan.kills):
            # By moves and not by the clock, so that every kill lands in the thick of play.
            due = (number + 1) * self.plan.moves // (self.plan.kills + 1)
            await until(lambda due=due: self.tally["moves"] >= due, 300)
            kind = "Redis kills" if number % 3 == 1 else "worker kills"
            victim = random.choice(nodes if kind == "Redis kills" else workers)
            victim.kill()
            self.tally[kind] += 1
            await asyncio.sleep(random.uniform(0, 1))
            await asyncio.to_thread(victim.start)
            for worker in workers:
                # As a supervisor would: one that starts while Redis is down gives up.
                if worker.process.poll() is not None:
                    worker.start()

    async def _play(self, group):
        random, model = Random(f"{self.seed} {group.id}"), Table()
        await self._deliver(group.saying("gm", f"/fight {random.choice(moves.OPENINGS)}"))
        model.take_over(await whole.read(self.redis, group.table))
        script, made = list(SETUP), 0
        while made < self.plan.moves / self.plan.tables or self._kills < self.plan.kills:
            line = script.pop(0) if script else self._any_move(model, random)
            name, _, text = line.partition(": ")
            person = Person(f"telegram:{id_of(name)}", name, f"@{name}_tg")
            input = Input("", group.table, person, text, metered=False)
            update = group.saying(name, text)
            if text.startswith("tap "):
                input.text, input.tap, input.has_toast = "", text[4:], True
                update = group.tapping(name, text[4:], group.message(name, "a card"))
            serial = model.state.serial
            model.feed(input)
            moved = model.state.serial != serial
            await self._deliver(update)
            made += moved
            self.tally.update({"inputs": 1, "moves": moved})
            if random.random() < 0.1:
                self.tally["updates sent twice"] += 1
                self.late.add(asyncio.create_task(self._deliver(update, after=random.random())))
        return model

    @property
    def _kills(self):
        return self.tally["Redis kills"] + self.tally["worker kills"]

    def _any_move(self, model, random):
        if model.buttons and random.random() < 0.5:
            button = random.choice(model.buttons[:2])
            return "gm: /minions 1 Rat" if ":end" in button.data else f"gm: tap {button.data}"
        while True:
            line = moves.any_line(random)
            undoes_the_fight = "/undo" in line and len(model.state.steps) < 9
            if not undoes_the_fight and not any(word in line for word in UNREPEATABLE):
                return line

    async def _deliver(self, update, after=0):
        """As Telegram does: again and again, until it is acknowledged."""
        await asyncio.sleep(after)
        if not self.plan.webhook:
            if not after:
                # Telegram numbers updates in the order that it queues them.
                update["update_id"] = next(self.api.ids)
                self.api.push(update)
                await until(lambda: update not in self.api.queue, 300)
            else:
                self.api.again.append(update)
            return
        while True:
            url = f"http://127.0.0.1:{self.random.choice(self.ports)}/hook"
            with suppress(aiohttp.ClientError):
                headers = {"X-Telegram-Bot-Api-Secret-Token": SECRET}
                async with self.http.post(url, json=update, headers=headers) as response:
                    if response.status == 200:
                        return
            await asyncio.sleep(0.1)

    async def _compare(self, group, model):
        real, ideal = await store.stored(self.redis, group.table), model.state
        told = [entry.partition(" ")[2] for entry in await Tables(self.redis).log(group.table)]
        meant = [entry.partition(" ")[2] for entry in model.log][-len(told) :]
        self.tally["moves lost"] += max(0, ideal.serial - real.serial)
        self.tally["moves applied twice"] += max(0, real.serial - ideal.serial)
        ends = [
            state.encode((t.game.fight, t.screen, t.steps, t.stamp, t.logged))
            for t in (real, ideal)
        ]
        self.tally["tables unlike their replay"] += ends[0] != ends[1] or told != meant
        real.card.digest = 1
        scene = Scene(real, Input("", group.table), 0, "", {})
        cards.update(scene, clocks.awaited(real))
        [true] = scene.outcome.posts
        shown = group.card.text.replace("\u2060", ""), group.card.buttons
        truth = plain(true.with_hint), [tuple(b) for row in true.buttons for b in row]
        self.tally["untrue cards"] += shown != truth
        self.tally["stray cards"] += sum(bool(m.buttons) for m in group.messages) - 1


FAILURES = (
    "moves lost",
    "moves applied twice",
    "tables unlike their replay",
    "untrue cards",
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
