"""The real process, against a real Synapse."""

import asyncio
import json
import shutil
import stat

import nio
import pytest
from nio.crypto import attachments

from bot.platforms.terminal import fight_as_json
from tests.platforms.matrix.scripts import MIRA_IS_UP
from tests.support import matrix
from tests.support.group import Group, id_of
from tests.support.matrix import Room
from tests.support.servers import free_port, until, whosup
from tests.support.store import all_is_sent, stored


@pytest.mark.parametrize(
    "encrypted", [True, pytest.param(False, marks=pytest.mark.slow)], ids=["encrypted", "plain"]
)
async def test_a_whole_fight_by_reactions(bot, new_room, people, redis, encrypted):
    room = await new_room(encrypted=encrypted)
    await room.hears("!fight opens one")
    await room.play("gm: !fight dc=1\nann: !join Mira +5\ngm: !foe Ogre\ngm: !minions 5 Goblin")
    await room.shows("Goblin 1–5")
    await room.react("tom", "🙋")
    await room.react("gm", "⚔️")
    assert (await room.shows("seize the initiative?")).pinged == [
        people["ann"].id,
        people["tom"].id,
    ]
    await room.react("ann", "🎲")
    await room.react("tom", "🙅")
    await room.shows("Mira is up")
    await until(lambda: room.card.reactions == ["✅"] and all_is_sent(redis, room.table))
    await asyncio.sleep(0.5)
    before = len(room.from_the_bot)
    await room.react("ann", "✅")
    await room.shows("1️⃣")
    await until(lambda: sum("whosup.card" in m.now for m in room.messages) == 1)
    assert room.card.reactions == ["1️⃣", "2️⃣"]
    assert len(room.from_the_bot) - before <= 4
    await room.react("gm", "2\u20e3")
    await until(lambda: "Goblin 1–4 are acting" in room.card.text and "✅" in room.card.reactions)
    for who, emoji, then in (
        ("gm", "✅", "tom is up"),
        ("tom", "✋", "tom is up"),
        ("tom", "✅", "Ogre or Goblin 5"),
        ("gm", "1️⃣", "Ogre is acting"),
        ("gm", "✅", "Goblin 5 is up"),
        ("gm", "✅", "round 2"),
    ):
        await room.react(who, emoji)
        await room.shows(then)
    await room.say("gm", "/end")
    await room.hears("is over after 2 rounds")
    on_the_wire = await people["gm"].call("GET", f"/rooms/{room.id}/messages?dir=b&limit=200")
    assert ("Goblin" in json.dumps(on_the_wire)) != encrypted


@pytest.mark.parametrize("encrypted", [True, False], ids=["encrypted", "plain"])
@pytest.mark.slow
async def test_sixty_messages_while_down_are_each_handled_once(bot, new_room, redis, encrypted):
    room = await new_room(encrypted=encrypted)
    await room.play(MIRA_IS_UP)
    card = await room.shows("Mira is up")
    bot.kill()
    for _ in range(60):
        await room.say("gm", "!minions 1 Rat")
    await room.react("ann", "✅", card.id)
    bot.start()

    async def some_are_handled():
        return "Rat" in (await stored(redis, room.table)).game.fight.last_of_kind

    await until(some_are_handled)
    bot.kill()
    bot.start()
    assert "Rat 1–60" in (await room.shows("gm: who goes")).text
    assert sum(m.first["body"].startswith("⚔️ gm") for m in room.messages) == 1


@pytest.mark.slow
async def test_under_the_default_rate_limit_the_ping_goes_first(synapse, start_bot, people):
    limited = await matrix.register(synapse, "whosup", limited=True)
    start_bot(MATRIX_HOMESERVER=synapse.url, MATRIX_ACCESS_TOKEN=limited["access_token"])
    room = await Room.create(people, limited["user_id"])
    await room.play(MIRA_IS_UP + "\ntom: !rules" * 12)
    await room.shows("Mira is up")
    await until(lambda: len(room.from_the_bot) >= 10)
    for line, up in (("ann: !go\nann: !done", "gm"), ("gm: !go Ogre\ngm: !done", "tom")):
        before = len(room.from_the_bot)
        await room.play(line)
        card = await until(lambda up=up: room.card.pinged == [people[up].id] and room.card)
        assert card.id in [event["event_id"] for event in room.from_the_bot[before : before + 2]]


@pytest.mark.slow
async def test_names_that_look_like_html_or_a_room_mention_stay_text(bot, new_room, people):
    room = await new_room()
    await people["ann"].client.set_displayname("<i>@room</i>")
    # The homeserver takes a new name to each room in the background.
    seen = room.host.client.rooms
    await until(lambda: seen[room.id].user_name(people["ann"].id) == "<i>@room</i>")
    await room.play(
        "gm: !fight\nann: !join <b>x\nann: !join @room\nann: !join Sir_Bob<3\ngm: !begin yes"
    )
    card = await room.shows("seize")
    assert all(name in card.text for name in ("<b>x", "@room", "Sir_Bob<3", "<i>@room</i>"))
    assert "&lt;b&gt;x" in card.now["formatted_body"] and "<i>" not in card.now["formatted_body"]
    assert card.first["m.mentions"] == {"user_ids": [people["ann"].id]}
    assert all("room" not in event["content"].get("m.mentions", {}) for event in room.from_the_bot)


@pytest.mark.slow
async def test_history_edits_notices_and_chatter_are_not_obeyed(bot, new_room, account, redis):
    room = await new_room(with_bot=False)
    await room.play("tom: !fight Old\ntom: !end")
    await room.host.client.room_invite(room.id, account["user_id"])
    await room.hears("!fight opens one")
    first = await room.say("gm", f"{account['user_id']}: !fight New")
    card = await room.shows("New")
    await room.say("gm", "!end", msgtype="m.notice")
    await room.say("gm", "!end", **{"m.relates_to": {"rel_type": "m.replace", "event_id": first}})
    await room.say("gm", "!weather", **{"m.relates_to": {"m.in_reply_to": "nonsense"}})
    await room.react("tom", "❤️")
    await room.react("tom", "🎲", first)
    reply = {"m.relates_to": {"m.in_reply_to": {"event_id": card.id}}}
    await room.say("gm", "> <@someone:localhost> !end\n\n!foe Ogre", **reply)
    await room.shows("• Ogre")
    assert len(room.messages) == 2
    assert (await stored(redis, room.table)).fights == 1


@pytest.mark.slow
async def test_a_refused_reaction_is_answered_once_and_a_deleted_card_returns(bot, new_room):
    room = await new_room()
    await room.play(MIRA_IS_UP)
    card = await room.shows("Mira is up")
    for emoji in "✋✅🎲":
        await room.react("tom", emoji)
    await room.hears("tom: Mira is played by ann")
    await room.host.client.room_redact(room.id, card.id)
    await until(lambda: room.card.id != card.id)
    assert sum(message.text.startswith("tom: ") for message in room.messages) == 1


@pytest.mark.slow
async def test_a_thread_is_a_table_of_its_own(bot, new_room):
    room = await new_room(encrypted=True)
    thread = Room(room.id, room.people, room.bot, thread=await room.say("gm", "Meanwhile, below…"))
    await thread.play(MIRA_IS_UP)
    card = await thread.shows("Mira is up")
    await bot.stop()
    bot.start()
    await thread.react("ann", "✅", card.id)
    await thread.shows("gm: who goes")
    assert room.card is None


@pytest.mark.slow
async def test_creators_and_moderators_are_chat_admins(bot, new_room, people):
    room = await new_room()
    await room.play("ann: !fight pin=on\ntom: !gm")
    await room.hears("can change who is GM")
    path = f"/rooms/{room.id}/state/m.room.power_levels"
    levels = await people["gm"].call("GET", path)
    assert people["gm"].id not in levels["users"], "a version 12 room"
    await people["gm"].call("PUT", path, levels | {"users": {people["tom"].id: 50, room.bot: 50}})
    await room.play("tom: !gm\ngm: !gm")
    pill = f'!gm remove <a href="https://matrix.to/#/{people["ann"].id}">Annie A</a>'
    await room.say("gm", "!gm remove Annie A", format="org.matrix.custom.html", formatted_body=pill)
    for news in ("tom is now a GM", "gm is now a GM", "ann is no longer a GM"):
        await room.hears(news)
    await room.play("gm: !foe Ogre\ngm: !begin")
    card = await room.shows("Ogre is up")

    async def is_pinned():
        return await people["gm"].call("GET", f"/rooms/{room.id}/state/m.room.pinned_events") == {
            "pinned": [card.id]
        }

    await until(is_pinned)


@pytest.mark.slow
async def test_the_fight_follows_a_room_upgrade(bot, new_room, people):
    room = await new_room("gm")
    await room.play("gm: !fight\ngm: !foe Ogre, Bat\ngm: !begin")
    await room.shows("Ogre or Bat")
    upgrade = await people["gm"].call("POST", f"/rooms/{room.id}/upgrade", {"new_version": "12"})
    successor = Room(upgrade["replacement_room"], room.people, room.bot)
    await people["gm"].client.room_invite(successor.id, room.bot)
    await successor.shows("Ogre or Bat")
    await successor.react("gm", "2️⃣")
    await successor.shows("Bat is acting")


@pytest.mark.slow
async def test_the_private_chat_and_an_export_from_telegram(
    api, start_bot, settings, new_room, people
):
    start_bot(**settings, **api.settings)
    group = Group(api)
    await group.play(MIRA_IS_UP.replace("!", "/") + "\ngm: /export")
    exported = (await Group(api, id_of("gm")).hears("secrets and all")).file
    room = await new_room(encrypted=True)
    await room.say("gm", "!gm")
    await room.hears("is now a GM")
    private = await new_room("gm", encrypted=True, direct=True)
    sealed, keys = attachments.encrypt_attachment(exported)
    uploaded, _ = await people["gm"].client.upload(lambda *_: sealed, filesize=len(sealed))
    file = await private.say(
        "gm", "table.json", msgtype="m.file", file=keys | {"url": uploaded.content_uri}
    )
    await private.say("gm", "!import", **{"m.relates_to": {"m.in_reply_to": {"event_id": file}}})
    await room.shows("gm: Mira is up")
    await room.say("gm", "!give Mira ann")
    assert (await room.shows("ann: Mira is up")).pinged == [people["ann"].id]
    await private.play("gm: !foe Lurker hidden\ngm: !status")
    await private.hears("🔒 Hidden")
    await room.say("gm", "!export")
    sent = (await private.hears("secrets and all")).now["file"]
    body = (await people["gm"].client.download(sent["url"])).body
    assert b"Lurker" in attachments.decrypt_attachment(
        body, sent["key"]["k"], sent["hashes"]["sha256"], sent["iv"]
    )
    assert not any("Lurker" in message.text for message in room.messages)


@pytest.mark.slow
async def test_it_logs_in_once_cross_signs_and_gets_over_a_lost_key_store(
    bot, new_room, people, account, tmp_path
):
    async def signed_devices():
        keys = await people["gm"].call("POST", "/keys/query", {"device_keys": {room.bot: []}})
        [signer] = keys["self_signing_keys"][room.bot]["keys"]
        devices = keys["device_keys"][room.bot]
        return {id: signer in device["signatures"][room.bot] for id, device in devices.items()}

    room = await new_room(encrypted=True)
    await room.play(MIRA_IS_UP)
    await room.shows("Mira is up")
    await bot.stop()
    bot.start()
    await room.say("ann", "!go")
    await room.shows("Mira is acting")
    [(first, is_signed)] = (await signed_devices()).items()
    assert is_signed
    folder = tmp_path / "data/matrix"
    assert {stat.S_IMODE(file.stat().st_mode) for file in folder.iterdir()} == {0o600}

    await bot.stop()
    for store in folder.glob("*.db"):
        store.unlink()
    await room.say("ann", "!release")
    bot.start()
    await room.hears("ann: I could not decrypt that")
    assert "key store is lost" in bot.output
    await room.say("ann", "!done")
    await room.shows("gm: who goes")

    await bot.stop()
    shutil.rmtree(folder)
    bot.start()
    await until(lambda: bot.output.count("Serving Matrix") == 4)
    assert sorted((await signed_devices()).values()) == [False, False, True]
    assert first in await signed_devices()


@pytest.mark.slow
async def test_each_mistake_gets_one_plain_line(settings, account, start_bot, run, tmp_path):
    wrong = await run("run", MATRIX_PASSWORD="not it")
    assert (wrong.returncode, wrong.stderr.count("\n")) == (1, 1)
    assert "refused MATRIX_USER and MATRIX_PASSWORD" in wrong.stderr
    assert (
        "cannot reach a Matrix"
        in (await run("check", MATRIX_HOMESERVER=f"http://127.0.0.1:{free_port()}")).stdout
    )
    assert f"ok    Matrix: {account['user_id']}" in (await run("check")).stdout

    by_token = {"MATRIX_PASSWORD": "", "MATRIX_ACCESS_TOKEN": account["access_token"]}
    bot = start_bot(**settings | by_token)
    await until(lambda: "Serving Matrix" in bot.output)
    await bot.stop()
    shutil.rmtree(tmp_path / "data/matrix")
    assert "Restore that folder" in (await run("check", **by_token)).stdout
    assert "Restore that folder" in (await run("run", **by_token)).stderr


@pytest.mark.slow
async def test_one_platform_being_down_does_not_stop_the_other(api, start_bot, settings, new_room):
    bot = start_bot(
        **settings | api.settings | {"TELEGRAM_API_URL": f"http://127.0.0.1:{free_port()}"}
    )
    await (await new_room()).hears("!fight opens one")
    assert await bot.stop() == 0 and "cannot reach Telegram" in bot.output
    start_bot(**settings | api.settings | {"MATRIX_HOMESERVER": f"http://127.0.0.1:{free_port()}"})
    await Group(api).play("gm: /fight")
    await Group(api).shows("Who is in?")


@pytest.mark.slow
async def test_invitations_from_outside_the_allow_list_are_declined(
    start_bot, settings, new_room, people
):
    start_bot(**settings, WHOSUP_ALLOW=people["gm"].id)
    unwelcome = await new_room("tom", with_bot=False)
    await people["tom"].client.room_invite(unwelcome.id, unwelcome.bot)
    await until(
        lambda: any(
            isinstance(e, nio.RoomMemberEvent) and e.membership == "leave"
            for _, e in people["tom"].events
        )
    )
    room = await new_room()
    await room.say("tom", "!fight")
    await room.shows("Who is in?")


@pytest.mark.slow
async def test_one_script_ends_the_same_on_all_three_platforms(
    api, start_bot, settings, new_room, redis, server, tmp_path
):
    script = (
        MIRA_IS_UP.replace("!", "/")
        + """
        ann: /done
        gm: /done Goblin 3
        gm: /kill Goblin 1-2
        tom: /ready: I hold the door.
        gm: /effect Ogre: Slowed 2
        gm: /skip Ogre
        gm: /undo
        ann: /go
        gm: /go Ogre
    """
    )
    start_bot(**settings, **api.settings)
    group, room = Group(api), await new_room(encrypted=True)
    await group.play(script)
    await room.play(script)
    await room.shows("Ogre (Slowed) is acting")
    whosup(tmp_path, "play", "--table", "same", stdin=script, REDIS_URL=server.url)
    ends = []
    for table in (group.table, room.table, "terminal:#same"):
        state = await stored(redis, table)
        state.game.fight.seed, state.game.fight.players = "", []
        fight = repr(state.game.fight)
        for user in state.members:
            fight = fight.replace(user, state.name_of(user))
        ends.append((fight, len(state.steps), fight_as_json(state)))
    assert ends[0] == ends[1] == ends[2]
    assert ends[0][2]["acting"] == ["Ogre"]
