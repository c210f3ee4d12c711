"""Brings the catalogues in line with the code: `uv run python -m tests.catalogues`."""

import re
from contextlib import redirect_stderr
from functools import cache
from io import BytesIO, StringIO

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

import bot.inbound  # noqa: F401 (it declares the commands)
from bot.engine.catalog import COMMANDS
from bot.text.language import ENGLISH, LANGUAGES
from tests.support.servers import ROOT

TRANSLATED = [code for code in LANGUAGES if code != ENGLISH]
MARKUP = re.compile(r"\{\w*\}|`/[^`]+`|(?<![\w}/])/[a-z]+\b")

# Which of a call's arguments are its template, in xgettext's notation.
KEYWORDS = {
    **dict.fromkeys(("say", "phrase", "N_", "Refusal", "Unknown", "OutOfReach", "NotTheirs"), (1,)),
    **dict.fromkeys(("say_n", "phrase_n"), (1, 2)),
    "NC_": ((1, "c"), 2),
}


def has_words(template):
    return bool(re.search(r"[A-Za-z]", re.sub(r"\{\w*\}|(?<![\w}/])/[a-z]+\b", "", template)))


@cache
def templates():
    """Each context with its template, or pair of forms, and the files that say it."""
    found = {}
    # Babel takes each f-string among a template's places for a template, and warns of it.
    with redirect_stderr(StringIO()):
        for file, _, id, _, context in extract_from_dir(ROOT / "bot", keywords=KEYWORDS):
            if context or has_words("".join(id)):
                found.setdefault((context, id), {})[f"bot/{file}"] = None
    for command in COMMANDS.values():
        for id in filter(has_words, (command.usage, command.summary, command.details)):
            found.setdefault((None, id), {})["bot/features/help/commands.py"] = None
    return found


def path_of(language):
    return ROOT / "bot/text/locale" / f"{language}.po"


def read(language):
    if not path_of(language).exists():
        return Catalog(language, project="whosup", fuzzy=False)
    with path_of(language).open("rb") as file:
        return read_po(file, language)


def write(language, catalogue):
    content = BytesIO()
    write_po(content, catalogue, width=100, include_lineno=False, ignore_obsolete=True)
    # Only the headers that a reader needs: the rest would change with each run, or name no one.
    needless = rb'^"(?:Project|Report|POT-|PO-|Last-|Language-Team|Generated).*\n'
    path_of(language).parent.mkdir(exist_ok=True)
    path_of(language).write_bytes(re.sub(needless, b"", content.getvalue(), flags=re.M)[:-1])


def refreshed(language):
    """With an empty entry for each new template, and none for those that are gone."""
    old = read(language)
    new = Catalog(language, header_comment=old.header_comment, fuzzy=False)
    for (context, id), files in templates().items():
        blank = "" if isinstance(id, str) else ("",) * new.num_plurals
        known = old.get(id, context)
        string = known.string if known and known.id == id else blank
        new.add(id, string, [(file, None) for file in files], context=context).flags.clear()
    return new


if __name__ == "__main__":
    for language in TRANSLATED:
        write(language, catalogue := refreshed(language))
        missing = sum(not all([m.string] if isinstance(m.id, str) else m.string) for m in catalogue)
        print(f"{path_of(language).relative_to(ROOT)}: {missing} of {len(catalogue)} to translate")
