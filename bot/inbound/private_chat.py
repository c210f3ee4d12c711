"""A private chat: which table do its commands go to?"""

from dataclasses import replace
from hashlib import blake2b
from typing import NamedTuple

from bot import commands
from bot.chat import Button, Input, Kind, Person, Post, chat_of, language, thread_of
from bot.chat.text import Refusal, Text, clip, fit, join, later, phrase, say
from bot.commands.catalog import help_post
from bot.inbound import edits
from bot.inbound.admission import Admission
from bot.parsing import message
from bot.parsing.words import fold, tidy
from bot.store.profiles import Profiles
from bot.store.tables import Tables
from bot.table import speech, state
from bot.views import guide, words
from bot.views.menu import A_PAGE, LABEL

_NO_TABLE = later(
    "You have no table yet. Add me to a group, and /fight or /join there. Then the GM can work "
    "here unseen, and players can /ready here."
)


class Seat(NamedTuple):
    table: str
    label: str
    is_gm: bool
    language: str = ""


async def route(
    input: Input, tables: Tables, desks: Profiles, admission: Admission
) -> Input | Text | Post | None:
    """The input with its table filled in, or else the answer to it."""
    assert input.user
    typed = [] if input.is_an_answer else message.orders(input.text, commands.NAMES)
    user, order = input.user.id, typed[0] if typed else message.Order("", "")
    if input.tap.startswith(("help:", "tables:")):
        order = message.Order(*input.tap.split(":", 1))
    # The terminal comes with its table filled in, and has no other to offer.
    only = [input.table] if input.table != input.private else None
    if only and order.name != "tables":
        return input
    if (seats := await seats_of(input.user, tables, desks, admission, only)) is None:
        return None
    profile = await desks.load(user)
    run = [seat for seat in seats if seat.is_gm]
    picked = next((seat for seat in seats if seat.table == profile.picked), None)
    # A pick that has lapsed is never swapped for another table without a word.
    if not profile.picked and len(run or seats) == 1:
        picked = (run or seats)[0]
    if seats:
        language.speak((picked or seats[0]).language, "")
    answered_here = not picked or order.name in ("tables", "start")
    if input.edited and answered_here and not (typed and edits.is_prompt(input)):
        return None
    if order.name == "help" and not picked:
        try:
            return help_post(input, order.text)
        except Refusal as refusal:
            return refusal.text
    if order.name == "start":
        return Post(Kind.REPLY, _listing(seats, picked), buttons=guide.theme_buttons(None))
    if order.name == "tables":
        wanted = tidy(order.text)
        picked = _choose(seats, wanted) if wanted else seats[0] if len(seats) == 1 else picked
        if picked:
            await desks.pick(user, picked.table)
        return _offer(input, seats, picked)
    return replace(input, table=picked.table) if picked else _offer(input, seats, None)


async def seats_of(
    person: Person,
    tables: Tables,
    desks: Profiles,
    admission: Admission,
    only: list[str] | None = None,
) -> list[Seat] | None:
    """None for someone whom WHOSUP_ALLOW keeps out."""
    names = only or (await desks.load(person.id)).seats
    seats = await _seats(person.id, names, tables, desks)
    seats = [seat for seat in seats if await admission.admits(chat_of(seat.table))]
    welcome = seats or not admission.allow or admission.entry_for(person.id, person.handle)
    return seats if welcome else None


async def _seats(user: str, names: list[str], tables: Tables, desks: Profiles) -> list[Seat]:
    """Looked up afresh each time, since a seat can be lost."""
    seats = {}
    for name in names:
        stored = await tables.load(name)
        while stored.moved_to and not stored.doc:
            name, stored = stored.moved_to, await tables.load(stored.moved_to)
        if stored.doc is None:
            await desks.seat(user, name, None)
            continue
        try:
            table = state.load(stored.doc)
        except state.Unreadable:
            continue
        fight = table.game.fight
        own = words.names(c for c in fight.present() if c.owner == user)
        if own or user in table.gms:
            spoken = speech.language_of(table, Input("", name))
            with language.speaking(spoken):
                thread = phrase("a thread") if thread_of(name) else ""
                about = (table.title or phrase("A group"), thread, fight.title)
                role = phrase("GM") if user in table.gms else own
            label = f"{' · '.join(filter(None, about))} ({role})"
            seats[name] = Seat(name, label, user in table.gms, spoken)
    return list(seats.values())


def _choose(seats: list[Seat], wanted: str) -> Seat | None:
    found = [
        seat
        for place, seat in enumerate(seats, 1)
        if wanted in (str(place), seat.table, _tag(seat))
    ]
    found = found or [seat for seat in seats if fold(wanted) in fold(seat.label)]
    return found[0] if len(found) == 1 else None


def _tag(seat: Seat) -> str:
    """Short enough for a button, and the same however the list changes."""
    return "#" + blake2b(seat.table.encode(), digest_size=6).hexdigest()


def _offer(input: Input, seats: list[Seat], picked: Seat | None) -> Text | Post:
    others = [seat for seat in seats if seat != picked][:A_PAGE]
    # Where menus are numbered lists, the listing is one already.
    if input.sees_numbers or input.tap or not others:
        return _listing(seats, picked)
    buttons = [[Button(clip(seat.label, LABEL), f"tables:{_tag(seat)}")] for seat in others]
    return Post(Kind.REPLY, _listing(seats, picked), buttons=buttons)


def _listing(seats: list[Seat], picked: Seat | None) -> Text:
    if not seats:
        return say(_NO_TABLE)
    if not picked:
        lines = [say("Pick a table first, as in `/tables 1`")]
    elif picked.is_gm:
        lines = [
            say("Your commands here go to *{table}*. /status shows everything.", table=picked.label)
        ]
    else:
        lines = [
            say(
                "Your commands here go to *{table}*. /ready: your words stay unseen until played.",
                table=picked.label,
            )
        ]
    if len(seats) > 1 or not picked:
        numbered = [say("{}. {}", place, seat.label) for place, seat in enumerate(seats, 1)]
        lines += fit(numbered, 3000) + [say("`/tables 2` picks another.")] * bool(picked)
    return join(lines)
