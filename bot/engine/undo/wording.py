"""What undo and redo say."""

from typing import NamedTuple

from bot.text.spans import N_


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
    N_("↩ Undone: {what}"),
    N_("↩ Undone."),
    N_("There is nothing to undo."),
    N_("What you declared has been played or dropped since, so there is nothing to undo."),
    N_("That step is from before you were GM, so you cannot undo it."),
    N_("The latest step is not yours, so only the GM can undo it."),
    N_("Dice were rolled in that step, so only the GM can undo it."),
    N_("You took that step as GM, so only the GM can undo it."),
    N_("That step played someone else’s declared turn, so only the GM can undo it."),
)
REDO = Wording(
    N_("↪ Redone: {what}"),
    N_("↪ Redone."),
    N_("There is nothing to redo."),
    N_("What you declared has changed since, so there is nothing to redo."),
    N_("That step is from before you were GM, so you cannot redo it."),
    N_("The latest step is not yours, so only the GM can redo it."),
    N_("Dice were rolled in that step, so only the GM can redo it."),
    N_("You took that step as GM, so only the GM can redo it."),
    N_("That step played someone else’s declared turn, so only the GM can redo it."),
)
