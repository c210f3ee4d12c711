"""What players must not read in a /count: a foe's counters, even by name."""

import re

from bot.engine.input.secrets import is_the_party, words_in
from bot.engine.scene import Scene
from bot.text.tokens import at_colon
from rules.creatures import Side


def of_counters(scene: Scene, text: str) -> set[str]:
    who, rest = at_colon(text)
    if rest:
        return set() if is_the_party(scene, who) else words_in(rest) - {"refill", "fade"}
    for foe in scene.fight.present(Side.FOES):
        if who.lower().startswith(foe.kind.lower()):
            rest = who[len(foe.kind) :]
            return words_in(rest) if re.search(r"[^\W\d] \S*\d", rest) else set()
    return set()
