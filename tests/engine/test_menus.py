"""Menus and questions: each ends in a typed command, and is one person's alone."""

import pytest

from bot.chat import ANY_MENU, Input
from bot.engine import catalog
from bot.engine.menus import open_menus
from bot.text.spans import plain
from fsm.charts import CHARTS
from tests.support.table import Table, crypt, goblins, person, rolled


def taps(speaker, *steps):
    """A step in quotes is a reply."""
    return "\n".join(
        f"{speaker} (reply): {step[1:-1]}" if step[0] == "“" else f"{speaker}: tap {step}"
        for step in steps
    )


def react(table, name, data):
    return table.feed(Input("", table.name, person(name), tap=data))


def under_way():
    return rolled(then="gm (private): /hp Ogre =30\nann: /hp Mira =12")


@pytest.mark.parametrize(
    ("steps", "typed"),
    [
        (("Foe", "“Wolf x3, Bear”"), "/foe Wolf x3, Bear"),
        (("Minions", "“6 Rat”"), "/minions 6 Rat"),
        (("Damage", "Ogre", "7"), "/hp Ogre -7"),
        (("Damage", "Ogre", "“23”"), "/hp Ogre -23"),
        (("Damage", "Ogre", "Other", "“2d6+3”"), "/hp Ogre -2d6+3"),
        (("Damage", "“mira -4”"), "/hp Mira -4"),
        (("Damage", "“Goblin 1-3”", "4"), "/hp Goblin 1-3 -4"),
        (("Effect", "Brak", "“Slowed 2”"), "/effect Brak: Slowed 2"),
        (("Kill", "Goblin 3"), "/kill Goblin 3"),
        (("Kill", "“Goblin 1-3”"), "/kill Goblin 1-3"),
        (("Skip", "Ogre"), "/skip Ogre"),
        (("More", "Pause"), "/pause"),
        (("More", "Dying", "Brak"), "/down Brak"),
        (("More", "Remove", "Ogre"), "/remove Ogre"),
        (("More", "Ally", "“Wolf +2”"), "/ally Wolf +2"),
        (("More", "Act now", "Mira"), "/force Mira"),
        (("More", "End fight", "Yes"), "/end"),
    ],
)
def test_the_gms_menu_does_just_what_the_typed_command_does(steps, typed):
    by_menu, by_hand = under_way(), under_way()
    by_menu.play(taps("gm", "GM", *steps))
    by_hand.play(f"gm: {typed}")
    assert by_menu.all_that_counts() == by_hand.all_that_counts()
    assert by_menu.log == by_hand.log
    assert not by_menu.state.menus


@pytest.mark.parametrize("system", CHARTS)
def test_every_card_has_the_gms_button_and_setup_has_at_most_five(system):
    table = crypt(system, "bob: tap Join")
    assert len(table.labels) <= 5
    assert len(table.live.reactions) <= 5
    for line in ("gm: /status", "gm: /begin", "gm: /next", "gm: /kill foes"):
        table.play("" if "/next" in line and table.up else line)
        offered = " ".join(table.play("gm: tap GM").menu)
        assert all(word in offered for word in ("Foe", "Minions", "Effect", "More"))
        for word in ("Damage", "Kill", "Skip"):
            assert (word in offered) == (table.phase != "setup")


def test_the_gms_button_and_menu_are_refused_to_others_even_an_admin():
    table = under_way()
    for name in ("ann", "admin"):
        table.refuses(f"{name}: tap GM", "Only the GM")
    table.play(taps("gm", "GM", "Kill"))
    table.refuses("ann: tap Goblin 9", "That is for gm to answer")
    assert not table.say("ann (reply): Ogre").posts
    table.play("admin: /gm\nadmin: /gm remove gm")
    table.refuses("gm: tap Goblin 9", "Only the GM")


def test_a_menu_leaves_the_card_alone_and_one_message_serves_all_its_pages():
    table = under_way()
    card, said = table.live, [table.play(f"gm: tap {label}") for label in ("GM", "Damage", "Ogre")]
    assert table.live is card
    assert len({post.slot for one in said for post in one.posts}) == 1
    [gone] = [post for post in table.play("gm: tap 7").posts if post.gone]
    assert gone.slot == said[0].posts[0].slot


def test_a_second_tap_on_a_finished_menu_does_nothing():
    table = under_way()
    table.play(taps("gm", "GM", "Damage", "Ogre"))
    seven = table.data("7", Input("", "", person("gm")))
    table.play(f"gm: tap {seven}")
    table.refuses(f"gm: tap {seven}", "out of date")


def test_a_pick_of_a_turn_lapses_with_the_card_but_a_question_waits():
    table = rolled(mira=20, brak=20, ysolde=20)
    table.play(taps("gm", "GM", "Skip"))
    brak = table.data("Brak", Input("", "", person("gm")))
    assert any(post.gone for post in table.play("ann: /done").posts)
    table.refuses(f"gm: tap {brak}", "out of date")
    table.play(taps("gm", "GM", "Foe") + "\ntom: /done\ngm (reply): Bear")
    assert "Bear" in table.names


def test_a_pick_never_hits_whoever_took_the_number_of_someone_undone():
    table = crypt(then="gm: /gm tom\ngm: /foe Bear\ngm: /kill")
    table.play("tom: /undo\ntom: /foe Dragon")
    assert table.refuses("gm: tap Bear", "out of date") == table.refuses("gm: tap m0:0")


def test_a_pick_follows_its_creature_through_a_change_of_name():
    table = crypt(then="gm: /gm tom\ngm: /kill\ntom: /rename Ogre: Grukk")
    table.play("gm: tap Ogre")
    assert table.creature("Grukk").life == "dead"


def test_a_forgotten_menu_goes_after_an_hour_and_any_goes_with_its_fight():
    table = crypt(then="gm: tap GM")
    assert not table.wait(open_menus.OPEN_FOR - 1).posts
    assert [post.gone for post in table.wait(1).posts] == [True]
    assert table.due is None
    table.play("bob: tap Join\ngm: /end")
    assert not table.state.menus


def test_only_so_many_menus_stay_open():
    table = crypt()
    for number in range(open_menus.OPEN_AT_ONCE + 3):
        table.play(f"p{number}: /join Hero{number}x\np{number}: /rename\ngm: /remove Hero{number}x")
    assert len(table.state.menus) == open_menus.OPEN_AT_ONCE


def test_a_refused_answer_is_asked_for_again():
    table = crypt(then="gm: /foe")
    why = table.refuses("gm (reply): Wolf 3", "how many, or the modifier")
    assert "Name the foe" in why
    table.play("gm (reply): Wolf x3")
    assert "Wolf 3" in table.names
    table.play("gm: /foe\ngm (reply): cancel")
    assert not table.state.menus
    assert "cancel" not in table.names


def test_every_command_that_needs_an_argument_asks_for_it():
    needy = [
        c.name
        for commands in catalog.themes().values()
        for c in commands
        if c.usage and c.usage[0] != "[" and c.name not in ("roll",)
    ]
    assert len(needy) > 15
    for name in needy:
        system = "popcorn" if name == "pick" else "clockwise"
        table = crypt(system, "gm: /down Brak\ngm: /down Mira\ngm: /effect Ogre: Slowed")
        table.play("gm: /status" if name == "surprise" else "gm: /begin")
        table.play("gm: /status" if name in ("surprise", "pick") else "gm: /next")
        table.play("gm: /force Ogre" if name == "hit" else "")
        before = table.all_that_counts()
        said = table.say(f"gm: /{name}")
        assert said.ok == (name != "pick"), name
        assert said.posts[-1].aimed == "test:gm", name
        assert table.all_that_counts() == before


@pytest.mark.parametrize(
    ("vague", "label", "exact"),
    [
        ("ann: /done", "Wren", "ann: /done Wren"),
        ("ann: /hp =9", "Wren", "ann: /hp Wren =9"),
        ("ann: /effect Blessed 2", "Wren", "ann: /effect Wren: Blessed 2"),
        (r"ann: /ready: I wait.\nThen I run.", "Wren", r"ann: /ready Wren: I wait.\nThen I run."),
        ("ann: /join +1", "Wren", "ann: /join Wren +1"),
        ("ann: /rename Robin", "Wren", "ann: /rename Wren: Robin"),
        ("gm: /kill goblin", "Goblin 4", "gm: /kill Goblin 4"),
        ("gm: /hp gob =4", "Goblin 4", "gm: /hp Goblin 4 =4"),
        ("gm: /hp Mira 9", "Set", "gm: /hp Mira =9"),
        ("gm: /luck give", "Brak", "gm: /luck give Brak"),
        ("gm: /skip", "Wren", "gm: /skip Wren"),
    ],
)
def test_a_command_that_could_mean_several_offers_each(vague, label, exact):
    by_menu, by_hand = (
        crypt(
            then="ann: /join Wren\ngm: /begin\nann: /seize Mira 20\nann: /seize Wren 20\ngm: /next"
        )
        for _ in range(2)
    )
    by_menu.refuses(vague)
    by_menu.play(f"{vague.partition(':')[0]}: tap {label}")
    by_hand.play(exact)
    assert by_menu.all_that_counts() == by_hand.all_that_counts()


def test_a_player_is_never_asked_what_only_the_gm_may_answer():
    table = under_way()
    table.refuses("ann: /kill", "Only the GM")
    assert not table.state.menus
    assert "Mira: which effect" in table.play("ann: /effect").reply


def test_no_page_in_the_group_depends_on_a_secret():
    def every_page(secrets):
        table, seen = rolled(then=secrets), []
        for path in (["Damage", "Ogre"], ["Kill"], ["Effect"], ["More", "Reveal"], ["Skip"]):
            seen += [table.play(f"gm: tap {label}").posts[-1] for label in ("GM", *path)]
            table.play("gm (reply): cancel")
        seen += [table.play(f"gm: /{name}").posts[-1] for name in ("load", "reveal")]
        return [(plain(post.text), post.buttons, post.asks) for post in seen]

    secrets = "gm (private): /foe Lich hidden\ngm (private): /hp Ogre =77\ngm (private): /save Tomb"
    assert every_page(secrets) == every_page("")


def test_the_private_status_has_the_buttons_beside_the_secrets_and_keeps_them():
    table = under_way()
    table.play("gm (private): /foe Ghost hidden")
    status = table.play("gm (private): /status")
    assert "30/30" in status.reply
    assert {"✋ Ogre", "💥 Damage"} <= set(status.menu)
    hit = table.play(taps("gm (private)", "Damage", "Ogre", "12"))
    assert any(post.to and "18/30" in plain(post.text) for post in hit.posts)
    assert "18" not in hit.text
    table.play(taps("gm (private)", "Foe", "“Lich hidden”", "✋ Ogre"))
    assert table.acting == ["Ogre"]
    assert "Lich" not in table.names
    assert not table.say("gm (private) (reply): thanks").posts


def test_without_buttons_a_menu_takes_a_number_or_a_reaction_and_a_digit_means_one_thing():
    table = under_way()
    home = react(table, "gm", f"{table.state.stamp}:@🎩").posts[-1]
    damage = next(entry for entry in home.reactions if "Damage" in entry.label)
    who = react(table, "gm", f"{home.menu}:@{damage.emoji.replace(chr(0xFE0F), '')}").posts[-1]
    assert who.slot != home.slot
    ogre = next(entry for entry in who.reactions if entry.label == "Ogre")
    how_much = table.play(f"gm (reply): {ogre.typed}").posts[-1]
    assert not any(
        entry.typed.isdigit() or entry.emoji[0].isdigit() for entry in how_much.reactions
    )
    table.play("gm (reply): 2")
    assert table.state.screen.of_foe(table.creature("Ogre").id).hp.now == 28


def test_a_crowd_is_offered_a_page_at_a_time():
    table = Table("gm: /fight\ngm: /minions 60 Goblin")
    first = table.play("gm: /kill").menu
    assert first[:24] == goblins(*range(1, 25))
    table.play(taps("gm", "Others", "Others", "Goblin 60"))
    assert table.creature("Goblin 60").life == "dead"


def test_joining_takes_a_tap_and_a_name():
    table = Table("gm: /fight\nann: tap Join\nann (reply): Mira\ntom: tap Join\ntom: tap +2")
    assert "Mira +0" in table.card
    assert "tom +2" in table.card
    table.play("ann: tap +4")
    assert "Mira +4" in table.card
    assert not table.state.menus


def test_systems_and_settings_are_behind_the_gms_button():
    table = crypt()
    systems = table.play(taps("gm", "GM", "System"))
    assert len(systems.reply.splitlines()) > len(CHARTS)
    table.play(taps("gm", "Match", "GM", "More", "Settings", "dice: 1", "remind", "“90m”"))
    assert (table.fight.system, table.fight.options) == ("match", {"dice": "2"})
    assert table.state.game.settings.remind == 5400
    assert "rolls: auto" in table.play("gm: tap rolls: tap").menu


def test_every_setting_of_every_system_can_be_reached_and_changed():
    for system in CHARTS:
        table = Table(f"gm: /fight {system}")
        for label in table.play(taps("gm", "GM", "More", "Settings")).menu[:-2]:
            table.play(taps("gm", "GM", "More", "Settings"))
            said = table.say(f"gm: tap {label.split()[0]} ")
            assert said.ok or "needs" in said.reply, label
            table.say("gm (reply): cancel")
    table.play(taps("gm", "GM", "More", "Settings", "timezone", "“Berlin”", "Close"))
    table.play(taps("gm", "GM", "Language", "Deutsch"))
    settings = table.state.game.settings
    assert (settings.language, settings.timezone) == ("de", "Europe/Berlin")


def test_a_bare_set_or_hp_still_answers_and_offers_a_change_in_the_same_message():
    table = under_way()
    for line in ("gm: /set", "ann: /hp"):
        [post] = table.play(line).posts
        assert post.buttons
    table.play(taps("ann", "Damage", "5") + "\n" + taps("gm", "Change", "pin: off"))
    assert "Mira (7/12 hp)" in table.card
    assert table.state.game.settings.pin
    assert not table.play("bob: /hp").menu


def test_erasing_the_table_takes_its_menus_away():
    table = crypt(then="gm: tap GM\nadmin: /forget")
    assert any(post.gone for post in table.play("admin: /forget yes").posts)


def test_a_creatures_id_cannot_be_typed_as_an_answer():
    crypt(then="gm: /kill").refuses("gm (reply): #3", "not one of the choices")


def test_an_anonymous_admin_answers_a_question_and_signs_it_with_a_tap():
    table = crypt(then="gm: /foe")
    [asked] = table.feed(Input("", table.name, text="Bear", answers=ANY_MENU)).posts
    that_was_me = asked.buttons[0][0].data
    table.refuses(f"ann: tap {that_was_me}")
    table.play(f"gm: tap {that_was_me}")
    assert "Bear" in table.names
    assert not table.state.menus


def test_a_first_attack_is_asked_for_and_then_remembered():
    table = rolled(mira=20)
    struck = table.play("ann: /hit\n" + taps("ann", "Ogre", "“sword +5 1d8+3”"))
    assert "Ogre" in struck.text and "sword" in struck.text
    assert "sword" in table.play("ann: /hit").menu[0]


def test_the_fast_pace_is_one_tap_in_setups_menu():
    table = crypt(then=taps("gm", "GM", "Fast pace"))
    assert "pace=fast" in table.play("gm: /set").reply
    table.play("gm: /begin")
    assert not any("Fast" in label for label in table.play("gm: tap GM").menu)


@pytest.mark.parametrize(
    ("language", "word"), [("ru", "Отмена"), ("es", "cancelar"), ("de", "Abbrechen")]
)
def test_a_question_is_cancelled_in_the_tables_own_word(language, word):
    table = Table(f"gm: /fight language={language}\ngm: /foe\ngm (reply): {word}")
    assert not table.state.menus and not table.names


def test_a_question_in_the_group_names_whom_it_asks_and_one_in_private_does_not():
    table = crypt()
    assert plain(table.play("gm: /foe").posts[-1].text).startswith("gm: ")
    assert not plain(table.play("gm (private): /foe").posts[-1].text).startswith("gm: ")


def test_a_finished_menu_says_what_came_of_it_and_never_what_was_typed():
    def upshots(script):
        return [plain(post.upshot) for post in table.play(script).posts if post.gone]

    table = under_way()
    table.play("gm: tap GM")
    assert upshots("gm: tap Foe") == ["· 👹 Foe"]
    [news] = upshots("gm (reply): Bear hp=77")
    assert "Bear" in news and "77" not in news
    table.play("gm: tap GM")
    assert upshots("gm: /foe Wolf") == [""]


@pytest.mark.parametrize("opening", ["gm (private): /foe", "gm: /hp"])
def test_an_anonymous_reply_answers_neither_a_private_question_nor_lasting_buttons(opening):
    table = crypt(then=f"gm (private): /hp Ogre =59\n{opening}")
    assert table.state.menus
    assert not table.feed(Input("", table.name, text="Damage", answers=ANY_MENU)).posts


def test_a_reply_that_outruns_the_questions_receipt_is_its_answer():
    table = crypt()
    table.dispatcher.wake = lambda name, *_: None
    table.play("gm: /foe")
    table.feed(Input("", table.name, person("gm"), "Bear", replies_to="7"))
    assert "Bear" in table.names


def test_a_menu_quotes_the_command_that_opened_it_but_not_a_card_that_was_tapped():
    table = rolled(mira=20)
    typed = Input("", table.name, person("gm"), "/kill", message="41")
    tapped = Input("", table.name, person("gm"), tap=table.data("GM"), message="7", has_toast=True)
    for input, quoted in ((tapped, ""), (typed, "41")):
        assert [post.reply_to for post in table.feed(input).posts if post.menu] == [quoted]
