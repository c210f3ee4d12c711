"""Saves, defences and size as they are typed: `saves dex+5, con+2 resist=fire, cold size=large`.

They are read in all four languages at any table. Each list is first respelt as one English word,
such as `resist=fire/cold`, so that its commas and spaces are not taken for a list of creatures.
"""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from msgspec.structs import replace

from bot.text import abilities, damage, terms
from bot.text.blocks.model import CONDITIONS, DAMAGE_TYPES
from bot.text.keywords import Word
from bot.text.spans import Refusal, clip
from bot.text.tokens import SIGN, integer, mask_quotes
from bot.text.vocabulary import pattern_anywhere
from rules import limits
from rules.attacks import Ability, Size
from rules.stats import Defence, Guard, Stats

# One list, once it is respelt.
RESPELT = r"(?:saves|resist|immune|vulnerable|size)=\S+"

_KEYS = {
    "saves": Word.SAVING_THROW,
    "resist": Word.RESIST,
    "immune": Word.IMMUNE,
    "vulnerable": Word.VULNERABLE,
    "size": Word.SIZE,
}
_KEY = "|".join(f"(?P<{key}>{pattern_anywhere(word)})" for key, word in _KEYS.items())
_HEAD = re.compile(
    rf"(?<![^\s,;(:])(?P<nonmagical>{pattern_anywhere(Word.NONMAGICAL)} )?(?:{_KEY})"
    r"(?:(?P<equals> ?=)|:| (?:to|к|a|al|gegen)(?= )|(?= )) *",
    re.I,
)
_QUOTED = re.compile(r"[\"“„«][^\"“”»\n]{1,200}[\"“”»]")
_NONE = pattern_anywhere(Word.OFF, Word.NO)
_SIZES = {
    Size.TINY: "tiny|крошечн[а-я]+|diminut[oa]|winzig",
    Size.SMALL: "small|маленьк[а-я]+|peque[ñn][oa]|klein",
    Size.MEDIUM: "medium|средн[а-я]+|median[oa]|mittel(?:gro(?:ß|ss))?",
    Size.LARGE: "large|больш[а-я]+|grande|gro(?:ß|ss)",
    Size.HUGE: "huge|огромн[а-я]+|enorme|riesig",
    Size.GARGANTUAN: "gargantuan|громадн[а-я]+|gargantuesc[oa]|gigantisch",
}
# Words of a list of defences that are no type of damage.
_SPECIAL = {
    "nonmagical": pattern_anywhere(Word.NONMAGICAL),
    "physical": pattern_anywhere(Word.PHYSICAL),
    "all": pattern_anywhere(Word.ALL),
    "magic": pattern_anywhere(Word.MAGIC),
    "none": _NONE,
    "": f"{damage.DAMAGE}|from|attacks|weapons",
}
_OWN_TYPE = r"\[[^\W\d]{1,20}\]"
_ITEM = "|".join(
    [*_SPECIAL.values(), damage.TYPE, *CONDITIONS, "exhaustion", terms.CONDITION, _OWN_TYPE]
)
_AND = pattern_anywhere(Word.AND)
_OURS = pattern_anywhere(
    *_KEYS.values(), Word.HIDDEN, Word.PLAIN, Word.HP, Word.AC, Word.ADVANTAGE, Word.DISADVANTAGE
)
_ITEM_LINK = rf"(?P<apart> ?[,/+&] ?(?:{_AND} )?| {_AND} )|[ :-]| ?\("
# Any other word after it makes it the start of a name, as in `resist=fire, Cold Drake`.
_NO_NAME = rf"[^\w ]|\d|[xх]\d|\w+ ?=|(?:{_OURS}|{_ITEM}|{_AND}|adv|dis)(?![^\W\d])"
_ENDS = rf"(?!\w)(?=[^ ]|$| +(?:$|{_NO_NAME}))"
_FIRST_ITEM = re.compile(rf"(?P<apart>)(?P<item>{_ITEM})(?!\w)", re.I)
_NEXT_ITEM = re.compile(rf"(?:{_ITEM_LINK})(?P<item>{_ITEM})(?:(?<=\w)\))?{_ENDS}", re.I)
_THREE_SAVES = {"fort": Ability.CON, "ref": Ability.DEX, "will": Ability.WIS}
_ABILITY = rf"(?:{abilities.ABILITY}|fort(?:itude)?|ref(?:lex)?|will|{_SPECIAL['all']})"
_SAVE_LINK = rf"(?: ?[,/&] ?| {_AND} | )"
_SAVE = rf"(?P<ability>{_ABILITY})\.?(?P<equals> ?=)?[ :]*(?P<bonus>{SIGN} ?\d+|0)(?!\w)"


class _Found(NamedTuple):
    start: int
    end: int
    key: str
    # In English. None at all if the list cannot be read.
    items: list[str]


def respelt(text: str) -> str:
    for found in reversed(list(_lists(text))):
        if not found.items:
            raise _unreadable(found.key, text[found.start : found.end])
        text = f"{text[: found.start]}{found.key}={'/'.join(found.items)}{text[found.end :]}"
    return text


def take(text: str) -> tuple[str, list[str]]:
    """The text without its lists; and the lists, respelt."""
    for found in reversed(lists := list(_lists(text))):
        if not found.items:
            raise _unreadable(found.key, text[found.start : found.end])
        text = f"{text[: found.start].rstrip(' ,;')} {text[found.end :].lstrip(' ,;')}"
    return text.strip(), [f"{found.key}={'/'.join(found.items)}" for found in lists]


def spans(text: str) -> list[tuple[int, int]]:
    """Where each list is, whether or not it can be read."""
    return [(found.start, found.end) for found in _lists(text)]


def values_in(text: str) -> set[str]:
    """The words and numbers of its lists, which for a foe are secret."""
    said = (_HEAD.sub("", text[start:end], count=1) for start, end in spans(text))
    return {word for one in said for word in re.findall(r"\w+", one)}


def applied(lists: list[str], stats: Stats) -> Stats:
    """What is said of an ability or a type of damage replaces what was known of it."""
    given: list[Defence] = []
    for key, _, items in (one.partition("=") for one in take(" ".join(lists))[1]):
        if key == "saves":
            stats = replace(stats, saves=_saves(items, stats.saves))
        elif key == "size":
            stats = replace(stats, size=Size(items))
        else:
            stats = _beside_the_types(items.split("/"), Guard(key), stats)
            given += _defences(items.split("/"), Guard(key))
    types = {defence.type for defence in given}
    defences = [*(d for d in stats.defences if d.type not in types), *dict.fromkeys(given)]
    if len(defences) > limits.DEFENCES:
        raise Refusal("A creature has at most {most} defences.", most=limits.DEFENCES)
    return replace(stats, defences=tuple(defences))


def _lists(text: str) -> Iterator[_Found]:
    masked, at = mask_quotes(text), 0
    while head := _HEAD.search(masked, at):
        key = next(key for key in _KEYS if head[key])
        quoted = _QUOTED.match(text, head.end()) if head["equals"] else None
        read = {"saves": _read_saves, "size": _read_size}.get(key, _read_defences)
        items, at = read(text, head.end() + bool(quoted))
        if quoted:
            items, at = items * (at == quoted.end() - 1), quoted.end()
        if items and _is_cut_short(text, at):
            items, at = [], at + 1
        if items and head["nonmagical"] and read is _read_defences:
            items = [f"{item}:nonmagical" for item in items]
        # Without its `=` it may be part of a name, as in Immune Troll.
        is_meant = head["equals"] or at > head.end()
        if not items and is_meant:
            at += len(re.split(r"(?<=\S)[\s,;]", text[at : at + 40])[0].rstrip())
        if is_meant:
            yield _Found(head.start(), at, key, items)
        at = max(at, head.end())


def _is_cut_short(text: str, at: int) -> bool:
    """By what cannot be read, or by a slip such as `fire, clod`, which is no foe of its own."""
    after = re.compile(r"[^\s,;.)，、]|, ?(?P<word>[a-z]{3,12})(?! *[^\W\d])").match(text, at)
    return bool(
        after and (not after["word"] or get_close_matches(after["word"], DAMAGE_TYPES, 1, 0.75))
    )


def _read_saves(text: str, at: int) -> tuple[list[str], int]:
    if none := re.compile(rf"{_NONE}(?!\w)", re.I).match(text, at):
        return ["none"], none.end()
    items: list[str] = []
    link, with_equals = "", False
    while save := re.compile(link + _SAVE, re.I).match(text, at):
        with_equals |= not items and bool(save["equals"])
        if save["equals"] and not with_equals:
            # In `saves con+2 dex=+3` the second is for initiative.
            return items, at
        bonus = integer(save["bonus"]) if len(save["bonus"]) < 6 else limits.NUMBER
        if abs(bonus) > limits.SAVE_BONUS:
            return [], save.end()
        word = save["ability"].lower()
        three = next((a for start, a in _THREE_SAVES.items() if word.startswith(start)), "all")
        items.append(f"{abilities.ability_of(word) or three}{bonus:+}")
        at, link = save.end(), _SAVE_LINK
    # An ability that lacks its bonus or its sign is no creature of its own.
    lacking = rf"{link}{_ABILITY}(?: ?[=:]? ?\d+|(?= *(?:$|[,;\n]|\w+=)))"
    if bad := re.compile(lacking if items else rf"{lacking}|{SIGN}\d+", re.I).match(text, at):
        return [], bad.end()
    return items, at


def _read_size(text: str, at: int) -> tuple[list[str], int]:
    for size, forms in _SIZES.items():
        if found := re.compile(rf"(?:{forms})(?!\w)", re.I).match(text, at):
            return [size], found.end()
    return [], at


def _read_defences(text: str, at: int) -> tuple[list[str], int]:
    """Words with only a space between stay one item: `slashing:nonmagical`."""
    items: list[list[str]] = []
    while found := (_NEXT_ITEM if items else _FIRST_ITEM).match(text, at):
        word = found["item"].lower()
        special = (key for key, forms in _SPECIAL.items() if re.fullmatch(forms, word, re.I))
        if found["apart"] is not None:
            items.append([])
        items[-1] += filter(
            None, [next(special, damage.type_of(word) or terms.condition(word).lower())]
        )
        at = found.end()
    return [":".join(item) for item in items if item], at


def _saves(items: str, known: dict[Ability, int]) -> dict[Ability, int]:
    saves = {} if items == "none" else dict(known)
    for ability, bonus in re.findall(r"(\w+)([-+]\d+)", items):
        saves |= dict.fromkeys(Ability if ability == "all" else [Ability(ability)], int(bonus))
    return {ability: saves[ability] for ability in Ability if ability in saves}


def _defences(items: list[str], kind: Guard) -> list[Defence]:
    """`nonmagical` is for the types beside it. With weapons, or alone, it is for all weapons."""
    groups = [(_types(item), "nonmagical" in item.split(":")) for item in items]
    weapons = set(damage.PHYSICAL)
    for_weapons = any(flagged and (not types or weapons & {*types}) for types, flagged in groups)
    if for_weapons and not any(weapons & {*types} for types, _ in groups):
        groups.append((list(damage.PHYSICAL), True))
    return [
        Defence(type, kind, for_weapons if type in weapons else flagged and not weapons & {*types})
        for types, flagged in groups
        for type in types
    ]


def _types(item: str) -> list[str]:
    wholes = {"physical": damage.PHYSICAL, "all": DAMAGE_TYPES}
    words = (type for word in item.split(":") for type in wholes.get(word, (word,)))
    return [word.strip("[]") for word in words if word in DAMAGE_TYPES or word[0] == "["]


def _beside_the_types(items: list[str], kind: Guard, stats: Stats) -> Stats:
    for word in (word for item in items for word in item.split(":")):
        is_a_condition = word in (*CONDITIONS, "exhaustion")
        if word == "none":
            stats = replace(
                stats,
                defences=tuple(d for d in stats.defences if d.kind is not kind),
                immune_to=() if kind is Guard.IMMUNE else stats.immune_to,
                magic_resistance=stats.magic_resistance and kind is not Guard.RESIST,
            )
        elif word == "magic" and kind is Guard.RESIST:
            stats = replace(stats, magic_resistance=True)
        elif is_a_condition and kind is Guard.IMMUNE:
            conditions = dict.fromkeys([*stats.immune_to, word.title()])
            stats = replace(stats, immune_to=tuple(conditions)[-limits.DEFENCES :])
        elif is_a_condition or word == "magic":
            raise _unreadable(kind, f"{kind}={word}")
    return stats


def _unreadable(key: str, typed: str) -> Refusal:
    typed = clip(typed.strip(), 40)
    if key == "saves":
        return Refusal(
            "I cannot read “{text}”. Give each save its bonus and sign, as in `saves dex+5 con-1`.",
            text=typed,
        )
    if key == "size":
        return Refusal(
            "I cannot read “{text}”. A size goes from tiny to gargantuan, as in `size=large`.",
            text=typed,
        )
    return Refusal(
        "I cannot read “{text}”. Give types of damage, as in `resist=fire, cold`. One of your own "
        "goes in brackets: `resist=[holy]`.",
        text=typed,
    )
