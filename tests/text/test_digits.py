"""Where reactions are the buttons, a digit on a card never comes to mean something else."""

from hypothesis import given
from hypothesis import strategies as st

from bot.chat import Kind
from tests.support.table import Table

FOES = ["Ape", "Bat", "Cat", "Dog", "Eel", "Fox", "Gnu", "Hog", "Imp", "Jay", "Kite"]
CHANGES = [
    *(f"/{verb} {foe}" for verb in ("kill", "revive", "foe") for foe in FOES[:4]),
    *("/more", "/undo", "/status", "/go Bat", "/release", "/kill Rat 1"),
]


def legend_after(table, line):
    cards = [post for post in table.say(line).posts if post.kind is Kind.CARD]
    return cards[-1].reactions if cards else []


@given(st.integers(2, len(FOES)), st.lists(st.sampled_from(CHANGES), max_size=8))
def test_a_digit_keeps_its_meaning_while_its_card_is_good(foes, changes):
    table = Table(f"gm: /fight\ngm: /minions 3 Rat\ngm: /foe {', '.join(FOES[:foes])}")
    meant = {}
    for line in ["/begin", *changes]:
        for entry in legend_after(table, f"gm: {line}"):
            if "\u20e3" in entry.emoji:
                kind = entry.label.split()[0]
                assert meant.setdefault((table.state.stamp, entry.emoji), kind) == kind
    assert meant


def test_a_foe_past_the_ninth_is_listed_by_its_command():
    table = Table(f"gm: /fight\ngm: /foe {', '.join(FOES)}\ngm: /begin")
    entries = [(entry.emoji, entry.typed) for entry in legend_after(table, "gm: /more")]
    assert entries[:3] == [("9️⃣", "go Imp"), ("", "go Jay"), ("", "go Kite")]


def test_a_card_posted_again_keeps_its_digits():
    table = Table("gm: /fight\ngm: /foe Ape, Bat, Cat\ngm: /begin\ngm: /kill Ape")
    before = table.live.reactions
    assert legend_after(table, "gm: /status") == before != []
