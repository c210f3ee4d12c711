"""/map, and what keeps a map: undo, a save and an export."""

import json

import pytest
from PIL import Image

from tests.features.maps.sketches import saved
from tests.features.maps.tables import begun, castle, field, pictures, sketch
from tests.support.table import Table


def places(table):
    return {p.name: " ".join(box.name for box in p.boxes) for p in table.fight.map.places}


def walls(table):
    return " ".join(box.name for box in table.fight.map.walls)


@pytest.mark.parametrize("typed", ["12x8", "12 × 8", "12х8", "12X8.", "12*8", "12 by 8", "１２x８"])
def test_a_size_as_people_type_it(typed):
    assert Table(f"gm: /fight\ngm: /map {typed}").fight.map.grid.name == "A1-L8"


@pytest.mark.parametrize(
    "typed", ["Pit: C2-D3", "Pit C2-D3", "Pit:c2–d3", "Pit: D3 to C2", "Pit: С2:D3", "Pit C3 - D2."]
)
def test_an_area_as_people_type_it(typed):
    table = field()
    table.play(f"gm: /map {typed}")
    assert places(table) == {"Pit": "C2-D3"}


def test_one_message_lays_out_everything_and_narration_is_left_out():
    table = Table("gm: /fight")
    table.play(
        "gm: /map 12x8, Pit: C2-D3, F5\\nwall: G1-G3 G5-G8\\nAltar: L8\\nThe door slams behind you!"
    )
    assert (places(table), walls(table)) == ({"Pit": "C2-D3 F5", "Altar": "L8"}, "G1-G3 G5-G8")


def test_an_area_is_redrawn_or_erased_and_a_wall_gets_a_door():
    table = field()
    table.play("gm: /map Pit: A8, Well: B8, wall: H1-H5\ngm: /map pit: C8\ngm: /map Well: off")
    table.play("gm: /map wall: H3 off")
    assert (places(table), walls(table)) == ({"Pit": "C8"}, "H1-H2 H4-H5")


def test_a_list_replaces_the_places_and_one_name_adds_to_them():
    table = castle()
    table.play("gm: /move Ogre Yard, Brak Gate\ngm: /map Room D4")
    assert list(places(table)) == ["Gate", "Yard", "Tower", "Room D4"]
    table.play("gm: /map yard, Crypt")
    assert (list(places(table)), table.places) == (["Yard", "Crypt"], {"Ogre": "Yard"})


def test_a_new_wall_or_a_smaller_grid_moves_those_in_its_way():
    table = field()
    table.play("gm: /map wall: B1-B3\ngm: /map 8x8")
    assert table.places == {"Brak": "A2", "Mira": "B4", "Ogre": "F3"}
    table.play("gm: /undo 2")
    assert (table.places["Brak"], table.places["Goblin 1"]) == ("B2", "J6")


def test_a_big_creature_covers_its_cells():
    table = field()
    table.play("gm (private): /hp Ogre size=large")
    table.refuses("brak: /move G4", "Ogre is in that cell")
    assert [t.box.name for t in sketch(table.play("brak: /map")).tokens if t.kind == "Ogre"] == [
        "F3-G4"
    ]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("27x8", "from 1 to 26"),
        ("0x8", "from 1 to 26"),
        ("Pit: C2-Z3", "Z3 is off the map"),
        ("Pit", "no cells in “Pit”"),
        ("Pit: there", "no cells"),
        ("C2-D3", "Name it"),
        ("Moat: off", "no place called"),
        (", ".join(f"Room {n}: A1" for n in range(25)), "at most 24"),
    ],
)
def test_a_bad_layout_is_refused_with_its_cause(typed, why):
    field().refuses(f"gm: /map {typed}", why)


@pytest.mark.parametrize("typed", ["12", "12x", "Pit: C2-D3", "Gate: north"])
def test_a_slip_is_no_name_for_a_place(typed):
    castle().refuses(f"gm: /map {typed}", "/map 12x8")


def test_only_the_gm_lays_out():
    field().refuses("brak: /map 3x3", "Only the GM")


def laid_out():
    table = field()
    table.play(
        """gm: /map Pit: C2-D3, wall: H1-H3
        gm (private): /foe Spy hidden
        gm (private): /move Spy L1"""
    )
    return table


def all_of(table):
    return table.fight.map, table.places, [c.place for c in table.state.screen.lurking()]


def test_a_save_brings_back_the_map_and_everyone_on_it():
    table = laid_out()
    before = all_of(table)
    said = table.play("gm: /save Den\ngm: /end\ngm: /fight\ngm: /load Den")
    assert all_of(table) == before and len(pictures(said)) == 1


def test_reinforcements_do_not_redraw_the_field():
    table = laid_out()
    table.play("gm: /save Den\ngm: /map Pit: off\ngm: /load Den")
    assert places(table) == {} and len(set(table.places.values())) == len(table.names) == 10


def exported(table):
    (post,) = [post for post in table.play("gm (private): /export").posts if post.file]
    return json.loads(post.file[1])


def test_an_export_brings_back_the_map_and_everyone_on_it():
    table, other = begun(laid_out()), Table()
    other.play(f"gm: /import {json.dumps(exported(table))}")
    assert all_of(other) == all_of(table)


def test_the_gms_picture_is_kept_apart_and_an_export_says_that_it_lacks_it():
    table = field()
    table.file = saved(Image.new("RGB", (40, 30), "green"))
    (post,) = pictures(table.play("gm: /map 20x14 cave.png"))
    assert post.picture.backdrop == table.fight.map.backdrop != ""
    assert "picture is left out" in table.play("gm (private): /export").reply
    assert "backdrop" not in exported(table)["game"]["fight"]["map"]
    table.play("gm: /undo")
    assert not table.fight.map.backdrop


@pytest.mark.parametrize(
    "damage",
    [
        {"grid": [0, 0, 26, 7]},
        {"grid": [3, 3, 11, 7]},
        {"walls": [[0, 0, 20, 20]]},
        {"places": [{"name": "Pit"}]},
        {"places": [{"name": "a\nb", "boxes": [[0, 0, 0, 0]]}]},
        {"places": [{"name": name, "boxes": [[0, 0, 0, 0]]} for name in ("Pit", "pit")]},
    ],
    ids=str,
)
def test_a_damaged_map_is_not_imported(damage):
    file = exported(laid_out())
    file["game"]["fight"]["map"] |= damage
    Table().refuses(f"gm: /import {json.dumps(file)}")
