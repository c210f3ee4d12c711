"""Turns side by side, under together=on."""

import pytest

from bot.chat import Kind
from bot.features.transfer import file
from tests.support.table import Table, crypt, rolled

PARTY = ["Mira", "Brak", "Ysolde"]


def numbered(how, numbers="Mira 20, Brak 15, Ogre 10, Ysolde 5", then=""):
    return Table(
        f"""
        gm: /fight {how} together=on
        ann: /join Mira
        tom: /join Brak
        ysa: /join Ysolde
        gm: /foe Ogre
        gm: /number {numbers}
        gm: /begin
        {then}
        """
    )


def team(then=""):
    return numbered("team", "party 6, foes 1", then)


def test_each_claims_and_ends_their_own_turn_when_they_like():
    table = team("ann: /go\ntom: tap ✋ Brak")
    assert (table.up, table.acting) == (PARTY, ["Mira", "Brak"])
    table.play("tom: tap Done\nysa: /done")
    assert (table.up, table.acting, table.acted) == (["Mira"], ["Mira"], ["Brak", "Ysolde"])
    table.refuses("tom: /done", "not your turn")
    assert table.play("ann: /done").pinged == ["gm"]


def test_a_tap_is_good_though_a_neighbours_came_just_before():
    table = team("ann: /go\ntom: /done")
    done, release = table.data("Done"), table.data("Release")
    table.play(f"ysa: /go\nysa: tap {done}\nann: tap {release}\nann: tap {done}")
    assert table.up == ["Ogre"]


def test_it_is_all_one_card():
    table = team()
    assert "Mira, Brak and Ysolde are up" in table.card
    for line in ("ann: /go", "tom: /done", "ysa: /go", "ysa: /release", "ann: /done"):
        said = table.play(line)
        assert [(post.kind, post.fresh) for post in said.public] == [(Kind.CARD, False)]
    assert "Ysolde is up" in table.card


def test_a_table_that_has_not_asked_for_it_takes_one_turn_at_a_time():
    table = rolled(20, 20)
    table.play("ann: /go")
    table.refuses("tom: /go", "Mira is acting")


def test_odysseys_seizers_go_together_and_one_may_still_drop_back():
    table = rolled(20, 20, 20, "together=on")
    table.play("ann: /go\ntom: /go\nysa: /pass")
    table.refuses("ann: /pass")
    assert table.up == table.acting == ["Mira", "Brak"]


def test_odysseys_alternation_stays_until_the_foes_are_spent():
    table = rolled(how="together=on", then="gm: /kill Goblin 5-9")
    table.play("gm: /done Ogre\nann: /go")
    table.refuses("tom: /go", "Mira is acting")
    table.play("ann: /done\ngm: /done\ntom: /go\nysa: /go")
    assert table.acting == ["Brak", "Ysolde"]


def test_a_foe_who_arrives_among_the_last_turns_goes_once_the_open_ones_end():
    table = rolled(how="together=on", then="gm: /kill all Goblin")
    table.play("gm: /done\nann: /go\ntom: /go\ngm: /foe Bat")
    table.refuses("ysa: /go")
    table.play("ann: /done\ntom: /done")
    assert table.up == ["Bat"]


def test_a_party_that_surprises_goes_together_and_foes_do_not():
    table = crypt("together=on", "gm: /surprise party\ngm: /begin\nann: /go\ntom: /go")
    assert (table.round, table.acting) == (0, ["Mira", "Brak"])
    table = crypt("together=on", "gm: /surprise foes\ngm: /begin\ngm: /go Ogre")
    table.refuses("gm: /go Goblin")


@pytest.mark.parametrize(("how", "ogre"), [("", 7), ("tiebreak=gm", 9), ("tiebreak=rolloff", 9)])
def test_tied_players_go_together_under_match(how, ogre):
    table = numbered(f"match {how}", f"Mira 7, Brak 7, Ogre {ogre}, Ysolde 5")
    table.play("gm: /draw 7\nann: /go\ntom: /go")
    assert table.acting == ["Mira", "Brak"]


@pytest.mark.parametrize("how", ["ties=one", "tiebreak=gm"])
def test_tied_players_do_not_where_only_one_acts_or_a_foe_might_come_between(how):
    table = numbered(
        f"match {how}", "Mira 7, Brak 7, Ogre 7, Ysolde 5", "gm: /draw 7\ngm: /go Mira"
    )
    table.refuses("tom: /go")


def test_neighbours_under_classic_go_together_within_one_round():
    table = numbered("classic")
    assert table.up == ["Mira", "Brak"]
    table.play("tom: /done\nann: /done\ngm: /done")
    assert table.up == ["Ysolde"]


def test_the_death_of_the_foe_between_makes_neighbours():
    table = numbered("classic", then="ann: /go")
    assert "ysa" in table.play("gm: /kill Ogre").pinged
    assert (table.up, table.acting) == (PARTY, ["Mira"])


def test_a_pass_drops_behind_the_next_foe():
    table = numbered("classic", then="ann: /pass\ntom: /done\ngm: /done")
    assert table.up == ["Mira", "Ysolde"]


def test_neighbours_under_clockwise_are_counted_from_the_opener():
    table = numbered("clockwise", "Mira 1, Brak 20, GM 2, Ysolde 3")
    assert table.up == ["Brak", "Ysolde"]
    table.play("ysa: /done\ntom: /done\ngm: /done")
    assert table.up == ["Mira"]


def test_one_who_falls_ends_only_their_own_turn():
    table = team("ann: /go\ntom: /go\ngm: /kill Mira")
    assert (table.up, table.acting) == (["Brak", "Ysolde"], ["Brak"])


def test_the_gm_says_whom_to_skip_and_a_forced_foe_takes_the_floor():
    table = team("ann: /go\ntom: /go")
    assert not table.say("gm: /skip").ok
    table.play("gm: /skip Brak\ngm: /force Ysolde")
    assert table.acting == ["Mira", "Ysolde"]
    table.play("gm: /force Ogre")
    assert table.acting == ["Ogre"]


def test_effects_and_dying_timers_follow_each_ones_own_turn():
    table = team("gm: /down Ysolde for 3\nann: /go\ntom: /effect Brak: Raging 1")
    table.play("ann: /effect Mira: Hasted 1\nann: /done\ntom: /done")
    assert table.creature("Ysolde").timer == 3
    table.play("ysa: /done\ngm: /done\ngm: /number party 6, foes 1\nann: /go")
    assert [effect.name for effect in table.fight.effects] == ["Raging"]
    assert table.creature("Ysolde").timer == 2
    table.play("tom: /go")
    assert not table.fight.effects


def test_a_declared_turn_is_played_while_anothers_is_open():
    table = team("ann: /go\ntom: /ready: I hold the door.")
    assert (table.acted, table.acting) == (["Brak"], ["Mira"])


def test_one_who_plays_two_says_which():
    table = team("gm: /give Brak @ann\nann: /go Mira\nann: /go")
    assert not table.say("ann: /done").ok
    table.play("ann: tap ✅ Brak")
    assert table.acting == ["Mira"]


def test_turning_it_on_takes_hold_at_once_and_off_waits_for_the_next_round():
    table = rolled(20, 20)
    table.play("ann: /go\ngm: /set together=on\ntom: /go")
    assert "from the next round" in table.play("gm: /set together=off").text
    assert table.acting == ["Mira", "Brak"]


def test_open_turns_go_through_an_export():
    table = team("ann: /go\nysa: /go")
    game, _ = file.read(file.export(table.state).encode(), table.now)
    assert [c.name for c in game.fight.actors()] == ["Mira", "Ysolde"]
