"""The GM's buttons: to begin a fight, to run it and to end it."""

from msgspec.structs import replace

from bot.engine.cards import hooks
from bot.engine.cards.choice import Choice, Rows, fixed
from bot.systems import WORDINGS, wording
from bot.text import phrases
from bot.text.spans import N_
from bot.views.public import Public
from fsm import options, runner
from fsm.chart import Phase, Trigger
from rules import limits
from rules.fight import Fight
from rules.system import ROLLS

_GM = fixed(N_("🎩 GM"), "gm", "🎩", N_("GM’s menu"))
_JOIN = fixed(N_("🙋 Join"), "join", "🙋", N_("join"), seeded=True, style="primary")
_BEGIN = fixed(N_("⚔️ Begin"), "begin", "⚔️", N_("begin"), seeded=True, style="success")
_END = fixed(N_("🏁 End fight"), "end", "🏁", N_("end the fight"), seeded=True, style="danger")
_NEXT = fixed(N_("▶ Next round"), "next", "▶️", N_("next round"), seeded=True, style="primary")


@hooks.CARD_ROWS.at(10)
def rows(view: Public) -> Rows:
    fight = view.fight
    if view.phase is Phase.SETUP:
        row = [_JOIN.said(), replace(_GM.said(), seeded=True)]
        row += [_BEGIN.said()] if runner.allows(fight, Trigger.BEGIN) else []
        return [row, _tucked(fight)]
    if view.phase is Phase.ROUND_END and runner.allows(fight, Trigger.NEXT):
        return [[_NEXT.said(), _END.said()]]
    return [[_END.said()]] if view.is_won or view.phase is Phase.ROUND_END else []


@hooks.CARD_CHOICES.at(90)
def menu(view: Public) -> list[Choice]:
    return [_GM.said()]


def _tucked(fight: Fight) -> list[Choice]:
    style = wording(fight)
    found = [("● " * (name == fight.system) + s.name, "set", name) for name, s in WORDINGS.items()]
    found += [
        (label, "set", f"{name}={value}")
        for label, name, value in (*style.setup(fight), style.switch(fight, ROLLS))
        if options.makes_sense(fight, {name: value})
    ]
    if any(c.stand_in for c in fight.creatures):
        found += [(phrases.signed(n), "join", f"{n:+}") for n in limits.USUAL_MODIFIERS]
    return [Choice(label, name, rest=rest, tucked=True) for label, name, rest in found]
