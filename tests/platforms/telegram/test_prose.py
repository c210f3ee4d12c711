"""Prose, edits and help, as Telegram carries them."""

import re

import pytest

from bot.engine import catalog
from bot.engine.state import encode
from bot.text.language import LANGUAGES
from tests.process.test_telegram import MIRA_IS_UP, SETUP, names
from tests.support.botapi import ME
from tests.support.group import Group, id_of
from tests.support.markup import units
from tests.support.servers import until
from tests.support.store import stored

pytestmark = pytest.mark.slow


def styled(kind, before, words):
    return {"text": before + words, "entities": [
        {"type": kind, "offset": units(before), "length": units(words)}
    ]}  # fmt: skip


async def test_a_paragraph_ends_a_turn_and_a_quote_or_code_does_not(api, group, redis):
    api.admins[group.id].add(ME["id"])
    await group.play(MIRA_IS_UP)
    await group.say("ann", **styled("code", "🐉🐉 Like this.\n", "/done"))
    await group.say("ann", **styled("blockquote", "", "I stab. /done"))
    await group.say("ann", **styled("pre", "", "/done"))
    await group.play("ann: I stab. !done\nann: I stab. /done@other_bot\nann: /doen")
    assert "/done?" in (await group.hears("Did you mean")).text
    assert not (await stored(redis, group.table)).game.fight.current_round.acted
    await group.say("ann", "🐉 Mira stabs, and steps back. /done")
    await group.shows("gm: who goes")


async def test_a_correction_is_played_once_though_the_message_comes_again(group, redis):
    await group.play(SETUP)
    typo = await group.say("gm", "/minoins 1 Rat")
    await group.hears("Did you mean /minions 1 Rat?")
    for text in (None, "/minions 1 Rat", "/minions 1 Rat", "/minions 2 Rat", "/minions 3 Rat"):
        await group.edit(typo, text)
    await group.say("gm", "/roll d1 last")
    await group.hears("last")
    assert (await names(redis, group))[-2:] == ["Goblin 9", "Rat 1"]
    said = "\n".join(message.text for message in group.messages)
    assert said.count("Did you mean") == said.count("has been played") == 1


async def test_a_command_that_changes_nothing_on_the_card_gets_a_reaction_or_else_a_word(
    api, group
):
    await group.play(SETUP)
    shown, unshown = await group.say("gm", "/foe Bat"), await group.say("gm", "/more")
    await until(lambda: api.reactions)
    assert api.reactions == {unshown["message"]["message_id"]: "👍"} and shown
    api.no_reactions.add(group.id)
    await group.say("gm", "/more")
    await group.hears("Got it")


async def test_the_menu_is_short_in_every_language_and_no_tap_on_it_does_harm(api, group, redis):
    await until(lambda: len(api.descriptions) == len(LANGUAGES))
    assert len(api.menus) == 2 * len(LANGUAGES) and max(map(len, api.menus.values())) <= 12
    await group.play(MIRA_IS_UP + "\ngm: /kill minions")
    before = await stored(redis, group.table)
    taps = [f"{name}: /{entry['command']}" for name in ("gm", "ann") for entry in api.menu]
    # Someone with no character gets one, as from the card's Join button.
    taps.remove("gm: /join")
    await group.play("\n".join(taps))
    await group.say("gm", "/roll d1 last")
    await group.hears("last")
    after = await stored(redis, group.table)
    assert (encode(after.game), after.gms) == (encode(before.game), before.gms)


async def test_a_description_that_the_host_wrote_is_left(api, start_bot):
    api.descriptions[""] = "The Friday table’s own."
    start_bot(**api.settings)
    await until(lambda: len(api.menus) == 2 * len(LANGUAGES))
    assert api.descriptions == {"": "The Friday table’s own."}


async def test_help_names_a_few_commands_and_the_rest_are_a_tap_away(api, group):
    private = Group(api, id_of("zed"))
    for chat, opener in (
        (group, "/help"),
        (group, "/start"),
        (private, "/start"),
        (private, "/help"),
    ):
        api.messages[chat.id].clear()
        await chat.say("zed", opener)
        page = await until(lambda chat=chat: chat.card)
        named = set(re.findall(r"/([a-z]+)", page.text))
        assert len(named) <= 12
        for label, data in list(page.buttons):
            assert await chat.tap("zed", data=data) == ""
            await chat.shows(label)
            named |= set(re.findall(r"/([a-z]+)", page.text))
            assert ("bot_command", "/end", {}) not in page.entities
        assert named >= {
            command.name for commands in catalog.themes().values() for command in commands
        }
        assert chat.messages == [page]
