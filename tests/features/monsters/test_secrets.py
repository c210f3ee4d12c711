"""Fights that differ only in what a monster has not shown look the same to players."""

import re
from random import Random

import pytest

from tests.engine.test_secrets import as_players_see
from tests.support import moves
from tests.support.table import crypt
from tests.text.test_blocks import OLD

# Its breath is always back by its turn.
OTHER = (
    OLD.replace("Recharge 5–6", "Recharge 1–6")
    .replace("2/Day", "5/Day")
    .replace("Immunities fire", "Immunities fire, thunder")
    .replace("Snap", "Lunge")
)
PRYING = [
    "ann: /hp Cinder",
    "ann: /undo",
    "ann: /bestiary",
    "gm: /hit",
    "gm: /next",
    "gm: /count Cinder Wyrm 2",
    "gm: /foe Cinder Wyrm",
    "gm: /hp Cinder Wyrm 2 saves con+1",
]


def seen(table, line):
    """A menu's key is a hash of all that is in it, but salted with fresh entropy."""
    return re.sub(r"'m[0-9a-f]{8}", "'", repr(as_players_see(table, table.say(line))))


@pytest.mark.parametrize("how", moves.OPENINGS)
def test_actions_defences_and_recharges_are_not_given_away(how):
    random, tables = Random(how), [crypt(how, "") for _ in range(2)]
    for table, block in zip(tables, (OLD, OTHER), strict=True):
        assert table.say(f"gm (private): /foe {block}").ok
        table.play("gm: /foe Cinder Wyrm\ngm: /begin\ngm: /hit Mira by Cinder Wyrm 2: ash breath")
    for _ in range(40):
        line = random.choice([moves.any_line(random), random.choice(PRYING)])
        first, second = (seen(table, line) for table in tables)
        assert first == second, line
