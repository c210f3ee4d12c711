"""What /react takes after the colon: `Shield +5 ac uses Slots`, `Dodge half`, `sword`."""

import re

from bot.text import tokens
from bot.text.keywords import Word
from bot.text.spans import Refusal
from bot.text.tokens import integer, mask_quotes, tidy
from bot.text.vocabulary import pattern
from rules import limits
from rules.stats import Reaction


def to_end(text: str) -> str | None:
    """The name of the one that is to end, or "" for all of them."""
    off = pattern(Word.OFF, Word.CANCEL)
    found = re.fullmatch(rf"{off}(?: (.+))?|(.+?):? {off}\.?", tidy(text), re.I)
    return tokens.unquote(found[1] or found[2] or "") if found else None


def read(text: str) -> Reaction:
    text, uses = tidy(text).rstrip("."), None
    if len(text) > limits.ROLL:
        raise unreadable()
    if paid := re.search(rf"[ ,;(]+{pattern(Word.USES)}:? (?:1 )?", mask_quotes(text), re.I):
        text, uses = text[: paid.start()], tokens.name(text[paid.end() :].rstrip(")"))
    ac, link = pattern(Word.AC), r"(?:^|[ :,(]+|(?=\+))"
    bonus = rf"\+? ?(?P<first>\d+) ?(?:\w{{1,3}} )?{ac}|(?:{ac} ?)?\+ ?(?P<last>\d+)"
    half = rf"(?P<half>{pattern(Word.HALF)})(?: (?:\w+ )?(?:damage|dmg|урона?|daño|schaden))?"
    found = re.search(rf"{link}(?:{bonus}|{half})\)?$", mask_quotes(text), re.I)
    if not found and not re.search(r"[\d:]", mask_quotes(text)) and len(text) <= limits.NAME:
        return Reaction(tokens.name(text), uses=uses, attack=True)
    if not found or not (name := text[: found.start()]):
        raise unreadable()
    if re.search(rf"[-+−] ?\d|(?<!\w)(?:{ac}|{pattern(Word.HALF)})$", mask_quotes(name), re.I):
        raise unreadable()
    if found["half"]:
        return Reaction(tokens.name(name), half=True, uses=uses)
    if not 1 <= (more := integer(found["first"] or found["last"])) <= limits.AC:
        raise Refusal("A reaction adds from 1 to {most} to AC.", most=limits.AC)
    return Reaction(tokens.name(name), ac=more, uses=uses)


def unreadable() -> Refusal:
    return Refusal(
        "Give a name and one thing that it does, as in `/react Shield +5 ac uses Slots` or "
        "`/react Dodge half`."
    )
