"""What /count takes after the colon: `legendary 3 refill`, `legendary -1`, `Rage off`."""

import re
from dataclasses import dataclass

from bot.text import beside, names
from bot.text.beside import Does
from bot.text.keywords import Word
from bot.text.spans import Refusal, clip
from bot.text.tokens import MINUS, SIGN, integer, mask_quotes, tidy
from bot.text.vocabulary import means, pattern
from rules.counters import Habit

_HABITS = {Word.REFILL: Habit.REFILL, Word.FADE: Habit.FADE, Word.STAY: Habit.STAY}


@dataclass(frozen=True)
class CounterChange:
    """With no name, it is about the only counter that its owner has."""

    name: str
    to: int | None = None
    most: int | None = None
    by: int = 0
    habit: Habit | None = None
    off: bool = False

    @property
    def only_asks(self) -> bool:
        return self.to is None and not (self.by or self.habit or self.off)


def read(text: str) -> CounterChange:
    text = tidy(text)
    masked = mask_quotes(text).rstrip(".")
    if off := re.search(rf"(?:^|\s){pattern(Word.OFF)}$", masked, re.I):
        return CounterChange(_name(text[: off.start()]), off=True)
    habits = rf"(?:(?:^|,? )\(?({pattern(*_HABITS)})\)?)?"
    number = rf"(?:(?:^|[ :]|(?<=[^\W\d])(?=[=+]))(= ?|{SIGN} ?)?(\d+)(?: ?/ ?(\d+))?)?"
    found = re.search(rf"{habits}{number}{habits}$", masked, re.I)
    assert found
    before, sign, amount, top, after = found.groups()
    if before and after:
        raise Refusal("A counter refills, fades or stays. Say one.")
    habit = next((h for word, h in _HABITS.items() if means(before or after or "", word)), None)
    name = _name(text[: found.start()])
    if amount and (most := beside.ending(text[: found.start()], [Does.MAX])).words and most.rest:
        raise Refusal(
            "The most that a counter can have goes after a slash, as in `/count Mira: Ki 3/5`. "
            "If “{word}” is part of its name, put that in quotes.",
            word=most.words[Does.MAX],
        )
    if not amount:
        return CounterChange(name, habit=habit)
    if sign and sign[0] != "=":
        if top or habit or not integer(amount):
            raise Refusal(
                "Change a counter as in `/count Lich: legendary -1`, or set it with no sign, as "
                "in `/count Lich: legendary 3 refill`."
            )
        return CounterChange(name, by=integer(amount) * (-1 if sign[0] in MINUS else 1))
    if top and integer(top) < max(1, integer(amount)):
        raise Refusal("The second number is the most they can have, so at least the first, and 1.")
    return CounterChange(name, integer(amount), integer(top) if top else None, habit=habit)


def _name(text: str) -> str:
    text = text.strip(" :,")
    if re.search(rf"(?:^|\s)\d+(?:/\d+)?(?:[,;]|\s[^\W\d]|$)|\w[{MINUS}]\d+$", mask_quotes(text)):
        raise Refusal(
            "I cannot read “{text}” as a counter. Say its name and then its number, as in "
            "`/count Lich: legendary 3 refill`. A name with a number in it goes in quotes.",
            text=clip(text, 50),
        )
    return text and names.name(text)
