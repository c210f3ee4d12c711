"""Races, backups, and what earlier releases stored."""

import asyncio
from pathlib import Path

import pytest

from bot.chat import Input, Kind
from bot.inbound.dispatcher import Dispatcher
from bot.store.outbox import Outboxes, Receipt, Sent
from tests.support.servers import Cluster, whosup
from tests.support.store import stored
from tests.support.table import person
from tests.support.wire import Wire

SAMPLES = Path(__file__).parents[1] / "samples"
TABLE = "test:table"


def worker(redis):
    return Dispatcher(redis, Wire(), lambda table, parcels: None)


def said(number, who, text):
    return Input(str(number), TABLE, person(who), text)


async def test_two_gms_changing_different_foes_in_the_same_instant_both_stand(redis):
    await worker(redis).handle(said(0, "gm", "/fight\n/minions 20 Rat"))
    kills = (worker(redis).handle(said(n, "gm", f"/kill Rat {n}")) for n in range(1, 21))
    assert all(outcome.ok for outcome in await asyncio.gather(*kills))
    assert not (await stored(redis, TABLE)).game.fight.standing()


async def test_twenty_workers_claiming_one_turn_have_one_winner(redis):
    await worker(redis).handle(said("open", "gm", "/fight dc=1 rolls=auto"))
    for n in range(20):
        await worker(redis).handle(said(f"join {n}", f"p{n}", f"/join Hero{n}x"))
    await worker(redis).handle(said("begin", "gm", "/begin yes"))
    claims = await asyncio.gather(
        *(worker(redis).handle(said(n, f"p{n}", "/go")) for n in range(20))
    )
    assert sum(outcome.ok for outcome in claims) == 1


async def test_one_input_given_to_many_workers_counts_once(redis):
    await worker(redis).handle(said(0, "gm", "/fight"))
    outcomes = await asyncio.gather(
        *(worker(redis).handle(said(1, "gm", "/minions 1 Rat")) for _ in range(9))
    )
    assert sum(outcome is not None for outcome in outcomes) == 1


async def delivered_card(redis):
    await worker(redis).handle(said(0, "gm", "/fight\n/foe Ogre"))
    [card] = [q for q in await Outboxes(redis).settle(TABLE) if q.post.kind is Kind.CARD]
    receipt = Receipt(card, Sent("41", card.version), finished=True, lives_on=True)
    await Outboxes(redis).settle(TABLE, receipt)
    return card, receipt


@pytest.mark.parametrize(
    "change",
    [{}, {"sent": Sent("42", 1)}, {"sent": None, "finished": False}],
    ids=["repeated after a lost reply", "of another worker's copy", "of another worker's failure"],
)
async def test_a_second_receipt_leaves_the_card_its_message(redis, change):
    card, receipt = await delivered_card(redis)
    await Outboxes(redis).settle(TABLE, receipt._replace(**change))
    assert await Outboxes(redis).message_of(TABLE, card.slot) == "41"
    await worker(redis).handle(said(1, "gm", "/minions 2 Rat"))
    [edit] = [q for q in await Outboxes(redis).settle(TABLE) if q.slot == card.slot]
    assert edit.sent.message == "41"


async def test_a_late_receipt_does_not_bring_back_a_card_that_is_done_with(redis):
    card, receipt = await delivered_card(redis)
    await worker(redis).handle(said(1, "gm", "/begin"))
    [fold] = [q for q in await Outboxes(redis).settle(TABLE) if q.slot == card.slot]
    await Outboxes(redis).settle(TABLE, Receipt(fold, Sent("41", fold.version), finished=True))
    await Outboxes(redis).settle(TABLE, receipt)
    assert await Outboxes(redis).message_of(TABLE, card.slot) == ""


@pytest.mark.slow
async def test_nothing_grows_without_bound_when_nothing_is_delivered(redis, server):
    dispatcher = worker(redis)
    await dispatcher.handle(said("open", "gm", "/fight\n/foe Ogre, Bat\n/begin"))
    sizes = []
    for era in range(3):
        for n in range(1200):
            await dispatcher.handle(
                said(f"{era} {n}", "gm", ("/next", "/done Ogre", "/done Bat", "/rules")[n % 4])
            )
        sizes.append(
            sum(server.client.memory_usage(key, samples=0) for key in server.client.scan_iter())
        )
    assert sizes[2] < sizes[1] * 1.1
    assert (await Outboxes(redis).settle(TABLE))[-1].post.buttons, "the live card still waits"


@pytest.mark.slow
def test_a_backup_goes_between_embedded_single_and_cluster_stores(tmp_path, server, running):
    source = SAMPLES / "format-1.jsonl"
    for number, url in enumerate(["", server.url, running(Cluster(tmp_path / "cluster")).url]):
        assert "Restored 3 records" in whosup(tmp_path, "restore", source, REDIS_URL=url).stdout
        source = tmp_path / f"{number}.jsonl"
        assert "3/3" in whosup(tmp_path, "backup", source, REDIS_URL=url).stderr
        assert source.read_bytes() == (SAMPLES / "format-1.jsonl").read_bytes().replace(
            b'"format":1', b'"format":2', 1
        )


@pytest.mark.slow
def test_check_finds_the_one_cluster_node_that_could_lose_moves(tmp_path, running):
    cluster = running(Cluster(tmp_path / "cluster"))
    sound = whosup(tmp_path, "check", REDIS_URL=cluster.url).stdout
    assert "Cluster" in sound and "forgets" not in sound
    for node in cluster.nodes:
        node.client.config_set("appendfsync", "no")
        assert "loses moves" in whosup(tmp_path, "check", REDIS_URL=cluster.url).stdout
        node.client.config_set("appendfsync", "always")
    cluster.nodes[2].kill()
    down = whosup(tmp_path, "check", REDIS_URL=cluster.url)
    assert down.returncode == 1 and "Traceback" not in down.stderr
    assert "each of its nodes" in down.stdout and "No platform" in down.stdout


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda data: data[:-200], "cut short"),
        (lambda data: data[: data.rindex(b'{"type":"end"')], "cut short"),
        (lambda data: data.replace(b"Ogre", b"Orge"), "checksum"),
        (lambda data: data.replace(b'"format":1', b'"format":99', 1), "format 99"),
        (lambda data: data + data, "out of place"),
        (lambda data: b"hello", "not a whosup backup"),
    ],
)
@pytest.mark.slow
def test_a_spoilt_backup_restores_nothing(tmp_path, server, spoil, why):
    (tmp_path / "spoilt").write_bytes(spoil((SAMPLES / "format-1.jsonl").read_bytes()))
    done = whosup(tmp_path, "restore", "spoilt", REDIS_URL=server.url)
    assert done.returncode == 1 and why in done.stderr and not server.client.keys()


@pytest.mark.slow
def test_nothing_is_overwritten_unasked(tmp_path, server):
    def run(*args):
        return whosup(tmp_path, *args, REDIS_URL=server.url)

    (tmp_path / "copy").write_bytes(
        b"\xef\xbb\xbf" + (SAMPLES / "format-1.jsonl").read_bytes().replace(b"\n", b"\r\n")
    )
    assert run("restore", "copy").returncode == 0
    assert "--overwrite" in run("restore", "copy").stderr
    assert "--overwrite" in run("backup", "copy").stderr
    assert run("restore", "copy", "--overwrite").returncode == 0


async def test_a_store_in_format_1_opens_whole(tmp_path, server, redis):
    whosup(tmp_path, "restore", SAMPLES / "format-1.jsonl", REDIS_URL=server.url)
    dispatcher, inputs = worker(redis), iter(range(1000, 2000))

    async def say(who, text, private=False):
        input = said(next(inputs), who, text)
        if private:
            input.table = input.private = input.user.id
        outcome = await dispatcher.handle(input)
        assert outcome.ok, outcome.reply
        return "".join(span.text for span in outcome.reply)

    waiting = [parcel.post for parcel in await Outboxes(redis).settle(TABLE)]
    assert [post.buttons[0][0].label for post in waiting if post.buttons] == ["✅ Done"]
    everything = await say("gm", "/status", private=True)
    for part in (
        "Mira is acting",
        "Mira (7/9 hp) 🍀 ⚡",
        "Ogre: Slowed",
        "Ogre: 28/59 hp",
        "Lurker",
        "Declared\n• Brak",
    ):
        assert part in everything
    assert "Europe/Berlin" in await say("ann", "/quiet")
    assert "Den" in await say("gm", "/load", private=True)
    assert "Goblin 1–2 are dead" in await say("ysa", "/log")
    while any(not step.secret for step in (await stored(redis, TABLE)).steps):
        await say("gm", "/undo")
    assert (await stored(redis, TABLE)).game.fight.state == "over"
