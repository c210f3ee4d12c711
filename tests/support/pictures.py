"""Pictures to send to the bot."""

from io import BytesIO

from PIL import Image

RED = (200, 30, 30)


def image(size=(1500, 1000), colour=RED, format="JPEG"):
    Image.new("RGB", size, colour).save(file := BytesIO(), format)
    return file.getvalue()


def is_reddish(png):
    """Whether that is the colour of most of it."""
    red, green, _ = Image.open(BytesIO(png)).convert("RGB").resize((1, 1)).getpixel((0, 0))
    return red > green + 15
