"""Maps as files, and the GM's own picture by its path."""

import json
from pathlib import Path

import pytest

from tests.support.pictures import image, is_reddish
from tests.support.servers import whosup

pytestmark = pytest.mark.slow


def play(folder, script, **settings):
    done = whosup(folder, "play", "--json", stdin=script, **settings)
    return [json.loads(line) for line in done.stdout.splitlines()], done.stderr


def test_a_picture_goes_in_by_its_path_and_the_map_comes_out_as_a_file(tmp_path):
    (tmp_path / "the cave.jpg").write_bytes(image())
    (tmp_path / "huge.png").write_bytes(bytes(11 * 2**20))
    script = """gm: /fight
        gm: /map 9x9 huge.png
        gm: /map 9x9 missing.png
        gm: /map 20x14 "the cave.jpg"
        gm (private): /map"""
    (_, huge, missing, laid_out, private), _ = play(tmp_path, script)
    assert "up to 10 MB" in huge["reply"] and "cannot open" in missing["reply"]
    for answer in (laid_out, private):
        [file] = answer["files"]
        assert is_reddish(Path(tmp_path, file).read_bytes())
    assert "14" in laid_out["posts"][-1] and "14" in private["reply"] and not private["posts"]


def test_pillow_is_loaded_only_to_draw(tmp_path):
    for last, loaded in (("/map Gate, Yard", False), ("/map 4x4", True)):
        _, imports = play(tmp_path, f"gm: /fight\ngm: {last}", PYTHONPROFILEIMPORTTIME="1")
        assert ("PIL" in imports) == loaded
