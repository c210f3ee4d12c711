"""No clock runs against someone who could not see or answer the card."""

import pytest

from tests.process.test_telegram import MIRA_IS_UP
from tests.support.botapi import Refuse
from tests.support.group import Group, id_of
from tests.support.servers import until
from tests.support.store import all_is_sent, stored

pytestmark = pytest.mark.slow


async def outlasts(redis, topic, seconds):
    """Another table's later reminder shows that this one's timers have had their chance."""
    other = Group(topic.api, -2002)
    await other.play(MIRA_IS_UP + f"\ngm: /set remind={seconds}s")
    await other.hears("we have been waiting")
    return (await stored(redis, topic.table)).game.fight


@pytest.mark.parametrize("way", ["closed", "muted"])
async def test_a_card_that_cannot_be_posted_is_kept_and_its_deadline_waits(api, bot, redis, way):
    topic = Group(api, thread=77)
    await topic.play(MIRA_IS_UP + "\nann: /done")
    await topic.shows("gm: who goes")
    await until(lambda: all_is_sent(redis, topic.table))
    getattr(api, way).add((topic.id, 77) if way == "closed" else topic.id)
    await topic.say("gm", "/set deadline=2s\n/done Ogre")
    assert len((await outlasts(redis, topic, 4)).current_round.acted) == 2
    getattr(api, way).clear()
    if way == "closed":
        await topic.say("gm", forum_topic_reopened={})
    else:
        await Group(api).change_membership("gm", "restricted", "member")
    await until(lambda: topic.card and id_of("tom") in topic.card.pinged)
    await topic.hears("The deadline has passed")


async def test_a_topic_sleeps_while_the_bot_is_out_and_wakes_when_it_is_back(api, bot, redis):
    general, topic = Group(api), Group(api, thread=77)
    await topic.play(MIRA_IS_UP)
    first = await topic.shows("Mira is up")
    api.push(topic.saying("gm", "/set deadline=2s"))
    await general.change_membership("gm", "member", "kicked")
    api.errors[topic.id] = Refuse(403, "Forbidden: bot was kicked from the supergroup chat")
    assert not (await outlasts(redis, topic, 4)).current_round.acted
    api.errors.clear()
    await general.change_membership("gm", "kicked", "member")
    await until(lambda: any(m.id > first.id and "Mira is up" in m.text for m in topic.messages))
    await topic.hears("The deadline has passed")
