"""Standing orders: a character fights on while its player is late, away or just not needed."""

from copy import copy

import pytest

from bot.chat import Access
from bot.engine.cards import waiting
from bot.features.declarations.commands import ORDERS
from bot.text.spans import plain
from tests.support.table import Table

LATE = r"tom (private): /ready late: I keep shooting.\n/hit any: bow +5 1"
PLAYED = "📋 Brak, by standing order"


def field(before="", settings="", begin=True):
    """The order is Mira, the Ogre, Brak."""
    table = Table(
        f"""
        gm: /fight classic rolls=auto {settings}
        ann: /join Mira +30 hp=300 ac=10
        tom: /join Brak -20 hp=300 ac=10
        gm: /foe Ogre hp=500 ac=1
        {before}
        """
    )
    if begin:
        table.play("gm: /begin")
    return table


def to_brak(table):
    table.play("ann: /done")
    return table.play("gm: /done Ogre")


def test_at_the_deadline_it_is_played_in_place_of_a_skip_and_told_and_logged():
    table = field(LATE, "deadline=3h")
    assert "shooting" not in to_brak(table).text and table.up == ["Brak"]
    said = table.wait(3 * 3600)
    assert PLAYED in said.text and "I keep shooting." in said.text and "Brak → Ogre" in said.text
    assert "skipped" not in said.text and "tom" in said.pinged and table.round == 2
    assert PLAYED in table.play("tom: /log").reply
    to_brak(table)
    assert PLAYED in table.wait(3 * 3600).text


def test_someone_who_attacks_and_then_falls_silent_gets_no_second_attack():
    table = field(LATE, "deadline=3h")
    to_brak(table)
    claimed = copy(table)
    claimed.play("tom: /go")
    assert PLAYED in claimed.wait(3 * 3600).text
    table.play("tom: /hit Ogre: +5 1")
    assert "Brak is skipped" in table.wait(3 * 3600).text


def test_the_gms_own_skip_is_a_ruling_and_leaves_the_order_for_the_next_turn():
    table = field(LATE, "deadline=3h")
    to_brak(table)
    said = table.play("gm: /skip")
    assert "Brak is skipped" in said.text and PLAYED not in said.text
    to_brak(table)
    assert PLAYED in table.wait(3 * 3600).text


def test_with_no_target_left_the_late_are_skipped():
    table = field("gm: /foe Rat -40\n" + r"tom: /ready late\n/hit Rat: +5 1", "deadline=3h")
    table.play("gm: /kill Rat")
    to_brak(table)
    assert "Brak is skipped" in table.wait(3 * 3600).text and table.round == 2


def test_while_away_it_is_played_at_once_and_the_rolls_are_made():
    table = field(f"{LATE}\ntom: /away\ngm: /set rolls=tap")
    assert "tom" not in table.play("ann: tap Roll").pinged
    assert PLAYED in to_brak(table).text and table.round == 2
    table.play("tom: /back")
    assert PLAYED not in to_brak(table).text and table.up == ["Brak"]


def test_an_order_given_or_ended_while_away_takes_hold_at_once():
    table = field("tom: /away")
    table.play(LATE)
    assert PLAYED in to_brak(table).text
    table.play("tom (private): /ready off")
    assert "Brak" not in to_brak(table).text.partition("Out:")[0] and table.round == 3


def test_going_away_on_ones_turn_and_then_giving_an_order_gains_no_later_turn():
    table = field()
    table.play("ann: /away\ngm: /done Ogre")
    said = table.play(r"ann: /ready late\n/hit any: +5 1")
    assert "🎯" not in said.text and table.up == ["Brak"]


def test_one_who_is_away_and_dying_has_their_saves_rolled():
    table = field(f"{LATE}\ntom: /away", "dying=saves")
    table.play("gm: /set rolls=tap\ngm: /hp Brak =0")
    said = to_brak(table)
    assert table.round == 2 and "1d20" in said.text and PLAYED not in said.text


def test_the_last_reminder_offers_the_gm_one_tap():
    table = field(LATE)
    to_brak(table)
    assert "📋" not in table.wait(35 * 3600).text
    (told,) = [post for post in table.wait(3600).posts if "last reminder" in plain(post.text)]
    ((button,),) = told.buttons
    assert button.data == table.data("Play the order of Brak")
    table.refuses(f"ann: tap {button.data}")
    assert PLAYED in table.play(f"gm: tap {button.data}").text and table.round == 2
    table.refuses(f"gm: tap {button.data}", "out of date")


def test_late_lasts_between_fights_and_always_does_not():
    table = field(LATE + "\nann: /ready always: I hum.", begin=False)
    table.play("gm: /end")
    assert "(if late): I keep shooting. 🎯 any: bow" in table.play("tom (private): /status").reply
    assert "hum" not in table.play("ann (private): /status").reply
    table.refuses("ann: /ready always: I hum.", "No fight")
    table.play(r"ann: /ready late: I duck.\n/hit any: +1 1")
    table.play("gm: /fight\ngm: /foe Troll\ntom: /away\ngm: /begin\nann: /done")
    assert "Brak → Troll" in table.play("gm: /done Troll").text


def test_an_attack_ordered_by_name_has_its_latest_numbers():
    table = field("tom: /hit: bow +5 1\n" + r"tom: /ready always\n/hit any: bow")
    table.play("tom: /hit: bow +77 1")
    assert "+ 77" in to_brak(table).text


def test_always_is_played_every_round_and_one_turns_declaration_comes_first():
    table = field("tom: /ready always: I chop.")
    assert "I chop." in to_brak(table).text
    table.play("tom: /ready: I flee.")
    said = to_brak(table)
    assert "I flee." in said.text and "I chop." not in said.text
    table.play("tom: /ready")
    assert "I chop." not in to_brak(table).text and table.acting == ["Brak"]
    table.play("tom: /done")
    assert "I chop." in to_brak(table).text


@pytest.mark.parametrize("private", ["", " (private)"])
def test_the_gms_menu_lets_a_foe_run_itself_and_takes_it_back(private):
    table = field("gm (private): /hit by Ogre: maul +5 1\ngm: /minions 2 Rat -40")
    menu = "/status" if private else "/gm"
    for line in (menu, "tap More", "tap Foes run themselves"):
        said = table.play(f"gm{private}: {line}")
    assert ("📋 Rat 1–2" in said.menu) is (not private) and "maul" not in str(said.menu)
    assert "maul" not in table.play(f"gm{private}: tap 📋 Ogre").text
    said = table.play("ann: /done")
    assert "🎯 Ogre →" in said.text and "gm" not in said.pinged and table.up == ["Brak"]
    for line in (menu, "tap More", "tap Foes run themselves", "tap Take back Ogre"):
        table.play(f"gm{private}: {line}")
    assert not table.state.screen.declared


@pytest.mark.parametrize(("typed", "attacks"), [("+5 1", 4), ("+5 1 x2", 2)])
def test_each_of_a_kind_attacks_unless_a_count_is_given(typed, attacks):
    table = field(
        rf"gm: /minions 4 Goblin +25\n/ready always Goblin\n/hit any: {typed}", begin=False
    )
    table.play("gm: /number Mira 30, Goblin 25, Ogre 10, Brak 1\ngm: /begin")
    assert table.play("ann: /done").text.count("1d20") == attacks


def test_what_is_played_for_several_is_told_in_the_order_of_play():
    table = field(
        "ann: /ready late: I hum.\ngm: /remove Ogre\ngm: /foe Rat", "dying=saves deadline=3h"
    )
    table.play("gm: /ready always Rat: Squeak.\ngm: /hp Brak =0")
    said = table.wait(3 * 3600)
    assert said.text.index("I hum.") < said.text.index("Squeak.") < said.text.index("Brak 1d20")
    assert {"ann", "tom"} <= {*said.pinged}


def test_the_gms_undo_reopens_just_that_turn_and_the_order_stays():
    table = field(r"gm: /ready always Ogre\n/hit Mira: +50 7 x3")
    table.play("ann: /done")
    assert table.creature("Mira").stats.hp.now < 300
    table.refuses("ann: /undo")
    table.play("gm: /undo")
    assert table.creature("Mira").stats.hp.now == 300 and table.up == ["Ogre"]
    table.play("gm: /undo\nann: /done\nann: /status")
    assert table.up == ["Ogre"]
    table.play("gm: /done\ntom: /done")
    assert "Ogre, by standing order" in table.play("ann: /done").text


def test_an_undone_late_order_is_not_played_again_for_that_turn():
    table = field(LATE, "deadline=3h")
    to_brak(table)
    other = copy(table)
    other.play("gm: /hp Mira -1\ngm: /undo")
    assert PLAYED in other.wait(3 * 3600).text
    table.wait(3 * 3600)
    assert "tom" in table.play("gm: /undo").pinged and table.up == ["Brak"]
    assert "Brak is skipped" in table.wait(3 * 3600).text
    to_brak(table)
    assert PLAYED in table.wait(3 * 3600).text


def test_a_whole_round_with_no_human_input_pauses_the_fight_with_no_deadline():
    orders = "gm: /ready always Ogre: Grr.\ntom: /ready always: I chop."
    table = field(orders)
    said = table.play("ann: /ready always: I hum.")
    assert "paused" in said.text and "gm" in said.pinged
    assert table.round == 2 and table.due is None
    assert "hum" not in table.play("ann: /status").text and table.round == 2
    assert "paused" in table.play("gm: /resume").text and table.round == 3


def test_no_order_is_played_while_the_gm_has_paused():
    table = field("gm: /ready always Ogre: Grr.")
    assert "Grr" not in table.play("gm: /pause\nann: /done").text
    assert "Grr" in table.play("gm: /resume").text


def test_the_order_of_someone_banned_is_not_played():
    table = field(f"{LATE}\ntom: /away")
    table.access["tom"] = Access.OUT
    assert "shooting" not in to_brak(table).text and table.round == 2


@pytest.mark.parametrize(
    ("typed", "left"),
    [("off", []), ("late off", ["always"]), ("off always", ["late"]), ("late: off", ["always"])],
)
def test_ready_off_ends_them(typed, left):
    table = field("tom: /ready late: A\ntom: /ready late: B\ntom: /ready Brak always: C")
    table.play(f"tom: /ready {typed}")
    assert [order.when for order in table.state.screen.declared.values()] == left


def test_private_orders_are_their_authors_own():
    table = field(LATE)
    for who in ("ann", "gm"):
        assert "shooting" not in table.play(f"{who} (private): /status").reply
    assert table.card == field().card


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("tom: /ready late", "I know no attack"),
        ("gm: /ready late Ogre: Grr.", "never skipped"),
        ("tom: /ready always Ogre: Grr.", "played by the GM"),
        ("tom: /ready late I shoot", "after a colon"),
        ("ann: /ready now", "no standing order"),
    ],
)
def test_what_is_refused(line, why):
    field().refuses(line, why)


def test_a_name_beats_a_keyword_and_a_keyword_a_prefix():
    table = field("gm: /foe Always -40\ntom: /rename Brak: Latecomer")
    table.play("gm: /ready Always: Boo.\ntom: /ready late: Zzz.")
    assert [order.when for order in table.state.screen.declared.values()] == ["once", "late"]


def test_orders_are_bounded():
    names = ", ".join(f"Imp{a}{b}" for a in "abcdefgh" for b in "abcdefg")
    field(f"gm: /foe {names}", begin=False).refuses("gm: /ready always foes: Hi.", str(ORDERS))


@pytest.mark.parametrize("typed", [": If it moves, I shoot.", " when it moves", " Mira: *If* so"])
def test_on_ones_own_turn_if_is_the_ready_action_and_is_asked_about(typed):
    table = field()
    said = table.say(rf"ann (private): /ready{typed}\n/hit Ogre: +5 1")
    assert "Ready action" in said.reply and not said.public and table.up == ["Mira"]
    assert "🎯" in copy(table).play("ann (private): tap No, play it now").text
    said = table.play("ann (private): tap Yes")
    assert "💬 Mira" in said.text and "🎯 Mira" not in said.text and table.up == ["Ogre"]


def test_off_ones_turn_if_is_only_a_word():
    table = field()
    table.play("tom: /ready: If I must.")
    assert "If I must." in to_brak(table).text


def on_orders(table):
    ids = [i for order in table.state.screen.declared.values() for i in order.who]
    return [c.name for c in table.fight.find(ids) if c.standing]


def a_wave(*then):
    table = field("gm: /minions 2 Goblin hp=1")
    table.play(r"gm: /ready always Goblin\n/hit Brak: +0 1")
    table.play("\n".join(then))
    return table


@pytest.mark.parametrize("before", ["", "gm: /kill all Goblin", "gm: /ready off Goblin 2"])
def test_more_of_a_kind_join_its_order_and_play_by_it(before):
    table = a_wave(before)
    had = on_orders(table)
    table.play("gm: /minions 2 Goblin\ngm: /foe Wolf -30")
    assert on_orders(table) == [*had, "Goblin 3", "Goblin 4"]
    table.play("ann: /done")
    table.finish_round()
    table.finish_round()
    assert "Goblin 4: 1d20" in table.play("ysa: /log").reply


def test_an_arrival_that_is_undone_leaves_no_order_to_the_next():
    table = a_wave("gm: /minions 2 Goblin", "gm: /undo", "gm: /redo")
    assert len(on_orders(table)) == 4
    table.play("gm: /undo\ngm: /foe 2 Wolf")
    assert on_orders(table) == ["Goblin 1", "Goblin 2"]


def test_no_one_joins_an_order_that_is_off_or_for_some_of_a_kind():
    table = a_wave("gm: /kill Goblin 1", "gm: /ready off Goblin", "gm: /minions 2 Goblin")
    assert not on_orders(table)
    table.play(r"gm: /ready always Goblin 3\n/hit Brak: +0 1" + "\ngm: /minions 2 Goblin")
    assert on_orders(table) == ["Goblin 3"]


def test_a_declared_turn_is_told_to_its_player():
    table = field(r"tom (private): /ready: I chop.\n/hit Ogre: +5 1")
    said = to_brak(table)
    assert "⏳ Brak, as declared" in said.text and "I chop." in said.text and "tom" in said.pinged


def test_a_save_that_is_rolled_for_someone_is_told_to_them():
    table = field("gm: /hp Brak saves con+30\ngm: /effect Mira: Haste 10 conc Brak")
    assert "tom" in table.play("gm: /hp Brak -1").pinged


def test_the_pause_is_told_after_the_round_that_led_to_it():
    orders = r"ann: /ready always: Zap.\n/hit any: +5 1" + "\ntom: /ready always: Chop."
    table = field(f"{orders}\ngm: /ready always Ogre: Roar.", begin=False)
    text = table.play("gm: /begin").text
    assert text.index("Chop.") < text.index("I have paused") and text.count("I have paused") == 1


def test_the_card_offers_the_order_of_each_who_has_let_the_last_reminder_pass():
    table = Table("gm: /fight team pace=fast remind=1h\nann: /join Mira\ntom: /join Brak")
    table.play(f"gm: /foe Ogre\n{LATE}\n{LATE.replace('tom', 'ann')}\ngm: /number Mira 6, Ogre 1")
    table.begin().wait(5 * 3600)
    view = waiting.public(table.state, [])
    assert view.overdue == {table.creature(name).id for name in ("Mira", "Brak")}
