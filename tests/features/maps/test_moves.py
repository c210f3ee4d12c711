from copy import copy

import pytest

from tests.features.maps.tables import begun, castle, field
from tests.support.table import crypt


@pytest.fixture
def fighting():
    return begun(field())


def test_the_card_groups_everyone_by_place_and_move_offers_the_places():
    table = castle()
    table.play("mira: /move Yard\ngm: /move Goblins to the tower")
    assert "📍 Gate: —\n📍 Yard: Mira\n📍 Tower: Goblin 1–3\nNot placed: Brak, Ogre" in table.card
    assert begun(table).play("brak: tap Move").menu[:3] == ["Gate", "Yard", "Tower"]
    table.play("brak: tap Yard")
    assert "📍 Yard: Mira, Brak\n📍 Tower: Goblin 1–3" in table.card


def test_a_table_with_no_map_sees_nothing_of_one():
    table = crypt(then="gm: /begin\ngm: /next")
    assert not any("👣" in label for label in table.labels) and "📍" not in table.card
    table.refuses("mira: /move E4", "no map")


@pytest.mark.parametrize(
    "typed",
    [
        *("E4", "e4", "Е4", "е4", "Ｅ４", "E 4", "to E4.", "Brak E4", "brak: e4", "Brak to E4"),
        *("→ E4", "B2-E4", "from B2 to E4", "E4 safely", "E4\\nI run to H1, shield up."),
    ],
)
def test_a_cell_as_people_type_it(fighting, typed):
    assert "👣 Brak → E4 (15 ft)" in fighting.play(f"brak: /move {typed}").text
    assert fighting.places["Brak"] == "E4"


@pytest.mark.parametrize("typed", ["to Ogre", "ogre", "next to the ogre", "to og", "to foes"])
def test_to_someone_is_the_nearest_free_cell_beside_them(fighting, typed):
    assert "E2, beside Ogre (15 ft)" in fighting.play(f"brak: /move {typed}").text


def test_no_move_is_too_long(fighting):
    assert "(50 ft)" in fighting.play("brak: /move L8").text


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("M1", "M1 is off the map, which runs from A1 to L8"),
        ("A0", "off the map"),
        ("F3", "Ogre is in that cell"),
        ("H1", "wall"),
        ("Narnia", "no “Narnia” on the map"),
        ("to Ogrr", "Did you mean Ogre?"),
        ("Mira C3", "played by mira"),
        ("Ogre C3", "played by the GM"),
        ("Brak to Brak", "the one who moves"),
    ],
)
def test_a_refusal_names_its_cause(fighting, typed, why):
    fighting.play("gm: /map wall: H1")
    fighting.refuses(f"brak: /move {typed}", why)


def test_a_player_moves_in_setup_on_their_turn_or_under_trust():
    table = field()
    table.play("mira: /move A1")
    begun(table).refuses("mira: /move A2", "not your turn")
    table.refuses("onlooker: /move A2", "no character")
    table.play("gm: /set trust=on\nmira: /move A2")
    assert table.places["Mira"] == "A2" and table.acting == []
    table.refuses("mira: /move Brak A3", "played by brak")


def test_a_group_spreads_and_the_dead_can_be_stood_on(fighting):
    fighting.play("gm: /move Goblin 1-3 H2")
    assert [fighting.places[f"Goblin {n}"] for n in (1, 2, 3)] == ["H2", "H1", "G2"]
    fighting.play("gm: /kill Goblin 1\nbrak: /move H2")
    assert "To make room" in fighting.play("gm: /revive Goblin 1").text
    assert fighting.places["Brak"] == "H2" != fighting.places["Goblin 1"]


def test_the_gm_moves_whoever_is_up_or_is_asked_who(fighting):
    assert "Ogre" in fighting.play("gm: /move").menu
    fighting.play("gm: tap Ogre\ngm (reply): c8")
    assert fighting.places["Ogre"] == "C8"
    fighting.play("brak: /done\nmira: /done\ngm: /move to Mira")
    assert fighting.places["Ogre"] == "C5"


def test_an_exact_name_beats_a_cell(fighting):
    fighting.play("gm: /foe K1\ngm: /move K1 A8\nbrak: /move to K1")
    assert (fighting.places["K1"], fighting.places["Brak"]) == ("A8", "B7")


def test_a_declared_move_is_made_in_its_place_among_the_attacks(fighting):
    fighting.play(
        "mira (private): /ready: I dart in.\\n/move to Ogre\\n/hit Ogre: +5 1d4\\n/move A8"
    )
    assert fighting.places["Mira"] == "B4"
    told = fighting.play("brak: /done").text
    assert told.index("beside Ogre") < told.index("🎯") < told.index("→ A8")
    assert fighting.up == ["Ogre"]


def test_a_declared_move_makes_do_or_waits_for_its_player(fighting):
    fighting.play("gm: /map Pit: A8")
    filled, erased = copy(fighting), copy(fighting)
    filled.play("mira: /ready\\n/move E4\nbrak: /move E4\\n/done")
    assert (filled.places["Mira"], filled.up) == ("D4", ["Ogre"])
    said = erased.play("mira: /ready\\n/move Pit\ngm: /map Pit: off\nbrak: /done")
    assert "cannot be made now" in said.text and erased.acting == ["Mira"]


def test_a_move_is_undone_and_ends_with_its_fight(fighting):
    fighting.play("brak: /move E4\nbrak: /undo")
    assert fighting.places["Brak"] == "B2"
    fighting.play("gm: /end\ngm: /fight\ngm: /map 12x8")
    assert fighting.places == {}


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        ("ru", "к Ogre осторожно"),
        ("es", "junto al Ogre con cuidado"),
        ("de", "vorsichtig zum Ogre"),
    ],
)
def test_in_other_languages(language, typed):
    table = begun(field(f"language={language}"))
    table.play(f"brak: /move {typed}")
    assert table.places["Brak"] == "E2"


def test_a_russian_place_may_be_in_any_case():
    table = castle("language=ru")
    table.play("gm: /map Ворота, Старая башня\nbrak: /move в старую башню\nmira: /move к воротам")
    assert table.places == {"Brak": "Старая башня", "Mira": "Ворота"}


def test_a_group_fills_a_range_of_cells_and_no_one_walks_to_someone_who_is_not_placed():
    table = crypt(then="gm: /map 8x6")
    table.refuses("gm: /move Mira to Ogre", "Ogre is not on the map yet")
    table.play("gm: /move Goblin 1-4 A1-B2")
    corners = {table.creature(f"Goblin {number}").place.corner for number in range(1, 5)}
    assert corners == {(0, 0), (0, 1), (1, 0), (1, 1)}
