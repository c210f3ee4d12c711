"""What is done to an amount of damage or healing: a critical hit, a resistance and the like."""

from dataclasses import replace

from msgspec import Struct

from rules import dice
from rules.dice import Formula, Term


class Twist(Struct, frozen=True, omit_defaults=True):
    """They apply in this order, so a resistance comes before a vulnerability."""

    critical: bool = False
    maximised: bool = False
    divided: int = 1
    multiplied: int = 1
    # The kinds of defence that these already allow for, so that a known one is not applied twice.
    ruled: tuple[str, ...] = ()


def twisted(amount: Formula, twist: Twist) -> Formula:
    if twist.critical:
        amount = critical(amount)
    if twist.maximised:
        amount = tuple(map(_maximised, amount))
    steps = (("/", twist.divided), ("*", twist.multiplied))
    factors = tuple((sign, Term(1, by)) for sign, by in steps if by != 1)
    if not factors or not amount:
        return amount
    whole = amount[0] if len(amount) == 1 else Term(1, 0, inner=amount)
    return (replace(whole, factors=whole.factors + factors),)


def parts(amount: Formula) -> list[Formula]:
    """Its stretches that are each of one type: dice, and the numbers that go with them."""
    found: list[Formula] = []
    for term in amount:
        is_another = term.sign > 0 and dice.has_dice((term,))
        if not found or is_another or (labels((term,)) and labels(found[-1])):
            found.append(())
        found[-1] += (term,)
    return found


def labels(amount: Formula) -> set[str]:
    return {term.label for term in dice.parts(amount) if term.label}


def _maximised(term: Term) -> Term:
    return replace(
        term,
        least=0 if term.fate else term.most or term.sides,
        inner=tuple(map(_maximised, term.inner)),
        factors=tuple((sign, _maximised(by)) for sign, by in term.factors),
    )


def critical(damage: Formula) -> Formula:
    """Twice the dice, and the numbers as they were."""
    return tuple(map(_doubled, damage))


def _doubled(term: Term) -> Term:
    if term.keep or term.drop:
        # Keeping two of four is not the same as twice keeping one of two.
        once = replace(term, sign=1, factors=(), label="")
        return Term(term.sign, 0, inner=(once, once), factors=term.factors, label=term.label)
    if term.sides:
        return replace(term, count=2 * term.count)
    if dice.has_dice(term.inner):
        return replace(term, inner=critical(term.inner))
    factors = list(term.factors)
    for place, (sign, by) in enumerate(factors):
        if dice.has_dice((by,)):
            factors[place] = sign, _doubled(by)
            break
    return replace(term, factors=tuple(factors))
