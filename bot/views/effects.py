"""An effect in words: its name, what it changes and how long it lasts."""

from bot.text import abilities, damage, terms
from bot.text.spans import N_, clip, phrase, phrase_n
from rules import limits
from rules.attacks import Ability, Affects, Modifier
from rules.effects import anchor_of
from rules.effects.numbers import Applied
from rules.fight import Effect, Fight, Until

_CHANGES = {
    Affects.AC: N_("{amount} AC"),
    Affects.HIT: N_("{amount} to hit"),
    Affects.DAMAGE: N_("{amount} damage"),
    Affects.SAVES: N_("{amount} saves"),
    Affects.AGAINST: N_("{amount} against"),
    Affects.RESIST: N_("resists {what}"),
    Affects.IMMUNE: N_("immune to {what}"),
    Affects.VULNERABLE: N_("vulnerable to {what}"),
}


def whole(fight: Fight, effect: Effect) -> str:
    """`Haste (+2 AC), until Ysolde’s turn in round 11, while Ysolde concentrates`"""
    parts = [named(effect.name, effect.modifiers)]
    if effect.until is not Until.CLEARED:
        parts.append(_how_long(fight, effect))
    if effect.save:
        ability, dc = effect.save
        parts.append(phrase("until a {ability} {dc} save", ability=abilities.name(ability), dc=dc))
    for caster in fight.find([effect.caster]) if effect.caster else ():
        parts.append(phrase("while {who} concentrates", who=caster.name))
    return ", ".join(parts)


def named(name: str, modifiers: tuple[Modifier, ...]) -> str:
    name = terms.name(name)
    if not modifiers or name == stand_in(modifiers) or changes(modifiers) in name:
        return changes(modifiers) or name
    return f"{name} ({changes(modifiers)})"


def applied(all_of_them: list[Applied], ac: int | None) -> str:
    """`AC 15 + 5 [Shield] = 20, Blur (dis against)`. A foe's `ac` is not known here."""
    armour = [one for one in all_of_them if one.modifier.to is Affects.AC and ac is not None]
    told = [named(one.effect, (one.modifier,)) for one in all_of_them if one not in armour]
    if armour and ac is not None:
        amounts = [(int(one.modifier.amount), terms.name(one.effect)) for one in armour]
        added = "".join(f" {'−' if n < 0 else '+'} {abs(n)} [{name}]" for n, name in amounts)
        told.insert(0, phrase("AC {ac}", ac=f"{ac}{added} = {ac + sum(n for n, _ in amounts)}"))
    return ", ".join(told)


def stand_in(modifiers: tuple[Modifier, ...]) -> str:
    """The name of an effect that was given none."""
    return clip(changes(modifiers), limits.NAME)


def changes(modifiers: tuple[Modifier, ...]) -> str:
    return ", ".join(map(_change, modifiers))


def _change(modifier: Modifier) -> str:
    to, of = modifier.to, modifier.of
    edge = phrase("adv") if modifier.edge > 0 else phrase("dis")
    amount = modifier.amount.replace("-", "−") or edge
    if of and to in (Affects.DAMAGE, Affects.SAVES):
        amount += " " + (damage.name(of) if to is Affects.DAMAGE else abilities.name(Ability(of)))
    told = phrase(_CHANGES[to], amount=amount, what=damage.name(of))
    return phrase("{defence} unless magic", defence=told) if modifier.only_nonmagical else told


def _how_long(fight: Fight, effect: Effect) -> str:
    if effect.until is Until.COUNT:
        return phrase_n("for {n} more turn", "for {n} more turns", effect.turns_left)
    anchor, is_later = anchor_of(fight, effect), effect.round > fight.round
    if not anchor:
        return phrase("to the end of round {n}", n=max(effect.round, fight.round))
    who, n = anchor.name, effect.round
    if effect.until is not Until.END:
        if is_later:
            return phrase("until {who}’s turn in round {n}", who=who, n=n)
        return phrase("until {who}’s next turn", who=who)
    if effect.ripe:
        return phrase("to the end of {who}’s turn", who=who)
    if is_later:
        return phrase("to the end of {who}’s turn in round {n}", who=who, n=n)
    return phrase("to the end of {who}’s next turn", who=who)
