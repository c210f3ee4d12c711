"""The card's offer to those who are not up, and to a GM who has waited long enough."""

from msgspec.structs import replace

from bot.chat import Button
from bot.engine import hooks as engine_hooks
from bot.engine.cards import hooks
from bot.engine.cards.choice import Choice, Rows, fixed
from bot.engine.scene import Scene
from bot.features.declarations import orders
from bot.systems.parts import Tip
from bot.text.spans import N_, NC_, Text, phrase, say
from bot.views.public import Public
from fsm import runner
from rules.creatures import Creature
from rules.screen import When

_READY = fixed(
    NC_("declare a turn ahead; not the Ready action", "⏳ Ready"), "ready", "⏳", N_("queue")
)
_ORDER = fixed("", "ready", "📋", N_("standing order"), seeded=True)
_TIP = Tip("ready", N_("💡 Not up? /ready writes your turn ahead, and I play it for you."))


@hooks.CARD_CHOICES.at(30)
def button(view: Public) -> list[Choice]:
    return [_READY.said()] if _someone_could_declare(view) else []


@hooks.CARD_ROWS.at(60)
def standing_orders(view: Public) -> Rows:
    return [[_order(c)] for c in view.up if c.id in view.overdue] if view.overdue else []


@engine_hooks.LAST_REMINDER.add
def offer_the_orders(scene: Scene, silent: list[str]) -> tuple[Text, list[Button]]:
    """The same buttons as the card then has."""
    table = scene.table
    late = [
        c
        for c in runner.up(scene.fight)
        if c.owner in silent and any(order.when is When.LATE for _, order in orders.of(table, c))
    ]
    buttons = [Button(one.label, f"{table.stamp}:{one.command}") for one in map(_order, late)]
    return say("📋 on the card plays their standing order instead.") if late else [], buttons


def _order(creature: Creature) -> Choice:
    label = phrase("📋 Play the order of {who}", who=creature.name)
    return replace(
        _ORDER.said(creature), label=label, rest="now", typed=f"ready now {creature.name}"
    )


@hooks.TIPS.add
def tip(view: Public) -> Tip | None:
    return _TIP if view.up and _someone_could_declare(view) else None


def _someone_could_declare(view: Public) -> bool:
    waiting = [c for c in view.party if c.owner and c not in view.up]
    return any(c.standing and c.id not in view.ready for c in waiting)
