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
_DIAMOND: Shape = ((0, -1.2), (1.2, 0), (0, 1.2), (-1.2, 0))
_SHIELD: Shape = ((-0.94, -0.94), (0.94, -0.94), (0.94, 0.4), (0, 1.14), (-0.94, 0.4))
_GABLE: Shape = ((0, -1.14), (0.94, -0.4), (0.94, 0.94), (-0.94, 0.94), (-0.94, -0.4))
_CORNERED = (SQUARE, _DIAMOND, _SHIELD, _GABLE)
_HEALTH = {Wound.HURT: 0.72, Wound.BLOODIED: 0.45, Wound.NEAR_DEATH: 0.2}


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
    radius, halo = size * _FINE / 2, min(size * 0.15, 9) * _FINE
    side = round(size * 0.6 + halo / _FINE * 1.5 + 1) * 2
    image = Image.new("RGBA", (side * _FINE, side * _FINE))
    pen, middle = ImageDraw.Draw(image), side * _FINE / 2

    def fill(reach: float, colour: Colour) -> None:
        if look.shape:
            pen.polygon([(middle + x * reach, middle + y * reach) for x, y in look.shape], colour)
        else:
            pen.circle((middle, middle), reach, colour)

    rim = min(size * 0.045, 2.5) * _FINE
    if look.up:
        fill(radius + halo + rim * 0.7, pens.INK)
        fill(radius + halo, pens.GOLD)
    hollow = look.down or look.hidden
    fill(radius, look.colour if hollow else pens.WHITE)
    inner = pens.PALE if look.down else pens.WHITE if look.hidden else look.colour
    fill(radius - rim * (1.6 if hollow else 1), inner)
    if look.down:
        arm = radius * 0.9
        for slope in (arm, -arm):
            ends = (middle - arm, middle - slope, middle + arm, middle + slope)
            pen.line(ends, pens.GREY, round(rim * 2.6))
    if look.wound:
        _health_bar(pen, middle, middle + radius * 0.86, radius, _HEALTH[look.wound])
    image = image.reduce(_FINE)
    _label(image, look, size)
    return image


def _health_bar(pen: ImageDraw.ImageDraw, x: float, y: float, radius: float, left: float) -> None:
    half, thick = radius * 0.9, min(radius * 0.2, 7 * _FINE)
    pen.rounded_rectangle((x - half, y - thick, x + half, y + thick), thick, pens.INK)
    half, thick = half - thick * 0.35, thick * 0.65
    end = x - half + 2 * half * left
    colour = pens.GOLD if left > 0.5 else pens.BLOOD
    pen.rounded_rectangle((x - half, y - thick, x + half, y + thick), thick, pens.WHITE)
    pen.rounded_rectangle((x - half, y - thick, end, y + thick), thick, colour)


def _label(image: Image.Image, look: Look, size: int) -> None:
    points = round(min(size * (0.68 if look.label.isdecimal() else 0.56), 64))
    width = pens.font(points).getlength(look.label)
    points = min(points, round(points * size * 0.76 / max(1, width)))
    lift = size * 0.06 if look.wound else 0
    at = image.width / 2, image.height / 2 + points * 0.355 - lift
    ink = pens.INK if look.down else look.colour if look.hidden else pens.WHITE
    ImageDraw.Draw(image).text(at, look.label, ink, pens.font(points), "ms")


def trail(
    image: Image.Image, start: Point, end: Point, short: float, cell: int, ink: Colour
) -> None:
    """Dots from a ring where it stood, to an arrowhead `short` of its middle."""
    length = hypot(end[0] - start[0], end[1] - start[1])
    angle = atan2(end[1] - start[1], end[0] - start[0])
    dot = max(7, cell // 7)

    def put(mark: Image.Image, along: float) -> None:
        pens.stamp(image, mark, start[0] + cos(angle) * along, start[1] + sin(angle) * along)

    tip = length - short - dot
    put(_dot(dot * 5 // 2, ink, hollow=True), 0)
    for along in range(round(dot * 2.4), round(tip - dot), round(dot * 1.7)):
        put(_dot(dot, ink), along)
    if tip > dot * 2:
        put(_arrowhead(dot * 3, round(angle, 2), ink), tip)


@lru_cache(32)
def _dot(size: int, ink: Colour, hollow: bool = False) -> Image.Image:
    image = Image.new("RGBA", ((size + 2) * _FINE,) * 2)
    pen, middle = ImageDraw.Draw(image), (image.width / 2,) * 2
    pen.circle(middle, (size + 2) * _FINE / 2, pens.FLOOR)
    pen.circle(middle, size * _FINE / 2, None if hollow else ink, ink, size * _FINE // 6)
    return image.reduce(_FINE)


def _arrowhead(size: int, angle: float, ink: Colour) -> Image.Image:
    image = Image.new("RGBA", (size * _FINE,) * 2)
    half = image.width / 2
    corners = [(half + cos(angle + a) * half, half + sin(angle + a) * half) for a in (0, 2.3, -2.3)]
    ImageDraw.Draw(image).polygon(corners, ink)
    return image.reduce(_FINE)
