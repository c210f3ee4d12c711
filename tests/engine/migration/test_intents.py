"""Menus that were open when a release stored its table."""

import json
from pathlib import Path

import pytest

from bot.engine import state
from bot.engine.then import Close, Open, Run

BACKUP = Path(__file__).parents[2] / "samples" / "1ec38d9" / "backup.jsonl"


def documents(stored):
    if isinstance(stored, str) and stored.startswith('{"format":1,"game"'):
        yield json.loads(stored)
    elif isinstance(stored, dict | list):
        for part in stored.values() if isinstance(stored, dict) else stored:
            yield from documents(part)


def migrated(**menu):
    doc = next(documents([json.loads(line) for line in BACKUP.read_text().splitlines()]))
    doc["menus"] = [{"user": "terminal:@gm", **menu}]
    return state.load(json.dumps(doc).encode()).menus[0]


@pytest.mark.parametrize(
    ("action", "intent"),
    [
        ("close", Close()),
        ("damage #1", Open("damage", who=("1",))),
        ("setting remind", Open("setting", "remind")),
        ("turn 24 kill ", Open("kill", start=24)),
        ("/luck give #1", Run("luck", who=("1",), lead="give ")),
        ("/ready #1 : I wait.\u2028Then I run.", Run("ready", " : I wait.\nThen I run.", ("1",))),
        ("/set pin=on\nsettings", Run("set", "pin=on", then=Open("settings"))),
        ("amount #1 |-|", Open("amount", "-", ("1",))),
        ("amount #1 |+|7", Run("hp", " : +7", ("1",))),
        ("amount Goblin 1-3 |-|", Run("hp", "Goblin 1-3 : -")),
        ("aim #1 0 1", Open("hit")),
    ],
)
def test_a_pick_means_what_it_did(action, intent):
    page = action if action.startswith(("damage", "amount", "aim")) else ""
    assert migrated(actions=[action], labels=["x"], page=page).intents == [intent]


def test_a_pick_that_had_lapsed_names_no_one():
    menu = migrated(actions=["/kill #1"], labels=["x"], names={"1": "Someone undone"})
    assert menu.intents == [Run("kill", who=("",))]
