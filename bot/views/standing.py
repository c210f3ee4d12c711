"""Where the fight stands, in a sentence: for refusals and reminders."""

from copy import deepcopy

from bot.chat.text import Span, Text, moment, say
from bot.views import words
from fsm import runner
from fsm.chart import Phase, Trigger
from rules.creatures import Side
from rules.events import Rolled, RoundEnded
from rules.fight import Fight, Move


def now(fight: Fight) -> Text:
    phase = runner.phase(fight)
    if phase is Phase.OVER:
        return say("No fight is running. /fight opens one.")
    if phase is Phase.SETUP:
        return say("The fight has not begun. The GM starts it with /begin.")
    if phase is Phase.ROUND_END:
        return say("The round is over. The GM goes on with /next, or stops with /end.")
    rollers = words.names(runner.rollers(fight), 4) or "the GM"
    if phase is Phase.SEIZE:
        return say("Waiting for {} to roll, with /seize.", rollers)
    if runner.expects(fight, Trigger.DRAW):
        return say("Waiting for {} to /draw.", rollers)
    if actors := fight.actors():
        acting = words.verb(actors, "is", "are")
        return say("{} {} acting.{}", words.names(actors, 4), acting, _what_follows(fight))
    if runner.state(fight).gm_decides:
        return say("The GM picks who goes: {}.", _up(fight))
    return say("Up now: {}.", _up(fight))


def reminder(icon: str, crowd: Text, fight: Fight, since: float) -> Text:
    return say("{} {}: we have been waiting since {}. {}", icon, crowd, moment(since), now(fight))


def question(gms: list[Span], about: Text) -> Text:
    return say("{} {}: /kill or /stable?", about, words.crowd(gms) or "GM")


def _up(fight: Fight) -> str:
    return words.either([words.kin(kind) for kind in words.kinds(runner.up(fight))], 4)


def _what_follows(fight: Fight) -> str:
    """Found by ending the turn on a copy. Silent if that would tell how dice will fall."""
    later = deepcopy(fight)
    runner.fire(later, Trigger.DONE, Move(turn=later.now.acting))
    if any(isinstance(event, RoundEnded) for event in later.events):
        return " That ends the round."
    up = runner.up(later)
    if not up or any(isinstance(event, Rolled) for event in later.events):
        return ""
    if all(c.side is Side.FOES for c in up):
        return " The GM goes next."
    return f" {_up(later)} goes next."
