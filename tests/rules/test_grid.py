from hypothesis import given
from hypothesis import strategies as st

from rules.places.floor import Floor
from rules.places.grid import Box, Cell, covered, feet, leaves, within
from tests.features.maps.sketches import box, cell

GRID = box("A1-L8")
cells = st.builds(Cell, st.integers(0, 11), st.integers(0, 7))
boxes = st.builds(Box.between, cells, cells)


def names(found):
    return " ".join(one.corner.name for one in found)


def floor(filled="", walls="", grid=GRID):
    return Floor(grid, covered(map(box, walls.split())), covered(map(box, filled.split())))


def test_a_diagonal_is_five_feet_too():
    assert [feet(cell("B2"), cell(end)) for end in ("B2", "C3", "E3", "E8")] == [0, 5, 15, 30]


def test_a_big_creature_is_reached_at_its_nearest_cell():
    ogre = Box.at(cell("F3"), 2)
    assert ogre.name == "F3-G4"
    assert within(10, box("I6"), ogre)
    assert not within(14, box("J6"), ogre)


def test_beside_is_the_near_side_and_free():
    ogre = box("F3-G4")
    assert names(floor("F3-G4").beside(ogre, [1], box("A4"))) == "E4"
    assert names(floor("F3-G4 E4").beside(ogre, [1], box("A4"))) == "E3"
    assert names(floor("F3-G4").beside(ogre, [2], box("K3-L4"))) == "H3"
    assert floor("E2-H5").beside(ogre, [1], box("A4")) is None


def test_those_with_no_room_beside_stand_behind():
    found = floor("A1").beside(box("A1"), [1] * 5, box("H1"))
    assert [spot.steps_to(box("A1")) for spot in found] == [1, 1, 1, 2, 2]


def test_a_group_is_packed_around_its_cell():
    assert names(floor("H1").around(box("H2"), [1] * 5)) == "H2 G2 I2 H3 G1"
    assert floor(grid=box("A1-C3")).around(box("B2"), [2, 2]) is None


def test_a_group_stays_on_its_side_of_a_wall():
    assert all(spot.left > 6 for spot in floor(walls="G1-G8").around(box("H2"), [1] * 20))


def test_a_big_creature_shifts_to_fit_its_cell():
    assert floor().on(cell("L8"), 2).name == "K7-L8"
    assert floor("L8").on(cell("L8"), 2) is None


def test_an_area_is_entered_on_the_near_side_and_can_be_full():
    pit = [box("C2-D3")]
    assert names(floor().inside(pit, [1], box("H3"))) == "D3"
    assert names(floor().inside(pit, [2], box("H3"))) == "C2"
    assert floor().inside(pit, [1] * 5, None) is None


def test_circling_a_guard_is_not_leaving_it():
    assert not leaves(box("E4"), box("D4"), box("F5"))
    assert leaves(box("E4"), box("D4"), box("C4"))
    assert not leaves(box("E4"), box("C4"), box("A4"))


@given(boxes, boxes)
def test_steps_are_those_between_the_nearest_cells(one, other):
    nearest = min(feet(a, b) for a in one.cells() for b in other.cells())
    assert one.steps_to(other) * 5 == other.steps_to(one) * 5 == nearest


@given(st.sets(cells, max_size=30), cells, st.lists(st.integers(1, 3), max_size=8))
def test_those_who_are_spread_overlap_nothing(taken, centre, spans):
    spots = Floor(GRID, set(), taken).around(Box.at(centre), spans)
    if spots is None:
        assert max(spans) > 1
        return
    assert all(map(GRID.holds, spots))
    assert len(covered(spots) - taken) == sum(span**2 for span in spans)
