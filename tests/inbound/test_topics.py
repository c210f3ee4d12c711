from bot.chat import Input, Kind, Signal
from bot.inbound.dispatcher import Dispatcher
from tests.support.store import stored
from tests.support.table import person


async def test_removal_and_return_reach_every_topic_of_that_chat_alone(redis):

    dispatcher = Dispatcher(redis, None, None)
    chat = "test:[a]*"
    ours, others = [chat, f"{chat} 7", f"{chat} 8"], [f"{chat}1 7", "test:a 7"]
    for table in ours + others:
        await dispatcher.handle(Input(table, table, person("gm"), "/fight\n/foe Ogre\n/begin"))

    async def stopped():
        return [table for table in ours + others if await dispatcher.tables.due(table) is None]

    await dispatcher.handle(Input("out", chat, signal=Signal.REMOVED))
    assert await stopped() == ours
    before = (await stored(redis, ours[1])).card.slot
    greeted = await dispatcher.handle(Input("in", chat, signal=Signal.ADDED))
    assert await stopped() == []
    assert (await stored(redis, ours[1])).card.slot != before
    assert [post.kind for post in greeted.posts].count(Kind.NEWS) == 1
