"""Made-up monsters, laid out as books and tools lay theirs out."""

NEWT = """NEWT, GIANT
A slick hunter of warm pools.
AC 12, HP 9, ATK 1 bite +2 (1 + toxin), MV
near (swim), S +1, D +2, C +0, I -3, W +0,
Ch -3, AL N, LV 2"""

HAG = """Bog Hag
Medium fey, neutral evil
Armor Class 14 (natural armor)
Hit Points 30 (4d8 + 12)
STR DEX CON INT WIS CHA
15 (+2) 14 (+2) 16 (+3) 11 (+0) 12 (+1) 9 (-1)"""

# Each is a Bog Hag with 30 hit points, armour class 14 and initiative +2.
LAYOUTS = {
    "2014": HAG,
    "with prose": HAG
    + """
Speed 30 ft., swim 30 ft.
Challenge 2 (450 XP)
ACTIONS
Reed Snare. The target must make a DC 12 Dexterity saving throw. The snare
can be cut (AC 10; hp 5), and a vine has
AC 11 and 7 hit points. She regains 5 hit points.""",
    "2024": """Bog Hag
Medium Fey, Neutral Evil
AC 14 Initiative +2 (12)
HP 30 (4d8 + 12)
Speed 30 ft.
MOD SAVE MOD SAVE
Str 15 +2 +2 Dex 10 +0 +0 Con 16 +3 +3""",
    "2024, with no initiative": """Bog Hag
Medium Fey, Neutral Evil
AC 14
HP 30 (4d8 + 12)
Str\t8\t−1\t−1
Dex\t14\t+2\t+5""",
    "a web page": """Bog Hag
Medium Fey, Neutral Evil

Armor Class 14 (leather armor, shield)
Hit Points 30 (4d8 + 12)
Speed 30 ft.
STR
8 (−1)
DEX
14 (+2)
CON
16 (+3)""",
    "markdown": """___
> ## Bog Hag
>*Medium fey, neutral evil*
> ___
> - **Armor Class** 14 (natural armor)
> - **Hit Points** 30 (4d8 + 12)
>|STR|DEX|CON|INT|WIS|CHA|
>|:---:|:---:|:---:|:---:|:---:|:---:|
>|8 (-1)|14 (+2)|16 (+3)|11 (+0)|12 (+1)|9 (-1)|""",
    "modifiers alone": """Bog Hag CR 2
Medium Fey
Armour Class: 14
Hit Points: 30
STR DEX CON INT WIS CHA
−1 +2 +3 +0 +1 −1""",
    "yaml": """```statblock
layout: Basic 5e
name: Bog Hag
ac: 14
hp: 30
hit_dice: 4d8 + 12
stats: [8, 15, 16, 11, 12, 9]
```""",
    "json": '{"name": "Bog Hag", "armor_class": 14, "hit_points": 30, "dexterity": 14}',
    "pathfinder": """Bog Hag CR 2
XP 600
NE Medium monstrous humanoid
Init +2; Senses darkvision 60 ft.; Perception +7
AC 14, touch 11, flat-footed 13 (+1 Dex, +3 natural)
hp 30 (4d10+8)
Str 15, Dex 12, Con 14""",
    "pathfinder 2": """Bog Hag Creature 2
Perception +2; darkvision
Str +3, Dex +1, Con +1, Int +0, Wis +1, Cha -1
AC 14; Fort +7, Ref +8, Will +9
HP 30; Weaknesses cold iron 3""",
    "third edition": """Bog Hag
Hit Dice: 4d8+12 (30 hp)
Initiative: +2
Speed: 30 ft.
Armor Class: 14 (+2 Dex, +2 natural), touch 12""",
    "one line": "Bog Hag: Init +2; Atk claw +3 melee (1d6); AC 14; HD 4d8; hp 30; MV 30’",
    "old school": "Bog Hag\nAC 5 [14], HD 6 (30hp), Att 2 × claw (1d6), THAC0 14 [+5], Init +2",
    "labels alone": "Bog Hag\nLevel 3 spoiler\nInitiative: +2\nAC 14\nPD 17\nMD 13\nHP 30",
    "russian": """Bog Hag
Средняя фея, нейтрально-злая
Класс Доспеха 14 (природный доспех)
Хиты 30 (4к8 + 12)
СИЛ ЛОВ ТЕЛ ИНТ МДР ХАР
8 (−1) 14 (+2) 16 (+3) 11 (+0) 12 (+1) 9 (−1)""",
    "german": """Bog Hag
Mittelgroße Fee, neutral böse
Rüstungsklasse 14 (natürliche Rüstung)
Trefferpunkte 30 (4W8 + 12)
STÄ GES KON INT WEI CHA
8 (−1) 14 (+2) 16 (+3) 11 (+0) 12 (+1) 9 (−1)""",
}

AMBUSH = """```encounter
name: Mill Ambush
creatures:
  - Bog Hag, 30, 14, 2
  - 3: Mudling, 9, 12, 1, 50
  - 1d4: Marsh Newt
  - [[Hound, Cinder], 11, 13]
  - Ferryman, ally
```"""
