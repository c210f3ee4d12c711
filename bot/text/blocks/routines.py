"""An action that is made of others: a multiattack, or a legendary `makes one Tail attack`."""

import re
from collections import Counter

from bot.text.blocks.outcomes import Reader
from bot.text.tokens import plurals
from rules.attacks import Attack

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {word: n for n, word in enumerate(_NUMBERS, 1)} | {str(n): n for n in range(1, 11)}
_COUNTS |= {"a": 1, "an": 1, "once": 1, "twice": 2, "thrice": 3}
_COUNT = rf"({'|'.join(_COUNTS)})\b(?: times)?"
_WITH = r",? (?:either )?(?:with|using|to|of) (?:either )?(?:(?:its|his|her|their|an?|the) )?"
_AND = r"(?:,? and |,? then |, )(?:then )?(?:it )?(?:makes )?"

_USES_BETWEEN = r", uses (?:its )?([a-z' ]{1,30})(?=, and makes )"
_VERB = re.compile(r"\b(?:makes?|attacks(?= (?:once|twice|thrice|\w+ times))) ")
_CONDITION = re.compile(r"\b(?:if|when(?:ever)?|while|unless)\b", re.I)
Routine = list[tuple[str, int]]


def read(name: str, text: str, actions: list[Attack]) -> Attack | None:
    verb = _VERB.search(text) or re.search(r" (?=uses )", text)
    if not verb or _CONDITION.search(text[: verb.start()].rpartition(". It then ")[2]):
        return None
    reader = Reader(text[verb.end() :].lower())
    reader.skipped = not re.fullmatch(r"(?:[\w'-]+ ){1,4}", f"{text[: verb.start()].rstrip()} ")
    if not (routine := _routine(reader, actions)):
        return None
    # More attacks that could not be made out, or a count that depends on something.
    if reader.sees(rf"{_AND}{_COUNT}|,? (?:if|when|while|for each|per|against each)\b"):
        return None
    counts: Counter[str] = Counter()
    for action, count in routine:
        counts[action] += count
    return Attack(name, routine=tuple(counts.items()), more=reader.has_more)


def _routine(reader: Reader, actions: list[Attack]) -> Routine:
    total = reader.take(rf"{_COUNT} (?:melee |ranged |weapon )*attacks ?[:,-] ?(?={_COUNT} )")
    routine = _step(reader, actions)
    while routine and len(routine) < 10:
        ahead = Reader(reader.rest)
        # What it uses between two attacks may be nothing that we play.
        used = ahead.sees(_USES_BETWEEN)
        if used and not _one(Reader(used[1]), actions):
            ahead = Reader(reader.rest[used.end() :], skipped=True)
        if not ahead.take(_AND) or not (step := _step(ahead, actions)):
            break
        routine += step
        reader.rest, reader.skipped = ahead.rest, reader.skipped or ahead.skipped
    return [] if total and _COUNTS[total[1]] != sum(count for _, count in routine) else routine


def _step(reader: Reader, actions: list[Attack]) -> Routine:
    if reader.take("uses (?:its )?"):
        return _used(reader, actions)
    if not (count := reader.take(_COUNT)):
        return []
    ahead = Reader(reader.rest)
    if ahead.take(" ") and (action := _named(ahead, actions)) and ahead.take(" attacks?"):
        reader.rest, reader.skipped = ahead.rest, reader.skipped or ahead.skipped
        return [(action.name, _COUNTS[count[1]])]
    kind = reader.take(r"(?: other)?(?: (melee|ranged))?(?: weapon)? attacks?")
    if reader.take(_WITH):
        action = _named(reader, actions)
        reader.take(" in any combination")
        return [(action.name, _COUNTS[count[1]])] if action else []
    # Neither `an attack roll` nor `two attacks, each with a different weapon` says which.
    if not kind or reader.sees(r" rolls?\b|,? each (?:one )?with"):
        return []
    attacks = [a for a in actions if a.to_hit and not (a.recharge or a.per_day)]
    attacks = [a for a in attacks if not kind[1] or a.melee == (kind[1] == "melee")]
    reader.skipped |= len(attacks) > 1
    return [(attack.name, _COUNTS[count[1]]) for attack in attacks[:1]]


def _used(reader: Reader, actions: list[Attack]) -> Routine:
    """Only what it always uses: not one of several, nor one that may be spent."""
    action = _named(reader, actions)
    times = reader.take(f" {_COUNT}")
    if not action or reader.skipped or action.recharge or action.per_day or reader.sees(" if"):
        return []
    return [(action.name, _COUNTS[times[1]] if times else 1)]


def _named(reader: Reader, actions: list[Attack]) -> Attack | None:
    """Of a choice, the first."""
    first = _one(reader, actions)
    ahead = Reader(reader.rest)
    while first and (link := ahead.take(r",? or (?:its )?|, | and ")):
        # A name that cannot be read may still be one of the choices.
        is_known = _one(ahead, actions)
        is_a_choice = "or" in link[0] or ahead.sees(" in any combination")
        if is_a_choice and (is_known or ahead.take(r"[a-z' -]{1,30}?(?= attack| in any)")):
            reader.rest, reader.skipped = ahead.rest, True
        elif not is_known:
            break
    return first


def _one(reader: Reader, actions: list[Attack]) -> Attack | None:
    for action in sorted(actions, key=lambda action: -len(action.name)):
        name = action.name.lower().replace("’", "'")
        if _takes(reader, name):
            return action
    # A Tail Stinger may be just `its stinger`.
    last_words = [action.name.lower().rpartition(" ")[2] for action in actions]
    for action, word in zip(actions, last_words, strict=True):
        tells_it_apart = action.to_hit and word != "attack" and last_words.count(word) == 1
        if tells_it_apart and _takes(reader, word):
            return action
    return None


def _takes(reader: Reader, name: str) -> bool:
    for form in (*plurals(name), name, name.removesuffix("s")):
        if reader.rest.startswith(form) and not reader.rest[len(form) :][:1].isalnum():
            reader.rest = reader.rest[len(form) :]
            return True
    return False
