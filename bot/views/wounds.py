"""How creatures fare, as players may know it."""

from bot.text import phrases
from bot.text.spans import phrase
from bot.views import roster
from rules.creatures import Creature, Life


def states(creatures: list[Creature]) -> str:
    """`Ogre (bloodied) and Mira (7/12 hp)`"""
    alike: dict[str, list[Creature]] = {}
    for c in creatures:
        state = phrase("dead") if c.life is Life.DEAD else roster.condition(c).strip(" 🍀()")
        alike.setdefault(state or phrase("unhurt"), []).append(c)
    return phrases.listing([f"{phrases.names(kin, 4)} ({state})" for state, kin in alike.items()])
