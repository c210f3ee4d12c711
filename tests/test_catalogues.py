"""Each catalogue is whole and up to date. `uv run python -m tests.catalogues` refreshes them."""

import ast
import re
from functools import cache

import pytest

from bot.engine.catalog import COMMANDS
from bot.engine.page import LABEL
from bot.text import phrases, times
from bot.text.language import speaking
from bot.text.spans import NC_, Refusal, phrase
from tests import catalogues
from tests.support.servers import ROOT

read = cache(catalogues.read)
in_each = pytest.mark.parametrize("language", catalogues.TRANSLATED)


def forms(language):
    """Each translated form, with the English that it stands for."""
    for message in filter(lambda message: message.id, read(language)):
        if message.pluralizable:
            yield from ((message.id[1], form) for form in message.string)
        else:
            yield message.id, message.string


def markup(template):
    """What a translation may move but must keep: places, commands, settings and bold."""
    return (
        set(re.findall(r"\{\w*\}", template)),
        sorted(re.findall(r"`?(?<![\w}/])/[a-z]+\b", template)),
        sorted(re.findall(r"\b(?!setting=)[a-z_]{2,}=", template)),
        template.count("*"),
        template.count("`"),
        template.count("\n"),
    )


def mark(template):
    """The emoji that it opens with, by which a button is also found."""
    return re.match(r"(?:[^\w\s{\[(*`/“„«¿¡-]+ )?", template)[0]


def first_arguments():
    """Of each call that takes a template."""
    refusals = {kind.__name__ for kind in Refusal.__subclasses__() if "__init__" not in vars(kind)}
    takers = refusals | catalogues.KEYWORDS.keys() - {"NC_"}
    for path in (ROOT / "bot").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and node.args:
                name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
                if name in takers:
                    yield f"{path.name}:{node.lineno}", node.args[0]


def test_every_sentence_is_one_whole_template_and_is_extracted():
    """Babel passes over a call that lies deep in another's arguments: give that one a line."""
    found = {id if isinstance(id, str) else id[0] for _, id in catalogues.templates()}
    for where, first in first_arguments():
        assert not isinstance(first, ast.JoinedStr | ast.BinOp), where
        for form in (first.body, first.orelse) if isinstance(first, ast.IfExp) else (first,):
            if isinstance(form, ast.Constant) and catalogues.has_words(form.value):
                assert form.value in found and "{}" not in form.value, where


def test_a_context_picks_a_sense_and_is_never_shown():
    senses = NC_("the lightest of three wounds", "hurt"), NC_("a map’s legend", "hurt")
    assert [phrase(sense) for sense in senses] == ["hurt", "hurt"]
    with speaking("ru"):
        assert [phrase(sense) for sense in senses] == ["лёгкие раны", "раны"]


@in_each
def test_no_entry_is_missing_or_stale(language):
    entries = {(message.context, message.id): message for message in read(language) if message.id}
    assert set(entries) == set(catalogues.templates())
    assert not [id for id, message in entries.items() if message.fuzzy]
    assert not [english for english, form in forms(language) if not form]
    counts = {len(message.string) for message in entries.values() if message.pluralizable}
    assert counts == {read(language).num_plurals}


@in_each
def test_places_commands_and_marks_are_kept(language):
    changed = [
        (english, form)
        for english, form in forms(language)
        if (markup(english), mark(english)) != (markup(form), mark(form))
    ]
    assert not changed


@in_each
def test_a_glossary_stands_at_the_top(language):
    assert all(word in read(language).header_comment for word in ("turn", "round", "foe", "GM"))


@in_each
def test_labels_and_summaries_fit_their_platforms(language):
    with speaking(language):
        assert max(len(phrase(command.summary)) for command in COMMANDS.values()) <= 256
    labels = [form for english, form in forms(language) if mark(english) and len(english) <= 16]
    assert max(map(len, labels)) <= LABEL


@in_each
@pytest.mark.parametrize("seconds", [45, 90, 5400, 86400, 93600])
def test_a_length_of_time_can_be_typed_as_it_is_shown(language, seconds):
    with speaking(language):
        assert times.duration(phrases.duration(seconds)) == seconds
