"""Who is in a group. Telegram is only sure to tell an admin, so we also note whom we see leave."""

import asyncio
import time
from contextlib import suppress
from typing import Any

import msgspec

from bot.chat import Access, native
from bot.outbound.platform import Barred, Hopeless, Trouble
from bot.platforms.telegram.api import Api
from bot.platforms.telegram.updates import Standing, Update
from bot.store.notes import Notes, left_by
from bot.store.profiles import Profiles

# For this long, a speaker's further messages are spared a look at the store.
TRUSTED_SECONDS = 60


class Members:
    def __init__(self, api: Api, notes: Notes, profiles: Profiles) -> None:
        self.api, self.notes, self.profiles = api, notes, profiles
        self._seen_lately: set[str] = set()
        self._since = time.monotonic()

    async def access(self, chat: str, user: str) -> Access:
        """Raises `Trouble` if Telegram does not answer."""
        try:
            standing, group = await asyncio.gather(self._standing(chat, user), self._group(chat))
        except Barred:
            return Access.OUT
        # Under a channel's posts, people can read and write without ever joining.
        is_open = "linked_chat_id" in group and not group.get("join_to_send_messages")
        if standing is None or (is_open and not standing.is_in and standing.status != "kicked"):
            if await self.notes.get(_note(native(chat), native(user))):
                return Access.OUT
        elif not standing.is_in:
            return Access.OUT
        if standing and standing.status in ("creator", "administrator"):
            return Access.POSTS
        is_locked = not group.get("permissions", {}).get("can_send_messages", True)
        is_muted = standing and not standing.can_send_messages
        return Access.READS if is_locked or is_muted else Access.POSTS

    async def watch(self, update: Update) -> None:
        """Note who is there. An edit proves nothing: a mere reaction makes one."""
        if change := update.chat_member:
            if user := change.new_chat_member.user:
                if change.new_chat_member.is_in:
                    await self._joined(_note(change.chat.id, user.id), (change.date, 0))
                else:
                    await self._left(change.chat.id, user.id, (change.date, 0))
        elif (message := update.message) and message.chat.type != "private":
            chat, when = message.chat.id, (message.date, message.message_id)
            if message.left_chat_member:
                await self._left(chat, message.left_chat_member.id, when)
                return
            for user in message.new_chat_members:
                await self._joined(_note(chat, user.id), when)
            if message.author:
                await self._spoke(_note(chat, message.author.id), when)

    async def _left(self, chat: int, user: int, when: tuple[int, int]) -> None:
        self._seen_lately.discard(note := _note(chat, user))
        await self.notes.set(note, "{} {}".format(*when))
        # Someone with no table has no way in that must be kept shut.
        if not await self.profiles.may_have_a_seat(f"telegram:{user}"):
            await self.notes.let_expire(note)

    async def _joined(self, note: str, when: tuple[int, int]) -> bool:
        """Says whether they now count as in: updates can come twice, and out of order."""
        if left := await self.notes.get(note):
            if when <= tuple(map(int, left.split())):
                return False
            await self.notes.set(note, "")
        return True

    async def _spoke(self, note: str, when: tuple[int, int]) -> None:
        if time.monotonic() - self._since > TRUSTED_SECONDS:
            self._seen_lately, self._since = set(), time.monotonic()
        if note not in self._seen_lately and await self._joined(note, when):
            self._seen_lately.add(note)

    async def _standing(self, chat: str, user: str) -> Standing | None:
        with suppress(Hopeless):
            told = await self.api.call("getChatMember", chat_id=native(chat), user_id=native(user))
            return msgspec.convert(told, Standing)
        return None

    async def _group(self, chat: str) -> dict[str, Any]:
        """What holds for everyone there. Membership does not rest on it."""
        with suppress(Trouble):
            return dict(await self.api.call("getChat", chat_id=native(chat)))
        return {}


def _note(chat: int | str, user: int | str) -> str:
    return left_by(f"telegram:{chat}", user)
