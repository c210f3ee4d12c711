"""Popcorn order, a ruling to a test."""

import pytest

from bot.features.transfer import file
from tests.support.table import Table


def begun(how="", then="", foes="Ogre"):
    return Table(
        f"""
        gm: /fight popcorn {how}
        ann: /join Mira
        tom: /join Brak
        gm: /foe {foes}
        gm: /begin
        {then}
        """
    )


def test_the_gm_says_who_opens():
    table = begun()
    assert (table.phase, table.round, table.up) == ("turns", 1, [])
    table.refuses("ann: /pick Mira", "The pick is not yours. Waiting for the GM to /pick")
    assert table.play("gm: tap 👉 Brak").pinged == ["tom"]
    assert table.up == ["Brak"]


def test_whoever_ends_a_turn_picks_from_those_yet_to_act_on_either_side():
    table = begun(then="gm: /pick Mira\nann: /done")
    assert [label for label in table.labels if "👉" in label] == ["👉 Brak", "👉 Ogre"]
    table.refuses("tom: /pick Brak", "not yours")
    table.refuses("ann: /pick Mira", "already acted")
    table.play("ann: /pick ogre")
    assert table.up == ["Ogre"]


def test_the_gm_picks_after_a_foe():
    assert begun(then="gm: /pick Ogre").play("gm: /done").pinged == ["gm"]


@pytest.mark.parametrize(
    "leaves", ["ann: /done\nann: /away", "gm: /go Mira\ngm: /kill Mira", "gm: /skip"]
)
def test_the_gm_picks_for_anyone_away_dead_or_skipped(leaves):
    table = begun(then=f"gm: /pick Mira\n{leaves}")
    table.refuses("ann: /pick Brak", "the GM")
    table.play("gm: /pick Brak")


def test_the_last_acts_with_no_pick_and_then_picks_another_to_open():
    table = begun(then="gm: /pick Ogre\ngm: /done\ngm: /pick Brak\ntom: /done")
    assert table.up == ["Mira"]
    table.play("ann: /done")
    assert (table.round, table.up) == (2, []) and "👉 Mira" not in table.labels
    table.refuses("ann: /pick Mira", "someone else opens")
    table.play("ann: /pick Brak\ntom: /done\ntom: /pick Mira")


def test_one_who_is_alone_opens_again():
    table = Table("gm: /fight popcorn\nann: /join Mira\ngm: /begin yes\nann: /done\ngm: /next")
    assert (table.round, table.up) == (2, ["Mira"])


def test_entries_are_as_in_classic():
    table = begun(foes="Wolf x2, Dragon turns=2", then="gm: /pick Wolf")
    assert table.up == ["Wolf 1", "Wolf 2"]
    table.play("gm: /done\ngm: /pick Dragon\ngm: /done\ngm: /pick Dragon\ngm: /done")
    table.refuses("gm: /pick Dragon", "already acted")


def test_the_pick_is_made_again_if_the_one_picked_dies():
    table = begun(
        foes="Ogre, Bat", then="gm: /pick Mira\nann: /done\nann: /pick Ogre\ngm: /kill Ogre"
    )
    table.play("ann: /pick Bat")


def test_after_autoroll_the_bot_picks_whoever_has_waited_longest():
    table = begun(then="gm: /pick Brak\ntom: /done\ntom: /pick Mira\nann: /done\ngm: /done")
    assert "waited longest" in table.say("wait 4h").text
    assert (table.round, table.up) == (2, ["Brak"])


def test_the_bot_picks_for_one_who_has_declared():
    table = begun(then="ann: /ready: I charge.\ngm: /pick Mira")
    assert (table.acted, table.up) == (["Mira"], ["Brak"])
    table = begun(then="gm: /pick Mira\nann: /done\nann: /ready: Again.")
    assert table.up == ["Brak"]


def test_automatic_rolls_never_pick():
    assert begun("rolls=auto", "gm: /pick Mira\nann: /done").up == []


def test_a_pick_is_undone_and_exported():
    table = begun(then="gm: /pick Mira\nann: /done\nann: /pick Ogre\nann: /undo")
    game, _ = file.read(file.export(table.state).encode(), table.now)
    assert (game.fight.state, game.fight.memory) == ("pick", table.fight.memory)


def test_other_systems_have_no_pick():
    Table("gm: /fight\nann: /join Mira").refuses("gm: /pick Mira", "no such move")
