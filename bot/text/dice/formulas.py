"""The one grammar of dice.

    sum     = term { ("+" | "-") term }
    term    = factor { ("*" | "/") factor }
    factor  = { "+" | "-" } (dice | number | "(" sum ")") [ "[" label "]" ]
    dice    = [count] "d" (sides | "%" | "F") { option }
    option  = "ro" target | "!" [target] | "min" N | "max" N | ("kh" | "kl" | "dh" | "dl") [N]
            | comparison N

It reads as far as it can and hands back the rest, which `notation` then judges.
"""

import re
from collections.abc import Iterable
from dataclasses import replace

from bot.text.dice import notation
from bot.text.dice.advice import Advice
from bot.text.dice.notation import COMPARISON, DIE
from bot.text.spans import Refusal, clip
from bot.text.tokens import MINUS, SIGN, integer
from rules import dice, limits
from rules.dice import Formula, Target, Term

_PLUS, _MINUS = "plus", "minus"
_START = rf"(?:{SIGN}\s*){{0,2}}(?:\(|\d*{DIE}|\d+(?![^\W\d]))"
_SIGNS = re.compile(rf"\s*((?:{SIGN}\s*){{0,2}})")
_ADDS = re.compile(
    rf"\s*(?:(?P<sign>{SIGN})|(?<=\s)(?P<word>{_PLUS}|{_MINUS})\s)\s*(?={_START})", re.I
)
_SCALES = re.compile(rf"\s*([*×/÷])\s*(?={_START})", re.I)
_ATOM = re.compile(rf"(?P<count>\d*)(?P<die>{DIE})|(?P<number>\d+)|\(", re.I)
_TARGET = rf"{COMPARISON}?\d+"
# In the order in which they apply. A space may come before k, as it always could.
_OPTION = re.compile(
    rf"ro(?P<reroll>{_TARGET})|(?P<explode>!(?!=)(?:{_TARGET})?)|min?(?P<least>\d+)"
    r"|max?(?P<most>\d+)|(?P<keep>k[hl]?\d*|\s+k[hl]?\d*(?!\w))|(?P<drop>d[hl]\d*)"
    rf"|(?P<success>{COMPARISON}\d+)",
    re.I,
)
_STAGES = {"reroll": 0, "explode": 1, "least": 2, "most": 2, "keep": 2, "drop": 2, "success": 3}
_LABEL = re.compile(r"\s*\[([^\[\]]*[^\W\d][^\[\]]*)\]")
_WORD = r"[^\W\d_]+(?:['’-][^\W\d_]+)?"
# Bare words are a label only where the sum plainly goes on: not in `with my +1 sword`.
_BARE_LABEL = re.compile(
    rf" ((?:{_WORD} ){{0,2}}?{_WORD}|\({_WORD}\))"
    rf"(?=\s*{SIGN}\s*\d*{DIE}|(?: {SIGN} | {_PLUS} | {_MINUS} |[+＋]| ?[*×/÷] ?){_START}|\s*\))",
    re.I,
)
_NOT_A_LABEL = re.compile(rf"\b(?:{notation.EDGE}|vs|dc|ac|and|then|or)\b", re.I)
# Letters that go on with a word, and are no other roller's option.
_RUNS_ON = re.compile(r"[^\W\d]++(?![\d<>=])")
_GLUED = re.compile(r"[\w!%^(@$~]|[.,]\d+(?!\d*" + DIE + ")", re.I)


def read(text: str) -> tuple[Formula, str]:
    """The formula that the text starts with, and the rest, which has any lone d20's target."""
    reader = _Reader(text)
    return reader.sum(), text[reader.at :]


def judge(formulas: Iterable[Formula]) -> None:
    """Holds all that one command would roll against the limits, before any die falls."""
    dice_count = others = 0
    for formula in formulas:
        for term in dice.parts(formula):
            dice_count += term.count if term.sides else 0
            others += not term.sides
        if dice_count > limits.DICE:
            raise _too_many_dice()
        if others > limits.DICE:
            raise Refusal("A roll has at most {most} numbers and brackets.", most=limits.DICE)
        if max(map(abs, dice.bounds(formula))) > limits.RESULT:
            raise Refusal("That could come to more than 1,000,000,000, the most that I count to.")


def target(text: str) -> Target:
    typed = text.replace("≥", ">=").replace("≤", "<=")
    return Target(re.sub(r"[^<>=]", "", typed) or "=", integer(typed.lstrip("<>= ")))


def is_a_lone_d20(term: Term) -> bool:
    return term.sides == 20 and is_one_die(term)


def is_one_die(term: Term) -> bool:
    counted = abs(term.keep) or term.count - abs(term.drop)
    return bool(term.sides) and counted == 1 and not term.explode


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = self.depth = 0
        # Once a lone d20 is in it, a comparison is about the total.
        self.is_a_check = False

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if self.at > limits.ROLL:
            raise Refusal("A roll has at most {most} characters.", most=limits.ROLL)
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def sum(self) -> Formula:
        terms: list[Term] = []
        sign, end = 1, self.at
        while term := self.term():
            terms.append(replace(term, sign=term.sign * sign))
            end, adds = self.at, self.take(_ADDS)
            if not adds:
                break
            sign = -1 if (adds["sign"] or adds["word"].lower()) in (*MINUS, _MINUS) else 1
        self.at = end
        return tuple(terms)

    def term(self) -> Term | None:
        first = self.factor()
        factors = []
        while first and (scales := self.take(_SCALES)):
            by = self.factor()
            if by is None:
                self.at = scales.start()
                break
            divides = scales[1] in "/÷"
            if divides and dice.has_dice((by,)):
                raise Refusal("I divide only by a number. For two rolls, say 1d20+5, 1d8+3.")
            if divides and dice.bounds((by,)) == (0, 0):
                raise Refusal("That divides by zero.")
            factors.append(("/" if divides else "*", by))
        return first and replace(first, factors=tuple(factors))

    def factor(self) -> Term | None:
        start, signs, atom = self.at, self.take(_SIGNS), self.take(_ATOM)
        term = self.atom(atom) if atom else None
        if term is None or signs is None:
            self.at = start
            return None
        negative = sum(sign in MINUS for sign in signs[1]) % 2
        return replace(term, sign=-1 if negative else 1, label=self.label())

    def atom(self, found: re.Match[str]) -> Term | None:
        if found["number"]:
            term = Term(1, integer(found["number"]))
        elif found["die"]:
            term = self.options(_dice(found), found)
        elif inner := self.bracket():
            term = Term(1, 0, inner=inner)
        else:
            return None
        if not _GLUED.match(self.text, self.at):
            return term
        if found["number"] and self.text[self.at] != "!":
            # Perhaps `2nd`: whoever reads on will judge.
            return None
        raise notation.unreadable(self.text[self.at :], self.text[: self.at])

    def bracket(self) -> Formula:
        self.depth += 1
        if self.depth > limits.NESTING:
            raise Refusal("Brackets go at most {most} deep.", most=limits.NESTING)
        inner = self.sum()
        self.depth -= 1
        return inner if self.take(re.compile(r"\s*\)")) else ()

    def label(self) -> str:
        if found := self.take(_LABEL):
            label = found[1].strip()
            if re.search(rf"(?<!\w)(?:\d*{DIE}|{notation.EDGE})(?!\w)", label, re.I):
                notation.must_be_words(label)
            return label
        found = _BARE_LABEL.match(self.text, self.at)
        if not found or _NOT_A_LABEL.search(found[1]) or found[1].lower() in (_PLUS, _MINUS):
            return ""
        notation.must_be_words(found[1], self.text[: self.at])
        self.at = found.end()
        return found[1].strip("()")

    def options(self, term: Term, dice_typed: re.Match[str]) -> Term:
        typed: list[tuple[str, str]] = []
        while found := _OPTION.match(self.text, self.at):
            name = str(found.lastgroup)
            if name == "success" and not self.depth and (self.is_a_check or is_a_lone_d20(term)):
                break
            runs_on = _RUNS_ON.match(self.text, found.end())
            if (
                runs_on
                and name in ("keep", "explode")
                and not _OPTION.match(self.text, found.end())
            ):
                break
            self.at = found.end()
            typed.append((name, found[0].strip()))
            term = _with_option(term, name, found[name].strip().lower(), dice_typed[0])
        in_order = sorted(typed, key=lambda option: _STAGES[option[0]])
        kinds = {"keep" if name == "drop" else name for name, _ in typed}
        if len(kinds) < len(typed):
            raise Refusal(
                "“{dice}” has two options of one kind. Give one, as in 2d6ro<3 or 4d6kh3.",
                dice=clip(self.text[dice_typed.start() : self.at], 50),
            )
        if in_order != typed:
            is_bare = ("explode", "!") in typed
            ours = dice_typed[0] + "".join(option for _, option in in_order)
            raise Advice(
                self.text[dice_typed.start() : self.at],
                # Right after a bare `!`, a count would say which faces explode.
                [re.sub(rf"!(?={COMPARISON})", f"!{term.sides}", ours) if is_bare else ours],
                lambda ours: Refusal(
                    "I reroll, then explode, then keep or drop, then count. For that, say {ours}.",
                    ours=ours,
                ),
            )
        self.is_a_check |= is_a_lone_d20(term) and not self.depth
        return term


def _dice(found: re.Match[str]) -> Term:
    if len(found["count"]) > 6 or int(found["count"] or 1) > limits.DICE:
        raise _too_many_dice()
    count, kind = int(found["count"] or 1), found["die"][1:].lower()
    sides = {"%": 100, "f": 3}.get(kind) or integer(kind)
    if not count or not sides:
        raise Refusal("“{dice}” rolls nothing. Try 2d6+3, d20 adv or d100.", dice=found[0])
    return Term(1, count, sides, fate=kind == "f")


def _with_option(term: Term, name: str, value: str, typed: str) -> Term:
    if name in ("keep", "drop"):
        count = integer(value.lstrip("kdhl") or "1")
        most = term.count - (name == "drop")
        if name == "drop" and not 1 <= count <= most:
            raise Refusal("“{dice}” must drop a die and leave a die.", dice=typed + value)
        if not 1 <= count <= most:
            raise Refusal(
                "“{dice}” must keep between 1 and {most} dice.", dice=typed + value, most=most
            )
        count *= -1 if "l" in value else 1
        return replace(term, keep=count) if name == "keep" else replace(term, drop=count)
    if term.fate:
        raise Refusal("Fate dice can only be kept or dropped, as in 5dFkh4.")
    if name in ("least", "most"):
        face = integer(value)
        if not (term.least or 1) <= face <= (term.most or term.sides):
            raise _no_such_face(term, value)
        return replace(term, least=face) if name == "least" else replace(term, most=face)
    goal = Target("=", term.sides) if value == "!" else target(value.lstrip("!"))
    met = goal.faces_met(term.sides)
    if name == "success" and not met:
        raise Advice(
            value,
            [f" vs {goal.number}"],
            lambda ours: Refusal(
                "That counts the dice that show {target}, and no d{sides} can. "
                "To hold the total against a number, say {ours}.",
                target=value,
                sides=term.sides,
                ours=ours,
            ),
        )
    if not met:
        raise _no_such_face(term, value.lstrip("!"))
    if name == "explode" and met == term.sides:
        raise Refusal("“{dice}” would explode on every face, and never stop.", dice=typed + value)
    if name == "success":
        return replace(term, success=goal)
    return replace(term, reroll=goal) if name == "reroll" else replace(term, explode=goal)


def _no_such_face(term: Term, value: str) -> Refusal:
    return Refusal("That d{sides} never shows {face}.", sides=term.sides, face=clip(value, 20))


def _too_many_dice() -> Refusal:
    return Refusal("A roll has at most {most} dice.", most=limits.DICE)
