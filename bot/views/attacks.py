"""An attack's numbers, as they can be typed."""

from bot.text import abilities, damage, phrases
from bot.text.spans import phrase
from bot.views import effects
from rules import amounts, notation
from rules.attacks import Attack, Rider, Save


def brief(attack: Attack) -> str:
    """`sword +5 1d8+3`, or `fireball Dex 15 8d6 fire half`."""
    bonuses = "/".join(map(_bonus, filter(None, (attack.to_hit, *attack.further))))
    pieces = (
        attack.name,
        ", ".join(f"{name} ×{count}" if count > 1 else name for name, count in attack.routine),
        bonuses,
        _damage(attack.damage),
        f"crit {attack.crit_from}" if attack.crit_from < 20 else "",
        then(attack.effects),
        saving_throw(attack.save) if attack.save else "",
    )
    return " ".join(filter(None, pieces))


def saving_throw(save: Save) -> str:
    half = phrase("half") if save.half else ""
    pieces = (abilities.name(save.ability), str(save.dc), _damage(save.damage), half)
    return " ".join(filter(None, (*pieces, then(save.effects))))


def then(riders: tuple[Rider, ...]) -> str:
    names = list(map(_rider, riders))
    return phrase("then {effects}", effects=phrases.listing(names)) if names else ""


def _rider(rider: Rider) -> str:
    named = effects.named(rider.name, rider.modifiers) + f" {rider.rounds}" * bool(rider.rounds)
    return phrase("{effect} (a save ends it)", effect=named) if rider.save_ends else named


def _bonus(to_hit: str) -> str:
    bonus = to_hit.removeprefix("1d20")
    return bonus or "+0" if bonus[:1] in ("", "+", "-") else to_hit


def _damage(spelt: str) -> str:
    for label in amounts.labels(notation.formula(spelt)):
        spelt = spelt.replace(f"[{label}]", f" {damage.name(label)} ")
    return spelt.replace(" +", " + ").strip()
