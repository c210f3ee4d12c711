"""Formulas as they are stored: in one exact spelling, which players can also type.

What people write, with all its slack, is read in `bot.text.dice`.
"""

import re
from dataclasses import replace
from functools import lru_cache

from rules.dice import Formula, Target, Term

_TARGET = r"[<>=]*\d+"
_BARE = re.compile(
    rf"(?P<count>\d+)(?:d(?P<sides>\d+|F)(?:ro(?P<reroll>{_TARGET}))?(?P<explode>!(?:{_TARGET})?)?"
    r"(?:min(?P<least>\d+))?(?:max(?P<most>\d+))?(?:k(?P<keep>[hl]\d+))?(?:d(?P<drop>[hl]\d+))?"
    r"(?P<success>[<>=]+\d+)?)?"
)


def spelt(formula: Formula) -> str:
    """As it can be typed: `4d6kh3+2`."""
    return "".join(("+" if t.sign > 0 else "-") + _spelt(t) for t in formula).removeprefix("+")


@lru_cache(512)
def formula(text: str) -> Formula:
    """The reverse of `spelt`. Anything else is a `ValueError`."""
    terms, rest = _sum(text) if text else ((), "")
    if rest:
        raise ValueError("a formula has something after it")
    return terms


def _spelt(term: Term) -> str:
    text = f"({spelt(term.inner)})" if term.inner else bare(term)
    text += f"[{term.label}]" if term.label else ""
    return text + "".join(sign + "-" * (by.sign < 0) + _spelt(by) for sign, by in term.factors)


def bare(term: Term) -> str:
    """Its dice or its number, with no sign, label or factor."""
    if not term.sides:
        return str(term.count)
    text = f"{term.count}d{'F' if term.fate else term.sides}"
    if term.reroll:
        text += "ro" + _target(term.reroll).removeprefix("=")
    if term.explode:
        usual = term.explode == ("=", term.sides) and not term.success
        text += "!" if usual else "!" + _target(term.explode).removeprefix("=")
    text += f"min{term.least}" if term.least else ""
    text += f"max{term.most}" if term.most else ""
    for letter, count in (("k", term.keep), ("d", term.drop)):
        text += f"{letter}{'h' if count > 0 else 'l'}{abs(count)}" if count else ""
    return text + (_target(term.success) if term.success else "")


def _target(target: Target) -> str:
    return f"{target.comparison}{target.number}"


def _sum(text: str) -> tuple[Formula, str]:
    terms: list[Term] = []
    while not terms or text.startswith(("+", "-")):
        term, text = _factor(text.removeprefix("+"))
        while text.startswith(("*", "/")):
            sign, (by, text) = text[0], _factor(text[1:])
            term = replace(term, factors=(*term.factors, (sign, by)))
        terms.append(term)
    return tuple(terms), text


def _factor(text: str) -> tuple[Term, str]:
    sign, text = -1 if text.startswith("-") else 1, text.removeprefix("-")
    if text.startswith("("):
        inner, text = _sum(text[1:])
        term, text = Term(sign, 0, inner=inner), text.removeprefix(")")
    elif found := _BARE.match(text):
        term, text = _term(sign, found), text[found.end() :]
    else:
        raise ValueError("a formula lacks a term")
    if text.startswith("["):
        label, _, text = text[1:].partition("]")
        term = replace(term, label=label)
    return term, text


def _term(sign: int, found: re.Match[str]) -> Term:
    fate = found["sides"] == "F"
    sides = 3 if fate else int(found["sides"] or 0)
    explode = found["explode"] and (found["explode"][1:] or str(sides))
    return Term(
        sign,
        int(found["count"]),
        sides,
        keep=_from_an_end(found["keep"]),
        fate=fate,
        reroll=_goal(found["reroll"]),
        explode=_goal(explode),
        least=int(found["least"] or 0),
        most=int(found["most"] or 0),
        drop=_from_an_end(found["drop"]),
        success=_goal(found["success"]),
    )


def _from_an_end(text: str | None) -> int:
    return int(text[1:]) * (1 if text[0] == "h" else -1) if text else 0


def _goal(text: str | None) -> Target | None:
    return Target(text.rstrip("0123456789") or "=", int(text.lstrip("<>="))) if text else None
