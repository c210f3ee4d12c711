"""What passes between the platforms and everything else: one kind of input, one kind of post.

Tables, chats and users are named `platform:id`. A topic or thread adds a space and its own id.
"""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from msgspec import Struct

from bot.text.spans import Text

IMPORT_BYTES = 1_000_000
ANY_MENU = "*"


def platform_of(name: str) -> str:
    return name.partition(":")[0]


def chat_of(table: str) -> str:
    return table.partition(" ")[0]


def native(name: str) -> str:
    """A chat's or a user's id as its platform writes it."""
    return chat_of(name).partition(":")[2]


def thread_of(table: str) -> str:
    return table.partition(" ")[2]


class Person(NamedTuple):
    id: str
    name: str
    handle: str = ""


class Access(Enum):
    """What a group lets someone do just now."""

    # The platform did not answer.
    UNKNOWN = auto()
    OUT = auto()
    READS = auto()
    POSTS = auto()

    @property
    def reads(self) -> bool:
        return self in (Access.READS, Access.POSTS)


class Signal(Enum):
    """An input that no one typed."""

    # The text may say when the latest gap ended in which taps were dropped.
    TIMER = auto()
    ADDED = auto()
    REMOVED = auto()
    MOVED = auto()
    # The text says which card.
    CARD_DELETED = auto()
    # Chatter has pushed a card out of sight, and has died down. The text says which.
    CARD_BURIED = auto()
    # For a topic or thread: the bot is in its chat again.
    BACK = auto()
    # A card has gone out late. The text says since when it was unseen.
    DELIVERED = auto()
    # A message with a secret in it is still in the group. The text says whose it is.
    NOT_DELETED = auto()
    # The stored table has gone back in time.
    REWOUND = auto()


@dataclass(slots=True)
class Input:
    # The same on redelivery, and never the same otherwise.
    id: str
    table: str
    # None for a signal, and for someone who posts as the group or as a channel.
    user: Person | None = None
    text: str = ""
    # `stamp:command` from a button, or `stamp:@emoji` from a reaction.
    tap: str = ""
    signal: Signal | None = None
    # The private chat in which this was said, if it was.
    private: str = ""
    message: str = ""
    # What the chat is called, for a GM who picks among tables.
    title: str = ""
    # People mentioned, by the words that stand for them in the text.
    mentions: tuple[tuple[str, Person], ...] = ()
    replied_to: Person | None = None
    # How the platform can find a file that came with it.
    attachment: str = ""
    # Whether the platform can show a tap's answer without posting.
    has_toast: bool = False
    metered: bool = True
    # The speaker's own, as an IETF tag, where the platform tells it.
    language: str = ""
    # For words that are no command: which message of ours they reply to; or else `ANY_MENU`, if
    # they are meant for whatever menu the speaker has open in that chat.
    replies_to: str = ""
    answers: str = ""
    # Whether menus are shown there as numbered lists, so that a number can mean an entry.
    sees_numbers: bool = True
    # Whether even an edit or a reaction is dear there, and a finished menu turns into its result.
    frugal: bool = False
    # By the platform's clock: when the message was first sent and, if this is an edit, edited.
    sent: float = 0
    edited: float = 0
    # The post in whose comments it was said, or "" for none. None if there is no telling.
    beneath: str | None = None
    # In private: whether the group has muted them; and what heads answers, if they have several.
    muted: bool = False
    heading: str = ""
    # For a message of a kind that the bot cannot read: what to answer, as a template.
    unreadable: str = ""

    @property
    def is_an_answer(self) -> bool:
        return bool(self.replies_to or self.answers) and not self.tap


class Button(NamedTuple):
    label: str
    data: str


class Reaction(NamedTuple):
    emoji: str
    label: str
    typed: str
    seeded: bool


class Kind(StrEnum):
    CARD = "card"
    HISTORY = "history"
    NEWS = "news"
    REPLY = "reply"
    # Pings for which the card had no room, on platforms that limit them.
    OVERFLOW = "overflow"
    PICTURE = "picture"


class Picture(Struct, omit_defaults=True, gc=False):
    """What to draw. It is drawn only as it is sent, and a newer one takes its place until then."""

    sketch: str
    # In place of it, where a chat takes no pictures.
    words: Text = []
    backdrop: str = ""
    # Then it is a new message, sent at once. Any other waits a moment for further moves.
    asked: bool = False
    # The message in its chat that led to it, if one did.
    after: str = ""


class Post(Struct, omit_defaults=True, gc=False):
    kind: Kind
    text: Text = []
    pings: list[str] = []
    buttons: list[list[Button]] = []
    # For platforms without buttons.
    reactions: list[Reaction] = []
    stamp: int = 0
    # Names the message, through all of a card's edits.
    slot: str = ""
    # The card's first wording, not an edit of it.
    fresh: bool = False
    # An edit that only repeats the chat. It waits a moment for a move that would replace it.
    unhurried: bool = False
    pin: bool = False
    # History that the next card makes plain anyway: not worth a message of its own.
    minor: bool = False
    # A user or private chat, in place of the table; and what to tell the table if that fails.
    to: str = ""
    fallback: Text = []
    reply_to: str = ""
    file: tuple[str, str] | None = None
    # With one, the text is its caption.
    picture: Picture | None = None
    at: float = 0
    # For a menu or a question: what names it in a tap, and the one person who may answer.
    menu: str = ""
    aimed: str = ""
    # If it takes typed words, an example of them.
    asks: str = ""
    # A menu that will be edited or taken away; and the order to take it away.
    open: bool = False
    gone: bool = False
    # What came of a menu that is gone, for where a deletion would leave a stub.
    upshot: Text = []
    # `primary`, `success` or `danger`, by a button's data.
    styles: dict[str, str] = {}
    # Whether the table's clocks stand still until it is delivered.
    holds_clocks: bool = False
    # Made by a timer, so that no one is watching for it.
    unasked: bool = False
    # Where the platform can, this emoji on the message in `reply_to` stands in for the words.
    react: str = ""
    # A message of ours that it takes the place of, where the platform can.
    replaces: str = ""
    # Asked for by someone who made no move and is no GM, so it is the first to wait in a flood.
    spare: bool = False
    # Whose input it came of. Senders take turns.
    by: str = ""
    # If it holds the clocks: a delay of fewer seconds than this is not given back.
    leeway: float = 0
    # No words, but the order to delete this message of `aimed`, which holds a secret.
    deletes: str = ""
    # For the few words that a platform adds. With none, English.
    language: str = ""

    @property
    def lives_on(self) -> bool:
        """Whether its message must be remembered, for what is done to it next."""
        return self.kind is Kind.CARD or self.open


class Want(Enum):
    """What a command may need that is too costly to fetch for every input."""

    IS_ADMIN = auto()
    FILE = auto()
    # The input's attachment, or the file that the key names, scaled down to be stored.
    PICTURE = auto()
    PERSON = auto()
    STEP = auto()
    LOG = auto()
    SAVES = auto()
    # Of the speaker's bestiary: all its fields; and the values of those that the key has, a line
    # each. None if it is out of reach.
    BESTIARY = auto()
    MONSTERS = auto()
    # A file, read as a book of stat blocks.
    BOOK = auto()
    MESSAGE = auto()
    STEPS = auto()
    # The `Access` of the user whom the key names.
    ACCESS = auto()


class Need(Exception):
    """Stops the pure code, so that its caller can fetch something and run it again."""

    def __init__(self, want: Want, key: str = "") -> None:
        self.want, self.key = want, key
