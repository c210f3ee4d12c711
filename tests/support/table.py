"""A table in memory, played through the real step. Lines are written as in `whosup play`."""

import re
from dataclasses import dataclass, field
from textwrap import dedent

from bot import commands
from bot.chat import Input, Kind, Need, Person, Signal, Want
from bot.parsing import times
from bot.platforms.terminal import SEEDED_START, fight_as_json
from bot.step import step
from bot.table import state
from bot.text import plain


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
    def pinged(self):
        new = [post for post in self.public if post.fresh or post.kind is not Kind.CARD]
        return list(dict.fromkeys(user.partition(":")[2] for post in new for user in post.pings))


class Table:
    def __init__(self, script="", seed=1):
        self.doc, self.steps, self.log, self.saves = None, {}, [], {}
        self.now, self.due, self.seed, self.inputs = SEEDED_START, None, seed, 0
        self.live = self.file = None
        self.play(script)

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
        speaker, private, text = re.fullmatch(r"(\w+)( \(private\))?: (.*)", line, re.S).groups()
        input = Input("", "test:table", person(speaker), text.replace("\\n", "\n"), metered=False)
        input.private = input.user.id if private else ""
        if text.startswith("tap "):
            input.text, input.tap, input.has_toast = "", self.data(text[4:]), True
        elif not commands.is_for_us(input.text, addressed=bool(private)):
            return Said()
        return self.feed(input)

    def wait(self, seconds):
        until, said = self.now + seconds, Said()
        while self.due is not None and self.due <= until:
            self.now = max(self.now, self.due)
            said.posts += self.ring().posts
        self.now = until
        return said

    def ring(self):
        return self.feed(Input("", "test:table", signal=Signal.TIMER))

    def feed(self, input):
        self.inputs += 1
        input.id, known = f"input {self.inputs}", {}
        while True:
            try:
                outcome = step(self.doc, input, self.now, f"seed {self.seed}", known)
                break
            except Need as need:
                known[need.want, need.key] = self._fetch(need, input)
        if outcome.erase:
            self.doc, self.steps, self.log = None, {}, []
        elif outcome.table:
            self.doc, self.due = state.encode(outcome.table), outcome.due
        self.steps = {n: s for n, s in (self.steps | outcome.steps).items() if s}
        self.saves = {n: s for n, s in (self.saves | outcome.saves).items() if s}
        self.log = [*self.log, outcome.log] if outcome.log else self.log
        for post in outcome.posts:
            if post.kind is Kind.CARD:
                self.live = post
            elif self.live and post.slot == self.live.slot:
                self.live = None
        return Said(outcome.ok, plain(outcome.reply), outcome.posts)

    def _fetch(self, need, input):
        return {
            Want.IS_ADMIN: lambda: input.user.name == "admin",
            Want.FILE: lambda: self.file,
            Want.PERSON: lambda: person(need.key.removeprefix("@")),
            Want.STEP: lambda: self.steps.get(int(need.key)),
            Want.LOG: lambda: self.log,
            Want.SAVES: lambda: self.saves,
        }[need.want]()

    def data(self, label):
        if re.match(r"\w+:(?! )", label):
            return label
        return next(button.data for button in self.buttons if label in button.label)

    def all_that_counts(self):
        table = self.state
        return state.encode((table.game, table.screen, table.gms, table.steps, table.stamp))

    def creature(self, name):
        return next(c for c in self.fight.creatures if c.name == name)

    def finish_round(self, favouring=()):
        """The GM plays whatever is on offer. Returns the turns, in order."""
        this_round, turns = self.round, []
        while self.round == this_round and self.phase != "round_end":
            if not self.up:
                self.play("gm: /next")
                continue
            if not self.acting:
                self.play(f"gm: tap ✋ {next((n for n in self.up if n in favouring), '')}")
            turns.append(self.acting)
            self.play("gm: tap Done")
        return turns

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
