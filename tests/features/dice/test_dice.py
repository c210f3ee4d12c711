"""Dice as people write them: counted, plainly a comment, or refused."""

import re

import pytest

from bot.text.dice import notation, rolls
from bot.text.spans import Refusal
from rules import dice
from tests.support.table import Table, rolled


def ranges(typed):
    return [dice.bounds(r.formula) for r in rolls.line(typed) for _ in range(r.times)]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("1d8[slashing]+2d6[fire]", [(3, 20)]),
        ("1d8 slashing + 2d6 fire", [(3, 20)]),
        ("1d8 (slashing) + 2d6 (fire)", [(3, 20)]),
        ("1d8+3 slashing damage plus 2d6 fire damage", [(6, 23)]),
        ("1d8 рубящий + 2к6 огонь", [(3, 20)]),
        ("1d20 + 3 str + 2 prof", [(6, 25)]),
        ("1d20+-3", [(-2, 17)]),
        ("1d6 - -4", [(5, 10)]),
        ("1d6*10", [(10, 60)]),
        ("1d6 × 10 gp", [(10, 60)]),
        ("(1d8+3)*2", [(8, 22)]),
        ("2*(1d8+3)", [(8, 22)]),
        ("(2d6 fire + 3 cold)/2", [(2, 7)]),
        ("6d6/2", [(3, 18)]),
        ("1+2*1d4", [(3, 9)]),
        ("2d6!", [(2, 612)]),
        ("3d8!>=7", [(3, 824)]),
        ("5d6dl2", [(3, 18)]),
        ("4d6dh1", [(3, 18)]),
        ("4d6 k3", [(3, 18)]),
        ("2d8ro<3", [(2, 16)]),
        ("2d8ro1", [(2, 16)]),
        ("3d8min3", [(9, 24)]),
        ("3d8mi3+1", [(10, 25)]),
        ("7d10>=8", [(0, 7)]),
        ("7d10>7+1", [(1, 8)]),
        ("1d20>=15", [(1, 20)]),
        ("1d20+1d4+5 >= 15", [(7, 29)]),
        ("4dF+3", [(-1, 7)]),
        ("4#3d6", [(3, 18)] * 4),
        ("1d20+5, 1d8+3", [(6, 25), (4, 11)]),
        ("1d20+5,1d8+3", [(6, 25), (4, 11)]),
        ("1d20+5 to hit\n1d8+3 damage", [(6, 25), (4, 11)]),
        ("1d20+5 to hit and 1d8+3 damage", [(6, 25), (4, 11)]),
        ("+5 adv; 2#2d6", [(6, 25), (2, 12), (2, 12)]),
        ("2к4", [(2, 8)]),
        ("д20", [(1, 20)]),
        ("2W8+1", [(3, 17)]),
        ("2T6", [(2, 12)]),
        ("", [(1, 20)]),
        ("19", [(20, 39)]),
        ("+100", [(101, 120)]),
        ("100+1d4", [(101, 104)]),
        ("100d1000000", [(100, 10**8)]),
    ],
)
def test_what_other_rollers_read(typed, expected):
    assert ranges(typed) == expected


@pytest.mark.parametrize(
    "comment",
    [
        "climb the wall",
        "vs DC 15",
        "! torch",
        "# stealth",
        "- 2nd try",
        "(stealth)",
        "*swings wildly*",
        "to talk R2D2 out of room E5",
        "kick the door",
        "to take advantage of the dark",
        "for a two-handed swing, and then run",
        "attack #2",
    ],
)
def test_words_stay_a_comment(comment):
    (roll,) = rolls.line(f"3d6 {comment}")
    assert (dice.bounds(roll.formula), roll.comment) == ((3, 18), comment)


@pytest.mark.parametrize(
    "typed",
    ["adv +5", "d20 adv + 5", "d20+5 with advantage", "d20+5 stealth adv", "+5 to hit (advantage)"],
)
def test_advantage_wherever_it_stands(typed):
    assert rolls.line(typed)[0].formula == rolls.line("2d20kh1+5")[0].formula


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("2d6r1", "2d6ro1"),
        ("2d6rr<3+2", "2d6ro<3+2"),
        ("3d6x6", "3d6!6 or 3d6*6"),
        ("1d6+1 x 10", "(1d6+1)*10"),
        ("5d10e8", "5d10!>=8"),
        ("2d6!!", "2d6!"),
        ("2d6!p", "2d6!"),
        ("4d6-L1", "4d6dl1"),
        ("4d6-L", "4d6dl"),
        ("4d6d1", "4d6dl1"),
        ("4d6 dl1", "4d6dl1"),
        ("4d6 drop lowest", "4d6dl"),
        ("6d10 t7", "6d10>=7"),
        ("6d10cs>=7", "6d10>=7"),
        ("3d6 !", "3d6!"),
        ("1d6+2!", "1d6!+2"),
        ("7d10 >= 8", "7d10>=8"),
        ("2d6+3>=8", "2d6+3 vs 8"),
        ("2d6>=8", "2d6 vs 8"),
        ("4d6kh3ro1", "4d6ro1kh3"),
        ("2d6ro1ro2", "two options of one kind"),
        ("+d20", "d20 adv"),
        ("-d20+3", "d20+3 dis"),
        ("100", "/roll d100 or /roll +100"),
        ("20 for luck", "/roll d20"),
        ("1-100", "/roll d100"),
        ("6 4d6k3", "6#4d6k3"),
        ("2 d6", "2d6"),
        ("stealth 1d20+5", "/roll 1d20+5 stealth"),
        ("1d20+5 with my +1 sword", "quotes"),
        ("1d20+5 to hit for 1d8+3", "“1d8+3”"),
        ("1d20+5 dc=15", "quotes"),
        ("1d8[plus 1d6]", "“1d6”"),
        ("1d20+STR", "cannot read"),
        ("1d20-dex", "cannot read"),
        ("1d6+1.5", "cannot read"),
        ("1d6*1,5", "cannot read"),
        ("(1d6+2", "cannot read"),
        ("1d6+2)", "cannot read"),
        ("1d6^2", "cannot read"),
        ("2W%", "cannot read"),
        ("2*3", "no dice"),
        ("1d20+5/1d8+3", "two rolls"),
        ("1d6/(2-2)", "zero"),
        ("d1!", "never stop"),
        ("2d6!7", "never shows 7"),
        ("4d6dl4", "leave a die"),
        ("2d6 adv", "single die"),
        ("60d6, 41d6", "at most 100 dice"),
        ("20#6d6", "at most 100 dice"),
        ("21#d6", "at most 20 rolls"),
        ("20#d6+1+1+1+1+1+1", "at most 100 numbers"),
        ("((((((d6))))))", "at most 5 deep"),
        ("d1000000*1001", "1,000,000,000"),
    ],
)
def test_the_doubtful_is_refused_with_our_spelling(typed, why):
    with pytest.raises(Refusal, match=re.escape(why)):
        rolls.line(typed)


def test_quotes_make_anything_a_comment():
    (roll,) = rolls.line("d20 “with my +1 sword, 1d8 adv”")
    assert roll == rolls.Wanted((rolls.D20,), "with my +1 sword, 1d8 adv")


def test_notation_is_told_from_names():
    assert [notation.stray(t) for t in ("Ogre 2d6", "Ogre hp=3", "Ogre *2")] == [
        "2d6",
        "hp=3",
        "*2",
    ]
    assert not any(map(notation.stray, ("R2D2", "Unit-7", "Half-Orc 2", '"Ogre +2"', "D'Arcy")))


def wounded():
    return rolled(then="gm: /hp Ogre =50\ngm: /hp all Goblin =9\nann: /hp =10/20")


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("Ogre -7 fire", 43),
        ("Ogre: −7hp", 43),
        ("Ogre-7 fire damage", 43),
        ("Ogre -2d1+3", 45),
        ("Ogre -3d1-1", 48),
        ("Ogre -8d1/2 fireball", 46),
        ("Ogre -28/2", 36),
        ("Ogre -(1d1+3)*2", 42),
        ("Ogre -1d1 slashing + 2к1 fire", 47),
        ("Ogre -7 fire + 3 cold", 40),
        ("Ogre -7 from Mira", 43),
        ('Ogre -7 "half of 2d6"', 43),
        ("Ogre =3d1*10/40", 30),
    ],
)
def test_damage_takes_the_whole_grammar_and_a_note(typed, left):
    table = wounded()
    table.play(f"gm: /hp {typed}")
    assert table.state.screen.of_foe(table.creature("Ogre").id).hp.now == left


def test_a_note_is_shown_and_a_range_is_no_amount():
    table = wounded()
    table.play("gm: /hp Goblin 1 - 3 -7 fire")
    assert "7 [fire] damage: Goblin 1–3 (near death)" in table.card


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("gm: /hp Ogre -7+3", "-(7+3)"),
        ("gm: /hp Ogre -7 fire - 3 cold", "-(7+3)"),
        ("gm: /hp Ogre -7/12", "=7/12"),
        ("gm: /hp Ogre +7 damage", "Damage or healing?"),
        ("gm: /hp Ogre 7 fire", "Damage or healing?"),
        ("gm: /hp Ogre -7, Goblin 1 -3", "quotes"),
        ("gm: /hp Ogre -7 and Goblin 1", "/hp Ogre, Goblin 1 -7"),
        ("gm: /hp Ogre -2d6r1", "2d6ro1"),
        ("ann: /hp -7 to ogr", "Names come before"),
        ("ann: /hp Ogre =1d8/5", "played by the GM"),
        ("gm: /down Mira 1d4 x2", "1d4*2"),
    ],
)
def test_doubtful_damage_is_asked_about(line, why):
    wounded().refuses(line, why)


def test_the_dying_timer_takes_the_whole_grammar():
    table = wounded()
    table.play("gm: /down Mira for (2к1 + 1)*2 rounds")
    assert table.creature("Mira").timer == 6


def test_each_roll_has_a_line_and_r_is_short_for_roll():
    assert Table().play("ann: /r 2#d1+5 to hit and 2к1 damage").text.splitlines() == [
        "🎲 ann:",
        "1d1 (1) + 5 = 6 · note: to hit",
        "1d1 (1) + 5 = 6 · note: to hit",
        "2d1 (1, 1) = 2 · note: damage",
    ]


def test_all_the_rolls_of_a_command_share_one_cap_on_explosions():
    told = Table().play("ann: /roll 20#d1000000!>1").text
    assert len(re.findall(r"\d!,", told)) == 100 and "explosions stop at 100" in told


def test_a_full_stop_after_advantage_is_no_comment():
    assert Table().play("ann: /roll d20 adv.").text == Table().play("ann: /roll d20 adv").text
