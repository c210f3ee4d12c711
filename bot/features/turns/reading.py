"""A post that ends in ✅ ends its author's turn, as the card says that it will."""

from dataclasses import replace

from bot.chat import Input
from bot.engine import catalog
from bot.engine.input import prose
from bot.engine.scene import Scene
from bot.text import message


@prose.ending("✅\ufe0f?")
def ticked_off(scene: Scene) -> Input | None:
    card, text = scene.table.card, scene.input.text
    is_a_checklist = sum("✅" in line for line in text.splitlines()) > 1
    if is_a_checklist or not (card and card.for_a_turn and scene.user in card.awaited):
        return None
    text = text.rstrip().rstrip("✅\ufe0f ")
    if not (orders := message.orders(text, catalog.COMMANDS)):
        text = "/done"
    elif not any(order.name in message.MOVING_ON for order in orders):
        text += "\n/done"
    return replace(scene.input, text=text, replies_to="", answers="")
