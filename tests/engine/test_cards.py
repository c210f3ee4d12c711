"""Cards are short, news is told once, and those whom it concerns hear of it."""

import textwrap

import pytest

from bot.chat import Kind
from bot.text.spans import Style, plain
from fsm.charts import CHARTS
from tests.catalogues import TRANSLATED
from tests.support.table import Table, crypt, rolled

FOUR_AND_A_HORDE = """
    gm: /fight {how} The Crypt of Ash and Embers
    Annika: /join Mira +5 hp=24
    Thomas: /join Brak +2 hp=31
    Ysabel: /join Ysolde +3 hp=18
    Wendel: /join Wren +1 hp=20
    gm: /foe Ogre turns={turns}
    gm: /minions 9 Goblin
    gm: /begin
"""


def height(post):
    """On a phone, news aside: that is what stands between blank lines."""
    parts = plain(post.text).split("\n\n")
    lines = "\n".join({0: parts[0], len(parts) - 1: parts[-1]}.values()).splitlines()
    return sum(len(textwrap.wrap(line, 36)) for line in lines if not line.startswith("💡"))


def chat_after(table, script):
    """Each message as it stands in the end."""
    messages = {table.live.slot: table.live}
    for line in script.splitlines():
        messages |= {post.slot: post for post in table.play(line).posts if not post.to}
    return [plain(post.text) for post in messages.values()]


@pytest.mark.parametrize(("how", "boss"), [("deadline=2d", 1), ("together=on", 1), ("", 3)])
@pytest.mark.parametrize("system", CHARTS)
def test_a_turns_card_fits_twelve_lines_of_a_phone(system, how, boss):
    table, turns = Table(FOUR_AND_A_HORDE.format(how=f"{system} rolls=auto {how}", turns=boss)), 0
    while turns < 8:
        if not table.up:
            table.play("gm: /next")
            continue
        for line in ("gm: tap ✋", "gm: tap Done"):
            assert height(table.live) <= 12, table.card
            first = table.card.splitlines()[0]
            assert table.up[0].split()[0] in first or len(table.up) > 3
            assert ("✅" in table.card) == any("✅ Done" in label for label in table.labels)
            table.play(line)
            if how == "together=on":
                table.play(f"gm: /done {table.acting[0]}")
                break
        turns += 1


@pytest.mark.parametrize("language", TRANSLATED)
@pytest.mark.parametrize("system", CHARTS)
def test_it_fits_in_every_language(system, language):
    how = f"{system} rolls=auto deadline=2d language={language}"
    table = Table(FOUR_AND_A_HORDE.format(how=how, turns=1))
    for _ in range(8):
        if not table.up:
            table.play("gm: /next")
            continue
        for line in ("gm: tap ✋", "gm: tap ✅"):
            assert height(table.live) <= 12, table.card
            table.play(line)


def test_a_long_roster_folds_and_times_are_relative():
    def styles(table):
        return [span.style for span in table.live.text]

    table = rolled(20, how="classic deadline=1d")
    assert Style.FOLD not in styles(table)
    assert Style.AGO in styles(table)
    table.play("gm: /foe " + ", ".join(f"Greatbeast{letter}" for letter in "abcdefghijklmnop"))
    assert styles(table).count(Style.FOLD) == 2


@pytest.mark.parametrize("pause", ["", "wait 2h\n"])
@pytest.mark.parametrize(
    ("script", "news"),
    [
        ("ann: /seize 3\ntom: /seize 4\n{}ysa: /seize 17", "17+3 = 20"),
        ("gm: /next\ngm: /kill Goblin 9\n{}gm: /status\ngm: /status", "Goblin 9 is dead"),
        ("gm: /next\n{}gm: /skip Mira\ngm: /skip Ogre", "Mira is skipped"),
        ("gm: /next\ngm: /down Mira for 1 round\n{}gm: /force Mira\ngm: /done Mira", "out of time"),
    ],
)
def test_news_stands_in_one_message(script, news, pause):
    chat = chat_after(crypt(then="gm: /begin"), script.format(pause))
    assert sum(news in message for message in chat) == 1, chat


def test_a_roll_made_long_after_its_card_is_on_the_new_one():
    table = crypt(then="gm: /begin\nann: /seize 3\ntom: /seize 4\nwait 2h\nysa: /seize 17")
    assert "17+3 = 20" in table.card


def test_a_skipped_player_is_told_whoever_skipped_them():
    table = rolled(20, 20, how="deadline=1d remind=off")
    by_hand = table.play("gm: /skip Ysolde")
    [notice] = [post for post in by_hand.posts if post.kind is Kind.NEWS]
    assert (plain(notice.text), notice.pings) == ("ysa: ⏭ Ysolde is skipped.", ["test:ysa"])
    assert "ann" in table.play("wait 1d").pinged
    assert table.acted[-1] == "Mira"
    assert not any(post.kind is Kind.NEWS for post in table.play("gm: /skip Ogre").posts)


def test_the_gm_is_told_once_when_a_players_reminders_run_out():
    table = rolled(mira=20)
    assert table.play("wait 35h").pinged == ["ann"]
    told = [post for post in table.play("wait 30d").posts if "test:gm" in post.pings]
    assert len(told) == 1
    assert "ann" in plain(told[0].text)
    assert table.due is None


def test_that_waits_for_the_gms_quiet_hours_and_is_never_about_the_gm():
    table = rolled(mira=20, then="gm: /quiet 23-08 UTC")
    assert table.play("wait 43h").pinged == ["ann"]
    assert table.play("wait 1h").pinged == ["gm"]
    assert len(table.play("ann: /done") and table.play("wait 30d").posts) == 3


def test_the_log_is_a_story_by_rounds():
    table = rolled(mira=20)
    table.play(
        """
        ann: /done
        gm: /done Ogre
        tom: /done
        gm: /kill Goblin 1-8
        gm: /done Goblin
        ysa: /roll 1d1+2 to hit
        gm: /skip Ysolde
        tom: /seize 5
        """
    )
    assert table.play("ann: /log").reply.splitlines() == [
        "📜 Since your last move",
        "",
        "Round 1",
        "✓ Ogre → Brak",
        "💀 Goblin 1–8 are dead.",
        "✓ Goblin 9",
        "🎲 ysa: 1d1 (1) + 2 = 3 · note: to hit",
        "⏭ Ysolde is skipped.",
        "",
        "Round 2",
        "✗ Brak  5+2 = 7 (typed)",
    ]
    whole = table.play("ann: /log all").posts[0].file[1]
    assert whole.startswith("Before the fight\n2026-01-05 12:00 UTC  📜 gm opens a fight.\n")
    assert "\x1e" not in whole and "\x1f" not in whole


def test_a_long_log_keeps_its_end_and_fits_one_message():
    table = rolled(how="classic")
    for _ in range(3):
        table.play(f"gm (private): /done {table.up[0]}: " + "A long tale. " * 70)
        table.finish_round()
    table.play(f"gm (private): /done {table.up[0]}: " + "The end. " * 100)
    [post] = table.play("bob: /log").posts
    assert "earlier lines" in plain(post.text)
    assert "The end." in plain(post.text)
