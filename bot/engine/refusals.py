"""The rules' objections, in words."""

from bot.engine import standing
from bot.systems import WORDINGS, wording
from bot.text import phrases
from bot.text.spans import Text, later, say
from rules import limits
from rules.creatures import Life
from rules.fight import Fight
from rules.refusals import Reason, Refused, Why

_REASONS: dict[Reason, str] = {
    Why.NOT_NOW: later("Not now. {now}"),
    Why.NOT_IN_THIS_SYSTEM: later("{system} has no such move. /rules says how it goes."),
    Why.NO_ONE_TO_ACT: later("No one could take a turn. Add someone with /join or /foe first."),
    Why.NOT_STANDING: later("{who} cannot act: away, until /back."),
    Why.NOT_UP: later("It is not the turn of {who}. {now}"),
    Why.NOT_ACTING: later("It is not the turn of {who}. {now}"),
    Why.HAS_ACTED: later("{who} already acted this round. {now}"),
    Why.NOT_TOGETHER: later("{who} do not act together. Name one turn’s worth."),
    Why.HAS_ROLLED: later("{who} already rolled, and the roll stands."),
    Why.DOES_NOT_ROLL: later("{who} has no roll to make. {now}"),
    Why.NOT_ON_A_D20: later("A d20 shows 1 to 20. Where totals count, write one as =22."),
    Why.TOO_MANY_DICE: later("That is more dice than this roll has. Give one number."),
    Why.TOO_MANY_NUMBERS: later("That is more numbers than {who} can hold."),
    Why.TOO_MANY_COMBATANTS: later("A fight holds at most {most} combatants."),
    Why.TOO_MANY_PCS: later("A fight holds at most {most} PCs."),
    Why.TOO_MANY_KINDS: later("A fight can see at most {most} kinds of foe."),
    Why.TOO_MANY_EFFECTS: later("A fight holds at most {most} effects. /clear some."),
    Why.TOO_MANY_FOR_ODDS: later("I work out exact odds for at most {most} entries."),
    **{why: template for style in WORDINGS.values() for why, template in style.refusals.items()},
}
_LIMITS: dict[Reason, int] = {
    Why.TOO_MANY_COMBATANTS: limits.COMBATANTS,
    Why.TOO_MANY_PCS: limits.PCS,
    Why.TOO_MANY_KINDS: limits.KINDS,
    Why.TOO_MANY_EFFECTS: limits.EFFECTS,
    Why.TOO_MANY_FOR_ODDS: limits.ODDS_ENTRIES,
}
_FALLEN = {
    Life.DEAD: later("{who} cannot act: dead."),
    Life.STABLE: later("{who} cannot act: stable."),
}


def of(refused: Refused, fight: Fight) -> Text:
    template, who = _REASONS[refused.why], refused.who
    if refused.why is Why.NOT_STANDING and not who[0].away:
        template = _FALLEN.get(who[0].life, later("{who} is out of the fight."))
    return say(
        template,
        who=phrases.names(who, 3),
        system=wording(fight).name,
        most=_LIMITS.get(refused.why),
        now=standing.now(fight) if "{now}" in template else "",
    )
