"""Rules that only an unusual position shows."""

from fractions import Fraction
from itertools import product
from math import prod

import pytest

from bot.text.dice.single import formula
from fsm import runner
from fsm.charts import CHARTS
from fsm.mermaid import draw
from rules import dice, odds
from rules.creatures import Life
from rules.systems import clockwise, match, match_hands, match_odds, team
from tests.support.table import Table, crypt, rolled


def numbered(how, numbers, foes="Ogre, Wolf", then=""):
    return Table(
        f"gm: /fight {how}\nann: /join Mira\ngm: /foe {foes}\n"
        f"gm: /number {numbers}\ngm: /begin\n{then}"
    )


@pytest.mark.parametrize(
    "typed",
    ["2dF", "3d4kl2", "2d6>=1", "2d6=1", "2d6>1", "2d6mi3<3", "2d6mi3<=3", "2d6mi3>2", "5-2d4"],
)
def test_the_bounds_of_a_formula_are_the_least_and_most_that_it_can_come_to(typed):
    class Loaded:
        def __init__(self, faces):
            self.faces = iter(faces)

        def roll(self, sides):
            return next(self.faces)

    read = formula(typed)
    [term] = [term for term in read if term.sides]
    falls = product(range(1, term.sides + 1), repeat=term.count)
    totals = [dice.total(dice.throw(read, Loaded(faces))) for faces in falls]
    assert dice.bounds(read) == (min(totals), max(totals))


def test_a_tie_for_the_highest_is_shared_evenly():
    die = {(face,): 1 for face in (1, 2)}
    assert odds.of_being_highest([die, die, {(2,): 1}]) == [Fraction(n, 24) for n in (5, 5, 14)]


@pytest.mark.parametrize(
    ("how", "foes", "follows"),
    [
        ("", "Ogre", False),
        ("", "Ogre, Wolf", True),
        ("", "Ogre turns=2", True),
        ("dice=2 twice=on", "Ogre", True),
        ("rolls=auto", "Ogre, Wolf", False),
    ],
)
def test_match_knows_whether_a_draw_follows_the_turn(how, foes, follows):
    table = Table(f"gm: /fight match {how}\nann: /join Mira\ngm: /foe {foes}\ngm: /begin")
    table.play("gm: /next\n" * (not table.up) + "gm: /force Mira")
    fight = table.fight
    fight.called = []
    assert match.a_draw_follows(fight) is follows


@pytest.mark.parametrize(("ties", "turns"), [("one", 1), ("all", 2)])
def test_a_roll_off_calls_one_of_the_tied_or_orders_them_all(ties, turns):
    table = numbered(f"match tiebreak=rolloff ties={ties}", "Mira 5, Ogre 5, Wolf 9", "Ogre, Wolf")
    table.play("gm: /draw 5")
    assert len(table.fight.called) == turns


def test_under_ties_one_the_rest_of_the_tied_wait_for_another_draw():
    table = numbered("match ties=one", "Mira 5, Ogre 5, Wolf 9", then="gm: /draw 5\nann: /done")
    assert table.fight.state == "draw"


def test_a_miss_that_calls_the_highest_spends_their_higher_number():
    table = numbered("match dice=2 twice=on miss=highest", "Mira 1 20, Ogre 3 4", "Ogre")
    table.play("gm: /draw 9\nann: /done\ngm: /draw 1")
    assert table.up == ["Mira"]


def test_a_new_round_of_match_opens_with_the_gms_draw():
    table = numbered("match", "Mira 5, Ogre 9", "Ogre", "gm: /draw 9\ngm: /done")
    assert table.play("ann: /done").pinged == ["gm"]


def test_a_change_to_match_opens_with_the_gms_draw():
    table = numbered("classic", "Mira 9, Ogre 5", "Ogre", "gm: /set match repeat=on")
    assert table.play("ann: /done\ngm: /done\ngm: /next").pinged == ["gm"]


@pytest.mark.parametrize(("ties", "ogre"), [("all", 0), ("one", Fraction(1, 2))])
def test_the_odds_of_the_next_draw_leave_out_those_who_act_before_it(ties, ogre):
    table = numbered(f"match ties={ties}", "Mira 5, Ogre 5, Wolf 9", then="gm: /draw 5")
    chances = {
        entry.leader.name: chance for entry, chance in match_odds.chances_to_open(table.fight)
    }
    assert chances == {"Mira": 0, "Ogre": ogre, "Wolf": 1 - ogre}


def test_two_typed_dice_are_faces_and_take_the_modifier():
    table = Table("gm: /fight match dice=2 numbers=modified\nann: /join Mira +2\ngm: /begin yes")
    table.play("ann: /seize 17 4")
    assert table.fight.numbers["1.0"] == [19, 6]


def test_advantage_takes_two_typed_dice_and_no_more():
    table = Table("gm: /fight\nann: /join Mira adv\ngm: /begin yes")
    table.refuses("ann: /seize 3 4 5", "more dice")
    table.play("ann: /seize 3 4")


def test_once_clockwise_has_an_opener_the_odds_are_all_theirs():
    table = numbered("clockwise", "Mira 9, GM 5")
    assert [chance for _, chance in clockwise.chances_to_open(table.fight)] == [1, 0]


def test_a_new_number_moves_the_opener_only_until_the_first_turn_begins():
    table = numbered("clockwise", "Mira 9, GM 5", "Ogre")
    table.play("gm: /number GM 12")
    assert table.up == ["Ogre"]
    table.play("gm: /go\ngm: /release\ngm: /number Mira 15")
    assert table.up == ["Ogre"]


def test_a_number_set_in_mid_round_does_not_outlast_renumbering():
    table = numbered("classic renumber=on", "Mira 9, Ogre 5", "Ogre", "gm: /number Mira 99")
    table.finish_round()
    assert table.phase == "seize" and not table.fight.numbers


def test_a_fixed_place_loses_a_tie_to_any_modifier():
    table = Table("gm: /fight classic\nann: /join Mira -30\ngm: /foe Lair at=20, Ogre")
    table.play("gm: /number Mira 20, Ogre 1\ngm: /begin")
    assert table.up == ["Mira"]


def test_the_dice_after_a_typed_tie_are_not_called_typed():
    table = crypt("team", "gm: /number foes 3\ngm: /begin")
    assert table.play("ann: /seize 3").text.count("(typed)") == 1


def test_the_timer_of_someone_dying_runs_down_on_their_turn():
    table = numbered("classic", "Mira 1, Ogre 5", "Ogre", "gm: /down Mira 3\ngm: /done\nann: /go")
    assert (table.creature("Mira").life, table.creature("Mira").timer) == (Life.DYING, 2)


def test_a_check_that_needs_a_twenty_can_be_made():
    table = Table("gm: /fight\nann: /join Mira, Pip -1\ngm: /foe Ogre\ngm: /begin")
    assert [c.name for c in runner.rollers(table.fight)] == ["Mira"]


def test_luck_is_for_a_check_that_failed():
    table = rolled(mira=20, then="gm: /luck give Mira")
    table.refuses("ann: /luck 20", "no failed check")


def test_an_effect_set_after_a_foes_second_turn_counts_from_that_turn():
    table = numbered("classic", "Ogre 20 15, Mira 10", "Ogre turns=2", "gm: /done\ngm: /done")
    table.play("gm: /effect Mira: Prone 1\nann: /done\ngm: /done")
    assert table.fight.effects
    assert "Prone ends" in table.play("gm: /go").text


def test_what_a_card_offers_first_is_a_move_that_its_chart_allows():
    fight = crypt(then="gm: /begin").fight
    moves = [runner.first_move(fight, offer) for offer in runner.wait(fight).offers if offer.by]
    assert moves[0].who.name == "Mira"


def test_a_diagram_draws_the_round_and_lists_the_overrides():
    lines = draw(CHARTS["classic"]).splitlines()
    assert any("-->" in line and "/done" in line for line in lines)
    assert all(line.lstrip().startswith("%%") for line in lines if "/skip" in line)


def test_going_down_on_any_turn_starts_with_no_timer():
    table = numbered("classic", "Mira 1, Ogre 5", "Ogre", "ann: /hp Mira =9")
    for player in ("gm", "ann", "gm"):
        table.play("gm: /hp Mira =0")
        assert table.creature("Mira").timer is None
        table.play(f"gm: /hp Mira =9\n{player}: /done")


def test_a_matched_draw_spends_the_number_that_it_matched():
    table = numbered("match dice=2 twice=on", "Mira 1 20, Ogre 3 4", "Ogre")
    table.play("gm: /draw 1\nann: /done\nann: /draw 20")
    assert table.up == ["Mira"]


def test_a_fixed_place_moves_to_the_number_given_and_no_other_foe_gets_one():
    table = Table("gm: /fight classic\nann: /join Mira\ngm: /foe Lair at=20, Trap at=5, Ogre")
    table.play("gm: /number Lair 12, Ogre 3")
    assert [table.creature(name).at for name in ("Lair", "Trap", "Ogre")] == [12, 5, None]


def test_the_odds_of_a_side_count_a_number_set_by_hand():
    assert team.chance_party_opens(crypt("team", "gm: /number foes 1").fight) > Fraction(9, 10)


def test_the_chances_to_be_up_are_those_of_every_hand_and_draw():
    pair, other = (((3,), 1), ((9,), 2), ((15,), 1)), (((9,), 1), ((12,), 1))
    hands, wins = [pair, pair, other], [0, 0, 0]
    for dealt, face in product(product(*hands), range(1, 21)):
        numbers = [hand[0] for hand, _ in dealt]
        called = face if face in numbers else max(numbers)
        for place, number in enumerate(numbers):
            wins[place] += (number == called) * prod(ways for _, ways in dealt)
    assert match_hands.chances_to_be_up(hands) == [Fraction(n, 4 * 4 * 2 * 20) for n in wins]


def test_the_odds_of_a_side_do_not_count_the_dice_of_the_round_under_way():
    table = crypt("team", "gm: /number foes 1\ngm: /begin\nann: /seize 6")
    assert team.chance_party_opens(table.fight) == Fraction(1, 2)


def test_players_who_tie_side_by_side_roll_off_once_and_go_together():
    table = Table("gm: /fight classic together=on\nann: /join Mira\ntom: /join Brak\ngm: /foe Ogre")
    said = table.play("gm: /number Ogre 20, Mira 9, Brak 9\ngm: /begin\ngm: /done")
    assert sorted(table.up) == ["Brak", "Mira"] and "Roll-off" in said.text
    said = table.play("ann: /done\ntom: /done\ngm: /done")
    assert sorted(table.up) == ["Brak", "Mira"] and "Roll-off" not in said.text


def test_the_last_foe_falling_between_rounds_is_no_new_wait():
    table = numbered("classic rounds=tap", "Mira 9, Ogre 5", "Ogre", "ann: /done\ngm: /done")
    card = table.live.slot
    assert not table.play("gm: /kill Ogre").pinged
    assert (table.fight.state, table.live.slot) == ("lull", card)


def test_a_side_that_the_bot_rolls_for_throws_every_face_of_a_d6_and_no_other():
    tables = (crypt("team rolls=auto", "gm: /begin", seed) for seed in range(30))
    assert {table.fight.numbers["foes"][0] for table in tables} == set(range(1, 7))
