"""What a translated message tells people to type is accepted at a table of that language."""

import re
from copy import copy

import pytest

from tests import catalogues
from tests.support.table import Table

# Those whom the examples name: two of the party, foes, a sword, a spell, a counter and places.
CASTS = {
    "ru": "Мира|Брак|Огр, Лич, Волк, Маг, Дракон, Гоблин x6, Кобольд x5|меч|огненный шар"
    "|легендарные|Двор|Яма",
    "es": "Mira|Brak|Ogro, Liche, Lobo, Maga, Dragón, Goblin x6, Kobold x5|espada|bola de fuego"
    "|legendarias|Patio|Foso",
    "de": "Mira|Brak|Oger, Lich, Wolf, Magier, Drache, Goblin x6, Kobold x5|Schwert|Feuerball"
    "|Legendär|Hof|Grube",
}
# These are the start of a command, and the sentence goes on with a name.
UNFINISHED = {"/bestiary удалить", "/bestiary borrar", "/bestiary löschen"}


def examples(language):
    """Less those that are left in English, which every table reads."""
    found = {}
    for message in filter(lambda message: message.id, catalogues.read(language)):
        english = str(message.id)
        for form in message.string if message.pluralizable else [message.string]:
            typed = re.findall(r"`(/[^`…]+)`", form)
            found |= dict.fromkeys(one for one in typed if f"`{one}`" not in english)
    return [typed for typed in found if typed not in UNFINISHED]


def scenes(language):
    """Tables at which one example or another makes sense, with what would be typed before it."""
    mira, brak, foes, sword, spell, counter, yard, pit = CASTS[language].split("|")
    ogre, lich, wolf = foes.split(", ")[:3]
    empty = Table(f"gm: /fight classic language={language}")
    setup = copy(empty)
    setup.play(f"""
        ann: /join {mira} hp=20 ac=10
        bob: /join {brak} hp=20
        gm (private): /foe {foes}
        gm (private): /foe Zed hidden
        gm (private): /count {lich}: {counter} 3
        ann: /hit: {sword} +5 1d8+3
        ann: /hit: {spell} dex 15 8d6 half
    """)
    zones = copy(setup)
    zones.play(f"gm: /number {mira} 30, {brak} 1\ngm: /begin")
    grid, ended, seated = copy(zones), copy(empty), copy(setup)
    zones.play(f"gm: /map {yard}, {pit}\ngm: /move {ogre} {yard}\ngm: /move {mira} {pit}")
    grid.play(f"gm: /map 20x14\ngm: /move {ogre} K2\ngm: /move {mira} A1\ngm: /map {pit}: A9")
    seated.play("gm: /set clockwise")
    ended.play("gm: /end")
    order = f"\\n/hit {wolf}: +5 1d8"
    ordered = copy(zones)
    ordered.play(f"ann: /hit: {spell} off\nann: /ready late{order}\nbob: /ready")
    asked = copy(empty)
    asked.say("admin: /forget")
    return [
        *((table, "ann: {}") for table in (zones, grid, ordered)),
        *((table, "gm: {}") for table in (zones, grid, setup, empty, ended, seated)),
        (ordered, "bob: {}"),
        (zones, "bob: {}" + order),
        (asked, "admin: {}"),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("language", catalogues.TRANSLATED)
def test_each_example_is_accepted(language):
    typed, places = examples(language), scenes(language)
    assert len(typed) > 50
    mira, _, foes, _, _, counter, *_ = CASTS[language].split("|")

    def is_accepted(example):
        filled = {
            example.format(who=name, name=name, counter=counter, ability="dex")
            for name in (mira, *foes.split(", ")[:2])
        }
        return any(copy(table).say(line.format(one)).ok for table, line in places for one in filled)

    assert [example for example in typed if not is_accepted(example)] == []
