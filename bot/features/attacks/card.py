"""The card's button for an attack."""

from bot.engine.cards import hooks
from bot.engine.cards.choice import Choice, fixed
from bot.text.spans import N_
from bot.views.public import Public

_ATTACK = fixed(N_("🎯 Attack"), "hit", "🎯", N_("attack"))


@hooks.CARD_CHOICES.at(10)
def button(view: Public) -> list[Choice]:
    return [_ATTACK.said()] if view.armed and any(c.id in view.armed for c in view.up) else []
