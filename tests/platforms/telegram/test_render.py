"""Users' words are never a link, a ping or a command."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.platforms.telegram import render
from bot.text.spans import MESSAGE, mention, say
from bot.text.tokens import tidy
from tests.support import markup

LIVE = [
    "evil.example",
    "https://evil.example/a?b=c",
    "www.evil.example,",
    "t.me/somebot",
    "пример.рф",
    "10.0.0.1",
    "tg://resolve?domain=x",
    "me@evil.example",
    "@everyone",
    "/start",
    "/7",
    "#tag",
    "(see:evil.example)",
]


def shown(text):
    words, entities = markup.parse(render.html(text, "https://t.me/whosup_bot"))
    assert markup.units(words) <= 4096 and len(entities) <= 100
    return words, [found for kind, found, _ in entities if kind in markup.LIVE]


@pytest.mark.parametrize("name", LIVE)
def test_a_name_is_shown_as_typed_and_is_not_live(name):
    assert shown(say("{} and *{}* /done", name, name)) == (f"{name} and {name} /done", ["/done"])
    words, live = shown([mention("telegram:1", name)])
    assert tidy(words) == name and not live


@pytest.mark.parametrize("name", LIVE)
def test_nor_in_a_message_that_is_full_of_them(name):
    assert not shown(say("{}", f"{name} " * (MESSAGE // (len(name) + 1))))[1]


def test_ordinary_words_are_left_alone():
    words = "Mr. Brak, e.g. 7/12 hp... and/or 1.5 rounds, #2."
    assert render.html(say("{}", words), "") == words


@given(st.lists(st.text("ab1я.@/#:_- \n<&", max_size=14), max_size=120))
def test_nothing_that_anyone_types_is_live(names):
    text = [span for name in names for span in say("*{}* · {}, ", name, name[::-1])]
    assert not shown(text[:400])[1]
