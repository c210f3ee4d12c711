"""An attack as /hit takes it: `sword +5 1d8+3 slashing adv x2`."""

import re
from dataclasses import dataclass, replace

from bot.chat.text import Refusal, clip
from bot.parsing import amounts, formulas, notation, rolls, words
from bot.parsing.notation import DIE, EDGE
from bot.parsing.vocabulary import Word, pattern
from bot.parsing.words import SIGN, integer, mask_quotes, tidy
from bot.views.dice import spelt
from rules import dice, limits
from rules.attacks import Attack
from rules.creatures import Edge
from rules.dice import Formula

_HOW = re.compile(
    rf"(?<!\S)(?:\(?(?:with |at )?(?P<edge>{EDGE})\)?|[xх×](?P<times>\d+)|(?P<first>\d+)[xх])"
    r"(?![^\s,;])",
    re.I,
)
_NUMBERS = re.compile(rf"(?:(?<!\S)|(?<=[^\W\d])(?=[+＋]))(?:{SIGN} ?)?(?:\d*{DIE}|\d)", re.I)
_THEN = re.compile(r"(?: to hit)?(?:\s*[,;]\s*| (?:for |and )?)(?:(?:damage|dmg):? )?", re.I)
_DAMAGE = re.compile(r"\s*\b(?:damage|dmg)$", re.I)


@dataclass(frozen=True)
class Wanted:
    """Either a whole attack, or only the name of one that is remembered."""

    name: str = ""
    attack: Attack | None = None
    edge: Edge = Edge.NONE
    times: int = 1


def read(text: str) -> Wanted:
    text = tidy(text)
    if len(text) > limits.ROLL:
        raise Refusal("A roll has at most {most} characters.", most=limits.ROLL)
    hows = list(_HOW.finditer(mask_quotes(text)))
    for how in reversed(hows):
        text = text[: how.start()] + text[how.end() :]
    text = tidy(text).strip(" ,;")
    counts = [integer(n) for how in hows if (n := how["times"] or how["first"])]
    if len(counts) > 1 or not all(1 <= count <= limits.ATTACKS_AT_ONCE for count in counts):
        raise Refusal("Give one count of attacks, from x1 to x{most}.", most=limits.ATTACKS_AT_ONCE)
    numbers = _NUMBERS.search(mask_quotes(text))
    name = _name(text[: numbers.start() if numbers else None])
    attack = _attack(name, text[numbers.start() :]) if numbers else None
    edge = rolls.edge_of([how["edge"] for how in hows if how["edge"]])
    return Wanted(name, attack, edge, counts[0] if counts else 1)


def target_and_attacker(text: str) -> tuple[str, str]:
    """`Mira by Goblin 2`"""
    by = re.search(rf"(?:^| ){pattern(Word.BY)} ", mask_quotes(text), re.I)
    return (text[: by.start()], text[by.end() :]) if by else (text, "")


def to_forget(text: str) -> str:
    found = re.fullmatch(rf"(.+) {pattern(Word.OFF, Word.CANCEL)}", tidy(text), re.I)
    return words.unquote(found[1]) if found else ""


def where_it_starts(text: str) -> int | None:
    """With no colon to go by: at the bonus, as in `Goblin 2 +5 1d8`."""
    found = re.search(rf"(?<!\S)(?:{SIGN} ?\d|\d*{DIE})", mask_quotes(text), re.I)
    return found.start() if found else None


def formulas_of(attack: Attack, edge: int = 0) -> tuple[Formula, Formula]:
    to_hit, damage = formulas.read(attack.to_hit)[0], formulas.read(attack.damage)[0]
    return rolls.with_edge(to_hit, Edge(edge)), damage


def as_if_typed(attack: Attack) -> Attack:
    """For one that comes from a file."""
    name = words.name(f'"{tidy(attack.name)}"')
    read = _attack(name, tidy(f"{attack.to_hit}, {attack.damage}"))
    return _within_bounds(replace(read, note=tidy(attack.note)))


def _name(typed: str) -> str:
    typed = re.sub(rf"^{pattern(Word.WITH)} ", "", typed.strip(" :,"), flags=re.I)
    if piece := notation.stray(typed):
        raise notation.unreadable(piece)
    return words.name(typed) if typed else ""


def _attack(name: str, text: str) -> Attack:
    to_hit, rest = formulas.read(text)
    then = _THEN.match(rest)
    if not to_hit or not then or not rest[then.end() :]:
        raise _lacks_a_part(text)
    if re.match(SIGN, text) and not formulas.is_a_lone_d20(to_hit[0]):
        to_hit = (rolls.D20, *to_hit)
    first = to_hit[0]
    if not formulas.is_a_lone_d20(first) or first.sign < 0 or first.factors:
        raise _lacks_a_part(text)
    if not re.match(rf"\(|\d|{DIE}", rest[then.end() :], re.I):
        raise _lacks_a_part(text)
    damage, note = amounts.with_note(rest[then.end() :])
    formulas.judge([to_hit, damage])
    if not dice.has_dice(damage) and dice.bounds(damage)[0] < 0:
        raise _lacks_a_part(text)
    note, last = _DAMAGE.sub("", note), damage[-1]
    if any(term.label for term in damage) and note.isalpha() and not (last.label or last.factors):
        # In `1d8 slashing + 2d6 fire`, only the last dice are fire.
        damage, note = (*damage[:-1], replace(last, label=note)), ""
    return _within_bounds(Attack(name, spelt(to_hit), spelt(damage), note))


def _within_bounds(attack: Attack) -> Attack:
    if len(attack.to_hit + attack.damage + attack.note) > limits.ATTACK:
        raise Refusal("An attack has at most {most} characters.", most=limits.ATTACK)
    return attack


def _lacks_a_part(text: str) -> Refusal:
    return Refusal(
        "I cannot read “{text}” as an attack. Give the bonus with its sign and then the damage, "
        "as in `/hit Ogre: +5 1d8+3`.",
        text=clip(text, 50),
    )
