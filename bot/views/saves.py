"""A saving throw's dice, as players may see them."""

from bot.text import abilities, phrases
from bot.text.dice import wording
from bot.text.spans import PRIVATE_CHAT, Text, say
from rules import dice
from rules.creatures import Side
from rules.saves import Saved


def roll(saved: Saved) -> str:
    """`12+3 = 15`. Of a foe's, only the dice that count: its bonus is secret."""
    d20, *others = saved.thrown
    shown = str(d20.kept[0])
    if len(d20.faces) > 1 and saved.who.side is Side.PARTY:
        shown = wording.faces(d20)
    shown += "".join(f"{phrases.signed(one.value)} [{one.term.label}]" for one in others)
    if saved.bonus is None or saved.who.side is Side.FOES:
        return shown
    return f"{shown}{phrases.signed(saved.bonus)} = {dice.total(saved.thrown) + saved.bonus}"


def how_to_give(rolls: list[Saved]) -> list[Text]:
    unknown = next((s for s in rolls if s.bonus is None and not s.who.hidden), None)
    if not unknown:
        return []
    ability = abilities.name(unknown.ability).lower()
    typed = say("`/hp {who} saves {ability}+2`", who=unknown.who.name, ability=ability)
    if unknown.who.side is Side.PARTY:
        return [say("I settle a save once I have its bonus, as in {example}.", example=typed)]
    return [
        say(
            "I settle a save once I have its bonus, as in {example}, in {chat}.",
            example=typed,
            chat=PRIVATE_CHAT,
        )
    ]
