"""Events as a client would show them."""

import re

import pytest

from bot.chat import Kind, Post, Reaction
from bot.chat.text import PRIVATE_CHAT, mention, say
from bot.platforms.matrix import render

ME = "@whosup:example.org"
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
