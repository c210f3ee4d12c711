"""What people reach for before they have read anything."""

import re

import pytest

from tests.support.table import Table, crypt, rolled


def wounded(how=""):
    table = rolled(20, how=how, then="ann: /join Mira hp=20\ntom: /join Brak hp=30")
    table.play("gm: /hp Mira -7\ngm: /hp Brak -30\ngm: /hp Ysolde -4")
    return table


def test_attack_is_hit():
    one, other = rolled(20), rolled(20)
    one.play("ann: /attack Ogre +5 1d8")
    other.play("ann: /hit Ogre +5 1d8")
    assert one.all_that_counts() == other.all_that_counts() and "🎯" in str(one.log)


@pytest.mark.parametrize(
    ("typed", "spelling"),
    [
        ("/damage Ogre 7", "/hp Ogre -7"),
        ("/dmg Goblin 1-3 2d6+3 fire", "/hp Goblin 1-3 -2d6+3 fire"),
        ("/DMG 7 to Ogre", "/hp Ogre -7"),
        ("/damage 7 fire to Goblin 2", "/hp Goblin 2 -7 fire"),
        ("!damage Ogre -7", "/hp Ogre -7"),
        ("/heal Mira for 1d8", "/hp Mira +1d8"),
        ("/heal", "/hp Mira +5"),
        ("/cast fireball", "/hit Ogre: dex 15 8d6 fire half"),
    ],
)
def test_plain_words_are_shown_a_spelling_that_works(typed, spelling):
    table = wounded()
    assert spelling in table.refuses(f"gm: {typed}")
    table.play(f"{'ann' if 'hit' in spelling else 'gm'}: {spelling}")


def test_a_players_damage_to_a_foe_points_to_an_attack():
    table = rolled(20)
    assert "/hit Ogre: +5 1d8+3" in table.refuses("ann: /hp ogre -7")
    table.play("gm: /set trust=on\nann: /hp Ogre -7")


@pytest.mark.parametrize(
    ("language", "typed"),
    [("en", "party full"), ("en", "party: FULL"), ("en", "party =full"), ("de", "Gruppe voll")],
)
def test_a_rest_heals_the_living_and_stands_them_up(language, typed):
    table = wounded(f"language={language}")
    table.play(f"bob: /join Pike hp=9\ngm: /kill Pike\ngm: /hp {typed}")
    mira, brak, ysolde, pike = map(table.creature, ("Mira", "Brak", "Ysolde", "Pike"))
    assert (mira.stats.hp.now, brak.stats.hp.now, ysolde.stats.damage) == (20, 30, 0)
    assert (brak.life, pike.life) == ("well", "dead")


def test_a_player_rests_only_their_own():
    table = wounded()
    table.refuses("ann: /hp party full")
    table.play("ann: /hp full")
    assert (table.creature("Mira").stats.hp.now, table.creature("Brak").stats.hp.now) == (20, 0)


@pytest.mark.parametrize("where", ["gm", "gm (private)"])
@pytest.mark.parametrize("typed", ["=59 ac=11", "ac=11 =59", "hp=59, AC 11", "ac=11 hp=59"])
def test_hit_points_and_armour_are_one_command(typed, where):
    table = crypt()
    said = table.play(f"{where}: /hp Ogre {typed}")
    stats = table.state.screen.stats(table.creature("Ogre"))
    assert (stats.hp.most, stats.ac) == (59, 11)
    assert not re.search("59|11", said.text + said.reply * (where == "gm"))


@pytest.mark.parametrize(("pick", "role"), [("Minions", "minion"), ("Ordinary", "foe")])
@pytest.mark.parametrize("answer", ["tap {pick}", "(reply): {number}"])
def test_a_crowd_under_foe_is_offered_as_minions(pick, role, answer):
    table = Table("gm: /fight\ngm: tap GM\ngm: tap Foe\ngm (reply): 3 goblins")
    answer = answer.format(pick=pick, number=1 + (role == "foe"))
    table.play(f"gm {answer}" if "reply" in answer else f"gm: {answer}")
    assert [c.role for c in table.fight.creatures] == [role] * 3


def test_help_opens_with_what_the_askers_role_needs():
    def listed(page):
        return set(re.findall(r"^/(\w+) ·", page, re.M))

    table = crypt()
    player, gm = table.play("ann: /help").reply, table.play("gm: /help").reply
    anyone = Table().play("zed: /help").reply
    for page in (player, gm, anyone):
        assert {"roll", "hit"} <= listed(page) and len(listed(page)) <= 8
        assert "private chat" in page
    assert "done" in listed(player) - listed(gm) and "foe" in listed(gm) - listed(player)
    assert {"fight", "join"} <= listed(anyone)


@pytest.mark.parametrize(
    ("typed", "ours"),
    [
        *((typed, "/done") for typed in ("/endturn", "/end turn", "/next", "/skip")),
        *((typed, "/seize") for typed in ("/initiative", "/init +3", "/roll initiative")),
        ("/whosup", "/status"),
        ("/monster Ogre", "/foe"),
    ],
)
def test_a_word_from_another_table_points_to_ours(typed, ours):
    assert ours in rolled(20).refuses(f"ann: {typed}")
