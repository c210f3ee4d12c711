"""Maps as photos, and the GM's own picture, with the bot as a process."""

import asyncio

import pytest

from bot.store import keys
from tests.support.botapi import Refuse
from tests.support.group import Group, id_of
from tests.support.pictures import image, is_reddish
from tests.support.servers import until, whosup
from tests.support.store import all_is_sent

pytestmark = pytest.mark.slow

SETUP = "gm: /fight classic\nann: /join Mira +60\ngm: /foe Ogre"
LAID_OUT = SETUP + "\ngm: /map 8x6\ngm: /move Mira B2\ngm: /move Ogre F3"


def photos(group):
    return [message for message in group.messages if message.photo]


async def settled(group, redis):
    await until(lambda: all_is_sent(redis, group.table))
    return photos(group)


async def the_map(group, who="ann", **more):
    before = len(photos(group))
    await group.say(who, "/map", **more)
    return (await until(lambda: photos(group)[before:]))[0]


def sent_as(kind, api, file, size=None):
    id = f"file{len(api.files)}"
    api.files[id] = file
    about = {"file_id": id, "file_unique_id": id, "file_size": len(file) if size is None else size}
    if kind == "document":
        return {"document": about}
    thumbnail = {"file_id": "none", "file_unique_id": "none", "width": 90, "height": 60}
    return {"photo": [thumbnail, about | {"width": 1500, "height": 1000}]}


async def test_quick_moves_make_one_photo_which_is_swapped_while_it_is_in_sight(api, group, redis):
    await group.play(LAID_OUT)
    [photo] = await settled(group, redis)
    first = photo.photo
    assert (api.count("sendPhoto"), api.count("editMessageMedia")) == (1, 0)
    await group.say("gm", "/move Ogre G4")
    assert await settled(group, redis) == [photo] and photo.photo != first

    # Privacy mode hides these from the bot.
    await group.play("tom: ha\n" * 5 + "gm: /move Ogre H5")
    assert len(await settled(group, redis)) == 2
    del api.messages[group.id][photos(group)[-1].id]
    await group.say("gm", "/move Ogre H6")
    assert len(await settled(group, redis)) == 2
    assert (await the_map(group)).photo == photos(group)[1].photo


@pytest.mark.parametrize("trouble", ["hangs", "fails"])
async def test_no_card_waits_for_a_photo(api, group, trouble):
    failed = []

    def fail(method, _):
        if method == "sendPhoto":
            failed.append(method)
            raise Refuse(502, "")

    if trouble == "hangs":
        api.hung.add("sendPhoto")
    else:
        api.fault = fail
    await group.play(LAID_OUT + "\nann: /map")
    await until(lambda: api.hangs or failed)
    await group.play("gm: /begin\ngm: /next")
    await group.shows("Mira is up")
    assert api.hangs + len(failed) == 1, "the card came before the photo's second try"


@pytest.mark.parametrize(
    "refusal", [None, Refuse(403, "Forbidden: CHAT_SEND_PHOTOS_FORBIDDEN")], ids=["400", "403"]
)
async def test_a_chat_that_forbids_photos_gets_words(api, group, refusal):
    def refuse(method, _):
        if refusal and method == "sendPhoto":
            raise refusal

    api.fault = refuse
    api.no_photos.add(group.id)
    await group.play(LAID_OUT)
    await group.shows("Ogre")
    await group.say("ann", "/map")
    await until(lambda: [m for m in group.messages if not m.buttons and "F3" in m.text])
    assert not photos(group)


async def test_a_topics_map_stays_there_and_the_gms_is_private(api, bot):
    topic, private = Group(api, thread=7), Group(api, id_of("gm"))
    await topic.play(LAID_OUT)
    public = await the_map(topic)
    await private.play("gm: /foe Lich hidden\ngm: /move Lich H6")
    assert (await the_map(private, "gm")).photo != public.photo
    assert (await the_map(topic)).photo == public.photo


@pytest.mark.parametrize("kind", ["photo", "document", "reply"])
async def test_the_gms_picture_goes_under_the_grid(api, group, redis, kind):
    await group.play(SETUP)
    file = sent_as(kind, api, image())
    if kind == "reply":
        await group.say("gm", "/map 20x14", reply_to_message=group.message("gm", **file))
    else:
        await group.say("gm", caption="/map 20x14", **file)
    ours = await the_map(group)
    assert is_reddish(ours.photo)
    assert (await the_map(group, "gm", reply_to_message=ours.as_json())).photo == ours.photo


async def test_what_is_too_large_or_no_picture_is_refused(api, group):
    await group.play(SETUP)
    await group.say("ann", caption="/map 9x9", **sent_as("photo", api, image()))
    await group.say("gm", caption="/map 9x9", **sent_as("document", api, b"", 11 * 2**20))
    await group.hears("up to 10 MB")
    assert not api.count("getFile")
    await group.say("gm", caption="/map 9x9", **sent_as("document", api, bytes(11 * 2**20), 0))
    await until(lambda: sum("up to 10 MB" in m.text for m in group.messages) == 2)
    await group.say("gm", caption="/map 9x9", **sent_as("document", api, b"%PDF"))
    await group.hears("cannot read that file as a picture")


async def test_it_is_stored_once_outlives_undo_and_a_restore_and_is_forgotten(
    api, bot, group, redis, server, tmp_path
):
    async def backdrops():
        fields = await redis.ask("HGETALL", keys.of("table", group.table))
        return [value for value in fields.values() if b"JFIF" in value]

    async def run(*args):
        done = await asyncio.to_thread(whosup, tmp_path, *args, REDIS_URL=server.url)
        assert done.returncode == 0, done.stderr

    await group.play(SETUP)
    for size in ("9x9", "10x9"):
        await group.say("gm", caption=f"/map {size}", **sent_as("photo", api, image()))
    assert len(await backdrops()) == 1
    for blue in (100, 150, 200):
        await group.say(
            "gm", caption="/map 9x9", **sent_as("photo", api, image(colour=(0, 0, blue)))
        )
    assert len(await backdrops()) == 3
    await group.say("gm", caption="/map 9x9", **sent_as("photo", api, image()))
    await group.say("gm", caption="/map 9x9", **sent_as("photo", api, image(colour=(0, 99, 0))))
    await group.say("gm", "/undo")
    await settled(group, redis)
    await bot.stop()
    await run("backup", "all.jsonl")
    await redis.ask("DEL", keys.of("table", group.table))
    await run("restore", "all.jsonl", "--overwrite")
    bot.start()
    assert is_reddish((await the_map(group)).photo)
    api.admins[group.id].add(id_of("gm"))
    await group.play("gm: /forget\ngm: /forget yes")
    assert not await backdrops()
