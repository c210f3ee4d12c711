"""Pasting foes into the chat."""

import re

import pytest

from tests.support.pastes import AMBUSH, HAG, NEWT
from tests.support.table import Table


def paste(line):
    table = Table("gm: /fight")
    said = table.say(line)
    assert said.ok, said.reply
    return table, said


def test_the_answer_says_what_was_read_and_the_card_keeps_the_secrets():
    table, said = paste(f"gm: /foe {HAG}")
    assert "Bog Hag: initiative +2, 🔒 hp, AC 🔒" in said.reply
    assert "Bog Hag +2" in said.text and "30" not in said.text and "14" not in said.text
    assert "Bog Hag: 30/30 hp, AC 14" in table.play("gm (private): /status").reply


def test_the_answer_in_the_group_tells_no_roll():
    table, said = paste("gm: /foe creatures:\n- Bog Hag, 1d1000")
    assert "Bog Hag: initiative +0, 🔒 hp, no AC" in said.reply
    assert str(table.foe_hp[1].most) not in re.findall(r"\d+", said.reply + said.text)


def test_a_hidden_block_stays_in_private():
    table, said = paste(f"gm (private): /minions 3 hidden\n{NEWT}")
    assert not said.public and "NEWT, GIANT 1–3" in said.reply and not table.names
    assert "NEWT" not in table.refuses(f"gm: /foe hidden\\n{NEWT}", "private")


def test_an_encounter_brings_its_friends_too_in_one_step():
    table, _ = paste(f"gm: /foe\n{AMBUSH}")
    assert table.creature("Ferryman").role == "ally"
    assert {"Bog Hag", "Mudling 3", "Cinder"} < set(table.names)
    table.play("gm: /undo")
    assert not table.names and not table.state.screen.foes


def test_a_name_with_a_comma_is_two_foes_with_a_word_on_quotes():
    table, said = paste("gm: /foe Newt, Giant")
    assert table.names == ["Newt", "Giant"] and '/foe "Newt, Giant"' in said.reply
    assert not table.play("gm: /foe Ogre, Wolf x3").reply


@pytest.mark.parametrize("mark", ["# ", "## ", "> ## ", ">", "### **", "• "])
@pytest.mark.parametrize("command", ["/minions 2", "/foe x2", "/foe x2 turns=2"])
def test_a_heading_in_markdown_may_follow_the_count_on_its_line(command, mark):
    table, _ = paste(f"gm: {command} {mark}{HAG}")
    assert table.names == ["Bog Hag 1", "Bog Hag 2"]
