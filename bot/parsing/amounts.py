"""A name followed by an amount, as /hp and /down take them."""

import re
from dataclasses import dataclass

from bot.chat.text import Refusal, clip
from bot.parsing import formulas, notation, rolls
from bot.parsing.notation import DIE
from bot.parsing.vocabulary import Word, pattern
from bot.parsing.words import MINUS, SIGN, fold, integer, mask_quotes, tidy
from rules import dice, limits
from rules.dice import Formula

_AMOUNT = rf"\(*(?:\d*{DIE}|\d)"
_OPENS = re.compile(rf"(?:(?:^|(?<=[\s:])|(?<=[^\W\d])){SIGN}|(?<![<>])=)\s*(?={_AMOUNT})", re.I)
# `Unit-7` and `Goblin 1 - 3` are still the name, if an amount is yet to come.
_STILL_THE_NAME = re.compile(
    rf"(?:(?<=[^\W\d])[{MINUS}]|(?<=\d )[{MINUS}] )\d+"
    rf"(?![\d\s]*[*×/÷]|\d*{DIE})(?!\s*{SIGN} \d*{DIE})",
    re.I,
)
_HP = re.compile(r"(?<=\d) ?hp\b", re.I)
_MOST = re.compile(r"\s*/\s*(\d+)(?=$|\s+[^\W\d])")
_FOR_WHOM = re.compile(r"^(?:(?:\w+ )?(?:to|on|for)|and|&) ", re.I)
_SCALED = {"half": "/2", "halved": "/2", "double": "*2", "doubled": "*2"}
_SIGN_OF = {"damage": "-", "dmg": "-", "heal": "+", "healed": "+", "healing": "+"}


@dataclass(frozen=True)
class Change:
    """`Ogre -2d6+3 fire`. The sign is `-`, `+` or `=`, and stands before the whole amount."""

    who: str
    sign: str
    amount: Formula
    most: int | None = None
    note: str = ""
    quoted: bool = False
    # Of temporary hit points.
    temp: bool = False


def change(text: str) -> Change | None:
    text, temp = _less_temp(tidy(text))
    masked = mask_quotes(text)
    openings = list(_OPENS.finditer(masked))
    if not openings:
        return None
    opens = next(
        (o for o in openings if not _STILL_THE_NAME.match(masked, o.start())), openings[-1]
    )
    sign = "=" if opens[0][0] == "=" else "-" if opens[0][0] in MINUS else "+"
    typed, most = _HP.sub("", text[opens.end() :], count=1), None
    if len(typed) > limits.ROLL:
        raise Refusal("A roll has at most {most} characters.", most=limits.ROLL)
    if sign == "=" and (found := _MOST.search(mask_quotes(typed))):
        typed, most = typed[: found.start()] + typed[found.end() :], integer(found[1])
    amount, note = with_note(typed)
    if sign != "=":
        _refuse_the_doubtful(sign, amount, typed, note)
    if temp and most:
        raise Refusal("Temporary hit points have no maximum. Say `/hp Mira +5 temp`.")
    who = text[: opens.start()].strip(" :")
    return Change(who, sign, amount, most, note, not typed.endswith(note), temp)


def _less_temp(text: str) -> tuple[str, bool]:
    """`+5 temp`, `+5 temp hp`, `+5 (temp)` or `temp +5`. In a note it could be missed."""
    word = rf"[(\[]?{pattern(Word.TEMP)}(?: {pattern(Word.HP)})?(?!\w)[)\]]?"
    masked = mask_quotes(text)
    first = _OPENS.search(masked)
    for found in re.finditer(rf"(?<![^\W\d]){word}", masked, re.I) if first else ():
        assert first
        is_just_before = found.start() and masked[found.end() : first.start()] == " "
        if found.start() > first.start() or is_just_before:
            return tidy(f"{text[: found.start()]} {text[found.end() :]}"), True
    return text, False


def name_in(change: Change) -> str:
    """What in the note might be someone whom the change was meant for."""
    return "" if change.quoted else _FOR_WHOM.sub("", change.note)


def with_note(text: str) -> tuple[Formula, str]:
    """An amount of damage or healing, and the words after it."""
    amount, rest = formulas.read(text)
    if not amount:
        raise notation.unreadable(text)
    formulas.judge([amount])
    typed = text[: len(text) - len(rest)]
    for word in re.findall(r"\w+", fold(mask_quotes(rest))):
        if word in _SCALED:
            raise Refusal(
                "Is “{word}” still to be worked out? Then say {ours}. If not, put it in quotes.",
                word=word,
                ours=(f"({typed})" if len(amount) > 1 else typed) + _SCALED[word],
            )
    return amount, rolls.comment(rest, typed)


def rounds(text: str) -> tuple[str, Formula] | None:
    """`Mira 1d4+1`, or `Goblin 2 for 3 rounds`."""
    text = re.sub(rf" {pattern(Word.ROUNDS)}$", "", tidy(text), flags=re.I)
    lasts = re.compile(rf":?(?:^|\s)(?:{pattern(Word.FOR)} )?(?={_AMOUNT})", re.I)
    for start in lasts.finditer(mask_quotes(text), max(0, len(text) - limits.ROLL)):
        amount, rest = formulas.read(text[start.end() :])
        if amount and not rest and not re.match(rf"\d+[{MINUS}]\d+$", text[start.end() :]):
            formulas.judge([amount])
            return text[: start.start()], amount
        if dice.has_dice(amount):
            raise notation.unreadable(rest.strip(), text[start.end() : len(text) - len(rest)])
    return None


def _refuse_the_doubtful(sign: str, amount: Formula, typed: str, note: str) -> None:
    fraction = re.match(r"(\d+)\s*/\s*(\d+)(?!\S)", typed)
    if fraction and integer(fraction[1]) <= integer(fraction[2]):
        raise Refusal("Set both numbers with =, as in `/hp Mira =7/12`.")
    if _SIGN_OF.get(fold(note), sign) != sign:
        raise Refusal("Damage or healing? Say `/hp Ogre -7`, or +7, or =7 to set them.")
    # `-2d6-1` is a weak blow, but `-7 fire -3 cold` may be two, and `-7+3` may be four or ten.
    first, *others = amount
    labelled = any(term.label for term in amount)
    lessened = [term for term in others if term.sign < 0]
    second_blow = lessened and (
        labelled or not dice.has_dice((first,)) or dice.has_dice((*lessened,))
    )
    if sign == "-" and others and (second_blow or not (labelled or dice.has_dice(amount))):
        raise Refusal(
            "How much damage is “{typed}”? Put all of it in brackets after one minus, as in "
            "-(7+3) or -(2d6-1d4).",
            typed=clip("-" + typed, 50),
        )
