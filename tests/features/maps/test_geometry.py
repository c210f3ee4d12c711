from hypothesis import given
from hypothesis import strategies as st

from rules.places import Box, Cell, beside, covered, feet, inside, leaves, spread, within
from tests.features.maps.sketches import box, cell

GRID = box("A1-L8")
cells = st.builds(Cell, st.integers(0, 11), st.integers(0, 7))
boxes = st.builds(Box.between, cells, cells)


def names(found):
    return " ".join(one.name for one in found)


def test_a_diagonal_is_five_feet_too():
    assert [feet(cell("B2"), cell(end)) for end in ("B2", "C3", "E3", "E8")] == [0, 5, 15, 30]


def test_a_big_creature_is_reached_at_its_nearest_cell():
    ogre = Box.at(cell("F3"), 2)
    assert ogre.name == "F3-G4"
    assert within(10, box("I6"), ogre)
    assert not within(14, box("J6"), ogre)


def test_beside_is_the_near_side_and_free():
    ogre = box("F3-G4")
    assert beside(GRID, covered([ogre]), ogre, 1, cell("A4")).name == "E4"
    assert beside(GRID, covered([ogre, box("E4")]), ogre, 1, cell("A4")).name == "E3"
    assert beside(GRID, covered([ogre]), ogre, 2, cell("K3")).name == "H3"
    assert beside(GRID, covered([box("E2-H5")]), ogre, 1, cell("A4")) is None


def test_a_group_is_packed_around_its_cell():
    assert names(spread(GRID, {cell("H1")}, cell("H2"), [1] * 5)) == "H2 G2 I2 H3 G1"
    assert spread(box("A1-C3"), set(), cell("B2"), [2, 2]) is None


def test_an_area_is_entered_on_the_near_side_and_can_be_full():
    pit = [box("C2-D3")]
    assert names(inside(GRID, set(), pit, [1], cell("H3"))) == "D3"
    assert names(inside(GRID, set(), pit, [2], cell("H3"))) == "C2"
    assert inside(GRID, set(), pit, [1] * 5, None) is None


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
    found = spread(GRID, taken, centre, spans)
    if found is None:
        assert max(spans) > 1
        return
    spots = list(map(Box.at, found, spans))
    assert all(map(GRID.holds, spots))
    assert len(covered(spots) - taken) == sum(span**2 for span in spans)
