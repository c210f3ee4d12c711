"""Invented monsters, in the layouts and the turns of phrase of other books and tools."""

import pytest

from bot.text.blocks import books
from bot.text.spans import plain
from bot.views import blocks
from bot.views.attacks import brief

HEAD = "Mire Hound\nLarge beast, unaligned\nArmor Class 13\nHit Points 30 (4d10 + 8)\nActions\n"
MELEE = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2)"
WEAPONS = f"Nip. {MELEE} piercing damage.\nTail Barb. {MELEE} piercing damage.\n"


def one(text):
    (block,) = books.whole(text).blocks
    return block


def played(block):
    return [brief(attack) for attack in block.stats.attacks]


def guards(block):
    return [f"{defence.kind} {defence.type}" for defence in block.stats.defences]


@pytest.mark.parametrize(
    ("words", "routine"),
    [
        ("makes three attacks, either with its tail barb or its nip.", "Tail Barb ×3"),
        ("makes two attacks: one with its nip and one with its barb.", "Nip, Tail Barb"),
        ("uses Bay if it can. It then makes two Nip attacks.", "Nip ×2"),
        ("makes one Nip attack, uses Bay, and makes one Tail Barb attack.", "Nip, Tail Barb"),
        ("uses its Tail Barb.", "Tail Barb"),
        ("makes two melee attacks, each one with a different weapon.", None),
        ("barks whenever a friend makes an attack roll.", None),
        ("howls, and a friend makes an attack roll with a d4 added.", None),
    ],
)
def test_a_routine_is_made_only_of_what_it_names(words, routine):
    block = one(f"{HEAD}Flurry. The hound {words}\n{WEAPONS}")
    assert played(block)[:-2] == [f"Flurry {routine}"] * bool(routine)
    assert block.unread == ("Flurry",) * (not routine)


@pytest.mark.parametrize(
    ("words", "read"),
    [
        (". The target is grappled (escape DC 12) if it is asleep.", ""),
        (" plus 2 (1d4) fire or cold damage (hound's choice).", " + 1d4"),
    ],
)
def test_what_a_hit_does_beside_its_damage(words, read):
    block = one(f"{HEAD}Nip. {MELEE} piercing damage{words}")
    assert played(block) == [f"Nip +4 1d6+2 piercing{read}"] and block.stats.attacks[0].more


def test_homebrewery_with_its_breaks_and_double_hyphens():
    block = one(
        "{{monster,frame\n## Tin Warden\n*Large Construct, Unaligned*\n**AC** :: 17\n"
        "**HP** :: 60 (8d10 + 16)\n\\column\n**Initiative** :: --1 (9)\n"
        "|Str| 18| +4 | +7 |\n|Dex| 8| --1 | +2 |\n|Int| 9| --1 | --2 |\n**CR** :: 3\n### Actions\n"
        "***Jab.*** *Melee Attack Roll:* +2, reach 5 ft. *Hit:* 2 (1d6 -- 1) Force damage.\n"
        "\\column\n***Vent (Recharge 5--6).*** *Dexterity Saving Throw:* DC 13, each creature in "
        "a 15-foot Cone.\n:\n*Failure:* 7 (2d6) Fire damage. *Success:* Half damage.\n}}\n\\page"
    )
    assert played(block) == ["Jab +2 1d6-1 force", "Vent Dex 13 2d6 fire half"]
    assert block.stats.saves == {"str": 7, "dex": 2, "int": -2} and block.initiative == -1
    assert block.stats.attacks[1].recharge == 5 and not any(a.more for a in block.stats.attacks)


def test_a_web_page_with_its_badge_and_tags():
    badge = "Hound Legacy\nLegacy This doesn't reflect the latest rules and lore. Learn More\n"
    block = one(HEAD.replace("Hound\n", badge) + WEAPONS + "\nHabitat: Swamp\nTreasure: None")
    assert (block.name, block.unread, len(played(block))) == ("Mire Hound", (), 2)


def test_obsidian_with_unquoted_pairs_and_inline_dice():
    block = one(
        f"name: Moss Hulk\nac: 15\nhp: 40\nactions:\n  - [Claw, {MELEE} slashing damage.]\n"
        '  - name: Spit\n    desc: "*Ranged Weapon Attack:* `dice:1d20+3|noform|text(+3)` to hit, '
        'range 30 ft., one target. *Hit:* `dice:2d6|avg|text(7)` (`2d6`) acid damage."'
    )
    assert played(block) == ["Claw +4 1d6+2 slashing", "Spit +3 2d6 acid"]


def basic(dice="2", attacks="1 bite", damage="1d6", lore=""):
    return (
        f"Fen Cat\nArmor Class: 14\nHit Dice: {dice}\nNo. of Attacks: {attacks}\nDamage: {damage}\n"
        "Movement: 40'\nNo. Appearing: 1d4\nSave As: Fighter: 2\nMorale: 8\nTreasure Type: None\n"
        f"XP: 75\n{lore}"
    )


@pytest.mark.parametrize(
    ("attacks", "damage", "read"),
    [
        ("2 claws, 1 bite", "1d8 bite,1d4 claw", "Claws 1d4; Bite 1d8; Multiattack Claws ×2, Bite"),
        ("– 1 hoof –", "1d6 hoof", "Hoof 1d6"),
        ("1 weapon", "1d8 or by weapon", "Weapon 1d8"),
        ("1 stinger or 1 bite", "1d6 + poison sting, 2d4 bite", "Stinger 1d6; Bite 2d4"),
        ("1 bite + 1 hug", "1d8 + 2d8", "Bite 1d8"),
    ],
)
def test_basic_fantasy_gives_damage_by_name(attacks, damage, read):
    block = one(basic(attacks=attacks, damage=damage))
    assert "; ".join(played(block)) == read and not block.unread_traits


def test_a_bonus_beside_the_hit_dice_is_the_attacks():
    assert played(one(basic(dice="9** (+8)"))) == ["Bite +8 1d6"]


@pytest.mark.parametrize("lore", ["It regains 1 hp each round.", "The young of it have HP 3."])
def test_hit_points_in_a_description_are_not_its_own(lore):
    assert one(basic(lore=lore)).hp == "2d8"


@pytest.mark.parametrize(
    ("text", "hp", "told"),
    [
        (basic(dice="3 to 5"), "", "Hit Dice: 3 to 5"),
        (basic(dice="5 to 9 (8hp per HD)"), "", "Hit Dice: 5 to 9"),
        (basic(dice="4/8* (18/36hp)"), "18", "Hit Dice: 4/8"),
        ("GUST\nAC 14, HP 20/31, ATK 1 slam +4 (1d6/2d6), MV near, LV 4/7", "20", "HP 20/31"),
        (
            "KNOT\nAC 14, HP *, ATK 1 bite +4 (1d6), MV near, LV *\n"
            "Necks. Pick how many of them it has. Each is LV 1, AC 14, HP 6.",
            "",
            "HP",
        ),
    ],
)
def test_a_monster_of_several_sizes_is_kept_and_said_to_be_one(text, hp, told):
    block = one(text)
    assert (block.hp, block.unread_traits[0]) == (hp, told)


def test_a_letter_of_the_alphabet_is_no_name():
    table = "| Armour Class | 6 [13] |\n| --- | --- |\n| Hit Dice | 1hp |\n"
    table += "| Attacks | 1 × nip (1) |\n| Morale | 6 |"
    book = books.whole(f"## A\n\n### Ash Moth\n\n{table}\n\n## B\n\n### Bog Moth\n\n{table}")
    assert [(b.name, played(b)) for b in book.blocks] == [
        ("Ash Moth", ["Nip 1"]),
        ("Bog Moth", ["Nip 1"]),
    ]


@pytest.mark.parametrize(
    ("text", "ascending"),
    [
        ("Grub: AC 6, HD 1, #AT 1, D 1-6, ML 8", 13),
        ("Grub: AC 6, HD 3+1, MV 90'", 13),
        ("Grub\nAC 2, hp 30, Att 1 × bite (1d8), THAC0 14 [+5]", 17),
        ("Grub\nArmor Class: -2\nHit Dice: 9\nDamage: 2-12", 21),
        ("Grub\nArmor Class: 5\nHit Dice: 4\nMove: 12\nIt is hit only by +1 weapons.", 14),
        ('{"name": "Grub", "ac": 7, "hp": 9, "thac0": 18}', 12),
        ('{"name": "Grub", "ac": -1, "hp": 9}', 20),
    ],
)
def test_an_armour_class_that_descends_is_left_unknown(text, ascending):
    block = one(text)
    assert block.stats.ac is None
    assert f"ac={ascending}" in plain(blocks.whole(block))


@pytest.mark.parametrize(
    ("text", "ac"),
    [
        ("Grub: AC 6 [13], HD 1, #AT 1, D 1-6, ML 8", 13),
        ("Grub\nArmor Class: 11\nHit Dice: 1\nNo. of Attacks: 1 bite\nMorale: 7", 11),
        ("GRUB\nAC 8, HP 9, ATK 1 lick +2 (1d6), MV near, LV 2", 8),
        ("GRUB\nAC 8, HP 9, MV near, S +1, D -2, C +2, I -2, W -2, Ch -3, LV 2", 8),
        ("Grub: AC 9, HD 2, AB +2, MV 30'", 9),
        ("Grub\nMedium ooze, unaligned\nArmor Class 8\nHit Points 22 (3d8 + 9)", 8),
    ],
)
def test_an_armour_class_that_ascends_is_taken(text, ac):
    block = one(text)
    assert block.stats.ac == ac and "ac=" not in plain(blocks.whole(block))


def test_shadowdarks_immunity():
    block = one("EMBER\nAC 12, HP 9, ATK 1 lick +2 (1d6), MV near, LV 2\nAshblood. Fire immune.")
    assert guards(block) == ["immune fire"] and not block.unread_traits


ROW = "17 (+3) 15 (+2) 15 (+2) 3 (-4) 12 (+1) 7 (-2)"


@pytest.mark.parametrize(
    "text",
    [
        "Топляк\nБольшой зверь, без мировоззрения\nКласс Доспеха 14\nХиты 37 (5к10 + 10)\n"
        f"СИЛ ЛОВ ТЕЛ ИНТ МДР ХАР\n{ROW}\nСпасброски Лов +5\nИммунитет к урону огонь\n"
        "Иммунитет к состоянию отравление\nДействия\nУкус. Рукопашная атака оружием: +5 к "
        "попаданию, досягаемость 5 фт., одна цель. Попадание: 10 (2к6 + 3) колющего урона плюс "
        "3 (1к6) урона ядом, если цель спит.\nВой. Все вокруг пугаются.",
        "Cenagoso\nBestia Grande, sin alineamiento\nClase de Armadura: 14\nPuntos de golpe: 37\n"
        f"FUE DES CON INT SAB CAR\n{ROW}\nTiradas de salvación: Des +5\nInmunidad a daño: fuego\n"
        "Inmunidad a estados: envenenado\nAcciones\nMordisco. Ataque con arma cuerpo a cuerpo: +5 "
        "a impactar, alcance 5 pies, un objetivo. Impacto: 10 (2d6 + 3) de daño perforante más "
        "3 (1d6) de daño de veneno si el objetivo duerme.\nAullido. Todos se asustan.",
        "Moorhund\nGroßes Tier, gesinnungslos\nRüstungsklasse 14\nTrefferpunkte 37 (5W10+10)\n"
        f"STÄ GES KON INT WEI CHA\n{ROW}\nRettungswürfe Ges +5\nSchadensimmunitäten Feuer\n"
        "Zustandsimmunitäten Vergiftet\nAktionen\nBiss. Nahkampf-Waffenangriff: +5 zum Treffen, "
        "Reichweite 1,5 m, ein Ziel. Treffer: 10 (2W6+3) Stichschaden plus 3 (1W6) Giftschaden, "
        "wenn das Ziel schläft.\nHeulen. Alle erschrecken.",
    ],
    ids=["ru", "es", "de"],
)
def test_a_translated_block(text):
    block = one(text)
    assert (block.name, block.hp, block.stats.saves["dex"]) == (text.split("\n")[0], "37", 5)
    assert (guards(block), block.stats.immune_to) == (["immune fire"], ("Poisoned",))
    (bite,) = block.stats.attacks
    assert (bite.to_hit, bite.damage, bite.more) == ("1d20+5", "2d6+3[piercing]", True)
    assert len(block.unread) == 1


@pytest.mark.parametrize(
    ("ac", "dice", "numbers"),
    [
        ("13", "2 or 3", (13, "")),
        ("16 (m)", "Special", (16, "")),
        ("As its armor", "7+**", (None, "7d8")),
        ("Can always be hit", "2*", (None, "2d8")),
        ("None", "Special", None),
    ],
)
def test_a_block_with_words_for_a_number_is_not_lost(ac, dice, numbers):
    def block(name, ac, dice):
        return f"{name}\nArmor Class: {ac}\nHit Dice: {dice}\nMorale: 8\n"

    pet = "It rides a newt (AC 17, HD 5, 30 hp) that bites.\n"
    pages = [block("Asp", 12, 1), block("Bogle", ac, dice) + pet, block("Crab", 14, 3)]
    book = books.whole("\n".join(pages))
    read = {b.name: (b.stats.ac, b.hp) for b in book.blocks}
    assert read == {"Asp": (12, "1d8"), "Crab": (14, "3d8")} | (
        {"Bogle": numbers} if numbers else {}
    )
    assert [name for name, _ in book.unread] == ([] if numbers else ["Bogle"])
