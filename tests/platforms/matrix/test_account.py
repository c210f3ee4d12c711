"""Logging in, the device, and its keys."""

import json
import re
import shutil
import sqlite3
from base64 import b64encode
from contextlib import closing

import nio
import pytest
from aiohttp import web
from Crypto.PublicKey import ECC
from Crypto.Signature import eddsa

from tests.platforms.matrix.scripts import OGRE_IS_UP
from tests.support.matrix import PASSWORD, Person, register
from tests.support.servers import free_port, until

pytestmark = pytest.mark.slow

APPROVAL = "https://account.example.org/?action=org.matrix.cross_signing_reset"
# As Synapse answers when it leaves accounts to the Matrix Authentication Service.
NEEDS_APPROVAL = {
    "session": "dummy",
    "flows": [{"stages": ["m.oauth"]}],
    "params": {"m.oauth": {"url": APPROVAL}},
}


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data/matrix"


def session_in(folder):
    return json.loads((folder / "session.json").read_text())


async def signed_devices(person, user):
    keys = await person.call("POST", "/keys/query", {"device_keys": {user: []}})
    [signer] = keys["self_signing_keys"][user]["keys"]
    devices = keys["device_keys"][user]
    return {id: signer in device["signatures"][user] for id, device in devices.items()}


async def use_up_a_key(gateway, room, folder):
    """As a client does to open a session. The bot then uploads another."""
    uploads, device = gateway.count("/keys/upload"), session_in(folder)["device"]
    wanted = {room.bot: {device: "signed_curve25519"}}
    await room.host.call("POST", "/keys/claim", {"one_time_keys": wanted})
    await room.say("gm", "Chatter, which ends the poll in flight.")
    await until(lambda: gateway.count("/keys/upload") > uploads)


async def test_a_token_that_expires_gives_way_to_one_for_the_same_device(
    gateway, start_bot, settings, new_room, people
):
    async def short_lived(request):
        login = await request.json() | {"refresh_token": True}
        return await gateway.forward(request, json.dumps(login))

    gateway.on("POST .*/login", short_lived, times=1)
    start_bot(**settings)
    room = await new_room("gm", encrypted=True)
    await room.play(OGRE_IS_UP)
    await room.shows("Ogre is up")
    await until(lambda: gateway.count("POST .*/login") == 2, 60)
    await room.say("gm", "!go")
    await room.shows("Ogre is acting")
    assert list((await signed_devices(people["gm"], room.bot)).values()) == [True]


async def test_a_token_that_expires_during_a_send(gateway, bot, new_room, people, folder):
    room = await new_room("gm", encrypted=True)
    token, expired = session_in(folder)["token"], False

    async def expire(request):
        nonlocal expired
        expired |= "/send/" in request.path
        if expired and token in request.headers.get("Authorization", ""):
            why = {"errcode": "M_UNKNOWN_TOKEN", "error": "Expired", "soft_logout": True}
            return web.json_response(why, status=401)
        return None

    gateway.on("", expire)
    await room.say("gm", "!fight")
    await room.shows("Who is in?")
    assert list(await signed_devices(people["gm"], room.bot)) == [session_in(folder)["device"]]


async def test_an_older_key_store_is_found_and_gives_way(gateway, bot, new_room, folder, run):
    room = await new_room("gm")
    await bot.stop()
    older, first = shutil.copytree(folder, folder.with_name("older")), session_in(folder)["device"]
    bot.start()
    await use_up_a_key(gateway, room, folder)
    await room.play(OGRE_IS_UP)
    await room.shows("Ogre is up")
    assert "key store" not in (await run("check")).stdout
    await bot.stop()
    shutil.copytree(older, folder, dirs_exist_ok=True)

    assert "key store is older than" in (await run("check")).stdout
    by_token = {"MATRIX_PASSWORD": "", "MATRIX_ACCESS_TOKEN": session_in(folder)["token"]}
    assert (await run("check", **by_token)).returncode == 1
    bot.start()
    await room.say("gm", "!go")
    await room.shows("Ogre is acting")
    assert session_in(folder)["device"] != first


async def test_a_key_store_that_the_server_rejects_gives_way(
    gateway, start_bot, settings, account, new_room, folder
):
    bot = start_bot(**settings, MATRIX_ACCESS_TOKEN=account["access_token"])
    room = await new_room("gm")
    await bot.stop()
    older = shutil.copytree(folder, folder.with_name("older"))
    bot.start()
    await use_up_a_key(gateway, room, folder)
    await room.play(OGRE_IS_UP)
    await room.shows("Ogre is up")
    await bot.stop()
    shutil.copytree(older, folder, dirs_exist_ok=True)
    # Its age is hidden, as that of a store from before uploads were counted would be.
    with closing(sqlite3.connect(next(folder.glob("*.db")))) as store:
        store.execute("PRAGMA user_version = 99")
    bot.start()
    await use_up_a_key(gateway, room, folder)
    await until(lambda: session_in(folder)["device"] != account["device_id"])
    second = session_in(folder)["device"]
    await room.say("gm", "!go")
    await room.shows("Ogre is acting")
    assert "rejected" in bot.output and "not answering" not in bot.output

    await bot.stop()
    bot.start()
    await room.say("gm", "!release")
    await room.shows("Ogre is up")
    assert session_in(folder)["device"] == second, "the old token is not tried again"


async def test_a_kill_during_a_key_upload_does_not_cost_the_device(gateway, bot, new_room, folder):
    room, killed = await new_room("gm"), []
    device = session_in(folder)["device"]

    async def die_before_the_answer(request):
        answer = await gateway.forward(request)
        killed.append(bot.kill())
        return answer

    gateway.on("/keys/upload", die_before_the_answer, times=1)
    await use_up_a_key(gateway, room, folder)
    await until(lambda: killed)
    bot.start()
    await use_up_a_key(gateway, room, folder)
    await room.play(OGRE_IS_UP)
    await room.shows("Ogre is up")
    assert session_in(folder)["device"] == device


async def test_check_finds_a_damaged_key_store(bot, folder, run):
    await until(lambda: "Serving Matrix" in bot.output)
    await bot.stop()
    next(folder.glob("*.db")).write_bytes(b"\0" * 5000)
    assert "key store is damaged" in (await run("check")).stdout


async def test_cross_signing_that_needs_approval_says_where_and_waits(
    gateway, bot, people, account, folder, run
):
    await until(lambda: "Serving Matrix" in bot.output)
    await bot.stop()
    shutil.rmtree(folder)
    gateway.answer("/device_signing/upload", 401, NEEDS_APPROVAL)
    assert APPROVAL in (await run("check")).stdout
    bot.start()
    await until(lambda: APPROVAL in bot.output)
    assert "MATRIX_PASSWORD" not in bot.output
    gateway.rules.clear()

    async def is_signed():
        devices = await signed_devices(people["gm"], account["user_id"])
        return devices[session_in(folder)["device"]]

    await until(is_signed)
    assert bot.output.count(APPROVAL) == 1


async def test_two_accounts_on_one_data_folder_keep_their_own_devices(synapse, run, tmp_path):
    other = await register(synapse, "other")
    as_other = {
        "MATRIX_USER": other["user_id"][1:].partition(":")[0],
        "REDIS_URL": f"redis://127.0.0.1:{free_port()}",
    }

    async def device(**changes):
        return re.search(r"device (\w+)", (await run("check", **changes)).stdout)[1]

    ours, theirs = await device(), await device(**as_other)
    assert (await device(), await device(**as_other)) == (ours, theirs)


async def signing_keys(person, user):
    keys = await person.call("POST", "/keys/query", {"device_keys": {user: []}})
    return keys["master_keys"][user]["keys"], keys["self_signing_keys"][user]["keys"]


async def cross_sign_as_a_client(owner):
    """As Element does when someone first signs in, or resets their identity."""
    master, own = (ECC.generate(curve="ed25519") for _ in range(2))

    def unpadded(data):
        return b64encode(data).decode().rstrip("=")

    def described(key, usage):
        public = unpadded(key.public_key().export_key(format="raw"))
        return {"user_id": owner.id, "usage": [usage], "keys": {f"ed25519:{public}": public}}

    keys = {
        "master_key": described(master, "master"),
        "self_signing_key": described(own, "self_signing"),
    }
    signed = nio.Api.to_canonical_json(keys["self_signing_key"]).encode()
    [id] = keys["master_key"]["keys"]
    signature = unpadded(eddsa.new(master, "rfc8032").sign(signed))
    keys["self_signing_key"]["signatures"] = {owner.id: {id: signature}}
    login = {"type": "m.login.password", "user": owner.id, "password": PASSWORD}
    assert await owner.call("POST", "/keys/device_signing/upload", keys | {"auth": login}) == {}


@pytest.mark.parametrize("made", ["before the first start", "in place of the bot's"])
async def test_cross_signing_keys_that_a_client_made_are_never_replaced(
    synapse, gateway, start_bot, settings, account, new_room, run, tmp_path, made
):
    if made == "in place of the bot's":
        bot = start_bot(**settings)
        await until(lambda: "Serving Matrix" in bot.output)
        await bot.stop()
    owner = Person(synapse, account, tmp_path)
    try:
        await cross_sign_as_a_client(owner)
        theirs = await signing_keys(owner, owner.id)
        uploads = gateway.count("/device_signing/upload")
        checked = await run("check")
        assert checked.returncode == 0 and "that I did not make" in checked.stdout
        bot = start_bot(**settings)
        room = await new_room("gm", encrypted=True)
        await room.play(OGRE_IS_UP)
        await room.shows("Ogre is up")
        assert bot.output.count("that I did not make") == 1
        assert await signing_keys(owner, owner.id) == theirs
        assert gateway.count("/device_signing/upload") == uploads
    finally:
        await owner.close()


async def test_keys_that_an_earlier_release_made_are_still_known_as_the_bots(
    gateway, start_bot, settings, account, people, folder
):
    # That release left no record of them on the homeserver.
    gateway.answer("PUT .*/whosup.signing", 200, {})
    bot = start_bot(**settings)
    for starts in (1, 2):
        await until(lambda starts=starts: bot.output.count("Serving Matrix") == starts)
        await bot.stop()
        gateway.rules.clear()
        if starts == 2:
            shutil.rmtree(folder)
        bot.start()
    await until(lambda: bot.output.count("Serving Matrix") == 3)
    assert (await signed_devices(people["gm"], account["user_id"]))[session_in(folder)["device"]]
