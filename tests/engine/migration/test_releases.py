"""What each release stored plays on as it did under that release."""

import json
from pathlib import Path

import pytest

from tests.samples.replay import Player, facts, lay_out
from tests.support.store import shared
from tests.support.table import Table

SAMPLES = Path(__file__).parents[2] / "samples"


def plays():
    found = []
    for record in sorted(SAMPLES.glob("*/facts.jsonl")):
        for row in map(json.loads, record.read_text().splitlines()):
            if "play" in row:
                name, lines = f"{record.parent.name} {row['play']}", []
                table = row["play"].partition(":")[0]
                found.append(pytest.param(record.parent, table, row["now"], lines, id=name))
            else:
                lines.append((row.pop("line"), row))
    assert found
    return found


@pytest.mark.parametrize(("folder", "table", "now", "lines"), plays())
def test_further_play_gives_the_facts_that_the_release_gave(folder, table, now, lines, tmp_path):
    run = shared().run
    run(lay_out(redis := run(shared().empty_database()), folder / "backup.jsonl"))
    player = Player(redis, table, now, folder, tmp_path)
    for number, (line, recorded) in enumerate(lines, 1):
        answer = run(player.play(line))
        found = facts(line, answer)
        # The card may tell earlier rolls too.
        if dice := [die for die in found.pop("dice", ()) if die in recorded.get("dice", ())]:
            found["dice"] = dice
        assert found == recorded, f"line {number}, {line}: {answer}"


def test_the_first_export_opens_whole():
    table = Table()
    table.file = (SAMPLES / "export-1.json").read_bytes()
    everything = table.play("gm: /import\ngm (private): /status").reply
    assert (table.acting, table.seized) == (["Mira"], ["Mira"])
    for part in ("7/9", "🍀", "Slowed", "28/59", "Lurker"):
        assert part in everything


def test_an_exports_hidden_foes_keep_how_many_act_at_once():
    old, table = json.loads((SAMPLES / "export-1.json").read_bytes()), Table()
    old["hidden"][0]["group"] = 2
    table.file = json.dumps(old).encode()
    table.play("gm: /import")
    assert {foe.at_once for foe in table.state.screen.lurking()} == {2}
