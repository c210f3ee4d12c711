"""When two names are the same to a reader, and when a name shows nothing at all."""

import re
import unicodedata
from importlib.resources import files
from sys import intern

from msgspec import Struct, field, json

from bot.common.caching import cache_of_words

# Letters and symbols by category, which every font draws as a gap.
BLANKS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"
# Unicode's default ignorables. Some join emoji or shape letters, so a name may keep them.
_IGNORABLE = re.compile(
    "[\xad\u034f\u061c\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\ufe00-\ufe0f\ufeff\ufff0-\ufffc\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    f"\U000e0000-\U000e0fff{BLANKS}]"
)
# The breve of й makes another letter, where the dots of ё may be left off.
_ACCENT = re.compile("(?!(?<=и)\u0306)[\u0300-\u036f]")
_UNSTROKED = str.maketrans("øłđħı’‘", "oldhi''")


def shown(text: str) -> str:
    return " ".join(_IGNORABLE.sub("", text).split())


def is_visible(text: str) -> bool:
    return any(not unicodedata.category(c).startswith(("Mn", "Cf", "Z")) for c in shown(text))


@cache_of_words(4096)
def loose(text: str) -> str:
    """Equal across case, accents, and ё and е."""
    letters = unicodedata.normalize("NFKD", shown(text)).casefold()
    return unicodedata.normalize("NFC", _ACCENT.sub("", letters)).translate(_UNSTROKED)


def skeleton(text: str) -> str:
    """Equal for what is drawn alike, as Latin and Cyrillic Ogre are, by UTS #39."""
    return unicodedata.normalize("NFKD", shown(text)).translate(_PROTOTYPES)


@cache_of_words(4096)
def outline(text: str) -> str:
    """The skeleton, less its accents."""
    return skeleton(_ACCENT.sub("", unicodedata.normalize("NFKD", text)))


def keys(name: str) -> tuple[str, str]:
    """Two names are alike if they share a key. The space keeps the two sorts apart."""
    return loose(name), " " + outline(name)


def alike(a: str, b: str) -> bool:
    return loose(a) == loose(b) or outline(a) == outline(b)


def meant(typed: str, names: list[str]) -> list[str]:
    """The spellings of the one name that is typed, or begun; or with nothing typed, them all."""
    found = [name for name in names if alike(name, typed)] or [
        name for name in names if loose(name).startswith(loose(typed))
    ]
    return [] if typed and len(set(map(loose, found))) > 1 else found


class _Twin(Struct, gc=False):
    letter: str = field(name="c")


def _read_prototypes() -> dict[int, str]:
    """From the package's file: its module would keep every character's name, in 7 MB."""
    listed = files("confusable_homoglyphs").joinpath("confusables.json").read_bytes()
    twins = json.decode(listed, type=dict[str, tuple[_Twin, ...]])
    prototypes = {}
    for letter, others in twins.items():
        # The data lists each pair both ways, so the prototype is the one with the most twins.
        alike = letter, *(twin.letter for twin in others)
        best = min(alike, key=lambda twin: (-len(twins.get(twin, ())), twin))
        if len(letter) == 1:
            # The standard also takes m for rn, but Bam and Barn are two names.
            prototypes[ord(letter)] = "m" if best == "rn" else intern(shown(best))
    return prototypes


_PROTOTYPES = _read_prototypes()
