"""Writes the parts of the manual that come from the code: `uv run python -m tests.manual`."""

import re
from functools import partial

from bot.chat import Kind
from bot.engine import catalog
from bot.features.setup.wording import SETTINGS
from bot.text.spans import plain
from bot.views.rights import By
from tests import handoffs
from tests.support.servers import ROOT
from tests.support.table import Table, crypt, rolled

_BLOCK = re.compile(r"(<!-- generated: (\S+) -->\n).*?(<!-- end -->)", re.S)
_THE_GMS = (By.GM, By.FIRST_COMER, By.TRUSTED, By.GM_OR_ADMIN)


def commands():
    lines = []
    for theme, entries in catalog.themes().items():
        lines += ["", f"| {theme} | |", "| --- | --- |"]
        for entry in entries:
            usage = f"/{entry.name} {entry.usage}".strip().replace("|", "\\|")
            lines.append(f"| `{usage}` | {'🎩 ' * (entry.by in _THE_GMS)}{entry.summary} |")
    return "\n".join(lines[1:])


def settings():
    shown = "\n".join(Table(f"gm: /fight {s}").play("gm: /set").reply for s in ("match", "odyssey"))
    defaults = dict(re.findall(r"^(\w+)=(\w+)", shown, re.M))
    rows = [f"| `{name}` | {defaults[name]} | {meaning} |" for name, meaning in SETTINGS.items()]
    return "\n".join(["| Setting | Default | Meaning |", "| --- | --- | --- |", *rows])


def card():
    script = "gm: /begin\nann: /seize\ntom: /seize\nysa: /seize\nann: /done\ngm: /done Ogre"
    table = crypt("Crypt of Ash", script, seed=13)
    keys = [" ".join(f"[ {button.label} ]" for button in row) for row in table.live.buttons]
    return "\n".join(["```", table.card, *keys, "```"])


def played(command):
    """Mira's command, and the post that it makes."""
    foes = "gm: /hp Ogre =59 ac=11\ngm: /foe Kobold x3 hp=20 saves dex+2"
    said = rolled(mira=20, then=foes, seed=POST_SEED).play(f"ann: {command}")
    news = (plain(post.text) for post in said.public if post.kind is not Kind.CARD)
    return "\n".join(["```", command, "", *news, "```"])


# Its dice give a hit, and saves that go both ways.
POST_SEED = 2
BLOCKS = {
    "commands": commands,
    "settings": settings,
    "card": card,
    "attack": partial(played, "/hit Ogre: +5 1d8+3"),
    "save": partial(played, "/hit Kobold 1-3, Ogre: fireball dex 15 8d6 fire half"),
    "handoffs": handoffs.table,
}
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def up_to_date(page):
    text = page.read_text(encoding="utf-8")
    return _BLOCK.sub(lambda block: f"{block[1]}{BLOCKS[block[2]]()}\n{block[3]}", text)


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(up_to_date(page), encoding="utf-8")
