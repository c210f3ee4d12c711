"""An attack as /hit takes it: `sword +5 1d8+3 slashing adv x2`."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from msgspec import structs

from bot.text import amounts, beside, tokens
from bot.text.beside import Does, Said
from bot.text.dice import advice, formulas, notation, rolls
from bot.text.dice.notation import DIE, EDGE
from bot.text.spans import Refusal, clip
from bot.text.tokens import SIGN, fold, integer, mask_quotes, tidy
from bot.text.vocabulary import Word, pattern
from rules import dice, limits
from rules.amounts import Twist
from rules.attacks import Attack
from rules.creatures import Edge
from rules.dice import Formula
from rules.notation import spelt

_HOW = re.compile(
    rf"(?<!\S)(?:\(?(?:with |at )?(?P<edge>{EDGE})\)?|[xх×](?P<times>\d+)|(?P<first>\d+)[xх])"
    r"(?![^\s,;])",
    re.I,
)
_NUMBERS = re.compile(rf"(?:(?<!\S)|(?<=[^\W\d])(?=[+＋]))(?:{SIGN} ?)?(?:\d*{DIE}|\d)", re.I)
_THEN = re.compile(r"(?: to hit)?(?:\s*[,;]\s*| (?:for |and )?)(?:(?:damage|dmg):? )?", re.I)
_DAMAGE = re.compile(r"\s*\b(?:damage|dmg)$", re.I)
_BONUSES = re.compile(rf"(?:1?{DIE} ?)?({SIGN}\d+(?: ?/ ?{SIGN}\d+)+)", re.I)
_TAKES = beside.SCALES | beside.DEFENCES | beside.OF_DICE | {Does.CRIT_FROM, Does.TIMES}
# A weapon may be a `double axe`.
_IN_NAMES = frozenset(Does) - {Does.CRIT, Does.CRIT_FROM, Does.TIMES}


@dataclass(frozen=True)
class Wanted:
    """Either a whole attack, or only the name of one that is remembered."""

    name: str = ""
    attack: Attack | None = None
    edge: Edge = Edge.NONE
    times: int = 1
    said: Said = field(default_factory=Said, compare=False)

    def made_with(self, attack: Attack) -> tuple[Attack, Twist]:
        """Its own attack or the remembered one, and what the words do to that damage."""
        # A critical hit is one even where there are no dice to double.
        others = dict(self.said.words)
        others.pop(Does.CRIT, None)
        Said(others).twist(formulas.read(attack.damage)[0])
        crit_from = self.said.number(Does.CRIT_FROM, attack.crit_from)
        return structs.replace(attack, crit_from=crit_from), self.said.twist()


def read(text: str, known: Collection[str] = ()) -> Wanted:
    """No word is picked out of the names that are `known`, which are folded."""
    return advice.checked(lambda typed: _read(typed, known), tidy(text))


def _read(text: str, known: Collection[str]) -> Wanted:
    if len(text) > limits.ROLL:
        raise Refusal("A roll has at most {most} characters.", most=limits.ROLL)
    hows = list(_HOW.finditer(mask_quotes(text)))
    for how in reversed(hows):
        before = text[: how.start()].strip()
        if how["times"] in ("2", "3", "4") and fold(before) not in known:
            # To some games, `crit x3` is triple damage.
            for crit in beside.ending(before, [Does.CRIT, Does.CRIT_FROM]).words.values():
                raise beside.doubt(f"{crit} {how[0]}")
        text = text[: how.start()] + text[how.end() :]
    text = tidy(text).strip(" ,;")
    numbers = _NUMBERS.search(beside.masked(text))
    name = text[: numbers.start() if numbers else None].strip(" :,")
    said = Said(rest=name) if fold(name) in known else beside.read(name, _TAKES, _IN_NAMES)
    name, attack = _name(said.rest), None
    if numbers:
        attack, after = _attack(name, text[numbers.start() :])
        said = after.after(said)
        attack = structs.replace(attack, crit_from=said.number(Does.CRIT_FROM, 20))
    counts = [integer(n) for how in hows if (n := how["times"] or how["first"])]
    counts += [said.number(Does.TIMES, 1)] * (Does.TIMES in said)
    if len(counts) > 1 or not all(1 <= count <= limits.ATTACKS_AT_ONCE for count in counts):
        raise Refusal("Give one count of attacks, from x1 to x{most}.", most=limits.ATTACKS_AT_ONCE)
    edge = rolls.edge_of([how["edge"] for how in hows if how["edge"]])
    return Wanted(name, attack, edge, counts[0] if counts else 1, said)


def target_and_attacker(text: str) -> tuple[str, str]:
    """`Mira by Goblin 2`"""
    by = re.search(rf"(?:^| ){pattern(Word.BY)} ", mask_quotes(text), re.I)
    return (text[: by.start()], text[by.end() :]) if by else (text, "")


def to_forget(text: str) -> str:
    found = re.fullmatch(rf"(.+) {pattern(Word.OFF, Word.CANCEL)}", tidy(text), re.I)
    return tokens.unquote(found[1]) if found else ""


def where_it_starts(text: str) -> int | None:
    """With no colon to go by: at the bonus, as in `Goblin 2 +5 1d8`."""
    found = re.search(rf"(?<!\S)(?:{SIGN} ?\d|\d*{DIE})", mask_quotes(text), re.I)
    return found.start() if found else None


def formulas_of(attack: Attack, edge: int = 0) -> list[tuple[Formula, Formula]]:
    """The roll to hit and the damage, for each of its blows."""
    damage = formulas.read(attack.damage)[0]
    return [
        (rolls.with_edge(formulas.read(to_hit)[0], Edge(edge)), damage)
        for to_hit in (attack.to_hit, *attack.further)
    ]


def as_if_typed(attack: Attack) -> Attack:
    """For one that comes from a file."""
    _within_bounds(attack)
    to_hit, *further = (_whole(one, is_to_hit=True) for one in (attack.to_hit, *attack.further))
    if not 1 < attack.crit_from <= 20:
        raise _lacks_a_part(f"crit {attack.crit_from}")
    name = tokens.name(f'"{tidy(attack.name)}"')
    damage, note = _whole(attack.damage, is_to_hit=False), tidy(attack.note)
    return _within_bounds(Attack(name, to_hit, damage, note, attack.crit_from, tuple(further)))


def _whole(text: str, is_to_hit: bool) -> str:
    formula, rest = _to_hit(tidy(text)) if is_to_hit else formulas.read(tidy(text))
    if rest or not formula:
        raise _lacks_a_part(text)
    formulas.judge([formula])
    return spelt(formula)


def _name(typed: str) -> str:
    typed = re.sub(rf"^{pattern(Word.WITH)} ", "", typed.strip(" :,"), flags=re.I)
    if piece := notation.stray(typed):
        raise notation.unreadable(piece)
    return tokens.name(typed) if typed else ""


def _to_hit(text: str) -> tuple[Formula, str]:
    to_hit, rest = formulas.read(text)
    if to_hit and re.match(SIGN, text) and not formulas.is_a_lone_d20(to_hit[0]):
        to_hit = (rolls.D20, *to_hit)
    if not to_hit or not formulas.is_a_lone_d20(d20 := to_hit[0]) or d20.sign < 0 or d20.factors:
        raise _lacks_a_part(text)
    return to_hit, rest


def _attack(name: str, text: str) -> tuple[Attack, Said]:
    each = [text]
    if several := _BONUSES.match(text):
        start, end = several.span(1)
        each = [text[:start] + bonus.strip() + text[end:] for bonus in several[1].split("/")]
    (to_hit, rest), *further = map(_to_hit, each)
    then = _THEN.match(rest)
    # `+9/4` is more likely two attacks than a quarter of nine.
    if not then or any(sign == "/" for term in to_hit for sign, _ in term.factors):
        raise _lacks_a_part(text)
    beside.must_not_be_labels(each[0][: len(each[0]) - len(rest)])
    if not re.match(rf"\(|\d|{DIE}", rest[then.end() :], re.I):
        raise _lacks_a_part(text)
    damage, said = amounts.with_words(rest[then.end() :], _TAKES)
    formulas.judge([to_hit, damage])
    if not dice.has_dice(damage) and dice.bounds(damage)[0] < 0:
        raise _lacks_a_part(text)
    note, last = _DAMAGE.sub("", said.rest), damage[-1]
    if any(term.label for term in damage) and note.isalpha() and not (last.label or last.factors):
        # In `1d8 slashing + 2d6 fire`, only the last dice are fire.
        damage, note = (*damage[:-1], replace(last, label=note)), ""
    later = tuple(spelt(formula) for formula, _ in further)
    return _within_bounds(Attack(name, spelt(to_hit), spelt(damage), note, further=later)), said


def _within_bounds(attack: Attack) -> Attack:
    if len(attack.to_hit + attack.damage + attack.note + "".join(attack.further)) > limits.ATTACK:
        raise Refusal("An attack has at most {most} characters.", most=limits.ATTACK)
    return attack


def _lacks_a_part(text: str) -> Refusal:
    return Refusal(
        "I cannot read “{text}” as an attack. Give the bonus with its sign and then the damage, "
        "as in `/hit Ogre: +5 1d8+3`.",
        text=clip(text, 50),
    )
