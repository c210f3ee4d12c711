"""The rules' objections, in words."""

from bot.chat.text import Text, say
from bot.views import standing, words
from bot.views.systems import wording
from rules import limits
from rules.fight import Fight
from rules.refusals import Refused, Why

_REASONS = {
    Why.NOT_NOW: "Not now. {now}",
    Why.NOT_IN_THIS_SYSTEM: "{system} has no such move. /rules says how it goes.",
    Why.NO_ONE_TO_ACT: "No one could take a turn. Add someone with /join or /foe first.",
    Why.NOT_STANDING: "{who} cannot act: {state}.",
    Why.NOT_UP: "It is not the turn of {who}. {now}",
    Why.NOT_ACTING: "It is not the turn of {who}. {now}",
    Why.HAS_ACTED: "{who} already acted this round. {now}",
    Why.NOT_TOGETHER: "{who} do not act together. Name one turn’s worth.",
    Why.GM_PICKS: "It is a tie, and the GM picks who goes.",
    Why.HAS_ROLLED: "{who} already rolled, and the roll stands.",
    Why.HAS_PASSED: "{who} passed this round.",
    Why.DOES_NOT_ROLL: "{who} has no roll to make. {now}",
    Why.CANNOT_SUCCEED: "{who} cannot reach the DC, so there is no roll to make.",
    Why.NOT_A_SEIZER: "{who} has no seized place to give up. {now}",
    Why.NOT_ON_A_D20: "A d20 shows 1 to 20. Where totals count, write one as =22.",
    Why.NOT_ON_A_D6: "A d6 shows 1 to 6.",
    Why.TOO_MANY_DICE: "That is more dice than this roll has. Give one number.",
    Why.TWO_DIFFERENT_DICE: "With dice=2, give two different dice, as in /seize 17 4.",
    Why.TOO_MANY_NUMBERS: "That is more numbers than {who} can hold.",
    Why.TWICE_NEEDS_TWO_DICE: "twice=on gives a turn for each of two numbers, so it needs dice=2.",
    Why.NO_LUCK: "{who} has no luck token. The GM grants one with /luck give.",
    Why.NO_FAILED_CHECK: "{who} has no failed check to reroll. /luck next keeps it for the next.",
    Why.LUCK_STANDS: "{who} already rerolled this check, and the new roll stands.",
    Why.TOO_LATE_FOR_LUCK: "The first turn has begun. /luck next keeps it for the next check.",
    Why.TOO_MANY_COMBATANTS: f"A fight holds at most {limits.COMBATANTS} combatants.",
    Why.TOO_MANY_PCS: f"A fight holds at most {limits.PCS} PCs.",
    Why.TOO_MANY_KINDS: f"A fight can see at most {limits.KINDS} kinds of foe.",
    Why.TOO_MANY_EFFECTS: f"A fight holds at most {limits.EFFECTS} effects. /clear some.",
    Why.TOO_MANY_FOR_ODDS: f"I work out exact odds for at most {limits.ODDS_ENTRIES} entries.",
}


def of(refused: Refused, fight: Fight) -> Text:
    template, who = _REASONS[refused.why], refused.who
    values: dict[str, object] = {"{who}": words.names(who, 3), "{system}": wording(fight).name}
    if "{now}" in template:
        values["{now}"] = standing.now(fight)
    if "{state}" in template:
        values["{state}"] = say("away, until /back") if who[0].away else who[0].life
    used = sorted((key for key in values if key in template), key=template.index)
    for key in used:
        template = template.replace(key, "{}")
    return say(template, *(values[key] for key in used))
