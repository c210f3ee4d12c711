"""With `--languages`, each test's tables are played again: in a made-up language and a real one.

The made-up language is English in Greek letters. A Latin word that comes out, and that no one
typed, has gone round the catalogue.
"""

import re
from dataclasses import replace
from gettext import NullTranslations
from zlib import crc32

import pytest

from bot.engine import catalog
from bot.features.setup.wording import SETTINGS
from bot.text import language
from bot.text.settings import PACES
from bot.text.spans import Style, plain
from fsm.options import OPTIONS
from tests import catalogues
from tests.support.markup import units
from tests.support.table import Table

MADE_UP = "el"
TABLES, INPUTS = 2, 80

_GREEK = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "αβψδεφγηιξκλμνοπϙρστθωςχυζΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠϘΡΣΤΘΩϚΧΥΖ",
)
# What is typed stays as it is in every language: settings, their values, and dice.
_THE_SAME = {
    *catalog.COMMANDS,
    *SETTINGS,
    *(choice for option in OPTIONS.values() for choice in option.choices),
    *PACES,
    *("on", "off", "yes", "no", "utc", "est"),
    *("el", "en", "ru", "es", "de", "english", "espa", "ol", "deutsch"),
    *("kh", "kl", "dh", "dl", "ro", "min", "max", "df"),
    # In an example, which the log's file has no style to mark.
    "con",
}
_WORD = re.compile(r"[a-z_]{2,}")


class MadeUp(NullTranslations):
    def gettext(self, template):
        return self.pgettext(None, template)

    def pgettext(self, context, template):
        is_known = (context, template) in catalogues.templates()
        return self._in_greek(template) if is_known else template

    def ngettext(self, one, several, n):
        template = one if n == 1 else several
        is_known = (None, (one, several)) in catalogues.templates()
        return self._in_greek(template) if is_known else template

    def _in_greek(self, template):
        pieces = re.split(f"({catalogues.MARKUP.pattern})", template)
        return "".join(p if i % 2 else p.translate(_GREEK) for i, p in enumerate(pieces))


def words_of(post):
    """All that a person would read of it, but for commands."""
    spans = [span for text in (post.text, post.fallback) for span in text]
    return [
        *(span.text for span in spans if span.style not in (Style.COMMAND, Style.EXAMPLE)),
        *(button.label for row in post.buttons for button in row),
        *(reaction.label for reaction in post.reactions),
        *([post.file[1]] if post.file and post.file[0].endswith(".txt") else []),
    ]


def play_again(seed, inputs, spoken):
    """Each input, with what came of it."""
    table = Table(seed=seed)
    for table.now, table.file, input in inputs:
        if input.language or "language" in f"{input.text} {input.tap} {table.file}":
            return
        yield input, table.feed(replace(input, language=spoken)), table


def check(seed, inputs):
    known = set(_THE_SAME)
    for input, said, table in play_again(seed, inputs, MADE_UP):
        people = [input.user, input.replied_to, *(person for _, person in input.mentions)]
        typed = [input.text, input.title, str(table.file), *(p.name for p in people if p)]
        new = _WORD.findall(" ".join([*typed, *(p.handle for p in people if p)]).lower())
        # The bot may cut a name short, or put it in the singular.
        known |= {word[:length] for word in new for length in range(2, min(len(word), 200) + 1)}
        stems, slips = {word[:3] for word in new}, [sorted(word) for word in new]
        if input.text.startswith("/import") and "whosup".translate(_GREEK) in said.reply:
            # The JSON decoder says what is wrong with a file, in its own English.
            continue
        if input.text == "/bestiary" and table.file:
            # A book is read in a process of its own, which has only the real languages.
            continue
        for words in (words for post in said.posts for words in words_of(post)):
            words = re.sub(r"\w+/\w+|/\w+|\w+=\S*", "", words).lower()
            known |= {word for word in _WORD.findall(words) if word[:3] in stems}
            # A misspelt English word is answered with that word.
            strays = {
                word for word in set(_WORD.findall(words)) - known if sorted(word) not in slips
            }
            assert not strays, (
                f"{strays} not translated: {words!r}, after {input.text or input.tap!r}"
            )
    real = catalogues.TRANSLATED[crc32(str(inputs[-1]).encode()) % len(catalogues.TRANSLATED)]
    for _, said, _ in play_again(seed, inputs, real):
        for post in said.posts:
            assert units(plain(post.text)) <= (1024 if post.file else 4096), real
            assert len(post.asks) <= 64, real


def pytest_addoption(parser):
    parser.addoption("--languages", action="store_true", help=__doc__.partition("\n")[0])


@pytest.fixture(autouse=True)
def _in_other_languages(request):
    if not request.config.getoption("--languages"):
        yield
        return
    heard, feed, catalogue = {}, Table.feed, language.catalogue

    def record(table, input):
        if not table.inputs and not table.doc and len(heard) < TABLES:
            heard[table] = []
        if table in heard and len(heard[table]) < INPUTS:
            heard[table].append((table.now, table.file, replace(input)))
        return feed(table, input)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Table, "feed", record)
        yield
        patch.setattr(Table, "feed", feed)
        patch.setitem(language.LANGUAGES, MADE_UP, "Ελληνικά")
        patch.setattr(language, "catalogue", lambda s: MadeUp() if s == MADE_UP else catalogue(s))
        for table, inputs in heard.items():
            check(table.seed, inputs)
