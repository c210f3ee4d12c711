"""A roll as it fell: every die, and what became of it."""

from collections import Counter

from bot.text import damage
from bot.text.spans import Text, join, say
from rules import dice, limits, notation
from rules.dice import Fall, Target, Term, Throw

_FATE = {-1: "−", 0: "0", 1: "+"}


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


def amount(thrown: list[Throw], counts_as: int) -> Text:
    """As `counted`, but a plain number needs no working."""
    (first, *others), term = thrown, thrown[0].term
    if others or term.sides or term.inner or term.factors or first.value != counts_as:
        return counted(thrown, counts_as)
    return say("*{}*{}", counts_as, term.label and f" [{damage.name(term.label)}]")


def faces(throw: Throw) -> str:
    """`17, 4✗`"""
    kept, shown = Counter(throw.kept), []
    for face, fall in zip(throw.faces, throw.falls or map(Fall, throw.faces), strict=True):
        shown.append(_die(throw.term, face, fall, counts=kept[face] > 0))
        kept[face] -= 1
    return ", ".join(shown)


def note(words: str) -> Text:
    """Marked, so that no one takes words that were only repeated for words that counted."""
    return say("note: {words}", words=words)


def _shown(throw: Throw) -> str:
    term = throw.term
    text = f"({working(throw.inner)})" if term.inner else notation.bare(term)
    if term.sides:
        text += f" ({faces(throw)})"
    text += f" [{damage.name(term.label)}]" if term.label else ""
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
