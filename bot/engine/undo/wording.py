"""What undo and redo say."""

from typing import NamedTuple

from bot.text.spans import later


class Wording(NamedTuple):
    done: str
    done_bare: str
    nothing: str
    too_late: str
    before_you: str
    not_yours: str
    rolled: str
    as_gm: str
    played_for_others: str


UNDO = Wording(
    later("↩ Undone: {what}"),
    later("↩ Undone."),
    later("There is nothing to undo."),
    later("What you declared has been played or dropped since, so there is nothing to undo."),
    later("That step is from before you were GM, so you cannot undo it."),
    later("The latest step is not yours, so only the GM can undo it."),
    later("Dice were rolled in that step, so only the GM can undo it."),
    later("You took that step as GM, so only the GM can undo it."),
    later("That step played someone else’s declared turn, so only the GM can undo it."),
)
REDO = Wording(
    later("↪ Redone: {what}"),
    later("↪ Redone."),
    later("There is nothing to redo."),
    later("What you declared has changed since, so there is nothing to redo."),
    later("That step is from before you were GM, so you cannot redo it."),
    later("The latest step is not yours, so only the GM can redo it."),
    later("Dice were rolled in that step, so only the GM can redo it."),
    later("You took that step as GM, so only the GM can redo it."),
    later("That step played someone else’s declared turn, so only the GM can redo it."),
)
