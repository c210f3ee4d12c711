"""An effect's name, and how long it lasts: `Slowed 2`, `Held until the end of Mira's turn`."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.text import abilities, modifiers, names, tokens, vocabulary
from bot.text.keywords import Word
from bot.text.spans import Refusal, clip
from bot.text.tokens import MINUS, integer, mask_quotes
from bot.text.vocabulary import means, pattern, pattern_anywhere
from rules.attacks import Escape, Modifier

# After a number these can be nothing else, so they count in any language.
_ROUNDS = pattern_anywhere(Word.ROUNDS)
_OTHER_UNITS = pattern_anywhere(Word.TURNS, Word.SECONDS, Word.MINUTES, Word.HOURS, Word.DAYS)
_FOR = pattern_anywhere(Word.FOR)
_SMALL = (Word.THE, Word.OF, Word.TURNS, Word.NEXT, Word.THEIR, Word.MY, Word.START, Word.END)


@dataclass
class Lasting:
    name: str
    rounds: int = 0
    # The creature named after `until`, and the small words around that name.
    whose: str = ""
    said: set[Word] = field(default_factory=set)
    # A number with no unit, which may have been meant as a level.
    is_bare: bool = False
    modifiers: tuple[Modifier, ...] = ()
    save: Escape | None = None

    @property
    def is_until(self) -> bool:
        return bool(self.whose or self.said)


def read(text: str, is_a_name: Callable[[str], bool]) -> Lasting:
    """One that only changes numbers may have no name."""
    text, save = _less_the_save(text)
    changes, before, after = modifiers.take(tokens.tidy(text.replace("\n", ", ")))
    is_nameless = bool(changes) and not before and modifiers.is_a_length(after)
    if changes:
        text = f"{'Nameless' if is_nameless else before} {after}"
    lasting = _name_and_length(text, is_a_name)
    lasting.modifiers, lasting.save = changes, save
    lasting.name = "" if is_nameless else lasting.name
    lasting.is_bare &= not (changes or save)
    return lasting


def at_concentration(text: str) -> tuple[str, str | None]:
    """What comes before `conc`, and what after it, if it is there. First, it is only a name."""
    word = rf"(?<=\S),? [(\[]?{pattern_anywhere(Word.CONCENTRATION)}(?!\w)\.?[:=]?"
    if not (found := re.search(word, mask_quotes(text), re.I)):
        return text, None
    return text[: found.start()], text[found.end() :].strip(" ,.)]")


def is_no_name(text: str) -> bool:
    return modifiers.is_a_length(text) or bool(re.match(modifiers.MORE, text, re.I))


def _less_the_save(text: str) -> tuple[str, Escape | None]:
    """`until wis 15`"""
    small = pattern_anywhere(Word.THE, Word.ONE)
    until = rf",? (?:{pattern_anywhere(Word.OR)} )?[(\[]?{pattern(Word.UNTIL)} (?:{small} )?"
    for lead in re.finditer(until, mask_quotes(text), re.I):
        rest = text[lead.end() :]
        if (save := abilities.find_save(rest)) and not save.start:
            after = rest[save.end :].lstrip(")]")
            return text[: lead.start()] + after, (save.ability, save.dc)
        if re.fullmatch(rf"{abilities.ABILITY} {pattern_anywhere(Word.SAVING_THROW)}", rest, re.I):
            raise Refusal("Give that save its DC, as in `/effect Mira: Held until wis 15`.")
    return text, None


def _name_and_length(text: str, is_a_name: Callable[[str], bool]) -> Lasting:
    lines, text = mask_quotes(text), tokens.tidy(text)
    if re.search(rf"\s\d+ *[,;\n]\s*(?!{pattern(Word.UNTIL)}\b)[^\W\d]", lines, re.I):
        raise Refusal("One effect at a time, please: give each its own /effect.")
    masked = mask_quotes(text).rstrip(".!")
    if until := re.search(rf",? [(\[]?{pattern(Word.UNTIL)} (.+?)[)\]]?$", masked, re.I):
        lasting = Lasting(_name(text[: until.start()]))
        _whose(lasting, text[until.start(1) : until.end(1)].split(), is_a_name)
        return lasting
    if counted := _rounds(masked):
        start, rounds = counted
        if not rounds:
            raise Refusal("An effect lasts at least 1 round. With no number, until /clear.")
        # A number with no unit may be a statistic's, as in `Poisoned DC 15`.
        if re.search(r".[^\W\d]:? \d+\)?$", masked):
            names.must_be_plain(text, names.BONUS)
        return Lasting(_name(text[:start]), rounds, is_bare=masked[start:].strip().isdigit())
    amount = rf"(?:[{MINUS}]?\d+|{names.DIE}|{pattern(Word.ONE, Word.NUMBERS)}(?= ))"
    if re.search(rf"(?<![^\s(]){amount} ?(?:{_ROUNDS}|{_OTHER_UNITS})\)?$", masked, re.I):
        raise Refusal(
            "Effects count in whole rounds, so I cannot time “{text}”. "
            "Say how many, as in `/effect Ogre: Slowed 10`.",
            text=clip(text, 50),
        )
    if re.search(rf"(?<![^\s(])\d+(?: [^\W\d]|{_ROUNDS}\b)|\b(?=\w\w\w\w){_ROUNDS}$", masked, re.I):
        raise Refusal(
            "I cannot tell how long “{text}” lasts. End with the rounds, as in "
            "`/effect Ogre: Slowed 2`, or put a name with a number in quotes.",
            text=clip(text, 50),
        )
    return Lasting(_name(text))


def _rounds(masked: str) -> tuple[int, int] | None:
    """Where the length begins, and what it is."""
    lead = rf",? [(\[]?(?:{_FOR} )?[(\[]?"
    if found := re.search(rf"{lead}(\d+)\s?(?:{_ROUNDS})?[)\]]?$", masked, re.I):
        return found.start(), integer(found[1])
    spelt = pattern(Word.ONE, Word.NUMBERS)
    if found := re.search(rf"{lead}({spelt}) {_ROUNDS}[)\]]?$", masked, re.I):
        return found.start(), vocabulary.number(found[1]) or 1
    if found := re.search(rf",? {_FOR} {_ROUNDS}$", masked, re.I):
        return found.start(), 1
    return None


def _name(text: str) -> str:
    text = text.rstrip(f" :{MINUS}") or text
    names.must_be_plain(text, names.BONUS)
    if re.search(rf"(?<![^\s(])\d+ ?{_ROUNDS}\b", mask_quotes(text), re.I):
        raise Refusal("That gives two lengths. Say how many rounds, or until when.")
    return tokens.name(text)


def _whose(lasting: Lasting, parts: list[str], is_a_name: Callable[[str], bool]) -> None:
    """Peels the small words off both ends, but never off a name that has them."""
    while parts and not is_a_name(" ".join(parts)):
        first = next((w for w in (*_SMALL, Word.ROUNDS, Word.CLEARED) if means(parts[0], w)), None)
        last = next((w for w in (Word.TURNS, Word.NEXT) if means(parts[-1], w)), None)
        # A lone letter begins a name: `until R` is the Rat's turn.
        if first and not (first is Word.ROUNDS and (parts[1:] or len(parts[0]) < 4)):
            lasting.said.add(first)
            del parts[0]
        elif last:
            lasting.said.add(last)
            del parts[-1]
        else:
            parts[-1] = re.sub(r"['’]s?$", "", parts[-1])
            break
    lasting.whose = " ".join(parts)
