"""What a fight costs in events, of which a homeserver allows an account one in five seconds."""

from collections import Counter

import pytest

from bot.store.tables import Tables, fingerprint
from tests.load.matrix import Fight
from tests.support.servers import until
from tests.support.store import all_that_presses_is_sent

pytestmark = pytest.mark.slow

SETUP = """
    gm: !fight dc=1
    ann: !join Mira +5 hp=24 ac=15 saves dex+0
    tom: !join Brak +2 hp=30 ac=16
    gm: !foe Ogre hp=590 ac=11
    gm: !minions 4 Goblin
"""
# A move is a command, a reaction to the card, `#` an entry of the menu, or `>` a reply to it.
AS_PEOPLE_PLAY = """
    gm: ⚔️
    ann: 🎲 | tom: 🙅
    ann: ✋ | ann: !hit Ogre: sword +25 1d8+3 | ann: ✅
    gm: 1️⃣ | gm: 🎩 | gm: #Damage | gm: #Brak | gm: >7 | gm: ✅
    tom: ✋ | tom: !hit Ogre: axe +25 1d12+2 | tom: ✅
    gm: ✋ | gm: ✅
    ann: 🎲 | tom: 🙅
    ann: ✋ | ann: !hit Ogre: sword | ann: ✅
    gm: 1️⃣ | gm: 🎩 | gm: #Effect | gm: #Mira | gm: >Prone | gm: ✅
    tom: ✋ | tom: !hit Ogre: axe | tom: ✅
    gm: ✋ | gm: ✅
"""
BARE_TURNS = (
    "gm: ⚔️"
    + 2
    * """
    ann: 🎲 | tom: 🙅 | ann: ✅ | gm: 1️⃣ | gm: ✅ | tom: ✅ | gm: ✅
"""
)


async def make(room, name, move):
    if move[0] == "!":
        return await room.say(name, move)
    if move[0] == "#":
        return await room.say(name, room.menus[-1].number_of(move[1:]).rstrip("."))
    if move[0] == ">":
        return await room.reply(name, move[1:], room.menus[-1].id)
    return await room.react(name, move)


async def play(room, redis, script):
    """Each move comes once the last is answered. Returns the bot's events, by kind."""
    before = len(room.from_the_bot)
    for move in filter(str.strip, script.replace("|", "\n").splitlines()):
        made = fingerprint(await make(room, *move.strip().split(": ", 1)))
        await until(lambda made=made: Tables(redis).has_seen(room.table, made))
        await until(lambda: all_that_presses_is_sent(redis, room.table))
        mark = await room.host.send(room.id, {}, "test.mark")
        await until(lambda mark=mark: any(e.event_id == mark for _, e in room.host.events))
    relations = [event["content"].get("m.relates_to", {}) for event in room.from_the_bot[before:]]
    return Counter(relation.get("rel_type", "message") for relation in relations)


@pytest.mark.parametrize(
    ("script", "messages", "edits"),
    [(AS_PEOPLE_PLAY, 17, 21), (BARE_TURNS, 11, 15)],
    ids=["full", "bare"],
)
async def test_what_two_rounds_cost(bot, new_room, redis, script, messages, edits):
    room = await new_room()
    await play(room, redis, SETUP)
    sent = await play(room, redis, script)
    assert "round 3" in room.card.text
    assert sent == {"message": messages, "m.replace": edits, "m.annotation": 15}
    assert [m for m in room.messages if "whosup.card" in m.now] == [room.card] and not room.menus


async def test_the_card_catches_up_with_an_attack_when_no_one_moves_on(bot, new_room, redis):
    room = await new_room()
    await play(room, redis, SETUP + "gm: ⚔️ | ann: 🎲 | tom: 🙅")
    assert await play(room, redis, "gm: !hit Mira by Ogre: dex 30 5") == {"message": 1}
    await room.shows("19/24")


async def test_no_turn_of_the_benchmarks_fight_takes_more_than_six_events(bot, new_room, redis):
    fight = await Fight(await new_room(), redis).begin()
    assert max([await fight.turn() for _ in range(8)]) <= 6
    assert "round 2" in fight.room.card.text
