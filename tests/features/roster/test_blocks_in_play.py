"""A pasted block gives a foe all its numbers, and the GM alone hears of them."""

from bot.text.spans import plain
from rules import uses
from tests.support.table import Table
from tests.text.test_blocks import OLD, WYRM


def lair(where=" (private)", seed=1):
    table = Table("gm: /fight classic\nann: /join Mira hp=900 ac=10 saves dex+0", seed)
    said = table.say(f"gm{where}: /foe {OLD}")
    assert said.ok
    return table, said


def wyrm(table):
    return table.state.screen.stats(table.creature("Cinder Wyrm"))


def test_the_gm_is_told_in_private_what_was_read_and_what_was_left():
    table, said = lair(where="")
    (told,) = (plain(post.text) for post in said.posts if post.to == "test:gm")
    for part in ("Dex +5", "immune to fire", "Multiattack Bite ×2", "left to you: Smoulder"):
        assert part in told and part not in said.reply + said.text
    assert "Bite +7 2d10+4 piercing + 1d6 fire" in told
    assert "Ash Breath Dex 15 8d6 fire half · recharge 5+" in told
    assert wyrm(table).attacks == WYRM.stats.attacks and uses.can_resist(wyrm(table))
    assert "Ash Breath" in table.play("gm (private): /hp Cinder Wyrm").reply


def test_a_horde_stores_its_actions_once():
    table = Table("gm: /fight")
    assert table.say(f"gm (private): /minions 90\n{OLD}").ok
    table.play("gm: /minions 9 Cinder Wyrm\ngm: /hp Cinder Wyrm 1-9 -5")
    assert table.doc.count(b"Ash Breath") == 1


def test_a_block_goes_through_a_save_and_an_export():
    table, other = lair()[0], Table()
    whole = wyrm(table)
    other.file = table.play("gm (private): /export").posts[0].file[1].encode()
    other.play("gm: /import")
    table.play("gm: /save Lair\ngm: /end\ngm: /fight\ngm: /load Lair")
    assert wyrm(other) == wyrm(table) == whole


def test_an_ally_takes_a_block_too():
    table = Table("gm: /fight")
    assert "Ash Breath" in table.say(f"gm: /ally {OLD}").reply
    assert table.creature("Cinder Wyrm").stats.attacks == WYRM.stats.attacks
