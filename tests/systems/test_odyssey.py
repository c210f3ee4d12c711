"""Odyssey and Shadowdark: each rule and ruling, by name."""

from fractions import Fraction

import pytest

from rules.dice import Dice
from rules.systems import odyssey
from tests.support.table import Table, crypt, goblins, rolled

PARTY = ["Mira", "Brak", "Ysolde"]


def test_a_check_succeeds_at_the_dc_and_fails_below_it():
    assert rolled(mira=15, brak=17).seized == ["Mira"]


def test_seizing_is_the_pcs_one_turn_early_and_then_the_sides_alternate():
    turns = rolled(mira=20).finish_round()
    assert turns == [
        ["Mira"],
        ["Ogre"],
        ["Brak"],
        goblins(1, 2, 3, 4),
        ["Ysolde"],
        goblins(5, 6, 7, 8),
        ["Goblin 9"],
    ]


def test_when_nobody_seizes_the_gm_opens():
    assert rolled().up == ["Ogre", *goblins(*range(1, 10))]


def test_when_everybody_seizes_all_pcs_go_then_all_foes():
    turns = rolled(20, 20, 20).finish_round()
    assert turns[:3] == [[name] for name in PARTY]


def test_a_boss_and_nine_minions_are_four_gm_turns():
    assert [len(turn) for turn in rolled(20, 20, 20).finish_round()[3:]] == [1, 4, 4, 1]


def test_when_the_foes_are_spent_the_party_takes_its_remaining_turns():
    assert rolled(then="gm: /remove all Goblin").finish_round() == [["Ogre"], *([n] for n in PARTY)]


def test_among_players_the_first_claim_wins():
    table = rolled(20, 20)
    table.play("tom: /go")
    table.refuses("ann: /go", "Brak is acting. Mira goes next.")


def test_a_seizer_may_pass_and_drop_back_among_the_others():
    table = rolled(mira=20)
    table.play("ann: /pass\ngm: /done Ogre")
    assert (table.seized, table.up) == ([], PARTY)


@pytest.mark.parametrize(("system", "seized"), [("shadowdark", ["Low"]), ("odyssey", ["High"])])
def test_natural_20_and_1_count_in_shadowdark_alone(system, seized):
    table = Table(
        f"gm: /fight {system} dc=20\na: /join High +30\nb: /join Low -10\ngm: /begin yes",
    )
    table.play("a: /seize 1")
    table.say("b: /seize 20")
    assert table.seized == seized


@pytest.mark.parametrize(
    ("system", "sheet", "total"),
    [
        ("odyssey", "+5", 15),
        ("shadowdark", "+5", 15),
        ("odyssey", "dex=+3 prof=+2", 15),
        ("shadowdark", "dex=+3 prof=+2", 13),
        ("classic", "dex=+3 prof=+2", 13),
    ],
)
def test_proficiency_counts_in_odyssey_alone(system, sheet, total):
    table = Table(f"gm: /fight {system}\nann: /join Mira {sheet}\ngm: /begin yes")
    assert f"= {total}" in table.play("ann: /seize 10").text


def test_a_changed_modifier_applies_from_the_next_roll():
    table = rolled(mira=14)
    table.play("ann: /join Mira +7")
    assert table.seized == []
    table.finish_round()
    assert "Mira  needs 13 on the die" in table.card


def test_a_check_that_cannot_succeed_is_not_awaited_and_the_card_says_so():
    table = crypt(then="tom: /join Brak -1")
    assert table.play("gm: /begin").pinged == ["ann", "ysa"]
    assert "Brak  cannot reach DC 20" in table.card
    table.refuses("tom: /seize", "cannot reach")


@pytest.mark.parametrize(
    ("edge", "shown"), [("adv", "(3, 17) → 17+5 = 22"), ("dis", "(3, 17) → 3+5 = 8")]
)
def test_advantage_and_disadvantage_show_both_dice_and_keep_one(edge, shown):
    table = crypt(then=f"ann: /join Mira {edge}\ngm: /begin\nann: /seize 3 17")
    assert shown in table.card


def test_advantage_and_disadvantage_cancel():
    table = crypt(then="ann: /join Mira adv dis\ngm: /begin\nann: /seize")
    assert len(table.fight.current_round.rolls[1].dice) == 1


def test_a_new_dc_applies_to_this_round_only_if_no_one_has_rolled():
    table = crypt(then="gm: /begin\ngm: /set dc=10\nann: /seize 5")
    assert "from the next round" in table.play("gm: /set dc=-3").text
    table.play("tom: /seize 7\nysa: /pass")
    assert table.seized == ["Mira"]
    table.finish_round()
    assert "DC -3" in table.card


def test_the_dc_lasts_one_fight_and_the_system_stays():
    table = crypt("shadowdark dc=10", "gm: /end\ngm: /fight")
    assert "Shadowdark · setup · DC 15" in table.card


@pytest.mark.parametrize(
    ("named", "four"),
    [
        ("Goblin", goblins(1, 2, 3, 4)),
        ("Goblin 7, 9", goblins(7, 9, 1, 2)),
        ("Rat 2", ["Rat 2", "Rat 1", *goblins(1, 2)]),
        ("Rat 1, Goblin 5", ["Rat 1", "Goblin 5", "Rat 2", "Goblin 1"]),
    ],
)
def test_which_four_minions(named, four):
    table = rolled(then="gm: /minions 2 Rat")
    table.play(f"gm: /go {named}")
    assert table.acting == four


def test_five_minions_do_not_act_together():
    rolled().refuses("gm: /go Goblin 1-5", "do not act together")


def test_a_group_acts_together_and_is_never_topped_up():
    turns = rolled(20, 20, 20, then="gm: /remove Ogre\ngm: /foe Wolf x3 group=2").finish_round()
    assert turns[-2:] == [["Wolf 1", "Wolf 2"], ["Wolf 3"]]


def test_a_foe_with_several_turns_is_picked_that_often():
    turns = rolled(then="gm: /remove foes\ngm: /foe Dragon turns=2").finish_round()
    assert turns == [["Dragon"], ["Mira"], ["Dragon"], ["Brak"], ["Ysolde"]]


def test_allies_are_on_the_partys_side_and_make_no_check():
    table = rolled(then="gm: /ally Wolf")
    table.play("gm: /done Ogre")
    assert table.up == [*PARTY, "Wolf"]


def test_arrivals_act_this_round_and_the_side_that_is_up_stays_up():
    table = rolled(then="gm: /remove all Goblin")
    table.play("gm: /done\nann: /done\ngm: /foe Wight\nkim: /join Late +7")
    assert table.up == ["Brak", "Ysolde", "Late"]
    table.refuses("kim: /seize")
    table.play("tom: /done")
    assert table.up == ["Wight"]


def test_one_who_arrives_during_the_seize_phase_gets_a_check():
    table = crypt(then="gm: /begin\nann: /seize 20")
    assert table.play("kim: /join Late +7").text.startswith("🎲 tom, ysa, kim")
    table.play("kim: /seize 13")
    assert table.seized == ["Mira", "Late"]


@pytest.mark.parametrize("how", ["kill", "remove"])
def test_when_the_actor_falls_the_turn_ends_and_counts_as_that_sides(how):
    table = rolled()
    table.play(f"gm: /go Ogre\ngm: /{how} Ogre")
    assert table.up == PARTY
    assert table.names[:3] == PARTY and table.names[-9:] == goblins(*range(1, 10))


def test_if_other_minions_of_the_four_live_their_turn_goes_on():
    table = rolled()
    table.play("gm: /go Goblin\ngm: /kill Goblin 1-3")
    assert table.acting == ["Goblin 4"]


def test_a_skip_spends_the_turn_and_counts_as_that_sides():
    table = rolled()
    table.play("gm: /skip Ogre\ngm: /skip Brak")
    assert (table.acted, table.up[0]) == (["Ogre", "Brak"], "Goblin 1")


def test_force_starts_an_unspent_turn_and_play_goes_on_from_that_side():
    table = rolled()
    assert table.play("gm: /force Brak").pinged == ["tom"]
    table.play("tom: /done")
    assert table.up[0] == "Ogre"
    table.refuses("gm: /force Brak", "already acted")


def test_the_dead_and_the_away_are_not_rolled_for_or_waited_for():
    table = crypt(then="gm: /kill Brak\nysa: /away\ngm: /kill Goblin 2")
    assert table.play("gm: /begin").pinged == ["ann"]
    table.play("ann: /seize 1")
    assert table.finish_round() == [["Ogre"], ["Mira"], goblins(1, 3, 4, 5), goblins(6, 7, 8, 9)]


def test_revival_gives_a_turn_only_to_one_who_has_not_had_it():
    table = rolled(mira=20)
    table.play("ann: /done\ngm: /kill Mira, Brak\ngm: /revive Mira, Brak\ngm: /done Ogre")
    assert table.up == ["Brak", "Ysolde"]


def test_round_end_is_announced_and_the_next_opens_by_itself():
    table = rolled()
    table.play("gm: /skip foes\nann: /done\ntom: /done")
    assert "Round 1 is over" in table.play("ysa: /done").text
    assert (table.phase, table.round) == ("seize", 2) and "round 2" in table.card


def test_round_end_waits_for_the_gm_under_rounds_tap():
    table = rolled(how="rounds=tap")
    table.finish_round()
    assert (table.phase, table.round, len(table.acted)) == ("round_end", 1, 13)
    table.refuses("ann: /next", "Only the GM")
    table.play("gm: /next")
    assert table.round == 2


def test_round_end_waits_when_a_side_has_no_one_standing():
    table = rolled()
    table.play("gm: /kill foes")
    table.finish_round()
    assert table.labels[:2] == ["▶ Next round", "🏁 End fight"]


def test_no_round_opens_with_no_one_to_act():
    Table("gm: /fight").refuses("gm: /begin", "No one could take a turn")
    table = rolled()
    table.play("gm: /kill foes, party")
    table.refuses("gm: /next", "No one could take a turn")
    assert "▶ Next round" not in table.labels


@pytest.mark.parametrize(
    ("how", "sheet", "chance"),
    [
        ("odyssey", "+5", "0.3"),
        ("odyssey", "+0", "0.05"),
        ("odyssey", "-1", "0"),
        ("shadowdark", "+3", "0.45"),
        ("shadowdark", "+3 adv", "0.6975"),
        ("shadowdark", "+3 dis", "0.2025"),
        ("shadowdark dc=10", "+9", "0.95"),
    ],
)
def test_the_chance_to_seize(how, sheet, chance):
    table = Table(f"gm: /fight {how}\nann: /join Mira {sheet}")
    assert odyssey.chance_to_seize(table.fight, table.creature("Mira")) == Fraction(chance)
    assert f": {float(chance) * 100:g}% (" in table.play("ann: /odds").reply


def test_the_chance_that_nobody_seizes():
    table = Table("gm: /fight\ngm: /join A +5, B +4, C +3, D +2")
    assert odyssey.chance_gm_opens(table.fight) == Fraction("0.357")
    assert "the GM opens: 35.7%" in table.play("gm: /odds").reply


def test_the_dice_are_even():
    faces = [Dice("seed", round, "seize:1", 1).roll(20) for round in range(20_000)]
    chi_squared = sum((faces.count(face) - 1000) ** 2 / 1000 for face in range(1, 21))
    assert chi_squared < 43.8, "p = 0.001 at 19 degrees of freedom"


def test_the_odds_at_another_dc_are_those_that_setting_it_gives():
    table = Table("gm: /fight dc=20\nann: /join Mira +5\ngm: /foe Ogre")
    assert "70%" in (told := table.play("gm: /odds").reply) and "45%" in told
    assert "the GM opens: 45%" in table.play("gm: /set dc=15\ngm: /odds").reply
