import re
from copy import copy
from functools import cache

import pytest

from bot.engine.catalog import COMMANDS
from tests import manual
from tests.support.servers import ROOT
from tests.support.table import Table, crypt, rolled

# This page's table takes 400 fights.
SLOW = {"play-by-post.md": pytest.mark.slow}
PLAYED = [page for page in manual.PAGES if page.stem not in ("architecture", "hosting")]
# The manual shows these as what the bot asks about.
ASKED = {
    "/foe Goblin 3",
    "/foe Bog 2d6 Hag",
    "/join Mira 16",
    "/effect Mira: Exhaustion 1",
    "/hp Mira -7+3",
    "/damage Ogre 7",
    "/i next",
}

DRAGON = r"\n".join(
    [
        "Dragon",
        "AC 18",
        "HP 200",
        "Saving Throws Dex +0",
        "Legendary Resistance (3/Day). If it fails a saving throw, it can succeed instead.",
        "Actions",
        "Multiattack. It makes two Rend attacks.",
        "Rend. Melee Attack Roll: +9. Hit: 2d6 + 5 Slashing damage.",
        "Fire Breath. Dexterity Saving Throw: DC 17. Failure: 8d6 Fire damage.",
    ]
)
# What most examples take for granted, besides the crypt's party, ogre and goblins.
CAST = rf"""
    gm (private): /foe {DRAGON}
    gm (private): /foe Assassin hidden
    gm (private): /bestiary Cinder Wyrm\nHuge Dragon\nAC 15\nHP 60\nSpeed 40 ft.
    gm: /foe Wolf, Troll\n/hit by Goblin: stab +4 1d6\n/effect party: Blessed\n/save Crypt
    gm: /map 14x8\n/map Yard: A1-B2\n/map Pit: C5-D6\n/map wall: G3-G4
    gm: /move Mira E1, Ogre K2, Wolf A1\n/luck give Mira
    ann: /hit: sword +5 1d8+3\n/hit: bow +7 1d6+3\n/hit: fireball dex 15 8d6 fire half
    ann: /hp Mira =30\n/count Mira: Slots 3\n/react Shield +5 ac
"""
ROLLING = "gm: /begin\ntom: /seize\nysa: /seize"
# The others need settings, and some play in the crypt first.
AFTER = {
    "/seize 17": ("", ROLLING),
    "/seize =22": ("", ROLLING),
    "/seize 3 17": ("", f"ann: /join Mira adv\n{ROLLING}"),
    "/pick Mira": ("popcorn", "gm: /begin"),
    "/stable Brak": ("", "gm: /down Brak"),
    "/give Wolf @tom": ("", "gm: /ally Wolf"),
    "/hit Ogre": ("", f"{ROLLING}\nann: /seize 20\nann: /hit: sword +5 1d8\nann: /go"),
    "/ready now": ("", f"{ROLLING}\nann: /seize 20\nann: /ready late: I wait."),
    "/resist Dragon": ("", f"gm (private): /foe {DRAGON}\ngm: /begin\ngm: /hit Dragon: dex 30 8d6"),
    "/kill всех гоблинов": ("language=ru", "gm: /minions 2 Гоблин"),
}


@cache
def situations():
    """Each is a table, and who speaks there."""
    turn = rolled(mira=20, then=CAST)
    return [
        (turn, "ann"),
        (turn, "gm (private)"),
        (rolled(then=CAST), "gm"),
        (crypt("classic", CAST), "gm"),
        (crypt(), "gm"),
        (Table(), "gm"),
    ]


def answers(example):
    if example in AFTER:
        table = crypt(*AFTER[example])
        yield from (copy(table).say(f"{who}: {example}") for who in ("ann", "gm"))
    else:
        yield from (copy(table).say(f"{who}: {example}") for table, who in situations())


def examples(text):
    """Code that is a command with something after it, or a post with commands in it."""
    text = re.sub(r"<!-- generated.*?<!-- end -->", "", text, flags=re.S)
    posts = re.findall(r"^```(\w*)\n(.*?)\n```", text, re.S | re.M)
    return [post for kind, post in posts if not kind] + re.findall(r"`(/\w+ [^`\n]+)`", text)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page", [pytest.param(p, id=p.name, marks=SLOW.get(p.name, ())) for p in manual.PAGES]
)
def test_the_page_is_up_to_date(page):
    text = page.read_text(encoding="utf-8")
    assert text == manual.up_to_date(page), "run: uv run python -m tests.manual"


@pytest.mark.parametrize("page", [*manual.PAGES, ROOT / "CHANGELOG.md"], ids=lambda p: p.name)
def test_links_lead_to_a_file_and_a_heading(page):
    text = page.read_text(encoding="utf-8")
    for path, anchor in re.findall(r"""(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)""", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


@pytest.mark.parametrize("page", PLAYED, ids=lambda p: p.name)
def test_every_example_plays(page):
    text = page.read_text(encoding="utf-8")
    assert set(re.findall(r"`/(\w+)", text)) - {"doen", "damage", "i"} <= set(COMMANDS)
    for example in examples(text):
        is_played = any(said.ok and said.posts for said in answers(example))
        assert is_played != (example in ASKED), (example, [s.reply for s in answers(example)])


def test_every_formula_rolls():
    page = (ROOT / "docs/typing.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (`.*?) \|", page.partition("## Dice")[2].partition("###")[0], re.M)
    formulas, table = re.findall(r"`(.*?)`", " ".join(rows)), Table()
    assert len(formulas) > 30
    for formula in formulas:
        table.play(f"ann: /roll {formula}")


def test_each_spelling_that_is_asked_about_is_refused_and_its_answer_rolls():
    page = (ROOT / "docs/typing.md").read_text(encoding="utf-8")
    section = page.partition("### Spellings")[2].partition("###")[0]
    rows, table = re.findall(r"^\| (`.*) \| (.*) \|", section, re.M), Table()
    assert rows
    for typed, meant in rows:
        for formula in re.findall(r"`(.*?)`", typed):
            table.refuses(f"ann: /roll {formula}")
        for formula in re.findall(r"`(.*?)`", meant):
            table.play(f"ann: /roll {formula}")


def test_every_variable_is_in_the_manual_and_the_example():
    names = set(
        re.findall(
            r'"((?:TELEGRAM|MATRIX|WHOSUP|REDIS)_[A-Z_]+)"',
            (ROOT / "bot/common/config.py").read_text(),
        )
    )
    for path in ("docs/hosting.md", ".env.example"):
        assert names and all(name in (ROOT / path).read_text(encoding="utf-8") for name in names)
