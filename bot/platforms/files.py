"""How much of a file is fetched, by what it is wanted for."""

from bot.chat import IMPORT_BYTES, Want
from bot.features.maps import pictures
from bot.text.blocks import books
from bot.text.spans import Refusal
from rules import limits

BYTES = {Want.FILE: IMPORT_BYTES, Want.PICTURE: pictures.BYTES, Want.BOOK: limits.BOOK}


def too_big(want: Want) -> Refusal:
    if want is Want.FILE:
        return Refusal("An import is at most 1 MB.")
    return books.too_big() if want is Want.BOOK else pictures.too_heavy()
