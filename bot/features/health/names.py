"""Telling the names in a command from the numbers that follow them."""

import re

from bot.engine.scene import Scene
from bot.engine.who import naming
from bot.text import who
from bot.text.confusables import loose
from rules.creatures import Creature, Life


def is_alive(creature: Creature) -> bool:
    return creature.life is not Life.DEAD


def names_someone(scene: Scene, text: str, loosely: bool = True) -> bool:
    if not text or not loosely:
        return naming.is_a_name(scene, text.rstrip("0123456789 "))
    try:
        return bool(naming.picks(scene, text, hidden=True))
    except who.Unknown:
        return False


def is_all_names(scene: Scene, text: str) -> bool:
    """`Goblin 1` is, but `Mira 1` and `Goblin 2 3` end in a number that no name needs."""
    if not names_someone(scene, text):
        return False
    if not re.search(r"[\s:]\d+$", text):
        return True
    last = naming.picks(scene, text, hidden=True)[-1].creatures[-1]
    if re.search(r"\d$", last.kind) and loose(text).endswith(loose(last.name)):
        return True
    is_numbered = last.number or any(c.number for c in scene.fight.present() if c.kind == last.kind)
    return bool(is_numbered) and not re.search(r"\d:? \d+$", text)
