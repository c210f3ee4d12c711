"""Whom a /reveal names. In the group, no answer to it tells what is hidden."""

import re
from copy import copy

from bot.engine.scene import Scene
from bot.text import phrases, who
from bot.text.confusables import loose
from bot.text.keywords import Word
from bot.text.spans import PRIVATE_CHAT, Refusal
from bot.text.tokens import tidy
from bot.text.vocabulary import means, pattern
from rules.creatures import Creature


def find(scene: Scene, text: str) -> list[Creature]:
    lurking, typed = scene.table.screen.lurking(), tidy(text)
    if not any(loose(c.kind) == loose(typed) for c in lurking):
        typed = re.sub(rf"^{pattern(Word.HIDDEN)} ", "", typed, flags=re.I)
    # Whether a bare /reveal works would tell the group how many kinds there are.
    if not typed and not scene.input.private:
        raise Refusal("Say who, or `/reveal all`.")
    try:
        if not lurking:
            raise Refusal("No foe is hidden.")
        if means(typed, Word.ALL) or (not typed and len(phrases.kinds(lurking)) == 1):
            return lurking
        return _named(typed, lurking)
    except Refusal:
        if scene.input.private:
            raise
        raise Refusal(
            "I can reveal nothing by that name. /status in {chat} lists them.", chat=PRIVATE_CHAT
        ) from None


def _named(typed: str, lurking: list[Creature]) -> list[Creature]:
    """By their numbers; or where those are gone, `Goblin 1-2` is the first two who are left."""
    try:
        found = who.picks(typed, lurking)
    except who.Unknown:
        recounted = [copy(foe) for foe in lurking]
        for kin in phrases.kinds(recounted):
            for number, foe in enumerate(kin, 1):
                foe.number = number
        found = who.picks(typed, recounted)
    ids = {foe.id for pick in found for foe in pick.creatures}
    return [foe for foe in lurking if foe.id in ids]
