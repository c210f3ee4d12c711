"""A secret typed in the group is neither repeated nor left there."""

import pytest

from bot.chat import ANY_MENU, Input, Signal
from bot.text.spans import plain
from tests.support.table import Table, person

BLOCK = "Ogre\nLarge giant, chaotic evil\nArmor Class 11 (hide armor)\nHit Points 59\nSpeed 40 ft."


def fight(how=""):
    return Table(f"gm: /fight {how}\nann: /join Mira +3 hp=20\ngm: /foe Lich")


def typed(table, text, who="gm", **more):
    message = f"message {table.inputs}"
    said = table.feed(Input("", table.name, who and person(who), text, message=message, **more))
    said.deleted = [post.deletes for post in said.posts if post.deletes] == [message]
    said.all = "\n".join([said.reply, *(plain(post.text) for post in said.posts)])
    return said


@pytest.mark.parametrize(
    "text",
    [
        "/foe Ogre hp=59 ac=11",
        "/foe Ogre 59hp",
        "/foe Ogre -hp 59 -ac 11",
        "/minions 3 Rat ac=11",
        f"/foe {BLOCK}",
        "/foe\ncreatures:\n- Hag, 59, 11",
        "/foe Ogre hp=59\nWolf ac=11",
        "/hp Lich =59",
        "/hp Lich =11/59",
        "/hp Lich ac=11",
        "/count Lich: legendary 11 refill",
        "/count Lich legendary 11",
        # These are refused.
        "/foe Ogre hp=11/59",
        "/foe Ogre hp=59 hp=11",
        "/foe Big hp=59 Ogre",
        "/hp Lihc =59",
        "/foe Assassin hp=59 hidden",
        "/foe Assassin hidden 59",
        "/foe Assassin hiden",
        "/foe Ogre saves dex+11, con+59",
        "/foe Ogre resist=legendary",
        "/minions 3 Imp immune=fire",
        "/hp Lich saves wis+11",
        "/hp Lich resist=cold",
    ],
)
def test_a_secret_is_deleted_and_not_repeated(text):
    said = typed(fight(), text)
    assert said.deleted and not any(post.reply_to or post.react for post in said.posts)
    assert not any(post.text for post in said.posts if post.deletes)
    assert not any(secret in said.all for secret in ("59", "11", "legendary", "Assassin"))


@pytest.mark.parametrize(
    ("who", "text"),
    [
        ("gm", "/foe Ogre x3 +2"),
        ("gm", "/foe Invisible Stalker"),
        ("gm", "/ally Wolf hp=11"),
        ("gm", "/hp Mira =11"),
        ("gm", "/hp Lich -7"),
        ("gm", "/count Mira: Ki 3"),
        ("gm", "/count Lich"),
        ("ann", "/foe Ogre hp=59"),
    ],
)
def test_nothing_else_is_deleted(who, text):
    said = typed(fight(), text, who)
    assert not said.deleted and "still there" not in said.all


def test_an_answer_an_edit_and_an_anonymous_message_are_deleted_too():
    table = fight()
    table.say("gm: /foe")
    assert typed(table, "Ogre hp=59", answers=ANY_MENU).deleted and "Ogre" in table.names
    assert typed(table, "/foe Bear hp=59", sent=table.now, edited=table.now + 1).deleted
    said = typed(table, "/foe Wolf hp=59", None)
    assert said.deleted and "59" not in said.all


@pytest.mark.parametrize("text", ["It roars.\n/foe Ogre hp=59", "/foe Ogre hp=59\n/roll d20"])
def test_a_message_that_holds_more_stays_and_the_gm_is_told_once(text):
    table = fight()
    said = typed(table, text)
    assert not said.deleted and "still there" in said.reply and "private chat" in said.reply
    assert "still there" not in typed(table, text).all
    table.play("gm: /undo 2")
    assert not table.feed(Input("", "", text="test:gm", signal=Signal.NOT_DELETED)).posts


def test_a_paste_is_read_back_in_full_in_private():
    assert "59 hp, AC 11" in typed(fight(), f"/foe {BLOCK}", private="test:gm").reply


@pytest.mark.parametrize("ready", ["Lich", "", "always Lich", "Lich always: It points.", "Lihc"])
@pytest.mark.parametrize("hit", ["Mira: touch +17 4d12", "Mira +17 4d12", "Mria: dex 17 4d12"])
def test_a_foes_declared_attack_is_a_secret(ready, hit):
    table = fight()
    said = typed(table, f"/ready {ready}\n/hit {hit}")
    assert said.deleted
    seen = said.all + typed(table, "/status").all
    assert "17" not in seen and "d12" not in seen


@pytest.mark.parametrize(
    "text",
    [
        "/ready Mira\n/hit Lich: +17 4d12",
        "/ready Lich: It waits 2 rounds.",
        "/ready Lich\n/hit Mira",
        "/ready Lich\n/hit Mira: +17 4d12\nThe air grows cold around it.",
    ],
)
def test_a_declaration_with_no_secret_or_with_narration_stays(text):
    assert not typed(fight(), text).deleted


def test_a_command_that_cannot_be_read_for_its_secrets_is_still_refused_with_a_reason():
    assert "77" not in Table("gm: /fight\ngm: /foe Ogre").refuses("gm: /react ,: Parry +77 ac")
