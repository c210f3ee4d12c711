"""Cells, boxes and pictures, as tests write them."""

from io import BytesIO

from PIL import Image

from bot.features.maps import pictures
from rules.places.grid import COLUMNS, Box, Cell


def cell(name):
    return Cell(COLUMNS.index(name[0]), int(name[1:]) - 1)


def box(name):
    corners = name.split("-")
    return Box.between(cell(corners[0]), cell(corners[-1]))


def draw(sketch, backdrop=None):
    return pictures.draw(pictures.packed(sketch), backdrop).png


def saved(image, format="PNG", **options):
    file = BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def opened(file):
    return Image.open(BytesIO(file)).convert("RGB")


def near(one, other):
    return all(abs(a - b) < 24 for a, b in zip(one, other, strict=True))
