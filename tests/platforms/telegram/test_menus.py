"""Menus on Telegram, with the bot in privacy mode, as a process."""

import pytest

from tests.support.botapi import RATE_LIMITED
from tests.support.group import Group, id_of
from tests.support.servers import until
from tests.support.store import all_is_sent, stored


class Phone:
    """Does only what a thumb can: taps what is on the screen, and answers the reply box."""

    def __init__(self, group, redis, table=None):
        self.group, self.redis, self.table = group, redis, table or group.table

    async def settled(self):
        await until(lambda: all_is_sent(self.redis, self.table))

    async def tap(self, name, *labels):
        for label in labels:
            await self.settled()
            on = next(m for m in reversed(self.group.messages) if self.group.data(label, m))
            toast = await self.group.tap(name, label, on=on)
        await self.settled()
        return toast

    async def answer(self, name, text):
        question = self.group.messages[-1]
        if question.force_reply and self.group.id < 0:
            assert question.force_reply["selective"] and question.pinged == [id_of(name)]
        await self.group.reply(name, text, question)
        await self.settled()

    async def fight(self):
        return (await stored(self.redis, self.table)).game.fight


@pytest.fixture
def phone(group, redis):
    return Phone(group, redis)


async def test_a_whole_fight_by_buttons_and_replies_alone(api, group, phone):
    await group.say("gm", "/fight")
    await phone.tap("ann", "Join")
    await phone.answer("ann", "Mira +5")
    await phone.tap("tom", "Join", "+2")
    await phone.tap("gm", "GM", "Foe")
    await phone.answer("gm", "Ogre")
    await phone.tap("gm", "GM", "Minions")
    await phone.answer("gm", "5 Goblin")
    await phone.tap("gm", "GM", "More", "Settings", "dc: 20")
    await phone.answer("gm", "1")
    await phone.tap("gm", "Close")
    assert len(group.messages) == 1
    assert group.card.styles["⚔️ Begin"] == "success"
    await phone.tap("gm", "Begin")
    await phone.tap("ann", "Seize")
    await phone.tap("tom", "Seize")

    for who, turn in (("ann", "Mira"), ("tom", "tom"), ("gm", "Ogre"), ("gm", "Goblin 1–4")):
        before = api.count(*RATE_LIMITED)
        await phone.tap(who, f"✋ {turn}", "Done")
        assert api.count(*RATE_LIMITED) - before <= 3

    await phone.tap("gm", "GM", "Effect", "Ogre")
    await phone.answer("gm", "Slowed 2")
    await phone.tap("gm", "GM", "Damage", "Ogre", "12")
    assert "Ogre (12 damage taken)" in group.card.text and "Slowed" in group.card.text
    await phone.tap("gm", "GM", "Skip", "Goblin 5")
    await phone.tap("gm", "GM", "Damage", "Ogre", "Other")
    await phone.answer("gm", "8")
    assert "Ogre (20 damage taken)" in group.card.text
    await phone.tap("gm", "GM", "Kill", "Ogre")
    await phone.tap("gm", "GM", "Kill", "Goblin 5")
    await phone.tap("gm", "GM", "Kill")
    await phone.answer("gm", "Goblin 1-4")
    await phone.tap("gm", "GM", "More", "End fight", "Yes")

    assert "Foes slain: Ogre and Goblin 1–5" in group.messages[-1].text
    assert not any(m.buttons or m.force_reply or m.text.startswith("gm:") for m in group.messages)


@pytest.mark.slow
async def test_only_a_reply_to_the_question_by_the_one_asked_answers_it(api, group, phone):
    await group.play("gm: /fight\ngm: /foe")
    await phone.settled()
    card, question = group.messages
    await group.reply("gm", "The door creaks open", card)
    await group.reply("ann", "Kitten", question)
    await phone.settled()
    assert not (await phone.fight()).creatures and len(group.messages) == 2
    await group.reply("gm", "Ogre", question)
    await group.say("gm", "/kill")
    # No numbers are shown here, so none may stand for a button.
    await phone.answer("gm", "1")
    assert [c.life for c in (await phone.fight()).creatures] == ["well"]
    assert "That is for gm" in await phone.tap("ann", "Ogre")


@pytest.mark.slow
async def test_a_long_refusal_of_a_tap_is_an_alert(api, group, phone):
    await group.play("gm: /fight\ngm: /foe Ogre\nann: /join Mira\ngm: /begin")
    assert "no turn to skip" in await phone.tap("gm", "GM", "Skip")
    assert len(api.alerts) == 1


@pytest.mark.slow
async def test_a_menu_too_old_to_delete_loses_its_buttons(api, group, phone):
    await group.say("gm", "/fight")
    await phone.tap("gm", "GM")
    group.messages[-1].date -= 49 * 3600
    await phone.tap("gm", "Close")
    assert not group.messages[-1].buttons


@pytest.mark.slow
async def test_the_gm_works_by_buttons_in_private(api, group, redis):
    await group.play("gm: /fight\nann: /join Mira\ngm: /foe Ogre\ngm: /begin")
    private = Group(api, id_of("gm"))
    phone = Phone(private, redis, group.table)
    await private.say("gm", "/status")
    await phone.tap("gm", "Foe")
    await private.say("gm", "Lich hp=77 hidden")
    await phone.tap("gm", "Damage", "Ogre", "9")
    await private.say("gm", "/hp Ogre =41")
    await private.hears("32/41")
    await phone.tap("gm", "More", "Reveal", "Lich")
    assert "Lich" in group.card.text
    assert not any(secret in m.text for m in group.messages for secret in ("77", "41", "32"))
    assert [m.text[0] for m in private.messages if m.buttons or m.force_reply] == ["🎲"]


@pytest.mark.slow
async def test_someone_with_two_tables_picks_one_by_a_tap(api, group, redis):
    await group.say("gm", "/fight Crypt")
    await Group(api, -1002).say("gm", "/fight Tower")
    private = Group(api, id_of("gm"))
    await private.say("gm", "/tables")
    await private.shows("go to Group 1002")
    assert "go to Group 1001" in await private.tap("gm", "Crypt")
    await private.say("gm", "/status")
    await private.shows("Crypt · Odyssey")
