"""A program written against a release keeps working."""

import ast
import importlib
import json
from functools import reduce
from pathlib import Path

import pytest

from bot._released import MOVED
from tests.released import arguments, modules
from tests.support.servers import ROOT

RELEASED = json.loads((Path(__file__).parent / "samples/names-2d00c81.json").read_bytes())


def takes_the_same(now, then):
    """Every call that fitted still fits: the same places and names, and nothing new is needed."""

    def by_position(names):
        return [name.rstrip("=") for name in names if name[0] != "*" or name.startswith("*…")]

    def bare(names):
        return {name.strip("*="): name.endswith("=") or "…" in name for name in names}

    optional, was_optional = bare(now), bare(then)
    return (
        by_position(now)[: len(by_position(then))] == by_position(then)
        and optional.keys() >= was_optional.keys()
        and all(optional[name] or not was_optional.get(name, True) for name in optional)
    )


@pytest.mark.parametrize("path", RELEASED)
def test_a_released_module_has_its_names_and_they_take_the_same_arguments(path):
    module = importlib.import_module(path)
    for name, then in RELEASED[path].items():
        thing = reduce(getattr, name.split("."), module)
        if then is not None:
            assert takes_the_same(arguments(thing), then), f"{path}.{name} took {then}"


def test_a_module_offers_what_it_was_released_with_and_nothing_new():
    released = {MOVED.get(path, path): names for path, names in RELEASED.items()}
    for path, file in modules(ROOT).items():
        module = importlib.import_module(path)
        # A folder's own module may be only a docstring.
        if len(ast.parse(file.read_bytes()).body) > 1:
            offered = {name for name in released.get(path, ()) if "." not in name}
            assert set(module.__all__) == offered, path


@pytest.mark.parametrize(
    ("now", "fits"),
    [("a b= c=", True), ("a= b= **…more", True), ("a b", False), ("b= a=", False), ("a", False)],
)
def test_the_check_of_arguments(now, fits):
    assert takes_the_same(now.split(), ["a", "b="]) == fits
