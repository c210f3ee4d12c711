"""Groups whose Topics have been switched off, of which no update tells.

Telegram then ignores the topic that a message names, and all is said in the main chat. So a
topic's fight moves there, unless the main chat has had one of its own: then it waits.
"""

from contextlib import suppress

from cachetools import TTLCache

from bot.chat import Post, chat_of, native
from bot.engine.state import is_in_use
from bot.inbound.dispatcher import Dispatcher
from bot.outbound.platform import Moved, Muted, Trouble
from bot.platforms.telegram.api import Api
from bot.platforms.telegram.updates import Message
from bot.store import whole
from bot.text.language import ENGLISH, speaking
from bot.text.spans import say

_CHATS, _SECONDS = 10_000, 3600


class Forums:
    def __init__(self, api: Api, dispatcher: Dispatcher) -> None:
        self.api, self.dispatcher = api, dispatcher
        # The chats lately found to have no Topics.
        self._plain = TTLCache[str, bool](_CHATS, _SECONDS)
        # The topics lately found to be tables of their own.
        self._apart = TTLCache[str, bool](_CHATS, _SECONDS)

    async def before_hearing(self, message: Message) -> None:
        chat, table = chat_of(message.table), message.table
        if message.chat.is_forum:
            self._plain.pop(chat, None)
            if table != chat and table not in self._apart:
                await self._set_apart(table)
        elif message.chat.type == "supergroup" and table == chat and chat not in self._plain:
            self._plain[chat] = True
            topics = await self.dispatcher.tables.topics_of(chat)
            if topics and await self._has_no_topics(chat):
                # With several, there is no telling which is meant until one of them speaks.
                fights = [topic for topic in topics if await self._has_fought(topic)]
                if len(fights) == 1:
                    await self._move(fights[0])

    async def before_sending(self, table: str, post: Post) -> None:
        """No one has just spoken in the topic, if a timer made the post: it may not be there."""
        chat = chat_of(table)
        in_doubt = post.unasked or chat in self._plain
        if in_doubt and await self._has_no_topics(chat) and await self._has_fought(table):
            await self._leave(table, post)

    async def went_astray(self, table: str, post: Post, message: int) -> None:
        """It was sent to a topic, and landed in the main chat."""
        self._plain[chat_of(table)] = True
        if await self._has_fought(table):
            with suppress(Trouble):
                await self.api.call("deleteMessage", chat_id=native(table), message_id=message)
            await self._leave(table, post)

    async def _leave(self, table: str, post: Post) -> None:
        chat = chat_of(table)
        self._plain[chat] = True
        if await self._move(table):
            raise Moved(chat)
        with speaking(post.language or ENGLISH):
            notice = say(
                "Topics are off, so a fight that was played in one is waiting. Switch them on "
                "again, or have its GM /export it in private and /import it here."
            )
        await self.dispatcher.tell(chat, f"no topics {table}", notice)
        raise Muted("its Topics are off")

    async def _move(self, topic: str) -> bool:
        chat, redis = chat_of(topic), self.dispatcher.redis
        self._apart.pop(topic, None)
        # A second fight from the same topic would be taken for the first, and never copied.
        came_before = (await whole.read(redis, chat)).fields.get(b"from") == topic.encode()
        if came_before and not (await self.dispatcher.tables.load(topic)).moved_to:
            return False
        return await self.dispatcher.move(topic, chat)

    async def _set_apart(self, topic: str) -> None:
        """Topics are on again. A fight that has moved stays in the main chat, where its card is."""
        stored = await self.dispatcher.tables.load(topic)
        if stored.moved_to == chat_of(topic) and not stored.doc:
            nothing = whole.Whole({}, {}, [], [], None)
            await whole.write(self.dispatcher.redis, topic, nothing, over=stored.rev)
        self._apart[topic] = True

    async def _has_fought(self, table: str) -> bool:
        doc = (await self.dispatcher.tables.load(table)).doc
        return bool(doc and is_in_use(doc))

    async def _has_no_topics(self, chat: str) -> bool:
        with suppress(Trouble):
            if not (await self.api.call("getChat", chat_id=native(chat))).get("is_forum"):
                return True
            self._plain.pop(chat, None)
        return False
