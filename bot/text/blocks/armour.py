"""An armour class that descends. Games differ by one in how it turns into ours, so the GM says."""

import re

from msgspec.structs import replace

from bot.text.blocks import labels
from bot.text.blocks.model import Block
from bot.text.spans import Refusal
from bot.text.tokens import SIGN, integer
from rules import limits

# Unarmoured, whichever way it is counted.
_BARE = 10
_THAC0 = re.compile(r"\bthac[0o]\b", re.I)
_OLD_SCHOOL = re.compile(r"\b(?:hd|mv|ml|morale)\b|# ?at|\bhit dice:? \d+\b", re.I)
_BONUS = re.compile(
    rf"\b(?:ab|bab|attack bonus|base at(?:tac)?k|fort):? {SIGN}\d|\bhit dice:? \S+ \(\+\d", re.I
)
_LEFT = re.compile(r"AC (-?\d+)")


def added(block: Block, text: str) -> Block:
    """With the first armour class in `text`, or else with that among the defences left over."""
    stated, ac = labels.AC.search(text), labels.armour_class(text)
    if stated and not stated[2] and "=" not in stated[0]:
        number = integer(stated[1])
        if ac is not None and _descends(number, block, text):
            return replace(block, unread_defences=(f"AC {number}", *block.unread_defences))
    if not 0 <= (ac or 0) <= limits.AC:
        raise Refusal("ac goes from 0 to {most}.", most=limits.AC)
    return block.having(ac=ac)


def left(block: Block) -> int | None:
    """The descending one that was not taken."""
    found = _LEFT.fullmatch("".join(block.unread_defences[:1]))
    return int(found[1]) if found else None


def _descends(ac: int, block: Block, text: str) -> bool:
    if ac >= _BARE:
        return False
    if ac < 0 or _THAC0.search(text):
        return True
    has_bonuses = block.stats.saves or any(attack.to_hit for attack in block.stats.attacks)
    return bool(_OLD_SCHOOL.search(text)) and not (has_bonuses or _BONUS.search(text))
