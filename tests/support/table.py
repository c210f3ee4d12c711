"""A table played through the real engine and a real Redis. Lines are as in `whosup play`."""

import re
from dataclasses import dataclass, field
from itertools import count
from textwrap import dedent

from bot.chat import ANY_MENU, Access, Input, Kind, Person, Signal, Want
from bot.common import metrics
from bot.engine import state
from bot.inbound import chatter
from bot.inbound.dispatcher import Dispatcher
from bot.platforms import tapping
from bot.platforms.terminal import SEEDED_START, fight_as_json
from bot.store import whole
from bot.text import times
from bot.text.spans import Style, plain
from fsm import runner
from tests.support.store import shared

_NUMBERS = count(1)
# What a sentence shows where a value never reached it.
_UNFILLED = re.compile(r"\{\w*\}|\bNone\b(?! of)")


@dataclass
class Said:
    ok: bool = True
    reply: str = ""
    posts: list = field(default_factory=list)

    @property
    def public(self):
        return [post for post in self.posts if not post.to and post.kind is not Kind.REPLY]

    @property
    def text(self):
        return "\n".join(plain(post.text) for post in self.public)

    @property
    def menu(self):
        """The labels of the buttons that came with the answer."""
        replies = [post for post in self.posts if post.kind is Kind.REPLY]
        return [button.label for post in replies for row in post.buttons for button in row]

    @property
    def pinged(self):
        new = [post for post in self.public if post.fresh or post.kind is not Kind.CARD]
        return list(dict.fromkeys(user.partition(":")[2] for post in new for user in post.pings))


class Table:
    def __init__(self, script="", seed=1):
        self.now, self.seed, self.inputs = SEEDED_START, seed, 0
        self.doc = self.live = self.file = None
        self.access, self._may_echo = {}, False
        self._sit_down(shared().run(shared().empty_database()))
        self.play(script)

    def _sit_down(self, redis):
        self.name = f"test:{next(_NUMBERS)}"
        shared().in_use[self] = redis
        self.dispatcher = Dispatcher(
            redis, self, None, clock=lambda: self.now, entropy=lambda: f"seed {self.seed}"
        )

    def __copy__(self):
        """The same table in another chat, to try something on."""
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        other._sit_down(self.dispatcher.redis)
        shared().run(_copy(self.dispatcher.redis, self.name, other.name))
        return other

    def take_over(self, stored):
        """Play on from a table's keys, as `whole.read` gives them."""
        shared().run(whole.write(self.dispatcher.redis, self.name, stored))
        self.doc = stored.fields[b"doc"]

    def play(self, script):
        """Every line must be accepted. Returns what came of the last."""
        said = Said()
        for line in filter(None, map(str.strip, dedent(script).splitlines())):
            said = self.say(line)
            assert said.ok, f"{line!r} was refused: {said.reply}"
        return said

    def refuses(self, line, why=""):
        before = self.all_that_counts()
        said = self.say(line)
        assert not said.ok, f"{line!r} was accepted"
        assert why in said.reply, said.reply
        assert self.all_that_counts() == before
        assert not said.public
        return said.reply

    def say(self, line):
        if line.startswith("wait "):
            return self.wait(times.duration(line[5:]))
        speaker, marks, text = re.fullmatch(r"(\w+)((?: \(\w+\))*): (.*)", line, re.S).groups()
        private = "private" in marks
        input = Input("", self.name, person(speaker), text.replace("\\n", "\n"))
        input.private = input.user.id if private else ""
        if text.startswith("tap "):
            input.text, input.tap, input.has_toast = "", self.data(text[4:], input), True
        elif "reply" in marks:
            input.answers = ANY_MENU
        elif not chatter.hear(input, bool(private), lambda name: True):
            return Said()
        return self.feed(input)

    def wait(self, seconds):
        until, said = self.now + seconds, Said()
        while (due := self.due) is not None and due <= until:
            self.now = max(self.now, due)
            said.posts += self.ring().posts
        self.now = until
        return said

    def ring(self):
        return self.feed(Input("", self.name, signal=Signal.TIMER))

    def feed(self, input):
        self.inputs += 1
        input.id, input.table = f"input {self.inputs}", self.name
        faults = _faults()
        outcome = shared().run(self._handle(input))
        assert _faults() == faults, "the engine met a bug; its traceback is in the log"
        if outcome is None:
            return Said(ok=False)
        self._may_echo |= bool(self.file or re.search(r"[{}]|None", input.text))
        assert self._may_echo or not any(map(_UNFILLED.search, _words(outcome))), [*_words(outcome)]
        for post in outcome.posts:
            mentions = sum(span.style is Style.MENTION for span in post.text)
            assert mentions <= 5 or (post.kind is Kind.CARD and not post.pings), plain(post.text)
            if post.kind is Kind.CARD:
                self.live = post
            elif self.live and post.slot == self.live.slot:
                self.live = None
        return Said(outcome.ok, plain(outcome.reply), outcome.posts)

    async def _handle(self, input):
        outcome = await self.dispatcher.handle(input)
        self.doc = (await self.dispatcher.tables.load(self.name)).doc
        return outcome

    async def fetch(self, want, key, input):
        """What only a platform knows."""
        if want is Want.ACCESS:
            return self.access.get(key.partition(":")[2], Access.POSTS)
        if want is Want.IS_ADMIN:
            return input.user.name == "admin"
        return person(key.removeprefix("@")) if want is Want.PERSON else self.file

    def data(self, label, input=None):
        if re.match(r"\w+:(?! )", label):
            return label
        user, private = (input.user.id, input.private) if input else ("", "")
        keyboards = tapping.within_reach(self.state, user, bool(private))
        near = [button for buttons, chat in keyboards if chat == private for button in buttons]
        return next(button.data for button in near if label in button.label)

    def all_that_counts(self):
        """A refusal may use up the dice that it threw, and must change nothing else."""
        table = self.state
        table.game.fight.thrown, table.screen.thrown = {}, {}
        return state.encode((table.game, table.screen, table.gms, table.steps, table.stamp))

    @property
    def foe_hp(self):
        """Of those in the open, by id."""
        screen = self.state.screen
        return {c.id: hp for c in self.fight.creatures if (hp := screen.of_foe(c.id).hp)}

    def creature(self, name):
        return next(c for c in self.fight.creatures if c.name == name)

    def begin(self):
        """As far as the first turn, whether or not the system waits for rolls."""
        self.play("gm: /begin")
        if not self.up:
            self.play("gm: /next")
        return self

    def finish_round(self, favouring=()):
        """The GM plays whatever is on offer. Returns the turns, in order."""
        this_round, turns = self.round, []
        while self.round == this_round and self.phase != "round_end":
            if not self.up:
                self.play("gm: /next")
                continue
            if runner.wait(self.fight).side_by_side:
                # The shared buttons are the players' own.
                turns.append((self.acting or self.up)[:1])
                self.play(f'gm: /done "{turns[-1][0]}"')
                continue
            if rolls := [button for button in self.buttons if "Roll for" in button.label]:
                turns.append([rolls[0].label.partition("for ")[2]])
                self.play(f"gm: tap {rolls[0].data}")
                continue
            if not self.acting:
                self.play(f"gm: tap ✋ {next((n for n in self.up if n in favouring), '')}")
            turns.append(self.acting)
            self.play("gm: tap Done")
        return turns

    @property
    def due(self):
        return shared().run(self.dispatcher.tables.due(self.name))

    @property
    def log(self):
        return shared().run(self.dispatcher.tables.log(self.name))

    @property
    def steps(self):
        fields = shared().run(whole.read(self.dispatcher.redis, self.name)).fields
        return {int(name[5:]): step for name, step in fields.items() if name[:5] == b"step:"}

    @property
    def state(self):
        return state.load(self.doc)

    @property
    def fight(self):
        return self.state.game.fight

    @property
    def card(self):
        return plain(self.live.text)

    @property
    def buttons(self):
        return [button for row in self.live.buttons for button in row] if self.live else []

    @property
    def labels(self):
        return [button.label for button in self.buttons]

    @property
    def names(self):
        return [creature.name for creature in self.fight.present()]

    def __getattr__(self, name):
        """`phase`, `round`, `up`, `acting`, `acted` and `seized`, as `--json` gives them."""
        if name.startswith("_"):
            raise AttributeError(name)
        return fight_as_json(self.state)[name]


async def _copy(redis, old, new):
    await whole.write(redis, new, await whole.read(redis, old))


def _words(outcome):
    yield from (outcome.toast, outcome.log, plain(outcome.reply))
    for post in outcome.posts:
        yield plain(post.text)
        yield from (button.label for row in post.buttons for button in row)
        yield from (reaction.label for reaction in post.reactions)


def _faults():
    return metrics.FAULTS.labels("test")._value.get()


def person(name):
    return Person(f"test:{name}", name, f"@{name}")


def crypt(how="", then="", seed=1):
    """Three players, an ogre and nine goblins, in setup."""
    return Table(
        f"""
        gm: /fight {how}
        ann: /join Mira +5
        tom: /join Brak +2
        ysa: /join Ysolde +3
        gm: /foe Ogre
        gm: /minions 9 Goblin
        {then}
        """,
        seed,
    )


def rolled(mira=1, brak=1, ysolde=1, how="", then="", seed=1):
    """The crypt, with the first round's dice typed in."""
    table = crypt(how, then, seed)
    table.play(f"gm: /begin\nann: /seize {mira}\ntom: /seize {brak}\nysa: /seize {ysolde}")
    return table


def goblins(*numbers):
    return [f"Goblin {number}" for number in numbers]
