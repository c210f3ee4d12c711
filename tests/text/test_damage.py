"""Types of damage and saving throws, as they are typed."""

import pytest

from bot.text import abilities, damage
from bot.text.dice import formulas
from rules.notation import spelt


@pytest.mark.parametrize(
    ("text", "amount", "note"),
    [
        ("8d6 fire", "8d6[fire]", ""),
        ("8d6 урона огнём", "8d6[fire]", ""),
        ("8d6 de daño de fuego", "8d6[fire]", ""),
        ("8w6 Feuerschaden", "8d6[fire]", ""),
        ("1d8+3 Slashing damage", "1d8+3[slashing]", ""),
        ("1d8+2d6+3 piercing", "1d8[piercing]+2d6+3[piercing]", ""),
        ("1d8+3+2d6 fire", "1d8+3+2d6[fire]", ""),
        ("1d8+3 Hieb + 2d6 холод", "1d8+3[slashing]+2d6[cold]", ""),
        ("7 fire, from the trap", "7[fire]", "from the trap"),
        ("7 wall of fire", "7[fire]", "wall of fire"),
        ("7 fireball", "7", "fireball"),
        ("7 not fire", "7", "not fire"),
        ("7 fire and cold", "7", "fire and cold"),
        ('7 "fire"', "7", '"fire"'),
    ],
)
def test_a_type_becomes_a_label(text, amount, note):
    formula, rest = damage.typed(*formulas.read(text))
    assert (spelt(formula), rest.strip()) == (amount, note)


@pytest.mark.parametrize(
    "text",
    [
        *("dex 15", "DC 15 Dex", "Dex save DC 15", "DC15 Dexterity saving throw", "dex15"),
        *("спасбросок Ловкости СЛ 15", "salvación de Destreza CD 15", "SG 15 Ges", "dex=15"),
    ],
)
def test_a_save_either_way_round(text):
    assert abilities.find_save(f"axe {text} 8d6") == ("dex", 15, 4, 4 + len(text))


@pytest.mark.parametrize("text", ["dex +5", "dex 8d6", '"dex 15"', "index 15", "DC 15"])
def test_what_is_no_save(text):
    assert abilities.find_save(text) is None
