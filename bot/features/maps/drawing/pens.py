"""Colours and lettering. The font is Roboto, under the Apache License 2.0."""

import unicodedata
from functools import lru_cache
from importlib.resources import files

from PIL import Image, ImageDraw, ImageFont

Colour = tuple[int, int, int]

FRAME = (32, 38, 50)
BRIGHT = (244, 241, 234)
DIM = (168, 178, 196)
FLOOR = (243, 235, 216)
OTHER_FLOOR = (235, 225, 202)
LINE = (205, 192, 164)
FIFTH_LINE = (160, 144, 112)
WALL = (92, 97, 110)
MORTAR = (58, 62, 74)
INK = (28, 28, 36)
WHITE = (255, 255, 255)
GOLD = (255, 190, 20)
GREY = (150, 150, 156)
PALE = (214, 212, 210)
BLOOD = (236, 44, 44)
PARTY = ((28, 100, 200), (0, 124, 132), (28, 52, 120))
FOES = ((190, 36, 44), (116, 52, 156), (184, 88, 8), (36, 112, 64), (60, 56, 64))
AREAS = ((40, 132, 156), (92, 140, 52), (184, 116, 36), (140, 96, 176), (188, 84, 104))


def mix(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


@lru_cache(64)
def font(size: int, weight: str = "Bold") -> ImageFont.FreeTypeFont:
    path = files("font_roboto") / "files" / f"Roboto-{weight}.ttf"
    return ImageFont.truetype(str(path), max(1, size), layout_engine=ImageFont.Layout.BASIC)


def drawable(text: str) -> str:
    """Less what the font would draw as an empty box, such as emoji."""
    return " ".join("".join(filter(_has_glyph, unicodedata.normalize("NFKC", text))).split())


@lru_cache(2048)
def _has_glyph(character: str) -> bool:
    shape, missing = (bytes(font(12).getmask(c)) for c in (character, "\uffff"))
    return character.isspace() or (character.isprintable() and shape != missing)


@lru_cache(512)
def lettering(text: str, size: int, room: int = 10_000, weight: str = "Medium") -> Image.Image:
    """A line as a mask, cut short to fit. Its capitals are centred in its height."""
    face, text = font(size, weight), drawable(text)
    while len(text) > 1 and face.getlength(text) > room:
        text = text[:-2].rstrip() + "…"
    mask = Image.new("L", (round(face.getlength(text)) + 1, round(size * 1.4)))
    ImageDraw.Draw(mask).text((0, size * 1.05), text, 255, face, anchor="ls")
    return mask


def write(
    image: Image.Image, words: Image.Image, x: float, y: float, colour: Colour, align: float = 0
) -> None:
    """Centred on `y`. `align` is the share of the line that falls left of `x`."""
    image.paste(colour, (round(x - words.width * align), round(y - words.height / 2)), words)


def stamp(image: Image.Image, sprite: Image.Image, x: float, y: float) -> None:
    image.paste(sprite, (round(x - sprite.width / 2), round(y - sprite.height / 2)), sprite)
