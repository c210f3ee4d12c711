"""A book on standard input, in a language's words, becomes its `Book` as JSON."""

import os
import sys

import msgspec

from bot.text.blocks import books
from bot.text.language import speaking

if __name__ == "__main__":
    # The chats come first.
    os.nice(10)
    with speaking(sys.argv[1]):
        book = books.whole(sys.stdin.buffer.read().decode())
    sys.stdout.buffer.write(msgspec.json.encode(book))
