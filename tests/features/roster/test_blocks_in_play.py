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
    for part in ("Dex +5", "immune to fire", "Multiattack: Bite ×2", "left to you: Smoulder"):
        assert part in told and part not in said.reply + said.text
    assert "Bite: +7 2d10+4 piercing + 1d6 fire" in told
    assert "Ash Breath: Dex 15 8d6 fire half · recharge 5+" in told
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


def test_what_a_block_says_of_saves_is_not_taken_for_the_gms_words():
    fever = "Fever. The target repeats the save every 24 hours, and is immune to fire."
    assert Table("gm: /fight").say(f"gm (private): /foe {OLD}\n{fever}").ok


def breathed(seed):
    table = lair(seed=seed)[0]
    table.play("gm: /number Cinder 20, Mira 5\\n/begin\ngm: /hit Mira: ash breath\\n/done")
    return table


def test_a_breath_recharges_in_secret_once_as_its_turn_comes():
    came_back = []
    for seed in range(12):
        table = breathed(seed)
        said = table.play("ann: /done")
        told = [plain(post.text) for post in said.posts if post.to == "test:gm"]
        came_back.append(is_back := not wyrm(table).spent)
        assert told == ["🔋 Cinder Wyrm: Ash Breath has recharged."] * is_back
        assert "Ash" not in said.text + said.reply
        # A secret roll bars no undo, and no undo or second claim buys another.
        table.play("ann: /undo\nann: /done\ngm: /go\ngm: /release\ngm: /go")
        assert table.say("gm: /hit Mira: ash breath").ok == is_back
    assert set(came_back) == {True, False}


def test_legendary_uses_are_spent_and_come_back_with_its_turn():
    table = breathed(1)
    table.play("gm: /hit Mira by Cinder Wyrm: snap")
    table.refuses("gm (private): /hit Mira by Cinder Wyrm: snap", "Snap")
    table.play("ann: /done\ngm: /done\ngm: /hit Mira by Cinder Wyrm: snap")
