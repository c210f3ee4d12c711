"""What a system gets from the shared code, and what it cannot break there."""

import json
import re
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from bot.engine.catalog import COMMANDS
from bot.features.turns import answers
from bot.systems import VERBS, WORDINGS
from fsm.charts import CHARTS
from fsm.frame import OPENING_ROLLS
from rules.memory import KINDS
from rules.system import by_name
from tests.support.table import Table, crypt, rolled

ROOT = Path(__file__).parents[2]


def test_a_name_taken_twice_is_an_error_unless_the_thing_is_shared():
    draw = VERBS["draw"]
    assert by_name([("draw", draw), ("draw", draw)]) == {"draw": draw}
    with pytest.raises(ValueError, match="'draw' is taken twice"):
        by_name([("draw", draw), ("draw", replace(draw, usage=""))])


def test_a_systems_command_is_made_by_the_creature_that_it_is_offered_to(monkeypatch):
    verb = replace(VERBS["draw"], trigger="pass")
    as_a_verb = replace(COMMANDS["pass"], run=partial(answers.answer, verb))
    monkeypatch.setitem(COMMANDS, "pass", as_a_verb)
    table = crypt(then="gm: /begin\ntom: /pass\nann: /seize 20")
    table.refuses("tom: /pass", "not yours")
    table.refuses("ysa: /pass Mira")
    table.play("gm: /pass Ysolde")
    assert table.up == ["Mira"]
    table.play("ann: /pass")
    assert table.seized == [] and "Ogre" in table.up


@pytest.mark.parametrize("system", CHARTS)
def test_each_wait_of_a_systems_own_has_words_of_its_own(system):
    chores = {state.wait.name for state in CHARTS[system].states if state.wait.is_for_a_chore}
    assert chores - {OPENING_ROLLS} <= WORDINGS[system].asks.keys()


def test_the_rules_know_no_state_by_name():
    for file in (ROOT / "rules").rglob("*.py"):
        assert not re.search(r"fight\.state\b", file.read_text()), file


def test_seats_outlast_a_change_of_system():
    table = crypt("clockwise", "gm: /seats Ysolde, GM, Brak, Mira\ngm: /set system=team")
    table.play("gm: /set system=clockwise\ngm: /number Ysolde 30\ngm: /begin\ngm: /next")
    table.play("ysa: /done\ngm: /done Ogre\ngm: /done Goblin")
    assert table.up == ["Brak"]


@pytest.mark.parametrize(
    ("memory", "why"),
    [
        ({"odyssey": {"seized": [99]}}, "not there"),
        ({"odyssey": {"early": [1]}}, "has not seized"),
        ({"odyssey": {"passed": [1] * 30_000}}, "length"),
        ({"odyssey": {"passed": "all"}}, "Expected `array`"),
        ({"clockwise": {"opener": "x" * 99}}, "length"),
        ({"chess": {}}, "unknown system"),
    ],
)
def test_an_import_is_held_to_each_memorys_bounds(memory, why):
    file = json.loads(rolled().play("gm (private): /export").posts[0].file[1])
    file["game"]["fight"]["memory"] = memory
    table = Table()
    table.file = json.dumps(file).encode()
    table.refuses("gm: /import", why)


@pytest.mark.parametrize("system", KINDS)
def test_a_memory_names_only_its_own_fields_as_latest(system):
    assert set(KINDS[system].latest) <= set(KINDS[system].__struct_fields__)
