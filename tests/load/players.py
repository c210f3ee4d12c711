"""Seeded play at one table of the fault run, and at its twin, which meets no fault."""

import asyncio
import time
from collections import deque
from itertools import count
from random import Random

from bot.chat import ANY_MENU, Input, Kind, Signal
from bot.engine import state
from bot.engine.cards import live_card
from bot.engine.page import Pick, emoji_of
from bot.engine.scene import Scene
from bot.engine.then import Redraw
from bot.engine.timers import clocks
from bot.store import backdrops, keys, rewinds, whole
from bot.store.tables import Tables
from tests.load.chats import PATIENCE
from tests.support import moves
from tests.support.pictures import image
from tests.support.servers import until
from tests.support.store import shared
from tests.support.table import Table

SETUP = (
    "ann: /join Mira +5 hp=900 ac=12 saves con+2",
    "tom: /join Brak +2 hp=900",
    "gm: /foe Ogre hp=900 ac=11 saves dex-1 wis+0 resist=fire",
    "gm: /minions 5 Goblin",
    "gm: /begin",
)
# Each is counted under its name, when it is played.
EXTRAS = {
    "hits": (
        "ann: /hit Ogre: +5 1d8+3",
        "tom: /hit Goblin 2: +2 1d6",
        "gm: /hit Mira by Ogre: +4 2d6",
    ),
    "saves": (
        "gm: /hit foes by Mira: dex 12 1d4 fire half",
        "gm: /hit party by Ogre: con 14 2d6 poison half then Dazed 1",
        "gm: /check Ogre: wis 12",
    ),
    "standing orders": (
        "ann: /ready late: I keep shooting.\n/hit any: bow +5 1d8",
        "tom: /ready always: I swing.\n/hit Goblin 1 or Ogre: axe +3 1d6",
        "gm: /ready always Goblin: They stab.\n/hit any: +2 1d4",
        "tom: /ready off",
    ),
    "reactions": (
        "ann: /react Shield +5 ac",
        "ann: /react Dodge half",
        "gm: /react Ogre: Parry +2 ac",
    ),
    "moves on a map": (
        "ann: /move {cell}",
        "tom: /move to Ogre",
        "gm: /move Ogre {cell}",
        "gm: /move Mira {cell}",
        "gm: /move Brak {cell}",
    ),
    "other extras": ("gm: /set trust=on", "ysa: /map", "gm: /effect Brak: Haste 3 conc Mira"),
}
ON_A_MAP = ("gm: /move party B2", "gm: /move foes G5")
# Each is refused or only answered, so the twin need not hear them.
FLOOD = ("/rules", "/go Ogre", "/odds", "/end") * 25
# Nothing that hangs on the time of day, on a new seed, or on who the platform knows.
UNREPEATABLE = ("wait", "/away 5h", "deadline", "/end", "/fight", "/give")
NOT_FROM_THE_CARD = ("end", "fight")
NOT_FROM_A_MENU = (
    *("end", "fight", "give", "forget", "export", "import", "save", "load", "gm ", "roll"),
    *("deadline", "remind", "away", "quiet", "zone", "lang"),
)


class Players:
    def __init__(self, chat, seed, tally, has_a_map):
        self.chat, self.tally, self.random = chat, tally, Random(seed)
        self.has_a_map = has_a_map
        self.twin, self.moves, self._numbers = Table(), 0, count()
        # What the twin last showed in each slot.
        self._posts, self._flood = {}, None
        self._lately, self._parted = deque(maxlen=3), False
        self.moving = asyncio.Lock()
        # The buttons of cards that a restore has overtaken, and how many of those are left behind.
        self._dead, self._left_behind = [], 0

    async def sit_down(self):
        chat, together = self.chat, self.random.choice(["", " together=on"])
        await chat.say("gm", f"/fight {self.random.choice(moves.OPENINGS)}{together}")
        await chat.caught_up()
        self.twin.take_over(await whole.read(chat.run.redis, chat.table))
        for line in SETUP:
            await self._say(*line.split(": ", 1))
        if self.has_a_map:
            await self._lay_out_a_map()

    async def _lay_out_a_map(self):
        self.twin.file = image((400, 300))
        self._tell_the_twin("gm", text="/map 8x6", attachment="a picture")
        await self.chat.show("gm", "/map 8x6", self.twin.file)
        self.twin.file = None
        for line in ON_A_MAP:
            await self._say(*line.split(": ", 1))

    async def make_a_move(self):
        luck, table = self.random.random(), self.twin.state
        if luck < 0.004 and not self._flood:
            self.tally["floods"] += 1
            self._flood = asyncio.create_task(self.chat.flood("zed", FLOOD))
        elif luck < 0.02 and self._dead:
            await self._tap_a_dead_button(self.random.choice(self._dead))
        elif luck < 0.06:
            await self._edit()
        elif luck < 0.3:
            kind = self.random.choice([k for k in EXTRAS if self.has_a_map or "map" not in k])
            cell = self.random.choice("ABCDEFGH") + self.random.choice("123456")
            line = self.random.choice(EXTRAS[kind]).format(cell=cell)
            was_played, _ = await self._say(*line.split(": ", 1))
            self.tally[kind] += was_played
        elif luck < 0.7 and (menus := [m for m in table.menus if not m.private and not m.lasting]):
            await self._answer(menus[-1])
        elif luck < 0.55 and table.card:
            await self._tap_the_card(table)
        else:
            await self._say(*self._any_line())
        await self._tell_where_they_part()

    async def _tell_where_they_part(self):
        real, ideal = await self.chat.stored(), self.twin.state
        if not self._parted and (real.serial, real.logged) != (ideal.serial, ideal.logged):
            self._parted = True
            print(
                f"{time.strftime('%X')} {self.chat.table} left its twin at",
                *self._lately,
                sep="\n  ",
            )

    async def finish(self):
        if self._flood:
            await self._flood

    async def play_past_the_backup(self):
        """The twin never hears of it. Matrix is left out: there a restore reads the room again."""
        chat = self.chat
        if not chat.has_toast:
            return
        then = await chat.stored()
        for text in ("/minions 1 Ghost", "/skip", "/next"):
            await chat.say_once("gm", text)
        now = await chat.stored()
        await chat.message_in(now.card.slot)
        self.tally["moves taken back by a restore"] += now.serial - then.serial
        self._left_behind += now.card.slot != then.card.slot
        self._dead += [(t.stamp, next(iter(t.card.offers), "go")) for t in (then, now)]

    async def go_back(self):
        chat, twin = self.chat, self.twin
        shared().run(rewinds.mark(twin.dispatcher.redis, twin.name))
        twin.now = time.time()
        self._remember(twin.feed(Input("", "", signal=Signal.REWOUND)))

        async def is_renewed():
            return (
                await chat.run.redis.ask("ZSCORE", keys.shared("stale", chat.table), chat.table)
                is None
            )

        await until(is_renewed, PATIENCE)
        for button in self._dead[-2:]:
            await self._tap_a_dead_button(button)

    async def _tap_a_dead_button(self, button):
        """Any effect would make the table unlike its twin."""
        self.tally["taps on dead buttons"] += 1
        await self.chat.tap("gm", *button, None, "")

    def _remember(self, said):
        self._posts |= {p.slot: p for p in said.posts if p.kind is Kind.CARD or p.menu}

    async def compare(self):
        chat, tally = self.chat, self.tally
        real, ideal = await chat.stored(), self.twin.state
        logs = await Tables(chat.run.redis).log(chat.table), self.twin.log
        told, meant = ([entry.partition(" ")[2] for entry in log] for log in logs)
        tally["moves lost"] += max(0, ideal.serial - real.serial)
        tally["moves applied twice"] += max(0, real.serial - ideal.serial)
        ends = [state.encode((t.game.fight, t.screen, t.steps, t.logged)) for t in (real, ideal)]
        tally["tables unlike their replay"] += ends[0] != ends[1] or told != meant
        real.card.digest = 1
        scene = Scene(real, Input("", chat.table), real.card.posted, "", {})
        live_card.update(scene, clocks.awaited(real), Redraw.IN_PLACE)
        [true] = scene.outcome.posts
        if is_untrue := not await chat.is_true(real.card.slot, true):
            print(f"The card of {chat.table} is untrue. Its log ends: {told[-3:]}", flush=True)
        tally["untrue cards"] += is_untrue
        tally["pictures in the chat"] += chat.pictures()
        if backdrop := real.game.fight.map and real.game.fight.map.backdrop:
            tally["backdrops lost"] += not await backdrops.load(
                chat.run.redis, chat.table, backdrop
            )
        tally["stray cards"] += chat.cards() - 1 - self._left_behind

    def _any_line(self):
        while True:
            line = moves.any_line(self.random)
            undoes_the_fight = "/undo" in line and len(self.twin.state.steps) < 9
            if not undoes_the_fight and not any(word in line for word in UNREPEATABLE):
                return line.split(": ", 1)

    async def _say(self, name, text):
        typed = {"message": str(next(self._numbers)), "sent": time.time()}
        was_played = self._tell_the_twin(name, text=text, **typed)
        return was_played, (typed, await self.chat.say(name, text))

    async def _edit(self):
        """Either a slip is mended, which plays; or a message is changed that was played."""
        name, text = self._any_line()
        _, (typed, said) = await self._say(name, self.random.choice(["/kill Nobody", text]))
        text = self.random.choice([text, "/minions 1 Rat"])
        self.tally["edits"] += 1
        self._tell_the_twin(name, text=text, edited=time.time(), **typed)
        await self.chat.edit(name, said, text)

    async def _tap_the_card(self, table):
        post, offers = self._posts.get(table.card.slot), table.card.offers
        choices = self.chat.offers(post, "gm") if post else []
        # Mostly the turns, so that play moves on; and now and then the GM's menu.
        choices = choices[:2] * 3 + [data for data in choices if offers[data].command == "gm"]
        choices = [data for data in choices if offers[data].command not in NOT_FROM_THE_CARD]
        if not choices:
            await self._say("gm", "/minions 1 Rat")
            return
        data = self.random.choice(choices)
        # The real one has a stamp and a message of its own.
        real = await self.chat.stored()
        self._tell_the_twin("gm", tap=f"{table.stamp}:{data}", has_toast=self.chat.has_toast)
        await self.chat.tap("gm", real.stamp, data, post, real.card.slot)

    async def _answer(self, menu):
        chat, post, name = self.chat, self._posts[menu.slot], self.twin.state.name_of(menu.user)
        # The real one has a key and a message of its own.
        [real] = [m for m in (await chat.stored()).menus if m.user == menu.user and not m.lasting]
        self.tally["answers to menus"] += 1
        safe = {
            data
            for place, intent in enumerate(menu.intents)
            if _is_safe(intent)
            for data in (str(place), f"@{_emoji(menu, place)}")
        }
        if choices := [data for data in chat.offers(post, name) if data in safe]:
            data = self.random.choice(choices)
            self._tell_the_twin(name, tap=f"{menu.key}:{data}", has_toast=chat.has_toast)
            await chat.tap(name, real.key, data, post, real.slot)
            return
        is_safe = menu.blank and _is_safe(menu.blank)
        words = self.random.choice(["Rat", "-2", "cancel"]) if is_safe else "cancel"
        self._tell_the_twin(name, text=words, answers=ANY_MENU, sees_numbers=not chat.has_toast)
        await chat.answer(name, words, real.slot)

    def _tell_the_twin(self, name, **fields):
        """Says whether it made a move."""
        twin, serial = self.twin, self.twin.state.serial
        twin.now = time.time()
        said = twin.feed(Input("", "", self.chat.person(name), metered=False, **fields))
        self._remember(said)
        self._lately.append((name, fields, said.reply))
        table = twin.state
        moved = table.serial != serial
        self.moves += moved
        self.tally.update({"inputs": 1, "moves": moved})
        self.tally["moves on Matrix"] += moved and not self.chat.has_toast
        side_by_side = len(table.game.fight.current_round.open_turns) > 1
        self.tally["moves with turns side by side"] += moved and side_by_side
        return moved


def _is_safe(intent):
    words = " ".join(getattr(intent, part, "") for part in ("command", "page", "text"))
    return not any(word in words for word in NOT_FROM_A_MENU)


def _emoji(menu, place):
    picks = [Pick(*pair) for pair in zip(menu.labels, menu.intents, strict=True)]
    return emoji_of(picks, place, menu.counts).replace("\ufe0f", "")
