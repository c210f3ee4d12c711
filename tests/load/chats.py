"""A chat on either platform, as the fault run drives it.

Each thing said returns once the bot has taken it, so that a table's inputs have one order.
"""

import asyncio
from contextlib import suppress
from io import BytesIO

import aiohttp

from bot.chat import Person
from bot.platforms.matrix import render
from bot.store import keys
from bot.store.inbox import Inbox
from bot.store.outbox import Outboxes
from bot.store.tables import Tables, fingerprint
from bot.text.spans import plain
from tests.support import store
from tests.support.group import Group, id_of
from tests.support.rich import rich
from tests.support.servers import until

SECRET = "fault-run"
PATIENCE = 300


class Chat:
    def __init__(self, run, table):
        self.run, self.table = run, table

    async def stored(self):
        # After a handover, only a write finds out that it is talking to what is now a replica.
        await self.run.redis.ask("DEL", keys.of("probe", self.table))
        await self.caught_up()
        return await store.stored(self.run.redis, self.table)

    async def message_in(self, slot):
        """The platform's id for a live card or menu, once it has been brought up to date."""
        await self.caught_up()
        await until(lambda: store.all_that_presses_is_sent(self.run.redis, self.table), PATIENCE)
        return await Outboxes(self.run.redis).message_of(self.table, slot)


class OnTelegram(Chat):
    has_toast = True

    def __init__(self, run, id):
        self.api, self.group = run.api, Group(run.api, id)
        super().__init__(run, self.group.table)

    def person(self, name):
        return Person(f"telegram:{id_of(name)}", name, f"@{name}_tg")

    def offers(self, post, name):
        return [button.data.partition(":")[2] for row in post.buttons for button in row]

    async def say(self, name, text):
        if self.run.random.random() < 0.15:
            self.run.tally["rich messages"] += 1
            return await self._send(self.group.saying(name, **rich(text)))
        return await self._send(self.group.saying(name, text))

    async def show(self, name, caption, picture):
        self.api.files[id := f"picture{self.group.id}"] = picture
        photo = {"file_id": id, "file_unique_id": id, "file_size": len(picture)}
        photo |= {"width": 400, "height": 300}
        await self._send(self.group.saying(name, caption=caption, photo=[photo]))

    async def say_once(self, name, text):
        await self._deliver(self.group.saying(name, text))

    async def edit(self, name, said, text):
        if "rich_message" in said["message"]:
            await self._send(self.group.editing(said, **rich(text)))
            return
        await self._send(self.group.editing(said, text))

    async def answer(self, name, text, slot):
        asked = self.api.messages[self.group.id][int(await self.message_in(slot))]
        await self._send(self.group.saying(name, text, reply_to_message=asked.as_json()))

    async def tap(self, name, stamp, data, post, slot):
        on = self.group.message(name, "a card")
        await self._send(self.group.tapping(name, f"{stamp}:{data}", on))

    async def flood(self, name, texts):
        await asyncio.gather(*(self.say(name, text) for text in texts))

    async def is_true(self, slot, post):
        if not (id := await self.message_in(slot)):
            return False
        card = self.api.messages[self.group.id][int(id)]
        buttons = [tuple(button) for row in post.buttons for button in row]
        return (card.text.replace("\u2060", ""), card.buttons) == (plain(post.text), buttons)

    def cards(self):
        return sum(m.buttons[0][1][0].isdigit() for m in self.group.messages if m.buttons)

    def pictures(self):
        return sum(bool(message.photo) for message in self.group.messages)

    async def _send(self, update):
        await self._deliver(update)
        if self.run.random.random() < 0.1:
            self.run.tally["updates sent twice"] += 1
            self.run.late.add(asyncio.create_task(self._again(update)))
        return update

    async def _again(self, update):
        await asyncio.sleep(self.run.random.random())
        if self.run.plan.webhook:
            await self._deliver(update)
        else:
            self.api.again.append(update)

    async def _deliver(self, update):
        """As Telegram does: again and again, until it is acknowledged."""
        if not self.run.plan.webhook:
            # Telegram numbers updates in the order that it queues them.
            update["update_id"] = number = next(self.api.ids)
            self.api.push(update)
            await until(lambda: all(u["update_id"] > number for u in self.api.queue[:1]), PATIENCE)
            return
        headers = {"X-Telegram-Bot-Api-Secret-Token": SECRET}
        while True:
            url = f"http://127.0.0.1:{self.run.random.choice(self.run.ports)}/hook"
            with suppress(aiohttp.ClientError):
                async with self.run.http.post(url, json=update, headers=headers) as response:
                    if response.status == 200:
                        return
            await asyncio.sleep(0.1)

    async def caught_up(self):
        """An update that was set aside is acknowledged before it is played."""
        inbox = Inbox(self.run.redis, "telegram")

        async def is_clear():
            return not await inbox.holds(self.table)

        await until(is_clear, PATIENCE)


class OnMatrix(Chat):
    has_toast = False

    def __init__(self, run, room):
        self.room, self.used = room, set()
        super().__init__(run, room.table)

    def person(self, name):
        id = self.room.people[name].id
        return Person(f"matrix:{id}", name, id)

    def offers(self, post, name):
        """No one can put the same reaction on a message twice."""
        emoji = [reaction.emoji.replace("\ufe0f", "") for reaction in post.reactions]
        return [f"@{e}" for e in emoji if e and (name, post.slot, f"@{e}") not in self.used]

    async def say(self, name, text):
        return await self._taken(await self.room.say(name, _spelt(text)))

    async def show(self, name, caption, picture):
        client = self.room.people[name].client
        sent, key = await client.upload(BytesIO(picture), encrypt=True, filesize=len(picture))
        image = {"msgtype": "m.image", "filename": "a.jpg", "file": key | {"url": sent.content_uri}}
        await self._taken(await self.room.say(name, _spelt(caption), **image))

    async def edit(self, name, said, text):
        change = {
            "m.new_content": {"msgtype": "m.text", "body": _spelt(text)},
            "m.relates_to": {"rel_type": "m.replace", "event_id": said},
        }
        await self._taken(await self.room.say(name, f"* {_spelt(text)}", **change))

    async def answer(self, name, text, slot):
        relation = {"m.relates_to": {"m.in_reply_to": {"event_id": await self.message_in(slot)}}}
        await self._taken(await self.room.say(name, text, **relation))

    async def tap(self, name, stamp, data, post, slot):
        self.used.add((name, post.slot, data))
        await self._taken(await self.room.react(name, data[1:], await self.message_in(slot)))

    async def flood(self, name, texts):
        await self._taken([await self.room.say(name, _spelt(text)) for text in texts][-1])

    async def is_true(self, slot, post):
        id, truth = await self.message_in(slot), render.message(self.table, post, self.room.bot)
        wanted = id, truth["body"]
        await until(lambda: store.all_is_sent(self.run.redis, self.table), PATIENCE)
        with suppress(AssertionError):
            return await until(lambda: wanted in [(m.id, m.text) for m in self.room.messages], 10)
        return False

    def cards(self):
        return sum("whosup.card" in m.now for m in self.room.messages)

    def pictures(self):
        return sum(m.now.get("msgtype") == "m.image" for m in self.room.messages)

    async def caught_up(self):
        """Nothing here returns before it is committed."""

    async def _taken(self, event):
        tables = Tables(self.run.redis)
        await until(lambda: tables.has_seen(self.table, fingerprint(event)), PATIENCE)
        return event


def _spelt(text):
    return "!" + text[1:]
