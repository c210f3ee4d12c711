"""Bringing back a card that chatter has buried. Only a card that does come back costs a commit."""

from secrets import token_hex

from bot.chat import Input, Signal, chat_of
from bot.engine import state
from bot.engine.cards.live_card import may_resurface
from bot.inbound.dispatcher import Dispatcher
from bot.outbound.scroll import BURYING, Scroll


async def bring_back(dispatcher: Dispatcher, scroll: Scroll, name: str) -> None:
    try:
        table = state.load((await dispatcher.tables.load(name)).doc)
    except state.Unreadable:
        return
    # A table that has stopped playing may chat in peace.
    if not table.card or table.clock.paused or table.bot_is_absent:
        return
    if scroll.since(name, table.card.posted) < BURYING:
        return
    if dispatcher.clock() < may_resurface(table):
        scroll.look_again(name, may_resurface(table))
    elif await dispatcher.admission.admits(chat_of(name)):
        slot = table.card.slot
        # One that is still on its way will land at the foot of the chat.
        if await dispatcher.outboxes.message_of(name, slot):
            await dispatcher.handle(Input(token_hex(8), name, text=slot, signal=Signal.CARD_BURIED))
