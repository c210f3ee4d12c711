"""What a player can do alone and at once take back gains them nothing."""

from copy import copy
from random import Random

import pytest

from bot.engine import state
from tests.support import moves
from tests.support.table import Table, crypt

ROUND_TRIPS = [
    r"ann: /away\n/back",
    r"ann: /leave\n/join",
    "ann: /away\nann: /back",
    "ann: /leave\nann: /join",
    "ann: /away 1s\nwait 1s",
    "ann: /away\\n/join\nann: /back",
    "ann: /away\nann: /leave\nann: /join\nann: /back",
]


def duel(how="match", numbers="Mira 5, Ogre 10", then=""):
    return Table(
        rf"""
        gm: /fight {how}\n/foe Ogre
        ann: /join Mira
        gm: /number {numbers}\n/begin
        {then}
        """
    )


def three():
    return Table(
        r"""
        gm: /fight classic\n/foe Ogre, Wolf
        ann: /join Mira
        tom: /join Brak
        gm: /number Mira 20, Brak 15, Ogre 10, Wolf 5\n/begin
        """
    )


@pytest.mark.parametrize("trip", ROUND_TRIPS)
def test_someone_who_was_called_is_still_up(trip):
    table = duel(then="gm: /draw 5")
    table.play(trip)
    assert table.up == ["Mira"] and not table.acted


@pytest.mark.parametrize("trip", ROUND_TRIPS)
def test_the_draw_is_still_awaited(trip):
    table = duel()
    table.play(trip)
    assert table.fight.state == "draw"


@pytest.mark.parametrize(("out", "back"), [("/away", "/back"), ("/leave", "/join")])
def test_once_the_next_has_begun_the_turn_is_spent(out, back):
    table = duel(then="gm: /draw 5")
    assert "that turn is spent" in table.play(f"ann: {out}\ngm: /go\nann: {back}").text
    assert table.acted == ["Mira"] and table.acting == ["Ogre"]


def test_a_draw_that_was_seen_by_stepping_out_costs_the_turn():
    table = duel("match", "Mira 5, Ogre 10", r"gm: /draw 5\n/foe Wolf\n/set rolls=auto")
    same_message = copy(table)
    table.play("ann: /away")
    drawn = table.up
    table.play("ann: /back")
    assert table.acted == ["Mira"] and table.up == drawn
    assert "🎲" not in same_message.play(r"ann: /away\n/back").reply
    assert same_message.up == ["Mira"]


@pytest.mark.parametrize("order", [("ann", "tom"), ("tom", "ann")])
def test_two_who_step_out_come_back_to_their_places_in_either_order(order):
    table = three()
    table.play("ann: /away\ntom: /away\n" + "\n".join(f"{who}: /back" for who in order))
    assert table.finish_round() == [["Mira"], ["Brak"], ["Ogre"], ["Wolf"]]


def test_someone_who_was_not_yet_up_loses_nothing():
    table = three()
    table.play("tom: /away\nann: /go\ntom: /back\nann: /done")
    assert table.up == ["Brak"]


def test_someone_who_could_have_let_a_friend_go_first_loses_nothing():
    table = crypt("team", "gm: /number party 6, foes 1\ngm: /begin")
    table.play("ann: /away\ntom: /done\nann: /back")
    assert table.up == ["Mira", "Ysolde"]


def test_the_last_of_a_round_cannot_step_past_a_dying_timer():
    table = duel("classic", then="gm: /down Mira 3\ngm: /done")
    table.play("ann: /away\nann: /back")
    assert (table.round, table.up) == (1, ["Mira"])
    table.play("gm: /foe Wolf\ngm: /ally Hound\ngm: /number Wolf 9, Hound 8\ngm: /skip Wolf, Hound")
    table.play("ann: /away\ngm: /go\nann: /back")
    assert table.round == 2 and table.creature("Mira").timer == 2


@pytest.mark.parametrize(
    ("meanwhile", "timer"), [("", 3), (r"\n/go", 2), (r"\n/join Mira hp=9", 3), (r"\n/done", None)]
)
def test_getting_up_and_falling_again_at_once_leaves_the_timer_running(meanwhile, timer):
    table = three()
    table.play(f"ann: /hp =9\ngm: /down Mira 3\nann: /hp +1{meanwhile}\nann: /hp =0")
    assert table.creature("Mira").timer == timer


def test_stepping_out_does_not_stop_a_deadline():
    table = three()
    table.play("gm: /set deadline=1d\nwait 20h\nann: /away\nwait 3h\nann: /back")
    assert "Mira is skipped" in table.wait(3600).text


def test_effects_come_back_with_their_bearer():
    table = three()
    table.play("gm: /effect Mira: Cursed\nann: /leave")
    assert not table.fight.effects
    table.play("ann: /join")
    assert [effect.name for effect in table.fight.effects] == ["Cursed"]


def test_a_new_modifier_moves_no_one_until_the_next_roll():
    table = Table(
        r"""
        gm: /fight classic\n/foe Ogre +2
        ann: /join Mira +1
        gm: /number Mira 10, Ogre 10\n/begin
        ann: /join Mira +3
        """
    )
    assert table.finish_round() == table.finish_round() == [["Ogre"], ["Mira"]]
    table.play("gm: /number Mira 10")
    assert table.up == ["Mira"]


@pytest.mark.parametrize("name", ["Mira", "Mirabel"])
def test_a_number_set_in_setup_outlasts_leaving(name):
    table = Table(r"gm: /fight classic\n/foe Ogre" + "\nann: /join Mira")
    table.play(f"gm: /number Mira 1, Ogre 2\nann: /leave\nann: /join {name}\ngm: /begin")
    assert table.finish_round() == [["Ogre"], [name]]


def test_a_seat_outlasts_leaving_in_setup():
    table = crypt("clockwise", "ann: /leave\nann: /join Mira")
    assert table.names[0] == "Mira"


def test_an_ally_that_the_gm_removed_stays_out():
    table = Table(r"gm: /fight\n/ally Wolf\n/give Wolf @ann\n/begin yes\n/remove Wolf")
    table.refuses("ann: /join Wolf", "The GM took Wolf out")


@pytest.mark.parametrize("line", ["/join", "/join Mira", "/join Mirabel"])
def test_only_the_gm_brings_back_a_character_that_the_gm_removed(line):
    table = three()
    table.play("gm: /remove Mira")
    table.refuses(f"ann: {line}", "The GM took Mira out")
    table.play("gm: /join Mira\nann: /leave\nann: /join")


def as_it_stands(table):
    fight = table.fight
    fight.effects.sort(key=lambda effect: (effect.bearer, effect.name))
    return state.encode(fight), table.due


VARIANTS = ["match repeat=on", "match dice=2 twice=on", "classic together=on", "team pace=fast"]


@pytest.mark.parametrize("how", [*moves.OPENINGS, *VARIANTS])
def test_stepping_out_and_straight_back_leaves_the_fight_as_it_was(how):
    random = Random(how)
    table = crypt(f"{how} deadline=2d", r"gm: /kill all Goblin\n/effect party: Hexed 2\n/begin")
    for _ in range(14):
        who, (out, back) = (
            random.choice(moves.PLAYERS),
            random.choice([("/away", "/back"), ("/leave", "/join")]),
        )
        before, at_once, apart = as_it_stands(table), copy(table), copy(table)
        at_once.play(rf"{who}: {out}\n{back}")
        assert as_it_stands(at_once) == before
        apart.play(f"{who}: {out}")
        if not apart.state.steps[-1].rolled and apart.fight.turns == table.fight.turns:
            apart.play(f"{who}: {back}")
            assert as_it_stands(apart) == before
        table.wait(60)
        if table.up:
            table.play(f"gm: /skip {random.choice(table.up)}")
        elif not table.say(f"{random.choice(moves.PLAYERS)}: /seize").ok:
            table.play("gm: /next")
