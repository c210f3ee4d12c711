"""A stat block's conditions and counters, at a table that does not speak its English."""

import pytest

from bot.text import terms
from bot.text.blocks.model import CONDITIONS
from bot.text.language import speaking
from rules import uses
from tests.catalogues import TRANSLATED
from tests.support.table import Table

WYRM = (
    r"Wyrm\nArmor Class 10\nHit Points 178\nCondition Immunities frightened\n"
    r"Legendary Resistance (3/Day). It can choose to succeed.\nActions\n"
    r"Claw. Melee Weapon Attack: +30 to hit. Hit: 3 (1d4 + 1) slashing damage, "
    r"and the target is knocked prone.\nLegendary Actions\nIt can take 3 legendary actions.\n"
    r"Tail. Melee Weapon Attack: +10 to hit. Hit: 3 (1d4 + 1) bludgeoning damage."
)
WORDS = pytest.mark.parametrize(
    ("language", "prone", "frightened", "legendary"),
    [
        ("ru", "Сбит с ног", "напугана", "легендарные"),
        ("es", "Derribado", "Asustada", "legendarias"),
        ("de", "Liegend", "verängstigt", "Legendär"),
    ],
)


def fight(language):
    return Table(f"""
        gm: /fight classic language={language}
        ann: /join Mira hp=50 ac=10
        gm (private): /foe {WYRM}
        gm: /number Wyrm 20, Mira 1
    """).begin()


@pytest.mark.parametrize("language", TRANSLATED)
def test_each_term_can_be_typed_as_it_is_shown(language):
    with speaking(language):
        for kept in {*map(str.title, CONDITIONS), "Exhaustion"} - {"Paralysed"}:
            assert terms.condition(terms.name(kept)) == kept
        for kept in (uses.LEGENDARY, uses.RESISTANCE):
            assert terms.counter(terms.name(kept)) == kept != terms.name(kept)


def test_other_names_stay_as_they_were_typed():
    assert [terms.name(kept) for kept in ("Paralysed", "prone")] == ["Paralysed", "prone"]
    with speaking("ru"):
        assert terms.name("Party") == terms.condition("Party") == "Party"


@WORDS
def test_a_condition_is_shown_and_cleared_in_the_tables_words(
    language, prone, frightened, legendary
):
    table = fight(language)
    told = table.play("gm: /hit Mira: Claw").text
    assert prone in table.card and "Prone" not in told
    assert prone in table.play(f"ann: /clear Mira: {prone[:4]}").text
    assert not table.fight.effects


@WORDS
def test_an_immunity_holds_against_the_tables_word_for_it(language, prone, frightened, legendary):
    table = fight(language)
    table.play(f"gm (private): /hp Wyrm immune={prone}\ngm: /done")
    table.play(f"ann: /hit Wyrm: +30 1d4 then {frightened} and {prone} and Slowed")
    assert [effect.name for effect in table.fight.effects] == ["Slowed"]


@WORDS
def test_legendary_actions_are_counted_by_the_tables_word(language, prone, frightened, legendary):
    table = fight(language)
    assert f"{legendary} 2/3" in table.play(f"gm (private): /count Wyrm: {legendary} -1").reply
    assert f"{legendary} 1/3" in table.play(f"gm (private): /count Wyrm: {legendary} 1").reply
    assert "legendary" not in table.play("gm (private): /status").reply.lower()
