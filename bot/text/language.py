"""The language being spoken, and its catalogue.

It is set for a stretch of work, in a context variable, so one table's never reaches another's.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO

ENGLISH = "en"
# Each by its own name.
LANGUAGES = {ENGLISH: "English", "ru": "Русский", "es": "Español", "de": "Deutsch"}

_spoken = ContextVar("language", default=ENGLISH)
_zone = ContextVar("zone", default="")
current = _spoken.get
# For times that the platform cannot show in each reader's own. With none, UTC.
zone = _zone.get


@contextmanager
def speaking(language: str, timezone: str = "") -> Iterator[None]:
    spoken, by = _spoken.set(language or ENGLISH), _zone.set(timezone)
    try:
        yield
    finally:
        _spoken.reset(spoken)
        _zone.reset(by)


def speak(language: str, timezone: str) -> None:
    """Change over, for the rest of the `speaking` that encloses this."""
    _spoken.set(language)
    _zone.set(timezone)


def nearest(tag: str) -> str:
    """Ours for an IETF tag such as `de-AT`, or else English."""
    code = tag.partition("-")[0].lower()
    return code if code in LANGUAGES else ENGLISH


@cache
def catalogue(language: str) -> NullTranslations:
    """Compiled as it is first needed, so that there is no step between a clone and a game."""
    source = files("bot.text") / "locale" / f"{language}.po"
    if not source.is_file():
        return NullTranslations()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = BytesIO()
    with source.open("rb") as file:
        write_mo(compiled, read_po(file))
    compiled.seek(0)
    return GNUTranslations(compiled)
