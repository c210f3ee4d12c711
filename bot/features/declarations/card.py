"""The card's offer to those who are not up."""

from bot.engine.cards import hooks
from bot.engine.cards.choice import Choice, fixed
from bot.systems.parts import Tip
from bot.text.spans import N_
from bot.views.public import Public

_READY = fixed(N_("⏳ Ready"), "ready", "⏳", N_("queue"))
_TIP = Tip("ready", N_("💡 Not up? /ready writes your turn ahead, and I play it for you."))


@hooks.CARD_CHOICES.at(30)
def button(view: Public) -> list[Choice]:
    return [_READY.said()] if _someone_could_declare(view) else []


@hooks.TIPS.add
def tip(view: Public) -> Tip | None:
    return _TIP if view.up and _someone_could_declare(view) else None


def _someone_could_declare(view: Public) -> bool:
    waiting = [c for c in view.party if c.owner and c not in view.up]
    return any(c.standing and c.id not in view.ready for c in waiting)
