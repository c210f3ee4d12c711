"""Saves, defences and size, as they are typed."""

import pytest

from bot.views.stats import traits
from tests.support.pastes import HAG
from tests.support.table import Table

WEAPONS = "bludgeoning, piercing, slashing"


def known(table, name):
    return " · ".join(traits(table.state.screen.stats(table.creature(name))))


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("saves dex+5 con+2", "saves Dex +5, Con +2"),
        ("Saves: DEX +5, Con −1, hp=9", "saves Dex +5, Con −1"),
        ("hp 30 ac 12 saves dex+5 and wis +0", "saves Dex +5, Wis +0"),
        ("saves=dex=+5,con=+2", "saves Dex +5, Con +2"),
        ("saves con+2 dex=+3", "saves Con +2"),
        ("спасброски лов+5, тел+2", "saves Dex +5, Con +2"),
        ("saves fort+4 will+1", "saves Con +4, Wis +1"),
        ("resist=fire resist=cold", "resists fire, cold"),
        (
            "resist=Fire, cold, immune=poison, poisoned",
            "resists fire, cold · immune to poison; Poisoned",
        ),
        ("resist = fire and cold hp=9", "resists fire, cold"),
        ('resist="fire, cold"', "resists fire, cold"),
        ("immune to fire, vulnerable: cold", "immune to fire · vulnerable to cold"),
        (
            "resist=огонь inmune=veneno anfällig=Kälte",
            "resists fire · immune to poison · vulnerable to cold",
        ),
        ("resist=nonmagical", f"resists {WEAPONS} if not magic"),
        (
            "resist=cold, nonmagical slashing, piercing",
            "resists cold; slashing, piercing if not magic",
        ),
        (f"resist={WEAPONS} from nonmagical attacks", f"resists {WEAPONS} if not magic"),
        ("resist=nonmagical-slashing", "resists slashing if not magic"),
        ("nonmagical resist=slashing", "resists slashing if not magic"),
        ("resist=fire (nonmagical)", "resists fire if not magic"),
        ("resist=[holy], magic size=large", "resists holy · Magic Resistance · large"),
    ],
)
@pytest.mark.parametrize("command", ["gm: /foe", "gm: /ally", "ann: /join", "gm: /minions 1"])
def test_they_come_with_a_creature(command, typed, read):
    table = Table(f"gm: /fight\n{command} Ogre {typed}")
    (name,) = table.names
    assert known(table, name) == read and name in ("Ogre", "Ogre 1")


def test_a_name_after_a_list_is_another_foe():
    table = Table("gm: /fight\ngm: /foe Imp resist=fire, Cold Drake saves dex+1, Con Man +2")
    table.play("gm: /foe Immune Troll, Size Queen")
    table.play("gm: /foe Ogre AC 11 HP 59 saves con+2, Elk")
    assert ", ".join(table.names) == "Imp, Cold Drake, Con Man, Immune Troll, Size Queen, Ogre, Elk"


@pytest.mark.parametrize(
    "typed",
    [
        "saves dex 15",
        "saves dex+5, con",
        "saves +2",
        "saves dex+100",
        "resist=fier",
        "resist=fire/foo",
        "resist=fire, clod",
        "size=big",
        "resist=prone",
    ],
)
def test_what_cannot_be_read_is_refused(typed):
    Table("gm: /fight").refuses(f"gm (private): /foe Ogre {typed}", "I cannot read")


def test_they_can_be_given_later_and_taken_away():
    table = Table("gm: /fight\nann: /join Mira saves dex+5 resist=fire\ngm: /foe Ogre")
    told = table.play("ann: /hp saves con+1 immune=fire ac=15").reply
    assert known(table, "Mira") == "saves Dex +5, Con +1 · immune to fire", told
    table.play("ann: /join Mira immune=none")
    assert "Mira: saves Dex +5, Con +1" in table.play("ann: /hp Mira").reply
    assert "resists cold" in table.play("gm (private): /hp Ogre: resist=cold, ac 12").reply
    table.refuses("ann: /hp Ogre saves dex-5", "played by the GM")
    table.refuses("gm: /hp Ogre -5 resist=fire", "in another")
    table.play("gm (private): /undo")
    assert not known(table, "Ogre")


@pytest.mark.parametrize("text", [f"resist=fire, cold\n{HAG}", f"{HAG}\nresist=fire, cold"])
def test_they_may_stand_around_a_block(text):
    table = Table("gm: /fight")
    assert table.say(f"gm (private): /foe {text}").ok
    assert "resists fire, cold" in known(table, "Bog Hag")


def test_reinforcements_are_like_their_kind():
    table = Table("gm: /fight\ngm (private): /minions 3 Goblin +2 hp=7 ac=15 saves dex+2")
    table.play("gm (private): /hit by Goblin 1: bow +4 1d6\ngm (private): /hp Goblin 3 ac=9")
    table.play("gm: /hp Goblin 1 -3\ngm: /kill Goblin 2\ngm (private): /count Goblin 3: Marked 1")
    table.play("gm: /minions 2 goblins\ngm: /minions 1 Goblin hp=20\ngm: /minions 1 Goblin plain")
    fresh, tough, plain = (table.state.screen.of_foe(n) for n in (5, 6, 7))
    assert (fresh.hp.now, fresh.ac, fresh.saves, fresh.counters) == (7, 15, {"dex": 2}, ())
    assert [a.name for a in fresh.attacks] == ["bow"] and table.creature("Goblin 5").modifier == 2
    assert (tough.hp.now, tough.ac, plain.hp, plain.ac) == (20, 15, None, None)


def test_reinforcements_roll_their_own_hit_points_and_take_after_no_hidden_foe():
    table = Table("gm: /fight\ngm (private): /foe Rat hp=1d1000, Spy hp=9 hidden")
    table.play("gm: /foe Rat x3, Spy")
    assert len({hp.most for hp in table.foe_hp.values()}) == len(table.foe_hp) == 4
