"""Paste once: a GM's bestiary."""

import asyncio
import json
from copy import copy

import pytest

from bot.chat import Input
from bot.store import backup, bestiaries
from rules import limits
from tests.support.store import shared
from tests.support.table import Table, person
from tests.text.test_blocks import NEW, OLD, WYRM

TOUGHER = OLD.replace("Hit Points 95", "Hit Points 120")


def pasted(text=OLD):
    """At its next fight."""
    table = Table("gm: /fight")
    assert table.say(f"gm (private): /foe {text}").ok
    table.play("gm: /end\ngm: /fight")
    return table


def stats(table, name="Cinder Wyrm"):
    return table.state.screen.stats(table.creature(name))


def book(*names, hp=9):
    return json.dumps([{"name": name, "hp": hp, "ac": 12} for name in names]).encode()


def send(table, file):
    table.file = file
    said = table.say("gm (private): /bestiary")
    table.file = None
    return said


@pytest.mark.parametrize("typed", ["Cinder Wyrm", '"cinder wyrm"', "creatures:\\n- Cinder Wyrm"])
def test_the_name_is_enough_at_another_table_and_no_number_is_shown(typed):
    table = copy(pasted())
    said = table.play(f"gm: /foe {typed}")
    assert "From your bestiary" in said.reply and "plain" in said.reply
    assert not any(secret in said.reply + said.text for secret in ("95", "17", "Bite"))
    own = table.state.screen.stats(table.fight.creatures[0])
    assert (own.hp.most, own.ac, own.attacks) == (95, 17, WYRM.stats.attacks)


def test_typed_numbers_overrule_it_and_a_plain_one_has_none():
    table = pasted()
    plain = copy(table)
    table.play("gm (private): /foe Cinder Wyrm +9 hp=30 saves dex-1 vulnerable=fire")
    own = stats(table)
    assert (own.hp.most, own.ac, own.saves["dex"], own.saves["con"]) == (30, 17, -1, 4)
    assert [d.kind for d in own.defences if d.type == "fire"] == ["vulnerable"]
    assert table.creature("Cinder Wyrm").modifier == 9
    plain.play("gm: /foe Cinder Wyrm plain\ngm: /foe Cinder, Cinder Wyrmling")
    assert plain.names == ["Cinder Wyrm", "Cinder", "Cinder Wyrmling"]
    assert not plain.state.screen.foes


def test_it_is_one_gms_own():
    table = pasted()
    table.play("gm: /gm @ann\nann: /foe Cinder Wyrm")
    assert not table.state.screen.foes
    assert "empty" in table.play("ann (private): /bestiary").reply
    table.refuses("gm: /bestiary", "private")


@pytest.mark.parametrize("name", ["Roc, Normal", "Guard 2", "Hidden One"])
def test_an_odd_name_needs_no_quotes(name):
    table = Table("gm: /fight")
    assert send(table, book(name)).ok
    table.play(f"gm: /foe {name} x2")
    assert table.names == [f"{name} 1", f"{name} 2"] and len(table.foe_hp) == 2


@pytest.mark.parametrize("where", ["", " (private)"])
@pytest.mark.parametrize(("answer", "kept"), [("Replace", "120"), ("Keep", "95"), ("", "95")])
def test_other_numbers_enter_at_once_and_only_the_bestiary_waits(where, answer, kept):
    table = pasted()
    said = table.say(f"gm{where}: /foe {TOUGHER}")
    assert stats(table).hp.most == 120 and any("Replace" in label for label in said.menu)
    table.play(f"gm{where}: tap {answer}" * bool(answer))
    assert f"{kept} hp" in table.play("gm (private): /bestiary cinder wyrm").reply


def test_the_same_block_again_is_not_asked_about():
    assert not pasted().say(f"gm: /foe {NEW}").menu


def test_a_refused_paste_keeps_nothing():
    table = Table("gm: /fight\nann: /join Cinder Wyrm")
    assert not table.say(f"gm (private): /foe {OLD}").ok
    assert "empty" in table.play("gm (private): /bestiary").reply


def test_entries_are_listed_found_and_dropped():
    table = Table("gm: /fight")
    send(table, book("Bog Hag", *(f"Imp {a}{b}x" for a in "abcdefgh" for b in "abcdefgh")))
    assert "Imp hhx" not in table.play("gm (private): /bestiary").reply
    assert "Imp hhx" in table.play("gm (private): /bestiary 2").reply
    assert "(1): Bog Hag" in table.play("gm (private): /bestiary hag").reply
    table.play("gm (private): /bestiary drop bog hag")
    table.refuses("gm (private): /bestiary Bog Hag", "has no")
    table.refuses("gm (private): /bestiary drop all", "for good")
    table.play("gm (private): tap Drop")
    assert "empty" in table.play("gm (private): /bestiary").reply


def test_a_book_says_what_it_could_not_read_and_replaces_nothing_unasked():
    table = Table("gm: /fight")
    send(table, book("Imp", "Rat", "Bat"))
    monsters = [*json.loads(book("Imp", "Rat", "Owl", hp=20)), {"name": "Elder", "_copy": {}}]
    said = send(table, json.dumps(monsters).encode("utf-16"))
    assert "bestiary: 1." in said.reply and "Elder" in said.reply and "Imp and Rat" in said.reply
    assert "9 hp" in table.play("gm (private): /bestiary Imp").reply
    table.play("gm (private): /bestiary replace all")
    assert "20 hp" in table.play("gm (private): /bestiary Imp").reply


@pytest.mark.parametrize(
    ("file", "why"),
    [
        (b"x" * (limits.BOOK + 1), "2 MB"),
        (b"%PDF-1.7\n\xff\xfe\0", "not UTF-8 text"),
        (b"Once.", "no creature"),
    ],
    ids=range(3),
)
def test_a_book_that_is_refused(file, why):
    said = send(Table("gm: /fight"), file)
    assert not said.ok and why in said.reply


def test_a_full_bestiary_takes_no_more_but_keeps_no_foe_out_of_the_fight():
    table, names = Table("gm: /fight"), [f"Imp{n}x" for n in range(limits.MONSTERS + 1)]
    assert "at most 2000" in send(table, book(*names)).reply
    assert send(table, book(*names[1:])).ok
    assert "at most 2000" in send(table, book("Rat")).reply
    said = table.say(f"gm (private): /foe {OLD}")
    assert "at most 2000" in said.reply and stats(table).hp.most == 95


def test_the_table_plays_on_while_a_book_is_read():
    table = Table("gm: /fight")
    table.file, done = book("Imp"), []

    async def say(name, text, private):
        speaker = person(name)
        input = Input(text, table.name, speaker, text, private=speaker.id * private)
        assert (await table.dispatcher.handle(input)).ok
        done.append(name)

    async def both():
        await asyncio.gather(say("gm", "/bestiary", True), say("ann", "/join Mira", False))

    shared().run(both())
    assert done == ["ann", "gm"]


def test_an_ordinary_move_does_not_load_it(monkeypatch):
    table = pasted()
    table.play("gm: /foe Cinder Wyrm\nann: /join Mira")
    for name in ("read", "fields"):
        monkeypatch.delattr(bestiaries, name)
    table.play("gm: /begin\nann: /seize\ngm (private): /hp Cinder Wyrm -5\ngm (private): /status")


def test_a_backup_carries_it(tmp_path):
    table, restored, run = pasted(), Table(), shared().run
    run(backup.save(table.dispatcher.redis, path := tmp_path / "all.jsonl", lambda *_: None))
    run(backup.restore(restored.dispatcher.redis, path, False, lambda *_: None))
    restored.inputs = table.inputs
    restored.play("gm: /fight\ngm: /foe Cinder Wyrm")
    assert stats(restored).attacks == WYRM.stats.attacks


def test_one_list_takes_a_hundred_kinds_from_it():
    names = [f"{a}{b}ook".title() for a in "bcdfghjklnpr" for b in "aeiouylrw"][: limits.LIST + 1]
    table = Table("gm: /fight")
    assert send(table, book(*names)).ok
    table.refuses("gm: /foe " + ", ".join(names), "at most 100 kinds")
    table.play("gm: /foe " + ", ".join(names[1:]))
    assert len(table.foe_hp) == limits.LIST


def test_an_entry_with_no_name_is_pointed_out_by_its_place_in_the_file():
    said = send(Table("gm: /fight"), book("Imp", None, "Bat"))
    assert (
        "Added to your bestiary: 2" in said.reply and "• #2: That stat block has no" in said.reply
    )
