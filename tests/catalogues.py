"""Brings the catalogues in line with the code: `uv run python -m tests.catalogues`."""

import ast
import re
from functools import cache
from io import BytesIO

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

import bot.inbound  # noqa: F401 (it declares the commands)
from bot.engine.catalog import COMMANDS
from bot.text.language import ENGLISH, LANGUAGES
from tests.support.servers import ROOT

TRANSLATED = [code for code in LANGUAGES if code != ENGLISH]
MARKUP = re.compile(r"\{\w*\}|`/[^`]+`|(?<![\w}/])/[a-z]+\b")

_ONE_FORM = {"say", "phrase", "N_", "Refusal"}
_TWO_FORMS = {"say_n", "phrase_n"}


@cache
def _calls():
    """Each call that takes a template: where it is, and its templates as syntax."""
    trees = {
        str(path.relative_to(ROOT)): ast.parse(path.read_bytes())
        for path in sorted((ROOT / "bot").rglob("*.py"))
    }
    nodes = [(file, node) for file, tree in trees.items() for node in ast.walk(tree)]
    takers = set(_ONE_FORM)
    for _, node in nodes * 2:
        is_a_refusal = isinstance(node, ast.ClassDef) and takers & set(map(_name, node.bases))
        # One with a constructor of its own passes a template on, if it has any.
        if is_a_refusal and all(getattr(part, "name", "") != "__init__" for part in node.body):
            takers.add(node.name)
    return [
        (file, node.lineno, node.args[: 2 if _name(node.func) in _TWO_FORMS else 1])
        for file, node in nodes
        if isinstance(node, ast.Call) and node.args and _name(node.func) in takers | _TWO_FORMS
    ]


def _name(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


def _literals(node):
    if isinstance(node, ast.IfExp):
        return _literals(node.body) + _literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) else []


def has_words(template):
    return bool(re.search(r"[A-Za-z]", re.sub(r"\{\w*\}|(?<![\w}/])/[a-z]+\b", "", template)))


@cache
def templates():
    """Each template, or pair of forms, and the files that say it."""
    found = {}
    for file, _, forms in sorted(_calls(), key=lambda call: call[:2]):
        literals = [_literals(form) for form in forms]
        for id in literals[0] if len(forms) == 1 else zip(*literals, strict=False):
            if has_words("".join(id)):
                found.setdefault(id, {})[file] = None
    for command in COMMANDS.values():
        for id in filter(has_words, (command.usage, command.summary, command.details)):
            found.setdefault(id, {})["bot/features/help/commands.py"] = None
    return found


def glued():
    """The calls whose sentence could not be translated as it stands."""
    return [
        f"{file}:{line}"
        for file, line, forms in _calls()
        for form in forms
        if isinstance(form, ast.JoinedStr | ast.BinOp)
        or any("{}" in template and has_words(template) for template in _literals(form))
    ]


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
    for id, files in templates().items():
        blank = "" if isinstance(id, str) else ("",) * new.num_plurals
        string = old[id].string if id in old and old[id].id == id else blank
        new.add(id, string, [(file, None) for file in files]).flags.clear()
    return new


if __name__ == "__main__":
    for language in TRANSLATED:
        write(language, catalogue := refreshed(language))
        missing = sum(not all([m.string] if isinstance(m.id, str) else m.string) for m in catalogue)
        print(f"{path_of(language).relative_to(ROOT)}: {missing} of {len(catalogue)} to translate")
