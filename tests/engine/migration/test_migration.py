"""When a table is migrated, and what is refused."""

import asyncio
import json
from pathlib import Path

import msgspec
import pytest

from bot.chat import Input, Person
from bot.engine import migration, state
from bot.engine.migration import packing
from bot.inbound.dispatcher import Dispatcher
from bot.store import backup, keys, whole
from bot.store.outbox import Outboxes
from bot.text.spans import plain
from tests.samples.replay import lay_out
from tests.support.store import shared
from tests.support.table import Table

SAMPLES = Path(__file__).parents[2] / "samples"
NAME, GM = "terminal:#odyssey", Person("terminal:@gm", "gm")


def run(work):
    return shared().run(work)


@pytest.fixture(params=["2d00c81", "1ec38d9"])
def sample(request):
    return SAMPLES / request.param / "backup.jsonl"


@pytest.fixture
def store(sample):
    run(lay_out(redis := run(shared().empty_database()), sample))
    return redis


def say(store, text):
    return Dispatcher(store, None, None).handle(Input(text, NAME, GM, text))


def fields(store):
    return run(whole.read(store, NAME)).fields


def test_the_first_input_writes_the_document_and_every_step_in_todays_format(store):
    before = fields(store)
    assert state.load(before[b"doc"]).format == migration.FORMAT and fields(store) == before
    assert run(say(store, "/rules")).ok
    after = fields(store)
    assert after.keys() == before.keys() and migration.is_current(after[b"doc"])
    steps = [json.loads(packing.unpack(v)) for k, v in after.items() if k.startswith(b"step:")]
    assert len(steps) > 10
    for step in (step for step in steps if step["game"]):
        assert msgspec.convert(step["game"], state.Game, str_keys=True).fight


def test_workers_that_meet_it_at_once_lose_nothing(store):
    async def race():
        return await asyncio.gather(*(say(store, f"/foe {n}") for n in ("Bat", "Cat", "Rat")))

    assert all(outcome.ok for outcome in run(race()))
    assert run(say(store, "/undo 6")).ok


def test_a_damaged_step_costs_only_its_own_undo(store):
    run(store.ask("HSET", keys.of("table", NAME), "step:1", b"noise"))
    assert run(say(store, "/undo")).ok and fields(store)[b"step:1"] == b"noise"


@pytest.mark.parametrize("doc", [b'{"format":1}', b'{"format":1,"game":[]}', b'{"format":3}', b"["])
def test_what_cannot_be_migrated_is_left_as_it_is(store, doc):
    run(store.ask("HSET", keys.of("table", NAME), "doc", doc))
    before = fields(store)
    assert "left it as it is" in plain(run(say(store, "/fight")).reply)
    assert fields(store) == before


def test_waiting_posts_are_still_there_to_send(store):
    waiting = [parcel.post for parcel in run(Outboxes(store).settle(NAME))]
    assert waiting and all(waiting) and "2d6" in plain(waiting[0].text)


def test_a_backup_restores_and_plays_on(sample):
    store = run(shared().empty_database())
    assert run(backup.restore(store, sample, False, lambda *_: None)) > 10
    assert run(say(store, "/undo 3")).ok


def test_a_save_from_a_newer_whosup_is_listed_and_refused():
    table = Table("gm: /fight")
    run(table.dispatcher.profiles.save("test:gm", "den", b'{"format":99,"name":"Den"}'))
    assert "Den" in table.say("gm (private): /load").reply
    table.refuses("gm: /load Den", "newer whosup")


def test_nothing_is_written_as_a_release_would_open_it():
    """They refuse any table or export but of format 1, and a save that has no `foes`."""
    table = Table("gm: /fight\ngm: /foe Ogre ac=11\ngm: /save Den")
    export = table.play("gm (private): /export").posts[0].file[1]
    saved = run(table.dispatcher.profiles.saves("test:gm"))["den"]
    assert all(json.loads(written)["format"] > 1 for written in (table.doc, export, saved))
    assert "foes" not in json.loads(saved)


def test_an_old_save_keeps_its_foes_attacks_and_how_many_act_at_once():
    club = {"name": "club", "to_hit": "1d20+6", "damage": "2d8+4", "note": ""}
    ogres = {"kind": "Ogre", "count": 4, "group": 2, "ac": 11, "attacks": [club]}
    old = json.dumps({"format": 1, "name": "Den", "foes": [ogres]}).encode()
    table = Table("gm: /fight")
    run(table.dispatcher.profiles.save("test:gm", "den", old))
    table.play("gm: /load Den")
    ogre = table.creature("Ogre 4")
    stats = table.state.screen.stats(ogre)
    assert (ogre.at_once, stats.ac, [a.damage for a in stats.attacks]) == (2, 11, ["2d8+4"])
