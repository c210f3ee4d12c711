"""What a map adds to the card: who is in which place, and a button."""

from bot.engine.cards import hooks
from bot.engine.cards.choice import Choice, fixed
from bot.features.maps import wording
from bot.text.spans import N_, Text, fit
from bot.views.public import Public
from rules.phase import Phase

_ROOM = 600
_MOVE = fixed(N_("👣 Move"), "move", "👣", N_("move"))


@hooks.CARD_LINES.add
def places(view: Public) -> list[Text]:
    field = view.fight.map
    if not field:
        return []
    empty_too = view.phase is Phase.SETUP and not field.grid
    return fit(wording.by_place(view.fight, empty_too=empty_too), _ROOM)


@hooks.CARD_CHOICES.at(15)
def button(view: Public) -> list[Choice]:
    return [_MOVE.said()] if view.fight.map and view.up else []
