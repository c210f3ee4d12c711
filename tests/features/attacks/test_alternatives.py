"""`Wolf or Ogre`, and `any`: targets that are settled when the attack is made."""

from collections import Counter
from copy import copy

import pytest

from tests.support.table import Table

FIELD = """
    gm: /fight classic {settings}
    ann: /join Mira +30 hp=30 ac=10
    tom: /join Brak -20 hp=30 ac=10
    gm: /foe Wolf hp=5 ac=1
    gm: /foe Ogre hp=50 ac=1
    {more}
    gm: /begin
    gm: /next
"""


def field(more="", seed=1, settings=""):
    return Table(FIELD.format(more=more, settings=settings), seed)


def struck(said):
    return said.text.partition("🎯")[2].partition("\n")[0].partition("→ ")[2].partition(" ·")[0]


@pytest.mark.parametrize(
    "typed",
    [
        "Wolf or Ogre: +5 1",
        "wolf OR ogre +5 1",
        "Wolf, or Ogre: +5 1",
        "Wolf or Ogre sword",
        "wo or og: sword",
        "Wolf or any: sword",
    ],
)
def test_the_first_who_stands_is_struck(typed):
    table = field("ann: /hit: sword +5 1")
    assert struck(copy(table).play(f"ann: /hit {typed}")) == "Wolf"
    table.play("gm: /kill Wolf")
    assert struck(table.play(f"ann: /hit {typed}")) == "Ogre"


def test_later_attacks_go_on_to_the_next_once_the_first_falls():
    table = field()
    assert struck(table.play("ann: /hit Wolf or Ogre: +5 5 x4")) == "Wolf and Ogre"
    assert table.creature("Wolf").life == "dead"


def test_a_kind_means_each_of_it_in_turn():
    table = field("gm: /minions 3 Goblin\ngm: /kill Goblin 1")
    assert struck(copy(table).play("ann: /hit Goblin or Ogre: +5 1")) == "Goblin 2"
    assert struck(copy(table).play("ann: /hit Goblin 1 or 3: +5 1")) == "Goblin 3"
    assert struck(table.play("ann: /hit any Goblin: +5 1")) in ("Goblin 2", "Goblin 3")


def test_any_is_a_standing_visible_enemy_and_each_as_likely():
    table = field("gm: /foe Rat\ngm: /kill Rat\ngm (private): /foe Lurker hidden")
    table.play("gm: /hp Wolf =900\ngm: /hp Ogre =900")
    picked = Counter(struck(table.play("ann: /hit any +5 1")) for _ in range(60))
    assert set(picked) == {"Wolf", "Ogre"} and min(picked.values()) >= 18


def test_no_undo_or_hidden_foe_changes_whom_the_dice_pick():
    for seed in range(4):
        table = field(seed=seed)
        first = struck(table.play("ann: /hit any: +5 1"))
        table.refuses("ann: /undo")
        table.play("gm: /undo\ngm (private): /foe Asp x5 hidden")
        assert struck(table.play("ann: /hit any: +5 1")) == first


def test_a_foes_any_passes_over_the_fallen_and_the_away():
    table = field("ysa: /join Ysolde\nysa: /away\ngm: /down Brak")
    assert {struck(table.play("gm: /hit any by Ogre: +5 1")) for _ in range(6)} == {"Mira"}


def test_an_exact_name_beats_a_keyword_and_a_keyword_a_prefix():
    table = field('gm: /foe "Trick or Treat"\ngm: /ally Anya')
    assert struck(copy(table).play("ann: /hit Trick or Treat: +5 1")) == "Trick or Treat"
    assert struck(copy(table).play("ann: /hit any: +5 1")) != "Anya"
    table.play("gm: /foe Any")
    assert {struck(table.play("ann: /hit any: +5 1")) for _ in range(6)} == {"Any"}


@pytest.mark.parametrize(
    ("language", "typed"),
    [("ru", "Wolf или любой"), ("es", "Wolf o cualquiera"), ("de", "Wolf oder beliebig")],
)
def test_the_keywords_in_other_languages(language, typed):
    table = field("gm: /kill Wolf", settings=f"language={language}")
    assert struck(table.play(f"ann: /hit {typed}: +5 1")) == "Ogre"


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("any or Ogre", "goes last"),
        ("Ogre or Brak", "played by tom"),
        ("Ogre or Mira", "is the attacker"),
        ("Ogre or Lurker", "No one here"),
    ],
)
def test_what_is_refused(typed, why):
    field("gm (private): /foe Lurker hidden").refuses(f"ann: /hit {typed}: +5 1", why)


@pytest.mark.parametrize(
    "line",
    [
        r"tom: /ready\n/hit Wolf: +5 1",
        r"tom: /ready\n/hit Wolf or Rat: +5 1",
        r"gm: /ready Ogre\n/hit Ysolde: +5 1",
    ],
)
def test_a_declaration_that_could_never_be_played_is_refused(line):
    field("ysa: /join Ysolde\ngm: /down Ysolde\ngm: /foe Rat\ngm: /kill Wolf, Rat").refuses(line)


def test_with_none_left_the_turn_is_claimed_and_the_words_wait_for_done():
    table = field("gm: /foe Rat")
    table.play(r"tom (private): /ready: Die, cur!\n/hit Wolf or Rat: +5 1")
    table.play("gm: /kill Wolf, Rat\nann: /done")
    said = table.play("gm: /done Ogre")
    assert table.acting == ["Brak"] and "tom" in said.pinged and "cur" not in said.text
    assert "cur" not in copy(table).play(r"tom: /done\nI wait instead.").text
    skipped = copy(table)
    assert "cur" not in skipped.play("gm: /skip").text and not skipped.state.screen.declared
    assert "💬 Brak: Die, cur!" in table.play("tom: tap Done").text
