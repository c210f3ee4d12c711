"""A foe's attack that is set in private is secret until it is rolled."""

from tests.support.table import Table

DUEL = r"""
    gm: /fight classic\n/foe Ogre
    ann: /join Mira
    gm: /number Ogre 20, Mira 10\n/begin
"""
CLUB = "gm (private): /hit by Ogre: club +6 2d8+4"


def seen_in_the_group(table):
    return [
        (said.text, said.reply, said.menu, [[b.label for b in r] for r in table.live.buttons])
        for said in map(table.say, ("gm: /status", "gm: /hit", "gm: /hit Mira: axe", "gm: /undo"))
    ]


def test_the_group_sees_nothing_of_it():
    plain, armed = Table(DUEL), Table(DUEL)
    assert not armed.play(CLUB).public
    assert seen_in_the_group(armed) == seen_in_the_group(plain)


def test_it_is_offered_in_private_and_in_the_group_once_it_is_rolled():
    table = Table(DUEL + CLUB)
    assert any("club" in label for label in table.say("gm (private): /hit").menu)
    assert "club" in table.play("gm: /hit Mira: club").text
    assert any("club" in label for label in table.say("gm: /hit").menu)
    table.play("gm: /undo")
    assert not any("club" in label for label in table.say("gm: /hit").menu)


def test_new_numbers_for_one_that_was_rolled_are_secret_again():
    table = Table(DUEL + CLUB + "\ngm: /hit Mira: club")
    before = table.say("gm: /hit").menu
    assert not table.play("gm (private): /hit by Ogre: club +9 3d8").public
    assert table.say("gm: /hit").menu == before
    assert "3d8" in table.play("gm: /hit Mira: club").text
