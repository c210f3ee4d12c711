"""What came of a book."""

from bot.features.monsters.bestiary import Added
from bot.text import phrases
from bot.text.blocks.books import Book
from bot.text.spans import N_, Text, clip, fit, join, say
from bot.views import blocks

_NAMED = 30
_IN_FULL = 3


def of_a_book(book: Book, added: Added) -> Text:
    lines = [say("📖 Added to your bestiary: {count}.", count=len(added.new))]
    if added.known:
        lines.append(say("Already there, just the same: {count}.", count=len(added.known)))
    if added.doubled:
        names = phrases.listing(added.doubled, most=_NAMED)
        lines.append(say("Here twice, so I took the first: {names}.", names=names))
    actions = [action for block in book.blocks for action in block.stats.attacks]
    counts = {
        "read": len(actions),
        "more": sum(action.more for action in actions),
        "left": sum(len(block.unread) for block in book.blocks),
    }
    tally = N_(
        "Actions read: {read}. With more to them: {more}. Left to you: {left}. "
        "`/bestiary` and a name shows which."
    )
    if len(book.blocks) <= _IN_FULL:
        lines += map(blocks.whole, book.blocks)
    else:
        lines.append(say(tally, **counts))
    if book.unread:
        lines.append(say("⚠️ Could not be read: {count}.", count=len(book.unread)))
        lines += fit([say("• {}: {}", name, clip(why, 150)) for name, why in book.unread], 6000)
    return join(lines)
