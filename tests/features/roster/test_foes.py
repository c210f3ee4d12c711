"""Foes as books, notes and other bots write them."""

import textwrap

import pytest

from bot.features.roster.reading import sheets
from bot.text.spans import Refusal
from rules.dice import bounds
from tests.support.pastes import AMBUSH, HAG, LAYOUTS, NEWT
from tests.support.table import Table


def read(text, minions=False):
    """Name, count, hit points, armour class and initiative. Dice are their range."""

    def amount(formula):
        low, high = bounds(formula)
        return low if low == high else (low, high)

    return [
        (foe.name, amount(foe.count), foe.hp and amount(foe.hp), foe.ac, foe.modifier)
        for foe in sheets.foes(text, minions)
    ]


THE_HAG = ("Bog Hag", 1, 30, 14, 2)
THE_NEWT = ("NEWT, GIANT", 1, 9, 12, 2)


@pytest.mark.parametrize(
    ("typed", "foe"),
    [
        ("Bog Hag DEX 14 (+2)", (1, None, None, 2)),
        ("Bog Hag Initiative +2 (12)", (1, None, None, 2)),
        ("Bog Hag DEX 14 (+2) Initiative +4", (1, None, None, 4)),
        ("Bog Hag dex=3", (1, None, None, 3)),
        ("Bog Hag hp=4d8 + 12", (1, (16, 44), None, 0)),
        ("Bog Hag hp=4d8+ 12 +2", (1, (16, 44), None, 2)),
        ("Bog Hag +4 hp=2d6", (1, (2, 12), None, 4)),
        ("Bog Hag hp=30 + 2", (1, 30, None, 2)),
        ("Bog Hag hp=(2d6 + 1)*2", (1, (6, 26), None, 0)),
        ("Bog Hag (hp=30)", (1, 30, None, 0)),
        ("Bog Hag hp=30/30", (1, 30, None, 0)),
        ("Bog Hag AC 14 HP 30", (1, 30, 14, 0)),
        ("Bog Hag 14 AC 30 HP", (1, 30, 14, 0)),
        ("Bog Hag (AC 14, HP 30)", (1, 30, 14, 0)),
        ("Bog Hag: AC: 14; HP: 30.", (1, 30, 14, 0)),
        ("Bog Hag HP 30 (4d8 + 12)", (1, 30, None, 0)),
        ("Bog Hag Armor Class 14 (hide, shield) Hit Points 30", (1, 30, 14, 0)),
        ("Bog Hag КД 14 хиты 2к4", (1, (2, 8), 14, 0)),
        ("Bog Hag х3", (3, None, None, 0)),
        ("1d4 + 1 Bog Hag", ((2, 5), None, None, 0)),
        ("2W6 Bog Hag", ((2, 12), None, None, 0)),
        ("Bog Hag -n 3 -hp 9 -ac 12", (3, 9, 12, 0)),
        ("Bog Hag (CR 1/2; 100 XP)", (1, None, None, 0)),
    ],
)
def test_one_line(typed, foe):
    assert read(typed) == [("Bog Hag", *foe)]


@pytest.mark.parametrize(
    "name",
    [
        "T800",
        "D4rk One",
        "Ca",
        "IG-88",
        "R2D2",
        "Level 3 Guard",
        "The Hidden One",
        "Ogre - Chief",
        "Ogre (big)",
    ],
)
def test_names_stay_names(name):
    assert read(name) == [(name, 1, None, None, 0)]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Bog Hag DEX: 14", "modifier is +2"),
        ("Bog Hag dex=14", "modifier is +2"),
        ("Bog Hag hp=2d6 +4", "init=+4"),
        ("Bog Hag hp=4d8 +12", "hp=4d8+12"),
        ("Bog Hag hp=7/12", "=7/12"),
        ("Bog Hag 9 hp 7", "Which number"),
        ("Bog 2d6 Hag", "in quotes"),
        ("Bog Hag hidden boss", "in quotes"),
        ("2 Ogres and 3 Wolves", "commas"),
        ("Ogre + Wolf", "in quotes"),
        ("Bog Hag -p 15", "-p"),
        ("Bog Hag STR 15", "Say"),
        (HAG.partition("\n")[2].partition("\n")[2], "no name"),
        (HAG + "\nWolf x3", "another foe"),
        (AMBUSH.replace("30, 14", "30, tough"), "Bog Hag, 30, tough"),
        (AMBUSH + "\n" + AMBUSH, "one at a time"),
    ],
)
def test_what_could_be_misread_is_asked_about(typed, why):
    with pytest.raises(Refusal) as refusal:
        read(typed)
    assert why in str(refusal.value)


def test_quotes_make_anything_a_name():
    for name in ("AC 14 HP 30", "2d6 + Friends", "Newt, Giant", "Hag (50 XP)", "Hag -n 3"):
        assert read(f'"{name}" x2') == [(name, 2, None, None, 0)]


def test_lists():
    assert read("2 Level 3 Guard, Max hp 30") == [
        ("Level 3 Guard", 2, None, None, 0),
        ("Max", 1, 30, None, 0),
    ]
    assert read("1× Bog Hag, 3× Mudling (1,250 XP)") == [
        ("Bog Hag", 1, None, None, 0),
        ("Mudling", 3, None, None, 0),
    ]
    assert read("Bog Hag AC 14 HP 30 +2\nMudling x3 AC 12 HP 9 CR 1/4") == [
        THE_HAG,
        ("Mudling", 3, 9, 12, 0),
    ]
    assert [foe[0] for foe in read("Newt, Giant")] == ["Newt", "Giant"]
    assert read("NEWT, GIANT\nAC 12, HP 9, +2") == [THE_NEWT]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout(layout):
    assert read(LAYOUTS[layout]) == [THE_HAG]


@pytest.mark.parametrize(
    ("block", "foe"), [(NEWT, THE_NEWT), (HAG, THE_HAG), (LAYOUTS["2024"], THE_HAG)]
)
def test_wrapped_anywhere(block, foe):
    name, _, body = block.partition("\n")
    for width in range(1, 200):
        for text in (
            textwrap.fill(block, width, break_long_words=False),
            f"{name}\n{textwrap.fill(body, width, break_long_words=False)}",
        ):
            assert read(text) == [foe], text


def test_a_block_may_lack_some_numbers():
    assert read("Bog Hag\n6 HP, 1 Armor, 12 STR, 14 DEX, claws (d8)") == [
        ("Bog Hag", 1, 6, None, 0)
    ]
    assert read("Bog Hag\nAC: 15\nHD: 3\nMove: 9") == [("Bog Hag", 1, (3, 24), 15, 0)]
    assert read("Bog Hag\nMedium fey, neutral evil") == [("Bog Hag", 1, None, None, 0)]
    assert read(HAG.replace("STR DEX CON INT WIS CHA", "FOR DES COS INT SAG CAR")) == [THE_HAG]


def test_an_ally_may_be_pasted_too():
    (hag,) = sheets.characters(HAG.replace("14 (+2)", "28 (+9)"))
    assert (hag.name, hag.modifier, bounds(hag.hp), hag.ac) == ("Bog Hag", 9, (30, 30), 14)


def test_a_word_broken_by_a_narrow_column():
    assert read(HAG.replace("Armor", "Ar-\nmor").replace("\n", "\r\n")) == [THE_HAG]


@pytest.mark.parametrize(
    "text", [f"x3 hidden\n{HAG}", f"{HAG}\nx3 hidden", HAG.replace("Hag", "Hag x3 hidden")]
)
def test_our_own_words_go_before_a_block_beside_its_name_or_after_it(text):
    assert read(text) == [("Bog Hag", 3, 30, 14, 2)] and sheets.foes(text, False)[0].hidden


def test_what_is_typed_overrules_the_block():
    assert read(f"6 +5 hp=12\n{NEWT}", minions=True) == [("NEWT, GIANT", 6, 12, 12, 5)]
    assert read(NEWT.replace("GIANT", "GIANT hp=12 x2")) == [("NEWT, GIANT", 2, 12, 12, 2)]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_several_blocks(gap):
    assert read(gap.join([LAYOUTS["with prose"], NEWT, HAG])) == [THE_HAG, THE_NEWT, THE_HAG]


@pytest.mark.parametrize(
    "bent",
    [
        lambda text: text,
        lambda text: text.replace("```encounter", "").replace("```", ""),
        lambda text: text.replace("  ", "").replace("\n", "\r\n"),
        lambda text: text.replace("  ", "\xa0\xa0").replace(
            "creatures:", "players:\n - Mira\ncreatures:"
        ),
    ],
)
def test_an_obsidian_encounter(bent):
    assert read(bent(AMBUSH)) == [
        THE_HAG,
        ("Mudling", 3, 9, 12, 1),
        ("Marsh Newt", (1, 4), None, None, 0),
        ("Cinder", 1, 11, 13, 0),
        ("Ferryman", 1, None, None, 0),
    ]
    assert [foe.ally for foe in sheets.foes(bent(AMBUSH), False)] == [False] * 4 + [True]


@pytest.mark.parametrize(
    "text",
    [
        "creatures:\n - 2: [[Bog Hag]], 30, 14, 2",
        'creatures:\n - 2: "Bog Hag, 30, 14, 2"  # by the mill',
        "creatures:\n - 2: [Hag, Bog Hag], 30, 14, 2",
        "creatures:\n - 2:\n   creature: Hag\n   name: Bog Hag\n   hp: 30\n   ac: 14\n   mod: 2",
        "`encounter: 2: Bog Hag, 30, 14, 2`",
    ],
)
def test_other_forms_of_an_encounter(text):
    assert read(text) == [("Bog Hag", 2, 30, 14, 2)]


@pytest.mark.parametrize(
    ("typed", "kind"),
    [
        ("/minions 3 goblins", "goblin"),
        ("/minions three Dire Wolves", "Dire Wolf"),
        ("/minions 2d4 harpies", "harpy"),
        ("/foe 3 zombies", "zombie"),
        ("/foe 2 Liches hp=9", "Lich"),
        ("/foe 2 Cyclops", "Cyclops"),
        ("/foe 2 Succubus", "Succubus"),
        ("/foe 2 Swarm of Rats", "Swarm of Rats"),
        ('/foe 2 "Bones"', "Bones"),
        ("/foe Bones x2", "Bones"),
        ("/foe 1 Bones", "Bones"),
    ],
)
def test_a_plural_after_its_count_names_each_in_the_singular(typed, kind):
    table = Table(f"gm: /fight\ngm: {typed}")
    assert {c.kind for c in table.fight.creatures} == {kind}


@pytest.mark.parametrize("pick", ["Minions", "Ordinary"])
def test_an_offered_crowd_is_named_in_the_singular(pick):
    table = Table("gm: /fight\ngm: tap GM\ngm: tap Foe\ngm (reply): 3 goblins")
    table.play(f"gm: tap {pick}")
    assert table.names == ["goblin 1", "goblin 2", "goblin 3"]
    table.play("gm: /remove all goblins")
    assert not table.fight.present()


def test_a_plural_that_the_bestiary_has_stays():
    table = Table("gm: /fight\ngm (private): /bestiary Bats\\nAC 12\\nHP 9\\nSpeed 30 ft.")
    table.play("gm: /foe 2 Bats")
    assert table.names == ["Bats 1", "Bats 2"]
