"""Menus, prose and edits: a fight for someone who has read nothing."""

import pytest

from tests.platforms.matrix.scripts import MIRA_IS_UP, OGRE_IS_UP
from tests.support.servers import until
from tests.support.store import all_is_sent, stored

pytestmark = pytest.mark.slow


async def pick(room, name, question, label, by_reaction=True):
    menu = await room.asks(question)
    number = menu.number_of(label).rstrip(".\ufe0f\u20e3")
    if by_reaction and len(number) == 1:
        await room.react(name, f"{number}\u20e3", menu.id)
    else:
        await room.say(name, number)
    return menu


async def answer(room, name, question, words):
    await room.reply(name, words, (await room.asks(question)).id)


async def open_the_gms_menu(room):
    await until(lambda: not room.menus)
    # A client sends one reaction to a message only once, so a second tap takes it back.
    if reaction := room.standing.pop(room.card.id, None):
        await room.host.client.room_redact(room.id, reaction)
    else:
        room.standing[room.card.id] = await room.react("gm", "🎩")


async def test_a_whole_fight_by_reactions_and_replies_leaves_no_litter(bot, new_room, redis):
    room = await new_room(encrypted=True)
    room.standing = {}
    await room.say("gm", "!fight dc=1")
    await room.shows("Who is in?")
    await room.react("ann", "🙋")
    await answer(room, "ann", "You are in", "Mira +3")
    await room.shows("Mira +3")
    await room.react("tom", "🙋")
    assert "1️⃣" not in (await room.asks("tom:")).text + room.card.text
    await room.say("tom", "2")
    await room.shows("tom +2")

    await open_the_gms_menu(room)
    await pick(room, "gm", "What next?", "Foe")
    await answer(room, "gm", "Name the foe", "Ogre hp=10")
    await room.shows("Ogre")
    await until(lambda: not room.menus)
    [result] = [m.text for m in room.messages if "Name the foe" in m.first["body"]]
    assert "Ogre" in result and "10" not in result
    await open_the_gms_menu(room)
    await pick(room, "gm", "What next?", "Minions", by_reaction=False)
    await answer(room, "gm", "How many", "2 Goblin")
    await room.shows("Goblin 1–2")
    await room.react("gm", "⚔️")
    await room.shows("seize the initiative?")
    await room.react("ann", "🎲")
    await room.react("tom", "🙅")
    await room.shows("Mira is up")

    await open_the_gms_menu(room)
    await pick(room, "gm", "What next?", "Damage")
    await pick(room, "gm", "Who takes damage?", "Ogre", by_reaction=False)
    await room.asks("how much damage?")
    await room.say("gm", "3")
    await room.hears("3 damage: Ogre")
    await room.react("ann", "✅")
    card = await room.shows("who goes")
    await room.reply("gm", "2", card.id)
    await room.shows("Goblin 1–2 are acting")
    await room.react("gm", "✅")
    await room.shows("tom is up")

    await open_the_gms_menu(room)
    await pick(room, "gm", "What next?", "More")
    await pick(room, "gm", "What else?", "End fight")
    await pick(room, "gm", "nd the fight?", "Yes")
    await room.hears("is over")
    await until(lambda: all_is_sent(redis, room.table))
    await until(lambda: not room.menus and not room.card)
    assert all(event["type"] != "m.room.redaction" for event in room.from_the_bot)


async def test_taking_a_reaction_back_opens_a_menu_after_a_restart_but_makes_no_move(
    bot, new_room, redis
):
    room = await new_room("gm")
    await room.play(OGRE_IS_UP)
    await room.shows("Ogre is up")
    claim = await room.react("gm", "✋")
    hat = await room.react("gm", "🎩")
    await room.react("gm", "❌", (await room.asks("What next?")).id)
    await until(lambda: not room.menus)
    assert (await stored(redis, room.table)).game.fight.current_round.acting
    before = len(room.from_the_bot)
    await room.say("gm", "!release")
    await until(lambda: len(room.from_the_bot) > before)
    await until(lambda: all_is_sent(redis, room.table))
    await bot.stop()
    bot.start()
    for reaction in (claim, hat):
        await room.host.client.room_redact(room.id, reaction)
    await room.asks("What next?")
    assert not (await stored(redis, room.table)).game.fight.current_round.acting


async def test_a_menu_is_one_persons_and_outlives_a_restart(bot, new_room, redis):
    room = await new_room()
    await room.play(MIRA_IS_UP + "\ngm: !gm")
    menu = await room.asks("What next?")
    await until(lambda: all_is_sent(redis, room.table))
    await bot.stop()
    bot.start()
    await room.say("tom", "5")
    await room.reply("tom", "Nice list", menu.id)
    await room.say("gm", "Give me 5 minutes")
    await room.react("tom", "1️⃣", menu.id)
    await room.hears("That is for gm to answer")
    assert room.menus[-1].id == menu.id
    await pick(room, "gm", "What next?", "Kill")
    await pick(room, "gm", "Who", "Goblin 9", by_reaction=False)
    await room.shows("Goblin 1–8")


async def test_the_gms_private_status_has_the_menu(bot, new_room, redis):
    room = await new_room(encrypted=True)
    await room.play(MIRA_IS_UP)
    await room.shows("Mira is up")
    private = await new_room("gm", encrypted=True, direct=True)
    await private.play("gm: !foe Lurker hidden\ngm: !foe Troll hp=20\ngm: !status")
    await private.asks("Lurker")
    await pick(private, "gm", "Lurker", "Damage")
    await pick(private, "gm", "Who takes damage?", "Troll", by_reaction=False)
    await private.asks("how much damage?")
    await private.say("gm", "2d1+5")
    await private.hears("13/20")
    await until(lambda: len(private.menus) == 1)
    await pick(private, "gm", "Lurker", "More")
    await pick(private, "gm", "What else?", "End fight")
    question = await private.asks("End the fight?")
    await until(lambda: private.reactions_to(question.id) == ["1️⃣", "2️⃣"])
    await pick(private, "gm", "End the fight?", "No")
    await until(lambda: len(private.menus) == 1)
    assert not room.menus and not any("Lurker" in message.text for message in room.messages)


async def test_prose_counts_but_a_quote_or_code_does_not(bot, new_room):
    room = await new_room()
    await room.play(MIRA_IS_UP)
    await room.shows("Mira is up")
    for body, html in (
        ("> !done\n\nIs that it?", "<blockquote>!done</blockquote><p>Is that it?</p>"),
        ("Like so:\n```\n!done\n```", "<p>Like so:</p><pre><code>!done\n</code></pre>"),
        ("Like so:\n!done", "Like so:<br><code>!done</code>"),
        ("I type !done when I am done.", "I type !done when I am done."),
        ("You said:\n!done\nSo:\n!go", "You said:<blockquote>!done</blockquote>So:<br>!go"),
    ):
        await room.say("ann", body, format="org.matrix.custom.html", formatted_body=html)
    await room.shows("Mira is acting")
    await room.say("ann", "buries her axe in the door. !done", msgtype="m.emote")
    await room.shows("who goes")


async def test_a_correction_is_played_once_and_only_its_authors(bot, new_room, redis):
    room = await new_room(encrypted=True)
    await room.play(OGRE_IS_UP)
    await room.shows("Ogre is up")
    slip = await room.say("gm", "!minoins 2 Rat")
    await room.hears("!minions")
    await room.edit("tom", slip, "!minions 5 Bat")
    await room.edit("gm", slip, "!minions 2 Rat")
    await room.shows("Rat 1–2")
    await room.edit("gm", slip, "!minions 3 Rat")
    await room.edit("gm", slip, "!minions 4 Rat")
    await room.say("gm", "!foe Last")
    await room.shows("Last")
    assert sum("editing it changes nothing" in m.text for m in room.messages) == 1
    assert len((await stored(redis, room.table)).game.fight.creatures) == 4


async def test_a_command_that_the_card_does_not_show_gets_a_reaction(bot, new_room):
    room = await new_room("gm")
    await room.play(OGRE_IS_UP)
    await room.shows("Ogre is up")
    command = await room.say("gm", "!more")
    assert await until(lambda: room.reactions_to(command)) == ["👍"]


async def test_a_menu_is_tidied_last_and_an_old_cards_reaction_is_answered(bot, new_room, redis):
    room = await new_room("gm")
    await room.play(OGRE_IS_UP + "\ngm: !gm")
    old, menu = await room.shows("Ogre is up"), await room.asks("What next?")
    await until(lambda: all_is_sent(redis, room.table))
    await room.say("gm", "!done")
    await until(lambda: not room.menus)
    await until(lambda: room.card.id != old.id and room.card.reactions)
    changed = [e["content"].get("m.relates_to", {}).get("event_id") for e in room.from_the_bot]
    assert changed[-3:] == [room.card.id, old.id, menu.id]
    await room.react("gm", "✅", old.id)
    await room.hears("out of date")
