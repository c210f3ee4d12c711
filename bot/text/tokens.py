"""The smallest pieces: spaces, quotes, signs, lists and names."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from bot.common.caching import cache_of_words
from bot.text import confusables
from bot.text.spans import Refusal, clip, phrase
from rules import limits

MINUS = "-−–—‐‑"
SIGN = f"[{MINUS}+＋]"

# Controls and direction overrides, which could garble a card; and what only marks a break.
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff"
    "\ufff9-\ufffc\ud800-\udfff]"
)
_BLANK = re.compile(f"[{confusables.BLANKS}]")
QUOTED = re.compile(
    r"""(?<![^\s,;])(?:["“„«”](.{1,100}?)["”“»]|['‘‚](.{1,100}?)['’‘])(?![^\s,;:])""",
)
_BULLET = re.compile(rf"^(?:[{MINUS}*+](?!\s*\d+\s*$)\s+|[•·◦▪‣●]\s*|\d{{1,2}}[.)]\s+)")


# With no space after it, only a list of several lines shows that it is not part of a name.
_TIGHT_BULLET = re.compile(rf"^[{MINUS}*](?=[^\W\d][^*]*$)")


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _BLANK.sub(" ", _UNSEEN.sub("", text))).split())


@cache_of_words(2048)
def fold(text: str) -> str:
    """Equal for names that a reader would call the same."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return folded.replace("’", "'").replace("‘", "'").replace("\ufe0f", "")


def without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


@cache_of_words(2048)
def plurals(word: str) -> tuple[str, ...]:
    return word + "s", word + "es", re.sub("y$", "ies", word), re.sub("fe?$", "ves", word)


def singular(name: str) -> str:
    """Of an English plural. A name that may be none stays as it is: Cyclops, Swarm of Rats."""
    if not re.search(r"[a-z]{2}(?<![siuao])(?<!op)s$", name, re.I) or " of " in name.lower():
        return name
    for plural, ending in (
        (r"(?:(?<=[lr])|(?<=thie))ves$", "f"),
        (r"(?<!zomb)(?<![pn]ix)(?<!gen)(?<!brown)(?<!selk)(?<!kelp)(?<!yr)(?<!faer)ies$", "y"),
        (r"(?:(?<=ch|sh|ss|ox|nx)|(?<=hero|opus))es$", ""),
    ):
        if found := re.search(plural, name, re.I):
            return name[: found.start()] + (ending.upper() if name.isupper() else ending)
    return name[:-1]


def same_but_for_a_plural(a: str, b: str) -> bool:
    return a == b or (a[:1] == b[:1] and (a in plurals(b) or b in plurals(a)))


def unquote(text: str) -> str:
    quoted = QUOTED.fullmatch(text)
    return (quoted[1] or quoted[2]).strip() if quoted else text


def mask_quotes(text: str) -> str:
    """The same length, with nothing left inside quotes that could be taken for punctuation."""
    return QUOTED.sub(lambda quoted: "_" * len(quoted[0]), text)


def items(text: str) -> list[str]:
    """A list by commas, semicolons or lines, less its bullets and blanks."""
    found = []
    for line in map(tidy, text.splitlines()):
        line = _BULLET.sub("", _TIGHT_BULLET.sub("", line) if "\n" in text else line)
        for piece in re.finditer("[^,;，、]+", mask_quotes(line)):
            found.append(line[piece.start() : piece.end()].strip())
    return [item for item in found if item]


def at_colon(text: str) -> tuple[str, str]:
    """`who: the rest`, or `who` and the rest on the following lines."""
    mark = re.search(r"[:：\n]", mask_quotes(text))
    if mark is None:
        return tidy(text), ""
    return tidy(text[: mark.start()]), _UNSEEN.sub("", text[mark.end() :]).strip()


def integer(text: str) -> int:
    digits = re.sub(r"\D", "", text)
    if len(digits) > 12 or int(digits) > limits.NUMBER:
        raise Refusal("{number} is too big: numbers go up to 1,000,000.", number=clip(text, 20))
    return -int(digits) if text.lstrip()[0] in MINUS else int(digits)


def name(text: str, what: str = "name") -> str:
    text = unquote(tidy(text))
    if len(text) > limits.NAME:
        raise Refusal(
            "A name has at most {most} characters; “{name}” has {length}.",
            most=limits.NAME,
            name=clip(text, 50),
            length=len(text),
        )
    if not is_a_name(text):
        raise Refusal("“{name}” will not do as a name: it needs a letter.", name=text)
    return text


def is_a_name(text: str) -> bool:
    return confusables.is_visible(re.sub(r"[\d\s\"'“”‘’+\-]", "", text))


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    by_fold = {fold(candidate): candidate for candidate in known}
    near = get_close_matches(fold(typed)[:60], by_fold, n=1, cutoff=0.6)
    return " " + phrase("Did you mean {name}?", name=by_fold[near[0]]) if near else ""
