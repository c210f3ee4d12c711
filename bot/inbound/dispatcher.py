"""The one way in: load the table, run the step, commit. A loser of a race runs again."""

import logging
import time
from collections.abc import Callable
from dataclasses import replace
from secrets import token_hex
from typing import NamedTuple

from cachetools import LRUCache

from bot.chat import Input, Kind, Need, Person, Post, Signal, Want, chat_of, platform_of
from bot.common import metrics
from bot.common.tasks import KeyedLocks
from bot.engine import expiry, languages, state
from bot.engine.output.replies import bare_reply
from bot.engine.scene import Known, Outcome
from bot.engine.step import step
from bot.inbound import private_chat
from bot.inbound.admission import Admission
from bot.inbound.fetching import OF_THE_TABLE, Fetcher, Source
from bot.inbound.seats import Seats
from bot.store import backdrops, bestiaries, journal, moving
from bot.store.connection import Connection
from bot.store.keys import shard_of
from bot.store.notes import Notes
from bot.store.outbox import Outboxes, Queued
from bot.store.profiles import Profiles
from bot.store.tables import Change, Fate, Lost, Stored, Tables, fingerprint
from bot.text.language import nearest, speaking
from bot.text.spans import Refusal, Text, say

log = logging.getLogger(__name__)

# Tables are kept as they were committed, to spare a read. A stale one only loses the next race.
KEPT_BYTES = 4_000_000
RETRY_A_FAULTY_TIMER = 3600
# The longest that a timer waits for its card before it looks again. Delivery wakes it at once.
RETRY_A_HELD_TIMER = 60

Wake = Callable[[str, list[Queued]], None]


class _Slow(NamedTuple):
    """A book, which is fetched and read without the table's lock."""

    key: str
    language: str


class Dispatcher:
    def __init__(
        self,
        redis: Connection,
        source: Source,
        wake: Wake | None,
        allow: frozenset[str] = frozenset(),
        clock: Callable[[], float] = time.time,
        entropy: Callable[[], str] = token_hex,
    ) -> None:
        """With no `wake` there is no courier: posts are not stored, but the caller's to show."""
        self.redis, self.wake = redis, wake
        self.clock, self.entropy = clock, entropy
        self.tables, self.profiles, self.notes = Tables(redis), Profiles(redis), Notes(redis)
        self.outboxes = Outboxes(redis)
        self.admission = Admission(allow, self.notes)
        self._fetcher = Fetcher(redis, source, self.tables)
        self.seats = Seats(self.tables, self.profiles, self.admission, self._fetcher.access)
        self._locks = KeyedLocks()
        self._kept = LRUCache[str, Stored](KEPT_BYTES, lambda stored: len(stored.doc or b""))

    async def handle(self, input: Input) -> Outcome | None:
        """Returns once the input is committed. None if it had been already, or is not allowed."""
        if input.private:
            with speaking(nearest(input.language)):
                return await self._handle_privately(input)
        if not input.signal and not await self.admission.admits(chat_of(input.table), input.user):
            return None
        if input.signal in (Signal.ADDED, Signal.REMOVED):
            await self._tell_the_topics(input)
        return await self._handle(input)

    async def signal(self, table: str, signal: Signal, id: str = "") -> Outcome | None:
        return await self._handle(Input(id or token_hex(8), table, signal=signal))

    async def ring(self, table: str, gap_ended: float = 0) -> Outcome | None:
        """Its timer is due. Nothing comes of that while its card is undelivered."""
        if (since := await self.outboxes.unseen_since(table)) is None:
            return await self._handle(
                Input(token_hex(8), table, text=str(gap_ended), signal=Signal.TIMER)
            )
        now = self.clock()
        await self.tables.put_off(table, now + min(now - since, RETRY_A_HELD_TIMER))
        return None

    async def delivered(self, table: str, unseen_since: float) -> None:
        """Its card has gone out late."""
        text = str(unseen_since)
        await self._handle(Input(token_hex(8), table, text=text, signal=Signal.DELIVERED))

    async def not_deleted(self, table: str, order: Post) -> None:
        """The message that the post was to delete, with its secret, is still in the chat."""
        left = Input(f"left {order.slot}", table, text=order.aimed, signal=Signal.NOT_DELETED)
        await self._handle(left)

    async def reopen(self, chat: str) -> None:
        """The bot may be able to write there again, so what was refused need wait no longer."""
        await self.outboxes.unpark(chat_of(chat))

    async def knows(self, person: Person) -> bool:
        """Whether they may have a private chat with the bot."""
        return self.admission.lists(person) or bool(
            await self.seats.among(person.id, (await self.profiles.load(person.id)).seats)
        )

    async def tell(self, table: str, id: str, text: Text) -> None:
        await self._say(Input(id, table), text)

    async def move(self, old: str, new: str) -> bool:
        if old == new:
            return False
        await self.admission.pass_on(old, new)
        if (await self.tables.load(old)).doc:
            await self.notes.pass_on_leaves(old, new)
        if not await moving.move(self.redis, old, new, state.is_in_use):
            return False
        await self.signal(new, Signal.MOVED, f"moved {old}")
        return True

    async def _tell_the_topics(self, input: Input) -> None:
        signal = Signal.BACK if input.signal is Signal.ADDED else Signal.REMOVED
        for table in await self.tables.topics_of(input.table):
            await self.signal(table, signal, input.id)

    async def _handle_privately(self, input: Input) -> Outcome | None:
        # Remembered by the private chat too: a redelivery may find another table picked.
        done = Change(fingerprint(input.id), [], fate=Fate.KEEP)
        if await self.tables.has_seen(input.private, done.input_id):
            return None
        routed = await private_chat.route(input, self.seats)
        if isinstance(routed, Input):
            outcome = await self._handle(routed)
            if self.wake:
                await self.tables.commit(input.private, done)
            return outcome
        return await self._say(replace(input, table=input.private), routed) if routed else None

    async def _handle(self, input: Input, known: Known | None = None) -> Outcome | None:
        async with self._locks.of(input.table):
            result = await self._settle(input, dict(known or {}))
        if isinstance(result, _Slow):
            return await self._with_a_book(input, result)
        if not isinstance(result, str):
            return result
        if moved := await self.move(input.table, result):
            await self.tables.drop_timer(input.table)
        return await self._handle(replace(input, table=result) if moved else input)

    async def _with_a_book(self, input: Input, slow: _Slow) -> Outcome | None:
        """It takes seconds, in which its table plays on."""
        try:
            with speaking(slow.language):
                book = await self._fetcher.book(slow.key, input)
        except Refusal as refusal:
            return await self._say(input, refusal.text, ok=False)
        return await self._handle(input, {(Want.BOOK, slow.key): book})

    async def _settle(self, input: Input, known: Known) -> Outcome | _Slow | str | None:
        """The outcome; or what it must wait for; or else where the table has moved to."""
        name, entropy, id = input.table, self.entropy(), fingerprint(input.id)
        stored = self._kept.pop(name, None) or await self.tables.open(name)
        while not stored.moved_to:
            if stored.unreadable:
                with speaking(languages.of_stored(stored.doc, input)):
                    return await self._apologise(input, state.Unreadable(stored.unreadable))
            if stored.doc is None and input.signal not in (None, Signal.ADDED):
                await self.tables.drop_timer(name)
                return None
            now = self.clock()
            # With no chat there are no old buttons, and a script's stamps can simply count.
            stamp = int(now * 1000) if self.wake else 0
            try:
                outcome = step(stored.doc, input, now, entropy, known, stamp)
            except Need as need:
                if await self.tables.has_seen(name, id):
                    return None
                if need.want is Want.BOOK:
                    return _Slow(need.key, languages.of_stored(stored.doc, input))
                try:
                    known[need.want, need.key] = await self._fetcher.fetch(need, input, stored)
                except Refusal as refusal:
                    return await self._say(input, refusal.text, ok=False)
                if (latest := await self.tables.open(name)) == stored:
                    continue
            except Exception as fault:
                if (latest := await self.tables.open(name)) == stored:
                    with speaking(languages.of_stored(stored.doc, input)):
                        return await self._apologise(input, fault)
            else:
                if not await self._keep_monsters(input, outcome, known):
                    del known[Want.BESTIARY, ""]
                    known = {key: v for key, v in known.items() if key[0] is not Want.MONSTERS}
                    continue
                result = await self._commit(input, id, stored, outcome)
                if result is Lost.STALE:
                    renewal = await self._settle(
                        Input(token_hex(8), name, signal=Signal.REWOUND), {}
                    )
                    if isinstance(renewal, Outcome) and not renewal.ok:
                        return await self._say(input, renewal.reply, ok=False)
                elif result is not Lost.THE_RACE:
                    return None if result else outcome
                latest = await self.tables.open(name)
            stored = latest
            known = {key: v for key, v in known.items() if key[0] not in OF_THE_TABLE}
        return stored.moved_to

    async def _keep_monsters(self, input: Input, outcome: Outcome, known: Known) -> bool:
        """Not if another table has added to the bestiary since it was read."""
        if not (outcome.monsters and input.user):
            return True
        seen = known.get((Want.BESTIARY, ""))
        return await bestiaries.write(self.redis, input.user.id, outcome.monsters, seen)

    async def _commit(
        self, input: Input, id: bytes, stored: Stored, outcome: Outcome
    ) -> Lost | None:
        # Profiles are in other shards. They go first, since writing one twice does no harm.
        for user in outcome.seated if self.wake else ():
            written = await self.redis.if_up(self.profiles.seat(user, input.table, self.clock()))
            if not written and outcome.table:
                # The table's next input tries again.
                outcome.table.member(user).seated = False
        for name, saved in outcome.saves.items():
            assert input.user
            await self.profiles.save(input.user.id, name, saved)
        doc = state.encode(outcome.table) if outcome.table else None
        fate = Fate.ERASE if outcome.erase else Fate.WRITE if doc else Fate.KEEP
        change = Change(id, [], stored, doc, outcome.due, outcome.log, outcome.steps, fate)
        change.lasts = bool(outcome.table and expiry.is_worth_keeping(outcome.table))
        if not (input.signal or self.redis.answers_safely(shard_of(input.table))):
            change.matters = _matters(input, stored, outcome)
        if outcome.backdrop:
            change.fields = await backdrops.adding(self.redis, input.table, *outcome.backdrop)
        change.renews = input.signal is Signal.REWOUND
        if lost := await self._store(input, change, outcome):
            return lost
        if self.wake and outcome.plays_here and input.user:
            await self.profiles.played(input.user.id, input.table)
        if outcome.log and outcome.table and outcome.table.logged % journal.BUNDLE == 0:
            await journal.pack(self.redis, input.table)
        if doc and len(doc) <= KEPT_BYTES // 4:
            self._kept[input.table] = Stored(change.rev, doc)
        return None

    async def _store(self, input: Input, change: Change, outcome: Outcome) -> Lost | None:
        private_chat.name_the_table(input, outcome)
        change.posts = outcome.posts if self.wake else []
        gms = outcome.table.gms if outcome.table else ()
        is_idle = bool(input.user and input.user.id not in gms and not outcome.steps)
        for post in change.posts:
            post.spare = is_idle and not (post.lives_on or post.pings)
            if post.picture and post.to == input.private:
                post.picture.after = input.message
            post.unasked = input.signal is Signal.TIMER
            # An edit that only corrects the deadline must not move it again.
            is_news = not post.unhurried and input.signal is not Signal.DELIVERED
            post.holds_clocks |= post.kind is Kind.CARD and is_news
        result = await self.tables.commit(input.table, change)
        if isinstance(result, Lost):
            return result
        metrics.INPUTS.labels(platform_of(input.table)).inc()
        if not outcome.ok:
            metrics.REFUSALS.labels(platform_of(input.table)).inc()
        if self.wake and outcome.posts:
            self.wake(input.table, result)
        return None

    async def _say(self, input: Input, text: Text | Post, ok: bool = True) -> Outcome | None:
        if isinstance(text, Post):
            outcome = bare_reply(replace(input, has_toast=False), text.text, self.clock())
            outcome.posts[0].buttons, outcome.posts[0].replaces = text.buttons, text.replaces
        else:
            outcome = bare_reply(input, text, self.clock())
        outcome.ok = ok
        if not self.wake:
            return outcome
        return (
            None
            if await self._store(input, Change(fingerprint(input.id), [], fate=Fate.KEEP), outcome)
            else outcome
        )

    async def _apologise(self, input: Input, fault: Exception) -> Outcome | None:
        metrics.FAULTS.labels(platform_of(input.table)).inc()
        if isinstance(fault, state.Unreadable):
            log.error("Table %s is left as it is, because %s.", input.table, fault)
            why = say("I cannot read this table, so I have left it as it is. Tell the bot’s host.")
        else:
            log.error("An input at table %s met a bug", input.table, exc_info=fault)
            why = say("Something went wrong on my side, and nothing has changed.")
        if input.signal is Signal.TIMER:
            await self.tables.put_off(input.table, self.clock() + RETRY_A_FAULTY_TIMER)
        return await self._say(input, why, ok=False)


def _matters(input: Input, stored: Stored, outcome: Outcome) -> bool:
    """A mere answer does not, so a flood of them never waits for a slow disk."""
    if outcome.steps or outcome.log or not outcome.table:
        return True
    # Were it forgotten, a player's refused move could come again when it is allowed.
    if not outcome.ok and input.user and outcome.table.member(input.user.id).seated:
        return True
    return expiry.what_was_made(outcome.table) != expiry.what_was_made(state.load(stored.doc))
