"""The same bot at a terminal: each line names its speaker, and is answered at once."""

import os
import re
import time
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from pathlib import Path
from secrets import token_hex
from typing import Any

import msgspec

from bot.chat import ANY_MENU, IMPORT_BYTES, Access, Button, Input, Kind, Person, Post, Signal, Want
from bot.engine import languages, state
from bot.engine.scene import Outcome
from bot.features.maps import pictures
from bot.inbound.chatter import hear
from bot.inbound.dispatcher import Dispatcher
from bot.outbound.pictures import draw
from bot.platforms import files, tapping
from bot.store import bestiaries, whole
from bot.store.connection import Connection
from bot.text import times
from bot.text.language import speaking
from bot.text.spans import Refusal, Text, clip, join, plain, say
from bot.text.tokens import fold, tidy
from fsm import runner
from fsm.chart import Phase
from rules.creatures import Creature
from rules.places import whereabouts

# A seeded run starts at the same moment each time: Monday 5 January 2026, 12:00 UTC.
SEEDED_START = 1_767_614_400
LINE = 2 * IMPORT_BYTES

_SPOKEN = re.compile(r"@?([^:：()/!]+?)\s*((?:\([^()]*\)\s*)*)[:：](.*)", re.S)
_OUR_NAMES = re.compile(r"whosup|our_?bot", re.I)


@dataclass
class Answer:
    ok: bool = True
    reply: Text = field(default_factory=list)
    posts: list[Post] = field(default_factory=list)
    private: bool = False
    # Files that were sent, as saved.
    files: list[Path] = field(default_factory=list)
    # The buttons that came with the reply, and whether it waits for a typed answer.
    menu: list[list[Button]] = field(default_factory=list)
    asks: bool = False
    # Ours, on the line that was typed.
    reaction: str = ""
    # What others were told in private, each with that person's name.
    whispers: list[tuple[str, Post]] = field(default_factory=list)


class Terminal:
    def __init__(self, redis: Connection, name: str | None, seed: int | None, files: Path) -> None:
        self.is_scratch, self.files = name is None, files
        self.name = (
            f"terminal:#{fold(tidy(name)).replace(' ', '_')}"
            if name
            else f"terminal:{token_hex(8)}"
        )
        self.frozen_at: float | None = SEEDED_START if seed is not None and not name else None
        self.waited = 0.0
        entropy = token_hex if seed is None else lambda: f"seed {seed}"
        self.dispatcher = Dispatcher(redis, self, None, clock=self.now, entropy=entropy)
        self.table = state.Table()
        self._is_admin = False
        # Each speaker's latest message, for them to edit.
        self._latest: dict[str, Input] = {}
        self._sent = 0.0
        self._last_keyboard = tapping.Keyboard([])
        # On a scratch table: each speaker's bestiary as it was, and the fields changed since.
        self._bestiaries: dict[str, dict[str, bytes]] = {}
        self._changed: dict[str, set[str]] = {}

    def now(self) -> float:
        return (self.frozen_at or time.time()) + self.waited

    async def close(self) -> None:
        if self.is_scratch:
            await whole.write(self.dispatcher.redis, self.name, whole.Whole({}, {}, [], [], None))
            for user, before in self._bestiaries.items():
                if restored := {name: before.get(name) for name in self._changed.get(user, ())}:
                    await bestiaries.write(self.dispatcher.redis, user, restored)

    async def hear(self, line: str) -> Answer | None:
        """None for a blank line or a comment."""
        bare = tidy(line[:200])
        if not bare or bare.startswith("#"):
            return None
        answer = Answer()
        await self._ring_until(self.now(), answer)
        try:
            with self._in_its_language():
                if len(line) > LINE:
                    raise Refusal("That line is too long.")
                if wait := re.fullmatch(r"wait\b(?![^:]*:)(.*)", bare, re.I):
                    await self._wait(wait[1], answer)
                else:
                    await self._speak(line.strip(), answer)
        except Refusal as refusal:
            answer.ok, answer.reply = False, refusal.text
        await self.look()
        return answer

    async def look(self) -> None:
        try:
            self.table = state.load((await self.dispatcher.tables.load(self.name)).doc)
        except state.Unreadable:
            self.table = state.Table()

    async def fetch(self, want: Want, key: str, input: Input) -> Any:
        if want is Want.ACCESS:
            return Access.POSTS
        if want is Want.IS_ADMIN:
            return self._is_admin
        if want is Want.PERSON:
            return _person(key.removeprefix("@"))
        if not key:
            return None
        try:
            with Path(os.fsdecode(key.strip("\"'").encode())).expanduser().open("rb") as file:
                return file.read(files.BYTES[want] + 1)
        except (OSError, RuntimeError) as error:
            why = getattr(error, "strerror", error)
            raise Refusal("I cannot open {path}: {why}.", path=clip(key, 100), why=why) from None

    def buttons(self) -> list[list[Button]]:
        with self._in_its_language():
            return tapping.on_the_card(self.table)

    def _in_its_language(self) -> AbstractContextManager[None]:
        return speaking(languages.language_of(self.table, Input("", self.name)))

    def as_json(self, answer: Answer) -> dict[str, object]:
        notifying = [post for post in answer.posts if post.fresh or post.kind is not Kind.CARD]
        pinged = dict.fromkeys(user for post in notifying for user in post.pings)
        files = {"files": [str(path) for path in answer.files]} if answer.files else {}
        return {
            "ok": answer.ok,
            "reply": plain(answer.reply) or None,
            "posts": [plain(post.text) for post in answer.posts],
            "pinged": [self.table.name_of(user) for user in pinged],
            "buttons": [button._asdict() for row in self.buttons() for button in row],
            "menu": [button._asdict() for row in answer.menu for button in row],
            "reaction": answer.reaction or None,
            "fight": fight_as_json(self.table),
            **files,
        }

    async def _speak(self, line: str, answer: Answer) -> None:
        spoken = _SPOKEN.fullmatch(line)
        marks = set(re.findall(r"\w+", fold(spoken[2]))) if spoken else set()
        if not spoken or not tidy(spoken[1]) or marks - {"private", "reply", "edit", "admin"}:
            raise Refusal(
                "Begin with who speaks, as in “ann: tap Join” or “gm (private): /status”."
            )
        person, said = _person(spoken[1]), spoken[3].strip()
        # In inline JSON, \n is JSON's own.
        said = said if re.match(r"[/!]import\s*\{", said) else said.replace("\\n", "\n")
        self._is_admin = "admin" in marks or fold(person.name) == "admin"
        answer.private = "private" in marks
        input = Input(token_hex(8), self.name, person, said, title="The terminal", metered=False)
        if tap := re.fullmatch(r"tap\s+(.+)", said, re.I):
            await self.look()
            self._tap(input, tidy(tap[1]), answer.private)
        elif not await self._type(input, marks):
            return
        answer.private |= bool(input.private)
        await self._note_the_bestiary(person.id)
        await self._take(await self.dispatcher.handle(input), answer, person.id)
        self._last_keyboard = tapping.Keyboard([button for row in answer.menu for button in row])

    async def _note_the_bestiary(self, user: str) -> None:
        if self.is_scratch and user not in self._bestiaries:
            redis = self.dispatcher.redis
            fields = await bestiaries.fields(redis, user)
            self._bestiaries[user] = await bestiaries.read(redis, user, fields) if fields else {}

    async def _type(self, input: Input, marks: set[str]) -> bool:
        """Make the input a message, or an edit of one. Says whether it is for us."""
        assert input.user
        # A seeded clock stands still, and yet one message must be later than another.
        self._sent = max(self.now(), self._sent + 1e-4)
        input.message, input.sent = input.id, self._sent
        input.private = input.user.id if "private" in marks else ""
        input.answers = ANY_MENU if "reply" in marks else ""
        if "edit" not in marks:
            self._latest[input.user.id] = replace(input)
        elif earlier := self._latest.get(input.user.id):
            input.message, input.sent, input.edited = earlier.message, earlier.sent, self._sent
            input.private, input.answers = earlier.private, earlier.answers
        else:
            raise Refusal("{name} has no message to edit.", name=input.user.name)
        addressed = bool(input.private or input.answers)
        if not hear(input, addressed, lambda name: bool(_OUR_NAMES.search(name))):
            return False
        if input.is_an_answer and not input.edited:
            await self.look()
            self._answer(input, bool(input.private))
            self._latest[input.user.id].private = input.private
        return True

    def _tap(self, input: Input, wanted: str, in_private: bool) -> None:
        assert input.user
        wanted = tapping.moved(wanted, self.table, input.user.id)
        keyboards = tapping.within_reach(self.table, input.user.id, in_private)
        input.tap, input.private = tapping.find(wanted, [*keyboards, self._last_keyboard])
        input.text, input.has_toast = "", True

    def _answer(self, input: Input, in_private: bool) -> None:
        """To the speaker's latest question, in whichever chat that was if they do not say."""
        assert input.user
        asked = [menu for menu in self.table.menus if menu.user == input.user.id]
        asked = [menu for menu in asked if menu.private or not in_private]
        if not asked:
            raise Refusal("I have no question open for {name}.", name=input.user.name)
        input.answers, input.private = ANY_MENU, asked[-1].private

    async def _wait(self, how_long: str, answer: Answer) -> None:
        if not self.is_scratch:
            raise Refusal("Only a scratch table’s clock can be moved. Leave out --table.")
        until = self.now() + times.duration(how_long)
        await self._ring_until(until, answer)
        self.waited += max(0, until - self.now())

    async def _ring_until(self, until: float, answer: Answer) -> None:
        while (due := await self.dispatcher.tables.due(self.name)) is not None and due <= until:
            self.waited += max(0, due - self.now())
            await self._take(await self.dispatcher.signal(self.name, Signal.TIMER), answer, "")

    async def _take(self, outcome: Outcome | None, answer: Answer, speaker: str) -> None:
        if outcome is None:
            return
        if speaker:
            answer.ok, answer.reply = outcome.ok, outcome.reply
            self._changed.setdefault(speaker, set()).update(outcome.monsters)
        for post in outcome.posts:
            if post.picture and post.to in ("", speaker):
                post = await self._drawn(post, answer)
            if post.file:
                answer.files.append(self._save(post.file[0], post.file[1].encode()))
                answer.reply = join([answer.reply, say("Saved as {path}", path=answer.files[-1])])
            elif post.kind is Kind.REPLY:
                answer.menu += post.buttons
                answer.reaction = answer.reaction or post.react
                answer.asks |= bool(post.asks)
            elif not post.to and post.kind is not Kind.OVERFLOW:
                answer.posts.append(post)
            elif post.to == speaker:
                answer.reply = join(filter(None, (answer.reply, post.text)))
                answer.menu += post.buttons
            elif post.to and post.text:
                await self.look()
                answer.whispers.append((self.table.name_of(post.to), post))

    async def _drawn(self, post: Post, answer: Answer) -> Post:
        """The picture goes to a file, and its grid into the text."""
        assert post.picture
        drawn = await draw(self.dispatcher.redis, self.name, post.picture)
        answer.files.append(self._save("map.png", drawn.png))
        rows = pictures.text_grid(post.picture.sketch).splitlines()
        grid = join(say("{}", row) for row in rows)
        return msgspec.structs.replace(post, text=join(filter(None, (post.text, grid))))

    def _save(self, name: str, content: bytes) -> Path:
        self.files.mkdir(mode=0o700, parents=True, exist_ok=True)
        path = self.files / f"{token_hex(4)}-{name}"
        path.write_bytes(content)
        return path


def fight_as_json(table: state.Table) -> dict[str, object] | None:
    def names(creatures: list[Creature]) -> list[str]:
        return [creature.name for creature in creatures]

    fight = table.game.fight
    if runner.phase(fight) is Phase.OVER:
        return None
    places = {c.name: whereabouts.name_of(c.place) for c in fight.present() if c.place}
    return {
        "system": fight.system,
        "phase": runner.phase(fight).value,
        "round": fight.round,
        "seized": names(runner.system(fight).seized(fight)),
        "acted": names(fight.find(fight.current_round.acted)),
        "up": names(runner.up(fight)),
        "acting": names(fight.actors()),
        **({"places": places} if fight.map else {}),
    }


def _person(name: str) -> Person:
    name = tidy(name)
    return Person(f"terminal:@{fold(name).replace(' ', '_')}", name, f"@{name}")
