"""A saving throw's dice, as players may see them."""

from bot.text import phrases
from bot.text.dice import wording
from rules import dice
from rules.creatures import Side
from rules.saves import Saved


def roll(saved: Saved) -> str:
    """`12+3 = 15`. Of a foe's, only the dice that count: its bonus is secret."""
    d20, *others = saved.thrown
    shown = str(d20.kept[0])
    if len(d20.faces) > 1 and saved.who.side is Side.PARTY:
        shown = wording.faces(d20)
    shown += "".join(phrases.signed(throw.value) for throw in others)
    if saved.bonus is None or saved.who.side is Side.FOES:
        return shown
    return f"{shown}{phrases.signed(saved.bonus)} = {dice.total(saved.thrown) + saved.bonus}"
