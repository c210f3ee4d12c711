"""“You Did What Last Round”: each option and ruling, by name."""

from fractions import Fraction
from functools import cache

import pytest

from rules import entries
from rules.systems import match_odds
from tests.support.table import Table

EXAMPLE = {
    "Wizard": 18, "Fighter": 16, "Druid": 16, "Ranger": 8, "Monk": 6,
    "Dragon": 16, "Kobold archers": 12, "Kobold warriors": 10,
}  # fmt: skip


def example(options="", seed=1):
    pcs = "\n".join(f"{name.lower()}: /join {name}" for name in list(EXAMPLE)[:5])
    numbers = ", ".join(f"{name} {number}" for name, number in EXAMPLE.items())
    foes = "gm: /foe Dragon, Kobold archers, Kobold warriors"
    return Table(
        f"gm: /fight match {options}\n{pcs}\n{foes}\ngm: /number {numbers}\ngm: /begin", seed
    )


def duel(options, numbers, seed=1):
    setup = "ann: /join Mira +5\ngm: /foe Ogre, Bat"
    return Table(f"gm: /fight match {options}\n{setup}\ngm: /number {numbers}\ngm: /begin", seed)


def test_the_published_example():
    table = example("ties=one tiebreak=gm")
    assert table.play("gm: /draw 8").pinged == ["ranger"]
    assert table.play("ranger: /done").pinged == ["ranger"]
    assert "7 (typed): a miss" in table.play("ranger: /draw 7").text
    table.play("ranger: /draw 16")
    assert table.up == ["Fighter", "Druid", "Dragon"]
    table.refuses("fighter: /go", "the GM picks")
    table.play("gm: /done Dragon\ngm: /draw 18")
    assert table.up == ["Wizard"]
    assert "a miss" in table.play("wizard: /done\nwizard: /draw 8").text
    table.play("wizard: /draw 16")
    assert table.up == ["Fighter", "Druid"]


@pytest.mark.parametrize(("numbers", "held"), [("raw", 10), ("modified", 15)])
def test_numbers_are_raw_or_modified(numbers, held):
    table = Table(
        f"gm: /fight match numbers={numbers}\nann: /join Mira +5\ngm: /begin yes\nann: /seize 10"
    )
    assert f"{held} 🔸Mira" in table.card


def test_a_group_is_one_entry_and_several_turns_are_several():
    table = Table(
        "gm: /fight match\ngm: /foe Wolf x3 group=2, Dragon turns=2\ngm: /minions 9 Rat\ngm: /begin"
    )
    assert sorted(map(len, table.finish_round())) == [1, 1, 3, 9]


@pytest.mark.parametrize(("renumber", "phase"), [("off", "turns"), ("on", "seize")])
def test_numbers_are_kept_or_rolled_anew_and_one_set_in_setup_replaces_the_first_roll(
    renumber, phase
):
    table = example(f"renumber={renumber}")
    assert "18 Wizard" in table.card
    table.finish_round()
    assert table.phase == phase


def test_totals_outside_the_die_match_as_20_or_1_and_keep_their_value_for_highest():
    table = duel("miss=highest", "Mira 21, Ogre 35, Bat -4")
    for die, up in ((1, ["Bat"]), (20, ["Mira"]), (7, ["Ogre"])):
        table.play(f"gm: /draw {die}")
        assert table.up == up
        table.play("gm: /undo")


def test_two_totals_that_meet_at_20_are_one_number():
    table = duel("dice=2 twice=on", "Mira 21 25, Ogre 5 6, Bat 7 8")
    assert "a miss" in table.play("gm: /draw 20\nann: /done\nann: /draw 20").text


def test_the_last_to_act_draws_and_the_gm_for_foes_and_the_absent():
    table = example()
    table.refuses("wizard: /draw", "Waiting for the GM")
    table.play("gm: /draw 8\nranger: /done")
    table.refuses("monk: /draw", "Waiting for Ranger")
    assert table.play("ranger: /away").pinged == ["gm"]
    assert table.play("gm: /draw 12\ngm: /done").pinged == ["gm"]


def test_under_rolls_auto_the_bot_draws():
    table = example("rolls=auto")
    assert table.up and "🎲" in table.card


def test_one_tap_rolls_until_a_match_and_shows_the_misses():
    told = []
    for seed in range(10):
        table = duel("", "Mira 3, Ogre 9, Bat 11", seed)
        told.append(table.play("gm: tap Draw").text)
        assert table.up
    assert any(news.count("… ") > 3 for news in told)


def test_the_last_entry_acts_without_a_roll():
    table = duel("", "Mira 3, Ogre 9, Bat 11")
    table.play("gm: /draw 9\ngm: /done\ngm: /draw 11\ngm: /done")
    assert table.up == ["Mira"]


def test_under_miss_highest_a_spent_number_is_a_miss_and_equal_highest_tie():
    table = example("miss=highest tiebreak=gm")
    table.play("gm: /draw 1")
    assert table.up == ["Wizard"]
    table.play("wizard: /done\nwizard: /draw 18")
    assert table.up == ["Fighter", "Druid", "Dragon"]


def test_under_repeat_no_number_is_spent_and_a_round_is_a_count_of_turns():
    table = example("repeat=on")
    for _ in range(8):
        assert table.round == 1
        table.play("gm: /draw 8\nranger: /done")
    assert table.round == 2


def test_under_repeat_with_ties_one_the_longest_waiting_of_the_tied_goes():
    table, went = example("repeat=on ties=one"), []
    for _ in range(4):
        table.play("gm: /draw 16")
        went.append(table.up[0])
        table.play(f"gm: /done {went[-1]}")
    assert went == ["Fighter", "Druid", "Dragon", "Fighter"]


def test_with_two_dice_either_number_matches_once():
    table = duel("dice=2", "Mira 3 4, Ogre 9 10, Bat 11 12")
    assert "a miss" in table.play("gm: /draw 4\nann: /done\nann: /draw 3").text


def test_two_dice_are_always_different():
    table = Table(
        "gm: /fight match dice=2\nann: /join Mira\ngm: /foe "
        + ",".join(f"Foe{n}x" for n in range(99))
        + "\ngm: /begin"
    )
    table.refuses("ann: /seize 7 7", "two different dice")
    table.play("ann: /seize")
    assert all(len(set(numbers)) == 2 for numbers in table.fight.numbers.values())


def test_under_twice_each_number_gives_a_turn_and_unused_ones_lapse():
    table = duel("dice=2 twice=on", "Mira 3 4, Ogre 9 10, Bat 11 12")
    table.play("gm: /draw 4\nann: /done\nann: /draw 3\nann: /done\nann: /draw 9\ngm: /done")
    assert (table.acted, table.up) == (["Mira", "Mira", "Ogre"], [])
    table.play("gm: /draw 12\ngm: /done")
    assert table.round == 2


def test_twice_with_one_die_is_refused_with_the_reason():
    Table().refuses("gm: /fight match twice=on", "needs dice=2")
    Table("gm: /fight match dice=2 twice=on").refuses(
        "gm: /set dice=1 miss=highest", "needs dice=2"
    )


def test_under_ties_all_everyone_on_the_number_acts_players_first_and_the_last_draws():
    table = example()
    table.play("gm: /draw 16")
    assert table.up == ["Fighter", "Druid"]
    table.play("druid: /done\nfighter: /done")
    assert table.up == ["Dragon"]
    assert table.play("gm: /done").pinged == ["gm"]


def test_a_roll_off_orders_the_tied():
    firsts = set()
    for seed in range(12):
        table = example("tiebreak=rolloff", seed)
        assert "Roll-off" in table.play("gm: /draw 16").text
        firsts.add(*table.up)
    assert firsts == {"Fighter", "Druid", "Dragon"}


def test_a_newcomer_gets_a_number_at_once_and_the_dead_stop_matching():
    table = example()
    table.play("kim: /join Bard\ngm: /kill Ranger")
    assert not entries.unnumbered(table.fight)
    table.play("gm: /number Bard 2")
    assert "a miss" in table.play("gm: /draw 8").text


def test_with_miss_highest_the_wizard_opens_three_times_in_four():
    table = example("miss=highest")
    chances = {entry.leader.name: p for entry, p in match_odds.chances_to_open(table.fight)}
    assert chances["Wizard"] == Fraction(3, 4)
    assert "Wizard: 75%" in table.play("monk: /odds").reply


def test_the_mean_places_of_the_ranger_and_the_dragon():
    """Walks every order that the rules' own table of faces allows."""
    fight = example("ties=one tiebreak=rolloff").fight

    @cache
    def turns_until(name, acted):
        fight.current_round.spent = {c.id: [0] for c in fight.creatures if c.name in acted}
        odds = [(entry.leader.name, p) for entry, p in match_odds.chances_to_open(fight) if p]
        return 1 + sum(p * turns_until(name, acted | {who}) for who, p in odds if who != name)

    assert turns_until("Ranger", frozenset()) == Fraction("3.875")
    assert round(float(turns_until("Dragon", frozenset())), 3) == 5.542


def test_odds_before_the_numbers_agree_with_counting_every_case():
    table = Table("gm: /fight match miss=highest numbers=modified\ngm: /join A +5, B -2")
    up = sum(
        die == min(20, a + 5) or (die != max(1, b - 2) and a + 5 >= b - 2)
        for a in range(1, 21)
        for b in range(1, 21)
        for die in range(1, 21)
    )
    assert match_odds.chances_to_open(table.fight)[0][1] == Fraction(up, 8000)
