"""Only the bot speaks as the bot: no typed words begin a line of its own."""

from copy import copy
from functools import cache

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.chat import Input, Person
from bot.text.spans import plain
from tests.support.table import Table

BREAKS = ["\n", "\r", "\r\n", "\v", "\f", "\x1c", "\x1e", "\x85", "\u2028", "\u2029", "\n\n \n"]
FORGED = "🎯 Forged"
# Each place where someone's words can go, and what then brings them out.
PLACES = [
    "ann (private): /done\n{}",
    "ann (private): /go: {}",
    "ann (private): /hit Ogre: +5 1d8\n{}",
    "ann (private): /hit Ogre: +5 1d8 {}",
    "gm (private): /ready Ogre: {}",
    "gm: /ready Ogre: {}",
    "ann: /roll d6 {}",
    "ann: /roll d6, d8 {}",
    "ann: /hp Mira -1 {}",
    "ann: /effect Mira: {}",
    "ann: /count Mira: {} 2",
    "ann: /rename Mira: {}",
    "gm: /foe {}",
    "gm: /save {}",
    "gm: /end\n/fight {}",
    "gm: /kill {}",
    "gm: /set {}",
    "ann: /help {}",
    "ann: /quiet {}",
]
AFTERWARDS = [
    "gm (private): /status",
    "ann: /done",
    "gm: /status",
    "tom: /log",
    "tom: /log all",
    "gm: /undo",
    "gm: /undo",
    "gm: /redo",
]


@cache
def fight():
    return Table(
        "gm: /fight classic\nann: /join Mira +50 hp=9\ngm: /foe Ogre\ngm: /begin\ngm: /next"
    )


def lines_of(*answers):
    for said in answers:
        yield from said.reply.splitlines()
        for post in said.posts:
            yield from plain(post.text).splitlines()
            # Each line of the log's file begins with its time.
            for line in post.file[1].splitlines() if post.file else ():
                yield line.partition("UTC  ")[2] or line


@pytest.mark.parametrize("place", PLACES)
def test_no_place_lets_typed_words_begin_a_line(place):
    holds(copy(fight()), place, f"I strike.\n{FORGED}")
    holds(copy(fight()), place, FORGED)


def test_nor_does_a_persons_own_name():
    table, forger = copy(fight()), Person("test:ann", f"{FORGED}\n{FORGED}")
    table.feed(Input("", "", forger, "/roll d6"))
    assert not [line for line in lines_of(table.say("gm: /skip")) if line.startswith(FORGED)]


@given(st.sampled_from(PLACES), st.lists(st.sampled_from([*BREAKS, " ", "│", "x"]), max_size=4))
@example(PLACES[0], ["\u2028"])
def test_nor_does_any_kind_of_line_break(place, between):
    holds(copy(fight()), place, f"I strike.{''.join(between)}{FORGED}")


def holds(table, place, words):
    answers = [table.say(line) for line in (place.format(words), *AFTERWARDS)]
    assert not [line for line in lines_of(*answers) if line.lstrip().startswith(FORGED)]


def test_each_line_of_narration_is_quoted_on_the_card_and_in_the_log():
    table = copy(fight())
    said = table.say("ann (private): /done\nI strike.\n🎯 Mira → Ogre\n\n1d20 (20)   + 5 = 25")
    wanted = "💬 Mira:\n│ I strike.\n│ 🎯 Mira → Ogre\n│ 1d20 (20) + 5 = 25"
    assert wanted in said.text and wanted in table.say("tom: /log").reply


def test_what_is_echoed_to_an_anonymous_admin_stays_on_its_line():
    said = copy(fight()).feed(Input("", "", text=f"/done\n{FORGED}"))
    assert said.reply.endswith(f"Tap to run: /done {FORGED}")


@pytest.mark.parametrize("mark", "🎲🎯💬│")
@pytest.mark.parametrize(
    "line",
    [
        "tom: /join {} Rat",
        "gm: /ally {} Rat",
        "gm: /foe Wolf, {} Rat",
        "gm: /minions 3 {} Rat",
        "gm (private): /foe {} Rat hidden",
    ],
)
def test_no_creature_enters_under_a_name_that_begins_as_our_lines_do(line, mark):
    copy(fight()).refuses(line.format(mark), "A name cannot begin with")
