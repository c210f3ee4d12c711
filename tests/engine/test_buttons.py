"""A button or a reaction does what its own card offered, and only while that card is live."""

import pytest

from bot.chat import Input, Kind
from bot.engine.input.messages import UNSIGNED
from tests.support import moves
from tests.support.table import Table, crypt, person, rolled


def react(table, who, emoji):
    return table.feed(Input("", table.name, person(who), tap=f"{table.live.stamp}:@{emoji}"))


def test_a_button_is_out_of_date_though_the_new_card_offers_the_same():
    table = Table("gm: /fight classic\ngm: /foe Ogre\nann: /join Mira\ngm: /number Mira 9, Ogre 5")
    table.play("gm: /begin")
    stale = table.data("Done")
    table.play("ann: /done\ngm: /done")
    assert table.data("Done").partition(":")[2] == stale.partition(":")[2]
    table.refuses(f"ann: tap {stale}", "out of date")


@pytest.mark.parametrize("how", moves.OPENINGS)
def test_no_button_outlives_its_card(how):
    table = crypt(how).begin()
    stale = [button.data for button in table.buttons]
    table.play("gm: /undo\ngm: /redo")
    assert [button.data.partition(":")[2] for button in table.buttons] == [
        data.partition(":")[2] for data in stale
    ]
    for data in stale:
        table.refuses(f"gm: tap {data}", "out of date")


def test_a_refused_reaction_is_answered_by_name_and_only_once():
    table = rolled(mira=20)
    assert react(table, "tom", "✅").reply.startswith("tom: ")
    assert not react(table, "tom", "✅").posts
    assert react(table, "ysa", "✅").posts


def test_a_refused_tap_is_answered_every_time():
    table = rolled(mira=20)
    assert table.refuses("tom: tap Done") == table.refuses("tom: tap Done") != ""


def test_only_the_latest_anonymous_commands_wait_to_be_signed():
    table = Table("gm: /fight")
    asked = [table.feed(Input("", table.name, text=f"/foe Rat +{n}")) for n in range(UNSIGNED + 1)]
    oldest, *waiting = (said.posts[0].buttons[0][0].data for said in asked)
    table.refuses(f"gm: tap {oldest}", "out of date")
    table.play("\n".join(f"gm: tap {data}" for data in waiting))
    assert len(table.names) == UNSIGNED


def test_those_whom_a_card_has_no_room_to_ping_are_pinged_after_it():
    table = Table("gm: /fight\n" + "\n".join(f"p{n}: /join" for n in range(12)))
    more = [post.pings for post in table.play("gm: /begin yes").posts if post.kind is Kind.OVERFLOW]
    assert more == [[f"test:p{n}" for n in some] for some in (range(5, 10), (10, 11))]


def test_a_fight_that_ends_on_a_buried_card_is_not_told_twice():
    table = rolled(mira=20)
    assert not table.play("wait 1h\ngm: /end").reply


def test_digits_start_afresh_on_a_new_card():
    table = rolled(then="gm: /foe Wolf")
    assert len(table.state.card.numbered) == 3
    table.play("gm: /done Ogre\nann: /done")
    ones = [reaction.label for reaction in table.live.reactions if reaction.emoji[0] == "1"]
    assert ones == ["Goblin 1–4"]


def test_a_declared_claim_gets_a_card_of_its_own():
    table = rolled(mira=20)
    assert table.play("ann: /ready").pinged == ["ann"]


def test_a_declared_attack_is_posted_anew_though_the_wait_is_the_same():
    table = Table(
        r"""
        gm: /fight team together=on\n/foe Ogre hp=99 ac=1
        ann: /join Mira
        tom: /join Brak
        ysa: /join Ysolde
        gm: /number party 6, foes 1\n/begin
        """
    )
    said = table.play(r"ann (private): /ready\n/hit Ogre: +5 3")
    assert any(post.fresh for post in said.public) and "d20" in said.text


def test_a_reply_picks_from_a_menu_by_its_number():
    table = crypt(then="gm: /foe Wolf")
    labels = table.say("gm: /kill").menu
    table.refuses(f"gm (reply): {len(labels) + 1}", "not one of the choices")
    table.refuses("gm (reply): 0", "not one of the choices")
    table.play("gm (reply): 1")
    dead = [c.name for c in table.fight.creatures if not c.standing]
    assert len(dead) == 1 and dead[0] in labels[0]


def test_a_number_in_answer_to_a_question_is_no_pick():
    table = Table("gm: /fight")
    [question] = [post for post in table.say("gm: /foe").posts if post.menu]
    assert question.asks
    table.say("gm (reply): 3")
    assert table.play("gm (reply): Ogre").ok and table.names == ["Ogre"]


def test_a_menu_that_is_left_open_is_taken_away_after_an_hour():
    table = crypt()
    table.say("gm: /kill")
    assert not table.wait(3599).posts
    assert [post.gone for post in table.wait(1).posts] == [True]


@pytest.mark.parametrize(("who", "follows"), [("gm", True), ("ann", True), ("eve", False)])
def test_posts_follow_the_tables_own_people_under_another_post(who, follows):
    table = rolled()
    said = table.feed(Input("", table.name, person(who), "/status", beneath="77"))
    assert [post.reply_to for post in said.public if post.fresh] == ["77" * follows]


@pytest.mark.parametrize("data", ["kill:Ogre", "help:roll\\n/kill Ogre"])
def test_no_button_spells_a_command_of_its_own(data):
    rolled(mira=20).refuses(f"gm: tap {data}", "out of date")


def test_an_answer_quotes_the_message_that_asked_for_it():
    table = rolled(mira=20)
    said = table.feed(Input("", table.name, person("tom"), "/done", message="41"))
    assert [(post.kind, post.reply_to) for post in said.posts] == [(Kind.REPLY, "41")]


def test_a_claim_is_given_back_by_a_tap():
    table = rolled(mira=20, brak=20)
    table.play("ann: /go\nann: tap Release")
    assert (table.acting, table.up) == ([], ["Mira", "Brak"])
