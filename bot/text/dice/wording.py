"""A roll as it fell: every die, and what became of it."""

from collections import Counter

from bot.text.spans import Text, join, say
from rules import dice, limits
from rules.dice import Fall, Formula, Target, Term, Throw

_FATE = {-1: "−", 0: "0", 1: "+"}


def spelt(formula: Formula) -> str:
    """As it can be typed: `4d6kh3+2`."""
    return "".join(("+" if t.sign > 0 else "-") + _spelt(t) for t in formula).removeprefix("+")


def working(thrown: list[Throw]) -> str:
    """`2d20kh1 (17, 4✗) + 3`"""
    text = " ".join(f"{'+' if throw.term.sign > 0 else '−'} {_shown(throw)}" for throw in thrown)
    return text.removeprefix("+ ")


def result(thrown: list[Throw], comment: str = "", against: Target | None = None) -> Text:
    total = dice.total(thrown)
    pieces = [say("{} = *{}*", working(thrown), total)]
    if against:
        goal = against.comparison.replace(">=", "≥").replace("<=", "≤") + f" {against.number}"
        met = against.is_met(total)
        pieces.append(
            say("{goal}: success", goal=goal) if met else say("{goal}: failure", goal=goal)
        )
    if _is_capped(thrown):
        pieces.append(say("explosions stop at {most}", most=limits.EXPLOSIONS))
    return join([*pieces, note(comment)] if comment else pieces, " · ")


def counted(thrown: list[Throw], counts_as: int) -> Text:
    """For an amount that has bounds: damage is never below 0."""
    if counts_as == dice.total(thrown):
        return result(thrown)
    return say("{} → *{}*", working(thrown), counts_as)


def note(words: str) -> Text:
    """Marked, so that no one takes words that were only repeated for words that counted."""
    return say("note: {words}", words=words)


def _spelt(term: Term) -> str:
    text = f"({spelt(term.inner)})" if term.inner else _dice(term)
    text += f"[{term.label}]" if term.label else ""
    return text + "".join(sign + "-" * (by.sign < 0) + _spelt(by) for sign, by in term.factors)


def _dice(term: Term) -> str:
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


def _shown(throw: Throw) -> str:
    term = throw.term
    text = f"({working(throw.inner)})" if term.inner else _dice(term)
    if term.sides:
        kept, faces = Counter(throw.kept), []
        for face, fall in zip(throw.faces, throw.falls or map(Fall, throw.faces), strict=True):
            faces.append(_die(term, face, fall, counts=kept[face] > 0))
            kept[face] -= 1
        text += f" ({', '.join(faces)})"
    text += f" [{term.label}]" if term.label else ""
    for (sign, _), by in zip(term.factors, throw.factors, strict=True):
        text += f" {'×' if sign == '*' else '/'} {'−' * (by.term.sign < 0)}{_shown(by)}"
    return text


def _die(term: Term, face: int, fall: Fall, counts: bool) -> str:
    text = f"{fall.rerolled_from}↻" if fall.rerolled_from else ""
    text += _FATE[face] if term.fate else str(fall.face)
    text += "!" * fall.exploded + (f"→{face}" if face != fall.face else "")
    if not counts:
        return text + "✗"
    return text + "✓" if term.success and term.success.is_met(face) else text


def _is_capped(thrown: list[Throw]) -> bool:
    return any(
        any(fall.capped for fall in throw.falls) or _is_capped(throw.inner + throw.factors)
        for throw in thrown
    )
