"""The rules' own names for conditions and legendary counters, read in all four languages.

A stat block gives them in English, and so they are kept: an immunity then holds whatever the
table speaks. They are shown in the table's language.
"""

import re

from bot.text import confusables
from bot.text.spans import N_, phrase

_ADJECTIVE = r"(?:[аоы]|н?[ыо]й|н?ая)?"
# In Russian, Spanish and German.
_CONDITIONS = {
    N_("Blinded"): rf"ослепление|ослепл[её]н{_ADJECTIVE}|слепота|cegad[oa]|blind",
    N_("Charmed"): rf"очарование|очарован{_ADJECTIVE}|hechizad[oa]|bezaubert",
    N_("Deafened"): r"глухота|оглох(?:ла|ший|шая)?|ensordecid[oa]|taub",
    N_("Exhaustion"): r"истощение|cansancio|agotamiento|erschöpfung",
    N_("Frightened"): rf"испуг|(?:ис|на)пуган{_ADJECTIVE}|asustad[oa]|verängstigt",
    N_("Grappled"): rf"захват|схвачен{_ADJECTIVE}|agarrad[oa]|gepackt",
    N_("Incapacitated"): r"недееспособ(?:ность|ен|на|ный)|incapacitad[oa]|kampfunfähig",
    N_("Invisible"): rf"невидимость|невидим{_ADJECTIVE}|unsichtbar",
    N_("Paralyzed"): rf"паралич|парализован{_ADJECTIVE}|paralizad[oa]|par[aá]lisis|gelähmt",
    N_("Petrified"): r"окамене(?:ние|ла?|вший)|petrificad[oa]|versteinert",
    N_("Poisoned"): rf"отравление|отравлен{_ADJECTIVE}|envenenad[oa]|vergiftet",
    N_("Prone"): r"сбит(?:а|ый)? с ног|ничком|derribad[oa]|liegend",
    N_("Restrained"): rf"опутывание|опутан{_ADJECTIVE}|apresad[oa]|festgesetzt",
    N_("Stunned"): rf"ошеломление|ошеломл[её]н{_ADJECTIVE}|aturdid[oa]|betäubt",
    N_("Unconscious"): r"без сознания|бессознательный|inconsciente|bewusstlos",
}
_COUNTERS = {
    N_("legendary"): r"легендарные(?: действия)?|(?:acciones )?legendarias|legendär(?:e aktionen)?",
    N_("Legendary Resistance"): r"легендарное сопротивление|resistencia legendaria"
    r"|legendäre resistenz",
}
CONDITION = "|".join(_CONDITIONS.values())


def condition(typed: str) -> str:
    """As it is kept: in English if it is one of the rules', or else as it was typed."""
    return _in_english(typed, _CONDITIONS)


def counter(typed: str) -> str:
    return _in_english(typed, _COUNTERS)


def name(kept: str) -> str:
    """Any other name stays as it was typed."""
    known = kept.replace("Paralysed", "Paralyzed")
    if (known in _CONDITIONS or known in _COUNTERS) and (shown := phrase(known)) != known:
        return shown
    return kept


def meant(typed: str, names: list[str]) -> list[str]:
    """Those of the names that are typed or begun: as they are shown, or as they are kept."""
    shown = confusables.meant(typed, list(map(name, names)))
    found = [kept for kept in names if name(kept) in shown]
    return found or confusables.meant(counter(condition(typed)), names)


def _in_english(typed: str, terms: dict[str, str]) -> str:
    return next((term for term, forms in terms.items() if re.fullmatch(forms, typed, re.I)), typed)
