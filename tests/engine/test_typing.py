"""As people really type."""

from copy import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine import catalog
from bot.text import times
from bot.text.dice import single
from bot.text.spans import Refusal
from rules.dice import Dice, throw, total
from tests.support.table import Table, crypt, goblins, rolled


def after(line):
    table = Table("gm: /fight")
    table.play(line)
    return table


@pytest.mark.parametrize(
    "typed",
    [
        "9 Goblin",
        "Goblin 9",
        "Goblin x9",
        "9x Goblin",
        "Goblin ×9",
        "Goblin X 9",
        "  9\xa0 Goblin ",
        "9d1 Goblin",
        "nine Goblin",
        "\\n- 9 Goblin",
        "9 “Goblin”",
    ],
)
def test_nine_goblins(typed):
    assert after(f"gm: /MINIONS@ourbot {typed}").names == goblins(*range(1, 10))


def test_minions_are_four_unless_counted_and_numbers_are_never_reused():
    table = after("gm: /minions Goblin\ngm: /remove Goblin 4\ngm: /minions 1 goblins")
    assert table.names == goblins(1, 2, 3, 5)


@pytest.mark.parametrize(
    "typed",
    [
        "Ogre, Wolf x2",
        "Ogre; 2 Wolf",
        "Ogre\\n\\nWolf x2",
        "\\n-Ogre\\n-Wolf x2",
        "\\n• Ogre\\n* Wolf x2",
        "\\n1. Ogre\\n2. Wolf x2",
    ],
)
def test_several_at_once(typed):
    assert after(f"gm: /foe {typed}").names == ["Ogre", "Wolf 1", "Wolf 2"]


def test_words_that_describe_a_foe_are_not_taken_for_its_name():
    table = after("gm: /foe Two Face 2 turns 30 hp")
    assert table.creature("Two Face").turns == 2 and table.state.screen.of_foe(1).hp.most == 30


def test_plurals():
    table = after("gm: /foe Wolf x2, Harpy x2\ngm: /kill all wolves, all harpies")
    assert "Dead: Wolf 1–2 · Harpy 1–2" in table.card


def test_all_are_added_or_none():
    after("").refuses("gm: /foe Ogre, Goblin 3", "“Goblin x3” or “Goblin +3”")


@pytest.mark.parametrize(
    ("typed", "modifier"),
    [("+3", 3), ("3", 3), ("+ 3", 3), ("-1", -1), ("−1", -1), ("–1", -1), ("+16", 16), ("(+3)", 3)],
)
def test_modifiers(typed, modifier):
    assert after(f"ann: /join Mira {typed}").creature("Mira").modifier == modifier


def test_a_score_is_not_taken_for_a_modifier():
    after("").refuses("ann: /join Mira 16", "modifier is +3")


@pytest.mark.parametrize("typed", ["dc=10", "DC 10", "dc:10", "Dc = 10", "dc10"])
def test_settings(typed):
    assert "DC 10" in after(f"gm: /set {typed}").card
    assert (
        "Crypt of Ash · Shadowdark · setup · DC 10"
        in Table(f"gm: /fight Shadowdark {typed} Crypt of Ash").card
    )


@pytest.mark.parametrize(
    "name", ["D'Arcy", "Éowyn the Fair", "🐉", "小龙", "Мира", "Sir_Bob<3", "@room", "{}", "*x*"]
)
@pytest.mark.parametrize("quotes", ["{}", '"{}"', "“{}”"])
def test_names(name, quotes):
    table = after(f"ann: /join {quotes.format(name)} +2\ngm: /kill {name.upper()}")
    assert table.names == [name] and f"Dead: {name}" in table.card


@pytest.mark.parametrize(
    ("typed", "dead"),
    [
        ("Goblin 1-3, 7", [1, 2, 3, 7]),
        ("goblins 1–3", [1, 2, 3]),
        ("gob 1", [1]),
        ("all Goblin", range(1, 11)),
        ("Goblin 2 and 10", [2, 10]),
    ],
)
def test_lists_and_ranges(typed, dead):
    table = after(f"gm: /minions 10 Goblin\ngm: /kill {typed}")
    assert [c.name for c in table.fight.creatures if not c.standing] == goblins(*dead)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("/kill Orge", "Did you mean Ogre?"),
        ("/kill Goblin", "Which of Goblin 1–9?"),
        ("/kill Goblin 12", "There is no Goblin 12"),
        ("/go", "Ogre or Goblin 1"),
        ("/end turn", "/done ends a turn"),
        ("/next 3", "takes nothing after it"),
        ("/done I swing wildly", "Narration goes on the next line"),
        ("/away tomorrow", "/away 3d"),
        ("/set shadowdrak", "Did you mean the system shadowdark?"),
        ("/set remnd=3h", "Did you mean remind?"),
        ("/set remind=12", "Did you mean 12h or 12d?"),
        ("/set remind=3 huors", "hours"),
        ("/quiet 23-08 Europe/Berln", "Did you mean Europe/Berlin?"),
        ("/hp Ogre 7", "is that damage or healing?"),
        ("/foe Mira", "already someone called"),
        ("/foe Rat x9999999", "at most 500"),
        ("/minions 490 Rat", "at most 500"),
        (f"/foe {'a' * 41}", "at most 40"),
        ("/kill " + "Ogre," * 200, "at most 100"),
        ("/foe Bat" + ", +1" * 200, "at most 200"),
        ("/foe " + "a " * 5000, "at most 8000"),
        ("/roll 101d6", "at most 100"),
        (f"/roll d6 {'a' * 200}", "at most 200"),
        ("/join " + ",".join(f"Hero{n}x" for n in range(28)), "at most 30"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named(line, why):
    rolled().refuses(f"gm: {line}", why)


def test_narration_may_follow_and_chatter_gets_no_answer():
    table = rolled(mira=20)
    table.play("ann: /go\\nI draw my blade…\nann: /Done\\nand strike.\\n/me grins")
    assert table.acted == ["Mira"]
    for chatter in ("hello", "/weather", "!!", "and/or"):
        said = table.play(f"tom: {chatter}")
        assert not said.reply and not said.posts


def test_a_pasted_block_of_commands_is_one_step():
    table = Table("gm: /fight\\n/foe Ogre\\n/minions 2 Rat")
    assert table.names == ["Ogre", "Rat 1", "Rat 2"]
    table.refuses("gm: /foe Bat\\n/kill Nobody")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("17", "17+5 = 22 (typed)"), ("=22", "22 (typed)"), ("22", "22 (typed)"), ("Mira 17", "17+5")],
)
def test_own_dice(typed, shown):
    table = crypt(then=f"gm: /begin\nann: /seize {typed}")
    assert shown in table.card and table.seized == ["Mira"]


@pytest.mark.parametrize(
    ("typed", "seconds"), [("90m", 5400), ("1h30m", 5400), ("2 days", 172800), ("1.5 H", 5400)]
)
def test_durations(typed, seconds):
    assert times.duration(typed) == seconds


@pytest.mark.parametrize(
    ("typed", "low", "high"),
    [
        ("2d20kh1+3", 4, 23),
        ("D20 − 3", -2, 17),
        ("d%", 1, 100),
        ("4d6kl3", 3, 18),
        ("d20+1 adv to hit", 2, 21),
        ("+2", 3, 22),
        ("1d4 + 1d6 fire", 2, 10),
    ],
)
def test_dice_notation(typed, low, high):
    formula, _ = single.roll(typed)
    totals = {total(throw(formula, Dice(seed))) for seed in range(4000)}
    assert (min(totals), max(totals)) == (low, high)


def test_roll_is_fresh_each_time_and_no_undo_step():
    table = Table()
    assert len({table.play("ann: /roll d1000").text for _ in range(5)}) == 5
    assert not table.state.steps


@given(st.text("0123456789dDkhl%+-− adv", max_size=20))
def test_any_dice_text_is_rolled_or_refused(typed):
    try:
        formula, _ = single.roll(typed)
    except Refusal as why:
        assert str(why)
    else:
        assert 1 <= sum(len(thrown.faces) for thrown in throw(formula, Dice())) <= 100


_PIECES = st.sampled_from(
    [
        "Mira",
        "Goblin",
        "Ogre",
        "1",
        "-3",
        "+",
        "=",
        "0",
        ":",
        ",",
        '"',
        "x2",
        "2d6",
        "hp=",
        "all",
        "until",
        "of",
        "#1",
        "\\n",
        "off",
        "give",
        "hidden",
        "@tom",
        "9" * 30,
        "²",
        "٣",
        "{}",
        "/",
    ]
)
_TEXT = st.lists(_PIECES | st.text(max_size=3), max_size=5)


@given(
    _TEXT,
    st.sampled_from(["", " "]),
    st.sampled_from(["odyssey", "match", "clockwise"]),
    st.sampled_from(["gm", "ann", "gm (private)"]),
)
def test_any_text_after_any_command_is_obeyed_or_refused_with_a_reason(pieces, glue, system, who):
    start = crypt(system, "gm: /begin\ngm (private): /foe Lurker hidden")
    for name in sorted(catalog.COMMANDS):
        table = copy(start)
        before = table.all_that_counts()
        said = table.say(f"{who}: /{name} {glue.join(pieces)}")
        assert said.ok or (said.reply and table.all_that_counts() == before)
