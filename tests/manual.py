"""Writes the parts of the manual that come from the code: `uv run python -m tests.manual`."""

import re
from functools import partial

from bot.engine import catalog
from bot.features.setup.wording import SETTINGS
from tests import handoffs
from tests.support.servers import ROOT
from tests.support.table import Table, crypt

_BLOCK = re.compile(r"(<!-- generated: (\S+) -->\n).*?(<!-- end -->)", re.S)


def commands():
    lines = []
    for theme, entries in catalog.themes().items():
        lines += ["", f"### {theme}", "", "| Command | By | Does |", "| --- | --- | --- |"]
        for entry in entries:
            usage = f"/{entry.name} {entry.usage}".strip().replace("|", "\\|")
            lines.append(
                f"| `{usage}` | {entry.by} | {f'{entry.summary}. {entry.details}'.strip()} |"
            )
    return "\n".join(lines[1:])


def settings():
    shown = "\n".join(Table(f"gm: /fight {s}").play("gm: /set").reply for s in ("match", "odyssey"))
    defaults = dict(re.findall(r"^(\w+)=(\w+)", shown, re.M))
    rows = [f"| `{name}` | {defaults[name]} | {meaning} |" for name, meaning in SETTINGS.items()]
    return "\n".join(["| Setting | Default | Meaning |", "| --- | --- | --- |", *rows])


def card(then=""):
    script = f"gm: /begin\nann: /seize\ntom: /seize\n{then}"
    table = crypt("Crypt of Ash", script, seed=CARD_SEED)
    keys = [" ".join(f"[ {button.label} ]" for button in row) for row in table.live.buttons]
    return "\n".join(["```", table.card, *keys, "```"])


CARD_SEED = 13
BLOCKS = {
    "commands": commands,
    "settings": settings,
    "card": card,
    "turn": partial(card, "ysa: /seize\nann: /done\ngm: /done Ogre"),
    "handoffs": handoffs.table,
}
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def up_to_date(page):
    text = page.read_text(encoding="utf-8")
    return _BLOCK.sub(lambda block: f"{block[1]}{BLOCKS[block[2]]()}\n{block[3]}", text)


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(up_to_date(page), encoding="utf-8")
