"""Posts that count because of how they end, and the chatter that ends the same way."""

import pytest

from bot.chat import Input
from tests.support.table import Table, person, rolled


@pytest.mark.parametrize(
    "post", ["I swing at the ogre ✅", "I swing.\\nHard! ✅️ ", "✅", "/roll d20\\nTake that ✅"]
)
@pytest.mark.parametrize("how", ["ann", "ann (reply)"])
def test_a_post_that_ends_in_a_tick_ends_its_authors_turn(post, how):
    table = rolled(mira=20)
    table.play(f"{how}: {post.rpartition('/')[2] if 'reply' in how else post}")
    assert table.acted == ["Mira"]


def test_commands_before_the_tick_are_played_first_and_only_one_turn_ends():
    table = rolled(20, 20)
    table.play("ann: /effect Mira: Hidden ✅")
    assert table.acted == ["Mira"] and "Mira: Hidden\n" in table.card + "\n"
    table.play("tom: /done ✅")
    assert table.acted == ["Mira", "Brak"]


@pytest.mark.parametrize(
    "line",
    [
        "tom: Nice one ✅",
        "gm: Hit confirmed ✅",
        "zed (reply): ✅",
        "ann: ✅ I have read it",
        "ann: rope ✅\\ntorch ✅",
        "ann: > Post your move, then ✅",
        "ann: /poll lunch ✅",
    ],
)
def test_any_other_tick_is_chatter(line):
    table = rolled(mira=20)
    before = table.doc
    assert not table.say(line).posts
    assert table.doc == before


def test_a_gms_command_with_a_tick_does_not_end_a_players_turn():
    table = rolled(mira=20)
    table.say("gm: /effect Ogre: Marked ✅")
    assert table.acted == []


def test_polishing_such_a_post_gets_no_answer():
    table = rolled(mira=20)
    post = Input("", "", person("ann"), "I swnig ✅", message="7", sent=table.now)
    table.feed(post)
    edit = Input("", "", person("ann"), "", message="7", sent=table.now, edited=table.now + 9)
    assert table.acted == ["Mira"] and not table.feed(edit).posts


@pytest.mark.parametrize(
    ("post", "name", "modifier"),
    [("Ysolde +2", "Ysolde", 2), ("Old Tom −1", "Old Tom", -1), ("+3", "ysa", 3)],
)
def test_a_name_and_a_number_answer_the_join_question_without_being_a_reply(post, name, modifier):
    table = Table("gm: /fight\nysa: tap Join")
    assert not table.say(f"tom: {post}").posts
    assert not table.say("ysa: one moment").posts
    table.play(f"ysa: {post}")
    assert [(c.name, c.modifier) for c in table.fight.creatures] == [(name, modifier)]
    assert not table.say("ysa: I rolled 3 +4").posts
