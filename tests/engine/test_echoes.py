"""Where every event is dear, nothing is shown twice, and all else is still shown."""

import pytest

from bot.chat import Kind
from bot.engine.menus.open_menus import IN_SIGHT
from bot.text.spans import plain
from tests.support.table import Table

MIRA_IS_UP = """
    gm: /fight
    ann: /join Mira +5 hp=24
    gm: /foe Ogre hp=500 ac=1, Wolf, Bat
    gm: /begin
    ann: /seize 20
"""
HIT = "ann: /hit Ogre: +25 1d8+3"


class Frugal(Table):
    """As on Matrix, where a tap is a reaction and has no toast."""

    def feed(self, input):
        input.frugal, input.has_toast = True, False
        input.message = "" if input.tap else "a message"
        return super().feed(input)


def cards(said):
    return [plain(post.text) for post in said.posts if post.kind is Kind.CARD]


def test_a_claim_by_reaction_is_its_own_news_but_a_typed_one_is_shown():
    table = Frugal(MIRA_IS_UP)
    assert not table.play("ann: tap ✋").posts and table.acting == ["Mira"]
    assert "Mira is up" in cards(table.play("ann: /release"))[0]
    assert "Mira is acting" in cards(table.play("ann: /go"))[0]


def test_a_claim_that_settles_who_goes_is_shown():
    table = Frugal(MIRA_IS_UP + "ann: /done")
    assert "Wolf is acting" in cards(table.play("gm: tap Wolf"))[0]


def test_an_attack_is_one_message_and_the_next_edit_makes_up_for_it():
    table = Frugal(MIRA_IS_UP)
    assert [post.kind for post in table.play(HIT).posts] == [Kind.NEWS]
    assert not cards(table.play("ann: /roll d6"))
    assert "Mira is acting" in cards(table.play("gm: /hp Mira -1"))[0]


@pytest.mark.parametrize("setting", ["pin=on", "deadline=1d"])
def test_a_card_that_is_pinned_or_shows_a_deadline_is_always_true(setting):
    table = Frugal(f"{MIRA_IS_UP}gm: /set {setting}")
    assert "Mira is acting" in cards(table.play(HIT))[0]


def test_elsewhere_every_change_is_an_edit():
    assert "Mira is acting" in cards(Table(MIRA_IS_UP).play(HIT))[0]


def test_a_menu_answered_in_words_is_one_message_that_ends_as_its_result():
    table = Frugal(MIRA_IS_UP)
    lines = "gm: /gm", "gm (reply): Damage", "gm (reply): Mira", "gm (reply): 7"
    posts = [post for line in lines for post in table.play(line).posts]
    assert len(posts) == 4 and len({post.slot for post in posts}) == 1
    assert len({post.menu for post in posts[:3]}) == 1
    assert "Mira (17/24 hp)" in plain(posts[3].upshot)
    assert "7 damage" not in table.play("ann: /done").text


def test_a_menu_that_may_be_out_of_sight_or_has_a_reaction_goes_on_in_a_new_message():
    table = Frugal(MIRA_IS_UP)
    [first] = table.play("gm: /gm").posts
    table.wait(IN_SIGHT)
    gone, second = table.play("gm (reply): Damage").posts
    assert gone.gone and gone.slot == first.slot != second.slot
    gone, third = table.play("gm: tap Mira").posts
    assert gone.gone and gone.slot == second.slot != third.slot


def test_a_foe_killed_by_a_menu_leaves_the_cards_numbers():
    table = Frugal(MIRA_IS_UP + "ann: /done\ngm: /gm\ngm (reply): Kill")
    assert "Ogre or Wolf?" in cards(table.play("gm (reply): Bat"))[0]


def test_a_foe_typed_in_setup_is_acknowledged_and_one_from_a_menu_is_its_result():
    table = Frugal("gm: /fight")
    assert [post.react for post in table.play("gm: /foe Ogre").posts if post.react] == ["👍"]
    said = table.play("gm: /gm\ngm (reply): Foe\ngm (reply): Wolf")
    assert "Wolf" in cards(said)[0] and not any(post.react for post in said.posts)


def test_whoever_comes_or_falls_is_shown_on_the_card_at_once():
    table = Frugal(MIRA_IS_UP)
    assert "Rat" in cards(table.play("gm: /gm\ngm (reply): Foe\ngm (reply): Rat"))[0]
    assert "Bat" not in cards(table.play("gm: /gm\ngm (reply): Kill\ngm (reply): Bat"))[0]
