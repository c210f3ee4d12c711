"""Messages that are not plain text: rich ones are read, and the rest are answered."""

import pytest
from aiogram import types

from bot.platforms.telegram import rich as reader
from tests.support.botchats import ME
from tests.support.group import Group, id_of, user
from tests.support.rich import CHARACTERS, numbered, of, paragraph, quote, rich, table
from tests.support.servers import until
from tests.support.store import all_is_sent, stored

pytestmark = pytest.mark.slow

MIRA_IS_UP = "gm: /fight dc=1\nann: /join Mira +5\ngm: /foe Ogre\ngm: /begin\nann: /seize 17"
FILE = {"file_id": "f", "file_unique_id": "f"}
PICTURE = FILE | {"width": 1, "height": 1}
FILM = PICTURE | {"duration": 1}
VOICE = {"voice": FILE | {"duration": 1}}
CAPTION = {"caption": {"text": "words"}}
INSIDE = {"blocks": [paragraph("words")]}
BLOCKS = [
    *(of(kind, "words") for kind in ("paragraph", "pre", "footer", "thinking", "pullquote")),
    of("expandable_blockquote", "words"),
    of("heading", "words", size=1),
    quote("words"),
    numbered("words"),
    table(["words"]),
    {"type": "mathematical_expression", "expression": "words"},
    {"type": "details", "summary": "words", "blocks": []},
    {"type": "collage"} | INSIDE,
    {"type": "slideshow"} | INSIDE,
    {"type": "photo", "photo": [PICTURE]} | CAPTION,
    {"type": "video", "video": FILM} | CAPTION,
    {"type": "animation", "animation": FILM} | CAPTION,
    {"type": "audio", "audio": VOICE["voice"]} | CAPTION,
    {"type": "voice_note", "voice_note": VOICE["voice"]} | CAPTION,
    {"type": "document", "document": FILE} | CAPTION,
    {"type": "map", "location": {"latitude": 0, "longitude": 0}, "zoom": 1} | PICTURE | CAPTION,
]
WORDLESS = [
    {"type": "divider"},
    {"type": "anchor", "name": "top"},
    {"type": "buttons", "buttons": [{"text": "/end", "url": "https://example.org"}]},
]


def test_every_kind_of_block_gives_up_its_words():
    models = types.RichMessage.model_validate({"blocks": BLOCKS + WORDLESS}).blocks
    assert set(map(type, models)) == set(types.RichBlock.__subclasses__())
    assert {reader.read({"blocks": [block]}).text for block in BLOCKS} == {"words"}
    assert reader.read({"blocks": WORDLESS}).text == ""


@pytest.mark.parametrize("odd", [None, 7, {"blocks": 7}, {"blocks": [{"text": 7}]}])
def test_a_shape_that_is_not_known_reads_as_nothing(odd):
    assert reader.read(odd).text == ""


async def test_a_long_rich_post_ends_a_turn_but_not_from_a_quote_or_code(api, group, redis):
    api.admins[group.id].add(ME["id"])
    await group.play(MIRA_IS_UP)
    await group.shows("Mira is up")
    for quoting in (quote("/done"), of("pre", "/done"), paragraph(of("code", "/done"))):
        await group.say("ann", **rich("😀 He told me:", quoting))
    assert (await stored(redis, group.table)).game.fight.state != "gm"
    story = ("Я бью. " * CHARACTERS)[: CHARACTERS - 8]
    done = of("bot_command", "/done", bot_command="done")
    await group.say("ann", **rich(paragraph(of("bold", story)), paragraph(done)))
    await group.shows("Ogre is up")


async def test_tables_and_lists_are_read_as_foes(api, group, redis):
    await group.play("gm: /fight")
    private = Group(api, id_of("gm"))
    scores = table(
        ["STR", "DEX", "CON", "INT", "WIS", "CHA"],
        ["19 (+4)", "8 (−1)", "16 (+3)", "5 (−3)", "7 (−2)", "7 (−2)"],
    )
    down = table([of("bold", "Armor Class"), "11"], ["Hit Points", "59 (7d10 + 21)"])
    across = table(["Armor Class", "Hit Points", "Speed"], ["13", "22", "30 ft."])
    listed = numbered("Armor Class 15", "Hit Points 7", "Speed 30 ft.")
    for name, *body in (("Ogre", down, scores), ("Ghoul", across), ("Imp", listed)):
        await private.say("gm", **rich("/foe", of("heading", name, size=2), *body))
    await private.say("gm", **rich("/foe", numbered("Bat", "Rat")))
    await private.say("gm", "/status")
    await until(lambda: all_is_sent(redis, group.table))
    status = private.messages[-1].text
    foes = (await stored(redis, group.table)).game.fight.present()
    assert [foe.name for foe in foes] == ["Ogre", "Ghoul", "Imp", "Bat", "Rat"]
    assert foes[0].modifier == -1
    for name, hp, ac in (("Ogre", 59, 11), ("Ghoul", 22, 13), ("Imp", 7, 15)):
        assert any(name in x and f"{hp}/{hp}" in x and f"AC {ac}" in x for x in status.split("\n"))


async def test_someone_mentioned_in_a_rich_message_is_known(group, redis):
    await group.play("gm: /fight")
    await group.say("gm", **rich(paragraph("/gm ", of("text_mention", "Tom", user=user("tom")))))
    assert f"telegram:{id_of('tom')}" in (await stored(redis, group.table)).gms


async def test_what_cannot_be_read_is_answered_if_it_was_for_the_bot(api, group, redis):
    async def answers(chat, name, **content):
        asked = (await chat.say(name, **content))["message"]["message_id"]
        await until(lambda: all_is_sent(redis, chat.table))
        await until(lambda: all_is_sent(redis, group.table))
        return [m.text[:16] for m in chat.messages if m.reply_to == asked]

    await group.play(MIRA_IS_UP)
    card = {"reply_to_message": (await group.shows("Mira is up")).as_json()}
    forwarded = {"type": "hidden_user", "date": 1, "sender_user_name": "x"}
    for name, told in (("ann", "I read only text"), ("zed", "You have no tabl")):
        private = Group(api, id_of(name))
        for kind in (VOICE, {"photo": [PICTURE]}, rich(*WORDLESS), {"of_a_later_api": {}}):
            assert await answers(private, name, **kind) == [told]
            assert await answers(group, name, **kind, **card) == ["I read only text"]
            assert await answers(group, name, **kind) == []
        assert await answers(private, name, text="/done", forward_origin=forwarded)
        assert not await answers(private, name, pinned_message=private.message(name, "hi"))
    album = {"photo": [PICTURE], "media_group_id": "1"} | card
    assert [len(await answers(group, "ann", **album)) for _ in range(3)] == [1, 0, 0]
    assert "Mira is up" in group.card.text
