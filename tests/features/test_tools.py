"""The GM's tools."""

from tests.support.table import Table, crypt, goblins, rolled


def test_a_shadowdark_fight_that_uses_every_tool():
    table = Table(
        """
        gm: /fight shadowdark The Drowned Chapel
        ann: /join Mira +3 hp=9
        tom: /join Brak +1 hp=14
        gm: /ally Torchbearer hp=3
        gm (private): /foe Priest +2 hp=22
        gm (private): /minions 6 Cultist hp=4
        gm (private): /foe Eel hidden hp=2d1+8
        gm (private): /save Chapel
        gm: /give Torchbearer tom
        gm: /luck give Mira
        gm: /surprise party
        gm: /begin
        """
    )
    assert (table.round, table.up) == (0, ["Mira", "Brak", "Torchbearer"])
    table.play("ann: /go\ngm: /hp Cultist 1-2 -5\nann: /done\ntom: /done Brak\ntom: /done")
    assert "Dead: Cultist 1–2" in table.card and table.phase == "seize"

    table.play("ann: /seize 5\nann: /luck 18\ntom: /seize 3\nann: /go")
    assert table.seized == ["Mira"] and "🍀" not in table.card.partition("Party")[2]
    table.play(
        "gm: /effect Priest: Blinded 1\nann: /effect Mira: Dodging until start of Mira\nann: /done"
    )
    assert table.card.startswith("⚔️ gm: who goes, Priest (Blinded) or Cultist 3–6?")

    table.play("gm: /go Priest\ngm: /hp Brak -2d1+12\ngm: /down Brak 2\ngm: /done")
    assert "Brak (0/14 hp, dying, 2 left)" in table.card
    assert "1 round left" in table.play("tom: /done Brak").text
    table.play(
        "gm (private): /hp Priest -12\ngm: /reveal Eel\ngm: /done Eel\ntom: /done\ngm: /done"
    )
    assert (
        "Priest (bloodied)" in table.card
        and "Brak (0/14 hp, dying, 1 left)  no check" in table.card
    )

    table.play("ann: /seize 2\ngm: /done Cultist")
    said = table.play("ann: /done")
    assert said.text.count("Blinded ends on Priest") == said.text.count("Dodging ends on Mira") == 1
    said = table.play("gm: /done Eel\ntom: tap Roll for Brak")
    assert "Brak is out of time" in said.text and "gm" in said.pinged
    table.play("gm: tap Stable Brak")
    assert table.up == ["Priest"]
    table.play("gm: /hp Brak +4\ngm: /effect Eel: Netted\ngm: /clear Eel: net")
    assert "Brak (4/14 hp)" in table.card and "✨" not in table.card

    table.file = table.play("gm (private): /export").posts[0].file[1].encode()
    assert (
        "Foes slain: Priest, Cultist 1–6 and Eel" in table.play("gm: /hp foes -99\ngm: /end").text
    )
    table.play("gm: /fight\ngm: /load chapel")
    assert table.names[3:] == ["Priest", *(f"Cultist {n}" for n in range(1, 7))]
    assert "Hidden\n• Eel (10 hp)" in table.play("gm (private): /status").reply
    table.play("gm: /import")
    assert (table.round, table.up) == (2, ["Priest"])
    table.play("admin: /forget\nadmin: tap forget:yes")
    assert table.doc is None


def test_a_table_that_uses_no_tool_sees_nothing_of_them():
    table = rolled(mira=20)
    assert not any(
        sign in table.card + "".join(table.labels) for sign in ("hp", "🍀", "✨", "🔒", "hurt")
    )


def test_an_effect_until_the_orcs_next_turn_survives_the_rounds_end():
    table = rolled(then="gm: /remove foes\ngm: /foe Orc")
    table.play("gm: /done\ngm: /effect Brak: Cursed until Orc's next turn")
    table.finish_round()
    table.play("ann: /seize 20\ntom: /seize 1\nysa: /seize 1\nann: /done")
    assert "Brak: Cursed, until Orc’s next turn" in table.card
    assert "Cursed ends on Brak" in table.play("gm: /go").text


def test_an_effect_counts_rounds_from_the_turn_in_which_it_was_set():
    table = rolled(mira=20)
    table.play("ann: /go\ngm: /effect Ogre: Slowed 1")
    table.finish_round()
    table.play("ann: /seize 1\ntom: /seize 1\nysa: /seize 1\ngm: /done Ogre\ntom: /done\ngm: /done")
    assert table.fight.effects
    table.play("ann: /go")
    assert not table.fight.effects


def test_until_the_end_of_a_turn_lasts_through_it():
    table = rolled()
    table.play("gm: /effect Goblin 1-3: Prone until end of Ogre\ngm: /go Ogre")
    assert "Goblin 1–3: Prone" in table.card
    assert "Prone ends on Goblin 1–3" in table.play("gm: /done").text


def test_an_effect_falls_back_to_the_rounds_end_if_its_anchor_leaves():
    table = rolled()
    table.play("gm: /effect Mira: Held until start of Ogre\ngm: /remove Ogre")
    assert "to the end of round 1" in table.card
    table.finish_round()
    assert not table.fight.effects


def test_under_repeat_an_effect_follows_the_count_of_turns():
    table = crypt(
        "match repeat=on", "gm: /number Mira 1, Brak 2, Ysolde 3, Ogre 4, Goblin 5\ngm: /begin"
    )
    table.play(
        "gm: /draw 4\ngm: /done\ngm: /effect Mira: Held 1\n" + "gm: /draw 4\ngm: /done\n" * 4
    )
    assert table.round == 2 and "1 more turn" in table.card
    table.play("gm: /draw 4\ngm: /done")
    assert not table.fight.effects


def test_damage_takes_ranges_and_a_dead_actor_passes_play_on():
    table = rolled(then="gm: /hp all Goblin =5")
    table.play("gm: /go Goblin\ngm: /hp Goblin 1-4, 9 −5")
    assert table.up == ["Mira", "Brak", "Ysolde"]
    table.play("gm: /undo")
    assert (
        table.acting == goblins(1, 2, 3, 4)
        and "5/5" in table.play("gm (private): /hp Goblin 9").reply
    )


def test_the_luck_reroll_stands_and_there_is_no_second():
    table = crypt(then="gm: /luck give Mira\ngm: /begin\nann: /seize 12\nann: /luck 4")
    assert "4+5 = 9 🍀" in table.card
    table.refuses("ann: /luck", "no luck token")
    table.play("gm: /luck give Mira")
    table.refuses("ann: /luck", "stands")
    table.refuses("gm: /luck give Mira", "one token at most")
    table.refuses("tom: /luck give Brak", "Only the GM")


def test_luck_lasts_until_the_rounds_first_turn_begins():
    table = rolled(then="gm: /luck give party")
    table.play("ann: /luck 20")
    assert table.up == ["Mira"]
    table.play("ann: /go")
    table.refuses("tom: /luck", "first turn has begun")


def test_luck_typed_before_the_roll_is_spent_only_on_a_failure():
    table = crypt(then="gm: /luck give party\ngm: /begin")
    table.play("ann: /luck\ntom: /luck\nann: /seize 20\ntom: /seize 1")
    assert table.creature("Mira").luck and not table.creature("Brak").luck
    assert table.fight.current_round.rolls[2].lucky


def test_under_rolls_auto_there_is_still_a_chance_to_use_luck():
    table = crypt("rolls=auto dc=24", "gm: /luck give Mira\ngm: /begin\nann: tap Luck")
    assert table.fight.current_round.rolls[1].lucky


def test_surprising_foes_take_one_turn_each_before_round_one():
    table = crypt(then="gm: /foe Dragon turns=2\ngm: /surprise foes\ngm: /begin")
    assert [len(turn) for turn in table.finish_round()] == [1, 4, 4, 1, 1]
    assert (table.round, table.phase) == (1, "seize")
