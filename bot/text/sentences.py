"""Telling a sentence from a name. What is surely narration is left out, and a doubt is asked."""

import re

from bot.text import names, spellings
from bot.text.keywords import Word
from bot.text.spans import Refusal, clip
from bot.text.tokens import mask_quotes, tidy, unquote
from bot.text.vocabulary import pattern, pattern_anywhere

# In every language at any table: people narrate in their own.
_SUBJECT = re.compile(
    "i|he|she|it|they|we|you|there|я|он|она|оно|они|мы|вы|ты|это"
    "|yo|él|ella|ellos|ellas|ich|er|sie|es|wir"
)
_IN_NO_NAME = re.compile(
    f"{_SUBJECT.pattern}|is|are|was|were|am|has|have|his|her|its|their|him|them|me|my|your|into"
    "|through|towards|его|её|ее|их|свой|свою|своё|сквозь|через|está|tiene|su|sus|se|hacia"
    "|ist|sind|hat|sich|ihr|ihre|ihren|sein|seine|seinen|durch"
)
_LINK = re.compile("an?|the|of|and|with|del?|la|el|los|las|von|der|die|das|des|und|из|и|с")
_ENDS = re.compile(r"""[.!?…。！？][\s"'“”‘’«»)*_~\u2600-\u27bf\U0001f000-\U0001faff\ufe0f]*$""")
_GOES_ON = re.compile(r"[^\W\d]{4}[.!?…] \S+ [^\W\d]")
_VERB = re.compile(
    r" [a-z]+[^\Wsuoi]s (?:the|an?|in|out|up|down|at|back|forward|forth|away|to)\b"
    r"|^(?:The|An?) \w+ [a-z]+[^\Wsuoi]s$|^An? [a-z]+ [a-z]+ [a-z]"
    r"|^(?:Roll|Good luck|Here comes) [a-z]"
    r"| [а-яё]+(?:[аяуе]ет|[аяу]ют|тся|ходит)\b"
)
# What an encounter builder writes under its list.
_TALLY = re.compile(
    r"(?:(?:total|adjusted|xp|each|per player)\b[\s:]*)*"
    r"|(?:difficulty|treasure|loot)\s*:.*"
    r"|[\d,. ]+(?:[gsce]p|px|exp|experience(?: points)?|опыта|de experiencia|erfahrungspunkte)",
    re.I,
)


def less_narration(text: str, own_lines: int = 1, ask: bool = True) -> str:
    """Without the sentences that follow a command's own lines."""
    lines = text.splitlines()
    kept = lines[:own_lines]
    for line in lines[own_lines:]:
        typed = tidy(line)
        if not _reads_as_one(typed) or names.stray(typed):
            kept.append(line)
        elif not _is_surely_one(typed) or _may_be_meant_for_us(typed):
            if ask:
                raise _which(typed)
            kept.append(line)
    return text if len(kept) == len(lines) else "\n".join(kept)


def is_a_tally(line: str) -> bool:
    """`100 XP`, which is no hundred of anything."""
    return bool(_TALLY.fullmatch(spellings.less_ratings(f" {tidy(line)}").strip(" .")))


def must_be_a_name(text: str) -> None:
    plain = mask_quotes(tidy(text))
    if _has_grammar(plain) or (_small_words(plain) and _is_punctuated(plain)):
        raise _which(text)


def must_be_a_persons(name: str) -> None:
    """For a further character in a list, where `a tall elf` may describe the one before."""
    if _small_words(name):
        raise _which(name)


def _reads_as_one(line: str) -> bool:
    if _is_spoken(line):
        return True
    plain = mask_quotes(line)
    small = _small_words(plain)
    if small and _is_punctuated(plain):
        return True
    return _has_grammar(plain) or bool(_VERB.search(plain)) or (len(small) > 3 and "," not in plain)


def _is_surely_one(line: str) -> bool:
    """`Giant fire beetle.` may be the last of a list."""
    is_long = len(_small_words(line)) > 3 and "," not in line
    return _is_spoken(line) or _has_grammar(line) or (is_long and bool(_ENDS.search(line)))


def _is_spoken(line: str) -> bool:
    """A cry, or a whole sentence in quotes."""
    end = _ENDS.search(line)
    return bool(end) and ("." not in line[-3:] or (unquote(line) != line and " " in line))


def _may_be_meant_for_us(line: str) -> bool:
    """Passing over `It is hidden.` or `It lasts two rounds.` would give a wrong result."""
    ours = f"{pattern_anywhere(Word.HIDDEN)}|{pattern(Word.ROUNDS, Word.UNTIL)}"
    return bool(re.search(rf"\d|(?<!\w)(?:{ours})(?!\w)", line, re.I))


def _has_grammar(text: str) -> bool:
    first = re.search(r"[^\W\d_]+", text)
    small = _small_words(text)
    opens_with_a_subject = bool(first and _SUBJECT.fullmatch(first[0].lower()))
    return bool(small) and (opens_with_a_subject or any(map(_IN_NO_NAME.fullmatch, small)))


def _is_punctuated(text: str) -> bool:
    return bool(_ENDS.search(text) or _GOES_ON.search(text))


def _small_words(text: str) -> list[str]:
    """After the first, those in lower case, less the few that link the parts of a name."""
    found = re.findall(r"[^\W_]+(?:['’`-][^\W_]+)*", text)[1:]
    return [
        word for word in found if word[0].islower() and word.islower() and not _LINK.fullmatch(word)
    ]


def _which(text: str) -> Refusal:
    return Refusal(
        "Is “{text}” a name, or narration? Put a name in quotes, and narration before the command.",
        text=clip(tidy(text), 60),
    )
