"""The engine knows commands and pages only through the catalog, so a feature is one folder."""

import ast
import re

import bot.features  # noqa: F401
from bot.engine import catalog
from tests.support.servers import ROOT

# The migration must know what old releases stored.
SOURCES = [p for p in (ROOT / "bot/engine").rglob("*.py") if p.parent.name != "migration"]
TRANSLATED = ("N_", "say", "say_n", "phrase", "Refusal")
# Fields of the stored game, which only share a name with a command and a page.
FIELDS = {("selective_undo.py", "fight"), ("selective_undo.py", "system")}


def strings(source):
    """Those that the code goes by; and apart, those that people read."""
    nodes = list(ast.walk(ast.parse(source)))
    calls = (
        n for n in nodes if isinstance(n, ast.Call) and getattr(n.func, "id", "") in TRANSLATED
    )
    worded = {arg for call in calls for arg in call.args}
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    found = [n for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]
    code = [node.value for node in found if node not in worded | docstrings]
    return code, [node.value for node in found if node in worded]


def names_a_feature(text):
    name = re.fullmatch(r"\s*(?:/(\w+).*|(\w+)(?:[ :]#?)?)", text, re.S)
    return bool(name) and (name[1] or name[2]) in {*catalog.COMMANDS, *catalog.PAGES}


def test_no_string_that_the_engine_goes_by_is_a_command_or_a_page():
    found = {
        (path.name, text)
        for path in SOURCES
        for text in strings(path.read_text(encoding="utf-8"))[0]
        if names_a_feature(text)
    }
    assert found <= FIELDS


def test_the_check_would_see_one():
    code, _ = strings('if name in ("hit", "/forget yes", "done #") or f"/help {x}": say("done")')
    assert sum(map(names_a_feature, code)) == 4


def test_every_command_that_the_engine_advises_exists():
    advice = " ".join(t for path in SOURCES for t in strings(path.read_text(encoding="utf-8"))[1])
    assert {*re.findall(r"(?<![\w/])/([a-z]+)", advice)} <= {*catalog.COMMANDS}
