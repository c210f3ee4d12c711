"""Messages that are not plain text: a caption counts, a file's name does not, and none is lost."""

import pytest

from tests.platforms.matrix.scripts import OGRE_IS_UP
from tests.support.servers import until
from tests.support.store import stored

pytestmark = pytest.mark.slow

URL = "mxc://localhost/nothing"
MEDIA = ("m.image", "m.video", "m.audio", "m.file")
# Each has words that would be obeyed, if they were taken for the sender's own.
UNREADABLE = [
    *(("m.room.message", {"msgtype": kind, "body": "!end", "url": URL}) for kind in MEDIA),
    ("m.room.message", {"msgtype": "m.image", "body": "!end", "filename": "!end", "url": URL}),
    ("m.room.message", {"msgtype": "m.location", "body": "!end", "geo_uri": "geo:0,0"}),
    ("m.room.message", {"msgtype": "org.example.new", "body": "!end"}),
    ("m.room.message", {"msgtype": "m.text", "body": "!end", "formatted_body": 7}),
    ("m.sticker", {"body": "!end", "url": URL, "info": {}}),
    ("org.matrix.msc3381.poll.start", {"org.matrix.msc1767.text": "!end"}),
]


def answers_to(room, words):
    return [
        m.first["m.relates_to"]["m.in_reply_to"]["event_id"]
        for m in room.messages
        if words in m.text
    ]


async def test_a_caption_counts_and_a_files_name_answers_no_question(bot, new_room, redis):
    room = await new_room("gm", encrypted=True)
    await room.say("gm", "!fight")
    for kind in MEDIA:
        await room.say("gm", f"!foe {kind[2:]}", msgtype=kind, filename="ogre.bin", url=URL)
    await room.say("gm", "!foe")
    reply = {"m.relates_to": {"m.in_reply_to": {"event_id": (await room.asks("Name the foe")).id}}}
    await room.say("gm", "whosup-table.json", msgtype="m.file", url=URL, **reply)
    await room.hears("!import")
    await room.say("gm", "Bat", msgtype="m.image", filename="bat.png", url=URL, **reply)
    await room.shows("Bat")
    names = [c.name.lower() for c in (await stored(redis, room.table)).game.fight.creatures]
    assert names == ["image", "video", "audio", "file", "bat"]


@pytest.mark.parametrize("where", ["in reply", "in private"])
async def test_what_cannot_be_read_is_answered_if_it_is_for_the_bot(bot, new_room, where):
    table = await new_room("gm", encrypted=True)
    await table.play(OGRE_IS_UP)
    reply = {"m.relates_to": {"m.in_reply_to": {"event_id": (await table.shows("Ogre is up")).id}}}
    room, how = (table, reply) if where == "in reply" else (await new_room("gm", direct=True), {})
    for kind, content in UNREADABLE:
        await table.host.send(table.id, content, kind)
    await room.say("gm", "!end", msgtype="m.notice", **how)
    sent = [await room.host.send(room.id, content | how, kind) for kind, content in UNREADABLE]
    await table.say("gm", "!go")
    await table.shows("Ogre is acting")
    await until(lambda: len(answers_to(room, "I read only text")) >= len(sent))
    assert answers_to(room, "I read only text") == sent


async def test_each_undecryptable_message_in_private_is_answered_under_an_allow_list(
    start_bot, settings, new_room, people
):
    start_bot(**settings, WHOSUP_ALLOW=people["gm"].id)
    room = await new_room("gm", encrypted=True, direct=True)
    shut = {
        "algorithm": "m.megolm.v1.aes-sha2",
        "ciphertext": "AAAA",
        "device_id": "GONE",
        "sender_key": "lost",
        "session_id": "lost",
    }
    for number in range(2):
        await room.host.call("PUT", f"/rooms/{room.id}/send/m.room.encrypted/{number}", shut)
    await until(lambda: sum("could not decrypt" in m.text for m in room.messages) == 2)
