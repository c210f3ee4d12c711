"""A book of monsters, sent as a file."""

import pytest
from nio.crypto import attachments

from tests.text.test_blocks import OLD

pytestmark = pytest.mark.slow


async def test_a_book_comes_in_private_and_its_monsters_by_name(bot, new_room, people):
    room = await new_room("gm")
    await room.say("gm", "!fight")
    await room.shows("Who is in?")
    private = await new_room("gm", encrypted=True, direct=True)
    # More than an import may have.
    sealed, keys = attachments.encrypt_attachment(OLD.encode() + b"\n" * 1_100_000)
    uploaded, _ = await people["gm"].client.upload(lambda *_: sealed, filesize=len(sealed))
    file = keys | {"url": uploaded.content_uri}
    await private.say("gm", "!bestiary", msgtype="m.file", filename="book.md", file=file)
    await private.hears("Added to your bestiary: 1")
    await room.say("gm", "!foe Cinder Wyrm")
    await room.hears("From your bestiary")
