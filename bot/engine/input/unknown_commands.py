"""What to say to a command that we do not have."""

from difflib import get_close_matches

from bot.engine.catalog import COMMANDS, Trait, has_trait
from bot.text import slips
from bot.text.message import ParsedCommand
from bot.text.spans import Refusal, clip, command, example
from bot.text.tokens import tidy

# Longer than this, what followed the name is not worth repeating.
_ECHO = 60


def unknown(order: ParsedCommand) -> Refusal:
    if spelling := slips.respelt(order.name, order.text):
        return Refusal("Here that is {command}.", command=example(spelling))
    if ours := slips.habit(order.name, order.text):
        if ours in COMMANDS and COMMANDS[ours].for_a_habit:
            return Refusal(COMMANDS[ours].for_a_habit)
        return Refusal("Here that is {command}.", command=example(ours))
    typed = clip(order.name, 30)
    near = slips.near_miss(typed, COMMANDS) or next(
        iter(get_close_matches(typed, COMMANDS, 1)), None
    )
    if not near:
        return Refusal("I have no command “{typed}”. /help lists them.", typed=typed)
    rest = tidy(order.text[:200].partition("\n")[0])
    if rest or has_trait(near, Trait.DRASTIC):
        # A tap would send it bare, or do harm on a guess of ours.
        meant = example(f"{near} {rest}".strip() if len(rest) <= _ECHO else near)
    else:
        meant = command(near)
    return Refusal("I have no command “{typed}”. Did you mean {meant}?", typed=typed, meant=meant)
