"""Dice notation, and the results that players type for their own dice."""

import re

from bot.chat.text import Refusal, clip
from bot.parsing.words import MINUS, SIGN, integer, tidy
from rules import limits
from rules.dice import Formula, OwnDice, Term

_TERM = re.compile(
    rf"\s*(?P<sign>{SIGN})?\s*(?:(?P<count>\d*)d(?P<sides>\d+|%)"
    r"(?:\s*(?P<keep>kh|kl|k)(?P<kept>\d*))?|(?P<number>\d+))(?![^\W\d]|[.,]\d|\d)",
    re.I,
)
_EDGE = r"(adv|advantage|dis|disadv|disadvantage)\b"
_OWN = re.compile(rf"(?:^|\s|(?==))(=\s*)?({SIGN}?\d+(?:[\s,/]+\d+){{0,9}})$")
EXAMPLE = "Try 2d6+3, d20 adv or 4d6kh3."


def formula(text: str) -> Formula:
    terms, rest = _terms(text)
    if not terms or rest:
        raise Refusal("I cannot read “{}” as a number or dice. {}", clip(text, 50), EXAMPLE)
    return terms


def roll(text: str) -> tuple[Formula, str]:
    """A formula and the comment after it. With no dice named, it is a d20."""
    text = tidy(text)
    if len(text) > limits.ROLL:
        raise Refusal("A roll has at most {} characters.", limits.ROLL)
    edges: set[str] = set()
    terms: Formula = ()
    while True:
        if edge := re.match(rf"(?:with )?{_EDGE}\s*", text, re.I):
            edges.add(edge[1][:3].lower())
            text = text[edge.end() :]
        elif (more := _terms(text))[0] and (not terms or re.match(SIGN, text)):
            terms, text = terms + more[0], more[1]
        else:
            break
    if re.match(rf"[*×x/^(]\s*\d|[(+]|[{MINUS}]\s*(?:\d|$)|\d*d[\d%]|\d+(?:\s|$)", text, re.I) or (
        text and not terms and not edges
    ):
        raise Refusal("I cannot read “{}” as dice. {}", clip(text, 50), EXAMPLE)
    if not any(term.sides for term in terms):
        terms = (Term(1, 1, 20), *terms)
    terms = _with_edge(terms, edges.pop()) if len(edges) == 1 else terms
    _count(terms)
    return terms, text


def own_dice(text: str) -> tuple[str, OwnDice | None]:
    """`who 17`, `who 17 4` or `who =22`. A bare number over 20 can only be a total."""
    found = _OWN.search(text)
    if not found:
        return text, None
    values = tuple(integer(value) for value in re.findall(rf"{SIGN}?\d+", found[2]))
    if not found[1] and re.match(SIGN, found[2]):
        raise Refusal(
            "Is {} your modifier? Set that with /join. Here, 17 is a die and =22 a total.", found[2]
        )
    are_totals = bool(found[1]) or (len(values) == 1 and values[0] > 20)
    return text[: found.start()].strip(), OwnDice(values, are_totals)


def _terms(text: str) -> tuple[Formula, str]:
    terms: list[Term] = []
    at = 0
    while (found := _TERM.match(text, at)) and (found["sign"] or not terms):
        terms.append(_term(found))
        at = found.end()
    _count(tuple(terms))
    return tuple(terms), text[at:].strip()


def _term(found: re.Match[str]) -> Term:
    sign = -1 if found["sign"] and found["sign"] in MINUS else 1
    if found["number"]:
        return Term(sign, integer(found["number"]))
    if len(found["count"]) > 6:
        raise Refusal("A roll has at most {} dice.", limits.DICE)
    count = int(found["count"] or 1)
    sides = 100 if found["sides"] == "%" else integer(found["sides"])
    keep = integer(found["kept"] or "1") if found["keep"] else 0
    if not count or not sides:
        raise Refusal("“{}” rolls nothing. {}", found[0].strip(), EXAMPLE)
    if found["keep"] and not 1 <= keep <= count:
        raise Refusal("“{}” must keep between 1 and {} dice.", found[0].strip(), count)
    return Term(sign, count, sides, -keep if (found["keep"] or "").lower() == "kl" else keep)


def _count(terms: Formula) -> None:
    if sum(term.count for term in terms if term.sides) > limits.DICE:
        raise Refusal("A roll has at most {} dice.", limits.DICE)


def _with_edge(terms: Formula, edge: str) -> Formula:
    place, term = next((i, term) for i, term in enumerate(terms) if term.sides)
    if term.count > 1:
        raise Refusal("{} needs a single die, as in d20+3 {}.", edge, edge)
    doubled = Term(term.sign, 2, term.sides, 1 if edge == "adv" else -1)
    return (*terms[:place], doubled, *terms[place + 1 :])
