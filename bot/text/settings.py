"""`setting=value`, and the title that /fight takes along with it."""

import re
from difflib import get_close_matches

from babel import Locale

from bot.text import confusables, names, phrases, times
from bot.text.keywords import Word
from bot.text.language import LANGUAGES
from bot.text.spans import Refusal, clip
from bot.text.tokens import (
    SIGN,
    did_you_mean,
    fold,
    integer,
    mask_quotes,
    tidy,
    unquote,
    without_accents,
)
from bot.text.vocabulary import means
from fsm.options import OPTIONS, SYSTEM
from rules.dying import DYING, GM, SAVES

SWITCHES = ("own_dice", "pin", "trust")
TIMERS = ("autoroll", "remind", "deadline")
# Kept as they are written.
WORDS = ("language", "timezone")
# Not stored: each of its values stands for several settings.
PACE = "pace"
PACES = {
    "written": {"rolls": "tap", "together": "off", "trust": "off"},
    "fast": {"rolls": "auto", "together": "on", "trust": "on"},
}
NAMES = (PACE, *OPTIONS, *WORDS, *SWITCHES, *TIMERS)

# “Trust no one” and “Together on the bridge” are titles.
_EVERYDAY = (PACE, "together", "trust", "dying")
# The games that most people mean by rolling initiative once.
_CLASSIC = re.compile(
    r"(?:(?:dnd|d&d|днд) ?(?:5e?|5\.5e?|3\.5e?|2024)?|5[eе]|[35]\.5e|pf[12]e?)(?![^\s,:;])", re.I
)
_IN_QUOTES = '["“„«][^"”“»]{1,60}["”“»]'
_PAIR = (
    rf"(?<![^\s,;])(?P<name>own[ -]dice|[^\W\d]+)(?P<link>\s*[=:]\s*|\s+|(?={SIGN}?\d))"
    rf"(?P<value>{_IN_QUOTES}|DURATION(?<!\s)|(?:{SIGN}\s*)?[^\s,;]+)"
)


def read(text: str, strict: bool) -> tuple[dict[str, str], str]:
    """The settings in the text, and the words left over.

    In a title, `rounds` or `pin` may be just words; so unless `strict`, a name with no `=` counts
    only when a value that it could have follows it.
    """
    game = _CLASSIC.search(mask_quotes(tidy(text)))
    text = _less_nicknames(tidy(text))
    first, _, after = text.partition(" ")
    found: dict[str, str] = {}
    if fold(first).rstrip(",:;") in SYSTEM.choices:
        found[SYSTEM.name], text = fold(first).rstrip(",:;"), after
    left, at, masked = [], 0, mask_quotes(text)
    start, pairs = 0, re.compile(_PAIR.replace("DURATION", times.any_duration()), re.I)
    while pair := pairs.search(masked, at):
        name = re.sub("[ -]", "_", fold(pair["name"])).replace("owndice", "own_dice")
        is_a_word = name not in NAMES or (name in _EVERYDAY and not strict)
        if is_a_word and "=" not in pair["link"]:
            at = pair.end("name")
            continue
        try:
            # A misspelt unit belongs to the number before it.
            unit = re.match(r" [^\W\d]+(?![\w=:])", masked[pair.end() :])
            lacks_a_unit = name in TIMERS and pair["value"].isdigit() and pair["value"] != "0"
            typed = unquote(text[pair.start("value") : pair.end()])
            setting = value(name, typed + (unit[0] if unit and lacks_a_unit else ""))
        except Refusal:
            if "=" in pair["link"] or (
                name in NAMES and (strict or ":" in pair["link"] or name == "dc")
            ):
                raise
            at = pair.end("name")
            continue
        if found.setdefault(name, setting) != setting:
            raise Refusal(
                "That sets {name} twice: to {one} and to {other}.",
                name=name,
                one=found[name],
                other=setting,
            )
        left.append(text[start : pair.start()])
        start = at = pair.end()
    rest = tidy(" ".join([*left, text[start:]])).strip(" ,;")
    rest = rest if SYSTEM.name in found else _less_nicknames(rest)
    if SYSTEM.name not in found and fold(rest.partition(" ")[0]) in SYSTEM.choices:
        system, _, rest = rest.partition(" ")
        found[SYSTEM.name] = fold(system)
    word = rest.partition(" ")[0]
    if SYSTEM.name not in found and word.islower() and len(word) > 5:
        for system in get_close_matches(word, SYSTEM.choices, n=1, cutoff=0.8):
            raise Refusal(
                "Did you mean the system {system}? If “{word}” is the title, quote it.",
                system=system,
                word=word,
            )
    if not strict:
        names.must_be_plain(rest, names.DATE)
    if game and found.get(SYSTEM.name) == "classic" and game[0] not in rest:
        found.setdefault(DYING.name, GM if re.search("3|pf", game[0], re.I) else SAVES)
    found = PACES.get(found.pop(PACE, ""), {}) | found
    return found, unquote(rest) if confusables.is_visible(unquote(rest)) else ""


def value(name: str, typed: str) -> str:
    """The setting's value as it is stored: a choice, a number, or a timer's seconds."""
    folded = _switch(typed) or fold(_less_nicknames(typed))
    if name in TIMERS:
        return "0" if folded in ("off", "0") else str(times.duration(typed))
    if name == "language":
        return _language(typed)
    if name == "timezone":
        return times.zone(typed)
    if name not in NAMES:
        hint = did_you_mean(name, NAMES)
        raise Refusal(
            "There is no setting “{name}”.{hint} /set lists them.", name=clip(name, 30), hint=hint
        )
    if name == PACE and folded in ("off", "normal", "slow"):
        return "written"
    choices = choices_of(name)
    if not choices:
        if not re.fullmatch(rf"{SIGN}?\s*\d+", typed):
            raise Refusal(
                "{key} takes a whole number, not “{value}”.", key=name, value=clip(typed, 30)
            )
        return str(integer(typed))
    if folded not in choices:
        raise Refusal(
            "{key} is {choices}, not “{value}”.",
            key=name,
            choices=phrases.either(choices, 10),
            value=clip(typed, 30),
        )
    return folded


def choices_of(name: str) -> tuple[str, ...]:
    """None, where it takes a number, a time or a word of one's own."""
    if name in SWITCHES:
        return "on", "off"
    if name == PACE:
        return tuple(PACES)
    return OPTIONS[name].choices if name in OPTIONS else ()


def _switch(typed: str) -> str:
    if means(typed, Word.ON, Word.YES):
        return "on"
    return "off" if means(typed, Word.OFF, Word.NO) else ""


def _less_nicknames(text: str) -> str:
    found = _CLASSIC.match(text)
    return "classic" + text[found.end() :] if found else text


def _language(typed: str) -> str:
    """By its code, its own name or its English one."""
    for code, name in LANGUAGES.items():
        names = code, name, Locale(code).english_name or name
        if without_accents(fold(typed)) in {without_accents(fold(one)) for one in names}:
            return code
    ours = phrases.either([f"{code} ({name})" for code, name in LANGUAGES.items()], 10)
    raise Refusal("I speak {languages}, not “{typed}”.", languages=ours, typed=clip(typed, 30))
