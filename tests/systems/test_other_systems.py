"""Team, clockwise and classic, and what holds in every system."""

from fractions import Fraction

import pytest

from fsm.charts import CHARTS
from rules.systems import classic
from tests.support.table import Table, crypt, goblins

PARTY, HORDE = ["Mira", "Brak", "Ysolde"], goblins(*range(1, 10))
every_system = pytest.mark.parametrize("system", CHARTS)


@pytest.mark.parametrize(("die", "first"), [(4, PARTY), (2, ["Ogre", *HORDE])])
def test_team_the_higher_side_takes_all_its_turns(die, first):
    table = crypt("team", f"gm: /number foes 3\ngm: /begin\ntom: /seize {die}")
    assert table.up == first
    assert [name for turn in table.finish_round() for name in turn][: len(first)] == first
    assert table.phase == "seize"


def test_team_ties_are_rolled_again():
    table = crypt("team", "gm: /number foes 3\ngm: /begin")
    table.refuses("tom: /seize 7", "1 to 6")
    assert "a tie, so again" in table.play("tom: /seize 3").text
    assert table.phase == "turns"


def test_team_odds():
    table = crypt("team")
    assert "The party: 50%" in table.play("ann: /odds").reply
    assert "The party: 75%" in table.play("gm: /number foes 2\nann: /odds").reply


def test_clockwise_the_highest_opens_and_play_goes_round_every_round():
    table = crypt("clockwise", "gm: /number Mira 3, Brak 19, Ysolde 4, GM 10\ngm: /begin")
    order = [["Brak"], ["Ysolde"], ["Ogre"], HORDE, ["Mira"]]
    assert "1. 🔸Brak" in table.card and "3. GM: Ogre" in table.card
    assert table.finish_round() == table.finish_round() == order


def test_clockwise_the_gm_rolls_once_with_the_best_foes_modifier():
    table = crypt("clockwise rolls=auto", "gm: /foe Cat +40")
    assert table.play("gm: /begin").text.count("The GM  ") == 1
    assert "+40 = " in table.card and table.up[0] == "Ogre"


def test_clockwise_seats_can_be_changed():
    table = crypt(
        "clockwise",
        "gm: /seats Ysolde, GM, Brak, Mira\ngm: /number Ysolde 30\ngm: /begin\ngm: /next",
    )
    assert [turn[0] for turn in table.finish_round()] == [
        "Ysolde",
        "Ogre",
        "Goblin 1",
        "Brak",
        "Mira",
    ]


def test_clockwise_ties_roll_off():
    table = crypt("clockwise", "gm: /number Mira 9, Brak 9, Ysolde 4, GM 1")
    assert "Mira: 50%" in table.play("ann: /odds").reply
    assert "Roll-off" in table.play("gm: /begin").text


def test_classic_goes_from_high_to_low_with_ties_to_the_higher_modifier():
    table = crypt("classic", "gm: /number Mira 9, Brak 9, Ysolde 9, Ogre 20, Goblin 1\ngm: /begin")
    assert (
        table.finish_round()
        == table.finish_round()
        == [["Ogre"], ["Mira"], ["Ysolde"], ["Brak"], HORDE]
    )


def test_classic_a_roll_off_stands_as_long_as_the_numbers_do():
    table = Table("gm: /fight classic\ngm: /join A, B\ngm: /foe C, D")
    table.play("gm: /number party 9, foes 9\ngm: /begin")
    assert len({str(table.finish_round()) for _ in range(5)}) == 1


def test_classic_renumber_rolls_each_round():
    table = crypt("classic renumber=on rolls=auto", "gm: /begin")
    assert len({str(table.finish_round()) for _ in range(5)}) > 1


def test_classic_odds_agree_with_counting_every_case():
    fight = Table("gm: /fight classic\ngm: /join A +2, B +2, C +3").fight
    faces = range(1, 21)
    wins = sum(c + 3 >= max(a, b) + 2 for a in faces for b in faces for c in faces)
    chances = [chance for _, chance in classic.chances_to_open(fight)]
    assert chances[2] == Fraction(wins, 8000) and sum(chances) == 1


@every_system
def test_arrivals_act_this_round_and_the_dead_do_not(system):
    table = crypt(
        f"{system} rolls=auto", "gm: /begin\ngm: /foe Wight\nkim: /join Late\ngm: /kill Brak"
    )
    acted = [name for turn in table.finish_round() for name in turn]
    assert sorted(acted) == sorted(["Mira", "Ysolde", "Late", "Ogre", "Wight", *HORDE])


@every_system
def test_a_skip_spends_a_turn_and_undo_gives_it_back(system):
    table = crypt(f"{system} rolls=auto", "gm: /begin\ngm: /skip Brak")
    assert table.acted == ["Brak"]
    table.play("gm: /undo")
    assert ["Brak"] in table.finish_round()


@every_system
def test_a_change_of_system_waits_for_the_next_round(system):
    table = crypt("match rolls=auto" if system != "match" else "rolls=auto", "gm: /begin")
    was = table.system
    assert "from the next round" in table.play(f"gm: /set {system}").text
    assert table.system == was
    table.finish_round()
    assert table.system == system and len(table.finish_round()) >= 5


@every_system
def test_the_setup_card_picks_it_and_rules_explains_it(system):
    table = crypt(then=f"gm: tap {system.title()}")
    assert table.system == system
    assert table.play("ann: /rules").reply.startswith(system.title())


def test_the_setup_card_sets_options_and_rules_follows_them():
    table = crypt("match")
    assert not any("twice" in label for label in table.labels)
    table.play("gm: tap dice: 1\ngm: tap twice: off\ngm: tap miss")
    assert not any("dice" in label for label in table.labels)
    assert "two different d20s" in table.play("ann: /rules").reply


@pytest.mark.parametrize("line", ["/draw", "/number Ogre 3", "/seats Mira, GM"])
def test_another_systems_command_is_refused(line):
    crypt(then="gm: /begin").refuses(f"gm: {line}", "Odyssey has no such move")


def test_team_refuses_a_number_once_the_sides_have_rolled():
    table = crypt("team", "gm: /number party 5, foes 2\ngm: /begin")
    table.refuses("gm: /number foes 6", "The sides have rolled")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("ann: /seize 3 4", "more dice than this roll has"),
        ("gm: /number Mira 7", "A d6 shows 1 to 6"),
        ("gm: /number Mira 3 4", "more numbers than Mira can hold"),
    ],
)
def test_a_side_rolls_one_d6(line, why):
    Table("gm: /fight team\nann: /join Mira\ngm: /foe Ogre\ngm: /begin").refuses(line, why)
