"""Fights with a map."""

import msgspec

from bot.features.maps.sketch import Sketch
from tests.support.table import Table

CAST = """
gm: /fight classic {how}
mira: /join Mira +40
brak: /join Brak +60
gm: /foe Ogre +20 hp=60 ac=10
gm: /foe 3 Goblin hp=7 ac=10
"""


def castle(how=""):
    return Table(CAST.format(how=how) + "gm: /map Gate, Yard, Tower")


def field(how=""):
    return Table(
        CAST.format(how=how)
        + """gm: /map 12x8
        gm: /move Brak B2, Mira B4, Ogre F3, Goblin 1-3 J6"""
    )


def begun(table):
    """Brak is up, then Mira, the ogre and the goblins."""
    table.play("gm: /begin\ngm: /next")
    assert table.up == ["Brak"]
    return table


def pictures(said, private=False):
    return [post for post in said.posts if post.picture and bool(post.to) == private]


def sketch(said, private=False):
    (post,) = pictures(said, private)
    return msgspec.json.decode(post.picture.sketch, type=Sketch)
