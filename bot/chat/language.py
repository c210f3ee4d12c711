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

__all__: list[str] = []

ENGLISH = "en"
# Each by its own name.
LANGUAGES = {ENGLISH: "English", "ru": "Русский", "es": "Español", "de": "Deutsch"}

_spoken = ContextVar("language", default=ENGLISH)
current = _spoken.get


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def nearest(tag: str) -> str:
    """Ours for an IETF tag such as `de-AT`, or else English."""
    code = tag.partition("-")[0].lower()
    return code if code in LANGUAGES else ENGLISH


@cache
def catalogue(language: str) -> NullTranslations:
    """Compiled as it is first needed, so that there is no step between a clone and a game."""
    source = files("bot.chat") / "locale" / f"{language}.po"
    if not source.is_file():
        return NullTranslations()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = BytesIO()
    with source.open("rb") as file:
        write_mo(compiled, read_po(file))
    compiled.seek(0)
    return GNUTranslations(compiled)
