"""One input at one table: what has come of it so far, and the parts that act on it."""

from dataclasses import dataclass, field
from typing import Any

from bot.chat import Button, Input, Need, Person, Post, Want
from bot.engine import people
from bot.engine.parts.dice import TableDice
from bot.engine.parts.machine import Machine
from bot.engine.parts.narration import Narration
from bot.engine.parts.replies import Replies
from bot.engine.parts.rights import Rights
from bot.engine.parts.savepoints import Savepoints
from bot.engine.state import Table
from bot.text.message import ParsedCommand
from bot.text.spans import Span, Text
from bot.views.news import Line
from rules.creatures import Creature
from rules.dice import Formula, Throw
from rules.fight import Event, Fight, Move

Known = dict[tuple[Want, str], Any]


@dataclass
class Outcome:
    """Everything that one input changes. It is committed whole or not at all."""

    ok: bool = True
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
    outcome: Outcome = field(default_factory=Outcome)
    lines: list[Line] = field(default_factory=list)
    rolled: bool = False
    # Declarations that were played, which an undo does not bring back.
    played: list[int] = field(default_factory=list)
    is_a_step: bool = True
    # Whatever the fight waits for now, it is a new wait.
    new_wait: bool = False
    repost: bool = False
    slots: int = 0
    savepoints: Savepoints = field(default_factory=Savepoints)
    from_a_menu: bool = False
    # The page that a command leads on to.
    opens: str = ""
    # A lone command that has passed the check of rights: if it is refused, it may lack something.
    trying: ParsedCommand | None = None
    # The lines that put the rules' events into words; and what only the log has yet to hear.
    reported: list[tuple[Line, Event]] = field(default_factory=list)
    for_the_log: list[Text] = field(default_factory=list)
    # Who was up before someone stepped out or back, until the fight is next settled.
    were_up: list[Creature] | None = None
    # Of the cost that `bot.engine.work` counts, what the lines and posts do not show.
    work: int = 0
    # In the group's hearing. It is a step even if nothing changed, or an undo would tell.
    handled_a_secret: bool = False
    # What may be the GM's commands, if they were typed in the group.
    overheard: list[ParsedCommand] = field(default_factory=list)

    @property
    def fight(self) -> Fight:
        return self.table.game.fight

    @property
    def tapped(self) -> bool:
        return bool(self.input.tap)

    def need(self, want: Want, key: str = "") -> Any:
        if (want, key) not in self.known:
            raise Need(want, key)
        return self.known[want, key]

    def meet(self, person: Person) -> None:
        people.meet(self.table, person)

    @property
    def rights(self) -> Rights:
        return Rights(self.table, self.input)

    @property
    def dice(self) -> TableDice:
        return TableDice(self)

    @property
    def narration(self) -> Narration:
        return Narration(self.table, self.lines, self.reported)

    @property
    def replies(self) -> Replies:
        return Replies(self)

    @property
    def machine(self) -> Machine:
        return Machine(self)

    # What commands ask of the parts most often, for short.

    @property
    def user(self) -> str:
        return self.rights.user

    @property
    def is_gm(self) -> bool:
        return self.rights.is_gm

    @property
    def behind_the_screen(self) -> bool:
        return self.rights.behind_the_screen

    def owns(self, creature: Creature) -> bool:
        return self.rights.owns(creature)

    def must_control(self, creatures: list[Creature]) -> None:
        self.rights.must_control(creatures)

    def own_party(self) -> list[Creature]:
        return self.rights.own_party()

    def roll(self, formula: Formula, purpose: str, by: Creature | None = None) -> list[Throw]:
        return self.dice.roll(formula, purpose, by)

    def hit_points(self, formula: Formula) -> int:
        return self.dice.hit_points(formula)

    def tell(self, text: Text, **how: bool) -> None:
        self.narration.tell(text, **how)

    def note(self, text: Text) -> None:
        self.narration.note(text)

    def announce(self, text: Text, pings: list[str] | None = None) -> None:
        self.replies.announce(text, pings)

    def reply(self, text: Text, buttons: list[list[Button]] | None = None) -> None:
        self.replies.reply(text, buttons)

    def mentions(self, users: list[str]) -> list[Span]:
        return self.replies.mentions(users)

    def slot(self) -> str:
        return self.replies.slot()

    def fire(self, trigger: str, move: Move | None = None) -> None:
        self.machine.fire(trigger, move)

    def settle(self) -> None:
        self.machine.settle()

    def catch_up(self) -> None:
        self.machine.catch_up()
