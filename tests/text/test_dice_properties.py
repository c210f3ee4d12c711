"""The grammar and the arithmetic of dice, over seeded random formulas."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import sqrt
from random import Random

import pytest

from bot.text import amounts
from bot.text.dice import rolls, single, wording
from bot.text.spans import Refusal, plain
from rules import dice, limits, notation
from rules.dice import Dice, Target, Term
from rules.notation import spelt


class Loaded:
    """Dice that fall as they are told to."""

    def __init__(self, *faces):
        self.faces = iter(faces)

    def roll(self, sides):
        return next(self.faces)


def any_dice(random):
    count, sides = random.randint(2, 4), random.choice([4, 6, 8, 10, 100])
    if random.random() < 0.1:
        return Term(1, count, 3, fate=True)
    choices = {
        "reroll": [Target("=", 1), Target("<", 3), Target("<=", 2)],
        "explode": [Target("=", sides), Target(">=", sides - 1)],
        "least": [2],
        "most": [3, 4],
        random.choice(["keep", "drop"]): [1, -1, count - 1],
        "success": [Target(">=", 3), Target(">", 2), Target("<", 3), Target("=", 2)],
    }
    options = {name: random.choice(of) for name, of in choices.items() if random.random() < 0.2}
    return Term(1, count, sides, **options)


def any_formula(random, depth=0):
    terms = []
    for place in range(random.randint(1, 3 - depth)):
        if depth < 2 and random.random() < 0.15:
            term = Term(1, 0, inner=any_formula(random, depth + 1))
        else:
            term = Term(1, random.randint(1, 9)) if place % 2 else any_dice(random)
        by = [(random.choice("*/"), Term(1, random.randint(2, 5))) for _ in range(2)]
        terms.append(
            replace(
                term,
                sign=random.choice([1, 1, -1]) if place else 1,
                factors=tuple(by[: random.choice([0, 0, 0, 1, 2])]),
                label=random.choice(["", "", "", "fire", "холод"]),
            )
        )
    return tuple(terms)


SPELLINGS = [
    str,
    lambda text: re.sub(r"\[.*?\]|[a-z]", lambda m: m[0] if m[0][0] == "[" else m[0].upper(), text),
    lambda text: re.sub(r"([-+*/])", r" \1 ", text),
    lambda text: text.replace("-", "−").replace("*", "×").replace("/", "÷").replace("+", "＋"),
    lambda text: text.replace(">=", "≥").replace("<=", "≤"),
    lambda text: text.replace("-", "+-"),
    lambda text: text.replace("+", " - -"),
    lambda text: text.replace("+", " plus ").replace("-", " minus "),
    lambda text: text.replace("kh", "k").replace("min", "mi").replace("max", "ma"),
    lambda text: re.sub(r"([kd][hl])1(?![\d])", r"\1", text).replace("d100", "d%"),
    lambda text: text.replace("[", " [").replace("(", "( ").replace(")", " )"),
    lambda text: re.sub(r"\[(\w+)\]([-+*/])", r" \1 \2 ", text),
    *(lambda text, d=letter: re.sub(r"(?<=\d)d(?=\d)", d, text) for letter in "кКдWwT"),
]


def test_a_formula_in_any_spelling_reads_back_wherever_dice_are_taken():
    random = Random(1)
    for _ in range(150):
        formula = any_formula(random)
        for spell in SPELLINGS:
            typed = spell(spelt(formula))
            assert single.formula(typed) == formula, typed
        typed = spelt(formula)
        assert rolls.line(f"{typed} for luck") == [rolls.Wanted(formula, "for luck")], typed
        assert notation.formula(typed) == formula, typed
        assert amounts.change(f"Ogre 2 +{typed} kindly") == amounts.Change(
            "Ogre 2", "+", formula, None, "kindly"
        )
        assert amounts.rounds(f"Ogre 2 for {typed} rounds") == ("Ogre 2", formula), typed


def test_a_total_lies_within_its_bounds_and_every_die_is_shown():
    random = Random(2)
    for seed in range(500):
        formula, source = any_formula(random), Dice(seed)
        thrown = dice.throw(formula, source)
        low, high = dice.bounds(formula)
        assert low <= dice.total(thrown) <= high
        lists = re.findall(r"(?<=[\dF!]) \(([^()]*)\)", wording.working(thrown))
        assert sum(1 + faces.count(",") + faces.count("↻") for faces in lists) == source._thrown


def once(first, second, again):
    return second if again(first) else first


# Each formula, the dice that it can use, and its total as worked out from them by hand.
EXACT = [
    ("1d8[slashing]+2d6[fire]", (8, 6, 6), lambda a, b, c: a + b + c),
    ("(1d8+3)*2", (8,), lambda a: 2 * a + 6),
    ("3d6/2", (6, 6, 6), lambda *f: sum(f) // 2),
    ("10-(1d6-4)/2*3", (6,), lambda a: 10 - (a - 4) // 2 * 3),
    ("1d4*1d6", (4, 6), lambda a, b: a * b),
    ("4d6dl1", (6,) * 4, lambda *f: sum(f) - min(f)),
    ("4d6dh1", (6,) * 4, lambda *f: sum(f) - max(f)),
    ("d20 dis", (20, 20), min),
    ("1d8ro<3", (8, 8), lambda a, b: once(a, b, lambda n: n in (1, 2))),
    ("1d6ro1min3", (6, 6), lambda a, b: max(3, once(a, b, lambda n: n == 1))),
    ("3d8min3", (8,) * 3, lambda *f: sum(max(3, n) for n in f)),
    ("2d8max6", (8, 8), lambda *f: sum(min(6, n) for n in f)),
    ("3d10>=8", (10,) * 3, lambda *f: sum(n in (8, 9, 10) for n in f)),
    ("3d10>8", (10,) * 3, lambda *f: sum(n in (9, 10) for n in f)),
    ("3d6<3", (6,) * 3, lambda *f: sum(n in (1, 2) for n in f)),
    ("4dF+3", (3,) * 4, lambda *f: f.count(3) - f.count(1) + 3),
]


@pytest.mark.parametrize(("typed", "sides", "by_hand"), EXACT, ids=[row[0] for row in EXACT])
def test_totals_follow_the_exact_distribution(typed, sides, by_hand):
    formula, _ = single.roll(typed)
    falls = list(product(*(range(1, n + 1) for n in sides)))
    ways = Counter(by_hand(*faces) for faces in falls)
    assert Counter(dice.total(dice.throw(formula, Loaded(*faces))) for faces in falls) == ways
    assert dice.bounds(formula) == (min(ways), max(ways))
    assert_fair(formula, {total: Fraction(n, len(falls)) for total, n in ways.items()})


def test_an_exploding_die_follows_its_exact_distribution():
    chances = {4 * n + face: Fraction(1, 4 ** (n + 1)) for n in range(12) for face in (1, 2, 3)}
    assert_fair(single.formula("d4!"), chances)


def assert_fair(formula, chances, rolls=1500):
    source = Dice("fair", formula)
    seen = Counter(dice.total(dice.throw(formula, source)) for _ in range(rolls))
    assert set(seen) <= set(chances)
    for total, chance in chances.items():
        assert abs(seen[total] - rolls * chance) <= 4.5 * sqrt(rolls * chance) + 2, total


@pytest.mark.parametrize(
    ("typed", "faces", "shown"),
    [
        ("4d6kh3+2", (6, 2, 5, 2), "4d6kh3 (6, 2, 5, 2✗) + 2 = 15"),
        ("2d6!", (6, 2, 6, 1), "2d6! (6!, 2, 6!, 1) = 15"),
        ("2d6!dl1", (6, 2, 3), "2d6!dl1 (6!, 2✗, 3) = 9"),
        ("2d8ro1min3", (1, 1, 7), "2d8ro1min3 (1↻1→3, 7) = 10"),
        ("3d10!10>=8", (10, 7, 8, 1), "3d10!10>=8 (10!✓, 7, 8✓, 1) = 2"),
        ("3dF", (1, 2, 3), "3dF (−, 0, +) = 0"),
        ("(1d8[fire]+3)*2", (4,), "(1d8 (4) [fire] + 3) × 2 = 14"),
        ("d20+5>=15 climb", (10,), "1d20 (10) + 5 = 15 · ≥ 15: success · note: climb"),
        ("d20+5>15", (10,), "1d20 (10) + 5 = 15 · > 15: failure"),
    ],
)
def test_what_became_of_each_die_is_marked(typed, faces, shown):
    (roll,) = rolls.line(typed)
    thrown = dice.throw(roll.formula, Loaded(*faces))
    assert plain(wording.result(thrown, roll.comment, roll.against)) == shown


def test_explosions_stop_at_the_cap_and_say_so():
    thrown = dice.throw(single.formula("d6!+d6!"), Loaded(*[6] * 200))
    assert dice.total(thrown) == 6 * (2 + limits.EXPLOSIONS)
    assert "explosions stop at 100" in plain(wording.result(thrown))


STRAY = ["1d6", "2к4", "+2", "-2", "*2", "/2", "x2", "kh1", "dl1", "r1", "e6", ">=8", "hp=5", "4dF"]


def counted(read, typed):
    """What the text does, less its words; None if it is refused."""
    try:
        return read(typed)
    except Refusal:
        return None


@pytest.mark.parametrize(
    ("start", "read"),
    [
        ("", lambda text: [replace(roll, comment="") for roll in rolls.line(text)]),
        ("Ogre -", lambda text: replace(amounts.change(text), note="")),
    ],
    ids=["roll", "hp"],
)
def test_stray_notation_changes_the_reading_or_is_refused(start, read):
    random = Random(3)
    for _ in range(150):
        comment = random.choice(["", " fire", " to climb the wall", " vs DC 15"])
        words = (random.choice(SPELLINGS[:4])(spelt(any_formula(random))) + comment).split(" ")
        before = counted(read, start + " ".join(words))
        for piece in STRAY if before else ():
            at = random.randint(1, len(words))
            typed = start + " ".join([*words[:at], piece, *words[at:]])
            assert counted(read, typed) != before, typed


PIECES = [
    *'0126dDкF%+-−*/()[]!<>=#,;.:"x \n²٣',
    *["d6", "2d20", "kh", "dl", "ro", "min", " adv", " fire ", " and ", " plus ", "9" * 9, "Ogre "],
]
READERS = [rolls.line, single.formula, amounts.change, amounts.rounds]


def test_any_text_is_read_or_refused_and_what_is_read_can_be_rolled():
    random = Random(4)
    for _ in range(4000):
        typed = "".join(random.choices(PIECES, k=random.randint(1, 9)))
        for read in READERS[1:]:
            counted(read, typed)
        for roll in counted(rolls.line, typed) or ():
            thrown = dice.throw(roll.formula, Dice(typed))
            assert abs(dice.total(thrown)) <= limits.RESULT and wording.working(thrown)


@pytest.mark.parametrize("piece", ["(", "-", "1+", "1", "d6", "[a", " a", "-1 ", "=", "1 ", "٣d"])
def test_a_long_run_of_one_thing_is_refused_or_read_without_recursing(piece):
    for read, start in product(READERS, ("", "d6", "Ogre -")):
        counted(read, start + piece * (7000 // len(piece)))
    with pytest.raises(Refusal, match="at most 200"):
        rolls.line("d6" + piece * 300)
