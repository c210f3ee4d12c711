"""A name followed by an amount, as /hp and /down take them."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace

from bot.text import beside, damage, tokens
from bot.text.beside import Does, Said
from bot.text.dice import advice, formulas, notation, rolls
from bot.text.dice.notation import DIE
from bot.text.keywords import Word
from bot.text.spans import Refusal, clip
from bot.text.tokens import MINUS, SIGN, fold, integer, mask_quotes, tidy
from bot.text.vocabulary import pattern
from rules import dice, limits
from rules.amounts import Twist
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
_MOST = re.compile(r"(?:\s*/|,? max ?=?)\s*(\d+)(?=$|\s+[^\W\d])")
_FOR_WHOM = re.compile(r"^(?:(?:\w+ )?(?:to|on|for)|and|&) ", re.I)
_POOLS = frozenset({Does.TEMP, Does.MAX_HP, Does.MAX})
_TAKES = {
    "-": _POOLS | beside.SCALES | beside.OF_DICE | beside.DEFENCES,
    "+": _POOLS | beside.SCALES | beside.OF_DICE,
    "=": _POOLS | {Does.MAXIMISED},
}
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
    # Of the maximum.
    of_most: bool = False
    # The words after the amount that were applied. One might be a name: Max.
    applied: tuple[str, ...] = ()
    magic: bool = False
    # What those words did to the amount.
    twist: Twist = field(default=Twist(), compare=False)


def change(text: str, is_someone: Callable[[str], bool] = lambda _: False) -> Change | None:
    return advice.checked(lambda typed: _change(typed, is_someone), tidy(text))


def _change(text: str, is_someone: Callable[[str], bool]) -> Change | None:
    bare = re.fullmatch(r"([^=]*[^\W\d]):? (\d+)", text)
    if bare and not _OPENS.search(text) and beside.ending(bare[1], _POOLS - {Does.TEMP}).words:
        # `Mira max 15`
        text = text if is_someone(bare[1]) else f"{bare[1]} ={bare[2]}"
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
    who = text[: opens.start()].strip(" :")
    typed = damage.summed(typed) if sign == "-" else typed
    before = beside.ending(who, _TAKES[sign])
    if before.words and is_someone(who):
        before = Said(rest=who)
    amount, after = with_words(typed, _TAKES[sign])
    as_typed = formulas.read(typed)[0]
    said, note = after.after(before), after.rest
    if sign != "=":
        _refuse_the_doubtful(sign, as_typed, typed, note)
    pool, said = _pool(said, amount)
    if pool is Does.TEMP and most:
        raise Refusal("Temporary hit points have no maximum. Say `/hp Mira +5 temp`.")
    amount = said.applied_to(amount)
    formulas.judge([amount])
    return Change(
        before.rest,
        sign,
        amount,
        most,
        note,
        quoted=bool(note) and note not in mask_quotes(typed) and mask_quotes(typed) != typed,
        temp=pool is Does.TEMP,
        of_most=pool in (Does.MAX, Does.MAX_HP) and not most,
        applied=tuple(after.words.values()),
        magic=said.magic,
        twist=said.twist(),
    )


def _pool(said: Said, amount: Formula) -> tuple[Does | None, Said]:
    """Which hit points are meant, if not the present ones; and the words about the amount."""
    pools = [does for does in said.words if does in _POOLS]
    pool = pools[0] if pools else None
    if len(pools) > 1:
        raise Refusal("Temporary hit points have no maximum. Say `/hp Mira +5 temp`.")
    if pool is Does.MAX and dice.has_dice(amount):
        raise Refusal(
            "Is “{word}” their maximum, or the most that the dice can show? "
            "Say “max hp” or “maximised”.",
            word=said.words[Does.MAX],
        )
    return pool, said.without(*pools)


def name_in(change: Change) -> str:
    """What in the note might be someone whom the change was meant for."""
    return "" if change.quoted else _FOR_WHOM.sub("", change.note)


def with_words(text: str, takes: Collection[Does]) -> tuple[Formula, Said]:
    """An amount of damage or healing, and the words after it. Their `rest` is the note."""
    amount, rest = formulas.read(text)
    if not amount:
        raise notation.unreadable(text)
    formulas.judge([amount])
    typed = text[: len(text) - len(rest)]
    beside.must_not_be_labels(typed)
    if Does.RESISTED not in takes:
        said = beside.read(rest, takes)
        return amount, replace(said, rest=rolls.comment(said.rest, typed))
    magic, less = damage.magic(rest)
    said = beside.read(less if magic else rest, takes)
    rolls.comment(said.rest, typed)
    damage.must_be_one_type(said.rest)
    labelled, note = damage.typed(amount, said.rest, is_spaced=" + " in typed)
    if magic and note and labelled == amount and not said.words:
        # `magic missile`
        note = rest
    return labelled, Said(said.words, rolls.comment(note, typed), magic)


def rounds(text: str) -> tuple[str, Formula] | None:
    """`Mira 1d4+1`, or `Goblin 2 for 3 rounds`."""
    return advice.checked(_rounds, tidy(text))


def _rounds(text: str) -> tuple[str, Formula] | None:
    text = re.sub(rf" {pattern(Word.ROUNDS)}$", "", text, flags=re.I)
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
    # Damage is halved or quartered, but no one divides it by 12.
    if fraction and max(5, integer(fraction[1])) <= integer(fraction[2]):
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


def armour_class(typed: str) -> int:
    if not 0 <= (ac := tokens.integer(typed)) <= limits.AC:
        raise Refusal("ac goes from 0 to {most}.", most=limits.AC)
    return ac
