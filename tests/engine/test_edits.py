"""A correction is played once, and nothing is ever played twice."""

from hypothesis import given
from hypothesis import strategies as st

from bot.chat import Input
from bot.engine.input import edits
from bot.inbound.chatter import hear
from tests.support.table import Said, crypt, person, rolled


class Message:
    def __init__(self, table, line, private=False):
        self.table, (self.speaker, self.text) = table, line.split(": ", 1)
        table.now += 1
        self.id, self.sent, self.private = str(table.now), table.now, private
        self.said = self._feed(edited=0)

    def edit(self, text=None):
        self.text = text or self.text
        return self._feed(edited=self.table.now)

    def _feed(self, edited):
        input = Input("", "", person(self.speaker), self.text, message=self.id, sent=self.sent)
        input.edited, input.private = edited, input.user.id * self.private
        return self.table.feed(input) if hear(input, self.private, bool) else Said()


def rats(table):
    return sum(name.startswith("Rat") for name in table.names)


def test_a_misspelt_or_refused_command_is_played_when_corrected_and_only_once():
    table = crypt()
    message = Message(table, "gm: /minoins 1 Rat")
    assert not message.edit("/minions 1 Rat hp=none").ok
    assert message.edit("/minions 1 Rat").ok and rats(table) == 1
    assert not message.edit().posts
    assert "has been played" in message.edit("/minions 2 Rat").reply
    assert not message.edit("/minions 3 Rat").posts and rats(table) == 1


def test_a_refused_command_is_not_tried_again_by_a_reaction_or_by_mending_the_prose():
    table = rolled(mira=20)
    early = Message(table, "tom: Brak swigns. /done")
    table.play("ann: /done\ngm: /done Ogre")
    assert not early.said.ok and "Brak" in table.up
    assert not early.edit().posts and not early.edit("Brak swings. /done").posts
    assert "Brak" in table.up


def test_mending_narration_says_nothing_but_taking_the_command_out_is_answered():
    message = Message(rolled(mira=20), "ann: /done\nShe stbas.")
    assert not message.edit("/done\nShe stabs.").posts
    assert "has been played" in message.edit("She stabs.").reply


def test_a_command_may_be_added_to_prose():
    table = rolled(mira=20)
    Message(table, "gm: /status")
    Message(table, "ann: Mira stabs.").edit("Mira stabs. /done")
    assert table.acted == ["Mira"]


def test_after_ten_minutes_it_is_too_late_and_that_is_said_once():
    table = crypt()
    message = Message(table, "gm: /minoins 1 Rat")
    table.wait(601)
    assert "new message" in message.edit("/minions 1 Rat").reply
    assert not message.edit("/minions 2 Rat").posts and not rats(table)


def test_a_command_that_only_got_a_question_can_be_completed():
    table = crypt()
    Message(table, "gm: /minions").edit("/minions 1 Rat")
    assert rats(table) == 1


def test_a_flood_does_not_cost_anyone_else_their_correction():
    table = crypt()
    message = Message(table, "gm: /minoins 1 Rat")
    for _ in range(2 * edits.REMEMBERED):
        Message(table, "zed: /rules")
    assert message.edit("/minions 1 Rat").ok and len(table.state.typed) == edits.REMEMBERED


def test_what_was_played_before_the_table_was_erased_or_at_another_table_is_not_played_again():
    table = crypt()
    opening = Message(table, "gm: /end\n/fight Again")
    table.play("admin: /forget\nadmin: /forget yes")
    assert not opening.edit("/fight Again").ok and not table.state.fights
    secret, other = Message(crypt(), "gm: /minions 1 Rat", private=True), crypt()
    Message(other, "gm: /status")
    secret.table, secret.sent = other, other.now
    assert not secret.edit().ok and not rats(other)


@given(st.lists(st.tuples(st.integers(0, 40), st.sampled_from("sSeEr")), max_size=60))
def test_no_message_is_ever_played_twice(moves):
    table, messages = crypt(), []
    for place, move in moves:
        if move in "sS" or not messages:
            name = "minions" if move == "s" else "minoins"
            messages.append(Message(table, f"gm: /{name} 1 Rat{len(messages)}y"))
            continue
        message = messages[place % len(messages)]
        kind = message.text.split()[2]
        message.edit({"e": f"/minions 1 {kind}", "E": f"/minions 1 {kind} hp=3", "r": None}[move])
    kinds = [name.split()[0] for name in table.names if name.startswith("Rat")]
    assert len(kinds) == len(set(kinds))
