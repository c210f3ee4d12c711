"""Telling dice notation from words, so that none of it ever passes for a name or a comment."""

import re

from bot.text.dice.advice import Advice, cannot_read
from bot.text.keywords import Word
from bot.text.spans import Refusal, clip
from bot.text.tokens import MINUS, mask_quotes
from bot.text.vocabulary import pattern_anywhere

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
    (rf"(?P<ours>[kd][hl]\d*|(?:min?|max?)\d+|!{COMPARISON}?\d*)", ("{ours}",)),
    (r"keep(?: the)? (?P<end>[hl])(?:igh|ow)(?:est)?(?: (?P<n>\d+))?", ("k{end}{n}",)),
    (r"drop(?: the)? (?P<end>[hl])(?:igh|ow)(?:est)?(?: (?P<n>\d+))?", ("d{end}{n}",)),
    (r"re-?roll (?P<n>\d+)s?", ("ro{n}",)),
    (r"explod\w*", ("!",)),
    (r"(?:times |[xх] ?)(?P<n>\d+)", ("*{n}",)),
    (r"divided by (?P<n>\d+)", ("/{n}",)),
)
# On one d20, some rollers only colour a critical hit or a fumble with these.
_ON_A_D20 = ((rf"cs{_TEST}", ("", "{test}")), (rf"cf{_TEST}", ("",)))


def stray(text: str) -> str:
    """The first piece outside quotes that looks like dice, an operator or a key, if any does."""
    found = _ANYWHERE.search(mask_quotes(text))
    return text[found.start() : found.end()] if found else ""


def must_be_words(comment: str, after: str = "") -> None:
    """Refuses a comment that may have been meant to count. `after` is the formula before it."""
    masked = mask_quotes(comment)
    if _respelt(masked, after)[1] or _CARRIES_ON.match(masked):
        raise unreadable(comment, after)
    if found := _ANYWHERE.search(masked) or _ABOUT_DICE.search(masked):
        raise Refusal(
            "Is “{piece}” part of the roll? If so, put it with the dice, as in 1d8[fire]+2 or "
            "d20+5 adv, or after a comma for a second roll. If not, put the words in quotes.",
            piece=clip(comment[found.start() : found.end()], 30),
        )


def unreadable(rest: str, after: str = "") -> Refusal:
    """Why the text that follows a formula is no part of it, with our spelling if we know one."""
    theirs, spellings = _respelt(rest, after)
    if not spellings:
        return cannot_read(rest)
    return Advice(
        f"{after} {theirs}",
        spellings,
        lambda ours: Refusal(
            "I do not read “{piece}” after dice. If you mean {ours}, say that. "
            "A comment can go in quotes.",
            piece=clip(theirs, 50),
            ours=ours,
        ),
        theirs,
    )


def _respelt(rest: str, after: str) -> tuple[str, list[str]]:
    """The option that the rest starts with, and the formula with ours on its last dice."""
    unlabelled = re.sub(r"\[.*?\]", lambda label: " " * len(label[0]), after)
    every = list(re.finditer(rf"(?<![^\W\d])(\d*)({DIE})(?:[a-z!<>=≥≤]+\d*)*", unlabelled, re.I))
    if not every:
        return "", []
    dice, after = every[-1], after.rstrip()
    is_a_d20 = dice[1] in ("", "1") and dice[2][1:] == "20"
    ends = rf"(?=$|[{MINUS}+*/),;!<>]|(?<=\d)(?:\W|[a-z]+[\d<>=]|[kd][hl]))"
    for theirs, ours in (*_ON_A_D20 * is_a_d20, *_RESPELLINGS):
        if found := re.match(rf"(?:{theirs}){ends}", rest, re.I):
            options = [form.format(**found.groupdict("")).lower() for form in ours]
            return found[0], [_with(option, after, dice) for option in options]
    return "", []


def _with(option: str, formula: str, dice: re.Match[str]) -> str:
    at = dice.end()
    if option.startswith(("*", "/")):
        return f"({formula}){option}" if at < len(formula) else formula + option
    if dice[0].endswith("!") and re.match(COMPARISON, option):
        # Or the comparison would say which faces explode.
        option = dice[2][1:].replace("%", "100") + option
    return formula[:at] + option + formula[at:]
