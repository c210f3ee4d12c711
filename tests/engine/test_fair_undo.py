"""An undo or a redo changes its own step and nothing else, in the group and in private."""

from copy import copy
from random import Random

import pytest

from bot.engine.migration import packing
from bot.store import whole
from rules.attacks import Attack
from rules.counters import Counter
from rules.creatures import Wound
from rules.reverting import reverted
from rules.stats import HitPoints, Stats
from tests.support import moves
from tests.support.store import shared
from tests.support.table import Table, crypt

DUEL = r"""
    gm: /fight classic\n/foe Ogre
    ann: /join Mira
    tom: /join Brak
    gm: /number Mira 20, Ogre 10, Brak 5\n/begin
"""


def ogre():
    return Table(r"gm: /fight\n/foe Ogre hp=40")


def hiding(table):
    """Each hidden foe's name and hit points."""
    screen = table.state.screen
    points = ((foe.kind, screen.stats(foe).hp) for foe in screen.lurking())
    return sorted((kind, hp.now if hp else 0) for kind, hp in points)


def test_a_secret_wound_outlasts_the_undo_of_a_public_one():
    table = ogre()
    table.play("gm: /hp Ogre -5\ngm (private): /hp Ogre -3\ngm: /undo")
    assert table.foe_hp == {1: HitPoints(37, 40)}
    assert table.creature("Ogre").wound is Wound.HURT
    assert "Ogre (unhurt)" in table.play("gm (private): /undo").text
    assert table.foe_hp == {1: HitPoints(40, 40)}
    table.play("gm (private): /redo\ngm: /redo")
    assert table.foe_hp == {1: HitPoints(32, 40)}


def test_the_undo_of_a_heal_kills_no_one():
    table = ogre()
    table.play("gm: /hp Ogre =1\ngm: /hp Ogre +8\ngm (private): /hp Ogre -3\ngm: /undo")
    assert table.state.screen.of_foe(1).hp.now == 1 and table.creature("Ogre").standing


def test_the_undo_of_a_reveal_keeps_what_befell_those_still_hidden():
    table = Table(
        """
        gm: /fight
        gm (private): /foe Goblin x2 hp=10 hidden
        gm: /reveal Goblin 1
        gm (private): /hp hidden Goblin -3
        gm: /undo
        """
    )
    assert hiding(table) == [("Goblin", 7), ("Goblin", 10)]
    table.play("gm (private): /undo")
    assert hiding(table) == [("Goblin", 10), ("Goblin", 10)]


def test_a_redone_reveal_leaves_no_double_behind():
    table = Table("gm: /fight\ngm (private): /foe Spy hp=10 hidden\ngm: /reveal Spy\ngm: /undo")
    table.play("gm (private): /hp Spy -3\ngm: /redo")
    assert table.names == ["Spy"] and not hiding(table)


def test_a_secret_step_can_still_be_undone_after_the_public_one_before_it():
    table = Table(
        """
        gm: /fight
        gm (private): /foe Ogre hp=2d8
        gm (private): /foe Spy hp=2d8 hidden
        gm: /undo
        """
    )
    assert "Spy" in table.play("gm (private): /undo").reply
    assert table.phase == "setup" and not hiding(table)


def test_no_foe_inherits_the_secrets_of_one_that_was_undone():
    table = Table("gm: /fight\ngm: /foe Ogre\ngm (private): /hp Ogre =59\ngm: /undo")
    back = copy(table)
    table.play("gm: /foe Rat")
    assert not table.foe_hp
    back.play("gm: /redo")
    assert back.foe_hp == {1: HitPoints(59, 59)}


def test_secrets_stay_with_their_fight():
    table = Table("gm: /fight\ngm (private): /foe Spy hidden\ngm: /end\ngm: /fight")
    table.play("gm (private): /foe Imp hidden\ngm: /undo\ngm: /undo")
    assert hiding(table) == [("Spy", 0)]
    table.play("gm: /redo\ngm: /redo")
    assert hiding(table) == [("Imp", 0)]


def test_only_the_gm_undoes_a_step_that_played_anothers_turn():
    table = Table(DUEL)
    table.play("gm (private): /ready Ogre: It throws the net.\nann: /done")
    table.refuses("ann: /undo", "someone else’s declared turn")
    table.play("gm: /undo")
    table.refuses("ann: /redo", "someone else’s declared turn")


@pytest.mark.parametrize("meanwhile", ["", "gm: /done"])
def test_a_player_takes_back_a_private_declaration_unseen(meanwhile):
    table = Table(DUEL)
    table.play(f"ann: /done\nann (private): /ready: I flee.\n{meanwhile}")
    assert not table.play("ann (private): /undo").public
    assert "Mira" in table.acted and not table.state.screen.declared
    assert not table.play("ann (private): /redo").public and table.state.screen.declared


def test_a_declaration_that_has_been_played_is_not_the_players_to_undo():
    table = Table(DUEL)
    table.play("tom (private): /ready: I flee.\nann: /done\ngm: /done")
    table.refuses("tom (private): /undo", "played or dropped")


def test_a_declaration_for_the_next_turn_is_not_played_in_the_one_that_is_reopened():
    table = Table(DUEL)
    table.play("ann: /done\nann (private): /ready: I flee.")
    assert "flee" not in table.play("ann: /undo").text + table.play("tom: /hp =5").text
    assert table.up == ["Mira"]
    assert "flee" in table.play("ann: /done\ngm: /done\ntom: /done").text


def test_declaring_again_plays_the_reopened_turn():
    table = Table(DUEL)
    table.play("ann: /done\nann (private): /ready: I flee.\nann: /undo")
    assert "I stay" in table.play("ann (private): /ready: I stay.").text


def test_a_players_secrets_neither_crowd_out_the_gms_nor_end_their_redo():
    table = Table(DUEL)
    table.play("gm (private): /foe Spy hidden\ngm (private): /foe Imp hidden\ngm (private): /undo")
    table.play("\n".join(f"tom (private): /ready: Plan {n}." for n in range(51)))
    table.play("gm (private): /redo\ngm (private): /undo\ngm (private): /undo")
    assert table.phase == "turns" and not hiding(table)


PUBLIC = [
    "gm: /hp Statue -5",
    "gm: /hp Statue +2",
    "gm: /reveal Bat 1",
    "gm: /foe Rat hp=1d6",
    "gm (private): /foe Rat hp=1d6",
    "gm: /skip party",
    "gm: /next",
    "ann: /ready: I strike.",
]
SECRET = [
    "gm (private): /hp Statue -3",
    "gm (private): /hp Statue +1d4",
    "gm (private): /hp hidden all Bat -2",
    "gm (private): /foe Spy hp=2d8 hidden",
    "gm (private): /remove hidden Spy",
]


@pytest.mark.parametrize("how", moves.OPENINGS)
def test_a_step_that_is_undone_leaves_the_secrets_as_if_it_had_never_been(how):
    random = Random(how)
    start = crypt(how, "gm: /foe Statue hp=900\ngm: /hp Statue -100").begin()
    start.play("gm (private): /foe Bat x3 hp=20 hidden")
    for line in PUBLIC:
        undone, never = copy(start), copy(start)
        if not undone.say(line).ok:
            continue
        # A foe that was in the open meanwhile was out of reach of what befell the hidden.
        secrets = [s for s in SECRET if "Bat" not in s or "Bat" not in line]
        for secret in random.choices(secrets, k=4):
            assert undone.say(secret).ok == never.say(secret).ok
        before = undone.state
        undone.play("gm: /undo")
        assert hiding(undone) == hiding(never), line
        assert undone.foe_hp == never.foe_hp, line
        assert undone.state.screen.declared == never.state.screen.declared, line
        undone.play("gm: /redo")
        assert undone.state.screen.foes == before.screen.foes, line
        assert undone.state.screen.hidden.keys() == before.screen.hidden.keys(), line


def counted(*counters):
    return Stats(counters=tuple(Counter(*counter) for counter in counters))


@pytest.mark.parametrize(
    ("was", "became", "now", "left"),
    [
        (Stats(ac=12), Stats(ac=15), Stats(ac=15), Stats(ac=12)),
        (Stats(ac=12), Stats(ac=15), Stats(ac=18), Stats(ac=18)),
        (Stats(), Stats(ac=15), Stats(ac=18), Stats(ac=18)),
        (Stats(damage=9), Stats(damage=5), Stats(damage=4), Stats(damage=8)),
        (Stats(), Stats(damage=5), Stats(damage=2), Stats()),
        (HitPoints(9, 9), HitPoints(4, 9), HitPoints(8, 9), HitPoints(9, 9)),
        (HitPoints(9, 9, 9), HitPoints(9, 9, 5), HitPoints(9, 9, 4), HitPoints(9, 9, 8)),
        (HitPoints(9, 9), HitPoints(4, 9), HitPoints(20, 30), HitPoints(20, 30)),
        (None, HitPoints(9, 9), HitPoints(4, 9), None),
        (HitPoints(9, 9), HitPoints(4, 9), None, None),
        (Stats(), counted(("a", 3, 3)), counted(("a", 3, 3), ("b", 1)), counted(("b", 1))),
        (counted(("a", 3, 3)), counted(("a", 2, 3)), counted(("a", 1, 3)), counted(("a", 2, 3))),
        (
            Stats(),
            Stats(attacks=(Attack("bite"),)),
            Stats(attacks=(Attack("bite"), Attack("claw"))),
            Stats(attacks=(Attack("claw"),)),
        ),
    ],
)
def test_an_amount_moves_back_and_anything_else_yields_to_a_later_change(was, became, now, left):
    assert reverted(was, became, now) == left


def test_a_step_holds_only_what_it_changed_behind_the_screen():
    def last_step(table):
        assert not table.play("gm (private): /hp Ogre ac=12").public
        redis = table.dispatcher.redis
        stored = shared().run(whole.read(redis, table.name))
        return packing.unpack(stored.fields[b"step:%d" % table.state.steps[-1].number])

    plain, crowded = ogre(), ogre()
    crowded.play("gm (private): /minions 200 Rat hp=1d100 ac=11, Spy hp=9 hidden")
    crowded.play("gm (private): /hit by Ogre: club +5 1d8\ngm (private): /ready Rat 1: It bites.")
    assert len(last_step(crowded)) < len(last_step(plain)) + 100
