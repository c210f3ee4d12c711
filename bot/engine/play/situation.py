"""Where the fight stands, in a sentence: for refusals and reminders."""

from copy import deepcopy

from bot.systems import wording
from bot.text import phrases
from bot.text.spans import Span, Text, join, moment, phrase, say, say_n
from fsm import runner
from fsm.chart import Phase, Trigger
from rules.creatures import Side
from rules.events import Rolled, RoundEnded
from rules.fight import Fight, Move


def now(fight: Fight) -> Text:
    fight = fight.without_dice()
    phase, wait = runner.phase(fight), runner.wait(fight)
    if phase is Phase.OVER:
        return say("No fight is running. /fight opens one.")
    if phase is Phase.SETUP:
        return say("The fight has not begun. The GM starts it with /begin.")
    if phase is Phase.ROUND_END:
        return say("The round is over. The GM goes on with /next, or stops with /end.")
    if wait.is_for_a_chore:
        awaited = phrases.names(wait.who(fight), 4) or phrase("the GM")
        return say(wording(fight).ask(fight).waiting, who=awaited)
    if wait.side_by_side and len(up := runner.up(fight)) > 1:
        return say("Up now, side by side: {who}.", who=phrases.names(up, 4))
    if actors := fight.actors():
        who = phrases.names(actors, 4)
        acting = say_n("{who} is acting.", "{who} are acting.", len(actors), who=who)
        return join(filter(None, (acting, _what_follows(fight))), " ")
    if wait.gm_decides:
        return say("The GM picks who goes: {who}.", who=_up(fight))
    return say("Up now: {who}.", who=_up(fight))


def reminder(icon: str, crowd: Text, fight: Fight, since: float) -> Text:
    return say(
        "{icon} {who}: we have been waiting since {time}. {now}",
        icon=icon,
        who=crowd,
        time=moment(since),
        now=now(fight),
    )


def question(gms: list[Span], about: Text) -> Text:
    return say("{news} {gm}: /kill or /stable?", news=about, gm=phrases.crowd(gms) or phrase("GM"))


def _up(fight: Fight) -> str:
    return phrases.either([phrases.kin(kind) for kind in phrases.kinds(runner.up(fight))], 4)


def _what_follows(fight: Fight) -> Text:
    """Found by ending the turn on a copy. Silent if that would hang on dice."""
    later = deepcopy(fight)
    runner.fire(later, Trigger.DONE, Move(turn=later.current_round.acting))
    if any(isinstance(event, RoundEnded) for event in later.events):
        return say("That ends the round.")
    up = runner.up(later)
    if not up or any(isinstance(event, Rolled) for event in later.events):
        return []
    if all(c.side is Side.FOES for c in up):
        return say("The GM goes next.")
    return say("{who} goes next.", who=_up(later))
