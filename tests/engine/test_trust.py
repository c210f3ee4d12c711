"""trust=on: healing a friend waits for no one."""

import pytest

from tests.support.table import rolled


def trusting(how="trust=on"):
    return rolled(how=how, then="gm: /hp Ogre =40\ntom: /hp =5/20")


def ogre_hp(table):
    return table.state.screen.of_foe(table.creature("Ogre").id).hp.now


@pytest.mark.parametrize("line", ["/hp Brak +5", "/hp Ogre -5", "/effect Ogre: Prone 1"])
def test_only_players_and_only_with_trust(line):
    trusting("").refuses(f"ann: {line}", "is played by")
    table = trusting()
    table.refuses(f"zed: {line}", "is played by")
    table.play(f"ann: {line}")


def test_a_friend_is_healed_and_an_effect_cleared_and_both_can_be_taken_back():
    table = trusting()
    table.play("ann: /hp Brak +5")
    assert table.creature("Brak").stats.hp.now == 10
    table.play("ann: /undo\ngm: /effect Brak: Held\nann: /clear Brak")
    assert table.creature("Brak").stats.hp.now == 5 and not table.fight.effects


def test_what_stays_the_gms():
    table = trusting()
    table.play("gm (private): /foe Lurker hidden hp=9")
    table.refuses("ann: /hp Ogre =1", "Only the GM sets")
    table.refuses("ann: /kill Ogre", "Only the GM")
    for where in ("ann", "ann (private)"):
        table.refuses(f"{where}: /hp Lurker -1", "No one here is called")
        assert "40" not in table.play(f"{where}: /hp Ogre").reply


def test_a_players_change_to_a_foe_counts_as_a_roll():
    table = trusting()
    said = table.say("ann (private): /hp Ogre -21\\n/kill Ogre")
    assert not said.ok and ogre_hp(table) == 19
    assert "21 damage: Ogre (bloodied)" in said.text and "19" not in said.reply + said.text
    table.refuses("ann: /undo", "only the GM")
    table.play("gm: /undo")
    assert ogre_hp(table) == 40


def test_trust_is_exported():
    table = trusting()
    file = next(post.file for post in table.play("gm: /export").posts if post.file)
    table.play("gm: /set trust=off")
    table.file = file[1].encode()
    table.play("gm: /import")
    assert table.state.game.settings.trust


@pytest.mark.parametrize("line", ["/hp Brak +1d8", "/effect Brak: Haste 10 conc Mira"])
def test_a_player_who_would_help_a_friend_is_told_what_allows_it(line):
    table = trusting("")
    table.refuses(f"ann: {line}", "The GM can do that, and under trust=on so can you.")
    assert "trust" not in table.say(f"zed: {line}").reply
