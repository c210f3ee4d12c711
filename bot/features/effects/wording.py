"""The saves that keep an effect or end it, in words."""

from bot.text import abilities, phrases, terms
from bot.text.spans import N_, Text, fit, join, say
from bot.views import news, saves
from bot.views.news import Line
from rules.effects.concentration import Lost, Shaken
from rules.effects.shaking_off import Struggled
from rules.fight import Effect
from rules.saves import Saved

_CONCENTRATION = {
    True: N_("🧠 {who} keeps concentrating on {effect} · {save}"),
    False: N_("🧠 {who} fails to keep concentrating · {save}"),
    None: N_("🧠 {who} rolls to keep {effect} · {save}: the GM’s call."),
}
_STRUGGLE = {
    True: N_("⌛ {effect} ends · {save}: {rolls}"),
    False: N_("✨ {effect} stays · {save}: {rolls}"),
    None: N_("❔ {effect}, the GM’s call · {save}: {rolls}"),
}


def _names(effects: list[Effect]) -> str:
    return phrases.listing(list(dict.fromkeys(terms.name(effect.name) for effect in effects)))


def _save(saved: Saved) -> str:
    return f"{abilities.name(saved.ability)} {saved.dc}"


@news.of.register
def _shaken(event: Shaken) -> Line:
    saved = event.saved
    told = say(
        _CONCENTRATION[saved.passed],
        who=saved.who.name,
        effect=_names(event.held),
        save=f"{_save(saved)} ({saves.roll(saved)})",
    )
    return Line(join([told, *saves.how_to_give([saved])]), roll=True)


@news.of.register
def _lost(event: Lost) -> Line:
    told = say(
        "⌛ {effect} ends on {who}.", effect=_names(event.ended), who=phrases.names(event.bearers)
    )
    return Line(told)


@news.of.register
def _struggled(event: Struggled) -> Line:
    lines: list[Text] = []
    for passed, template in _STRUGGLE.items():
        each = [
            say("{} ({})", s.who.name, saves.roll(s)) for s in event.rolls if s.passed is passed
        ]
        if each:
            rolls, save = join(fit(each, 400), ", "), _save(event.rolls[0])
            lines.append(say(template, effect=terms.name(event.effect), save=save, rolls=rolls))
    return Line(join([*lines, *saves.how_to_give(event.rolls)]), roll=True)
