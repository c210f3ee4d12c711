"""Where features add to the card. Each is given only what players may see."""

from collections.abc import Callable

from bot.common.hook import Hook
from bot.engine.cards.choice import Choice, Rows
from bot.systems.parts import Tip
from bot.text.spans import Text
from bot.views.public import Public

# A card's rows of buttons; its last row, once the fight has begun; and the lines under its roster.
CARD_ROWS: Hook[Callable[[Public], Rows]] = Hook()
CARD_CHOICES: Hook[Callable[[Public], list[Choice]]] = Hook()
CARD_LINES: Hook[Callable[[Public], list[Text]]] = Hook()
# What a new card of a table's first fight might explain. Each tip is given once.
TIPS: Hook[Callable[[Public], Tip | None]] = Hook()
