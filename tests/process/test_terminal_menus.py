"""Menus in `whosup play --json`."""

import json

import pytest

from tests.support.servers import whosup

pytestmark = pytest.mark.slow


def play(tmp_path, server, script):
    path = tmp_path / "script.txt"
    path.write_text(script, encoding="utf-8")
    done = whosup(tmp_path, "play", "--json", "--seed", "1", str(path), REDIS_URL=server.url)
    return [json.loads(line) for line in done.stdout.splitlines()]


def labels(buttons):
    return [button["label"] for button in buttons]


def test_replies_and_menus(tmp_path, server):
    script = """
        gm: /fight
        gm (reply): 9 Goblin
        gm: /minions
        gm (reply): 9 Goblin
        gm: /begin
        gm: tap GM
        gm: tap Kill
        ann: tap Goblin 2
        gm: tap Goblin 2
        gm (private): /foe
        gm (reply): Lich hidden
        gm (private): /status
        gm (private): tap Damage
        gm (reply): 1
    """
    answers = play(tmp_path, server, script)
    opened, unasked, asked, added, begun, home, who, other, killed, _, hid, status, _, hurt = (
        answers
    )
    assert [n for n, answer in enumerate(answers) if not answer["ok"]] == [1, 7]
    assert opened["menu"] == [] and "no question" in unasked["reply"]
    assert "How many" in asked["reply"] and not asked["posts"]
    assert "Goblin 1–9" in added["posts"][-1]
    assert "💀 Kill" in labels(home["menu"]) and home["buttons"] == begun["buttons"]
    assert "Goblin 9" in labels(who["menu"]) and "for gm" in other["reply"]
    assert "Goblin 2 is dead" in killed["posts"][-1] and killed["menu"] == []
    assert not hid["posts"] and "Lich" in status["reply"] and "💥 Damage" in labels(status["menu"])
    assert "Goblin 1: how much" in hurt["reply"]
    assert answers == play(tmp_path, server, script)


def test_a_script_for_the_first_release_reaches_the_buttons_that_moved(tmp_path, server):
    script = """
        gm: /fight
        ann: tap Join
        ann: tap +2
        ann: tap +3
        gm: tap DC 10
        gm: tap Match
        gm: tap dice: 1
        gm: tap rolls: tap
        gm: tap 1:set classic
        gm: /foe Ogre
        gm: tap Begin
        gm (private): /status
        gm: /kill Ogre
        ann: tap Done
        gm: tap End fight
        gm: tap No
        gm: tap End fight
        gm: tap STAMP:end yes
    """
    stamp = play(tmp_path, server, script)[-2]["buttons"][0]["data"].partition(":")[0]
    answers = play(tmp_path, server, script.replace("STAMP", stamp))
    assert [answer["reply"] for answer in answers if not answer["ok"]] == []
    assert answers[-2]["fight"]["system"] == "classic"
    assert answers[-1]["fight"] is None
