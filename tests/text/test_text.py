"""Templates, and what fills them."""

from bot.text.spans import Span, Style, phrase_n, plain, say


def test_what_fills_a_place_is_never_markup():
    name = "*{who}* `/end` /kill {}"
    assert say("*{who}* is up", who=name) == [Span(Style.BOLD, name), Span(Style.PLAIN, " is up")]


def test_an_example_is_one_span_with_the_platforms_prefix():
    text = say("Try `/go {who}`, or /done.", who="Ogre")
    assert Span(Style.EXAMPLE, "go Ogre") in text
    assert plain(text, "!") == "Try !go Ogre, or !done."


def test_a_count_picks_its_form():
    assert [phrase_n("{n} round", "{n} rounds", n) for n in (1, 2)] == ["1 round", "2 rounds"]
