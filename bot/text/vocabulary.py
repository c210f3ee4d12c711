"""Recognising the keywords of a table's language, and the English ones, in what is typed."""

import re
from functools import cache

from bot.text import language
from bot.text.confusables import loose
from bot.text.keywords import FORMS, Word

_EVERY = "*"


def means(text: str, *words: Word) -> bool:
    return loose(text) in _meanings(words, language.current())


def pattern(*words: Word) -> str:
    """A group that matches any form of these words, given `re.I`."""
    return _pattern(words, language.current())


def pattern_anywhere(*words: Word) -> str:
    """The same in every language: a pasted stat block need not be in the table's."""
    return _pattern(words, _EVERY)


def forms_anywhere(word: Word) -> list[str]:
    return _forms((word,), _EVERY)


def number(text: str) -> int | None:
    """Two to ten, written out."""
    typed = loose(text)
    for tongue in _tongues(language.current()):
        if typed in (numbers := loose(FORMS[tongue][Word.NUMBERS]).split()):
            return numbers.index(typed) + 2
    return None


def inflects(typed: str, name: str) -> bool:
    """Whether they differ only in how their words end: гоблинов and Гоблин. Both are loose."""
    if typed[:2] != name[:2] or typed.count(" ") != name.count(" "):
        return False
    endings = _meanings((Word.ENDINGS,), language.current())

    def stems(word: str) -> set[str]:
        return {word, *(word.removesuffix(end) for end in endings if len(word) > len(end) + 1)}

    return all(stems(a) & stems(b) for a, b in zip(typed.split(), name.split(), strict=True))


def _tongues(code: str) -> list[str]:
    return [tongue for tongue in FORMS if code == _EVERY or tongue in ("en", code)]


def _forms(words: tuple[Word, ...], code: str) -> list[str]:
    return [
        form.replace("_", " ")
        for tongue in _tongues(code)
        for word in words
        for form in FORMS[tongue][word].split()
    ]


@cache
def _meanings(words: tuple[Word, ...], code: str) -> frozenset[str]:
    return frozenset(map(loose, _forms(words, code)))


@cache
def _pattern(words: tuple[Word, ...], code: str) -> str:
    def letter(c: str) -> str:
        return r"\s" if c == " " else re.escape(c) if loose(c) == c else f"[{c}{loose(c)}]"

    forms = sorted(set(_forms(words, code)), key=lambda form: (-len(form), form))
    return f"(?:{'|'.join(''.join(map(letter, form)) for form in forms)})"
