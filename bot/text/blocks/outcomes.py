"""What a hit or a failed save does. Only known phrases are taken, from the front of the text, so
whatever hangs on a condition is left over, and makes the action one with more to it.
"""

import re
from dataclasses import dataclass
from functools import cache

from msgspec.structs import replace

from bot.text.blocks.model import CONDITIONS, DAMAGE_TYPES, SIZES, formula
from rules.attacks import Ends, Rider, Size

TYPE = f"(?:{'|'.join(DAMAGE_TYPES)})"
TERM = r"(?:[0-9]{0,3}d[0-9]{1,3}|[0-9]{1,4})"
SUM = rf"{TERM}(?: ?[-+] ?{TERM}){{0,3}}"
_PART = (
    rf"(?:[0-9]{{1,4}} ?\((?P<dice>{SUM})\)|\((?P<bare>{SUM})\)|(?P<plain>{SUM})) ?(?:points of )?"
    rf"(?:magical )?(?:(?P<type>{TYPE})|(?P<odd>{TYPE}(?:,? (?:or |and )?{TYPE}){{1,5}}"
    r"|(?!ongoing|persistent|extra|more|less)[a-z]{3,12}))?? ?damage\b(?P<chosen> of (?:a"
    r"|the) type| \([a-z' ]{1,40} choice\))?"
)
# What may follow damage that is dealt whatever the case.
_UNCONDITIONAL = (
    r"(?:(?<= type)|(?<=choice\))|$|[.;]"
    r"|,(?! (?:but )?(?:only )?(?:if|when|while|unless|provided|as long|at the))"
    r"| ?-+ ?or\b| (?:and|plus|or|on a fail\w*|on a hit|in melee)\b| \((?:or|half|save)\b"
    r"| if it fails(?: the save)?[,.])"
)
_ALTERNATIVE = (
    r"(?:,| ?-+)? ?\(?or \d[^.]{0,50}? damage (?:if|when|while) "
    r"(?:[^.,]{1,80}?(?:,|-|\))|[a-z ]{1,30} two hands)(?= ?plus )"
)
_CONDITION = f"(?:{'|'.join(CONDITIONS)})"
_IS = r"(?:has the|have the|is|are|be|being|becomes?|falls?)(?: also)?(?: knocked| magically)?"
TARGET = r"(?:it|they|(?:the|a|that|each) (?:target|creature))"
LINK = r"(?:,? and|[.;]) "
IF_A_CREATURE = (
    rf"(?:if (?:the target|it) is (?:a creature|(?:a )?(?P<size>{'|'.join(SIZES)}) or smaller"
    r"(?: creature)?), )?"
)
_EFFECTS = (
    rf"(?:{TARGET} )?(?:{_IS} )?(?P<names>{_CONDITION}(?:,? (?:and )?{_CONDITION}){{0,3}})\b"
    r"(?: conditions?)?+"
    r"(?!(?: \(escape dc \d+\))?,? (?:if|unless|instead|or|when|only|creatures?|targets?)\b)"
)
_PLAIN = r"(?=$|[.;]|,? and\b| on a fail)"
_REPEATS = (
    rf"(?:,? and|\.) (?:at the end of each of its turns, )(?:{TARGET} )?(?:can )?repeats?"
    r" the sav[a-z ]+"
    rf"(?=,)|(?:,? and|\.) (?:{TARGET} )?(?:can )?repeats? the sav(?:e"
    r"|ing throw) at the end of each "
    r"of its turns"
)


@dataclass
class Reader:
    """The text that is still to be read."""

    rest: str
    # Something was passed over on the way.
    skipped: bool = False

    def sees(self, pattern: str) -> re.Match[str] | None:
        return _compiled(pattern).match(self.rest)

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := self.sees(pattern):
            self.rest = self.rest[found.end() :]
        return found

    @property
    def has_more(self) -> bool:
        return self.skipped or bool(self.rest.strip(" .,;"))


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.I | re.A)


def damage(reader: Reader) -> str:
    parts: list[tuple[str, str]] = []
    lead = rf"(?:(?:{TARGET} )?(?:takes?|taking|suffers?) )?"
    while len(parts) < 6 and (found := reader.take(f"{lead}{_PART}(?={_UNCONDITIONAL})")):
        dice = found["dice"] or found["bare"] or found["plain"]
        parts.append((dice.replace(" ", "").lower(), (found["type"] or "").lower()))
        reader.skipped |= bool(found["odd"] or found["chosen"]) | bool(reader.take(_ALTERNATIVE))
        lead = r",? ?(?:plus|and|\+) (?:an (?:extra|additional) )?"
    return formula(parts)


def effects(reader: Reader, is_first: bool, after_a_save: bool = False) -> tuple[Rider, ...]:
    found: list[Rider] = []
    lead = "" if is_first else LINK
    while len(found) < 6 and (said := reader.take(lead + IF_A_CREATURE + _EFFECTS)):
        # After a full stop, `it` may still be only the target that was small enough.
        up_to = size(said) or (found[-1].up_to if found else None)
        reader.skipped |= bool(reader.take(r" \(escape dc \d+\)"))
        lasting = _lasting(reader, after_a_save)
        names = re.findall(_CONDITION, said["names"].lower())
        found += [replace(lasting, name=name.title(), up_to=up_to) for name in names]
        lead = ",? and "
    return tuple(found)


def size(said: re.Match[str]) -> Size | None:
    return Size(said["size"].lower()) if said["size"] else None


def _lasting(reader: Reader, after_a_save: bool) -> Rider:
    effect = Rider("")
    whose = r"(?:(?P<theirs>its|their|the (?:target|creature)'s)|the [a-z -]{1,30}'s?)"
    if turn := reader.take(rf" until the (start|beginning|end) of {whose} next turn{_PLAIN}"):
        edge = "end" if turn[1].lower() == "end" else "start"
        effect = Rider("", until=Ends(f"{'targets' if turn['theirs'] else 'own'}_{edge}"))
    elif span := reader.take(rf" (?:for )?(?:(1|one|a) minute|([1-9]\d?) rounds?){_PLAIN}"):
        effect = Rider("", rounds=int(span[2] or 10))
    ends = r", ending the (?:effect|condition)(?: on itself)? on a success(?=$|\.)"
    if after_a_save and reader.take(f"(?:{_REPEATS}){ends}"):
        at_most = reader.take(r"\. after 1 minute, it succeeds automatically")
        effect = replace(effect, save_ends=True, rounds=10 if at_most else effect.rounds)
    return effect
