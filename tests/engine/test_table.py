"""Rights, the party, cards and undo."""

import pytest

from bot.chat import Kind
from bot.engine import state
from bot.engine.cards import choice
from bot.engine.catalog import COMMANDS
from bot.engine.input import flood
from bot.engine.undo import history
from bot.views.rights import By
from tests.support.table import Table, crypt, rolled


@pytest.mark.parametrize(
    "name", [name for name, c in COMMANDS.items() if c.by in (By.GM, By.FIRST_COMER)]
)
def test_a_player_cannot_use_the_gms_commands(name):
    rolled().refuses(f"ann: /{name}", "Only the GM")


@pytest.mark.parametrize(
    "line",
    [
        "/go Mira",
        "/done Mira",
        "/pass Mira",
        "/leave Mira",
        "/rename Mira: X",
        "/away Mira",
        "/ready Mira",
        "/hp Mira =1",
        "/effect Mira: X",
        "/give Mira tom",
        "/join Mira +9",
        "tap Mira",
        "tap Done",
    ],
)
def test_no_player_can_move_anothers_character(line):
    assert "Mira is" in rolled(mira=20).refuses(f"tom: {line}")


def test_a_doubled_done_by_the_gm_never_ends_a_players_turn():
    table = rolled()
    table.play("gm: /done Ogre\nann: /go")
    table.refuses("gm: /done", "/done Mira")
    table.play("gm: /done Mira")


def test_join_or_seize_twice_gives_one_character_and_one_roll():
    table = crypt(then="ann: /join Mira +5\nann: /join\nann: tap Join\ngm: /begin\nann: /seize 3")
    assert table.names.count("Mira") == 1 and len(table.names) == 13
    table.refuses("ann: /seize 20", "already rolled")


@pytest.mark.parametrize("back", ["/join Mira", "/join", "/join Mara +9"])
def test_leaving_and_rejoining_gives_no_second_roll_or_turn(back):
    table = rolled(mira=20)
    table.play(f"ann: /done\nann: /leave\nann: {back}\ngm: /done Ogre")
    assert table.up == ["Brak", "Ysolde"]


def test_after_setup_only_the_gm_adds_further_characters():
    table = rolled()
    table.refuses("ann: /join Twin", "only the GM")
    table.play("ann: /give Mira tom")
    table.refuses("ann: /join Twin", "only the GM")
    table.play("gm: /join Twin\ngm: /give Twin ann\ngm: /done Ogre\nann: /go")
    assert table.acting == ["Twin"]


def test_the_join_button_enters_a_stand_in_that_a_named_join_replaces():
    table = Table("gm: /fight\nann: tap Join\nann: tap +2")
    assert "• ann +2" in table.card
    table.play("ann: /join Mira")
    assert table.names == ["Mira"] and "+2" not in table.labels and "Mira +2" in table.card


def test_one_tap_rolls_for_all_of_a_players_characters():
    table = crypt(then="ann: /join Pet +4\ngm: /begin")
    table.refuses("ann: /seize", "Mira or Pet")
    table.play("ann: tap Seize")
    assert len(table.fight.current_round.rolls) == 2


def test_own_dice_can_be_turned_off():
    crypt("own_dice=off", "gm: /begin").refuses("ann: /seize 20", "own_dice=off")


def test_the_party_and_settings_stay_between_fights():
    table = rolled(how="rounds=tap", then="ann: /hp =9\ngm: /effect Mira: Blessed")
    table.play("gm: /kill Brak\nysa: /away\ngm: /end\ngm: /fight")
    assert table.names == ["Mira", "Brak", "Ysolde"] and not table.fight.effects
    assert "9/9 hp" in table.card and table.play("gm: /begin yes").pinged == ["ann"]
    assert "rounds=tap" in table.play("gm: /set").reply


def test_each_fight_has_its_own_dice():
    table = crypt("rolls=auto", "gm: /begin")
    first = table.fight.seed
    table.play("gm: /end\ngm: /fight")
    assert table.fight.seed != first


def test_a_card_from_an_earlier_turn_is_out_of_date():
    table = rolled(mira=20)
    table.play("ann: /go")
    stale = table.data("Done")
    table.play("ann: /done\ngm: /go Ogre")
    assert (
        table.refuses(f"ann: tap {stale}")
        == "That button is out of date. Ogre is acting. Brak or Ysolde goes next."
    )


def test_a_forged_button_does_nothing():
    table = rolled(mira=20)
    for data in (
        f"{table.live.stamp}:end yes",
        f"{table.live.stamp}:kill #4",
        "as:x",
        "forget:",
        "9:",
    ):
        table.refuses(f"gm: tap {data}")


def test_one_players_roll_does_not_void_the_others_buttons():
    table = crypt(then="gm: /begin")
    seize = table.data("Seize")
    table.play(f"ann: tap {seize}\ntom: tap {seize}")
    assert len(table.fight.current_round.rolls) == 2


def test_a_new_wait_gets_a_new_card_and_every_roll_stays_in_history():
    table = crypt(then="gm: /begin\nann: /seize 17\ntom: /seize 4")
    old, new = table.play("ysa: /seize 9").public
    assert (old.kind, old.buttons, new.fresh, new.pings) == (Kind.HISTORY, [], True, ["test:ann"])
    assert all(
        roll in "".join(span.text for span in old.text)
        for roll in ("17+5 = 22", "4+2 = 6", "9+3 = 12")
    )
    [edit] = table.play("ann: /go").public
    assert (edit.slot, edit.fresh) == (new.slot, False)


def test_under_rolls_auto_the_rolls_head_the_next_card():
    assert crypt("rolls=auto", "gm: /begin").card.count(" = ") == 3


def test_status_shows_a_change_at_once_and_pings_no_one():
    table = rolled()
    said = table.play("gm: /foe Wight\nann: /status")
    assert "Wight" in said.text and not said.pinged and table.live.fresh


def test_a_horde_is_one_line_and_many_kinds_are_paged():
    assert "• Bugbear 1–35 (minions)\n" in Table("gm: /fight\ngm: /minions 35 Bugbear").card
    table = rolled(then="gm: /foe " + ", ".join(f"Kind{n}x" for n in range(12)))
    table.play("gm: tap More\ngm: tap Kind11x")
    assert table.acting == ["Kind11x"]


def test_every_reaction_on_offer_is_one_that_the_bot_listens_for():
    table, seen = crypt("rounds=tap"), set()
    for line in (
        "gm: /begin",
        "gm: /pause",
        "gm: /next",
        "gm: tap ✋",
        "gm: /kill foes, party",
        "gm: tap End",
    ):
        seen |= {data[1:] for data in table.state.card.offers if data[0] == "@"}
        table.play(line)
    assert len(seen) > 12 and seen <= choice.EMOJI


def test_the_end_button_asks_first_and_undo_brings_the_fight_back():
    table = rolled(how="rounds=tap")
    table.finish_round()
    table.play("gm: tap End fight\ngm: tap No\ngm: tap End fight")
    assert table.phase == "round_end"
    table.play("gm: tap Yes")
    assert table.live is None
    table.play("gm: /undo")
    assert (table.phase, len(table.names)) == ("round_end", 13)


def test_undo_never_yields_a_different_roll():
    table = crypt(then="gm: /begin\nann: /seize\ntom: /seize")
    rolls = table.fight.current_round.rolls
    table.play("gm: /undo\ngm: /undo\ntom: /seize\nann: /seize")
    assert table.fight.current_round.rolls == rolls


def test_a_player_may_undo_only_their_own_latest_step_and_no_roll():
    table = crypt(then="gm: /begin\nann: /seize 20")
    table.refuses("ann: /undo", "Dice were rolled")
    table.play("tom: /pass\nysa: /pass\nann: /done")
    table.refuses("tom: /undo", "not yours")
    assert table.play("ann: /undo").pinged == ["ann"]


def test_undo_goes_back_fifty_steps():
    table = Table("gm: /fight\n" + "gm: /minions 1 Rat\n" * 60 + "gm: /undo\n" * history.STEPS)
    assert len(table.names) == 10 and len(table.steps) == history.STEPS
    table.refuses("gm: /undo", "nothing to undo")
    table.play("gm: /redo\ngm: /foe Bat")
    table.refuses("gm: /redo", "nothing to redo")


def test_changes_of_gm_are_no_undo_step_and_a_new_gm_cannot_undo_the_past():
    table = rolled()
    table.refuses("ann: /gm", "Only a GM")
    assert "admin is now a GM" in table.play("admin: /gm").text
    table.refuses("admin: /undo", "before you were GM")
    table.play("gm: /undo\nadmin: /gm remove gm")
    table.refuses("gm: /skip", "Only the GM (admin)")


def test_only_an_admin_erases_a_table_and_only_after_confirming():
    table = rolled()
    table.refuses("gm: /forget", "chat admin")
    assert "no undo" in table.play("admin: /forget yes").reply
    table.play("admin: /forget yes")
    assert table.doc is None and table.live is None


def test_help_opens_on_the_core_commands():
    table = Table()
    lines = table.play("ann: /help").reply.splitlines()
    assert [line.split()[0] for line in lines[:3]] == ["/fight", "/foe", "/join"]
    assert "50 steps" in table.play("ann: /help /undo").reply


def test_a_flood_slows_only_its_sender():
    table = rolled(20, 20)
    answers = [table.say("tom: /rules") for _ in range(300)]
    assert sum(bool(said.posts) for said in answers) <= flood.BURST + 2
    assert table.say("ann: /go").ok
    table.wait(120)
    assert table.say("tom: /rules").ok


@pytest.mark.parametrize("line", ["eve: /rules", "eve: /forget yes", "eve: tap 0:go", "tom: /end"])
def test_a_flood_leaves_the_table_as_it_was(line):
    table = rolled(20, 20)
    before = table.all_that_counts(), table.due, table.log, table.steps
    for _ in range(flood.BURST + 10):
        table.say(line)
    assert (table.all_that_counts(), table.due, table.log, table.steps) == before
    table.refuses("mallory: /fight", "Only the GM")


@pytest.mark.slow
def test_a_table_does_not_grow_with_onlookers_or_rounds():
    table = rolled(how="rounds=auto")
    sizes = []
    for era in range(3):
        for number in range(300):
            table.play(f"p{era}x{number}: /rules")
        for _ in range(15):
            table.play("gm: /minions 9 Rat\ngm: /remove all Rat")
            table.finish_round()
        sizes.append(len(state.encode(table.state)))
    assert sizes[2] < sizes[0] * 1.1
