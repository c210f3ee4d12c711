"""The GM's choice for someone who is out of time."""

from bot.engine.cards import hooks
from bot.engine.cards.choice import Choice, Rows
from bot.text.spans import phrase
from bot.views.public import Public
from rules.creatures import Life


@hooks.CARD_ROWS.at(30)
def verdicts(view: Public) -> Rows:
    return [
        [
            Choice(phrase("💀 Kill {who}", who=c.name), "kill", who=c),
            Choice(phrase("🩹 Stable {who}", who=c.name), "stable", who=c),
        ]
        for c in view.fight.creatures
        if c.timer == 0 and c.life is Life.DYING and not c.gone
    ][:3]
