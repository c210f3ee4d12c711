"""Monsters at the table: what their blocks give must hold in play, and wherever it is kept."""

import pytest

from bot.chat import Input
from bot.store import backup, bestiaries
from rules import limits
from tests.features.attacks.test_attacks import news
from tests.features.attacks.test_saves import cave, fates
from tests.support.store import shared
from tests.support.table import Table, person

WARDEN = (
    "Tin Warden\nLarge Construct, Unaligned\nAC 17\nHP 600\nWis 10 +0 +0\nCon 10 +0 +0\n"
    "Immunities Fire; Poisoned\nCR 9\nTraits\n"
    "Legendary Resistance (3/Day). If it fails a saving throw, it can succeed instead.\nActions\n"
    "Multiattack. The warden makes one Jab attack and uses Clang.\n"
    "Jab. Melee Attack Roll: +9, reach 5 ft. Hit: 3 (1d6) Force damage.\n"
    "Clang. Constitution Saving Throw: DC 30, each creature in a 15-foot Cone. Failure: 3 (1d6) "
    "Thunder damage.\nLegendary Actions\nSwipe. The warden makes one Jab attack."
)


def hall(block=WARDEN):
    table = Table(
        "gm: /fight classic\n"
        "ann: /join Mira hp=90 ac=12 saves con+1 wis+1\n"
        "tom: /join Brak hp=90 ac=12 saves con+1 wis+1"
    )
    assert table.say(f"gm (private): /foe {block}").ok
    table.play("gm: /number Mira 20, Brak 15, Tin Warden 10\\n/begin")
    return table


def effects(table):
    return [effect.name for effect in table.fight.effects]


@pytest.mark.parametrize(("whom", "saving"), [("each creature", 2), ("one creature", 1)])
def test_a_save_in_a_multiattack_takes_as_many_as_its_block_says(whom, saving):
    table = hall(WARDEN.replace("each creature", whom))
    assert len(fates(table.play("gm: /hit party: multiattack"))) == saving


def test_advantage_on_a_multiattack_is_not_the_targets():
    jab, clang = news(hall().play("gm: /hit Mira: multiattack adv")).split("Clang")
    assert "✗" in jab and "✗" not in clang


@pytest.mark.parametrize("name", ["poisoned", "Отравлен", "Envenenada", "vergiftet"])
def test_an_immunity_to_a_condition_holds_in_any_language(name):
    table = hall()
    assert "immune to p" in news(table.play(f"ann: /hit Tin: wis 30 then {name}")).lower()
    assert not effects(table)


@pytest.mark.parametrize(
    ("spell", "kept"), [("wis 30 200", ["Hex"]), ("wis 30 200 half", []), ("wis 30 700", ["Hex"])]
)
def test_legendary_resistance_gives_back_what_a_success_would_have_kept(spell, kept):
    table = hall()
    table.play(f"gm: /effect Brak: Hex conc Tin Warden\nann: /hit Tin: {spell}")
    assert not effects(table)
    failure = table.state.screen.failures[table.fight.creatures[-1].id][0]
    table.play(f"gm (private): /resist Tin Warden: {failure.number}")
    assert effects(table) == kept


def test_a_host_of_legends_leaves_room_for_the_gms_counters():
    table = hall()
    table.play("gm: /minions 150 Tin Warden\ngm (private): /count Tin Warden 7: rage 2")
    assert len(table.foe_hp) == 151


@pytest.mark.parametrize("words", ["fire and cold", "fire/cold", "огонь или холод", "fire, cold"])
def test_two_types_for_one_amount_are_asked_about(words):
    table = cave()
    table.refuses(f"ann: /hit Dragon: +9 2d6 {words}", "of each type")
    table.refuses(f"gm: /hp Dragon -10 {words}", "of each type")
    table.play(f'gm: /hp Dragon -10 "{words}"')


@pytest.mark.parametrize(
    "amount", ["10 fire and 5 cold", "10 fire, 5 cold", "10 Feuer und 5 Kälte"]
)
@pytest.mark.parametrize("command", ["gm: /hp Dragon -{}", "ann: /hit Dragon: dex 40 {}"])
def test_two_amounts_with_their_types_are_one_blow(command, amount):
    table = cave("immune=fire vulnerable=cold")
    table.play(command.format(amount))
    assert "890/900" in table.play("gm (private): /hp Dragon").reply


def test_no_damage_on_a_success_is_what_a_save_does_anyway():
    assert "note" not in news(cave().play("ann: /hit Dragon: con 14 2d8 no damage on a success"))


@pytest.mark.parametrize("way", ["save", "backup"])
def test_saves_and_effects_of_an_attack_are_kept(way, tmp_path):
    table = Table(
        "gm: /fight classic\ngm (private): /foe Asp hp=9 saves dex+4 resist=cold\n"
        "gm (private): /hit by Asp: fang +5 1d4 con 15 2d6 poison half then Slowed 2 until con 12"
    )
    sheet = table.play("gm (private): /hp Asp").reply
    assert "Con 15 2d6 poison half then Slowed" in sheet
    (before,) = (table.state.screen.stats(c) for c in table.fight.creatures)
    other, run = Table(), shared().run
    if way == "save":
        other = table
        table.play("gm: /save Pit\ngm: /remove Asp\ngm: /load Pit")
    else:
        run(backup.save(table.dispatcher.redis, path := tmp_path / "all.jsonl", lambda *_: None))
        run(backup.restore(other.dispatcher.redis, path, False, lambda *_: None))
        other.inputs, other.name = table.inputs, table.name
    assert other.play("gm (private): /hp Asp").reply == sheet
    assert other.state.screen.stats(other.fight.creatures[-1]) == before


def test_two_tables_adding_at_once_cannot_overfill_a_bestiary(monkeypatch):
    monkeypatch.setattr(limits, "MONSTERS", 1)
    table, write = Table("gm: /fight classic"), bestiaries.write

    async def after_the_other_table(redis, user, *rest):
        await write(redis, user, {"kept:rat": b"{}"})
        return await write(redis, user, *rest)

    monkeypatch.setattr(bestiaries, "write", after_the_other_table)
    assert "I added none" in table.say(f"gm (private): /foe {WARDEN}").reply
    assert shared().run(bestiaries.fields(table.dispatcher.redis, "test:gm")) == ["kept:rat"]
    assert table.names == ["Tin Warden"]


def test_a_foes_attack_typed_in_the_group_is_not_shown_again():
    table = Table("gm: /fight classic rolls=auto\ngm: /foe Ogre +30\nann: /join Mira\ngm: /begin")
    typed = Input("", "", person("gm"), "/hit by Ogre: club +17 4d12", message="7")
    assert [post.deletes for post in table.feed(typed).posts if post.deletes] == ["7"]
    assert table.play("gm: /hit").menu[0] == "club"
    assert table.play("gm (private): /hit").menu[0] == "club +17 4d12"


def test_the_gm_may_check_all():
    assert {*fates(hall().play("gm: /check all: wis 12"))} == {"Mira", "Brak", "Tin Warden"}


def test_the_smallest_block_goes_into_the_bestiary():
    table = Table("gm: /fight classic\ngm (private): /bestiary Fen Cat\\nAC 15\\nHP 60")
    assert "60/60 hp, AC 15" in table.play("gm (private): /foe Fen Cat").reply
