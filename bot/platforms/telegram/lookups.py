"""What a command may need to ask of Telegram, while the rest of its chat waits."""

import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from bot.chat import Access, Input, Want, chat_of, native
from bot.outbound.platform import Barred, Gone, Hopeless, Trouble
from bot.platforms import files
from bot.platforms.telegram.api import Api, TimedOut
from bot.platforms.telegram.members import Members
from bot.text.spans import Refusal

# After a call that hung, a chat's next ones are not tried: each would hold it up as long again.
REST_SECONDS = 30


class Lookups:
    def __init__(self, api: Api, members: Members) -> None:
        self.api, self.members = api, members
        self._resting_until: dict[str, float] = {}

    async def fetch(self, want: Want, key: str, input: Input) -> Any:
        asks: dict[Want, Callable[[Input], Awaitable[Any]]] = {
            Want.IS_ADMIN: self._is_admin,
            Want.FILE: partial(self._file, want),
            Want.BOOK: partial(self._file, want),
            Want.PICTURE: partial(self._file, want),
            Want.ACCESS: partial(self._access, key),
        }
        if (ask := asks.get(want)) is None:
            return None
        chat, now = chat_of(input.table), time.monotonic()
        self._resting_until = {c: until for c, until in self._resting_until.items() if until > now}
        try:
            if chat not in self._resting_until:
                return await ask(input)
        except TimedOut:
            self._resting_until[chat] = time.monotonic() + REST_SECONDS
        except Trouble:
            pass
        raise Refusal("Telegram did not answer me just now. Try that again.")

    async def _access(self, user: str, input: Input) -> Access:
        return await self.members.access(chat_of(input.table), user)

    async def _is_admin(self, input: Input) -> bool | None:
        if not input.user:
            return None
        try:
            member = await self.api.call(
                "getChatMember", chat_id=native(input.table), user_id=native(input.user.id)
            )
        except (Hopeless, Barred):
            raise Refusal(
                "Telegram will not tell me who is an admin here. Make me one first."
            ) from None
        return member["status"] in ("creator", "administrator")

    async def _file(self, want: Want, input: Input) -> bytes | None:
        if not input.attachment:
            return None
        size, _, file_id = input.attachment.partition(" ")
        most = files.BYTES[want]
        if int(size) > most:
            raise files.too_big(want)
        try:
            return await self.api.download(file_id, most)
        except Gone:
            raise Refusal(
                "My Bot API server does not hand files over. Ask the bot’s host to run it with "
                "--local, and to let me read its folder."
            ) from None
