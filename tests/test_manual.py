import re

import pytest

from tests import manual
from tests.support.servers import ROOT

# This page's table takes 210 fights.
SLOW = {"play-by-post.md": pytest.mark.slow}


@pytest.mark.parametrize(
    "page", [pytest.param(p, id=p.name, marks=SLOW.get(p.name, ())) for p in manual.PAGES]
)
def test_the_page_is_up_to_date_and_its_links_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    assert text == manual.up_to_date(page), "run: uv run python -m tests.manual"
    for target in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / target).exists(), target


def test_every_variable_is_in_the_manual_and_the_example():
    names = set(
        re.findall(
            r'"((?:TELEGRAM|MATRIX|WHOSUP|REDIS)_[A-Z_]+)"',
            (ROOT / "bot/common/config.py").read_text(),
        )
    )
    for path in ("docs/hosting.md", ".env.example"):
        assert names and all(name in (ROOT / path).read_text(encoding="utf-8") for name in names)
