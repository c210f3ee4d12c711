"""Events as a client would show them."""

import re
from html import escape, unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.chat import Kind, Post, Reaction
from bot.platforms.matrix import render
from bot.platforms.matrix.messages import Content
from bot.text.spans import PRIVATE_CHAT, mention, plain, say
from tests.support.table import Table

ME = "@whosup:example.org"
LINES = ["!done", "!go", "She said <no> & left. !done", "done"]
# Wider than any client's idea of an address.
ADDRESS = re.compile(r"\w\.[^\W\d]{2}|\w:/|www\.|\w:[^\W\d]")


def shown(text, **more):
    return render.message("matrix:!room", Post(Kind.CARD, text, **more), ME)


@pytest.mark.parametrize(
    "name",
    [
        "https://evil.example/x",
        "evil.example",
        "www.1up.example",
        "зло.рф",
        "http://10.0.0.1",
        "mailto:a@b.example",
        "#room:evil.example",
        "matrix:u/a:b",
    ],
)
def test_an_address_in_a_name_is_no_link(name):
    text = say("{a} *{a}* {b} `/go {a}`", a=name, b=mention("matrix:@a:b", name))
    content = shown(text, reactions=[Reaction("1️⃣", name, f"go {name}", True)])
    for words in (content["body"], re.sub("<[^>]*>", "", content["formatted_body"])):
        assert not ADDRESS.search(words)
        assert words.replace("\u2060", "").count(name) >= 5


def test_numbers_sentences_and_the_bots_own_name_are_left_alone():
    words = "At 12:30, for 1.5 hours. Dr. Vex: go."
    assert shown(say("{}", words))["body"] == words
    assert f'href="https://matrix.to/#/{ME}">{ME}<' in shown([PRIVATE_CHAT])["formatted_body"]


def test_a_legend_is_one_line_and_names_only_what_is_there_or_what_to_type():
    def legend(*entries, card="Card"):
        content = shown(say("{}", card), reactions=list(entries))
        assert "\u20e3" not in content["formatted_body"]
        [_, line] = content["body"].splitlines()
        return line

    claim, done = Reaction("✋", "claim", "go", True), Reaction("✅", "done", "done", True)
    rest = Reaction("⏳", "queue", "ready", False), Reaction("🎩", "GM’s menu", "gm", False)
    assert legend(claim, done, *rest) == "✅ done · ✋ claim · !ready !gm"
    ogre, bat = Reaction("1️⃣", "Ogre", "go Ogre", True), Reaction("2️⃣", "Bat", "go Bat", True)
    assert legend(ogre, bat) == "1️⃣ Ogre · 2️⃣ Bat"
    assert legend(ogre, bat, done) == "1️⃣ Ogre · 2️⃣ Bat · !done"
    assert legend(ogre, bat, claim, done) == (
        "✋ claim · 1. Ogre · 2. Bat · reply with a number · !done"
    )
    more = [Reaction("", "", typed, False) for typed in ("hit", "pass", "undo")]
    assert legend(ogre, bat, done, *more, *rest) == "1️⃣ Ogre · 2️⃣ Bat · !done !hit !gm"
    assert legend(claim, done, card="Post your move, then ✅") == "✅ done · !go"


def test_a_card_that_explains_all_its_reactions_has_no_legend():
    join = Reaction("🙋", "join", "join", True)
    assert shown(say("{}", "Tap 🙋 to join."), reactions=[join])["body"] == "Tap 🙋 to join."


def test_a_range_copied_from_a_card_can_be_pasted_into_a_command():
    copied = unescape(shown(say("{}", "Goblin 1–4"))["formatted_body"])
    table = Table("gm: /fight\ngm: /minions 5 Goblin")
    table.play(f"gm: /remove {copied}")
    assert "Goblin 5" in plain(table.live.text) and "1–" not in plain(table.live.text)


def test_a_menu_shows_no_reaction_that_is_not_under_it():
    def lines(*entries):
        menu = Post(Kind.REPLY, say("Which?"), menu="m1", reactions=list(entries), buttons=[[]])
        return render.message("matrix:!room", menu, ME)["body"].splitlines()[1:]

    close = Reaction("❌", "Close", "close", True)
    picks = [Reaction(f"{n}\ufe0f\u20e3", "Pick", str(n), True) for n in range(1, 5)]
    assert lines(picks[0], close)[:2] == ["1️⃣ Pick", "2. Close"]
    assert lines(*picks, close)[3:5] == ["4. Pick", "5. Close"]
    assert lines(close) == ["Send the number. Or reply: close"]


@pytest.mark.parametrize(("picks", "how"), [(3, "React, or send a number."), (4, "Send a number.")])
def test_a_menu_says_to_react_only_if_it_has_reactions(picks, how):
    entries = [Reaction(f"{n}\ufe0f\u20e3", "Pick", str(n), True) for n in range(1, picks + 1)]
    menu = Post(Kind.REPLY, say("Which?"), menu="m1", reactions=entries)
    assert render.message("matrix:!room", menu, ME)["body"].splitlines()[-1] == how


def test_a_private_menu_names_no_room():
    menu = Post(Kind.REPLY, say("Who?"), menu="m1", to="matrix:!private", asks="Ogre")
    assert "!room" not in str(render.message("matrix:!room $thread", menu, ME))


@given(st.lists(st.tuples(st.sampled_from(["", "code", "blockquote"]), st.sampled_from(LINES))))
def test_what_is_set_as_a_quote_or_code_is_found_in_the_plain_body(lines):
    body = "\n".join(words for _, words in lines)
    html = "<br>".join(f"<{t}>{escape(w)}</{t}>" if t else escape(w) for t, w in lines)
    quoted = Content("m.text", body, f"<mx-reply><code>!go</code></mx-reply>{html}").quotes(body)
    found = [(body.count("\n", 0, start), body[start:end]) for start, end in quoted]
    assert found == [(place, words) for place, (tag, words) in enumerate(lines) if tag]


def test_no_line_breaks_within_a_range_or_after_a_mark():
    html = shown(say("{}", "✓ Goblin 1–4 · Ogre"))["formatted_body"]
    assert html == "✓&nbsp;Goblin&nbsp;1&#x2060;–&#x2060;4 · Ogre"
    html = shown(say("{}", "Mira · Brak (7/30 hp)"))["formatted_body"]
    assert html == "Mira · Brak&nbsp;(7/30&nbsp;hp)"
