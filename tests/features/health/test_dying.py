"""Timers and death saves."""

import re
from copy import copy
from random import Random

import pytest

from rules import dying
from rules.creatures import Life
from tests.support import moves
from tests.support.table import Table, crypt


def duel(how="5e", con="", seed=1):
    """Mira is down, and the Ogre is up, with her next."""
    return Table(
        rf"""
        gm: /fight {how}\n/foe Ogre
        ann: /join Mira hp=20 ac=1 {con}
        tom: /join Brak hp=20
        gm: /number Ogre 20, Mira 10, Brak 5\n/begin\n/hp Mira -20
        """,
        seed,
    )


def a_roll(table):
    table.play("gm: /done")
    told = table.play("ann: tap Roll").text
    assert table.up == ["Brak"]
    table.play("tom: /done")
    return int(re.search(r"Mira 1d20 \((\d+)\)", told)[1]), told


@pytest.mark.parametrize(
    ("lines", "way"),
    [
        ("/fight", "gm"),
        ("/fight classic", "gm"),
        ("/fight pf2e", "gm"),
        ("/fight dnd 3.5", "gm"),
        ("/fight classic Our 5e night", "gm"),
        ("/fight The dying light", "gm"),
        ("/fight 5e", "saves"),
        ("/fight D&D 5e Crypt", "saves"),
        ("/fight 5e dying=gm", "gm"),
        ("/fight shadowdark", "timer"),
        ("/fight|/set system=5e", "saves"),
        ("/fight|/set shadowdark", "timer"),
        ("/fight 5e|/end|/fight", "saves"),
        ("/fight 5e|/end|/fight odyssey", "gm"),
        ("/fight shadowdark|/end|/fight team", "gm"),
        ("/fight dying=saves|/end|/fight team", "saves"),
    ],
)
def test_what_sets_it(lines, way):
    table = Table("\n".join(f"gm: {line}" for line in lines.split("|")))
    assert f"dying={way}" in table.play("gm: /set").reply


def test_death_saves_go_by_the_book():
    ends = set()
    start = duel()
    for seed in range(60):
        fight, passed, failed = start.fight, 0, 0
        fight.seed, mira = str(seed), fight.creatures[1]
        while dying.owes_a_roll(fight, mira):
            dying.turn_ends(fight, [mira])
            die = [e for e in fight.events if isinstance(e, dying.DeathRoll)][-1].thrown[0].value
            passed, failed = passed + (die >= 10), failed + (die < 10) + (die == 1)
            assert (mira.life is Life.WELL) == (die == 20)
            assert (mira.life is Life.STABLE) == (passed == 3 and die != 20)
            assert mira.is_out_of_time == (failed >= 3)
            assert mira.death_saves == ((passed, min(3, failed)) if mira.life == "dying" else None)
            assert mira.stats.hp.now == (die == 20)
        ends.add(mira.life)
    assert ends == {Life.WELL, Life.STABLE, Life.DYING}


def test_the_roll_is_the_whole_turn_and_is_shown_on_the_card_until_healing():
    table = duel()
    table.play("gm: /done")
    assert "Post your move" not in table.card and "🎲 Roll for Mira" in table.labels
    assert not any("✋" in label or "Done" in label for label in table.labels)
    table.refuses("tom: tap Roll")
    told = table.play("ann: tap Roll").text
    table.refuses("ann: /undo", "only the GM")
    die = re.search(r"Mira 1d20 \((\d+)\)", told)
    assert f"dying, death saves {'✓' if int(die[1]) >= 10 else '✗'}" in table.card
    assert die[0] in table.play("gm: /undo\nann: /done").text
    assert die[0] in table.play("tom: /log").reply
    table.play("gm: /hp Mira +1\ngm: /hp Mira -1")
    assert "(0/20 hp, dying)" in table.card and table.creature("Mira").death_saves is None


@pytest.mark.parametrize(
    ("line", "failures"),
    [
        ("/hp Mira -1", 1),
        ("/hit Mira: +50 1 crit", 2),
        ("/hp Mira -20", 3),
        ("/hp Mira =0", 0),
        (r"/hp Mira +5 temp\n/hp Mira -5", 0),
        (r"/hp Mira -1\n/stable Mira\n/hp Mira -1", 1),
        (r"/hp Mira +5\n/hp Mira -24", 0),
        (r"/hp Mira +5\n/hp Mira -25", 3),
    ],
)
def test_damage_while_down(line, failures):
    table = duel()
    said, mira = table.play(f"gm: {line}"), table.creature("Mira")
    assert mira.life is Life.DYING and (mira.death_saves or (0, 0)) == (0, failures)
    assert ("/kill or /stable?" in said.text) == (failures == 3)


def test_the_bot_kills_no_one_and_no_one_waits_for_the_verdict():
    table = duel()
    said = table.play(r"gm: /hp Mira -1\n/hp Mira -1\n/hp Mira -1")
    assert "three failed" in said.text and "gm" in said.pinged
    assert "1d20" not in table.play("gm: /done").text and table.up == ["Brak"]
    assert table.creature("Mira").life is Life.DYING
    table.play("gm: tap Kill Mira")
    assert table.creature("Mira").life is Life.DEAD


@pytest.mark.parametrize(("con", "bonus"), [("saves con+3", 3), ("saves con-5", -5), ("", 0)])
def test_a_timer_is_1d4_and_the_con_bonus(con, bonus):
    table = duel("classic dying=timer", con)
    die = int(re.search(r"Mira 1d4 \((\d)\)", table.card)[1])
    assert table.creature("Mira").timer == max(1, die + bonus)
    assert ("1d4 alone" in table.card) == (not con)


def test_under_a_timer_only_a_natural_20_gets_up_even_in_the_last_round():
    table = duel("classic dying=timer", seed=2)
    table.play("gm: /down Mira 200")
    while table.creature("Mira").life is Life.DYING:
        before, left = copy(table), table.creature("Mira").timer
        die, _ = a_roll(table)
        assert table.creature("Mira").timer == (None if die == 20 else left - 1)
    assert table.creature("Mira").stats.hp.now == 1
    before.play("gm: /down Mira 1")
    assert "out of time" not in a_roll(before)[1] and before.creature("Mira").life is Life.WELL


def test_a_timer_that_runs_out_asks_the_gm():
    table = duel("classic dying=timer", "saves con-5")
    assert "Mira is out of time. gm: /kill or /stable?" in a_roll(table)[1]
    assert table.creature("Mira").life is Life.DYING


@pytest.mark.parametrize(
    ("how", "then"),
    [
        ("rolls=auto", ""),
        ("", "wait 4h"),
        ("autoroll=off deadline=1h", "wait 1h"),
        ("", "gm: /skip"),
    ],
)
def test_the_same_die_is_rolled_for_someone_who_does_not_and_they_are_told(how, then):
    die, table = a_roll(duel())[0], duel(f"5e {how}")
    said = table.play(f"gm: /done\n{then}")
    assert f"Mira 1d20 ({die})" in said.text and "ann" in said.pinged and table.up == ["Brak"]
    table.play("gm: /undo")
    assert table.creature("Mira").death_saves is None
    assert table.up == ["Mira" if then else "Ogre"]


def test_being_away_spares_no_one_the_roll():
    table = duel()
    assert "Mira 1d20" in table.play("ann: /away\ngm: /done\ntom: /done").text


def test_there_is_no_roll_for_the_turn_in_which_they_fell_and_it_ends_at_once():
    table = duel()
    said = table.play("gm: /hp Mira +5\ngm: /done\nann: /go\ngm: /hp Mira -5")
    assert "1d20" not in said.text and table.up == ["Brak"]


def test_a_declared_turn_after_the_roll_is_played_in_the_same_breath():
    table = duel("5e rolls=auto")
    assert "I pray" in table.play("tom: /ready: I pray.\ngm: /done").text and table.round == 2


def test_under_gm_nothing_is_rolled():
    table = duel("classic rolls=auto")
    assert "1d" not in table.play("gm: /hp Mira -99\ngm: /done").text
    assert table.up == ["Mira"] and "Post your move" in table.card


def test_under_trust_a_player_may_stabilise_a_friend():
    table = duel()
    table.refuses("tom: /stable Mira", "trust=on")
    table.play("gm: /set trust=on")
    table.refuses("ann: /stable Mira", "on their feet")
    table.refuses("kim: /stable Mira", "Only the GM")
    doomed = copy(table)
    table.play("tom: /stable Mira")
    assert table.creature("Mira").life is Life.STABLE
    doomed.play("gm: /hp Mira -20")
    doomed.refuses("tom: /stable Mira", "for the GM to say")


@pytest.mark.parametrize("how", [*moves.OPENINGS, "team together=on", "match repeat=on"])
def test_no_system_waits_for_the_dying(how):
    way = Random(how).choice(["timer", "saves"])
    table = crypt(f"{how} dying={way} rolls=auto", "gm: /hp party =9\ngm: /hp Mira, Brak -9")
    table.play("gm: /down Mira, Brak 9" if way == "timer" else "")
    table.begin()
    while table.round < 3:
        down = {c.name for c in table.fight.creatures if c.life is Life.DYING}
        assert down.isdisjoint(table.up)
        table.play(f"gm: /done {table.up[0]}" if table.up else "gm: /next")
    assert "Mira 1d20" in table.play("gm: /log all").posts[0].file[1]


@pytest.mark.parametrize("how", ["5e", "shadowdark", "match dying=saves", "cards dying=saves"])
def test_foes_on_standing_orders_and_a_dying_party_do_not_play_on_alone(how):
    table = Table(f"gm: /fight {how} rolls=auto\ngm: /foe Ogre\nann: /join Mira hp=9")
    table.play("gm: /down Mira 200\ngm: /ready always Ogre: It waits.\ngm: /hp Mira -9")
    said = table.play("gm: /begin")
    said.posts += table.wait(10 * 86400).posts
    assert table.round <= 3 and "paused" in said.text


def test_a_standing_order_is_not_played_for_the_dying_and_outlasts_their_fall():
    table = duel("5e deadline=1h autoroll=off")
    table.play("gm: /hp Mira +5\nann: /ready late: I keep shooting.\ngm: /hp Mira -5")
    told = table.play("gm: /done\nwait 1h").text
    assert "Mira 1d20" in told and "shooting" not in told
    assert "shooting" in table.play("gm: /hp Mira +5\ntom: /done\ngm: /done\nwait 1h").text


def test_one_point_of_damage_is_a_failure_for_someone_whose_hit_points_are_unknown():
    table = duel()
    table.play("ysa: /join Ysolde\ngm: /down Ysolde\ngm: /hp Ysolde -1")
    assert table.creature("Ysolde").death_saves == (0, 1)
