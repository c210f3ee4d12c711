"""What a turn costs on Matrix, against a real Synapse. The benchmark runs this too.

uv run python -m tests.load.matrix [--quick]
"""

import argparse
import asyncio
import logging
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import mean, median

import aiohttp

from tests.support.matrix import Person, Room, register
from tests.support.servers import Bot, Redis, Synapse, until
from tests.support.store import all_is_sent, connected

FIGHT = """
    gm: !fight rolls=auto
    ann: !join Mira +5
    tom: !join Brak +2
    gm: !foe Ogre, Troll
    gm: !minions 9 Goblin
    gm: !begin
"""
BY_NUMBER = "reply with a number"


def is_a_list(card):
    return "1️⃣" in card.text or BY_NUMBER in card.text


class Fight:
    """Played by reactions, by whoever the card pings."""

    def __init__(self, room, redis):
        self.room, self.redis = room, redis
        self.names = {person.id: name for name, person in room.people.items()}

    async def begin(self):
        await self.room.play(FIGHT)
        await self.room.shows("round 1")
        await self.settle()
        return self

    async def settle(self):
        """Until all is sent, and seen. The post that marks it stands for a turn's narration."""
        await until(lambda: all_is_sent(self.redis, self.room.table), 120)
        mark = await self.room.say("gm", "Chatter")
        await until(lambda: any(event.event_id == mark for _, event in self.room.host.events[-20:]))

    async def claim(self):
        card = self.room.card
        numbered = is_a_list(card) and self.names[card.pinged[0]] == "gm"
        await self.room.react(self.names[card.pinged[0]], "1️⃣" if numbered else "✋")
        if numbered:
            await self.room.shows(" acting", 120)

    async def finish(self):
        """Seconds until the next card is there, and until it has something to tap or type."""
        card, began = self.room.card, time.monotonic()
        await self.room.react(self.names[card.pinged[0]], "✅")
        await until(lambda: self.room.card and self.room.card.id != card.id, 120)
        shown = time.monotonic() - began
        await until(lambda: self.room.card.reactions or BY_NUMBER in self.room.card.text, 120)
        return shown, time.monotonic() - began

    async def turn(self):
        """How many events the bot sent for it."""
        before = len(self.room.from_the_bot)
        await self.claim()
        await self.finish()
        await self.settle()
        return len(self.room.from_the_bot) - before


async def restore_the_limit(synapse, account):
    url = f"{synapse.url}/_synapse/admin/v1/users/{account['user_id']}/override_ratelimit"
    headers = {"Authorization": f"Bearer {account['access_token']}"}
    async with aiohttp.request("DELETE", url, headers=headers, raise_for_status=True):
        pass


async def measure(folder, cpu, quick=False):
    """The rows; and the seconds of CPU that a move takes in an encrypted room."""
    logging.getLogger("nio").setLevel(logging.ERROR)
    folder, (turns, hurried) = Path(folder, "matrix"), (6, 4) if quick else (24, 8)
    async with AsyncExitStack() as stack:

        def start(process):
            stack.callback(process.kill)
            return process.start()

        synapse, server = start(Synapse(folder / "synapse")), start(Redis(folder / "redis"))
        redis, people = await stack.enter_async_context(connected(server.url)), {}
        for name in ("gm", "ann", "tom"):
            people[name] = Person(synapse, await register(synapse, name), folder)
            stack.push_async_callback(people[name].close)
        account = await register(synapse, "whosup")
        login = {"MATRIX_HOMESERVER": synapse.url, "MATRIX_ACCESS_TOKEN": account["access_token"]}
        bot = start(Bot(folder, REDIS_URL=server.url, **login))
        secret, plain = [
            await Fight(await Room.create(people, account["user_id"], encrypted), redis).begin()
            for encrypted in (True, False)
        ]

        # By turns, so that a noisy moment falls on both alike.
        costs, events = {secret: [], plain: []}, []
        for _ in range(turns):
            for fight, spent in costs.items():
                before = cpu(bot)
                events.append(await fight.turn())
                spent.append((cpu(bot) - before) / 2)
        cost = median(costs[secret])

        await restore_the_limit(synapse, account)
        waits = []
        for _ in range(hurried):
            await secret.claim()
            waits.append(await secret.finish())
    # The first two turns fit in the burst of ten.
    shown, usable = (median(seconds) for seconds in zip(*waits[2:], strict=True))
    rows = [
        ("Rate-limited calls a turn, Matrix", f"{mean(events):.1f}; at most {max(events)}"),
        ("A Matrix move, encrypted against plain", f"{cost / median(costs[plain]):.2f}×"),
        ("CPU a Matrix move, encrypted", f"{cost * 1e3:.1f} ms"),
        ("A Matrix move to its usable card, default limits, after a lull", f"{waits[0][1]:.1f} s"),
        ("The same, turn upon turn", f"{usable:.1f} s; the card itself in {shown:.1f} s"),
    ]
    return rows, cost


def show(rows):
    for name, value in rows:
        print(f"| {name} | {value} |")


async def main():
    from tests.load.bench import cpu

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer turns; noisier")
    with tempfile.TemporaryDirectory() as folder:
        rows, _ = await measure(folder, cpu, parser.parse_args().quick)
    show(rows)


if __name__ == "__main__":
    asyncio.run(main())
