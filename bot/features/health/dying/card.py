"""The roll of someone who is dying, and the GM's choice once they are out of time."""

from msgspec.structs import replace

from bot.engine.cards import hooks
from bot.engine.cards.choice import Choice, Rows
from bot.text.spans import clip, phrase
from bot.views.public import Public
from rules import dying
from rules.creatures import Life

_SHOWN = 3


@hooks.CARD_ROWS.at(15)
def rolls(view: Public) -> Rows:
    """The roll is made as the turn ends, so its button is a /done."""
    if dying.DYING.name not in view.fight.options:
        return []
    up = [c for c in view.up if dying.owes_a_roll(view.fight, c)]
    roll = Choice("", "done", "🎲", phrase("roll"), seeded=True, style="primary")
    named = [
        replace(roll, label=phrase("🎲 Roll for {who}", who=clip(c.name, 40)), who=c) for c in up
    ]
    if len(named) < 2:
        return [named]
    # A reaction carries no name, so it works out the character from who reacted.
    return [*([replace(one, emoji="", seeded=False)] for one in named[:_SHOWN]), [roll]]


@hooks.CARD_ROWS.at(30)
def verdicts(view: Public) -> Rows:
    return [
        [
            Choice(phrase("💀 Kill {who}", who=c.name), "kill", who=c),
            Choice(phrase("🩹 Stable {who}", who=c.name), "stable", who=c),
        ]
        for c in view.fight.creatures
        if c.life is Life.DYING and c.is_out_of_time and not c.gone
    ][:_SHOWN]
