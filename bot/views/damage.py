"""What a creature's defences made of some damage."""

from bot.text import damage
from bot.text.spans import N_, phrase
from rules.damage import Taken
from rules.stats import Guard

_GUARDS = {
    Guard.RESIST: N_("resists {what}"),
    Guard.IMMUNE: N_("immune to {what}"),
    Guard.VULNERABLE: N_("vulnerable to {what}"),
}


def defences(taken: Taken) -> str:
    return ", ".join(phrase(_GUARDS[d.kind], what=damage.name(d.type)) for d in taken.defences)
