"""Which language a table speaks, and by which zone it tells the time."""

from bot.chat import Input
from bot.engine.state import Table, Unreadable, load
from bot.text import language


def language_of(table: Table, input: Input) -> str:
    """Until its first fight, a table answers each person in their own."""
    chosen = table.game.settings.language or table.opened_in
    return chosen or (language.ENGLISH if table.fights else language.nearest(input.language))


def of_stored(stored: bytes | None, input: Input) -> str:
    """For what is said outside a step."""
    try:
        return language_of(load(stored), input)
    except Unreadable:
        return language.nearest(input.language)


def take_up(table: Table, input: Input) -> None:
    language.speak(language_of(table, input), table.game.settings.timezone)


def keep_the_openers(table: Table, input: Input) -> None:
    """Kept apart from the settings, so that undoing the first /fight does not lose it."""
    if not table.fights and (theirs := language.nearest(input.language)) != language.ENGLISH:
        table.opened_in = theirs
