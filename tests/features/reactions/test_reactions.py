"""Reactions are settled within the attack, for someone who need not be there."""

from copy import copy

import pytest

from rules import limits, reactions
from rules.stats import Reaction
from tests.support.table import Table, person

SHIELD = "tom (private): /react Shield +5 ac"
DODGE = "tom (private): /react Dodge half"


def field(before="", settings=""):
    """The order is Mira, the Ogre, Brak."""
    return Table(
        f"""
        gm: /fight classic rolls=auto {settings}
        ann: /join Mira +30 hp=300 ac=15
        tom: /join Brak -20 hp=300 ac=15
        gm: /foe Ogre hp=500 ac=15
        {before}
        gm: /begin
        """
    )


def swing(table, total, line="gm: /hit Brak by Ogre: {:+} 9"):
    """An attack that comes to this total, with neither a 1 nor a 20 on the die."""
    while not 1 < (face := _next_face(table, line)) < 20:
        table.play(line.format(0).replace("Brak", "Mira").replace(" 9", " 0"))
    return table.play(line.format(total - face))


def _next_face(table, line):
    return int(copy(table).play(line.format(0)).text.partition("1d20 (")[2].partition(")")[0])


def lost(table):
    return 300 - table.creature("Brak").stats.hp.now


@pytest.mark.parametrize(
    ("total", "used", "damage"), [(14, 0, 0), (15, 1, 0), (19, 1, 0), (20, 0, 9)]
)
def test_a_shield_is_used_only_when_it_turns_a_hit_into_a_miss(total, used, damage):
    table = field(SHIELD)
    said = swing(table, total)
    assert said.text.count("reacts with Shield") == used and lost(table) == damage
    assert ("tom" in said.pinged) == bool(used)


def test_it_is_told_in_the_attacks_own_post_and_in_the_log():
    table = field(SHIELD)
    (post,) = [post for post in swing(table, 16).public if post.pings == [person("tom").id]]
    assert "🎯" in str(post.text) and "Shield" in str(post.text)
    assert "reacts with Shield" in table.play("tom: /log").reply


def test_it_holds_until_the_next_turn_which_brings_the_reaction_back():
    table = field(f"{SHIELD}\n{DODGE}")
    swing(table, 16)
    assert "reacts" not in swing(table, 19).text and lost(table) == 0
    assert "reacts" not in swing(table, 20).text and lost(table) == 9
    table.play("ann: /done\ngm: /done Ogre\ntom: /go")
    assert not table.fight.effects
    assert "reacts with Shield" in swing(table, 16).text


def test_the_first_that_helps_is_used_in_the_order_given():
    table = field(f"{SHIELD}\n{DODGE}")
    assert "reacts with Dodge" in swing(table, 25).text and lost(table) == 4
    table = field(f"{DODGE}\n{SHIELD}")
    assert "reacts with Dodge" in swing(table, 16).text and lost(table) == 4


def test_no_shield_turns_a_critical_hit_and_nothing_answers_a_save():
    table = field(SHIELD)
    assert "reacts" not in swing(table, 16, "gm: /hit Brak by Ogre: {:+} 9 crit").text
    table = field(f"{DODGE}\ntom: /hp saves dex+0")
    assert "reacts" not in table.play("gm: /hit Brak by Ogre: dex 30 9").text


def test_it_spends_a_counter_and_does_nothing_with_none_left():
    table = field("tom: /count Slots 1/2\ntom: /react Shield +5 ac uses slot")
    assert "Slots: 0" in swing(table, 16).text
    table.play("ann: /done\ngm: /done Ogre\ntom: /done")
    assert "reacts" not in swing(table, 16).text and lost(table) == 9


def test_there_is_none_while_down_or_once_they_are_off():
    assert "reacts" not in swing(field(f"{DODGE}\ngm: /down Brak"), 16).text
    assert "reacts" not in swing(field(f"{DODGE}\n{SHIELD}\ntom: /react off"), 16).text
    assert "Shield" in swing(field(f"{DODGE}\n{SHIELD}\ntom: /react dodge off"), 16).text


def test_the_gms_undo_gives_back_the_reaction_and_its_counter():
    table = field("tom: /count Slots 2\n" + SHIELD + " uses Slots")
    swing(table, 16)
    table.play("gm: /undo")
    assert not table.fight.effects and "Slots: 1" in swing(table, 16).text


def test_a_foes_reaction_shows_neither_its_armour_nor_its_counter():
    table = field(
        "gm (private): /count Ogre: Grit 7\ngm (private): /react Ogre: Parry +2 ac uses Grit"
    )
    text = swing(table, 16, "ann: /hit Ogre: {:+} 9").text
    assert "Ogre reacts with Parry" in text and "Grit" not in text and "17" not in text
    assert "Grit 6" in table.play("gm (private): /status").reply


def test_they_are_private_until_used():
    table = field(f"{SHIELD}\ngm (private): /react Ogre: Parry +2 ac")
    assert (
        table.card == field().card
        and table.fight.creatures[1].stats == field().creature("Brak").stats
    )
    assert "Shield (+5 AC)" in table.play("tom (private): /status").reply
    for line in (
        "ann (private): /status",
        "tom: /react",
        "tom: /react Dodge half",
        "gm: /react Ogre",
    ):
        reply = table.play(line).reply
        assert "Shield (" not in reply and "Parry" not in reply
    assert "Parry" not in table.play("gm: /react Ogre: Parry +3 ac").reply


def test_they_survive_the_fights_end_a_save_a_reveal_and_an_export():
    table = field(f"{SHIELD}\ngm (private): /foe Imp hidden\ngm (private): /react Imp: Flit half")
    table.play(
        "gm: /reveal Imp\ngm (private): /save Den\ngm: /end\ngm: /fight\ngm (private): /load Den"
    )
    (file,) = [post.file for post in table.play("gm (private): /export").posts if post.file]
    other = Table()
    other.file = file[1].encode()
    other.play("gm: /import")
    for one in (table, other):
        known = [reactions.of(one.state.screen, one.creature(name)) for name in ("Brak", "Imp")]
        assert known == [(Reaction("Shield", 5),), (Reaction("Flit", half=True),)]


@pytest.mark.parametrize(
    ("language", "typed", "meant"),
    [
        ("en", "Shield AC +5", Reaction("Shield", 5)),
        ("en", "Shield: +5 to AC, uses Slots.", Reaction("Shield", 5, uses="Slots")),
        ("en", "Brak: Shield +5", Reaction("Shield", 5)),
        ("en", "Brak Shield (+5 ac)", Reaction("Shield", 5)),
        ("en", "Uncanny Dodge half damage", Reaction("Uncanny Dodge", half=True)),
        ("ru", "Щит +5 кд тратит Ячейки", Reaction("Щит", 5, uses="Ячейки")),
        ("es", "Esquiva mitad", Reaction("Esquiva", half=True)),
        ("de", "Schild +5 RK kostet Plätze", Reaction("Schild", 5, uses="Plätze")),
    ],
)
def test_as_people_type_them(language, typed, meant):
    table = field(f"tom: /react {typed}", f"language={language}")
    assert reactions.of(table.state.screen, table.creature("Brak")) == (meant,)


@pytest.mark.parametrize(
    "typed",
    ["Shield", "+5 ac", "Shield -5 ac", "Shield +500 ac", "Both +2 ac half", "Ogre: X half"],
)
def test_what_cannot_be_meant_is_refused(typed):
    field().refuses(f"tom: /react {typed}")


def test_they_are_bounded():
    table = field("\n".join(f"tom: /react Trick{'s' * n} half" for n in range(limits.REACTIONS)))
    table.refuses("tom: /react Another half", f"at most {limits.REACTIONS}")
    table.play("tom: /react trick +1 ac")


def test_a_shield_turns_the_blow_but_adds_no_modifier_past_the_limit():
    table = field(SHIELD)
    for number in range(limits.MODIFIERS):
        table.play(f"gm: /effect Brak: Charm{'abcdef'[number % 6] * (number + 1)} +1 damage")
    swing(table, 17)
    assert lost(table) == 0
    assert sum(len(effect.modifiers) for effect in table.fight.effects) == limits.MODIFIERS
