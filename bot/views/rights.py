"""Who may give a command, as the help says it."""

from enum import StrEnum

from bot.text.spans import later


class By(StrEnum):
    ANYONE = later("anyone")
    OWNER = later("the owner, or the GM")
    GM = later("the GM")
    # These check for themselves, since it depends on the table.
    FIRST_COMER = later("the GM; anyone while there is none")
    DRAWER = later("the last to act, or the GM")
    AUTHOR = later("the GM; a player, for their own latest step if it rolled no dice")
    GM_OR_ADMIN = later("the GM, or a chat admin")
    ADMIN = later("a chat admin")
