"""A list of creatures, each a name with numbers and flags around it: `Ogre +2, Wolf x3 hp=11`."""

import re
from dataclasses import dataclass, field
from functools import cache

from bot.text import names, sentences, spellings, traits, vocabulary
from bot.text import tokens as words
from bot.text.blocks import pastes
from bot.text.dice import single
from bot.text.keywords import Word
from bot.text.names import DIE, TIMES
from bot.text.spans import Refusal, clip
from bot.text.tokens import MINUS, SIGN, integer
from rules import limits
from rules.dice import Formula

# A creature's numbers may be set off by commas too.
_PARTS_A_LIST = 2 * limits.COMBATANTS
_DIE = r"[dкдwt][\d%]"
_DICE = rf"(?:{DIE})(?:(?:[{MINUS}+*/!<>]|[kd][hl]?\d|ro\W?\d|min\d|max\d)[^\s)xх×]*)?"
_GRADE = re.compile("level|lvl|tier|rank|mark|type", re.I)
_KEYS = {"init": "mod", "initiative": "mod", "modifier": "mod", "proficiency": "prof"}
_KEY = "dex|prof|proficiency|hp|ac|turns|group|mod|modifier|init|initiative|at(?= ?=)"
_FLAGS = {"adv": Word.ADVANTAGE, "dis": Word.DISADVANTAGE, "hidden": Word.HIDDEN}
_PARTS = (
    rf"(?P<trait>{traits.RESPELT})",
    rf"(?P<key>{_KEY})(?:\s*[=:]\s*|\s*(?={SIGN}?\s*\d)(?!\d+(?:x|hp)\b))"
    rf"(?P<value>{SIGN}?\s*(?:\(*\d|\(*{_DIE})\S*)",
    r"(?P<amount>\d+)\s?(?P<unit>hp|ac|turns)(?! ?[=:])",
    rf"(?:{TIMES}|\*)\s?(?P<times>{_DICE}|\d+)",
    rf"(?P<times_first>{_DICE}|\d+)\s?{TIMES}",
    rf"(?P<signed>{SIGN}\s*\d+)",
    rf"(?P<bare>{_DICE}|\d+)(?!\. )",
    "(?P<flag>normal|FLAGS)",
)
_TOKEN = rf"[(\[]?(?:{'|'.join(_PARTS)})[)\]]?\.?(?!\S)|(?P<word>\S+)"


@dataclass
class Sheet:
    name: str = ""
    quoted: bool = False
    values: dict[str, str] = field(default_factory=dict)
    flags: set[str] = field(default_factory=set)
    traits: list[str] = field(default_factory=list)
    # Numbers with nothing to say what they are, before the name and after it.
    leading: str = ""
    trailing: str = ""

    def put(self, key: str, value: str) -> None:
        if self.values.setdefault(key, value) != value:
            raise Refusal(
                "That gives two values for one thing: {one} and {other}.",
                one=clip(self.values[key], 30),
                other=clip(value, 30),
            )

    def number(self, key: str) -> int | None:
        if key not in self.values:
            return None
        if not re.fullmatch(rf"{SIGN}?\s*\d+", self.values[key]):
            raise Refusal(
                "{key} takes a whole number, not “{value}”.",
                key=key,
                value=clip(self.values[key], 30),
            )
        return integer(self.values[key])

    def formula(self, key: str) -> Formula | None:
        return single.formula(self.values[key]) if key in self.values else None

    def allow(self, *keys: str) -> None:
        for key in sorted({*self.values, *self.flags} - set(keys)):
            raise Refusal(
                "“{key}” means nothing in this command.", key="xN" if key == "count" else key
            )


def read(text: str) -> list[Sheet]:
    sheets: list[Sheet] = []
    described = ""
    for item in _items(text):
        sheet = one(item)
        if sheets and not sheet.name:
            # `Ogre, +2, hp=30` is one ogre.
            described += f" {item}"
            if len(re.sub(traits.RESPELT, "", described, count=10)) > limits.ROLL:
                raise Refusal(
                    "One creature’s description has at most {most} characters.", most=limits.ROLL
                )
            sheets[-1] = one(described)
        else:
            described = item
            sheets.append(sheet)
    return sheets


def one(item: str) -> Sheet:
    sheet = Sheet()
    if quoted := words.QUOTED.search(item):
        sheet.quoted = True
        # What is quoted is all name, so it sits out the reading under a stand-in.
        item = f"{item[: quoted.start()]} \0 {item[quoted.end() :]}"
    glued = r"(?<=[^\W\d])(?<!\bdex)(?<!\d[dD][fF])(?=[+×]\d+(?!\S))"
    item = re.sub(f"({traits.RESPELT})|{glued}", lambda found: found[1] or " ", item)
    item = _less_plain(sheet, item)
    tokens = list(_token(vocabulary.pattern(*_FLAGS.values())).finditer(item))
    places = [place for place, token in enumerate(tokens) if token["word"]]
    for place, token in enumerate(tokens):
        if not places or not places[0] <= place <= places[-1]:
            _check_neighbours(tokens[place - 1] if place else None, token)
            _take(sheet, token, before_the_name=not places or place < places[0])
        elif not _belongs_in_a_name(sheet, tokens[place - 1], token):
            raise Refusal(
                "I cannot read “{item}”. Put commas between creatures, and an odd name in quotes.",
                item=clip(item.replace(" \0 ", quoted[0] if quoted else ""), 60),
            )
    if places:
        name = item[tokens[places[0]].start() : tokens[places[-1]].end()].rstrip(":")
        name = name.replace("\0", quoted[0] if quoted else "")
        if tokens[0]["flag"] and tokens[0][0].istitle() and "hidden" in sheet.flags:
            raise Refusal(
                'Is “{word}” part of the name? Say "{word} {name}" in quotes, or put {flag} last.',
                word=tokens[0][0],
                name=clip(name, 50),
                flag=tokens[0][0].lower(),
            )
        sheet.name = names.name(name)
        sentences.must_be_a_name(name)
    return sheet


def _less_plain(sheet: Sheet, item: str) -> str:
    """Only in lower case, and not before the name: Great Plain is a name."""
    item, found = re.subn(rf"(?<=\S) +{vocabulary.pattern(Word.PLAIN)}(?!\S)", "", item)
    sheet.flags |= {"plain"} if found else set()
    return item


@cache
def _token(flags: str) -> re.Pattern[str]:
    return re.compile(_TOKEN.replace("FLAGS", flags), re.I)


def _items(text: str) -> list[str]:
    first, *later = sentences.less_narration(text).splitlines() or [""]
    lines = [first, *(line for line in later if not sentences.is_a_tally(line))]
    lines = [line for line in lines if line.strip()]
    end = "\n" * ("\n" in text)
    if (
        len(lines) > _PARTS_A_LIST
        or len(items := words.items(_respelt(lines) + end)) > _PARTS_A_LIST
    ):
        raise Refusal("A fight holds at most {most} combatants.", most=limits.COMBATANTS)
    return items


def _respelt(typed: list[str]) -> str:
    lines = [spellings.less_ratings(words.tidy(line)) for line in typed]
    # Over its armour class, a name is one creature's even with a comma in it: NEWT, GIANT.
    told = list(filter(None, lines))
    is_a_heading = told[1:] and re.fullmatch(r"[^\W\d][\w ]*, [\w ]+", told[0])
    if is_a_heading and pastes.opens_with_armour(told[1]) and not names.stray(told[0]):
        lines = [f'"{told[0]}"', *told[1:]]
    return "\n".join(map(spellings.ours, lines))


def _belongs_in_a_name(sheet: Sheet, before: re.Match[str], token: re.Match[str]) -> bool:
    if token["flag"]:
        # The Hidden One is a name. In lower case it may have been meant to keep a secret.
        return not (token[0].islower() and vocabulary.means(token["flag"], Word.HIDDEN))
    if token["bare"]:
        # Level 3 Guard is one too, but not what is left of `2 Ogres and 3 Wolves`.
        follows_a_count = sheet.leading and not _GRADE.fullmatch(before[0])
        is_a_count = follows_a_count or before[0] == "&" or vocabulary.means(before[0], Word.AND)
        return token["bare"].isdigit() and not is_a_count
    return bool(token["word"]) and "=" not in token[0]


def _check_neighbours(before: re.Match[str] | None, token: re.Match[str]) -> None:
    if before is None:
        return
    if before["unit"] and token["bare"]:
        raise Refusal(
            "Which number is the {key}? Say {key}={one} or {key}={other}, and a count as x3.",
            key=before["unit"].lower(),
            one=before["amount"],
            other=token["bare"],
        )
    after_dice = (before["key"] or "").lower() == "hp" and re.fullmatch(DIE, before["value"], re.I)
    if after_dice and token["signed"]:
        raise Refusal(
            "Is {amount} part of the hit points? Say hp={dice}{amount}, or init={amount} if not.",
            amount=token["signed"],
            dice=before["value"],
        )


def _take(sheet: Sheet, token: re.Match[str], before_the_name: bool) -> None:
    if token["trait"]:
        sheet.traits.append(token["trait"])
    elif token["key"]:
        key, value = token["key"].lower(), token["value"].removesuffix(".")
        is_unbalanced = sum(map(value.count, ")]")) > sum(map(value.count, "(["))
        sheet.put(_KEYS.get(key, key), value[:-1] if is_unbalanced else value)
    elif token["unit"]:
        sheet.put(token["unit"].lower(), token["amount"])
    elif count := token["times"] or token["times_first"]:
        sheet.put("count", count)
    elif token["signed"]:
        sheet.put("mod", token["signed"])
    elif token["flag"]:
        meant = (flag for flag, word in _FLAGS.items() if vocabulary.means(token["flag"], word))
        sheet.flags.add(next(meant, "normal"))
    elif sheet.leading if before_the_name else sheet.trailing:
        raise Refusal("There are two bare numbers. Write a count as x3 and a modifier as +3.")
    elif before_the_name:
        sheet.leading = token["bare"]
    else:
        sheet.trailing = token["bare"]
