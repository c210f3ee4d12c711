"""The public names of a tree, and their arguments: `python tests/released.py > sample.json`.

Run at the root of a release, to make the sample that later trees are held to.
"""

import ast
import importlib
import inspect
import json
import sys
from enum import Enum
from pathlib import Path

PACKAGES = ("bot", "fsm", "rules")


def modules(root):
    """By name, with their files."""
    return {
        ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__"): path
        for package in PACKAGES
        for path in sorted((root / package).rglob("*.py"))
    }


def arguments(thing):
    """`name`, `name=` if optional, with `*` before any that cannot be passed by position."""
    try:
        parameters = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return None
    marks = {"VAR_POSITIONAL": "*…", "VAR_KEYWORD": "**…", "KEYWORD_ONLY": "*"}
    return [
        marks.get(p.kind.name, "") + p.name + "=" * (p.default is not p.empty) for p in parameters
    ]


def _defined(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name, node
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                yield from ((n.id, None) for n in ast.walk(target) if isinstance(n, ast.Name))


def _names(owner, body, prefix=""):
    for name, node in _defined(body):
        if name.startswith("_") or not hasattr(owner, name):
            continue
        thing = getattr(owner, name)
        is_an_enum = isinstance(thing, type) and issubclass(thing, Enum)
        yield prefix + name, arguments(thing) if node and not is_an_enum else None
        if isinstance(node, ast.ClassDef):
            yield from _names(thing, node.body, f"{name}.")


if __name__ == "__main__":
    sys.path[0] = "."
    print("{")
    rows = [
        f"{json.dumps(name)}: "
        + json.dumps(
            dict(_names(importlib.import_module(name), ast.parse(path.read_bytes()).body)),
            ensure_ascii=False,
        )
        for name, path in modules(Path()).items()
    ]
    print(",\n".join(rows), "}", sep="\n")
