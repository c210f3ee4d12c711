"""`setting=value`, and the title that /fight takes along with it."""

import re
from difflib import get_close_matches

from bot.chat.text import Refusal, clip
from bot.parsing import times
from bot.parsing.words import SIGN, did_you_mean, fold, integer, mask_quotes, tidy, unquote
from bot.views import words
from fsm.options import OPTIONS, SYSTEM

SWITCHES = ("own_dice", "pin")
TIMERS = ("autoroll", "remind", "deadline")
NAMES = (*OPTIONS, *SWITCHES, *TIMERS)

_SAME = {"yes": "on", "true": "on", "no": "off", "false": "off", "never": "off", "none": "off"}
_PAIR = re.compile(
    rf"(?<![^\s,;])(?P<name>own[ -]dice|[^\W\d]+)(?P<link>\s*[=:]\s*|\s+|(?={SIGN}?\d))"
    rf"(?P<value>{times.DURATION}(?<!\s)|(?:{SIGN}\s*)?[^\s,;]+)",
    re.I,
)


def read(text: str, strict: bool) -> tuple[dict[str, str], str]:
    """The settings in the text, and the words left over.

    In a title, `rounds` or `pin` may be just words; so unless `strict`, a name with no `=` counts
    only when a value that it could have follows it.
    """
    text = tidy(text)
    first, _, after = text.partition(" ")
    found: dict[str, str] = {}
    if fold(first).rstrip(",:;") in SYSTEM.choices:
        found[SYSTEM.name], text = fold(first).rstrip(",:;"), after
    left, at, masked = [], 0, mask_quotes(text)
    start = 0
    while pair := _PAIR.search(masked, at):
        name = re.sub("[ -]", "_", fold(pair["name"])).replace("owndice", "own_dice")
        try:
            # A misspelt unit belongs to the number before it.
            unit = re.match(r" [^\W\d]+(?![\w=:])", masked[pair.end() :])
            lacks_a_unit = name in TIMERS and pair["value"].isdigit() and pair["value"] != "0"
            setting = value(name, pair["value"] + (unit[0] if unit and lacks_a_unit else ""))
        except Refusal:
            if "=" in pair["link"] or (
                name in NAMES and (strict or ":" in pair["link"] or name == "dc")
            ):
                raise
            at = pair.end("name")
            continue
        if found.setdefault(name, setting) != setting:
            raise Refusal("That sets {} twice: to {} and to {}.", name, found[name], setting)
        left.append(text[start : pair.start()])
        start = at = pair.end()
    rest = tidy(" ".join([*left, text[start:]])).strip(" ,;")
    if SYSTEM.name not in found and fold(rest.partition(" ")[0]) in SYSTEM.choices:
        system, _, rest = rest.partition(" ")
        found[SYSTEM.name] = fold(system)
    word = rest.partition(" ")[0]
    if SYSTEM.name not in found and word.islower() and len(word) > 5:
        for system in get_close_matches(word, SYSTEM.choices, n=1, cutoff=0.8):
            raise Refusal(
                "Did you mean the system {}? If “{}” is the title, quote it.", system, word
            )
    return found, unquote(rest)


def value(name: str, typed: str) -> str:
    """The setting's value as it is stored: a choice, a number, or a timer's seconds."""
    folded = _SAME.get(fold(typed), fold(typed))
    if name in TIMERS:
        return "0" if folded in ("off", "0") else str(times.duration(typed))
    if name not in NAMES:
        hint = did_you_mean(name, NAMES)
        raise Refusal("There is no setting “{}”.{} /set lists them.", clip(name, 30), hint)
    choices = ("on", "off") if name in SWITCHES else OPTIONS[name].choices
    if not choices:
        if not re.fullmatch(rf"{SIGN}?\s*\d+", typed):
            raise Refusal("{} takes a whole number, not “{}”.", name, clip(typed, 30))
        return str(integer(typed))
    if folded not in choices:
        raise Refusal("{} is {}, not “{}”.", name, words.either(choices, 10), clip(typed, 30))
    return folded
