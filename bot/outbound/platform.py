"""What a chat platform must do, and the ways in which a call to one can fail."""

import math
from abc import ABC, abstractmethod
from asyncio import IncompleteReadError
from functools import cached_property
from typing import TYPE_CHECKING, Any

from aiohttp import ClientResponse

from bot.chat import Input, Kind, Post, Want
from bot.common.backoff import RetryAfter
from bot.features.maps.pictures import Drawn
from bot.inbound.dispatcher import Dispatcher
from bot.outbound.health import Health
from bot.outbound.pacing import Pacer
from bot.outbound.scroll import Scroll
from bot.text.spans import say

if TYPE_CHECKING:
    from aiohttp.web import Request, RouteDef


class Trouble(Exception):
    pass


class Later(Trouble, RetryAfter):
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class Unreachable(Trouble):
    """Worth trying again. The call may even have gone through."""


class InDoubt(Unreachable):
    """A send may have gone through, and the platform would not know it again for the same one."""


class Gone(Trouble):
    """The message is no longer there."""


class Barred(Trouble):
    """The bot is not in that chat, or may not write to that person."""


class Muted(Trouble):
    """The bot is in that chat, but may not write there for now: a closed topic, say."""


class Moved(Trouble):
    def __init__(self, chat: str) -> None:
        self.chat = chat


class Hopeless(Trouble):
    """It would be refused again."""


class Platform(ABC):
    name: str
    pacer: Pacer
    # Whether only the worker that listens can send.
    needs_one_worker = False
    # Whether taking a menu away counts against the rate limit, and so waits for all else.
    tidies_last = False
    can_send = False
    # Whether all that was said while no one listened has been handled.
    caught_up = False
    # After this many seconds with no one caught up, a tap may have been dropped unread.
    drops_taps_after = math.inf

    @cached_property
    def health(self) -> Health:
        return Health()

    @cached_property
    def scroll(self) -> Scroll:
        return Scroll()

    @abstractmethod
    async def check(self) -> list[str]:
        """What the host should know; or raise `Misconfigured` or `Unreachable`."""

    @abstractmethod
    async def open(self, dispatcher: Dispatcher) -> None: ...

    @abstractmethod
    async def listen(self) -> None:
        """Feed the engine until cancelled. Only one worker at a time is asked to."""

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def fetch(self, want: Want, key: str, input: Input) -> Any: ...

    @abstractmethod
    async def send(self, table: str, post: Post) -> tuple[str, bool]:
        """The message's id, and whether it is sure to hold this wording and not an earlier one."""

    @abstractmethod
    async def edit(self, table: str, message: str, post: Post, version: int) -> None: ...

    @abstractmethod
    async def do_chore(self, table: str, message: str, chore: str) -> None: ...

    async def send_picture(self, table: str, post: Post, drawn: Drawn) -> str:
        """The message's id. Raises `Hopeless` where it must be words instead."""
        raise Hopeless("no pictures")

    async def bot_id(self) -> str:
        """Names the bot's account, whatever its token or device. It must change nothing."""
        return ""

    async def probe(self) -> None:
        """Make one cheap call, which tells `health` how it went. It may raise `Trouble`."""
        await self.check()

    async def has_unread(self, table: str) -> bool:
        """Whether something said there has been taken from the platform but not yet handled."""
        return False

    def has_more_in_hand(self, table: str) -> bool:
        """Asked while an input is handled: whether another for its chat is waiting behind it."""
        return False

    async def delete(self, table: str, message: str, post: Post) -> None:
        """Take away a menu that is done with. `post.to` is its chat, if that is a private one."""
        await self.edit(table, message, Post(post.kind, say("✓"), slot=post.slot, to=post.to), 0)

    def chores(self, post: Post, done: list[str]) -> list[str]:
        """What is still to be done to a message once it is sent."""
        if post.kind is Kind.CARD:
            return ["pin"] * (post.pin and "pin" not in done)
        return ["unpin"] * ("pin" in done and "unpin" not in done)

    def is_worth_sending(self, post: Post) -> bool:
        return not post.minor

    def routes(self) -> list["RouteDef"]:
        return []


async def read_at_most(message: "ClientResponse | Request", most: int) -> bytes:
    """A byte more, if there is more, so that the reader can tell."""
    try:
        return await message.content.readexactly(most + 1)
    except IncompleteReadError as whole:
        return whole.partial
