"""All that is stored about a table, as one versioned document."""

from enum import IntEnum
from typing import NamedTuple

import msgspec
from msgspec import Struct, field

import fsm.charts  # noqa: F401  (a fight cannot be read before the systems are declared)
from bot.common.quiet_hours import QuietHours
from bot.engine import migration
from bot.engine.migration import FORMAT
from bot.engine.migration import Unreadable as Unreadable
from bot.engine.then import Intent, Open, Run
from bot.text.spans import Text, phrase
from bot.views.news import Line
from rules.fight import Effect, Fight
from rules.screen import Screen

HOUR = 3600


class Settings(Struct, omit_defaults=True):
    """Those that the rules do not read. Times are in seconds, and 0 is off."""

    own_dice: bool = True
    pin: bool = False
    autoroll: int = 4 * HOUR
    remind: int = 12 * HOUR
    deadline: int = 0
    # With none, the language that the table was opened in, and UTC.
    language: str = ""
    timezone: str = ""
    trust: bool = False


class Absence(Struct, omit_defaults=True):
    """What is kept for someone who is away or has left."""

    effects: list[Effect] = []
    # The round, and the turns ended and begun, when play went past their turn.
    passed: tuple[int, int, int] | None = None
    # Whether that rolled dice.
    rolled: bool = False
    # Removed by the GM.
    barred: bool = False


class Detour(Struct, omit_defaults=True):
    """How the fight moved on when someone stepped out, so that it can be moved back."""

    # Each of the fight's fields that changed, as JSON.
    was: dict[str, str]
    round_began: float
    round_lengths: list[int]
    # Of what they became. Once that differs, play has gone on.
    digest: int = 0
    # Dying timers that a round's end ran down: what each was, and what it became.
    timers: dict[int, tuple[int, int]] = {}


class Game(Struct, omit_defaults=True):
    """The public part of what undo restores."""

    fight: Fight = field(default_factory=Fight)
    settings: Settings = field(default_factory=Settings)
    # When those who are away come back.
    returns: dict[int, float] = {}
    began: float = 0
    round_began: float = 0
    # In seconds, for the latest rounds that are over.
    round_lengths: list[int] = []
    absences: dict[int, Absence] = {}
    detour: Detour | None = None


class Member(Struct, omit_defaults=True):
    name: str
    handle: str = ""
    quiet: QuietHours | None = None
    # How long the log was after their last move.
    seen: int = 0
    # Commands given lately, and when that was last counted.
    busy: tuple[float, float] = (0, 0)
    # Whether their private chat knows of this table.
    seated: bool = False
    # Told that a secret of theirs has stayed in the group.
    warned: bool = False


class Step(Struct, array_like=True):
    """The label on an undo step. What it restores is stored apart, and fetched only to undo."""

    number: int
    by: str
    secret: bool
    rolled: bool
    by_gm: bool
    # It played a turn that someone else had declared.
    played_for_others: bool = False


class Card(Struct, omit_defaults=True):
    slot: str
    wait: str
    label: str
    pinned: bool = False
    pinging: bool = True
    awaited: list[str] = []
    story: list[Line] = []
    # How much of the story the card opened with.
    opening: int = 0
    # What each button or reaction on it does.
    offers: dict[str, Run] = {}
    page: int = 0
    posted: float = 0
    had_news: float = 0
    digest: int = 0
    # Those already told that their reaction was refused.
    told: list[str] = []
    # Whom each digit has stood for under this stamp, in order.
    numbered: list[str] = []
    # Whether it waits for a turn, and not for a roll or the like.
    for_a_turn: bool = False
    # Whether the last foe has fallen, and the GMs whom this card pinged about that.
    won: bool = False
    hailed: list[str] = []
    tip: Text = []


class Menu(Struct, omit_defaults=True):
    """A menu or a question that is open, for one person in one chat."""

    user: str
    private: str = ""
    slot: str = ""
    # Names it in a tap.
    key: str = ""
    # What opened it, to ask again after a refusal.
    page: Open | None = None
    intents: list[Intent] = []
    labels: list[str] = []
    # Which of the picks lapse when the card's stamp moves on.
    timely: list[int] = []
    blank: Open | Run | None = None
    counts: bool = False
    lasting: bool = False
    # Sent to its user in private, who had not asked for it. Then `private` is only their id.
    unasked: bool = False
    stamp: int = 0
    era: int = 0
    at: float = 0


class ElapsedTime(NamedTuple):
    """In seconds: how much of a wait is settled, how long it ran, and how long it stood today."""

    passed: int = 0
    ran: int = 0
    stood: int = 0


class SuspendedClock(Struct, array_like=True):
    """The clock of a wait that a player moved the fight on from, and may yet bring back."""

    wait: str
    by: str
    turns: int
    # When it was stopped; 0 if it runs on.
    stopped: float
    since: float
    start: float
    tally: ElapsedTime | None
    claimed: list[int]
    tallies: dict[int, ElapsedTime] = {}


class Clock(Struct, omit_defaults=True):
    since: float = 0
    # Timers count from here: it is later than `since` after a claim, a pause or a new setting.
    start: float = 0
    # How often each has been reminded in this wait, and when last.
    reminded: dict[str, tuple[int, float]] = {}
    nudged: float = 0
    paused: bool = False
    # Paused by the bot, so that any move resumes it.
    dozing: bool = False
    # The first round that can pass whole with no human input.
    unattended_round: int = 0
    # Up to when the time that a card went unseen has been given back.
    given_back: float = 0
    # When those awaited were told of an outage, and before when they are then not overdue.
    owned_up: float = 0
    grace: float = 0
    tally: ElapsedTime | None = None
    # Those who have claimed a turn in this wait.
    claimed: list[int] = []
    left: list[SuspendedClock] = []
    # Among turns side by side each creature has a tally of its own, counted from the same start.
    tallies: dict[int, ElapsedTime] = {}
    # Declared turns are due that the last input had no budget left to play.
    unfinished: bool = False

    def no_sooner(self, at: float) -> float:
        return max(at, self.grace) if self.owned_up > self.since else at


class CommandResult(IntEnum):
    REFUSED = 0
    PLAYED = 1
    # Its author has been told that editing it is no use.
    TOLD = 2


class Typed(Struct, array_like=True):
    """What came of a typed message, in case it is edited. The first three are hashes."""

    key: bytes
    by: int
    digest: int
    sent: float
    result: CommandResult


class Table(Struct):
    format: int = FORMAT
    game: Game = field(default_factory=Game)
    screen: Screen = field(default_factory=Screen)
    # Each GM, and the first step that they may undo.
    gms: dict[str, int] = {}
    members: dict[str, Member] = {}
    steps: list[Step] = []
    undone: list[Step] = []
    # What steps are packed against, by the number of the first that is.
    bases: dict[int, bytes] = {}
    # Numbers steps, declarations and hidden foes. Never shown: secrets move it.
    serial: int = 0
    title: str = ""
    fights: int = 0
    # How often each has used /roll, which no undo takes back.
    thrown_aside: dict[str, int] = {}
    stamp: int = 0
    card: Card | None = None
    clock: Clock = field(default_factory=Clock)
    logged: int = 0
    # Commands posted anonymously, waiting for someone to tap them.
    unsigned: dict[str, str] = {}
    forgetting: tuple[str, float] | None = None
    bot_is_absent: bool = False
    # Declarations that an undo has put up too soon, and the count of turns that each waits for.
    held_back: dict[int, int] = {}
    # Standing orders that pass over one turn: the fight, the round, and the turns spent before it.
    held_orders: dict[int, tuple[int, int, int]] = {}
    menus: list[Menu] = []
    # The language of whoever opened the first fight, unless that was English.
    opened_in: str = ""
    typed: list[Typed] = []
    # Every command sent since then is in `typed`.
    typed_since: float = 0
    # The channel post in whose comments the table is played.
    beneath: str = ""
    # When to ask again whether the author of a declared turn is still in the group.
    recheck: float | None = None
    # The GM who left the table with none, and so may come back to its secrets.
    resigned: str = ""
    # When a card was last posted again because chatter had buried it.
    resurfaced: float = 0
    # The tips that its first fight has given. None, once that is over.
    explained: list[str] | None = None
    # A digest of the map as the group last saw it.
    map_shown: int = 0

    def next_serial(self) -> int:
        self.serial += 1
        return self.serial

    def member(self, user: str) -> Member:
        # An undo can give a character back to someone whom the table has since forgotten.
        return self.members.get(user) or self.members.setdefault(user, Member(phrase("someone")))

    def name_of(self, user: str) -> str:
        return self.member(user).name


_DECODER = msgspec.json.Decoder(Table)
encode = msgspec.json.Encoder().encode


def load(stored: bytes | None) -> Table:
    if stored is None:
        return Table()
    try:
        return _DECODER.decode(migration.document(stored))
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Unreadable("it is damaged") from error


def is_in_use(stored: bytes) -> bool:
    try:
        return load(stored).fights > 0
    except Unreadable:
        return True
