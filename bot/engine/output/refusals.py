"""The rules' objections, in words."""

from bot.engine.play import situation
from bot.systems import WORDINGS, wording
from bot.text import phrases
from bot.text.spans import N_, Text, say
from rules import counters, limits
from rules.creatures import Life
from rules.fight import Fight
from rules.refusals import Reason, Refused, Why

_REASONS: dict[Reason, str] = {
    Why.NOT_NOW: N_("Not now. {now}"),
    Why.NOT_IN_THIS_SYSTEM: N_("{system} has no such move. /rules says how it goes."),
    Why.NO_ONE_TO_ACT: N_("No one could take a turn. Add someone with /join or /foe first."),
    Why.NOT_STANDING: N_("{who} cannot act: away, until /back."),
    Why.NOT_UP: N_("It is not the turn of {who}. {now}"),
    Why.NOT_ACTING: N_("It is not the turn of {who}. {now}"),
    Why.HAS_ACTED: N_("{who} already acted this round. {now}"),
    Why.NOT_TOGETHER: N_("{who} do not act together. Name one turn’s worth."),
    Why.HAS_ROLLED: N_("{who} already rolled, and the roll stands."),
    Why.DOES_NOT_ROLL: N_("{who} has no roll to make. {now}"),
    Why.NOT_ON_A_D20: N_("A d20 shows 1 to 20. Where totals count, write one as =22."),
    Why.TOO_MANY_DICE: N_("That is more dice than this roll has. Give one number."),
    Why.TOO_MANY_NUMBERS: N_("That is more numbers than {who} can hold."),
    Why.TOO_MANY_COMBATANTS: N_("A fight holds at most {most} combatants."),
    Why.TOO_MANY_HIDDEN: N_("At most {most} foes can wait in hiding."),
    Why.TOO_MANY_COUNTERS: N_("A creature holds at most {most} counters."),
    Why.TOO_MANY_COUNTERS_IN_ALL: N_("Each side holds at most {most} counters."),
    Why.TOO_MANY_PCS: N_("A fight holds at most {most} PCs."),
    Why.TOO_MANY_KINDS: N_("A fight can see at most {most} kinds of foe."),
    Why.TOO_MANY_EFFECTS: N_("A fight holds at most {most} effects. /clear some."),
    Why.TOO_MANY_FOR_ODDS: N_("I work out exact odds for at most {most} entries."),
    **{why: template for style in WORDINGS.values() for why, template in style.refusals.items()},
}
_LIMITS: dict[Reason, int] = {
    Why.TOO_MANY_COMBATANTS: limits.COMBATANTS,
    Why.TOO_MANY_HIDDEN: limits.COMBATANTS,
    Why.TOO_MANY_COUNTERS: counters.A_CREATURE,
    Why.TOO_MANY_COUNTERS_IN_ALL: counters.A_SIDE,
    Why.TOO_MANY_PCS: limits.PCS,
    Why.TOO_MANY_KINDS: limits.KINDS,
    Why.TOO_MANY_EFFECTS: limits.EFFECTS,
    Why.TOO_MANY_FOR_ODDS: limits.ODDS_ENTRIES,
}
_FALLEN = {
    Life.DEAD: N_("{who} cannot act: dead."),
    Life.STABLE: N_("{who} cannot act: stable."),
}


def of(refused: Refused, fight: Fight) -> Text:
    template, who = _REASONS[refused.why], refused.who
    if refused.why is Why.NOT_STANDING and not who[0].away:
        template = _FALLEN.get(who[0].life, N_("{who} is out of the fight."))
    return say(
        template,
        who=phrases.names(who, 3),
        system=wording(fight).name,
        most=_LIMITS.get(refused.why),
        now=situation.now(fight) if "{now}" in template else "",
    )
