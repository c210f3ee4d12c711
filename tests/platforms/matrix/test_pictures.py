"""Maps as images, and the GM's own picture, against a real Synapse."""

import asyncio
from io import BytesIO

import pytest
from aiohttp import web
from nio.crypto import attachments
from PIL import Image

from tests.support.pictures import image, is_reddish
from tests.support.servers import until
from tests.support.store import all_is_sent

pytestmark = pytest.mark.slow

SETUP = "gm: !fight classic\nann: !join Mira +60\ngm: !foe Ogre"
LAID_OUT = SETUP + "\ngm: !map 8x6\ngm: !move Mira B2\ngm: !move Ogre F3"


def images(room):
    return [message.now for message in room.messages if message.now["msgtype"] == "m.image"]


async def opened(room, content):
    sealed = content.get("file")
    body = (await room.host.client.download((sealed or content)["url"])).body
    if not sealed:
        return body
    assert "url" not in content and b"PNG" not in body[:8]
    secrets = sealed["key"]["k"], sealed["hashes"]["sha256"], sealed["iv"]
    return attachments.decrypt_attachment(body, *secrets)


async def send_a_file(room, caption, file, encrypted=False, **more):
    sent, key = await room.host.client.upload(BytesIO(file), encrypt=encrypted, filesize=len(file))
    where = {"file": key | {"url": sent.content_uri}} if key else {"url": sent.content_uri}
    await room.say("gm", caption, **{"msgtype": "m.image", "filename": "cave.jpg"} | where | more)


@pytest.mark.parametrize("encrypted", [True, False], ids=["encrypted", "plain"])
async def test_the_gms_picture_comes_back_under_the_grid(bot, new_room, redis, gateway, encrypted):
    room = await new_room(encrypted=encrypted)
    await room.play(SETUP)
    await send_a_file(room, "!map 20x14", image(), encrypted)
    await room.play("gm: !move Mira B2\ngm: !move Ogre F3")
    await until(lambda: images(room))
    await until(lambda: all_is_sent(redis, room.table))
    [content] = images(room)
    png = await opened(room, content)
    width, height = Image.open(BytesIO(png)).size
    assert is_reddish(png) and ("file" in content) == encrypted
    assert content["info"] == {"mimetype": "image/png", "size": len(png), "w": width, "h": height}
    assert content["filename"] == "map.png" and content["m.mentions"] == {}
    assert gateway.count("/media/v3/upload") == 1

    await room.reply("gm", "!map", room.messages[-1].id)
    await until(lambda: len(images(room)) == 2)


async def test_what_is_too_large_or_no_picture_is_refused(bot, new_room, gateway):
    room = await new_room("gm")
    await room.say("gm", "!fight")
    await send_a_file(room, "!map 9x9", b"x", info={"size": 11 * 2**20})
    await room.hears("up to 10 MB")
    assert not gateway.count("/download/")
    await send_a_file(room, "!map 9x9", bytes(11 * 2**20), info="nonsense")
    await until(lambda: sum("up to 10 MB" in m.text for m in room.messages) == 2)
    await send_a_file(room, "!map 9x9", b"%PDF", msgtype="m.file")
    await room.hears("cannot read that file as a picture")


async def test_no_card_waits_for_an_upload_and_a_refused_one_gives_words(bot, new_room, gateway):
    freed = asyncio.Event()

    async def refuse(request):
        await freed.wait()
        return web.json_response({"errcode": "M_FORBIDDEN"}, status=403)

    gateway.on(upload := "/media/v3/upload", refuse)
    room = await new_room()
    await room.play(LAID_OUT + "\nann: !map")
    await until(lambda: gateway.count(upload))
    await room.play("gm: !begin\ngm: !next")
    await room.shows("Mira is up")
    assert gateway.count(upload) == 1, "it did not wait for the call to time out"
    said = len(room.messages)
    freed.set()
    await until(lambda: any("F3" in m.text for m in room.messages[said:]))
    assert not images(room)
