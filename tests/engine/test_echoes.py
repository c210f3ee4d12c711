"""Where every event is dear, what only repeats the chat waits, and all else is shown at once."""

from bot.chat import Kind
from bot.engine.menus.open_menus import IN_SIGHT
from bot.text.spans import plain
from tests.support.table import Table

MIRA_IS_UP = """
    gm: /fight
    ann: /join Mira +5 hp=24 ac=15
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


def cards(said, unhurried=False):
    posts = [post for post in said.posts if post.kind is Kind.CARD]
    return [plain(post.text) for post in posts if post.unhurried == unhurried]


def test_a_claim_by_reaction_is_its_own_news_but_a_typed_one_is_shown():
    table = Frugal(MIRA_IS_UP)
    assert "Mira is acting" in cards(table.play("ann: tap ✋"), unhurried=True)[0]
    assert "Mira is up" in cards(table.play("ann: /release"))[0]
    assert "Mira is acting" in cards(table.play("ann: /go"))[0]


def test_a_claim_that_settles_who_goes_is_shown():
    table = Frugal(MIRA_IS_UP + "ann: /done")
    assert "Wolf is acting" in cards(table.play("gm: tap Wolf"))[0]


def test_an_attack_is_one_message_and_the_card_follows_with_the_hit_points():
    table = Frugal(MIRA_IS_UP)
    said = table.play("gm: /hit Mira by Ogre: +25 5")
    assert [post.kind for post in said.posts] == [Kind.NEWS, Kind.CARD]
    assert "19/24" in cards(said, unhurried=True)[0]
    assert "18/24" in cards(table.play("gm: /hp Mira -1"))[0]


def test_elsewhere_every_change_is_an_edit():
    assert "Mira is acting" in cards(Table(MIRA_IS_UP).play(HIT))[0]


def test_a_menu_answered_in_words_is_one_message_that_ends_as_its_result():
    table = Frugal(MIRA_IS_UP)
    lines = "gm: /gm", "gm (reply): Damage", "gm (reply): Mira", "gm (reply): 7"
    posts = [post for line in lines for post in table.play(line).posts]
    assert "17/24" in plain(table.live.text) and table.live.unhurried
    posts.remove(table.live)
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


def test_whoever_comes_or_falls_by_a_menu_is_shown_on_the_card():
    table = Frugal(MIRA_IS_UP + "gm: /gm\ngm (reply): Foe\ngm (reply): Rat")
    assert "Rat" in table.card
    table.play("gm: /gm\ngm (reply): Kill\ngm (reply): Bat")
    assert "Bat" not in table.card
