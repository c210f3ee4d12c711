"""What to say to a command that we do not have."""

from collections.abc import Collection
from difflib import get_close_matches

from bot.text import slips
from bot.text.message import ParsedCommand
from bot.text.spans import N_, Refusal, clip, command, example
from bot.text.tokens import tidy

_INSTEAD = {
    "done": N_("Here /done ends your turn."),
    "fight": N_("Here /fight opens a fight."),
    "foe": N_("Here foes are added as in `/foe Ogre, Wolf x3`."),
    "join": N_("Here you join as in `/join Mira +3`."),
    "hp": N_("Here hit points change as in `/hp Ogre -7`."),
    "effect": N_("Here an effect is set as in `/effect Ogre: stunned 2`."),
    "roll": N_("Here you roll as in `/roll d20+5`."),
    "help": N_("I have no such command. /help shows mine."),
}
# Longer than this, what followed the name is not worth repeating.
_ECHO = 60


def unknown(order: ParsedCommand, known: Collection[str]) -> Refusal:
    if ours := slips.habit(order.name, order.text):
        if ours in _INSTEAD:
            return Refusal(_INSTEAD[ours])
        return Refusal("Here that is {command}.", command=example(ours))
    typed = clip(order.name, 30)
    near = slips.near_miss(typed, known) or next(iter(get_close_matches(typed, known, 1)), None)
    if not near:
        return Refusal("I have no command “{typed}”. /help lists them.", typed=typed)
    rest = tidy(order.text[:200].partition("\n")[0])
    if rest or near == "end":
        # A tap would send it bare, or end the fight on a guess of ours.
        meant = example(f"{near} {rest}".strip() if len(rest) <= _ECHO else near)
    else:
        meant = command(near)
    return Refusal("I have no command “{typed}”. Did you mean {meant}?", typed=typed, meant=meant)
