"""What players must not read in a /hp."""

import re

from bot.engine.input.secrets import is_the_party, numbers_in
from bot.engine.scene import Scene
from bot.text import traits
from bot.text.keywords import Word
from bot.text.tokens import SIGN
from bot.text.vocabulary import pattern_anywhere

_SETS = re.compile(rf"=|(?<!\w)(?:{pattern_anywhere(Word.AC, Word.TEMP)}|max)(?![^\W\d])", re.I)


def of_hit_points(scene: Scene, text: str) -> set[str]:
    """Damage and healing are no secret, but what a foe's numbers are set to is."""
    if lists := traits.spans(text):
        who = re.split(_SETS, text[: lists[0][0]], maxsplit=1)[0]
        typed = traits.values_in(text) | numbers_in(text[len(who) :])
        return set() if is_the_party(scene, who.rstrip(", ")) else typed
    if not _SETS.search(text):
        return set()
    who = re.split(rf"\s{SIGN}\d|{_SETS.pattern}", text, maxsplit=1, flags=re.I)[0]
    return set() if is_the_party(scene, who) else numbers_in(text[len(who) :])
