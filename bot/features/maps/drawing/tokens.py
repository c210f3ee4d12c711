"""Tokens and their trails. The party are round, and each kind of foe has corners."""

from functools import lru_cache
from math import atan2, cos, hypot, sin
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.features.maps.drawing import pens
from bot.features.maps.drawing.pens import Colour
from bot.features.maps.sketch import Token, initials
from rules.creatures import Side, Wound

Point = tuple[float, float]
Shape = tuple[Point, ...]

# Pillow does not smooth a shape's edge, so each is drawn this much larger and scaled down.
_FINE = 3
ROUND: Shape = ()
SQUARE: Shape = ((-0.92, -0.92), (0.92, -0.92), (0.92, 0.92), (-0.92, 0.92))
_DIAMOND: Shape = ((0, -1.24), (1.24, 0), (0, 1.24), (-1.24, 0))
_SHIELD: Shape = ((-0.94, -0.94), (0.94, -0.94), (0.94, 0.4), (0, 1.14), (-0.94, 0.4))
_GABLE: Shape = ((0, -1.14), (0.94, -0.4), (0.94, 0.94), (-0.94, 0.94), (-0.94, -0.4))
_CORNERED = (SQUARE, _DIAMOND, _SHIELD, _GABLE)
_HEALTH = {Wound.HURT: 0.72, Wound.BLOODIED: 0.45, Wound.NEAR_DEATH: 0.25}


class Look(NamedTuple):
    label: str
    shape: Shape
    colour: Colour
    wound: Wound = Wound.NONE
    up: bool = False
    down: bool = False
    hidden: bool = False


def looks(tokens: tuple[Token, ...]) -> list[Look]:
    """One of several bears its number, and its kind goes by shape and colour. Others, letters."""
    short = initials(token.kind for token in tokens)
    numbered = {
        side: list(dict.fromkeys(t.kind for t in tokens if t.number and t.side is side))
        for side in Side
    }
    found = []
    for token in tokens:
        kinds = numbered[token.side]
        nth = kinds.index(token.kind) if token.kind in kinds else 0
        if token.side is Side.PARTY:
            shape, colour = ROUND, pens.PARTY[nth % len(pens.PARTY)]
        else:
            shape, colour = _CORNERED[nth % len(_CORNERED)], pens.FOES[nth % len(pens.FOES)]
        label = str(token.number or short[token.kind])
        wound = Wound.NONE if token.down else token.wound
        found.append(Look(label, shape, colour, wound, token.up, token.down, token.hidden))
    return found


@lru_cache(256)
def sprite(look: Look, size: int) -> Image.Image:
    """A token `size` across, with room around it for its halo."""
    radius, halo = size * _FINE / 2, min(size * 0.15, 7) * _FINE
    side = round(size * 0.6 + halo / _FINE * 1.5 + 2) * 2
    image = Image.new("RGBA", (side * _FINE, side * _FINE))
    pen, middle = ImageDraw.Draw(image), side * _FINE / 2
    rim = min(size * 0.045, 2.5) * _FINE

    def fill(reach: float, colour: tuple[int, ...], drop: float = 0) -> None:
        _fill(pen, look.shape, (middle, middle + drop), reach, colour)

    if look.up:
        fill(radius + halo + rim * 0.7, pens.INK)
        fill(radius + halo, pens.GOLD)
    elif not look.down:
        fill(radius + rim * 0.5, (*pens.INK, 110), drop=rim * 0.7)
    if look.down:
        fill(radius * 0.94, pens.mix(look.colour, pens.PALE, 0.35))
        fill(radius * 0.94 - rim * 1.3, pens.PALE)
        arm = radius * 0.86
        for slope in (arm, -arm):
            ends = (middle - arm, middle - slope, middle + arm, middle + slope)
            pen.line(ends, pens.WALL, round(rim * 2))
    else:
        fill(radius, look.colour if look.hidden else pens.WHITE)
        fill(radius - rim * (1.6 if look.hidden else 1), pens.WHITE if look.hidden else look.colour)
    if look.wound:
        _health_bar(pen, middle, middle + radius * 0.86, radius, _HEALTH[look.wound])
    image = image.reduce(_FINE)
    _label(image, look, size)
    return image


def _fill(
    pen: ImageDraw.ImageDraw, shape: Shape, at: Point, reach: float, colour: tuple[int, ...]
) -> None:
    """A shape with its corners rounded off: a smaller one, traced with a round nib."""
    if not shape:
        pen.circle(at, reach, colour)
        return
    nib = min(reach * 0.2, 6 * _FINE)
    corners = [(at[0] + x * (reach - nib), at[1] + y * (reach - nib)) for x, y in shape]
    pen.polygon(corners, colour)
    pen.line([*corners, corners[0]], colour, round(nib * 2))
    for corner in corners:
        pen.circle(corner, nib, colour)


def _health_bar(pen: ImageDraw.ImageDraw, x: float, y: float, radius: float, left: float) -> None:
    half, thick = radius * 0.92, min(radius * 0.22, 6 * _FINE)
    pen.rounded_rectangle((x - half, y - thick, x + half, y + thick), thick, pens.INK)
    half, thick = half - thick * 0.35, thick * 0.65
    end = x - half + 2 * half * left
    colour = pens.GOLD if left > 0.5 else pens.BLOOD
    pen.rounded_rectangle((x - half, y - thick, x + half, y + thick), thick, pens.WHITE)
    pen.rounded_rectangle((x - half, y - thick, end, y + thick), thick, colour)


def _label(image: Image.Image, look: Look, size: int) -> None:
    points = round(min(size * (0.66 if look.label.isdecimal() else 0.56), 64))
    width = pens.font(points).getlength(look.label)
    points = min(
        points, round(points * size * (0.62 if look.shape is _DIAMOND else 0.74) / max(1, width))
    )
    lift = size * 0.06 if look.wound else 0
    at = image.width / 2, image.height / 2 + points * 0.355 - lift
    ink = pens.INK if look.down else look.colour if look.hidden else pens.WHITE
    # The cross of the fallen is cleared away around their label.
    clear = round(points * 0.14) if look.down else 0
    pen, face = ImageDraw.Draw(image), pens.font(points)
    pen.text(at, look.label, ink, face, "ms", stroke_width=clear, stroke_fill=pens.PALE)


def trail(
    image: Image.Image, start: Point, end: Point, radius: float, cell: int, ink: Colour
) -> None:
    """Dots from a ring where it stood, to an arrowhead that touches it."""
    across, down = end[0] - start[0], end[1] - start[1]
    length, angle, dot = hypot(across, down), atan2(down, across), max(7, cell // 7)

    def put(mark: Image.Image, along: float) -> None:
        pens.stamp(image, mark, start[0] + cos(angle) * along, start[1] + sin(angle) * along)

    tip = length - radius / max(abs(cos(angle)), abs(sin(angle))) - dot
    put(_dot(dot * 5 // 2, ink, hollow=True), 0)
    for along in range(round(dot * 2.4), round(tip - dot), round(dot * 1.8)):
        put(_dot(dot, ink), along)
    if tip > dot * 2:
        put(_arrowhead(dot * 3, angle, ink), tip)


@lru_cache(32)
def _dot(size: int, ink: Colour, hollow: bool = False) -> Image.Image:
    image = Image.new("RGBA", ((size + 4) * _FINE,) * 2)
    pen, middle = ImageDraw.Draw(image), (image.width / 2,) * 2
    # A pale edge, so that it shows on any backdrop.
    pen.circle(middle, (size + 3) * _FINE / 2, pens.FLOOR)
    pen.circle(middle, size * _FINE / 2, None if hollow else ink, ink, size * _FINE // 5)
    return image.reduce(_FINE)


def _arrowhead(size: int, angle: float, ink: Colour) -> Image.Image:
    image = Image.new("RGBA", ((size + 6) * _FINE,) * 2)
    middle = image.width / 2
    for reach, colour in ((middle, pens.FLOOR), (size * _FINE / 2, ink)):
        turns = (angle, angle + 2.3, angle - 2.3)
        corners = [(middle + cos(turn) * reach, middle + sin(turn) * reach) for turn in turns]
        ImageDraw.Draw(image).polygon(corners, colour)
    return image.reduce(_FINE)
