"""People on a real homeserver, each with a client and keys of their own."""

import asyncio
import hmac
from dataclasses import dataclass, field
from secrets import token_hex

import aiohttp
import nio

from tests.support.servers import until

PASSWORD = "correct horse battery"


async def register(synapse, name, limited=False):
    """Returns the new account's id and a token."""
    name = f"{name}_{token_hex(3)}"
    async with aiohttp.ClientSession(synapse.url, raise_for_status=True) as http:
        path = "/_synapse/admin/v1/register"
        nonce = (await (await http.get(path)).json())["nonce"]
        signed = "\0".join((nonce, name, PASSWORD, "admin")).encode()
        mac = hmac.new(synapse.SECRET.encode(), signed, "sha1").hexdigest()
        body = {"nonce": nonce, "username": name, "password": PASSWORD, "admin": True, "mac": mac}
        made = await (
            await http.post(path, json=body | {"displayname": name.rpartition("_")[0]})
        ).json()
        if not limited:
            await http.post(
                f"/_synapse/admin/v1/users/{made['user_id']}/override_ratelimit",
                json={"messages_per_second": 0, "burst_count": 0},
                headers={"Authorization": f"Bearer {made['access_token']}"},
            )
    return made


@dataclass
class Seen:
    """A message as a client would show it, edits applied."""

    id: str
    first: dict
    now: dict
    reactions: list = field(default_factory=list)
    redacted: bool = False

    @property
    def text(self):
        return self.now["body"]

    @property
    def pinged(self):
        return self.first["m.mentions"].get("user_ids", [])

    @property
    def thread(self):
        return self.first.get("m.relates_to", {}).get("event_id")

    def number_of(self, label):
        """What stands before that entry of a menu."""
        [line] = [line for line in self.text.splitlines()[1:] if label in line]
        return line.split()[0]


class Person:
    def __init__(self, synapse, account, folder):
        self.id = account["user_id"]
        self.client = nio.AsyncClient(synapse.url, store_path=str(folder))
        self.client.restore_login(self.id, account["device_id"], account["access_token"])
        self.events = []
        self.client.add_event_callback(
            lambda room, event: self.events.append((room.room_id, event)), nio.Event
        )
        self._syncing = asyncio.create_task(self._sync())

    async def _sync(self):
        everything = {"presence": {"not_types": ["*"]}, "room": {"timeline": {"limit": 500}}}
        await self.client.sync_forever(10_000, everything)

    async def close(self):
        self._syncing.cancel()
        await asyncio.gather(self._syncing, return_exceptions=True)
        await self.client.close()

    async def send(self, room, content, kind="m.room.message"):
        await until(lambda: room in self.client.rooms)
        if self.client.should_query_keys:
            await self.client.keys_query()
        sent = await self.client.room_send(room, kind, content, ignore_unverified_devices=True)
        return sent.event_id

    async def call(self, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.client.access_token}"}
        async with aiohttp.request(
            method, f"{self.client.homeserver}/_matrix/client/v3{path}", json=body, headers=headers
        ) as response:
            return await response.json()


class Room:
    """Seen through the eyes of the one who made it."""

    def __init__(self, id, people, bot, thread=None):
        self.id, self.people, self.bot, self.thread = id, people, bot, thread
        self.host = next(iter(people.values()))
        self.table = f"matrix:{id}" + (f" {thread}" if thread else "")

    @classmethod
    async def create(cls, people, bot, encrypted=False, direct=False, with_bot=True):
        host, *guests = people.values()
        state = [nio.EnableEncryptionBuilder().as_dict()] if encrypted else []
        invited = [guest.id for guest in guests] + [bot] * with_bot
        made = await host.client.room_create(
            name="Crypt of Ash", invite=invited, initial_state=state, is_direct=direct
        )
        for guest in guests:
            await guest.client.join(made.room_id)
        room = cls(made.room_id, people, bot)
        if with_bot:
            await until(lambda: room.messages)
        return room

    @property
    def from_the_bot(self):
        events = []
        for room, event in self.host.events:
            if room == self.id and event.sender == self.bot and "state_key" not in event.source:
                assert not isinstance(event, nio.MegolmEvent), "the bot sent what we cannot decrypt"
                events.append(event.source)
        return events

    @property
    def messages(self):
        seen = {}
        for event in self.from_the_bot:
            content, relation = event["content"], event["content"].get("m.relates_to", {})
            if relation.get("rel_type") == "m.annotation":
                if relation["event_id"] in seen:
                    seen[relation["event_id"]].reactions.append(relation["key"])
            elif event["type"] == "m.room.redaction":
                if own := seen.get(event.get("redacts") or content["redacts"]):
                    own.redacted = True
            elif relation.get("rel_type") == "m.replace":
                assert not content["m.mentions"], "an edit that pings again"
                seen[relation["event_id"]].now = content["m.new_content"]
            else:
                # It may have been redacted before the client fetched it.
                seen[event["event_id"]] = Seen(event["event_id"], content, content, [], not content)
        return [m for m in seen.values() if m.thread == self.thread and not m.redacted]

    @property
    def menus(self):
        return [message for message in self.messages if "whosup.menu" in message.now]

    def reactions_to(self, event_id):
        relations = [event["content"].get("m.relates_to", {}) for event in self.from_the_bot]
        return [r["key"] for r in relations if "key" in r and r["event_id"] == event_id]

    @property
    def card(self):
        return next((m for m in reversed(self.messages) if "whosup.card" in m.now), None)

    async def say(self, name, text, **more):
        content = {"msgtype": "m.text", "body": text}
        if self.thread:
            content["m.relates_to"] = {"rel_type": "m.thread", "event_id": self.thread}
        return await self.people[name].send(self.id, content | more)

    async def reply(self, name, text, to):
        return await self.say(name, text, **{"m.relates_to": {"m.in_reply_to": {"event_id": to}}})

    async def edit(self, name, event_id, text):
        edit = {
            "m.new_content": {"msgtype": "m.text", "body": text},
            "m.relates_to": {"rel_type": "m.replace", "event_id": event_id},
        }
        return await self.say(name, f"* {text}", **edit)

    async def asks(self, words):
        return await until(lambda: next((m for m in self.menus[-1:] if words in m.text), None))

    async def play(self, script):
        for line in filter(None, map(str.strip, script.splitlines())):
            await self.say(*line.split(": ", 1))

    async def react(self, name, emoji, to=None):
        relation = {"rel_type": "m.annotation", "event_id": to or self.card.id, "key": emoji}
        return await self.people[name].send(self.id, {"m.relates_to": relation}, "m.reaction")

    async def shows(self, words, seconds=40):
        return await until(lambda: (card := self.card) and words in card.text and card, seconds)

    async def hears(self, words):
        return await until(lambda: next((m for m in self.messages if words in m.text), None))
