"""What an effect does to numbers: `+5 ac`, `+1d4 hit and saves`, `adv against`, `resist=fire`."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from bot.text import abilities, damage, names, phrases, traits
from bot.text.abilities import ABILITY
from bot.text.dice import single
from bot.text.keywords import Word
from bot.text.spans import N_, Refusal, clip, phrase
from bot.text.tokens import MINUS, SIGN, mask_quotes, tidy
from bot.text.vocabulary import pattern_anywhere
from rules import dice, limits, notation
from rules.attacks import MODIFYING, Affects, Modifier
from rules.stats import NO_STATS, Stats

_TO_HIT = pattern_anywhere(Word.TO_HIT)
_ATTACKS = pattern_anywhere(Word.ATTACKS)
_AC = rf"(?:{pattern_anywhere(Word.AC)}|armou?r)"
_SAVES = pattern_anywhere(Word.SAVING_THROW)
_ADVANTAGE = pattern_anywhere(Word.ADVANTAGE)
_EDGE = pattern_anywhere(Word.ADVANTAGE, Word.DISADVANTAGE)
_AGAINST = pattern_anywhere(Word.AGAINST)
_GUARD = pattern_anywhere(Word.RESIST, Word.IMMUNE, Word.VULNERABLE)
_AND = pattern_anywhere(Word.AND)
_LINK = rf"(?:{pattern_anywhere(Word.UPON)} )?(?:{pattern_anywhere(Word.ALL, Word.THE)} )?"
_TERM = rf"(?:{names.DIE}|\d+)"
_AMOUNT = rf"{SIGN} ?{_TERM}(?: ?{SIGN} ?{_TERM})*"
_DAMAGE = (
    rf"(?:\[?{damage.TYPE}\]? )?(?:{damage.DAMAGE})(?: (?:de |por )?{damage.TYPE})?"
    rf"|\[?{damage.TYPE}\]?"
)
_A_SAVE = rf"(?:{ABILITY} )?{_SAVES}(?: (?:de )?{ABILITY})?"
_NUMBER = rf"(?:{_AC}|{_TO_HIT}|{_ATTACKS}|{_DAMAGE}|{_A_SAVE})(?!\w)"
_ROLL = rf"(?:{_TO_HIT}|{_ATTACKS}|{_A_SAVE})(?!\w)"
_ALSO = rf"(?:,? {_AND} |, ?| ?[/&] ?| )"
# What may come after an effect's name and its modifiers.
_LENGTH = pattern_anywhere(Word.UNTIL, Word.FOR, Word.ONE, Word.NUMBERS, Word.CONCENTRATION)
_GOES_ON = rf"[ ,;.!()]*(?:$|\d|{_LENGTH}(?!\w))"
# After a comma or an `and`, this is more of the same effect.
MORE = (
    rf"{SIGN}\d|{SIGN}d\d|(?:{_EDGE}|{_GUARD}|{pattern_anywhere(Word.CONCENTRATION)})(?!\w)"
    rf"|{_LINK}{_NUMBER}(?= ?{SIGN}|{_GOES_ON}|,| {_AND} )"
)


class _Found(NamedTuple):
    start: int
    end: int
    modifiers: list[Modifier]


def take(text: str) -> tuple[tuple[Modifier, ...], str, str]:
    """The modifiers, the words before them, and the other words."""
    if len(text) > 2 * limits.ROLL:
        # Dear to search, and refused anyway as a name that is too long.
        return (), text, ""
    masked = mask_quotes(text)
    found: list[_Found] = []
    for finder in (_defences, _amounts, _edges):
        for one in list(finder(masked)):
            found.append(one)
            masked = masked[: one.start] + "," * (one.end - one.start) + masked[one.end :]
    _must_not_be_bare(text, masked)
    if not found:
        return (), text, ""
    found.sort(key=lambda one: one.start)
    ends = [one.start for one in found[1:]] + [len(text)]
    gaps = [text[one.end : end] for one, end in zip(found, ends, strict=True)]
    before, after = _trimmed(text[: found[0].start]), tidy(" ".join(map(_trimmed, gaps)))
    if before and not is_a_length(after):
        raise Refusal(
            "I cannot read “{text}” there. An effect is its name, then what it changes, then how "
            "long it lasts, as in `/effect Mira: Shield +5 ac 1`.",
            text=clip(after, 40),
        )
    modifiers = tuple(dict.fromkeys(modifier for one in found for modifier in one.modifiers))
    if len(modifiers) > limits.MODIFIERS:
        raise too_many()
    return modifiers, before, after


def idle_amount(text: str) -> str:
    """One that was left in a name, outside quotes, as in `Aid +5 hp`."""
    found = _compiled(rf"(?<!\w){SIGN}{_TERM} ?\w*").search(mask_quotes(text))
    return found[0] if found else ""


def is_a_length(text: str) -> bool:
    """Or nothing at all; anything else is a name."""
    return bool(re.match(_GOES_ON, text, re.I))


def too_many() -> Refusal:
    return Refusal("Effects change at most {most} numbers on anyone.", most=limits.MODIFIERS)


def _trimmed(text: str) -> str:
    text = re.sub(rf"^[ ,;.!)]*(?:{_AND}(?!\w))?", "", text, flags=re.I)
    return text.strip().rstrip(f" ,;:({MINUS}")


def _defences(masked: str) -> Iterator[_Found]:
    # Or the last type of a list would be taken for the start of a name.
    masked = _compiled(rf"(?<!\w){_LENGTH}(?!\w)").sub(lambda word: ";" * len(word[0]), masked)
    for start, end in traits.spans(masked):
        if _compiled(_GUARD).match(masked, start):
            stats = traits.applied([masked[start:end]], NO_STATS)
            if not stats.defences or stats != Stats(defences=stats.defences):
                raise Refusal("An effect guards only against types of damage, as in `resist=fire`.")
            lent = [
                Modifier(Affects(d.kind), of=d.type, only_nonmagical=d.only_nonmagical)
                for d in stats.defences
            ]
            yield _Found(start, end, lent)


def _amounts(masked: str) -> Iterator[_Found]:
    """`+2 ac`; or `ac +2`, if all of them are that way round."""
    after = rf"(?P<amount>{_AMOUNT}) ?{_LINK}(?P<of>{_NUMBER}(?:{_ALSO}{_LINK}{_NUMBER})*)"
    # Sneak Attack +2d6 is a name and a bare amount.
    before = (
        rf"(?<!\w)(?!{_ATTACKS}|{damage.TYPE})(?P<of>{_NUMBER})[ :=]*(?P<amount>{_AMOUNT})(?!\w)"
    )
    usual, reversed_ = (list(_compiled(form).finditer(masked)) for form in (after, before))
    for found in reversed_ if len(reversed_) > len(usual) else usual:
        amount = _amount(found["amount"])
        numbers = [_affected(word[0]) for word in _compiled(_NUMBER).finditer(found["of"])]
        if any(to is Affects.AC for to, _ in numbers) and not re.fullmatch(r"[+-]\d+", amount):
            raise Refusal("An effect changes AC by a plain number, as in +2 ac.")
        yield _Found(*found.span(), [Modifier(to, amount, of=of) for to, of in numbers])


def _edges(masked: str) -> Iterator[_Found]:
    form = (
        rf"(?<![\w-])(?P<edge>{_EDGE})(?![\w-])(?P<of> {_AGAINST}(?!\w)|(?:{_ALSO}{_LINK}{_ROLL})*)"
    )
    for found in _compiled(form).finditer(masked):
        edge = 1 if _compiled(_ADVANTAGE).fullmatch(found["edge"]) else -1
        rest = masked[found.end() :]
        goes_on = is_a_length(rest) or _compiled(rf" ?(?:,|(?:{_AND} )?{_EDGE}(?!\w))").match(rest)
        if _compiled(f" {_AGAINST}").fullmatch(found["of"]):
            if not goes_on:
                raise Refusal(
                    "“{text}” is for every attack at whoever bears the effect, so it names no one. "
                    "For one attack, put adv or dis in the /hit.",
                    text=found[0],
                )
            rolls = [(Affects.AGAINST, "")]
        else:
            rolls = [_affected(word[0]) for word in _compiled(_ROLL).finditer(found["of"])]
        # Advantage on Stealth is only a name.
        if goes_on or rolls:
            rolls = rolls or [(Affects.HIT, "")]
            yield _Found(*found.span(), [Modifier(to, edge=edge, of=of) for to, of in rolls])


def _affected(words: str) -> tuple[Affects, str]:
    """With the type of the damage, or the ability of the saves."""
    each = re.findall(r"[\w-]+", words)
    if _compiled(_AC).fullmatch(words):
        return Affects.AC, ""
    if _compiled(_A_SAVE).fullmatch(words):
        return Affects.SAVES, next((str(a) for a in map(abilities.ability_of, each) if a), "")
    if _compiled(_DAMAGE).fullmatch(words):
        return Affects.DAMAGE, next(filter(None, map(damage.type_of, each)), "")
    return Affects.HIT, ""


def _amount(typed: str) -> str:
    formula = single.formula(typed)
    spelt = notation.spelt(formula) if dice.has_dice(formula) else str(dice.bounds(formula)[0])
    spelt = spelt if spelt.startswith("-") else f"+{spelt}"
    if not re.fullmatch(MODIFYING, spelt):
        raise Refusal("An effect adds at most 20 dice of one kind, and a number up to 999.")
    return spelt


def _must_not_be_bare(text: str, masked: str) -> None:
    """An amount with some other word after it, as in `Aid +5 hp`, is part of the name."""
    bare = (
        rf"(?<![^\s(,])(?P<amount>{SIGN}{_TERM}(?:{SIGN}{_TERM})*)(?!\w)(?={_GOES_ON}| ?,| {SIGN})"
    )
    found = _compiled(bare).search(masked)
    # Slowed -2 rounds is a length, and refused as one.
    if found and not _compiled(rf" ?{pattern_anywhere(Word.ROUNDS)}\b").match(masked, found.end()):
        amount = clip(found["amount"], 20)
        forms = [N_("{amount} hit"), N_("{amount} saves"), N_("{amount} damage")]
        forms += [N_("{amount} ac")] * amount[1:].isdigit()
        raise Refusal(
            "{amount} to what? Say {forms}, or put the whole name in quotes.",
            amount=amount,
            forms=phrases.either([phrase(form, amount=amount) for form in forms]),
        )


@cache
def _compiled(form: str) -> re.Pattern[str]:
    return re.compile(form, re.I)
