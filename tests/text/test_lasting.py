"""How long an effect lasts, as people say it."""

import pytest

from bot.text import lasting
from bot.text.keywords import Word
from bot.text.language import speaking
from bot.text.spans import Refusal


def read(text):
    return lasting.read(text, lambda name: name in ("Ogre", "The End"))


@pytest.mark.parametrize(
    "typed",
    ["2", "2.", "for 2 rounds", "(2 rds)", "[2 rounds]", "- 2r", "for two rounds", "2 раунда"],
)
def test_rounds(typed):
    assert (read(f"Slowed {typed}").name, read(f"Slowed {typed}").rounds) == ("Slowed", 2)


@pytest.mark.parametrize(
    ("typed", "name", "rounds"),
    [
        ("Shield +5 AC 1", "Shield", 1),
        ("AC +2 for a round", "", 1),
        ("Held (save ends)", "Held (save ends)", 0),
        ('"Poisoned DC 15" 3', "Poisoned DC 15", 3),
        ('"Sleeps until dawn"', "Sleeps until dawn", 0),
        ("Exhaustion 2 until cleared", "Exhaustion 2", 0),
    ],
)
def test_names(typed, name, rounds):
    assert (read(typed).name, read(typed).rounds) == (name, rounds)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Bless +1d4", "to what"),
        ("Slowed 1 minute", "whole rounds"),
        ("Slowed for a minute", "whole rounds"),
        ("Slowed 2 хода", "whole rounds"),
        ("Slowed 1d4 rounds", "whole rounds"),
        ("Slowed 2 tours", "how long"),
        ("2 rounds Slowed", "how long"),
        ("Slowed several rounds", "how long"),
        ("Slowed 2, Blinded 1", "One effect at a time"),
        ("Slowed 2\nBlinded 1", "One effect at a time"),
        ("Slowed 2 rounds until end of Ogre", "two lengths"),
        ("Poisoned DC 15", "notation"),
        ("Poisoned (DC 15)", "notation"),
        ("Burning 1d6", "notation"),
        ("Slowed rounds=2", "notation"),
        ("Slowed -dur 2", "notation"),
    ],
)
def test_what_could_be_misread_is_asked_about(typed, why):
    with pytest.raises(Refusal, match=why):
        read(typed)


@pytest.mark.parametrize(
    ("language", "typed", "edge", "whose"),
    [
        ("en", "until the end of Ogre’s next turn", Word.END, "Ogre"),
        ("en", "until start of The End", Word.START, "The End"),
        ("ru", "до конца следующего хода Ogre", Word.END, "Ogre"),
        ("es", "hasta el inicio del próximo turno de Ogre", Word.START, "Ogre"),
        ("de", "bis zum Ende von Ogres nächstem Zug", Word.END, "Ogres"),
    ],
)
def test_until(language, typed, edge, whose):
    with speaking(language):
        found = read(f"Held {typed}")
    assert (found.name, found.said & {Word.START, Word.END}, found.whose) == ("Held", {edge}, whose)
