"""Effects that change armour class, rolls and damage."""

import json
import re

import pytest

from bot.views.effects import whole
from tests.support.table import Table

FIGHT = r"""
    gm: /fight classic trust=on\n/foe Ogre hp=900 ac=11 saves wis+0 con+0
    ann: /join Mira hp=900 ac=15 saves dex+2
    gm: /number Mira 20, Ogre 10\n/begin
"""


def fight(then="", how=""):
    return Table(FIGHT.replace("trust=on", f"trust=on {how}") + then)


def lost(table, name):
    points = table.state.screen.stats(table.creature(name)).hp
    return points.most - points.now


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Shield +5 ac 1", "Shield (+5 AC), until Mira’s turn in round 2"),
        ("Shield 1 +5 AC", "Shield (+5 AC), until Mira’s turn in round 2"),
        ("Shield (+5 to AC) for 1 round", "Shield (+5 AC), until Mira’s turn in round 2"),
        ("Shield ac+5", "Shield (+5 AC)"),
        ("Shield: AC + 5.", "Shield (+5 AC)"),
        ("Mage Armor +3AC", "Mage Armor (+3 AC)"),
        ("Cover +2 armour", "Cover (+2 AC)"),
        ("Bless +1d4hit", "Bless (+1d4 to hit)"),
        ("+2 ac", "+2 AC"),
        ("+2 ac 1", "+2 AC, until Mira’s turn in round 2"),
        ("+2 ac Cover", "Cover (+2 AC)"),
        ("Slow ac -2 hit -1", "Slow (−2 AC, −1 to hit)"),
        ("Slow −2 ac, -2 dex saves", "Slow (−2 AC, −2 Dex saves)"),
        ("Bless +1d4 hit +1d4 saves", "Bless (+1d4 to hit, +1d4 saves)"),
        ("Bless +d4 to attack rolls and saving throws", "Bless (+1d4 to hit, +1d4 saves)"),
        ("Bless +1d4 hit/saves", "Bless (+1d4 to hit, +1d4 saves)"),
        ("Sneak Attack +2d6 damage", "Sneak Attack (+2d6 damage)"),
        ("Brand +1d6+1 fire damage", "Brand (+1d6+1 fire damage)"),
        ("Ward resist=fire, cold until end of Ogre", "Ward (resists fire, resists cold), to the"),
        ("Ward resist fire immune=poison 1", "Ward (resists fire, immune to poison), until"),
        ("Reckless adv adv against", "Reckless (adv to hit, adv against)"),
        ("Dodge dis against, adv on dex saves", "Dodge (dis against, adv Dex saves)"),
        ("Frightened dis 1", "Frightened (dis to hit), until Mira’s turn in round 2"),
        ("Held until wis 15", "Held, until a Wis 15 save"),
        ("Held until a DC 15 Wisdom save", "Held, until a Wis 15 save"),
        ("Held 1 or until wis 15", "Held, until Mira’s turn in round 2, until a Wis 15 save"),
        ("Held until wis 15 adv against", "Held (adv against), until a Wis 15 save"),
    ],
)
def test_what_is_read(typed, read):
    made = fight(f"ann: /effect Mira: {typed}").fight
    assert whole(made, made.effects[0]).startswith(read)


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        ("ru", "Щит +5 кд, +1к4 к атаке и спасброскам, помеха против до мдр 15"),
        ("es", "Escudo +5 ca, +1d4 al ataque y salvaciones, desventaja contra hasta sab 15"),
        ("de", "Schild +5 RK, +1W4 auf Angriffe und Rettungswürfe, Nachteil gegen bis wei 15"),
    ],
)
def test_other_languages_mean_the_same(language, typed):
    english = fight("ann: /effect Mira: A +5 ac +1d4 hit +1d4 saves dis against until wis 15")
    (ours,), (theirs,) = (
        table.fight.effects
        for table in (english, fight(f"ann: /effect Mira: {typed}", f"language={language}"))
    )
    assert (ours.modifiers, ours.save) == (theirs.modifiers, theirs.save)


@pytest.mark.parametrize(
    "typed", ["Poisoned", "Advantage on Stealth", "Aid +5 hp", '"Shield +5 ac"', "Fire resistance"]
)
def test_a_name_alone_changes_nothing(typed):
    said = (table := fight()).play(f"ann: /effect Mira: {typed}")
    assert ("changes no number" in said.reply) == (typed == "Aid +5 hp")
    (effect,) = table.fight.effects
    assert (effect.name, effect.modifiers) == (typed.strip('"'), ())


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Bless +1d4", "+1d4 hit, +1d4 saves or +1d4 damage"),
        ("Bless +1d4 10", "to what?"),
        ("Shield +5 until end of Ogre", "+5 ac"),
        ("Haste +2 ac +1", "to what?"),
        ("Bless +1d4 hit and checks", "“checks”"),
        ("Shield +1d4 ac", "plain number"),
        ("Vow adv against Ogre", "names no one"),
        ("Huge +21d6 damage", "at most 20 dice"),
        ("Ward resist=magic", "types of damage"),
        ("Held until wis save", "its DC"),
        ("Shield +5 ac 1, Haste 2", "One effect at a time"),
    ],
)
def test_what_is_asked_about(typed, why):
    fight().refuses(f"ann: /effect Mira: {typed}", why)


def test_armour_turns_a_hit_into_a_miss_until_the_effect_ends():
    table = fight("ann: /effect Mira: Shield +5 ac")
    for ac in (20, 15):
        told = table.play("gm: /hit Mira by Ogre: +5 1 x20").text
        rolls = re.findall(r"1d20 \((\d+)\) \+ 5 = \d+: (.*)", told)
        assert len(rolls) == 20 and any(10 <= int(die) < 15 for die, _ in rolls)
        assert all(("hit" in verdict) == (int(die) + 5 >= ac) for die, verdict in rolls)
        assert ("AC 15 + 5 [Shield] = 20" in told) == (ac == 20)
        table.say("ann: /clear Mira: Shield +5 ac")


def test_a_foes_armour_changes_and_stays_secret():
    table = fight("gm: /effect Ogre: Parry +900 ac")
    told = table.play("ann: /hit Ogre: +50 1").text
    assert "miss" in told and "Parry (+900 AC)" in told and "911" not in told
    assert "AC 11" not in told


def test_bonuses_stand_in_the_sum_and_leave_the_other_dice_as_they_were():
    attack = "ann: /hit Ogre: +50 1d1000"
    plain = re.findall(r"\((\d+)\)", fight().play(attack).text)[:2]
    table = fight("ann: /effect Mira: Bless +1d4 hit\nann: /effect Mira: Rage +2 damage")
    told = table.play(attack).text
    d20, d4, total = map(int, re.search(r"\((\d+)\).*\((\d)\) \[Bless\] = (\d+)", told).groups())
    assert (d20, total) == (int(plain[0]), d20 + 50 + d4)
    assert lost(table, "Ogre") == min(900, int(plain[1]) + 2)


@pytest.mark.parametrize(
    ("bonus", "damage", "taken"),
    [
        ("+10 damage", "10d1 fire", 10),
        ("+10d1 damage", "10d1 fire", 10),
        ("+10 cold damage", "10d1 fire", 15),
        ("+10 fire damage", "10d1", 15),
        ("+10d1 fire", "10", 15),
        ("-4 damage", "10d1 fire", 3),
    ],
)
def test_more_damage_is_of_the_attacks_type_unless_it_has_its_own(bonus, damage, taken):
    table = fight(f"gm: /effect Ogre: Ward resist=fire\nann: /effect Mira: Fire Brand {bonus}")
    assert ": hit." in table.play(f"ann: /hit Ogre: +50 {damage}").text
    assert lost(table, "Ogre") == taken


def test_a_resistance_holds_against_hp_too_and_does_not_stack():
    table = fight("ann: /effect Mira: Ward resist=fire\nann: /effect Mira: Ring resist=fire")
    assert "resists fire" in table.play("gm: /hp Mira -20 fire").text and lost(table, "Mira") == 10


@pytest.mark.parametrize(
    ("own", "theirs", "typed", "dice"),
    [
        ("adv", "", "", "2d20kh1"),
        ("dis", "", "", "2d20kl1"),
        ("", "adv against", "", "2d20kh1"),
        ("", "adv", "", "1d20"),
        ("dis against", "", "", "1d20"),
        ("adv", "dis against", "", "1d20"),
        ("adv", "dis against", "adv", "1d20"),
        ("adv", "", "dis", "1d20"),
        ("adv", "adv against", "adv", "2d20kh1"),
    ],
)
def test_advantage_and_disadvantage_cancel(own, theirs, typed, dice):
    table = fight(f"gm: /effect Mira: Mine {own}\ngm: /effect Ogre: Theirs {theirs}")
    assert f"\n{dice} (" in table.play(f"ann: /hit Ogre: +5 1 {typed}").text


def test_saves_gain_the_bonus_and_a_foes_own_stays_secret():
    table = fight("gm: /effect Mira, Ogre: Aura +50 saves")
    told = table.play("gm: /check Mira: dex 50").text
    assert re.search(r"Passed: Mira \(\d+\+50 \[Aura\]\+2 = \d+\)", told)
    assert re.search(
        r"Passed: Ogre \(\d+\+50 \[Aura\]\)", table.play("gm: /check Ogre: wis 50").text
    )


def test_a_save_is_rolled_as_each_of_the_bearers_turns_ends():
    table = fight("gm: /effect Ogre: Held until wis 99\ngm: /effect Ogre: Dazed until wis 1")
    assert "Wis" not in table.play("ann: /done").text.replace("a Wis", "")
    told = table.play("gm: /done").text
    assert "Held stays · Wis 99" in told and "Dazed ends · Wis 1" in told
    assert "Held stays" in table.play("ann: /done\ngm: /skip").text
    assert [effect.name for effect in table.fight.effects] == ["Held"]


def test_a_save_with_no_known_bonus_is_left_to_the_gm_and_cannot_be_undone_by_the_player():
    table = fight("gm: /effect Mira: Held until wis 1")
    told = table.play("ann: /done").text
    assert "the GM’s call" in told and "saves wis+2" in told and table.fight.effects
    table.refuses("ann: /undo", "only the GM")
    die = re.search(r"Mira \(\d+\)", told)[0]
    assert die in table.play("gm: /undo\nann: /done").text


def test_an_attack_leaves_such_effects_too():
    table = fight("ann: /hit Ogre: wis 99 then Bane -1d4 hit and saves until wis 13 conc and Prone")
    made = table.fight
    assert [whole(made, effect) for effect in made.effects] == [
        "Bane (−1d4 to hit, −1d4 saves), until a Wis 13 save, while Mira concentrates",
        "Prone",
    ]


def test_a_stat_blocks_repeated_save_is_rolled():
    block = (
        r"Ghast\nArmor Class 13\nHit Points 36\nActions\nClaws. Melee Weapon Attack: +50 to hit, "
        "reach 5 ft., one target. Hit: 1 (1d1) slashing damage. The target must succeed on a DC 30 "
        "Dexterity saving throw or be paralyzed for 1 minute. The target can repeat the saving "
        "throw at the end of each of its turns, ending the effect on itself on a success."
    )
    table = fight(f"gm (private): /foe {block}\ngm: /hit Mira by Ghast: claws x2")
    assert "Paralyzed stays · Dex 30" in table.play("ann: /done").text


def test_no_one_bears_more_than_thirty_modifiers():
    table = fight("gm: /effect Mira: A resist=all\ngm: /effect Mira: B immune=all")
    table.refuses("gm: /effect Mira: C vulnerable=all", "at most 30")
    table.refuses("gm: /hit Mira by Ogre: dex 99 then C vulnerable=all")


def test_a_hidden_foe_bears_effects_unseen_and_brings_them_out():
    table = fight("gm (private): /foe Spy hp=40 hidden")
    for line in ("effect Spy: Ward resist=fire", "effect Spy: Lost", "clear Spy: Lost"):
        assert not table.play(f"gm (private): /{line}").public
    assert "Ward (resists fire)" in table.play("gm (private): /status").reply
    table.play("gm (private): /hp Spy -20 fire\ngm: /reveal Spy")
    assert lost(table, "Spy") == 10 and "Spy: Ward (resists fire)" in table.card
    assert "Lost" not in table.card
    table.play("gm: /undo")
    assert not table.fight.effects and table.state.screen.effects


def exported(table):
    return json.loads(table.play("gm (private): /export").posts[0].file[1])


def test_an_export_keeps_all_of_it():
    table = fight("gm: /effect Ogre: -1d4 hit resist=fire until wis 15 conc Mira")
    table.play("gm (private): /foe Spy hidden\ngm (private): /effect Spy: Blur dis against")
    other = Table()
    other.file = json.dumps(exported(table)).encode()
    other.play("gm: /import\ngm: /reveal Spy")
    table.play("gm: /reveal Spy")
    one, two = ([whole(t.fight, e) for e in t.fight.effects] for t in (table, other))
    assert one == two and len(one) == 2


@pytest.mark.parametrize(
    "modifier",
    [
        {"to": "ac", "amount": "+1d4"},
        {"to": "ac"},
        {"to": "hit", "amount": "+9999d9"},
        {"to": "hit", "amount": "+1d0"},
        {"to": "saves", "of": "luck"},
        {"to": "hit", "edge": 2},
    ],
)
def test_an_import_holds_no_modifier_that_could_not_be_typed(modifier):
    file = exported(table := fight("gm: /effect Ogre: Held"))
    file["game"]["fight"]["effects"][0]["modifiers"] = [modifier]
    table.file = json.dumps(file).encode()
    table.refuses("gm: /import", "not a whole whosup export")


@pytest.mark.parametrize("language", ["ru", "es", "de"])
def test_each_spelling_that_is_offered_changes_a_number(language):
    table = Table(f"gm: /fight language={language}\nann: /join Mira ac=15")
    advice = table.refuses("gm: /effect Mira: Aid +2").partition("?")[2]
    offered = re.findall(r"\+2 .*?(?=,| (?:или|o|oder) )", advice)
    for number, spelling in enumerate(offered):
        table.play(f"gm: /effect Mira: Aid{'x' * number} {spelling}")
    assert len({effect.modifiers for effect in table.fight.effects if effect.modifiers}) == 4


@pytest.mark.parametrize(("guard", "taken"), [("resist", 10), ("immune", 0), ("vulnerable", 40)])
def test_an_effect_lends_each_kind_of_defence_against_its_type_alone(guard, taken):
    table = fight(f"gm: /effect Mira: Ward {guard}=fire\ngm: /hp Mira -20 fire")
    assert lost(table, "Mira") == taken
    table.play("gm: /hp Mira -20 cold")
    assert lost(table, "Mira") == taken + 20


def test_a_bonus_to_one_abilitys_saves_leaves_the_others_alone():
    table = fight("gm: /effect Ogre: Aura +50 wis saves")
    assert "Passed" in table.play("gm: /check Ogre: wis 50").text
    assert "Failed" in table.play("gm: /check Ogre: con 50").text
