"""The card's Undo button."""

from bot.engine.cards import hooks
from bot.engine.cards.choice import Choice, fixed
from bot.text.spans import N_, NC_
from bot.views.public import Public

_UNDO = fixed(NC_("take back a step; not Cancel", "↩ Undo"), "undo", "↩️", N_("undo"))


@hooks.CARD_CHOICES.at(80)
def button(view: Public) -> list[Choice]:
    return [_UNDO.said()] if view.can_undo else []
