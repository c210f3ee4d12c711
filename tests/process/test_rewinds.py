"""After the store goes back in time, a true card is posted and no old button ever works."""

import asyncio
import shutil

import pytest

from bot.chat import Input, Kind
from bot.runtime import platform_worker
from bot.store import backup, whole
from bot.store.inbox import Inbox
from bot.store.profiles import Profiles
from bot.text.spans import plain
from tests.support.servers import until
from tests.support.table import person
from tests.support.wire import Wire, working

TABLE = "test:table"
FIGHT = """gm: /fight classic rolls=auto deadline=1d
ann: /join Mira +40
gm: /foe Ogre, Wolf, Bat, Imp
gm: /begin"""
NOTICE = "My records have gone back"


@pytest.fixture(autouse=True)
def quick_ticks(monkeypatch):
    monkeypatch.setattr(platform_worker, "TICK_ALONE", 0.02)


async def play(wire, script):
    for line in script.splitlines():
        await wire.play(TABLE, line)
        await wire.settled(TABLE)


def offered(wire):
    """Every button of every card that there has been."""
    cards = [post for _, post in wire.calls if post.kind is Kind.CARD]
    return {button.data for post in cards for row in post.buttons for button in row}


async def tap(wire, data):
    id = f"{data} {wire.now()}"
    return await wire.dispatcher.handle(Input(id, TABLE, person("gm"), tap=data, metered=False))


async def none_works(wire, buttons):
    for _ in range(5):
        for data in buttons:
            assert not (await tap(wire, data)).ok, data
        await play(wire, "gm: /skip")


async def test_a_restore_posts_a_true_card_and_skips_no_one(redis, tmp_path):
    async with working(wire := Wire(), redis):
        await play(wire, f"{FIGHT}\nann: /effect")
        [menu] = (await wire.stored(TABLE)).menus
        await backup.save(redis, tmp_path / "copy", lambda *_: None)
        await play(wire, "gm: /skip\ngm: /skip\ngm: /skip")
    old, wire.ahead, wire.calls = offered(wire), 3 * 86400, []
    await backup.restore(redis, tmp_path / "copy", True, lambda *_: None)
    async with working(wire, redis):
        await until(lambda: offered(wire))
        await wire.timers_ring(TABLE)
        assert "Mira is up" in wire.card(TABLE) and len(wire.said(TABLE, NOTICE)) == 1
        assert menu not in (await wire.stored(TABLE)).menus
        await none_works(wire, old)


async def test_a_tap_that_comes_before_the_new_card_does_not_count(redis, tmp_path):
    async with working(wire := Wire(), redis):
        await play(wire, FIGHT)
        done = f"{(await wire.stored(TABLE)).stamp}:done #1"
        assert done in offered(wire)
        await backup.save(redis, tmp_path / "copy", lambda *_: None)
    await backup.restore(redis, tmp_path / "copy", True, lambda *_: None)
    assert not (await tap(wire, done)).ok


async def test_a_server_put_back_under_the_bot_is_noticed(server, redis, tmp_path, caplog):
    async with working(wire := Wire(), redis):
        await play(wire, FIGHT)
        shutil.copytree(files := server.folder / "appendonlydir", tmp_path / "copy")
        await play(wire, "gm: /skip\ngm: /skip")
        old = offered(wire)
        server.kill()
        shutil.copytree(tmp_path / "copy", files, dirs_exist_ok=True)
        server.start()
        await play(wire, "ann: /roll d6")
        await until(lambda: offered(wire) - old)
        assert "Mira is up" in wire.card(TABLE) and len(wire.said(TABLE, NOTICE)) == 1
        await none_works(wire, old)
    assert caplog.text.count("The store has lost writes") == 1


async def test_when_no_one_saw_it_put_back_a_later_cards_button_brings_a_true_card(redis):
    async with working(wire := Wire(), redis):
        await play(wire, FIGHT)
        earlier = await whole.read(redis, TABLE)
        await play(wire, "gm: /skip\ngm: /skip")
        old, last = offered(wire), (await wire.stored(TABLE)).stamp
        await whole.write(redis, TABLE, earlier)
        await tap(wire, f"{last}:done #1")
        await until(lambda: offered(wire) - old)
        assert [p.stamp for _, p in wire.calls if "Mira is up" in plain(p.text)][-1] > last
        await none_works(wire, old)


async def test_a_forgotten_tables_buttons_do_not_move_the_next_fight(redis):
    async with working(wire := Wire(), redis):
        await play(wire, f"{FIGHT}\ngm: /skip\ngm: /skip")
        old = offered(wire)
        wire.fetch = lambda *_: asyncio.sleep(0, "an admin")
        await play(wire, f"gm: /forget\ngm: /forget yes\n{FIGHT}")
        await none_works(wire, old)


async def test_a_backup_holds_the_updates_that_were_acknowledged_but_not_played(redis, tmp_path):
    waiting = [("telegram:-1", 7, '{"text": "/done Zoë"}'), ("telegram:-1", 10, "{}")]
    await Inbox(redis, "telegram").add(waiting)
    await backup.save(redis, tmp_path / "copy", lambda *_: None)
    await redis.ask("FLUSHALL")
    await backup.restore(redis, tmp_path / "copy", False, lambda *_: None)
    assert await Inbox(redis, "telegram").all() == waiting


async def test_a_restore_leaves_people_their_seats_at_newer_tables(redis, tmp_path):
    async with working(wire := Wire(), redis):
        await play(wire, "gm: /fight")
        await backup.save(redis, tmp_path / "copy", lambda *_: None)
        await wire.play("test:newer", "gm: /fight")
    await backup.restore(redis, tmp_path / "copy", True, lambda *_: None)
    assert (await Profiles(redis).load("test:gm")).seats == [TABLE, "test:newer"]
