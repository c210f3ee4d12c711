"""When the picture is posted, and what it may show."""

import subprocess
import sys
from random import Random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.features.maps import pictures as drawing
from bot.text.spans import plain
from tests.engine.test_secrets import as_players_see
from tests.features.maps.tables import begun, castle, field, pictures, sketch
from tests.support import moves
from tests.support.table import crypt


def test_it_goes_with_a_turns_card_only_if_it_has_changed():
    table = begun(field())
    assert not pictures(table.play("brak: /move E4"))
    tokens = {token.kind: token for token in sketch(table.play("brak: /done")).tokens}
    assert tokens["Brak"].came_from.name == "B2" and tokens["Mira"].up
    assert not pictures(table.play("mira: /done"))
    table.play("gm: /down Mira")
    assert [t.kind for t in sketch(table.play("gm: /done")).tokens if t.down] == ["Mira"]


def test_it_names_its_turn_and_so_stays_true_once_others_are_up():
    table = begun(field())
    said = table.play("brak: /move E4\\n/done")
    dated = sketch(said)
    assert dated.moment == "Round 1, as of the turn of Mira" and dated.legend.up == "turn shown"
    assert dated.moment in plain(pictures(said)[0].text)
    undated = msgspec.structs.replace(dated, moment="")
    assert drawing.draw(drawing.packed(dated)).height > drawing.draw(drawing.packed(undated)).height
    table.play("mira: /done")
    assert sketch(table.play("mira: /map")).moment.endswith("Ogre")


def test_anyone_may_ask_for_it_and_then_it_is_not_repeated():
    table = begun(field())
    table.play("brak: /move E4")
    (post,) = pictures(table.play("onlooker: /map"))
    assert post.picture.asked and "Brak E4" in plain(post.picture.words)
    assert not pictures(table.play("brak: /done"))


def test_it_follows_the_layout_and_lists_those_not_placed():
    table = castle()
    assert not pictures(table.play("brak: /map"))
    said = table.play("gm: /map 12x8\\n/move Ogre A1\\n/move Goblins C3")
    assert sketch(said).footnote == "Not placed: Mira and Brak"
    assert not pictures(said)[0].picture.asked
    assert not pictures(table.play("ysa: /join"))


def test_one_that_is_taken_away_and_laid_out_again_is_shown_again():
    assert pictures(castle().play("gm: /map 6x4\ngm: /map off\ngm: /map 6x4"))


def test_trails_are_those_of_the_latest_turns():
    table = begun(field())
    table.play("brak: /move C2\\n/move D2\\n/done\nmira: /move C4\\n/done\ngm: /move F1\\n/done")
    assert [t.start.name for t in table.fight.trails.values()] == ["B2", "B4", "F3"]
    table.play("gm: /move Goblin 1 L8")
    assert [t.start.name for t in table.fight.trails.values()] == ["B4", "F3", "J6"]


def test_a_hidden_foe_is_on_the_gms_private_map_only_and_fills_no_cell():
    table = begun(field())
    said = table.play("gm (private): /foe Spy hidden\ngm (private): /move Spy E4")
    assert not said.public and sketch(said, private=True).tokens[-1].hidden
    for line, private in (("gm: /map", False), ("brak (private): /map", True)):
        assert "Spy" not in pictures(table.play(line), private)[0].picture.sketch
    table.play("brak: /move E4\ngm: /reveal Spy")
    assert (table.places["Brak"], table.places["Spy"]) == ("E4", "E3")


SECRETS = [
    "/foe Lurker hidden hp=9 size=large saves dex+0",
    "/minions 5 Goblin hidden hp=3 saves dex+0",
    "/foe Pit hidden",
    "/foe C3 hidden",
    "/move Lurker {cell}",
    "/move all hidden Goblin {cell}",
    "/move Lurker to Mira",
    "/move Lurker Pit",
    "/map",
]
MOVES = [
    *("{p}: /move {cell}", "gm: /move {n} {cell}", "{p}: /move to {n}", "gm: /move all Goblin Pit"),
    *("{p}: /move to Lurker", "gm: /move Lurker A1", "{p}: /move", "{p}: /map", "gm: /map"),
    *("{p}: /hit {cell} 10ft: dex 12 2d6 half", "gm: /hit Pit: dex 30 1d4 then Prone x2"),
    *("{p}: /hit {cell}: +5 1d8", "{p}: /ready\\n/move {cell}\\n/hit Pit: dex 12 1d6"),
    *("{p}: /hit: axe +9 30\\n/react axe", "gm: /hit by Ogre: maul +9 30\\n/react Ogre: maul"),
    *("{p}: /ready always\\n/move {cell}\\n/hit any: +5 1", "gm: /ready {n}\\n/move to any"),
    *("gm: /map wall: {cell}", "gm: /map 4x5", "gm: /map 6x6, Pit: B2-D4", "gm: /map Pit, Yard"),
]


def a_line(random, forms):
    pick = random.choice
    cell = pick("ABCDEF") + pick("123456")
    return pick(forms).format(p=pick(moves.PLAYERS), n=pick(moves.NAMES), cell=cell)


@pytest.mark.slow
@given(st.sampled_from(moves.OPENINGS), st.integers(0, 10**6))
def test_twin_tables_that_differ_in_secrets_give_the_same_bytes(how, seed):
    random = Random(seed)
    setup = "gm: /set trust=on\ngm: /map 6x6, Pit: B2-D4\ngm: /move party A1, foes F6\ngm: /begin"
    twins = _, secretive = [crypt(how, setup, seed) for _ in range(2)]
    secretive.play(f"gm (private): {SECRETS[0]}\ngm (private): /move Lurker C3")
    for _ in range(25):
        assert not secretive.say(f"gm (private): {a_line(random, SECRETS)}").public
        line = a_line(random, MOVES) if random.random() < 0.7 else moves.any_line(random)
        one, other = (as_players_see(table, table.say(line)) for table in twins)
        assert one == other, line
    drawn = [
        [drawing.draw(post.picture.sketch).png for post in pictures(table.say("ann: /map"))]
        for table in twins
    ]
    assert drawn[0] == drawn[1]


@pytest.mark.slow
def test_a_bot_that_draws_no_map_does_not_load_pillow():
    code = (
        "import sys, bot.cli, bot.runtime.worker, bot.platforms.terminal, bot.features;"
        "import bot.platforms.telegram.platform, bot.platforms.matrix.platform;"
        "sys.exit('PIL' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
