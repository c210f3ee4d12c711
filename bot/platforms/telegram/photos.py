"""Swapping a chat's latest photo for a newer one, while it is still on people's screens."""

from typing import NamedTuple

from cachetools import TTLCache
from telegram import InputMediaPhoto

from bot.chat import Post, native, thread_of
from bot.outbound.platform import Gone, Hopeless
from bot.outbound.scroll import Scroll
from bot.platforms.telegram.api import Api

NAME = "map.png"
# With more messages under it, a photo is off a phone's screen.
IN_SIGHT = 4
# Privacy mode hides chatter from the bot, so an older one may be anywhere.
_SECONDS = 600
_CHATS = 10_000


class _Shown(NamedTuple):
    message: int
    at: float


class Photos:
    def __init__(self, api: Api, scroll: Scroll) -> None:
        self.api, self.scroll = api, scroll
        # By table, and the private chat that it went to, if any.
        self._shown = TTLCache[tuple[str, str], _Shown](_CHATS, _SECONDS)

    def sent(self, table: str, post: Post, message: int) -> None:
        self._shown[table, post.to] = _Shown(message, self.scroll.clock())

    async def swap(self, table: str, post: Post, png: bytes, caption: str) -> str:
        """The id of the message that now shows it; none, if it takes a new one."""
        assert post.picture
        shown, where = self._shown.get((table, post.to)), post.to or table
        if not shown or post.picture.asked or self._under(shown, where, post) > IN_SIGHT:
            return ""
        photo = InputMediaPhoto(png, caption, "HTML", filename=NAME)
        try:
            await self.api.call(
                "editMessageMedia", chat_id=native(where), message_id=shown.message, media=photo
            )
        except (Gone, Hopeless) as why:
            if "not modified" not in str(why):
                return ""
        return str(shown.message)

    def _under(self, shown: _Shown, where: str, post: Post) -> int:
        assert post.picture
        heard = self.scroll.since(where, shown.at)
        # A supergroup numbers its messages, so the command's id tells of those that are hidden.
        is_numbered = where.startswith("telegram:-100") and not thread_of(where)
        return max(heard, int(post.picture.after or 0) - shown.message) if is_numbered else heard
