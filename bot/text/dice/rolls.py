"""A line of rolls, as /roll takes it: repeats, advantage, checks and comments around formulas."""

import re
from dataclasses import dataclass, replace

from bot.text import beside
from bot.text.beside import Does
from bot.text.dice import advice, formulas, notation
from bot.text.dice.advice import Advice
from bot.text.dice.notation import COMPARISON, DIE, EDGE
from bot.text.keywords import Word
from bot.text.spans import Refusal, clip
from bot.text.tokens import MINUS, SIGN, integer, mask_quotes, tidy, unquote
from bot.text.vocabulary import pattern, pattern_anywhere
from rules import dice, limits
from rules.creatures import Edge
from rules.dice import Formula, Target, Term

D20 = Term(1, 1, 20)
_DICE_AHEAD = rf"(?:\d+\s*#\s*|{EDGE} )?\(*\d*{DIE}"
_REPEATS = re.compile(r"(\d+)\s*#\s*")
_EDGE = re.compile(rf"\s*\(?(?:with |at )?({EDGE})(?!\w)\)?(?:\.$)?", re.I)
_LAST_EDGE = re.compile(
    rf",? (?:\(?(?:with |at )({EDGE})|\(?((?:dis)?adv|dis)|\(({EDGE}))\)?$", re.I
)
_ADVANTAGE = re.compile(pattern_anywhere(Word.ADVANTAGE), re.I)
_CHECK = re.compile(rf"\s*({COMPARISON})\s*(\d+)(?![\w.,]*\w)")
_ON_A_CHECK = beside.SCALES | {Does.TIMES}
_ON_ANY_ROLL = _ON_A_CHECK | beside.DEFENCES | beside.OF_DICE | {Does.COUNT}
# A check's comment is a sentence about anything: `to cross half the bridge`.
_PROSE = frozenset(Does) - {Does.TIMES}


@dataclass(frozen=True)
class Wanted:
    """One roll that is asked for."""

    formula: Formula
    comment: str = ""
    # What a check's total must reach.
    against: Target | None = None
    times: int = 1


def line(text: str) -> list[Wanted]:
    text = "\n".join(filter(None, map(tidy, text.splitlines())))
    return advice.checked(_line, text)


def _line(text: str) -> list[Wanted]:
    if len(text) > limits.ROLL:
        raise Refusal("A roll has at most {most} characters.", most=limits.ROLL)
    masked = re.sub(r"\[[^\[\]]*\]", lambda label: "_" * len(label[0]), mask_quotes(text))
    also = rf"(?:{pattern(Word.AND)}|then|&) "
    between = rf"\s*(?:[,;，\n]\s*(?:{also})?|(?<= ){also})(?={_DICE_AHEAD})"
    cuts = [0, *(at for gap in re.finditer(between, masked, re.I) for at in gap.span()), len(text)]
    pieces = [tidy(text[start:end]) for start, end in zip(cuts[::2], cuts[1::2], strict=True)]
    wanted = [_one(piece) for piece in pieces if piece or len(pieces) == 1]
    if sum(roll.times for roll in wanted) > limits.REPEATS:
        raise Refusal("One command makes at most {most} rolls.", most=limits.REPEATS)
    formulas.judge(roll.formula for roll in wanted for _ in range(roll.times))
    return wanted


def edge_of(words: list[str]) -> Edge:
    """Advantage and disadvantage together cancel."""
    return Edge(sum({1 if _ADVANTAGE.fullmatch(word) else -1 for word in words}))


def with_edge(formula: Formula, edge: Edge) -> Formula:
    if not edge:
        return formula
    place = next(place for place, term in enumerate(formula) if dice.has_dice((term,)))
    term = formula[place]
    if term.count != 1 or not term.sides or term.explode:
        raise Refusal(
            "{edge} needs a single die, as in d20+3 {edge}.", edge="adv" if edge > 0 else "dis"
        )
    return (*formula[:place], replace(term, count=2, keep=int(edge)), *formula[place + 1 :])


def comment(rest: str, after: str) -> str:
    """The words after a formula, once it is plain that they are only words."""
    if re.match(rf"[{MINUS}*/<>=&\[][^\s]", rest):
        raise notation.unreadable(rest, after)
    words = re.sub(r"^[,;:]", "", rest.strip()).strip()
    notation.must_be_words(words, after)
    return unquote(words)


def _one(text: str) -> Wanted:
    times = 1
    if repeats := _REPEATS.match(text):
        times, text = integer(repeats[1]), text[repeats.end() :]
        if not times:
            raise Refusal("“0#” rolls nothing. 4#3d6 rolls 3d6 four times.")
    _refuse_the_doubtful(text)
    formula, edges, against, rest = _formula(text)
    typed = text[: len(text) - len(rest)]
    if rest and not typed and unquote(rest) == rest:
        raise _no_dice_first(rest)
    if last := _LAST_EDGE.search(mask_quotes(rest)):
        edges, rest = [*edges, last[last.lastindex or 0]], rest[: last.start()]
    if not dice.has_dice(formula):
        formula = _on_a_d20(formula, typed)
    first = next(term for term in dice.parts(formula) if term.sides)
    is_a_check = first.sides in (20, 100) and formulas.is_one_die(first)
    said = beside.read(rest, _ON_A_CHECK, _PROSE) if is_a_check else beside.read(rest, _ON_ANY_ROLL)
    beside.must_not_be_labels(typed)
    if said.words and (last := _LAST_EDGE.search(mask_quotes(f" {said.rest}"))):
        edges = [*edges, last[last.lastindex or 0]]
        said = replace(said, rest=f" {said.rest}"[: last.start()])
    words = comment(said.rest, typed)
    if Does.TIMES in said and (repeats or not said.number(Does.TIMES, 1)):
        raise beside.doubt(said.words[Does.TIMES])
    formula = with_edge(_counting(formula, said), edge_of(edges))
    if against:
        _must_be_a_check(formula, against, typed)
    elif len(formula) == 1 and formulas.is_one_die(die := formula[0]) and not die.factors:
        formula, against = (replace(die, success=None),), die.success
    return Wanted(said.applied_to(formula), words, against, said.number(Does.TIMES, times))


def _on_a_d20(numbers: Formula, typed: str) -> Formula:
    if any(term.inner or term.factors for term in numbers):
        raise Refusal("“{text}” has no dice. Try 2d6×3.", text=clip(typed, 50))
    if len(numbers) > 1 and typed[0].isdigit():
        raise Advice(
            typed,
            [f"d20+{typed}"],
            lambda ours: Refusal(
                "“{text}” has no dice. To add it to a d20, say {ours}.",
                text=clip(typed, 50),
                ours=ours,
            ),
        )
    return (D20, *numbers)


def _counting(formula: Formula, said: beside.Said) -> Formula:
    """`6d6 count 4+`"""
    if Does.COUNT not in said:
        return formula
    pool, *others = formula
    if others or not pool.sides or pool.success or pool.fate or pool.factors:
        raise beside.doubt(said.words[Does.COUNT])
    return (replace(pool, success=Target(">=", said.number(Does.COUNT, 0))),)


def _must_be_a_check(formula: Formula, against: Target, typed: str) -> None:
    """With several dice, some rollers hold each against the number, and some the total."""
    thrown = [term for term in dice.parts(formula) if term.sides]
    if any(map(formulas.is_a_lone_d20, formula)):
        if against.comparison != "=":
            return
    elif len(thrown) == 1 and formulas.is_one_die(thrown[0]) and not thrown[0].success:
        return
    check = list(_CHECK.finditer(typed))[-1]
    raise Advice(
        typed,
        [f"{typed[: check.start()]}{typed[check.end() :]} vs {against.number}"],
        lambda ours: Refusal(
            "To count successes, put the number right after the dice, as in 7d10>=8. "
            "To hold the total against it, say {ours}.",
            ours=ours,
        ),
    )


def _formula(text: str) -> tuple[Formula, list[str], Target | None, str]:
    """`adv` may stand anywhere among the terms, and a check's target comes after them."""
    formula: Formula = ()
    edges: list[str] = []
    against = None
    may_go_on = True
    while True:
        if edge := _EDGE.match(text):
            edges.append(edge[1])
            text, may_go_on = text[edge.end() :], not against
        elif formula and not against and (check := _CHECK.match(text)):
            against, text = formulas.target(check[1] + check[2]), text[check.end() :]
            may_go_on = False
        elif may_go_on and (not formula or re.match(rf"\s*{SIGN}", text)):
            more, text = formulas.read(text)
            formula, may_go_on = formula + more, False
        else:
            return formula, edges, against, text


def _refuse_the_doubtful(text: str) -> None:
    def several(ours: str) -> Refusal:
        return Refusal("To roll several times, say {ours}.", ours=ours)

    def written(ours: str) -> Refusal:
        return Refusal("I write those dice as {ours}.", ours=ours)

    if found := re.match(rf"({SIGN})\s*(d(?:\d+|%))((?:{SIGN}\d+(?!\w))*)", text, re.I):
        plain = found[2] + found[3]
        raise Advice(found[0], [f"{plain} {'dis' if found[1] in MINUS else 'adv'}", plain], written)
    if found := re.match(rf"(\d+)(?: ?x ?(?=\d*{DIE})| (?=\d+{DIE}))(\S+)", text, re.I):
        raise Advice(found[0], [f"{found[1]}#{found[2]}"], several)
    if found := re.match(rf"(1?d20)?({SIGN}\d+(?: ?/ ?{SIGN}\d+)+)", text, re.I):
        each = ", ".join(f"d20{bonus.strip()}" for bonus in found[2].split("/"))
        raise Advice(found[0], [each], several)
    if found := re.match(r"(\d+)(?: d ?| ?d |k)(\d+)", text, re.I):
        raise Advice(found[0], [f"{found[1]}d{found[2]}"], written)
    if found := re.fullmatch(rf"1[{MINUS}]([2-9]|1\d)", text):
        raise Advice(text, [f"d{found[1]}"], written)
    found = re.fullmatch(rf"1 ?[{MINUS}] ?(\d\d+)", text) or re.match(r"(\d+)(?![\w.,])", text)
    could_be_a_die = found and (integer(found[1]) >= 20 or integer(found[1]) in (4, 6, 8, 10, 12))
    is_a_sum = re.match(rf"(?!1 ?[{MINUS}])\d+ ?{SIGN} ?\d", text)
    if found and could_be_a_die and not is_a_sum and not re.search(DIE, text, re.I):
        raise Refusal(
            "Is {number} the die, or what to add to a d20? Say `/roll d{number}` or "
            "`/roll +{number}`.",
            number=found[1],
        )


def _no_dice_first(text: str) -> Refusal:
    found = re.search(rf"(?<!\w)\d*{DIE}.*|(?<!\S){SIGN}\d+$", text, re.I)
    if found and re.fullmatch(r"[^\d(){}\[\]]+", words := text[: found.start()].strip(" :")):
        return Advice(
            text,
            [f"{found[0]} {words}"],
            lambda ours: Refusal("The dice come first: `/roll {ours}`.", ours=ours),
        )
    return notation.unreadable(text)
