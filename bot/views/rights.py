"""Who may give a command, as the help says it."""

from enum import StrEnum

from bot.text.spans import N_


class By(StrEnum):
    ANYONE = N_("anyone")
    OWNER = N_("the owner, or the GM")
    GM = N_("the GM")
    # These check for themselves, since it depends on the table.
    FIRST_COMER = N_("the GM; anyone while there is none")
    TRUSTED = N_("the GM; under trust=on, a player too")
    DRAWER = N_("the last to act, or the GM")
    AUTHOR = N_("the GM; a player, for their own latest step if it rolled no dice")
    GM_OR_ADMIN = N_("the GM, or a chat admin")
    ADMIN = N_("a chat admin")
