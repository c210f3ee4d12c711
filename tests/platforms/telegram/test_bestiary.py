"""A book of monsters, sent as a file."""

import pytest

from tests.support.group import Group, id_of
from tests.text.test_blocks import OLD


@pytest.mark.slow
async def test_a_book_comes_in_private_and_its_monsters_by_name(api, group):
    await group.play("gm: /fight")
    await group.shows("Who is in?")
    private, document = Group(api, id_of("gm")), {"file_id": "f", "file_unique_id": "f"}
    await private.say("gm", caption="/bestiary", document=document | {"file_size": 3_000_000})
    await private.hears("at most 2 MB")
    # More than an import may have.
    api.files["f"] = OLD.encode() + b"\n" * 1_100_000
    await private.say("gm", caption="/bestiary", document=document | {"file_size": 1_200_000})
    await private.hears("Added to your bestiary: 1")
    await group.say("gm", "/foe Cinder Wyrm")
    await group.hears("From your bestiary")
