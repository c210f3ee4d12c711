"""What people are called at a table. Anyone can take any name, so two must not look alike."""

import re
from itertools import count

from bot.chat import Person
from bot.engine.state import Table
from bot.text import confusables
from bot.text.spans import Span, Style, Text, clip, join, mention, phrase, unmarked
from bot.text.tokens import tidy

_LENGTH = 32
# How many with no seat are forgotten at once, when there are twice as many.
ONLOOKERS = 100


def meet(table: Table, person: Person) -> None:
    """Whoever had a name first keeps it, and a later one becomes `Ann (2)`."""
    is_known = person.id in table.members
    member = table.member(person.id)
    member.handle = person.handle
    if is_known and member.name == person.name:
        return
    name = clip(unmarked(tidy(person.name)), _LENGTH)
    if not confusables.is_visible(name):
        name = clip(tidy(person.handle.lstrip("@")), _LENGTH) or phrase("someone")
    if name in (member.name, as_chosen(member.name)):
        return
    others = (other.name for other in table.members.values() if other is not member)
    taken = {key for other in others for key in confusables.keys(other)}
    names = (name if n == 1 else f"{name} ({n})" for n in count(1))
    member.name = next(free for free in names if taken.isdisjoint(confusables.keys(free)))


def mentions(table: Table, users: list[str]) -> list[Span]:
    return [mention(user, table.name_of(user)) for user in users]


def called(table: Table, users: list[str]) -> Text:
    """Every one of them, for a post that pings whoever it mentions."""
    return join([[one] for one in mentions(table, users)], ", ")


def mentioned(text: Text) -> list[str]:
    return list(dict.fromkeys(span.ref for span in text if span.style is Style.MENTION))


def as_chosen(name: str) -> str:
    return re.sub(r" \(\d+\)$", "", name) if name.endswith(")") else name


def seat(table: Table) -> list[str]:
    """Returns those who have just got a seat."""
    at_the_table = {*table.gms, *[c.owner for c in table.game.fight.creatures if c.owner]}
    seated = []
    for user in at_the_table:
        member = table.member(user)
        if not member.seated:
            member.seated = True
            seated.append(user)
    if len(table.members) > len(at_the_table) + 2 * ONLOOKERS:
        # Those who never had a seat go first: an undo may give the others theirs back.
        others = [user for user in table.members if user not in at_the_table]
        for user in sorted(others, key=lambda user: table.members[user].seated)[:ONLOOKERS]:
            del table.members[user]
    return seated
