"""Telegram notifies only a message's first five mentions, and everyone pinged must hear."""

from bot.chat import Kind
from bot.text.spans import Style
from tests.support.table import Table

PLAYERS = ["ann", "bob", "cid", "dee", "eve", "fay", "gus"]


def each(line):
    return "\n".join(f"{name}: {line.replace('PC', name.title() + 'o')}" for name in PLAYERS)


def notified(said):
    new = [post for post in said.public if post.fresh or post.kind is not Kind.CARD]
    mentions = [[span.ref for span in post.text if span.style is Style.MENTION] for post in new]
    assert max(map(len, mentions)) <= 5
    return {user.partition(":")[2] for some in mentions for user in some}


def party(how):
    return Table(f"gm: /fight {how}\n{each('/join PC hp=90 ac=1')}\ngm: /foe Ogre +40 hp=900 ac=1")


def test_a_whole_partys_orders_in_one_story():
    table = party("classic rolls=auto")
    table.play(each(r"/ready always\n/hit any: +5 1") + "\ngm: /begin")
    assert notified(table.play("gm: /done")) >= set(PLAYERS)


def test_a_whole_partys_reactions_to_one_attack():
    table = party("classic rolls=auto")
    table.play(each("/react Dodge half") + "\ngm: /begin")
    assert notified(table.play("gm: /hit party: +50 4 x7")) >= set(PLAYERS)


def test_news_that_concerns_the_whole_party():
    table = party("classic rolls=auto")
    table.play("gm: /begin")
    assert notified(table.play("gm: /skip party")) >= set(PLAYERS)


def test_a_card_that_calls_the_party_and_hails_the_gm():
    table = party("classic rolls=auto together=on")
    table.play("gm: /foe Rat -40\ngm: /begin\ngm: /kill Rat")
    assert notified(table.play(r"gm: /done\n/kill Ogre")) == {"gm", *PLAYERS}
