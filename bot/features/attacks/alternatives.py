"""Targets that are settled when the attack is made: `Wolf or Ogre`, `any`, `any Goblin`."""

import re

from bot.engine.scene import Scene
from bot.engine.then import keys
from bot.engine.who import naming
from bot.text.keywords import Word
from bot.text.spans import Refusal
from bot.text.tokens import mask_quotes, tidy
from bot.text.vocabulary import means, pattern
from rules import limits
from rules.actions import FirstStanding
from rules.creatures import Creature


def read(scene: Scene, text: str) -> FirstStanding | None:
    """An exact name beats a keyword, and a keyword beats a prefix."""
    *firsts, last = parts = _parts(scene, tidy(text))
    if any(_after_any(scene, part) is not None for part in firsts):
        raise Refusal("“Any” goes last, as in `/hit Wolf or any`.")
    if (among := _after_any(scene, last)) is not None:
        return FirstStanding(keys(_named(scene, firsts)), True, keys(_named(scene, [among])))
    return FirstStanding(keys(_named(scene, parts))) if firsts else None


def _parts(scene: Scene, text: str) -> list[str]:
    link, masked = re.compile(rf",? {pattern(Word.OR)} ", re.I), mask_quotes(text)
    if not link.search(masked):
        return [text]
    for kind in {c.kind for c in scene.fight.present() if link.search(c.kind)}:
        masked = re.sub(re.escape(kind), lambda name: "_" * len(name[0]), masked, flags=re.I)
    edges = [0, *(at for found in link.finditer(masked) for at in found.span()), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _after_any(scene: Scene, part: str) -> str | None:
    """What follows that word, if the part begins with it."""
    found = re.fullmatch(rf"{pattern(Word.ANY)}(?: (.+))?", part, re.I)
    if (
        not found
        or naming.is_a_name(scene, part)
        or naming.is_a_name(scene, part.rstrip("0123456789 "))
    ):
        return None
    return "" if means(part, Word.ANY) else found[1] or ""


def _named(scene: Scene, parts: list[str]) -> list[Creature]:
    """A kind's name means each of it in turn."""
    picks = naming.picks(scene, ", ".join(parts)) if any(parts) else []
    named = list(dict.fromkeys(c for pick in picks for c in pick.creatures))
    if len(named) > limits.TARGETS:
        raise Refusal("Name at most {most} to choose from, or say “any”.", most=limits.TARGETS)
    return named
