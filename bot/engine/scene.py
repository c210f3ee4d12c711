"""One input at one table, and what has come of it so far."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any, TypeVar, cast

from bot.chat import Button, Input, Kind, Need, Post, Want
from bot.engine.state import Table
from bot.text import language
from bot.text.spans import Text, join, split
from bot.views import news
from bot.views.news import Line
from fsm import runner
from fsm.chart import Phase
from rules.fight import Event, Fight

# What has been fetched or read for an input, and is kept for when it runs again.
Known = dict[tuple[object, ...], Any]
_Read = TypeVar("_Read")
_Event = TypeVar("_Event", bound=Event)


@dataclass
class Outcome:
    """Everything that one input changes. It is committed whole or not at all."""

    ok: bool = True
    # All that has happened, in order, each with the line that tells of it if one does.
    events: list[tuple[Event, Line | None]] = field(default_factory=list)
    # The story of the move, for the card and the log to tell.
    lines: list[Line] = field(default_factory=list)
    # Of the cost that `work` counts, what the lines and posts do not show.
    work: int = 0
    reply: Text = field(default_factory=list)
    toast: str = ""
    posts: list[Post] = field(default_factory=list)
    # With none, the stored table is kept as it is.
    table: Table | None = None
    due: float | None = None
    steps: dict[int, bytes | None] = field(default_factory=dict)
    log: str = ""
    # Only /forget sets this.
    erase: bool = False
    # For the speaker's and others' private chats, which are stored apart.
    seated: list[str] = field(default_factory=list)
    # The speaker has a seat, and used it in the group.
    plays_here: bool = False
    saves: dict[str, bytes | None] = field(default_factory=dict)
    monsters: dict[str, bytes | None] = field(default_factory=dict)
    # A picture to store beside the table, and its id.
    backdrop: tuple[str, bytes] | None = None
    # The one among the posts that asks the speaker something.
    menu: Post | None = None


@dataclass
class Scene:
    table: Table
    input: Input
    now: float
    # Fresh and secret. The only randomness that there is, so that running again is safe.
    entropy: str
    known: Known
    # The least that a new card's stamp may be: the time, so that none ever comes round again.
    stamp: int = 0
    # When a refused message is played again, the savepoint to stop at.
    stop_at: int = 0
    outcome: Outcome = field(default_factory=Outcome)

    @property
    def fight(self) -> Fight:
        return self.table.game.fight

    @property
    def user(self) -> str:
        return self.input.user.id if self.input.user else ""

    @property
    def is_gm(self) -> bool:
        return self.user in self.table.gms

    @property
    def behind_the_screen(self) -> bool:
        return bool(self.input.private) and self.is_gm

    @property
    def tapped(self) -> bool:
        return bool(self.input.tap)

    def need(self, want: Want, key: str = "") -> Any:
        if (want, key) not in self.known:
            raise Need(want, key)
        return self.known[want, key]

    def read_once(self, read: Callable[..., _Read], *typed: Hashable) -> _Read:
        """For a dear reading that comes before a `need`. The caller must leave it unchanged."""
        if (key := (read, language.current(), *typed)) not in self.known:
            self.known[key] = read(*typed)
        return cast(_Read, self.known[key])

    def record(self, event: Event) -> None:
        self.outcome.events.append((event, None))

    def report(self, event: Event) -> None:
        """Record it, and tell of it too."""
        line = news.of(event)
        self.outcome.events.append((event, line))
        self.outcome.lines.append(line)

    def happened(self, *kinds: type[_Event]) -> list[_Event]:
        return [event for event, _ in self.outcome.events if isinstance(event, kinds)]

    def tell(self, text: Text, **how: bool) -> None:
        self.outcome.lines.append(Line(text, **how))

    def note(self, text: Text, corrects: bool = False) -> None:
        """Tell of a change that the setup card shows anyway. History leaves out corrections."""
        in_play = runner.phase(self.fight) is not Phase.SETUP
        self.tell(text, live=in_play, kept=in_play and not corrects)

    def announce(self, text: Text, pings: list[str] | None = None) -> None:
        """Post a message of its own."""
        for part in split(text):
            self.outcome.posts.append(Post(Kind.NEWS, part, pings or []))

    def reply(self, text: Text, buttons: list[list[Button]] | None = None) -> None:
        """Answer the speaker, where they spoke."""
        input, outcome = self.input, self.outcome
        outcome.reply = join([outcome.reply, text]) if outcome.reply else text
        if input.has_toast and not buttons:
            return
        to, asked = input.private, input.message
        for part in split(text):
            outcome.posts.append(
                Post(Kind.REPLY, part, buttons=buttons or [], to=to, reply_to=asked)
            )

    def whisper(self, user: str, text: Text, fallback: Text | None = None) -> None:
        """Write to someone in private. The table gets the `fallback`, if any, where that fails."""
        for part in split(text):
            self.outcome.posts.append(Post(Kind.REPLY, part, to=user, fallback=fallback or []))
            fallback = None

    def slot(self, name: str) -> str:
        """An id for a new message: the same if this input runs again, and never otherwise."""
        return blake2b(f"{self.input.id} {name}".encode(), digest_size=8).hexdigest()
