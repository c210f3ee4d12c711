"""Commands among prose, and slips of the thumb."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.chat import Input
from bot.engine.catalog import COMMANDS
from bot.inbound.chatter import hear
from bot.text import message, slips
from tests.support.table import rolled


def heard(text, quoted=(), addressed=False):
    input = Input("", "", text=text)
    if not hear(input, addressed, lambda name: name == "ours", quoted):
        return []
    return [f"{name} {rest}".strip() for name, rest in message.orders(input.text, COMMANDS)]


@pytest.mark.parametrize(
    ("post", "commands"),
    [
        ("Mira lunges.\n/done", ["done"]),
        ("Mira lunges\n  /hp Ogre -7\n/done\nShe grins.", ["hp Ogre -7", "done \nShe grins."]),
        ("Mira lunges. /done", ["done"]),
        ("Mira lunges!  /DONE.\n", ["done"]),
        ("“Die!” /go", ["go"]),
        ('She says "wait…" !ready', ["ready"]),
        ("*She lunges.* ⚔️ /done@ours", ["done"]),
        ("/roll d20 She swings. /done", ["roll d20 She swings", "done"]),
        ("/shrug\n/done", ["done"]),
        ("/weather@other Oslo\n/done", ["done"]),
        ("/done\n/end@other", ["done"]),
        ("> /end\n/done", ["done"]),
        ('"It ends here\n/done', ["done"]),
        ("Prose.\n/whatever@ours", ["whatever"]),
    ],
)
def test_a_command_counts_at_the_start_of_a_line_or_as_the_last_word(post, commands):
    assert heard(post) == commands


@pytest.mark.parametrize(
    "post",
    [
        "Just type /done",
        "Type this: /done",
        "End your turn, e.g. /done",
        "Mira lunges. /done and grins",
        "Mira lunges. /done?",
        "Mira lunges./done",
        "The ogre falls. /end",
        "Mira lunges. /done@other",
        "He wrote “I lunge. /done”",
        "He wrote:\n“I lunge.\n/done\nAnd so on.”",
        'He wrote "I lunge.\n/done\nAnd so on."',
        "> I lunge. /done",
        "Like so. `/done`",
        "Like so:\n```\n/done\n```",
        "```\nI lunge. /done",
        "and/or. https://x.invalid/done",
        "Prose.\n/weather",
    ],
)
def test_in_a_sentence_a_quote_or_code_it_is_only_a_word(post):
    assert heard(post) == []


def test_what_a_platform_sets_as_a_quote_or_code_is_only_words():
    assert heard("/end", quoted=[(0, 4)], addressed=True) == []
    assert heard("I lunge. /done", quoted=[(0, 14)]) == []
    assert heard("/end\n/done", quoted=[(0, 4), (1, 2)]) == ["done"]
    assert heard("/foe Ogre /x", quoted=[(5, 12)]) == ["foe Ogre /x"]


@given(st.lists(st.sampled_from(["/end", "/done", ". ", "\n", " ", "“", "”", "`", "a", "\r"])))
def test_nothing_counts_in_a_post_that_is_all_quote(pieces):
    post = "".join(pieces)
    assert heard(post, quoted=[(0, len(post))]) == []


def test_a_paragraph_that_ends_in_done_ends_the_turn():
    table = rolled(mira=20)
    table.play("ann: Mira ducks under the club, and stabs. /done")
    assert table.acted == ["Mira"]


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("/doen", "Did you mean /done?"),
        ("/dne", "Did you mean /done?"),
        ("/goo", "Did you mean /go?"),
        ("Mira stabs. /doen", "Did you mean /done?"),
        ("/jion Mira +3", "Did you mean /join Mira +3?"),
        ("/stauts", "Did you mean /status?"),
        ("/sieze", "Did you mean /seize?"),
        ("/foe Wolf\\n/begni", "Did you mean /begin?"),
        ("/i next", "Here /done ends your turn."),
        ("!init add 2 Goblin", "/foe Ogre"),
        ("/init list", "Here that is /status."),
    ],
)
def test_a_slip_gets_one_short_suggestion_and_plays_nothing(typed, answer):
    reply = rolled(mira=20).refuses(f"gm: {typed}", answer)
    assert len(reply) < 70


def test_a_wall_of_strange_commands_is_not_guessed_at_line_by_line(monkeypatch):
    guessed = []
    monkeypatch.setattr(slips, "near_miss", lambda name, known: guessed.append(name))
    assert message.orders("/xyz\n" * 10_000 + "/done", COMMANDS) == [("done", "")]
    assert len(guessed) < 50


def test_other_bots_commands_get_nothing():
    theirs = "weather ban kick mute warn poll stats stop gif lol me shrug pin top coin quiz i foo "
    for name in (theirs + "news settings tr id info rank play song role").split():
        assert heard(f"/{name}") == heard(f"/{name} it") == []
