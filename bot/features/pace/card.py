"""The button of a paused fight's card."""

from bot.engine.cards import hooks
from bot.engine.cards.choice import Choice, fixed
from bot.text.spans import N_
from bot.views.public import Public

_RESUME = fixed(N_("▶ Resume"), "resume", "⏯️", N_("resume"))


@hooks.CARD_CHOICES.at(70)
def button(view: Public) -> list[Choice]:
    return [_RESUME.said()] if view.paused else []
