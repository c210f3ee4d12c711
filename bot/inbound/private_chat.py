"""A private chat: which table do its commands go to?"""

from dataclasses import replace

from bot.chat import Access, Button, Input, Kind, Post
from bot.engine import catalog
from bot.engine.input import edits
from bot.engine.menus import open_menus
from bot.engine.page import A_PAGE, LABEL
from bot.engine.scene import Outcome
from bot.features.help import wording
from bot.features.help.commands import help_post
from bot.inbound.seats import Seat, Seats
from bot.text import language, message, phrases
from bot.text.spans import N_, Refusal, Text, clip, fit, join, say
from bot.text.tokens import fold, tidy

_NO_TABLE = N_(
    "You have no table yet. Add me to a group, and /fight or /join there. Then the GM can work "
    "here unseen, and players can /ready here."
)
_UNCHECKED = N_("I cannot check just now that you are in that table’s group. Try that again.")
_SHUT_OUT = N_("You and I are no longer both in that table’s group. /tables lists yours.")
_HEADING = 120


async def route(input: Input, seats: Seats) -> Input | Text | Post | None:
    """The input with its table filled in, or else the answer to it.

    All that is said in private passes here, and reaches no table whose group has not just
    vouched for the speaker.
    """
    assert input.user
    typed = [] if input.is_an_answer else message.orders(input.text, catalog.COMMANDS)
    user, order = input.user.id, typed[0] if typed else message.ParsedCommand("", "")
    if input.tap.startswith(("help:", "tables:")):
        order = message.ParsedCommand(*input.tap.split(":", 1))
    # The terminal comes with its table filled in, and has no other to offer.
    only = [input.table] if input.table != input.private else None
    if only and order.name != "tables":
        return _let_in(input, Seat(input.table, await seats.access(input.table, user)))
    profile = await seats.profiles.load(user)
    # A tap, an answer or an edit goes on from what was last said here, wherever they played since.
    follows_on = input.edited or not order.name
    meant = (follows_on and profile.talking) or profile.picked
    meant = open_menus.table_tapped(input.tap, profile.seats) or meant
    lists = order.name in ("tables", "start")
    picked = await seats.at(user, meant) if meant and not lists else None
    if picked is None:
        theirs = await seats.among(user, only or profile.seats)
        if not theirs and not seats.admission.lists(input.user):
            return None
        picked = next((seat for seat in theirs if seat.table == meant), None)
        # A pick that has lapsed is never swapped for another table without a word.
        if not meant and len(theirs) == 1:
            picked = theirs[0]
    else:
        theirs = [picked]
    if known := next((s for s in (picked, *theirs) if s and s.access.reads), None):
        language.speak(known.language, "")
    is_shut = not (picked and picked.access.reads)
    if input.edited and (is_shut or lists) and not (typed and edits.is_prompt(input)):
        return None
    if order.name == "help" and is_shut:
        try:
            return help_post(input, order.text)
        except Refusal as refusal:
            return refusal.text
    if order.name == "start":
        return Post(Kind.REPLY, _listing(theirs, picked), buttons=wording.theme_buttons(None))
    if order.name == "tables":
        wanted = tidy(order.text)
        picked = _choose(theirs, wanted) if wanted else theirs[0] if len(theirs) == 1 else picked
        if picked:
            await seats.profiles.pick(user, picked.table)
        return _offer(input, theirs, picked)
    if not picked:
        return _offer(input, theirs, None)
    if not is_shut and {profile.picked, profile.talking} != {picked.table}:
        await seats.profiles.pick(user, picked.table)
    return _let_in(input, picked, named=len(profile.seats) > 1)


def name_the_table(input: Input, outcome: Outcome) -> None:
    """Head the answer, so that no one with several tables takes it for another's."""
    if not input.heading:
        return
    for post in outcome.posts:
        if post.to == input.private and post.text:
            # A mere reaction would name none.
            post.text, post.react = phrases.headed(input.heading, post.text), ""
    if outcome.reply:
        outcome.reply = phrases.headed(input.heading, outcome.reply)


def _let_in(input: Input, seat: Seat, named: bool = False) -> Input | Text:
    if not seat.access.reads:
        return say(_SHUT_OUT if seat.access is Access.OUT else _UNCHECKED)
    heading = clip(seat.title, _HEADING) if named else ""
    return replace(input, table=seat.table, muted=seat.access is Access.READS, heading=heading)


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
    return "#" + open_menus.tag_of(seat.table)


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
