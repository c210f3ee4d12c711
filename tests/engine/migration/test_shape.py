"""Defaults are left out of what is stored, so even a new default would change a stored table."""

from pathlib import Path

from bot.engine.migration import FORMAT
from tests.samples import shape


def test_what_is_stored_changes_its_shape_only_under_a_new_format():
    recorded = Path(shape.__file__).parent / f"format-{FORMAT}" / "shape.txt"
    assert set(shape.facts()) == set(recorded.read_text(encoding="utf-8").splitlines())
