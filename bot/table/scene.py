"""One input at one table: who is speaking, what they may do, and what has come of it so far."""

from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any

from bot.chat import Button, Input, Kind, Need, Person, Post, Want
from bot.chat.text import Refusal, Span, Text, clip, join, mention, split
from bot.parsing.words import tidy
from bot.table.state import Table
from bot.views import news
from bot.views.news import Line
from fsm import runner
from fsm.chart import Phase, Trigger
from rules import dice, limits
from rules.creatures import Creature, Side
from rules.events import FightEnded, Rolled, RoundEnded, RoundOpened
from rules.fight import Fight, Move

Known = dict[tuple[Want, str], Any]

ROUNDS_TIMED = 12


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
    saves: dict[str, bytes | None] = field(default_factory=dict)


@dataclass
class Scene:
    table: Table
    input: Input
    now: float
    # Fresh and secret. The only randomness that there is, so that running again is safe.
    entropy: str
    known: Known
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
        return self.is_gm and bool(self.input.private)

    @property
    def tapped(self) -> bool:
        return bool(self.input.tap)

    def need(self, want: Want, key: str = "") -> Any:
        if (want, key) not in self.known:
            raise Need(want, key)
        return self.known[want, key]

    def meet(self, person: Person) -> None:
        member = self.table.member(person.id)
        member.name = clip(tidy(person.name), 32) or "someone"
        member.handle = person.handle

    def slot(self) -> str:
        """A name for a new message: the same if this input runs again, and never otherwise."""
        self.slots += 1
        return blake2b(f"{self.input.id} {self.slots}".encode(), digest_size=8).hexdigest()

    def owns(self, creature: Creature) -> bool:
        """The GM owns the foes, and whoever has no player."""
        return creature.owner == self.user if creature.owner else self.is_gm

    def must_control(self, creatures: list[Creature]) -> None:
        for creature in creatures:
            if not self.is_gm and not self.owns(creature):
                whose = self.table.name_of(creature.owner) if creature.owner else "the GM"
                raise Refusal("{} is played by {}, not by you.", creature.name, whose)

    def own_party(self) -> list[Creature]:
        return [c for c in self.fight.present(Side.PARTY) if c.owner == self.user]

    def fire(self, trigger: Trigger, move: Move | None = None) -> None:
        runner.fire(self.fight, trigger, move or Move())
        self.catch_up()

    def settle(self) -> None:
        runner.settle(self.fight)
        self.catch_up()

    def roll(self, formula: dice.Formula, purpose: str) -> list[dice.Throw]:
        if not any(term.sides for term in formula):
            return dice.throw(formula, dice.Dice())
        self.rolled = True
        if not self.fight.seed:
            return dice.throw(formula, self.fresh_dice())
        if not self.behind_the_screen:
            return dice.throw(formula, self.fight.dice("table", purpose))
        thrown = self.table.screen.thrown
        thrown[purpose] = thrown.get(purpose, 0) + 1
        return dice.throw(formula, dice.Dice(self.fight.seed, "screen", purpose, thrown[purpose]))

    def fresh_dice(self) -> dice.Dice:
        self.table.rolls += 1
        return dice.Dice(self.entropy, self.table.rolls)

    def hit_points(self, formula: dice.Formula) -> int:
        points = dice.total(self.roll(formula, "hit points"))
        if points < 1 and not any(term.sides for term in formula):
            raise Refusal("hp must be at least 1.")
        return min(limits.NUMBER, max(1, points))

    def note(self, text: Text) -> None:
        """Tell of a change that the setup card shows anyway."""
        self.tell(text, live=runner.phase(self.fight) is not Phase.SETUP)

    def tell(self, text: Text, **how: bool) -> None:
        """Add to the story that the card and the log tell."""
        self.lines.append(Line(text, **how))

    def announce(self, text: Text, pings: list[str] | None = None) -> None:
        """Post a message of its own."""
        for part in split(text):
            self.outcome.posts.append(Post(Kind.NEWS, part, pings or []))

    def reply(self, text: Text, buttons: list[list[Button]] | None = None) -> None:
        """Answer the speaker, where they spoke."""
        self.outcome.reply = join([self.outcome.reply, text]) if self.outcome.reply else text
        if self.input.has_toast and not buttons:
            return
        to, asked = self.input.private, self.input.message
        for part in split(text):
            self.outcome.posts.append(
                Post(Kind.REPLY, part, buttons=buttons or [], to=to, reply_to=asked)
            )

    def mentions(self, users: list[str]) -> list[Span]:
        return [mention(user, self.table.name_of(user)) for user in users]

    def catch_up(self) -> None:
        """Put into words what the rules have done since we last looked."""
        events, self.fight.events = self.fight.events, []
        for event in events:
            self.rolled |= isinstance(event, Rolled)
            self._time_rounds(event)
            self.lines.append(news.of(event))

    def _time_rounds(self, event: object) -> None:
        game = self.table.game
        if isinstance(event, RoundEnded | FightEnded) and game.round_began:
            length = int(self.now - game.round_began)
            game.round_lengths = [*game.round_lengths, length][-ROUNDS_TIMED:]
            game.round_began = 0
        if isinstance(event, RoundOpened):
            game.round_began = self.now
