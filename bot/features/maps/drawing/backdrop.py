"""The GM's own picture, checked and scaled down once, before it is stored."""

import warnings
from io import BytesIO
from threading import Lock

from PIL import Image, ImageOps

from bot.features.maps.drawing import pens
from bot.text.spans import Refusal

MEGAPIXELS = 40
_FORMATS = ["JPEG", "PNG", "WEBP", "GIF", "BMP"]
# A little more than the widest grid is drawn.
_SIDE = 1024

# Pillow warns of sizes that are refused here anyway.
warnings.simplefilter("ignore", Image.DecompressionBombWarning)
# The most that one may take to decode. They take turns, so that is also the most for all.
_MEGABYTES = 210
_decoding = Lock()


def scaled(file: bytes) -> bytes:
    """As a small JPEG, upright and with no metadata. Its size is judged from its header alone."""
    try:
        with _decoding, Image.open(BytesIO(file), formats=_FORMATS) as image:
            if image.width * image.height > MEGAPIXELS * 1_000_000:
                raise Image.DecompressionBombError
            _must_fit_in_memory(image)
            small = _shrunk(image)
    except (Image.DecompressionBombError, MemoryError):
        raise Refusal(
            "That picture is too large. I take up to {most} megapixels.", most=MEGAPIXELS
        ) from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Refusal(
            "I cannot read that file as a picture. Send a JPEG, PNG or WebP of up to "
            "{most} megapixels.",
            most=MEGAPIXELS,
        ) from None
    flat = Image.new("RGB", small.size, pens.FLOOR)
    flat.paste(small, mask=small)
    stored = BytesIO()
    flat.save(stored, "JPEG", quality=80)
    return stored.getvalue()


def _must_fit_in_memory(image: Image.Image) -> None:
    """A pixel takes 4 bytes, but for WebP's copies of it and a progressive JPEG's coefficients."""
    each = 2 * len(image.getbands()) if image.info.get("progressive") else 4
    most = _MEGABYTES / (17 if image.format == "WEBP" else each)
    if image.width * image.height > most * 1_000_000:
        raise Refusal(
            "That picture is too large. I take that kind up to {most} megapixels: scale it down, "
            "or send it as a PNG.",
            most=int(most),
        )


def _shrunk(image: Image.Image) -> Image.Image:
    image.draft("RGB", (_SIDE, _SIDE))
    # Picking pixels first spares the full-size copy that smoothing some modes would need.
    image.thumbnail((_SIDE * 2, _SIDE * 2), Image.Resampling.NEAREST, reducing_gap=None)
    upright = ImageOps.exif_transpose(image)
    if upright.mode.startswith("I;16"):
        upright = upright.point(lambda level: level / 256)
    small = upright.convert("RGBA")
    small.thumbnail((_SIDE, _SIDE))
    return small
