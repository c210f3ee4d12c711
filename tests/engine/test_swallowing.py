"""No turn ends past a command that was passed over, and no sentence becomes a name."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.input.commands import read
from bot.features.roster.reading import sheets
from bot.text.spans import Refusal
from tests.engine.test_prose import heard
from tests.support.table import Table, rolled

HIT = "/hit Ogre: +5 1d8+3"


@pytest.mark.parametrize(
    "post",
    [
        f"I`m going in.\n{HIT}\nThat`s all.\n/done",
        f"I“m going in.\n{HIT}\nThat”s all.\n/done",
        f"“I am going in.\n{HIT}\nThat is all.”\n/done",
        f'"I am going in.\n{HIT}\nThat is all." /done',
        f"«Вперёд.\n{HIT}\nВсё.»\n/done",
        f"{HIT}\nShe grins. /done",
        f"{HIT}. /done",
    ],
)
def test_both_commands_are_played(post):
    table = rolled(mira=20)
    assert "Mira → Ogre" in table.say(f"ann: {post}").text
    assert table.acted == ["Mira"]


def test_stray_backticks_that_the_client_made_code_of_hide_nothing():
    post = f"Im going in.\n{HIT}\nThats all.\n/done"
    assert [c.split()[0] for c in heard(post, [(1, post.index("s all"))])] == ["hit", "done"]


@pytest.mark.parametrize(
    "post",
    [
        f"Mira stabs. {HIT}. /done",
        f"Mira stabs {HIT}\n/done",
        f"Mira stabs.{HIT}\n/done",
        f"- {HIT}\n/done",
        f"*{HIT}*\n/done",
        f"⚔️ {HIT}\n/done",
        f"/done\nMira stabs: {HIT}",
        f"/ready: I stab. {HIT}",
        f"I`m in. {HIT}. That`s all. /done",
        "Mira stabs. !HIT Ogre: +5 1d8. !done",
    ],
)
def test_neither_is_played_and_the_answer_says_why(post):
    rolled(mira=20).refuses(f"ann: {post}", "/hit would have been passed over")


@pytest.mark.parametrize(
    "post",
    [
        "I forgot to `/hit` it.\n/done",
        "I forgot to “/hit” it. /done",
        "A hit and/or miss, hit/kill, https://x.invalid/end\n/done",
        f"> {HIT}\n/done",
        f"```\n{HIT}\n```\n/done",
    ],
)
def test_what_is_plainly_a_word_stops_nothing(post):
    table = rolled(mira=20)
    table.play("ann: " + post.replace("\n", r"\n"))
    assert table.acted == ["Mira"]


def test_a_command_that_the_client_set_as_code_stops_nothing():
    post = "I forgot to /hit it.\n/done"
    assert heard(post, [(12, 16)]) == ["done"]


PROSE = ["Mira stabs.", "I`m in", "That`s all.", "“Die", "now!”", '"So', 'there."', "«Ну", "да.»"]
lines_of_prose = st.lists(st.sampled_from([*PROSE, "*", "⚔️", "-", "(aside)"]), max_size=3)


@settings(derandomize=True, max_examples=400)
@given(lines_of_prose, lines_of_prose, lines_of_prose, st.sampled_from(" \n"), st.booleans())
def test_a_turn_never_ends_past_a_command(before, beside, after, gap, hit_is_first):
    hit = "\n".join([" ".join(before), " ".join([*beside, HIT]), " ".join(after)])
    post = f"{hit}{gap}/done" if hit_is_first else f"/done\n{hit}"
    try:
        played = [order.name for order in read(post)]
    except Refusal:
        return
    assert "hit" in played or "done" not in played


SENTENCES = [
    "It bursts through the door.",
    "She is a tall elf.",
    "she is a tall elf",
    "The door bursts open.",
    "The ogre roars",
    "Mira steps forward",
    "With a roar, the beast charges!",
    "“You shall not pass.”",
    "*draws her sword*",
    "Roar!",
    "A tall elf with a bow",
    "Roll initiative",
    "100 exp",
    "100 опыта",
    "It is 12 feet tall.",
    "Он врывается в комнату.",
    "Огр выбивает дверь",
    "Entra rompiendo la puerta.",
    "Er bricht durch die Tür.",
]


@settings(derandomize=True)
@given(
    st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=3), st.sampled_from(["\n", "\n\n"])
)
def test_a_sentence_never_becomes_a_foe_or_a_character(sentences, gap):
    for reader in (sheets.characters, lambda text: sheets.foes(text, minions=False)):
        try:
            names = [one.name for one in reader(gap.join(["Zed +3", *sentences]))]
        except Refusal:
            continue
        assert names == ["Zed"]


@pytest.mark.parametrize("sentence", [one for one in SENTENCES if not one[0].isdigit()])
@pytest.mark.parametrize(
    "command",
    ["/rename Mira: Zed", "/effect Mira: Slowed", "/count Mira: Ki 2", "/end\n/fight Crypt"],
)
def test_nor_any_other_name(command, sentence):
    table, twin = (Table("gm: /fight\nann: /join Mira") for _ in range(2))
    if table.say(f"gm: {command}\n{sentence}").ok:
        twin.say(f"gm: {command}")
    assert table.card == twin.card


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        (r"/foe Ogre hp=30\nIt bursts through the door.", ["Ogre"]),
        (r"/join Mira +3\nShe is a tall elf.", ["Mira"]),
        (r"/foe Ogre\nIt roars.\nWolf", ["Ogre", "Wolf"]),
        (r"/foe Ogre, Wolf\n/remove Wolf\nIt runs away.", ["Ogre"]),
        (r"/foe 2× Mudling\n100 XP", ["Mudling 1", "Mudling 2"]),
        (r"/foe Ogre\nTotal: 1,100 XP\nDifficulty: Hard\nCR 2\n50 gp", ["Ogre"]),
        (
            r"/foe Ogre\nGiant fire beetle\nKing of the hill",
            ["Ogre", "Giant fire beetle", "King of the hill"],
        ),
        (
            r"/foe Dr. Moss\nГигантский скелет\nHe Who Waits",
            ["Dr. Moss", "Гигантский скелет", "He Who Waits"],
        ),
        (r'/foe "It that waits"\n"She who is"', ["It that waits", "She who is"]),
    ],
)
def test_narration_is_left_out_and_names_are_kept(typed, names):
    assert Table(f"gm: /fight\ngm: {typed}").names == names


@pytest.mark.parametrize(
    "typed",
    [
        "/foe The ogre bursts in.",
        "/foe Ogre. It roars at them",
        "/foe Ogre, it is huge",
        "/ally Zed +3, a tall elf",
        "/rename Mira: She is a tall elf.",
        r"/foe Ogre\nGiant fire beetle.",
        r"/foe Assassin\nHe is hidden.",
        r"/effect Mira: Slowed\nIt lasts two rounds.",
    ],
)
def test_what_could_be_either_is_asked_about(typed):
    rolled().refuses(f"gm (private): {typed}", "a name, or narration?")


@pytest.mark.parametrize(
    "typed",
    [
        "/effect Ogre: Slowed conc Lurker",
        "/rename Lurker: Eel",
        "/down Lurker 2",
        "/force Lurker",
        "/hit Mira by Lurker: +5 1d8",
    ],
)
def test_a_hidden_foe_is_said_to_be_so_behind_the_screen_alone(typed):
    table, twin = rolled(then="gm (private): /foe Lurker hidden"), rolled()
    table.refuses(f"gm (private): {typed}", "/reveal comes first")
    assert table.refuses(f"gm: {typed}") == twin.refuses(f"gm: {typed}")
