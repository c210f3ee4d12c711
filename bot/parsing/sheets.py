"""A creature as it is described to /join, /ally, /foe and /minions."""

import re
from dataclasses import dataclass, field

from bot.chat.text import Refusal, clip
from bot.parsing import dice, words
from bot.parsing.words import SIGN, integer
from rules import limits
from rules.creatures import Edge
from rules.dice import Formula, Term

_DICE = r"\d*d\d+(?:[+-]\d+)?"
_KEYS = {"init": "mod", "initiative": "mod", "modifier": "mod", "proficiency": "prof"}
_KEY = "dex|prof|proficiency|hp|ac|turns|group|mod|modifier|init|initiative"
_FLAGS = {
    **dict.fromkeys(("adv", "advantage"), "adv"),
    **dict.fromkeys(("dis", "disadv", "disadvantage"), "dis"),
    "normal": "normal",
    "hidden": "hidden",
}
_COUNTS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_PARTS = (
    rf"(?P<key>{_KEY})(?:\s*[=:]\s*|\s*(?={SIGN}?\s*\d))(?P<value>{SIGN}?\s*[\dd][\dd+\-]*)",
    r"(?P<amount>\d+)\s?(?P<unit>hp|turns)",
    rf"[x×*]\s?(?P<times>{_DICE}|\d+)",
    rf"(?P<times_first>{_DICE}|\d+)\s?[x×]",
    rf"(?P<signed>{SIGN}\s*\d+)",
    rf"(?P<bare>{_DICE}|\d+)",
    rf"(?P<flag>{'|'.join(_FLAGS)})",
)
_TOKEN = re.compile(rf"\(?(?:{'|'.join(_PARTS)})\)?(?!\S)|(?P<word>\S+)", re.I)


@dataclass
class Sheet:
    name: str = ""
    quoted: bool = False
    values: dict[str, str] = field(default_factory=dict)
    flags: set[str] = field(default_factory=set)
    # Numbers with nothing to say what they are, before the name and after it.
    leading: str = ""
    trailing: str = ""

    def put(self, key: str, value: str) -> None:
        if self.values.setdefault(key, value) != value:
            raise Refusal(
                "That gives two values for one thing: {} and {}.", self.values[key], value
            )

    def number(self, key: str) -> int | None:
        if key not in self.values:
            return None
        if not re.fullmatch(rf"{SIGN}?\s*\d+", self.values[key]):
            raise Refusal("{} takes a whole number, not “{}”.", key, self.values[key])
        return integer(self.values[key])

    def formula(self, key: str) -> Formula | None:
        return dice.formula(self.values[key]) if key in self.values else None

    def allow(self, *keys: str) -> None:
        for key in sorted({*self.values, *self.flags} - set(keys)):
            raise Refusal("“{}” means nothing in this command.", "xN" if key == "count" else key)


@dataclass
class Character:
    name: str
    modifier: int | None
    proficiency: int | None
    edge: Edge | None
    hp: Formula | None
    ac: int | None = None


@dataclass
class FoeOrder:
    name: str
    count: Formula
    modifier: int
    turns: int
    group: int
    hp: Formula | None
    hidden: bool
    ac: int | None = None


def characters(text: str) -> list[Character]:
    if len(sheets := _sheets(text)) > limits.LIST:
        raise Refusal("A fight holds at most {} PCs.", limits.PCS)
    return [_character(sheet) for sheet in sheets or [Sheet()]]


def foes(text: str, minions: bool) -> list[FoeOrder]:
    example = "/minions 9 Goblin" if minions else "/foe Ogre"
    sheets = _sheets(text)
    if not sheets or not all(sheet.name for sheet in sheets):
        raise Refusal("Name them, as in " + example + ".")
    return [_foe(sheet, minions) for sheet in sheets]


def _character(sheet: Sheet) -> Character:
    for bare in filter(None, (sheet.leading, sheet.trailing)):
        sheet.put("mod", bare)
    sheet.allow("mod", "dex", "prof", "hp", "ac", "adv", "dis", "normal")
    if "mod" in sheet.values and sheet.values.keys() & {"dex", "prof"}:
        raise Refusal("Give the whole modifier (+5) or its parts (dex=+3 prof=+2), not both.")
    key = "mod" if "mod" in sheet.values else "dex"
    modifier = sheet.number(key)
    if modifier is not None and modifier > 7 and sheet.values[key].isdigit():
        raise Refusal(
            "{} looks like a score, whose modifier is {}. Type that, or +{} if you mean it. "
            "A name with a number in it goes in quotes.",
            *(modifier, f"{(modifier - 10) // 2:+}", modifier),
        )
    edge = Edge(("adv" in sheet.flags) - ("dis" in sheet.flags)) if sheet.flags else None
    proficiency = 0 if key == "mod" else sheet.number("prof")
    return Character(sheet.name, modifier, proficiency, edge, sheet.formula("hp"), _ac(sheet))


def _foe(sheet: Sheet, minions: bool) -> FoeOrder:
    first, _, rest = sheet.name.partition(" ")
    if rest and first in _COUNTS and not sheet.quoted:
        # Only in lower case: Two Face is a name.
        sheet.name = rest
        sheet.put("count", str(_COUNTS.index(first) + 2))
    if sheet.leading:
        sheet.put("count", sheet.leading)
    if bare := sheet.trailing:
        if not minions or "count" in sheet.values:
            raise Refusal(
                "Is {} how many, or the modifier? Say “{} x{}” or “{} +{}”.",
                *(bare, sheet.name, bare, sheet.name, bare),
            )
        sheet.put("count", bare)
    if "dex" in sheet.values:
        sheet.put("mod", sheet.values.pop("dex"))
    sheet.allow("count", "mod", "turns", "group", "hp", "ac", "hidden")
    count = sheet.values.get("count", "")
    if count.isdigit() and (len(count) > 6 or int(count) > limits.COMBATANTS):
        raise Refusal("A fight holds at most {} combatants.", limits.COMBATANTS)
    turns, group = sheet.number("turns"), sheet.number("group")
    for key, value, most in (("turns", turns, limits.TURNS), ("group", group, limits.COMBATANTS)):
        if value is not None and not 1 <= value <= most:
            raise Refusal("{} goes from 1 to {}.", key, most)
    return FoeOrder(
        sheet.name,
        sheet.formula("count") or (Term(1, 4 if minions else 1),),
        sheet.number("mod") or 0,
        turns or 1,
        group or 1,
        sheet.formula("hp"),
        "hidden" in sheet.flags,
        _ac(sheet),
    )


def _ac(sheet: Sheet) -> int | None:
    ac = sheet.number("ac")
    if ac is not None and not 0 <= ac <= limits.AC:
        raise Refusal("ac goes from 0 to {most}.", most=limits.AC)
    return ac


def _sheets(text: str) -> list[Sheet]:
    sheets: list[Sheet] = []
    described = ""
    for item in words.items(text):
        sheet = _sheet(item)
        if sheets and not sheet.name:
            # `Ogre, +2, hp=30` is one ogre.
            described += f" {item}"
            if len(described) > limits.ROLL:
                raise Refusal("One creature’s description has at most {} characters.", limits.ROLL)
            sheets[-1] = _sheet(described)
        else:
            described = item
            sheets.append(sheet)
    return sheets


def _sheet(item: str) -> Sheet:
    sheet = Sheet()
    if quoted := words.QUOTED.search(item):
        sheet.quoted = True
        # What is quoted is all name, so it sits out the reading under a stand-in.
        item = f"{item[: quoted.start()]} \0 {item[quoted.end() :]}"
    item = re.sub(r"(?<=[^\W\d])(?<!\bdex)(?=[+×]\d+(?!\S))", " ", item)
    tokens = list(_TOKEN.finditer(item))
    places = [place for place, token in enumerate(tokens) if token["word"]]
    for place, token in enumerate(tokens):
        inside = places and places[0] <= place <= places[-1]
        if not inside:
            _take(sheet, token, before_the_name=not places or place < places[0])
        elif not (token["word"] or token["bare"] or token["flag"]) or "=" in token[0]:
            raise Refusal(
                "I cannot read “{}”. Put commas between creatures, and an odd name in quotes.",
                clip(item.replace("\0", quoted[0] if quoted else ""), 60),
            )
    if places:
        name = item[tokens[places[0]].start() : tokens[places[-1]].end()].rstrip(":")
        if tokens[0][0] == "Hidden":
            raise Refusal(
                'Is “Hidden” part of the name? Say "Hidden {}" in quotes, or put hidden last.', name
            )
        sheet.name = words.name(name.replace("\0", quoted[0] if quoted else ""))
    return sheet


def _take(sheet: Sheet, token: re.Match[str], before_the_name: bool) -> None:
    if token["key"]:
        key = token["key"].lower()
        sheet.put(_KEYS.get(key, key), token["value"])
    elif token["unit"]:
        sheet.put(token["unit"].lower(), token["amount"])
    elif count := token["times"] or token["times_first"]:
        sheet.put("count", count)
    elif token["signed"]:
        sheet.put("mod", token["signed"])
    elif token["flag"]:
        sheet.flags.add(_FLAGS[token["flag"].lower()])
    elif sheet.leading if before_the_name else sheet.trailing:
        raise Refusal("There are two bare numbers. Write a count as x3 and a modifier as +3.")
    elif before_the_name:
        sheet.leading = token["bare"]
    else:
        sheet.trailing = token["bare"]
