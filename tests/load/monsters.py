"""Made-up stat blocks in any number, for the benchmark."""

from itertools import product
from string import ascii_lowercase

from rules import limits

_SYLLABLES = ["".join(pair) for pair in product("bdfgklnprstvz", "aeiou")]
NAMES = [f"{a}{b}xon".title() for a, b in product(_SYLLABLES, repeat=2)][: limits.MONSTERS]
_MOVES = [f"{a}{b}sh".title() for a, b in product(ascii_lowercase, "aou")]


def block(name, actions):
    """Lines are broken as in `whosup play`. No two names have the same numbers."""
    luck = sum(name.encode())
    lines = [
        name,
        "Large monstrosity, unaligned",
        f"Armor Class {10 + luck % 9}",
        f"Hit Points {luck} (10d10 + 40)",
        "STR DEX CON INT WIS CHA",
        "18 (+4) 14 (+2) 18 (+4) 8 (-1) 10 (+0) 12 (+1)",
        "Damage Resistances cold",
        "Damage Immunities fire",
        "Actions",
    ]
    for number, move in enumerate(_MOVES[:actions]):
        if number % 3 == 2:
            lines.append(
                f"{move} (Recharge 5-6). Each one in a cone must make a DC 15 Dexterity saving "
                "throw, taking 28 (8d6) fire damage on a failed save, or half as much on a success."
            )
        else:
            lines.append(
                f"{move}. Melee Weapon Attack: +{luck % 9} to hit, reach 5 ft., one target. "
                "Hit: 15 (2d10 + 4) piercing damage plus 3 (1d6) fire damage."
            )
    return "\\n".join(lines)


def fill_the_bestiary(table, room=0):
    """Of the table's GM."""
    book = "\n\n".join(block(name, 4) for name in NAMES[: len(NAMES) - room])
    table.file = book.replace("\\n", "\n").encode()
    table.play("gm (private): /bestiary")
    table.file = None
