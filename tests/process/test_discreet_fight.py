"""The real process plays a Telegram fight by buttons, and keeps its secrets and its door."""

import re

from bot.engine.state import encode
from tests.support.botapi import ME
from tests.support.group import Group, id_of, user
from tests.support.servers import until
from tests.support.store import all_is_sent, stored

# No die, clock or count in this fight comes to one of these: two maximums, what is left, two ACs.
SECRET = re.compile(r"\b(?:731|724|719|712|643|636|87|93|Assassin|legendary)\b")


async def test_no_foes_number_shows_and_the_banned_do_nothing(api, start_bot, redis):
    async def settled():
        await until(lambda: all_is_sent(redis, group.table))
        return await stored(redis, group.table)

    async def gm_taps(*labels):
        for label in ("GM", *labels):
            await settled()
            toasts.append(await group.tap("gm", label))

    async def gm_answers(label, question, words):
        await gm_taps(label)
        await group.reply("gm", words, await group.hears(question))

    async def turn(who, name):
        await settled()
        toasts.append(await group.tap(who, f"✋ {name}"))
        await group.shows(f"{name} is acting")
        toasts.append(await group.tap(who, "Done"))

    start_bot(**api.settings)
    group, desk, toasts = Group(api), Group(api, id_of("gm")), []
    api.admins[group.id].add(ME["id"])
    await group.say("gm", "/fight dc=1")
    for player in ("ann", "tom"):
        await settled()
        await group.tap(player, "Join")
        await group.tap(player, "+3")
    await gm_answers("Foe", "Name the foe", "Ogre, Troll hp=643 ac=93")
    await desk.say("gm", "/foe Assassin --hidden")
    await settled()
    await group.tap("gm", "Begin")
    for player in ("ann", "tom"):
        await settled()
        await group.tap(player, "Seize")

    await turn("ann", "ann")
    await gm_taps("Damage", "Ogre", "7")
    await gm_taps("Damage", "Ogre", "5")
    await group.shows("Ogre (12 damage taken)")
    await gm_taps("Damage", "Troll", "7")
    await desk.say("gm", "/hp Ogre =731")
    await desk.hears("719/731")
    await group.play("gm: /hp Ogre ac=87\ngm: /count Ogre: legendary 3 refill")
    await turn("tom", "tom")

    before = await settled()
    api.standings[group.id, id_of("ann")] = {
        "status": "kicked",
        "user": user("ann"),
        "until_date": 0,
    }
    outside = Group(api, id_of("ann"))
    tries = ("/log all", "/status", "/ready\nStill here", "/hit Ogre: +99 999", "/undo")
    for text in tries:
        await outside.say("ann", text)
    await until(lambda: len(outside.messages) == len(tries))
    assert not any(m.file or "Ogre" in m.text for m in outside.messages)
    after = await settled()
    assert encode((after.game, after.screen)) == encode((before.game, before.screen))

    await turn("gm", "Ogre")
    for foe in ("Ogre", "Troll"):
        await gm_taps("Kill", foe)
    await gm_taps("More", "End fight", "Yes")
    await group.hears("Foes slain: Ogre and Troll")
    await settled()
    assert group.card is None

    # Every wording that the group was ever sent, and all that people typed which is still there.
    sent = [params for _, params in api.calls if params.get("chat_id") == str(group.id)]
    shown = [params.get("text", "") for params in sent] + toasts
    keyboards = [params.get("reply_markup", {}).get("inline_keyboard", []) for params in sent]
    shown += [button["text"] for rows in keyboards for row in rows for button in row]
    shown += [post["text"] for post in api.posts[group.id].values()]
    assert [text for text in shown if SECRET.search(text) or "Still here" in text] == []
    assert [post["text"] for post in api.posts[group.id].values()] == ["/fight dc=1"]
