"""One folder for each feature. Importing it declares its commands and menu pages."""

from bot.features import (
    absences,
    attacks,
    counters,
    declarations,
    dice,
    effects,
    health,
    help,
    log,
    maps,
    monsters,
    pace,
    reactions,
    roster,
    setup,
    status,
    tables,
    transfer,
    turns,
    undo,
)
