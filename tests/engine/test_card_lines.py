"""What a card says, and what it leaves out."""

import re

import pytest

from bot.chat import Kind
from bot.text.spans import Style, plain
from fsm.charts import CHARTS
from tests.support.table import Table, crypt, rolled


def tips(said):
    lines = [line for post in said.public if post.fresh for line in plain(post.text).splitlines()]
    return [line for line in lines if line.startswith("💡")]


def history(said):
    return "\n".join(plain(post.text) for post in said.posts if post.kind is Kind.HISTORY)


@pytest.mark.parametrize("how", ["", "deadline=1d", "together=on"])
@pytest.mark.parametrize("system", CHARTS)
def test_a_plain_turn_is_five_lines_at_most(system, how):
    table = crypt(f"{system} rolls=auto {how}", "gm: /kill Goblin 9\ngm: /begin")
    while table.round < 3:
        if not table.up:
            table.play("gm: /next")
            continue
        table.play("gm: tap ✋")
        head, *_, body = table.card.split("\n\n") if "\n\n" in table.card else (table.card, "")
        lines = [line for line in f"{head}\n{body}".splitlines() if not line.startswith("💡")]
        assert len(lines) <= 5, table.card
        table.play(f"gm: /done {table.acting[0]}")
        assert "is over" not in table.card


def test_opening_rolls_share_a_line():
    news = crypt("classic rolls=auto", "gm: /begin").card.split("\n\n")[1]
    assert news.count("🎲") >= 5 and "\n" not in news


def test_those_who_may_act_have_a_mark():
    assert "Party: 🔸Mira ⚡ · Brak · 🔸Ysolde ⚡" in rolled(20, 1, 20).card


def test_a_character_with_its_players_name_is_named_once():
    table = Table("gm: /fight\nBob: /join +2\nann: /join Mira\ngm: /foe Ogre\ngm: /begin")
    for line, first in (
        ("Bob: /seize 20\nann: /seize 20", "⚔️ Bob or ann: who goes?"),
        ("ann: /done", "⚔️ Bob is up"),
        ("gm: /effect Bob: Prone\nBob: /go", "▶ Bob (Prone) is acting"),
    ):
        table.play(line)
        assert table.card.splitlines()[0] == first
        assert "test:Bob" in [span.ref for span in table.live.text if span.style is Style.MENTION]


def test_only_a_long_wait_is_dated_and_never_by_a_secret_move():
    table = rolled(mira=20)
    table.play("wait 1h\ntom: /status")
    assert "Waiting since" not in table.card
    assert not table.play("wait 6h\ngm (private): /foe Lurker hidden").public
    table.play("tom: /status")
    assert "Waiting since Mon 5 Jan 12:00 UTC" in table.card
    table.play("ann: /done")
    assert "Waiting since" not in table.card


def test_history_leaves_out_corrections():
    table = Table("gm: /fight\nann: tap Join\nann (reply): Mira +3\ngm: /foe Orge")
    begun = table.play("gm: /rename Orge: Ogre\ngm: /set classic\ngm: /begin")
    assert history(begun) == "📜 gm opens a fight.\nParty: Mira\nFoes: Ogre"
    table.play("ann: /join Mira +4")
    assert "Now Mira +4" in table.card
    table.play("gm: /foe Rat\ngm: /undo")
    assert "Undone" in table.card
    assert not re.search("Now|Undone", history(table.play("ann: /seize")))


@pytest.mark.parametrize(
    "blow",
    ["ann: /hit Ogre +99 1d1+9", "gm: /kill Ogre", "gm: /remove Ogre", "gm (private): /hp Ogre =0"],
)
def test_when_the_last_foe_falls_the_gm_is_pinged_once_and_offered_the_end(blow):
    table = rolled(20, 20, then="gm: /kill Goblin 1-9\ngm: /hp Ogre =5\ngm: /hp Ogre ac=1")
    table.play("gm (private): /foe Lurker hidden\nann: /go")
    done = table.buttons[0].data
    assert table.play(blow).pinged == ["gm"]
    assert table.card.startswith("🏁 gm: no foe is standing") and "🏁 End fight" in table.labels
    assert table.play("tom: /status").pinged == []
    assert table.play(f"ann: tap {done}").pinged == ["tom"]
    table.play("gm: /reveal Lurker")
    assert "🏁" not in table.card + str(table.labels)
    table.play("gm: /kill Lurker\ngm: tap End fight\ngm: tap Yes")
    assert table.fight.phase == "over"


def test_the_first_fight_explains_each_thing_once_and_later_fights_nothing():
    def fight(table):
        script = "gm: /begin\nann: /seize 20\ntom: /seize 1\nysa: /seize 1\nann: /done"
        script += "\ngm: /done Goblin\ntom: /done\ngm: /done Goblin\ngm: /skip foes\nysa: /done"
        return [tip for line in script.splitlines() for tip in tips(table.play(line))]

    table = Table("gm: /fight\ngm: /end\ngm: /fight\nann: /join Mira\ntom: /join Brak")
    table.play("ysa: /join Ysolde\ngm: /minions 12 Goblin")
    assert [tip.split()[1] for tip in fight(table)] == ["Seize:", "Not", "Minions"]
    table.play("gm: /end\ngm: /fight\ngm: /minions 12 Goblin")
    assert fight(table) == []


def test_a_roll_made_for_someone_away_stands_once_on_the_card_and_stays_in_history():
    table = Table(
        r"""
        gm: /fight
        ann: /join Mira
        tom: /join Brak +1
        gm: /foe Ogre
        tom: /ready late\n/hit any: +3 1
        tom: /away
        gm: /begin
        """
    )
    assert table.card.count("Brak") == 1 and "+1 = " in table.card
    assert "+1 = " in table.play("ann: /seize").text


@pytest.mark.parametrize(("players", "lines"), [(2, 2), (3, 1), (12, 1), (13, 13)])
def test_opening_rolls_share_a_line_unless_they_are_few_or_many(players, lines):
    names = ", ".join(f"Hero{letter}" for letter in "abcdefghijklm"[:players])
    table = Table(f"gm: /fight rolls=auto\ngm: /join {names}\ngm: /foe Ogre\ngm: /begin")
    assert sum(" = " in line for line in table.card.splitlines()) == lines
