"""Two fights that differ only in secrets look the same to players."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.chat import Input
from bot.platforms.terminal import fight_as_json
from tests.support import moves
from tests.support.table import crypt, person, rolled
from tests.text.test_blocks import OLD

SECRETS = [
    "/foe Lurker hidden",
    "/foe Ogre hidden +4 hp=2d6",
    "/minions 2d4 Goblin hidden",
    "/minions 490 Bat hidden",
    "/remove hidden Lurker",
    "/hp hidden Ogre -3",
    "/hp Statue =77",
    "/hp Statue +1d6",
    "/foe Lurker ac=17 hidden",
    "/count Statue: Gaze 3 refill",
    "/count Ogre: Fear 1 fade",
    "/count Statue: Gaze -1",
    "/count Goblin: Fear 1",
    "/count hidden Lurker: Darts 4",
    "/hp Statue +9 temp",
    "/hp Statue resist=psychic immune=thunder",
    "/hp hidden Lurker saves dex+5 resist=fire",
    "/hp hidden Lurker =0",
    "/effect hidden Lurker: Blur dis against resist=fire 2",
    "/effect hidden all Bat: Asleep until wis 12",
    "/clear hidden Lurker",
    "/hit by Statue: crush +9 3d6",
    f"/foe hidden\n{OLD}",
    "/foe Cinder Wyrm hidden",
    "/bestiary Cinder Wyrm",
    "/hit by Statue: gaze cha 15 then Petrified",
    "/hp Statue saves cha+9 immune=cold",
    "/count Statue: Legendary Resistance 3",
    "/react hidden Lurker: Parry +2 ac",
    "/react Statue: Parry +2 ac uses Nothing",
    "/react Statue: off",
    "/status",
    "/roll d20",
    "/export",
    '/save "Den" yes',
]
PRYING = [
    "/go Lurker",
    "/go Lurkr",
    "/hp Lurker",
    "/hp Statue",
    "/count Statue",
    "/count Statue: Gaze -1",
    "/count Lurker",
    "/effect Lur: X",
    "/effect Mira: X conc Lurker",
    "/clear Lurker",
    "/clear Blur",
    "/hit Lurker: +5 1d8",
    "/hit Lurkr",
    "/hit any: +5 1",
    "/hit Lurker or Statue: +5 1",
    "/hit any Lurker: +5 1",
    "/react Lurker: X half",
    "/react Statue",
    "/hp Statue resist=fire",
    "/bestiary",
    "/hit foes: wis 99 1d4",
    "/hit Statue: gaze",
    "/hit",
    "/check Statue: cha 10",
    "/check Lurker: cha 10",
    "/resist Statue",
    "/hit Statue: +5 1d8",
    "/hp Lurker -3",
    "/hp Statue =5",
    "/join Lurker",
    "/status",
    "/odds",
    "/log",
    "/log all",
    "/undo",
    "/roll d20",
    "/set",
]
IN_THE_OPEN = [
    "/kill Lurker",
    "/reveal Lurkr",
    "/react Statue: Parry off",
    "/react Statue",
    "/ready always Lurker: Boo.",
    "/minions 480 Rat",
    "/foe Lurker",
    "/save Lair",
    "/hp",
    "/count foes",
    "/count Statue: Gaze -1",
    "/count Ogre: Fear off",
    "/hp Statue +5 temp",
    "/hit Lurker: +5 3",
    "/hp Statue saves wis+0",
    "/hit Statue by Mira: wis 99 then Dazed",
    "/hit Mira by Statue: xyz",
    "/check foes: wis 10",
    "/hit Mira by Lurker: +5 3",
    "/set trust=on",
    "/effect Lurker: Shield +5 ac",
    "/effect Mira: Hex -1d4 hit conc Statue",
    "/load Dne",
    "/hit Mira by Statue: maul",
    "/hp Statue saves con+1",
    "/bestiary",
    "/foe Cinder Wyrm plain",
    "/export",
]


def as_players_see(table, said):
    posts = [replace(post, slot="") for post in said.posts if not post.to]
    return said.ok, said.reply, posts, fight_as_json(table.state), table.due


@given(st.sampled_from(moves.OPENINGS), st.integers(0, 10**6))
def test_two_fights_that_differ_only_in_secrets_look_the_same(how, seed):
    random = Random(seed)
    plain, secretive = (crypt(how, "gm: /foe Statue hp=50\ngm: /begin", seed) for _ in range(2))
    for _ in range(50):
        if random.random() < 0.4:
            steps = secretive.state.steps
            said = secretive.say(f"gm (private): {random.choice(SECRETS)}")
            if not said.public and secretive.state.steps != steps and random.random() < 0.3:
                assert not secretive.say("gm (private): /undo").public
            if said.public:
                # It changed how the statue looks, which is no secret. The other fight is now apart.
                assert "Statue" in said.text
                return
        line = random.choice(
            [
                moves.any_line(random),
                f"ann: {random.choice(PRYING)}",
                f"gm: {random.choice(IN_THE_OPEN)}",
            ]
        )
        assert as_players_see(plain, plain.say(line)) == as_players_see(
            secretive, secretive.say(line)
        ), line


@pytest.mark.parametrize("how", moves.OPENINGS)
def test_a_private_order_or_reaction_shows_in_nothing_until_it_is_played(how):
    random = Random(how)
    plain, secretive = (crypt(how, "gm: /hp party ac=10\ngm: /begin") for _ in range(2))
    secretive.play(r"tom (private): /ready late: Psst.\n/hit any: +5 1")
    secretive.play("tom (private): /react Psst half\ngm (private): /react Ogre: Psst +2 ac")
    for _ in range(30):
        line = moves.any_line(random)
        if "/undo" in line or line.startswith(("tom: /re", "gm: /react")):
            continue
        said, said_too = plain.say(line), secretive.say(line)
        if "standing order" in said_too.text or "reacts with Psst" in said_too.text:
            return
        assert as_players_see(plain, said) == as_players_see(secretive, said_too), line


def test_a_question_asked_in_private_sets_no_timer_and_lapses_all_the_same():
    table = rolled()
    due = table.due
    assert table.say("gm (private): /count Goblin: Fear 1").menu
    assert table.due == due
    pick = table.data("Goblin 2", Input("", "", person("gm"), private=person("gm").id))
    table.wait(3600)
    table.refuses(f"gm (private): tap {pick}", "out of date")


def test_a_secret_typed_in_the_group_gets_a_pointer_to_the_private_chat():
    assert "Lurker" not in rolled().refuses("gm: /foe Lurker hidden", "a private chat")


def test_a_hidden_foe_is_numbered_only_when_revealed_and_then_arrives():
    table = rolled()
    table.play(
        "gm (private): /minions 3 Goblin hidden hp=4\ngm: /minions 1 Goblin\ngm: /reveal Goblin 1-2"
    )
    assert table.up[-3:] == ["Goblin 10", "Goblin 11", "Goblin 12"]
    assert "Hidden\n• Goblin 3 (minions) (4 hp)" in table.play("gm (private): /status").reply
    table.play("gm: /undo")
    assert "Goblin 1–3 (minions)" in table.play("gm (private): /status").reply


def test_a_hidden_foe_does_not_keep_the_round_from_waiting():
    table = rolled()
    table.play("gm (private): /foe Lurker hidden\ngm: /kill foes")
    table.finish_round()
    assert "no foe is standing" in table.card


def test_a_secret_step_moves_no_stamp_and_blocks_no_players_undo():
    table = rolled(mira=20)
    stamp = table.play("ann: /done").public[-1].stamp
    table.play("gm (private): /foe Lurker hidden")
    assert table.state.stamp == stamp
    table.play("ann: /undo")
    assert table.up == ["Mira"] and table.state.screen.hidden


def test_players_see_a_foes_state_in_words():
    table = rolled(then="gm (private): /hp Ogre =59")
    said = table.play("gm (private): /hp Ogre -31")
    assert "28/59" in said.reply and "Ogre (bloodied)" in said.text
    assert not any(
        number in said.text + table.play("ann: /log").reply for number in ("59", "31", "28")
    )
    assert not table.play("gm (private): /hp Ogre -1").public


@pytest.mark.parametrize(
    "line", ["/status", "/reveal all", "/export", "/undo", "/hp Ogre", "/fight"]
)
def test_a_former_gm_has_no_rights_in_private(line):
    table = rolled(then="gm (private): /foe Lurker hidden")
    table.play("gm: /gm tom\ntom: /gm remove gm")
    assert "Lurker" not in table.refuses(f"gm (private): {line}", "neither the GM nor a player")


def test_a_players_private_status_shows_only_what_is_public():
    table = rolled(then="gm (private): /foe Lurker hidden\ngm (private): /hp Ogre =59")
    seen = table.play("ann (private): /status").reply
    assert "Ogre" in seen and "Lurker" not in seen and "59" not in seen
