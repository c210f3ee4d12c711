import json
import os
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import pytest
from PIL import Image

from bot.features.maps.drawing import pens
from bot.features.maps.pictures import BYTES, scaled
from bot.text.spans import Refusal
from tests.features.maps.sketches import near, opened, saved

GREEN = (40, 160, 60)
FIELD = Image.new("RGB", (60, 40), GREEN)


@pytest.mark.parametrize(
    ("format", "mode"),
    [
        ("JPEG", "RGB"),
        ("JPEG", "CMYK"),
        ("PNG", "RGBA"),
        ("PNG", "P"),
        ("WEBP", "RGB"),
        ("GIF", "P"),
    ],
)
def test_any_usual_picture_is_scaled_down(format, mode):
    large = FIELD.convert(mode, palette=Image.Palette.ADAPTIVE).resize((2400, 600))
    small = opened(scaled(saved(large, format)))
    assert small.size == (1024, 256)
    assert near(small.getpixel((9, 9)), GREEN)


def test_sixteen_bits_are_not_burnt_out_and_glass_shows_the_floor():
    grey, glass = Image.new("I;16", (8, 8), 32768), Image.new("RGBA", (8, 8))
    assert near(opened(scaled(saved(grey))).getpixel((4, 4)), (128, 128, 128))
    assert near(opened(scaled(saved(glass))).getpixel((4, 4)), pens.FLOOR)


def test_a_photo_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "my home address"})
    stored = scaled(saved(FIELD, "JPEG", exif=exif, comment="my home town"))
    assert opened(stored).size == (40, 60)
    assert b"my home" not in stored


@pytest.mark.parametrize(
    "file", [b"", b"%PDF-1.7", b"<svg/>", saved(FIELD)[:60], saved(FIELD, "JPEG")[:300]], ids=len
)
def test_what_is_no_whole_picture_is_refused(file):
    with pytest.raises(Refusal, match="cannot read that file as a picture"):
        scaled(file)


def test_a_heavy_file_is_refused_unread():
    with pytest.raises(Refusal, match="up to 10 MB"):
        scaled(saved(FIELD).ljust(BYTES + 1))


def claiming(width, height):
    """A small PNG whose header gives another size."""
    file = saved(FIELD.convert("RGBA"))
    header = b"IHDR" + struct.pack(">II", width, height) + file[24:29]
    return file[:12] + header + struct.pack(">I", zlib.crc32(header)) + file[33:]


UNDER_A_CAP = """
import resource, sys
from bot.text.spans import Refusal
from bot.features.maps.drawing.backdrop import scaled
held = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (held + 60_000_000,) * 2)
try:
    scaled(sys.stdin.buffer.read())
except Refusal as refusal:
    print(type(refusal.__context__).__name__, refusal)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.parametrize("size", [(8000, 5001), (10_000, 10_000), (60_000, 60_000)], ids=str)
def test_too_many_pixels_are_refused_before_any_is_decoded(size):
    command = [sys.executable, "-c", UNDER_A_CAP]
    done = subprocess.run(command, input=claiming(*size), capture_output=True, check=True)
    assert done.stdout.startswith(b"DecompressionBombError That picture is too large")
    assert not done.stderr


def test_a_kind_that_is_dear_to_decode_has_a_lower_limit(monkeypatch):
    webp = saved(Image.new("RGB", (4400, 3000)), "WEBP", method=0, lossless=True, quality=0)
    jpeg = saved(FIELD.convert("CMYK"), "JPEG", progressive=True)
    jpeg = jpeg.replace(struct.pack(">BHH", 8, 40, 60), struct.pack(">BHH", 8, 5000, 8000))
    monkeypatch.setattr("bot.features.maps.drawing.backdrop._shrunk", None)
    for file, most in ((webp, 12), (jpeg, 26)):
        with pytest.raises(Refusal, match=f"that kind up to {most} megapixels"):
            scaled(file)


@pytest.mark.slow
def test_the_terminal_takes_one_by_its_path(tmp_path):
    for name in ("my cave.png", "bare"):
        (tmp_path / name).write_bytes(saved(FIELD))
    lines = ["/fight", "/map my cave.png", "/map 6x4 gone.png", "/map 6x4 my cave.png"]
    done = subprocess.run(
        [Path(sys.executable).with_name("whosup"), "play", "--json"],
        input="".join(f"gm: {line}\n" for line in [*lines, "/map off", "/map 6x4 ./bare"]),
        cwd=tmp_path,
        env={"HOME": str(tmp_path), "PATH": os.environ["PATH"]},
        capture_output=True,
        text=True,
    )
    _, sizeless, gone, spaced, _, bare = map(json.loads, done.stdout.splitlines())
    assert "size in cells" in sizeless["reply"] and "cannot open gone.png" in gone["reply"]
    for answer in (spaced, bare):
        red, green, blue = Image.open(answer["files"][0]).convert("RGB").getpixel((300, 200))
        assert green > max(red, blue) + 50
