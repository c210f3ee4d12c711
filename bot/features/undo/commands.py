"""/undo and /redo. The engine keeps the steps."""

import re

from bot.engine import catalog
from bot.engine.catalog import Theme, Where
from bot.engine.scene import Scene
from bot.engine.then import Then
from bot.engine.undo import history
from bot.text.spans import Refusal
from bot.text.tokens import tidy
from bot.views.rights import By

STEPS_AT_ONCE = 10


@catalog.command(
    "undo [N]",
    "Take back the last step",
    "Up to 50 steps, 10 at once, across rounds and /end. A roll made again falls the same way.",
    by=By.AUTHOR,
    where=Where.ALONE,
    listed=(Theme.CORE, 110),
)
def undo(scene: Scene, text: str) -> Then:
    return history.undo(scene, _steps(text))


@catalog.command(
    "redo [N]", "Take back an undo", by=By.AUTHOR, where=Where.ALONE, listed=(Theme.CORE, 120)
)
def redo(scene: Scene, text: str) -> Then:
    return history.redo(scene, _steps(text))


def _steps(text: str) -> int:
    typed = tidy(text.partition("\n")[0]) or "1"
    found = re.fullmatch(r"[xх×]?([0-9]{1,2})", typed, re.I)
    if not found or not 1 <= int(found[1]) <= STEPS_AT_ONCE:
        raise Refusal(
            "Give a number of steps from 1 to {most}, as in `/undo 3`.", most=STEPS_AT_ONCE
        )
    return int(found[1])
