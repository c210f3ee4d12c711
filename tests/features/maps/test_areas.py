"""A place, or a cell and a reach, as a target."""

from copy import copy

import pytest

from bot.text.spans import plain
from tests.features.maps.tables import begun, castle, field

# Everyone fails it, and takes 3.
BLAST = "dex 30 3d1"


def with_saves(table):
    table.play(
        """gm: /hp Brak =20
        gm: /hp Mira =20
        gm (private): /hp party saves dex+0
        gm (private): /hp foes saves dex+0"""
    )
    return begun(table)


def hurt(table):
    screen = table.state.screen
    points = {c.name: screen.stats(c).hp for c in table.fight.present()}
    return [name for name, hp in points.items() if hp.now < hp.most]


@pytest.mark.parametrize("aim", ["Yard:", "the yard:", "ya:", "Yard"])
def test_a_place_takes_all_in_it_but_the_attacker(aim):
    table = with_saves(castle())
    table.play(f"gm: /move Brak, Mira, Goblin 2 Yard; Ogre Gate\nbrak: /hit {aim} {BLAST}")
    assert hurt(table) == ["Mira", "Goblin 2"]


@pytest.mark.parametrize(
    "aim", ["D4 10ft", "d4 10 feet", "10ft D4", "D4, 10'", "D4 3m", "D4 14ft radius"]
)
def test_a_reach_takes_friends_and_the_caster_whatever_trust_says(aim):
    table = with_saves(field())
    table.play(f"brak: /hit {aim}: {BLAST}")
    assert hurt(table) == ["Mira", "Brak", "Ogre"]


def test_a_cell_that_looks_like_a_die_needs_no_colon():
    table = with_saves(field())
    table.play(f"brak: /hit D4 10ft {BLAST}")
    assert hurt(table) == ["Mira", "Brak", "Ogre"]


def test_a_doubtful_area_is_refused_with_its_cause():
    table = with_saves(field())
    table.play("gm: /map Pit: A8, Well: B8")
    table.refuses(f"brak: /hit K2 10: {BLAST}", "a reach in feet")
    table.refuses(f"brak: /hit Pit, Well: {BLAST}", "one place")


def test_a_drawn_area_is_a_place():
    table = with_saves(field())
    table.play(f"gm: /map Pit: E2-F3, J6\nbrak: /hit Pit: {BLAST}")
    assert hurt(table) == ["Ogre", "Goblin 1"]


def test_an_exact_name_beats_a_place_or_a_cell_and_those_beat_a_prefix():
    table = field()
    table.play("gm: /foe J6 hp=9\ngm: /map Gob: F3, Ogre: B4")
    with_saves(table)
    for aim, struck in (("J6", ["J6"]), ("Gob", ["Ogre"]), ("Ogre", ["Ogre"])):
        (trial := copy(table)).play(f"brak: /hit {aim}: {BLAST}")
        assert hurt(trial) == struck


def test_a_cell_is_no_way_to_stab_a_friend():
    table = with_saves(field())
    table.refuses("brak: /hit B4: +5 1d8", "played by mira")
    table.refuses("brak: /hit A8: +5 1d8", "no one here")
    table.refuses(f"brak: /hit M1 10ft: {BLAST}", "off the map")
    assert "Ogre" in table.play("brak: /hit F3: +5 1d8").text


def test_a_declared_area_takes_whoever_is_there_by_then():
    table = with_saves(field())
    table.play(f"mira: /ready\\n/hit A8 5ft: {BLAST}\ngm: /move Ogre B8\nbrak: /done")
    assert hurt(table) == ["Ogre"]


@pytest.mark.parametrize("how", ["", "x2", "then Prone"])
@pytest.mark.parametrize("aim", ["A8 5ft", "J6 5ft"])
def test_a_hidden_foe_is_harmed_without_a_word_in_the_group(aim, how):
    plain_table, twin = with_saves(field()), with_saves(field())
    twin.play(
        f"""gm (private): /foe Spy hp=20 hidden
        gm (private): /hp Spy saves dex+0
        gm (private): /move Spy {"A8" if "A8" in aim else "K7"}"""
    )
    seen, said = (
        table.play(f"brak: /hit {aim}: dex 30 9d1 {how}") for table in (plain_table, twin)
    )
    assert (seen.text, seen.reply) == (said.text, said.reply)
    (spy,) = twin.state.screen.lurking()
    assert twin.state.screen.stats(spy).hp.now == 11
    (note,) = [post for post in said.posts if post.to]
    assert note.to == "test:gm" and "Spy" in plain(note.text)
