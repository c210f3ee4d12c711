"""Stat blocks read whole, alone and by the book. Every monster is made up."""

import json
import textwrap
from contextlib import suppress
from random import Random

import msgspec
import pytest
import yaml
from msgspec.structs import replace

from bot.features.roster.reading import sheets
from bot.text.blocks import books, pastes
from bot.text.blocks.model import Block
from bot.text.dice import single
from bot.text.spans import Refusal, plain
from rules import limits, notation, uses
from rules.attacks import Attack, Ends, Rider, Save
from rules.dice import bounds
from rules.stats import Defence, Guard, Stats
from tests.support.pastes import HAG, NEWT
from tests.text.test_fuzz import mutated

BITE = "Melee Weapon Attack: +7 to hit, reach 10 ft., one target. Hit: 15 (2d10 + 4) piercing damage plus 3 (1d6) fire damage."  # noqa: E501
BREATH = (
    "The wyrm exhales ash in a 30-foot cone. Each creature there must make a DC 15 Dexterity "
    "saving throw, taking 28 (8d6) fire damage on a failed save, or half as much damage on a "
    "successful one."
)
TWICE, SNAP = "The wyrm makes two bite attacks.", "The wyrm makes one bite attack."
MUNDANE = "bludgeoning and piercing from nonmagical attacks"
OLD = f"""Cinder Wyrm
Large dragon, chaotic evil
Armor Class 17 (natural armor)
Hit Points 95 (10d10 + 40)
STR DEX CON INT WIS CHA
18 (+4) 14 (+2) 18 (+4) 8 (−1) 10 (+0) 12 (+1)
Saving Throws Dex +5
Damage Resistances cold; {MUNDANE}
Damage Immunities fire
Challenge 8 (3,900 XP)
Legendary Resistance (2/Day). It may turn a failure into a success.
Actions
Multiattack. {TWICE}
Bite. {BITE}
Ash Breath (Recharge 5–6). {BREATH}
Smoulder. The wyrm glows.
Legendary Actions
Snap (Costs 2 Actions). {SNAP}"""
NEW = f"""## Cinder Wyrm
*Large Dragon, Chaotic Evil*

**AC** 17 **Initiative** +2 (12)
**HP** 95 (10d10 + 40)
| Str | 18 | +4 | +4 | Dex | 14 | +2 | +5 | Con | 18 | +4 | +4 |
| Int | 8 | −1 | −1 | Wis | 10 | +0 | +0 | Cha | 12 | +1 | +1 |
**Resistances** Cold; {MUNDANE}
**Immunities** Fire
**CR** 8 (XP 3,900; PB +3)
### Traits
***Legendary Resistance (2/Day).*** It may turn a failure into a success.
### Actions
***Multiattack.*** {TWICE}
***Bite.*** *Melee Attack Roll:* +7, reach 10 ft. *Hit:* 15 (2d10 + 4) Piercing damage
plus 3 (1d6) Fire damage.
***Ash Breath (Recharge 5–6).*** *Dexterity Saving Throw:* DC 15, each creature in a 30-foot
Cone. *Failure:* 28 (8d6) Fire damage. *Success:* Half damage.
***Smoulder.*** The wyrm glows.
### Legendary Actions
***Snap (Costs 2 Actions).*** {SNAP}"""
FIRE = "8d6[fire]"
WYRM = Block(
    *("Cinder Wyrm", "95", 2),
    Stats(
        ac=17,
        size="large",
        saves={"str": 4, "dex": 5, "con": 4, "int": -1, "wis": 0, "cha": 1},
        defences=(
            Defence("cold"),
            *(Defence(type, only_nonmagical=True) for type in ("bludgeoning", "piercing")),
            Defence("fire", Guard.IMMUNE),
        ),
        counters=uses.legendary(3, 2),
        attacks=(
            Attack("Multiattack", routine=(("Bite", 2),)),
            Attack("Bite", "1d20+7", "2d10+4[piercing]+1d6[fire]", melee=True),
            Attack("Ash Breath", save=Save("dex", 15, FIRE, half=True, for_all=True), recharge=5),
            Attack("Snap", routine=(("Bite", 1),), cost=2),
        ),
    ),
    unread=("Smoulder",),
)


def kept(keys, name="name", text="desc", bite=BITE, breath="Ash Breath (Recharge 5-6)", **usage):
    acts = [("Multiattack", TWICE), ("Bite", bite), (breath, BREATH), ("Smoulder", "It glows.")]
    lists = [[("Legendary Resistance (2/Day)", "So.")], acts, [("Snap (Costs 2 Actions)", SNAP)]]
    return {name: "Cinder Wyrm"} | {
        key: [{name: n, text: t} | (usage if n == breath else {}) for n, t in items]
        for key, items in zip(keys.split(), lists, strict=True)
    }


SCORES = [18, 14, 18, 8, 10, 12]
SHORT = dict(zip(["str", "dex", "con", "int", "wis", "cha"], SCORES, strict=True))
LONG = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
API = {"size": "Large", "hit_points": 95, **dict(zip(LONG, SCORES, strict=True))}
WORDED = {"damage_resistances": f"cold; {MUNDANE}", "damage_immunities": "fire"}
API_KEYS = "special_abilities actions legendary_actions"
RECORDS = {
    "5e-database": kept(
        API_KEYS, breath="Ash Breath", usage={"type": "recharge on roll", "min_value": 5}
    )
    | API
    | {"armor_class": [{"type": "natural", "value": 17}], "damage_immunities": ["fire"]}
    | {"damage_resistances": ["cold", MUNDANE]}
    | {"proficiencies": [{"value": 5, "proficiency": {"name": "Saving Throw: DEX"}}]},
    "open5e": kept(API_KEYS)
    | API
    | WORDED
    | {"armor_class": 17, "dexterity_save": 5, "wisdom_save": None},
    "5etools": kept(
        "trait action legendary",
        text="entries",
        breath="Ash Breath {@recharge 5}",
        bite=[
            "{@atk mw} {@hit 7} to hit, reach 10 ft., one target. {@h}15 ({@damage 2d10 + 4}) "
            "piercing damage plus 3 ({@damage 1d6}) fire damage."
        ],
    )
    | SHORT
    | {"size": ["L"], "ac": [{"ac": 17}], "hp": {"average": 95}, "save": {"dex": "+5"}}
    | {
        "resist": [
            "cold",
            {"resist": ["bludgeoning", "piercing"], "note": "from nonmagical attacks"},
        ]
    }
    | {"immune": ["fire"]},
    "obsidian": kept("traits actions legendary_actions")
    | WORDED
    | {"size": "Large", "ac": 17, "hp": 95, "stats": SCORES, "saves": [{"dexterity": 5}]},
    "improved initiative": kept("Traits Actions LegendaryActions", "Name", "Content")
    | {"Type": "Large dragon", "HP": {"Value": 95}, "AC": {"Value": 17}, "Abilities": SHORT}
    | {"InitiativeModifier": 0, "Saves": [{"Name": "Dex", "Modifier": 5}]}
    | {"DamageResistances": ["cold", MUNDANE], "DamageImmunities": ["fire"]},
}
FENCED = f"```statblock\n{yaml.safe_dump(RECORDS['obsidian'], sort_keys=False)}```"
WYRMS = [OLD, NEW, FENCED, *map(json.dumps, RECORDS.values())]


def one(text):
    (foe,) = sheets.foes(text, False)
    return foe.block


@pytest.mark.parametrize("text", WYRMS, ids=["2014", "2024", "yaml", *RECORDS])
def test_a_block_is_read_whole(text):
    assert one(text) == one(f"x3 hidden\n{text}") == WYRM
    assert list(books.read(text)) == [WYRM]


def test_files_as_editors_save_them():
    tabbed = FENCED.replace("\n    ", "\n\t\t").replace("\n  ", "\n\t")
    padded = json.dumps(RECORDS["open5e"] | {"size": " Large ", "damage_immunities": "ｆｉｒｅ"})
    old_mac = yaml.safe_dump(RECORDS["obsidian"], sort_keys=False).replace("\n", "\r")
    for text in (tabbed, old_mac, f"\ufeff// Wyrms\r\n{padded}"):
        assert list(books.read(text)) == [WYRM]


def test_copied_from_a_pdf():
    for width in range(24, 100):
        text = "\r\n".join(part for line in OLD.splitlines() for part in textwrap.wrap(line, width))
        assert one(text.replace("fi", "ﬁ")) == WYRM, text


@pytest.mark.parametrize(
    ("text", "foe"),
    [
        ('{"name":"Imp","armor_class":14,"hit_points":30}', ("Imp", 30, 14, 0)),
        ('{"name": "Imp", "desc": "Webs (AC 10; hp 5).", "ac": 14, "hp": 26,}', ("Imp", 26, 14, 0)),
        (
            '{"name":"Imp","hp":9,"dex":18,"cr":"8","initiative":{"proficiency":2}}',
            ("Imp", 9, None, 10),
        ),
        ("Lurker Creature 2\nPerception +7\nDex +1\nAC 18\nHP 30", ("Lurker", 30, 18, 7)),
        ("Mudcrab\nArmor Class: 14\nHit Dice: 2\nMorale: 8", ("Mudcrab", 16, 14, 0)),
        ("Crab: AC 14, HD 2, #At 1, Dam 1d6", ("Crab", 16, 14, 0)),
        ("Crab: AC 14, HD 3+1*, #At 1, Dam 1d6", ("Crab", 25, 14, 0)),
        ("Roc, Normal\nArmor Class: 18\nHit Points: 60", ("Roc, Normal", 60, 18, 0)),
        (
            "Hydra\nAC 15, HP 55, LV 10\nHeads: Many. Each is LV 2, AC 15, HP 11.",
            ("Hydra", 55, 15, 0),
        ),
    ],
)
def test_numbers_that_are_easily_misread(text, foe):
    (read,) = sheets.foes(text, False)
    assert (read.name, bounds(read.hp)[1], read.ac, read.modifier) == foe


def on_a_hit(text):
    return one(
        f"{HAG}\nActions\nClaw. Melee Weapon Attack: +4 to hit. Hit: 5 (1d6 + 2) cold damage{text}"
    ).stats.attacks[0]


@pytest.mark.parametrize(
    "rest",
    [
        ", plus 2 (1d4) fire damage if the attack roll had Advantage.",
        ", or 6 (1d8 + 2) cold damage if used with two hands.",
        ", or 2 (1d4) cold damage plus 2 (1d4) fire damage if the hag is Bloodied.",
        " plus 3 (1d6) fire damage at the start of each of its turns.",
        " plus 3 (1d6) radiant damage to undead.",
        " and 5 ongoing fire damage.",
        ". If the hag moved 20 feet, the target takes 7 (2d6) cold damage and is knocked prone.",
    ],
)
def test_what_hangs_on_a_condition_is_not_added(rest):
    claw = Attack("Claw", "1d20+4", "1d6+2[cold]", melee=True, more=True)
    assert on_a_hit(rest) == claw


def test_what_comes_with_a_hit():
    both = on_a_hit(
        ", or 6 (1d8 + 2) cold damage if used with two hands, plus 2 (1d4) fire damage."
    )
    assert (both.damage, both.more) == ("1d6+2[cold]+1d4[fire]", True)
    sick = on_a_hit(
        ", and the target has the Poisoned condition until the start of the hag’s next turn."
    )
    assert (sick.effects, sick.more) == ((Rider("Poisoned", until=Ends.OWN_START),), False)
    down = on_a_hit(". If the target is a Large or smaller creature, it has the Prone condition.")
    assert down.effects == (Rider("Prone", up_to="large"),)
    held = on_a_hit(
        ". The target must succeed on a DC 12 Constitution saving throw or be stunned for 1 minute."
    )
    assert (held.save, held.more) == (Save("con", 12, effects=(Rider("Stunned", 10),)), False)
    vague = on_a_hit(", and the target is blinded for 1 minute or until it washes.")
    assert (vague.effects, vague.more) == ((Rider("Blinded"),), True)


@pytest.mark.parametrize(
    ("success", "saves"),
    [
        (
            ", or half damage with a successful save.",
            [Save("dex", 15, FIRE, half=True, for_all=True)],
        ),
        (
            ". If the save succeeds, it takes half the damage.",
            [Save("dex", 15, FIRE, half=True, for_all=True)],
        ),
        (". Those who dodge have the damage halved.", []),
        (". On a success, it takes 3 (1d6) fire damage.", []),
    ],
)
def test_a_success_is_read_or_the_action_is_left(success, saves):
    ash = "Ash. Each creature must make a DC 15 Dexterity save or take 28 (8d6) fire damage"
    block = one(f"{HAG}\nActions\n{ash}{success}")
    assert [action.save for action in block.stats.attacks] == saves
    assert block.unread == (() if saves else ("Ash",))


def test_a_trait_after_a_list_of_spells():
    block = one(f"{HAG}\nSpells. She casts these.\nAt will: fog\nMagic Resistance. She has it.")
    assert block.stats.magic_resistance and block.unread_traits == ("Spells",)


@pytest.mark.parametrize("name", ["Укус", "噛む", "Épée"])
def test_an_action_is_named_in_any_alphabet(name):
    block = one(f"{HAG}\nActions\nClaw. {BITE}\n{name}. {BITE}")
    assert [(a.name, a.more) for a in block.stats.attacks] == [("Claw", False), (name, False)]


def test_two_breaths_share_a_recharge():
    offer = "Breaths (Recharge 6). The hag uses one of the following breaths."
    block = one(f"{HAG}\nActions\n{offer}\nAsh. {BREATH}\nSoot. {BREATH}")
    assert [(a.name, a.recharge, a.shares) for a in block.stats.attacks] == [
        ("Ash", 6, "Breaths"),
        ("Soot", 6, "Breaths"),
    ]


def test_a_defence_with_a_condition_is_left_to_the_gm():
    block = one(f"{HAG}\nDamage Resistances acid; cold while in dim light")
    assert block.stats.defences == (Defence("acid"),)
    assert block.unread_defences == ("cold while in dim light",)


@pytest.mark.parametrize(
    "line",
    [
        "AC 12, HP 9, ATK 2 claw +3 (1d4) and 1 bite +3 (1d8 + toxin), MV near, LV 2",
        "AC 7 [12], HD 2 (9hp), Att 2 × claw (1d4), 1 × bite (1d8 + toxin), THAC0 16 [+3], MV 90’",
    ],
)
def test_a_line_of_attacks(line):
    assert one(f"Crab\n{line}").stats.attacks == (
        Attack("Claw", "1d20+3", "1d4", melee=True),
        Attack("Bite", "1d20+3", "1d8", melee=True, more=True),
        Attack("Multiattack", routine=(("Claw", 2), ("Bite", 1))),
    )


def test_a_book_says_what_it_could_not_read():
    lost = f"Shade\nMedium undead, neutral evil\nActions\nTouch. {BITE}\n{'It drifts about. ' * 30}"
    wyrm, shade, newt, other = books.read(
        "\n\n".join(["# Fen Beasts\nBy the fire.", OLD, lost, NEWT, NEW])
    )
    assert wyrm == other == WYRM and (newt.name, newt.hp) == ("NEWT, GIANT", "9")
    assert shade.name == "Shade" and "no numbers" in plain(shade.why)
    wyrm, copy = books.read(
        json.dumps({"monster": [RECORDS["5etools"], {"name": "Elder", "_copy": {}}]})
    )
    assert wyrm == WYRM and isinstance(copy, books.Unread)
    notes = f"# Wyrms\n{FENCED}\nAnd:\n{FENCED.replace('Cinder', 'Soot')}"
    assert list(books.read(notes)) == [WYRM, replace(WYRM, name="Soot Wyrm")]


BOMB = "name: Imp\nhp: 3\na0: &a0 [x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(40)
)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (BOMB, "repeats itself"),
        ("name: Imp\nhp: &a [*a]", "repeats itself"),
        ("name: Imp\nhp: " + "[" * 200 + "]" * 200, "nested"),
        ('{"a":' * 50_000, "nested"),
        ('{"name": "Imp", "hp": 3, "desc": "A sm', "cut short"),
        ("x" * (limits.BOOK + 1), "2 MB"),
        ("name: Imp\nhp: 3\nactions:\n  - name: Bite\n desc: Ow", "YAML is broken"),
        ("Once upon a time.", "no creature"),
    ],
    ids=range(8),
)
def test_a_book_that_is_refused(text, why):
    with pytest.raises(Refusal, match=why):
        list(books.read(text))


def test_too_many_actions():
    claws = "\n".join(f"Claw {a}{b}. {BITE}" for a in "BCDFGH" for b in "bcdfgh")
    with pytest.raises(Refusal, match="30 actions"):
        one(f"{HAG}\nActions\n{claws}")


def test_whatever_is_read_can_be_rolled():
    random = Random("blocks")
    for _ in range(300):
        text = mutated(random, random.choice([*WYRMS, NEWT]))
        with suppress(Refusal):
            list(books.read(text))
        try:
            blocks, _ = pastes.read(text)
        except Refusal:
            continue
        assert msgspec.json.decode(msgspec.json.encode(blocks), type=list[Block]) == blocks
        for action in (action for block in blocks for action in block.stats.attacks):
            for damage in filter(None, (action.damage, action.save and action.save.damage)):
                assert notation.formula(damage) == single.formula(damage)
