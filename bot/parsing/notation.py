"""Telling dice notation from words, so that none of it ever passes for a name or a comment."""

import re

from bot.chat.text import Refusal, clip
from bot.parsing.vocabulary import Word, pattern_anywhere
from bot.parsing.words import MINUS, mask_quotes

# English, Russian (two), German and Swedish. Only d takes % and F: `2W%` is no one's spelling.
DIE = r"(?:[dкдwt]\d+|d%|df)"
EDGE = pattern_anywhere(Word.ADVANTAGE, Word.DISADVANTAGE)
COMPARISON = r"(?:[<>]=?|[=≥≤])"

# What other rollers hang on their dice. In the midst of words only lower case counts: E5 is a room.
_OPTION = (
    rf"(?:k[hl]?|d[hl]|p[hl]|r[ora]?|i?[er]|xo?|[tfb]|c[sf]|min?|max?){COMPARISON}?\d+(?!\w)"
    r"|(?:k[hl]|d[hl])(?!\w)"
)
_ANYWHERE = re.compile(
    rf"(?<!\w)(?:\d+{DIE}|(?!df){DIE})\S*"
    rf"|(?<!\w)(?-i:{_OPTION}|dF\b)"
    rf"|[+＋*×÷/^]\s*[{MINUS}(]*\d\S*"
    rf"|(?<!\w)[{MINUS}]\(?\d\S*|(?<!\S)[{MINUS}] \d+(?!\w)"
    rf"|[<>≥≤]=?\s*\d+|\w*=\s*[{MINUS}]?\w+"
    rf"|(?<!\w)(?:[xх]\s?\d+|\d+[xх×]|\d+#)(?!\w)",
    re.I,
)
# What changes a roll, when said in words.
_ABOUT_DICE = re.compile(
    r"\b(?:(?:keep|drop)(?:ping)?(?: the)? (?:(?:high|low)(?:est)?\b|\d+)"
    r"|re-?roll(?:ing)? (?:\d+s?|ones)\b|(?:times|divided by|plus|minus|min|max) \d+"
    rf"|(?:dis)?adv\b|(?:with|at) {EDGE}\b|{EDGE}\W*$)|^explod\w*$"
    rf"|(?<=[^\W\d])[{MINUS}]\d+(?!\w)|^[{MINUS}] (?:str|dex|con|int|wis|cha|prof)$",
    re.I,
)
# What would carry a formula on, were it spelt our way.
_CARRIES_ON = re.compile(
    rf"[+＋=<>≥≤|\\%{{}})\]]|[{MINUS}*×÷/^&]+\s*(?:\d+(?!\w)|\(|$)|[{MINUS}][^\W\d]"
    r"|\d+(?:[.,]\d+)?(?!\w)"
    rf"|!+(?:$|[<>=\d]|[!pe](?!\w))|[\[(]\s*\d+\s*[\])]|[\[(][^\])]*$|{_OPTION}",
    re.I,
)

_TEST = rf"(?P<test>{COMPARISON}?\d+)"
# Other rollers' options, and ours for each thing that they may mean.
_RESPELLINGS = (
    (rf"(?:i?r|r[or]){_TEST}", ("ro{test}",)),
    (r"x(?P<n>\d+)", ("!{n}", "*{n}")),
    (r"i?e(?P<n>\d+)", ("!>={n}", "!{n}")),
    (rf"(?:i?e|xo?|![!pe]){_TEST}?", ("!{test}",)),
    (rf"(?:[{MINUS}]l|pl|d(?=\d))(?P<n>\d*)", ("dl{n}",)),
    (rf"(?:[{MINUS}]h|ph)(?P<n>\d*)", ("dh{n}",)),
    (r"b(?P<n>\d+)", ("kh{n}",)),
    (r"t(?P<n>\d+)", (">={n}",)),
    (rf"(?:cs)?(?P<test>{COMPARISON}\d+)", ("{test}",)),
    (rf"(?P<ours>(?:[kd][hl]|min?|max?|!){COMPARISON}?\d*)", ("{ours}",)),
    (r"keep(?: the)? (?P<end>[hl])(?:igh|ow)(?:est)?(?: (?P<n>\d+))?", ("k{end}{n}",)),
    (r"drop(?: the)? (?P<end>[hl])(?:igh|ow)(?:est)?(?: (?P<n>\d+))?", ("d{end}{n}",)),
    (r"re-?roll (?P<n>\d+)s?", ("ro{n}",)),
    (r"explod\w*", ("!",)),
    (r"(?:times |[xх] ?)(?P<n>\d+)", ("*{n}",)),
    (r"divided by (?P<n>\d+)", ("/{n}",)),
)


def stray(text: str) -> str:
    """The first piece outside quotes that looks like dice, an operator or a key, if any does."""
    found = _ANYWHERE.search(mask_quotes(text))
    return text[found.start() : found.end()] if found else ""


def must_be_words(comment: str, after: str = "") -> None:
    """Refuses a comment that may have been meant to count. `after` is the formula before it."""
    masked = mask_quotes(comment)
    spellings = _respelt(masked, after)
    if spellings or _CARRIES_ON.match(masked):
        raise unreadable(comment, after)
    if found := _ANYWHERE.search(masked) or _ABOUT_DICE.search(masked):
        raise Refusal(
            "Is “{piece}” part of the roll? If so, put it with the dice, as in 1d8[fire]+2 or "
            "d20+5 adv, or after a comma for a second roll. If not, put the words in quotes.",
            piece=clip(comment[found.start() : found.end()], 30),
        )


def unreadable(rest: str, after: str = "") -> Refusal:
    """Why the text that follows a formula is no part of it, with our spelling if we know one."""
    piece, spellings = clip(rest, 50), _respelt(rest, after)
    if len(spellings) == 2:
        return Refusal(
            "Rollers disagree on “{piece}”. Here, say {one} or {other}.",
            piece=piece,
            one=spellings[0],
            other=spellings[1],
        )
    if spellings:
        return Refusal(
            "I do not read “{piece}” after dice. If you mean {ours}, say that. "
            "A comment can go in quotes.",
            piece=piece,
            ours=spellings[0],
        )
    return Refusal(
        "I cannot read “{piece}” as dice. Try 2d6+3, d20 adv or 4d6kh3; "
        "`/help roll` has more. A comment can go in quotes.",
        piece=piece,
    )


def _respelt(rest: str, after: str) -> list[str]:
    dice = re.search(rf"{DIE}(?:[a-z!<>=]+\d*)*", after, re.I)
    for theirs, ours in _RESPELLINGS if dice else ():
        if found := re.match(rf"(?:{theirs})(?=$|[{MINUS}+]|(?<=\d)(?:\W|[a-z]+\d))", rest, re.I):
            assert dice
            options = [form.format(**found.groupdict("")).lower() for form in ours]
            more = re.match(rf"(?:[{MINUS}+][\dd]+)*", rest[found.end() :])
            return [_with(o, after, dice.end()) + (more[0] if more else "") for o in options]
    return []


def _with(option: str, formula: str, at: int) -> str:
    if option[0] in "*/":
        return f"({formula}){option}" if at < len(formula) else formula + option
    return formula[:at] + option + formula[at:]
