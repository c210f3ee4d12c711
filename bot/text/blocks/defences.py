"""Resistances, immunities and vulnerabilities."""

import re

from msgspec.structs import replace

from bot.text.blocks.model import CONDITIONS, DAMAGE_TYPES, PHYSICAL, Block, Entry
from bot.text.spans import clip
from rules import limits
from rules.stats import Defence, Guard

_LABEL = re.compile(
    r"\b(?:(?i:damage|condition) )?(?<!Magic )(?<!Legendary )(?<!Spell )"
    r"(?P<kind>Resist(?:ances?|ant)?|Immun(?:e|ity|ities)|Vulnerab(?:le|ility|ilities)|Weakness(?:es)?"
    r"|RESISTANCES|IMMUNITIES|VULNERABILITIES|(?<=[en] )(?:resistanc|immuniti|vulnerabiliti)es)\b"
    r"(?: to\b)?:?"
    r"|\b(?i:senses|languages?|challenge|cr|skills|gear|speed|saving throws|proficiency|str"
    r"|armou?r class|ac|hp|initiative)\b"
)
_KINDS = {"res": Guard.RESIST, "imm": Guard.IMMUNE}
_NONMAGICAL = re.compile(
    r"(?:(?:from|by) )?(?:(?:attacks|weapons) that (?:are|is)(?: not|n't) magical"
    r"|non-? ?magic(?:al)?(?: (?:attacks?|weapons?|sources))?)"
)
_TYPE = f"(?:{'|'.join(DAMAGE_TYPES)})"
_ONLY_IMMUNE = re.compile(rf"({_TYPE}(?:,? (?:and )?{_TYPE})*) immune\.?", re.I)
_METAL = re.compile(r"silver|adamantine|cold iron")
_FILLER = re.compile(r"\b(?:and|damage|none)\b|[,.&()-]")


def printed(head: str) -> list[tuple[Guard, str]]:
    """Each list of a block's head, and what it is a list of."""
    found = list(_LABEL.finditer(head))
    ends = [label.start() for label in found[1:]] + [len(head)]
    return [
        (_KINDS.get(label["kind"][:3].lower(), Guard.VULNERABLE), head[label.end() : end])
        for label, end in zip(found, ends, strict=False)
        if label["kind"]
    ]


def in_traits(found: list[Entry]) -> list[tuple[Guard, str]]:
    """Shadowdark's `Fireblood. Fire immune.`"""
    said = (_ONLY_IMMUNE.fullmatch(entry.text) for entry in found)
    return [(Guard.IMMUNE, one[1]) for one in said if one]


def added(block: Block, lists: list[tuple[Guard, str]]) -> Block:
    found: list[Defence] = []
    conditions: list[str] = []
    unread: list[str] = []
    for kind, text in lists:
        for group in text.split(";")[:30]:
            defences, named, is_whole = _group(group.lower(), kind)
            found += defences
            conditions += named if kind is Guard.IMMUNE else []
            unread += [] if is_whole else [clip(group.strip(), 100)]
    block = block.having(
        defences=tuple(dict.fromkeys(found))[: limits.DEFENCES],
        immune_to=tuple(dict.fromkeys(conditions)),
    )
    return replace(block, unread_defences=tuple(unread[:30]))


def _group(text: str, kind: Guard) -> tuple[list[Defence], list[str], bool]:
    """What it holds against, and whether that is all that it says."""
    words = re.findall(r"[a-z]+", text.replace("cold iron", ""))
    types = [word for word in words if word in DAMAGE_TYPES]
    conditions = [word.title() for word in words if word in (*CONDITIONS, "exhaustion")]
    rest, nonmagical = _NONMAGICAL.subn("", text)
    known = {*types, *map(str.lower, conditions)}
    left = [word for word in _FILLER.sub(" ", rest).split() if word not in known]
    # Silver is an exception to a defence. Any other words may be the only case in which it holds.
    if left and not (nonmagical and _METAL.search(rest)):
        # In `fire, poison, sleep` the last is only one more of a list.
        items = [item.strip() for item in text.split(",")]
        is_a_list = all(" " not in item for item in items)
        return (
            ([Defence(t, kind) for t in types], conditions, False) if is_a_list else ([], [], False)
        )
    qualified = set(types) & set(PHYSICAL) or set(types)
    defences = [Defence(type_, kind, bool(nonmagical) and type_ in qualified) for type_ in types]
    return defences, conditions, not left and bool(types or not nonmagical)
