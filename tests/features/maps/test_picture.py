import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image, ImageChops

from bot.features.maps.drawing import board, pens, tokens
from bot.features.maps.sketch import Legend, Patch, Sketch, Token, initials
from bot.features.maps.textgrid import text_grid
from rules.creatures import Side, Wound
from rules.places.grid import Box, Cell
from tests.features.maps.sketches import box, cell, draw, near, opened

LEGEND = Legend("up", "hurt", "down", "hidden", "and others")
BRAK = Token("Brak", Side.PARTY, box("B2"))
OGRE = Token("Ogre", Side.FOES, box("D1-E2"))
SMALL = Sketch(box("A1-E3"), LEGEND, (BRAK, OGRE), (Patch("Pit", (box("A3-B3"),)),), (box("C1"),))


def test_each_thing_is_drawn_in_its_cells():
    image, layout = opened(draw(SMALL)), board.Layout.of(SMALL.grid)

    def colour(name, across, down):
        left, top, _, _ = layout.edges(box(name))
        return image.getpixel((left + layout.cell * across, top + layout.cell * down))

    assert near(colour("C1", 0.25, 0.25), pens.WALL)
    assert near(colour("B2", 0.5, 0.2), pens.PARTY[0])
    assert near(colour("E2", 0.75, 0.75), pens.FOES[0])
    # The party are round, so the floor shows in their corners.
    assert near(colour("B2", 0.12, 0.12), pens.FLOOR)


@pytest.mark.parametrize(
    "change",
    [{"up": True}, {"down": True}, {"wound": Wound.HURT}, {"came_from": cell("A1")}],
    ids=str,
)
def test_each_state_shows_on_the_grid(change):
    grid = board.Layout.of(SMALL.grid).edges(SMALL.grid)
    changed = replace(SMALL, tokens=(replace(BRAK, **change), OGRE))
    before, after = (opened(draw(sketch)).crop(grid) for sketch in (SMALL, changed))
    assert ImageChops.difference(before, after).getbbox()


def test_the_bytes_do_not_depend_on_what_was_drawn_before():
    first = draw(SMALL)
    draw(replace(SMALL, tokens=(replace(OGRE, box=box("A3")),)))
    warm = draw(SMALL)
    for cache in (board.ground, tokens.sprite, pens.lettering):
        cache.cache_clear()
    assert first == warm == draw(SMALL)


def test_the_font_has_all_four_languages_and_draws_no_empty_box():
    names = "Ёжик Щёголь Íñigo ¿Güero? Größter Äther"
    assert pens.drawable(f"🔥 {names} 龍") == names


def test_labels_differ_and_are_not_like_cells():
    found = initials(["Brak", "Bran", "Elf", "Азог", "Red Dragon", "T800", "Ta", "Та", "龍"])
    assert " ".join(found.values()) == "Br Ba Ef Ао RD T Ta Aa Ab"


def test_two_numbered_kinds_differ_in_shape_and_colour():
    goblin, wolf = tokens.looks(
        tuple(Token(k, Side.FOES, box("A1"), 1) for k in ("Goblin", "Wolf"))
    )
    assert goblin.shape != wolf.shape and goblin.colour != wolf.colour


@settings(max_examples=15, deadline=None)
@given(
    st.integers(1, 26), st.integers(1, 26), st.lists(st.text(min_size=1, max_size=40), max_size=5)
)
def test_any_map_keeps_clear_of_the_sides_that_clients_crop(columns, rows, names):
    grid = Box(0, 0, columns - 1, rows - 1)
    corner = Box.at(Cell(columns - 1, rows - 1))
    cast = tuple(Token(name, Side.FOES, corner) for name in names)
    areas = tuple(Patch(name, (grid,)) for name in names)
    image = opened(draw(Sketch(grid, LEGEND, cast, areas, footnote=" ".join(names))))
    drawn = ImageChops.difference(image, Image.new("RGB", image.size, image.getpixel((0, 0))))
    left, _, right, _ = drawn.getbbox()
    assert min(left, image.width - right) >= image.width * 0.07
    assert not any(re.search(r"\d", label) for label in initials(names).values())


def test_the_text_grid():
    assert text_grid(SMALL).splitlines() == [
        "   A   B    C   D    E",
        "1  ·   ·   ### [Og] [Og]",
        "2  ·  (Br)  ·  [Og] [Og]",
        "3  ~   ~    ·   ·    ·",
        "Br Brak, Og Ogre, ~ Pit A3-B3",
    ]
