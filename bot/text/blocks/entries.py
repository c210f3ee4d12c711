"""A printed block's head, and the named traits and actions below it, however it was wrapped."""

import re
from collections.abc import Iterator

from bot.text.blocks import labels, markup
from bot.text.blocks.model import Entry, Section
from bot.text.blocks.rolls import ATTACK, STATED_SAVE
from bot.text.spans import clip

_TITLES = (
    r"(?i:(?:(?:bonus|legendary|lair|mythic|villain)\s)?actions|reactions|(?:special\s)?traits"
    r"|regional\seffects)"
)
SECTION = re.compile(
    rf"^(?=[A-Z])({_TITLES})(?: \(.{{1,30}}\))?:?$(?!\n[a-z])"
    rf"|(?:(?<=[.)\d]\s)|\A)(?=[A-Z])({_TITLES}):?\s(?=[A-Z])",
    re.M,
)
_SECTIONS = {
    "actions": Section.ACTION,
    "bonus": Section.BONUS,
    "reactions": Section.REACTION,
    "legendary": Section.LEGENDARY,
    "traits": Section.TRAIT,
    "special": Section.TRAIT,
}
_ROLL = re.compile(rf"{ATTACK}|{STATED_SAVE}|[-+]\d\d?\sto\shit")
_FIELD = re.compile(
    r"^(?i:armou?r class|ac|hit points|hp|speed|saving throws|skills|senses|languages|gear|str|dex"
    r"|con|int|wis|cha|proficiency bonus|initiative|(?:damage |condition )?(?:resistanc|immuniti"
    r"|vulnerabiliti)es|(?:no\. of )?attacks(?=:| \d)|damage(?=:)|(?:movement|morale)(?=:| \d)"
    r"|(?:no\.|number) appearing|save as|treasure type|xp(?=:| \d))\b"
    r"(?!\.|\s(?:is|by|and|or|to|equal)\b).*(?:\n[a-z\d(+−-].*|(?<=[,;])\n.*)*",
    re.M,
)
_RATING = re.compile(
    r"\b(?:Challenge(?:\sRating)?|CHALLENGE|CR|LV):?\s[\d/½¼⅛—-]{1,5}(?:\s?\([^()]{1,60}\))?"
    r"(?:\sProficiency\sBonus:?\s\+\d+)?"
)
_WORD = r"[^\W\d_a-zß-ÿа-яё][\w'’/-]{0,24}"
_SMALL = r"(?:of|the|and|or|in|on|to|from|with|for|an?|by|&)"
_NOTES = r"(?:\s?\([^()]{1,80}\)){0,3}"
# Capitalised words that open a sentence or a clause of an action, and so are no name.
_NO_NAME = (
    rf"(?!{ATTACK}|{STATED_SAVE}|(?:Hit|Miss|Failure|Success|Trigger|Response|Half|DC|At\s[Ww]ill"
    r"|(?:First|Second|Third)\sFailure|Subsequent|Cantrips?|Legendary\sAction|It|Its|If|One|Each"
    r"|This|On|An?|They|Otherwise|Roll|See|The\s[a-z]+)\b(?![-'’]))"
)
_HEADING = re.compile(
    rf"(?:^|(?<=[.!?]\s))(?:\d\d?[.:]\s)?{_NO_NAME}(?P<heading>"
    rf"(?P<name>{_WORD}(?:\s(?:{_SMALL}\s){{0,2}}{_NO_NAME}{_WORD}){{0,5}}(?:,?\s\+\d)?"
    rf"|(?P<loose>{_WORD}(?:\s[a-z'’-]{{2,20}}){{1,2}})){_NOTES})"
    rf"(?:\s?[.:!]\s*(?=[^\sa-z])|\s[-–—]\s(?={ATTACK})|\s(?={ATTACK}))",
    re.M,
)
_TERM = re.compile(r"\s(?:damage|conditions?|attacks?)$")
# What ends without a full stop: a page's number, the lead-in to a choice, and a list of spells.
_NO_STOP = re.compile(r"(?:[:)]|\n\d+|(?:will|day|each|slots?)\)?:[^.]*[^.,])\n\Z", re.I)
_LIMIT = re.compile(r"\((?:recharge|\d/day|costs)", re.I)


def head_and_body(page: str) -> tuple[str, str]:
    first = min((f.start() for p in (SECTION, _ROLL) if (f := p.search(page))), default=len(page))
    fields = list(_FIELD.finditer(page, 0, first))
    ac = labels.AC.search(page, 0, first)
    end = fields[-1].end() if fields else 0
    rating = _RATING.search(page, ac.end() if ac else 0, first)
    if rating and not _FIELD.match(page[rating.end() :].lstrip()):
        end = rating.end()
    elif not fields and ac:
        end = min(first, (page + "\n").index("\n", ac.end()))
    return page[:end], page[end:].lstrip()


def read(body: str) -> list[Entry]:
    """Words under no heading come as an entry with none."""
    titles = list(SECTION.finditer(body))
    sections = [Section.TRAIT]
    sections += [_SECTIONS.get((t[1] or t[2]).lower().split()[0], Section.OTHER) for t in titles]
    starts, ends = [0, *(t.end() for t in titles)], [*(t.start() for t in titles), len(body)]
    found: list[Entry] = []
    for section, title, start, end in zip(sections, [None, *titles], starts, ends, strict=True):
        if title and section is Section.OTHER:
            found.append(Entry(section, markup.flat(title[1] or title[2]).title(), ""))
        else:
            found += [Entry(section, "", title[0])] if title else []
            found += within(section, "", body[start:end].strip())
    return found


def within(section: Section, heading: str, text: str) -> Iterator[Entry]:
    """The entry that the text opens with, and those whose headings are in it."""
    start = at = 0
    while found := _HEADING.search(text, at):
        at = found.start() + 1
        if _is_a_heading(found) and (found.start() or not heading):
            yield Entry(section, heading, markup.prose(text[start : found.start()]))
            heading, start, at = markup.flat(found["heading"]), found.end(), found.end()
    yield Entry(section, heading, markup.prose(text[start:]))


def opening_words(entry: Entry) -> str:
    return clip(entry.name or entry.text, 40)


def _is_a_heading(found: re.Match[str]) -> bool:
    text, start = found.string, found.start()
    before = text[max(0, start - 12) : start]
    opens_a_line = not before or before.endswith("\n")
    follows_a_stop = not before or bool(re.search(r"(?:[.!?][)”]?\s|\n\n)\Z", before))
    # A line that runs on into the next is a title or a footer, unless a sentence has just ended.
    if "\n" in found["name"] and not (follows_a_stop and len(found["name"]) <= 30):
        return False
    if _LIMIT.search(found["heading"]) or re.match(ATTACK, text[found.end() : found.end() + 50]):
        return True
    if re.search(r"(?:Hit|Failure|Success):\s\Z", before) or _TERM.search(found["name"]):
        return False
    if follows_a_stop:
        return opens_a_line or not found["loose"] or bool(_ROLL.match(text, found.end()))
    return not found["loose"] and bool(_NO_STOP.search(text, max(0, start - 300), start))


def has_rolls(page: str) -> bool:
    """In the fifth edition's words."""
    return bool(_ROLL.search(page))
