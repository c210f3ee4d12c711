"""/export and /import."""

import json
from functools import partial
from random import Random
from unicodedata import normalize

import pytest

from tests.support import moves
from tests.support.table import Table, crypt, rolled


def exported(table):
    [file] = [post.file for post in table.play("gm: /export").posts if post.to == "test:gm"]
    return file[1]


@pytest.fixture
def text():
    return exported(
        rolled(mira=20, then="gm (private): /foe Lürker hidden\ngm (private): /hp Ogre =59")
    )


def importing(data):
    table = Table()
    table.file = data
    return table


def test_an_export_holds_no_seed_and_no_people():
    table = rolled()
    assert table.fight.seed not in exported(table) and "test:" not in exported(table)


@pytest.mark.parametrize(
    "resave",
    [
        str,
        partial(normalize, "NFD"),
        "\ufeff{}".format,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: json.dumps(json.loads(text)),
    ],
)
def test_a_resaved_file_imports_the_same(text, resave):
    table = importing(resave(text).encode())
    table.play("gm: /import")
    assert table.up == ["Mira"] and json.loads(exported(table)) == json.loads(text)


def test_an_import_grants_no_one_rights(text):
    table = crypt()
    table.file = (
        text.replace('"owner": null', '"owner": "test:zed"')
        .replace('"seed": ""', '"seed": "known"')
        .encode()
    )
    table.refuses("zed: /import", "Only the GM")
    table.play("gm: /import")
    table.refuses("zed: /go Mira", "played by the GM")
    assert table.fight.seed != "known"
    table.play("gm: /undo")
    assert table.phase == "setup" and table.creature("Mira").owner == "test:ann"


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda text: text[:900], "truncated"),
        (lambda text: "", "not a whole whosup export"),
        (lambda text: text + " " * 10**6, "at most 1 MB"),
        (lambda text: text.replace('"format": 2', '"format": 99'), "newer whosup"),
        (lambda text: text.replace("Ogre", "O" * 41), "at most 40"),
        (lambda text: text.replace("Brak", "Mira"), "share a name"),
        (lambda text: text.replace('"seizers"', '"foe_acts"'), "who is acting"),
        (lambda text: text.replace('"id": -', '"id": '), "a hidden foe"),
        (lambda text: "[" * 10**5, "not a whole whosup export"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(text, spoil, why):
    importing(spoil(text).encode()).refuses("gm: /import", why)


def test_another_encoding_is_named(text):
    importing(text.encode("utf-16")).refuses("gm: /import", "not UTF-8")


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value[key], (*path, key))
    if path:
        yield path


@pytest.mark.parametrize(
    "system",
    [
        "popcorn",
        *(pytest.param(s, marks=pytest.mark.slow) for s in moves.OPENINGS if s != "popcorn"),
    ],
)
def test_a_file_with_any_one_value_changed_is_refused_or_playable(system):
    random, accepted = Random(system), 0
    table = crypt(
        f"{system} rolls=auto",
        "gm: /remove Goblin 2-9\ngm: /begin\ngm: /skip Brak\ngm: /effect Ogre: X 1",
    )
    text = exported(table)
    paths = [
        path
        for path in leaves(json.loads(text))
        if path[2:4] not in (("creatures", 1), ("creatures", 2))
    ]
    for path in paths:
        file = parent = json.loads(text)
        for key in path[:-1]:
            parent = parent[key]
        alike = {
            int: [-1, 0, 2, 99],
            str: ["", "x", "acts", "opening", "lull"],
            list: [[], [99], ["x"], [1, 1]],
            dict: [{}, {"1": []}, {"x": [1]}],
        }
        old = parent[path[-1]]
        parent[path[-1]] = (
            not old if isinstance(old, bool) else random.choice(alike.get(type(old), [3, "foes"]))
        )
        table = importing(json.dumps(file).encode())
        if table.say("gm: /import").ok:
            accepted += 1
            for _ in range(12):
                table.say(moves.any_line(random))
    assert 0 < accepted < len(paths)
