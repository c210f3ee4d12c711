"""The word `hidden`, however it is spelt or placed. A foe wrongly shown cannot be unseen."""

import re
from difflib import get_close_matches

from bot.common.caching import cache_of_words
from bot.text import vocabulary
from bot.text.keywords import Word
from bot.text.spans import Refusal, clip
from bot.text.tokens import MINUS, mask_quotes

_FORMS = vocabulary.forms_anywhere(Word.HIDDEN)
_FLAG = vocabulary.pattern_anywhere(Word.HIDDEN)
_YES = vocabulary.pattern_anywhere(Word.YES, Word.ON)
_MARKS = rf"[{MINUS}#/!*_~(\[<{{]"
_DRESSED = rf"{_MARKS}{{0,3}}{_FLAG}(?: ?[=:] ?(?:{_YES}|1))?[*_~!.)\]>}}]{{0,3}}"
_FOR_ALL = re.compile(
    rf"\A\s*{_DRESSED} ?(?:[:,\n]|[{MINUS}] )"
    rf"|(?:\n|\A[^\n]*?(?P<comma>[,;])) ?{_DRESSED}\s*\Z",
    re.I,
)
_FOR_ONE = re.compile(rf"(?:(?<![^\s,;])|(?=\(|--))(?:[{MINUS}] )?{_DRESSED}(?![^\s,;])", re.I)
# These may begin a name, as in Invisible Stalker, so they count only where a flag would stand.
_LIKE_IT = re.compile(
    r"hid(?:e|es|ing)?|secret(?:ly|[oa]s?)?|invisibles?|unseen|stealth(?:ed|y)?|conceal(?:ed)?"
    r"|lurking|unrevealed|private|скр[ыо]\w*|спрят\w*|невидим(?:[аы]|ый|ая|ые)?|тайно|секретно?"
    r"|ocultar|esconder|versteck\w*|verborgen\w*|verbergen|unsichtbar|geheim|heimlich",
    re.I,
)
_IS_OFF = re.compile(r": ?false\b", re.I)
_WORD = re.compile(r"[^\W\d_]+")
_ENDS_A_NAME = re.compile(r"[^\w\n]*(?:$|[,;:\n]|\d|(?:x|hp|ac) ?[=\d])", re.I)


def for_all(text: str, is_a_list: bool) -> tuple[str, bool]:
    """Takes off a flag that stands by itself, before all the foes or after them."""
    found = _FOR_ALL.search(mask_quotes(text))
    if not found or (found["comma"] and not is_a_list):
        return text, False
    start = found.start("comma") if found["comma"] else found.start()
    return text[:start] + text[found.end() :], True


def respelt(text: str) -> str:
    """`--hidden`, `hidden=yes` and `скрыт`, each as plain `hidden`."""
    for found in reversed(list(_FOR_ONE.finditer(mask_quotes(text)))):
        may_be_a_name = found[0].istitle() and found[0].isalpha()
        if not may_be_a_name or _ENDS_A_NAME.match(text, found.end()):
            text = f"{text[: found.start()]} hidden{text[found.end() :]}"
    return text


def hints(text: str) -> list[str]:
    """The words outside quotes that are the flag, or may have been meant for it."""
    masked = mask_quotes(text)
    return [word[0] for word in _WORD.finditer(masked) if _is_a_hint(masked, word)]


def must_be_clear(text: str, hidden: list[bool]) -> None:
    """Ask, if someone would be shown although a hint has hidden no one, or may be for them too."""
    if all(hidden) or not (found := hints(text)):
        return
    leads = text.lstrip().startswith(found[0]) and "\n" not in text.strip()
    if len(found) > sum(hidden) or (leads and len(found) == 1):
        raise Refusal(
            "Does “{word}” hide someone? I added no one. Put `hidden` after each foe to hide, or "
            "`hidden:` before them all. A name in quotes is only a name.",
            word=clip(next((word for word in found if word != "hidden"), found[0]), 30),
        )


def _is_a_hint(text: str, found: re.Match[str]) -> bool:
    is_armour = found[0].lower() == "hide" and re.search(r"\d ?\($", text[: found.start()][-3:])
    if is_armour or _IS_OFF.match(text, found.end()):
        return False
    word, before = found[0].lower(), text[max(0, found.start() - 2) : found.start()]
    is_last = _ENDS_A_NAME.match(text, found.end())
    if _LIKE_IT.fullmatch(word) and word not in _FORMS:
        return bool(is_last or before == "--")
    if found[0].istitle() and not is_last and re.fullmatch(r"[^\W\d] ", before):
        # The Hidden One
        return False
    return _is_nearly_the_flag(word)


@cache_of_words(256)
def _is_nearly_the_flag(word: str) -> bool:
    near = [form for form in _FORMS if form[0] == word[0] and abs(len(form) - len(word)) < 2]
    return bool(get_close_matches(word, near, 1, 0.81))
