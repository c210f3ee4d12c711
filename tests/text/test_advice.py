"""The spelling that a refusal offers is accepted, and means what was typed."""

import re
from random import Random

import pytest

from bot.features.attacks import reading as attacks
from bot.text import amounts
from bot.text.dice import rolls
from bot.text.spans import Refusal

OFFER = re.compile(
    r"(?:If you mean (.+), say that\.|Here, say (.+) or (.+)\.$"
    r"|(?:For that, say|several times, say|dice as|d20, say|against (?:it|a number), say) (.+)\.$"
    r"|come first: /roll (.+)\.$)"
)
# For each stage: options as other rollers spell them, and as we do.
STAGES = [
    [("r1", "ro1"), ("r<3", "ro<3"), ("ro2", "ro2")],
    [("e6", "!>=6"), ("x6", "!6"), ("!6", "!6")],
    [("b3", "kh3"), ("d1", "dl1"), ("pl1", "dl1"), ("ph1", "dh1"), ("kh3", "kh3")],
    [("t5", ">=5"), ("cs>4", ">4")],
]
COMMANDS = {
    "roll": (rolls.line, ["{}", "2#{}", "d20+5, {}", "{} for luck"]),
    "hp": (amounts.change, ["Ogre -{}", "Ogre 2 +{} halved"]),
    "hit": (attacks.read, ["+5 {}", "axe +5 {} crit 19"]),
}


def offered(read, typed):
    """None if it is accepted as it is."""
    try:
        read(typed)
    except Refusal as refusal:
        found = OFFER.search(str(refusal))
        return list(filter(None, found.groups())) if found else []
    return None


@pytest.mark.parametrize("command", COMMANDS)
def test_advice_is_accepted_and_means_the_same(command):
    (read, frames), random, advised = COMMANDS[command], Random(command), 0
    for _ in range(400):
        options = [random.choice(stage) for stage in STAGES if random.random() < 0.5]
        around = random.choice(["4d6{}", "4d6{}+2", "1d8+4d6{}", "(4d6{}+1)*2", "4d6{}+1d4"])
        frame = random.choice(frames).format(around)
        meant = read(frame.format("".join(ours for _, ours in options)))
        if random.random() < 0.3:
            random.shuffle(options)
        typed = frame.format("".join(theirs for theirs, _ in options))
        if (spellings := offered(read, typed)) is None:
            assert read(typed) == meant, typed
        else:
            advised += 1
            assert meant in [read(spelling) for spelling in spellings], (typed, spellings)
    assert advised > 200


@pytest.mark.parametrize("command", COMMANDS)
def test_whatever_is_typed_no_advice_is_refused_in_its_turn(command):
    (read, frames), random, advised = COMMANDS[command], Random(command), 0
    pieces = ["e6", "x2", "!", "!!", "r1", "kh3", "min", "max", "-12", "+5", "cs>19", ">=8", "t7"]
    pieces += ["-L", " dl1", " drop lowest", " >= 4", "d9", " adv", "+1d4", "[fire]", " x 3"]
    for _ in range(1500):
        dice = random.choice(["4d6", "1d20", "4d20", "+d20", "2 d6", "3 4d6", "axe 1d8", "2 + 2"])
        options = "".join(random.choices(pieces, k=random.randint(0, 3)))
        for spelling in offered(read, random.choice(frames).format(dice + options)) or ():
            advised += 1
            assert offered(read, spelling) is None, (dice + options, spelling)
    assert advised > 50


@pytest.mark.parametrize(
    ("typed", "spellings"),
    [
        ("4d6e6kh3", ["4d6!>=6kh3", "4d6!6kh3"]),
        ("1d20cs>19+5", ["1d20+5"]),
        ("4d20min-12", []),
        ("1d8+2d6r1", ["1d8+2d6ro1"]),
        ("5d10!t7", ["5d10!10>=7"]),
        ("5d10>=8!", ["5d10!10>=8"]),
        ("4d6kh3>=15", ["4d6kh3 vs 15"]),
        ("2 d6+3 fire", ["2d6+3 fire"]),
        ("+d20+5 stealth", ["d20+5 adv stealth", "d20+5 stealth"]),
    ],
)
def test_advice_drops_nothing(typed, spellings):
    assert offered(rolls.line, typed) == spellings
