"""The rolls of the dying, in words."""

from bot.text.dice import wording
from bot.text.spans import Text, join, say, say_n
from bot.views import news, stats
from bot.views.news import Line
from rules import dice, dying
from rules.creatures import Life


@news.of.register
def _timer_set(event: dying.TimerSet) -> Line:
    roll, who = f"1d4 ({event.die})", event.who.name
    left = say_n("{n} round left", "{n} rounds left", event.rounds)
    if event.bonus is not None:
        roll += f" {'−' if event.bonus < 0 else '+'} {abs(event.bonus)}"
    told = [say("🩸 {} {}: {}.", who, roll, left)]
    if event.bonus is None:
        typed = say("`/hp {who} saves con+2`", who=who)
        told.append(say("That is 1d4 alone: I have no Con bonus, as in {example}.", example=typed))
    return Line(join(told, " "), roll=True)


@news.of.register
def _death_roll(event: dying.DeathRoll) -> Line:
    roll = wording.working(event.thrown)
    roll += f" = {dice.total(event.thrown)}" if event.thrown[1:] else ""
    told = say("🎲 *{}* {}: {}", event.who.name, roll, _outcome(event))
    return Line(told, roll=True)


def _outcome(event: dying.DeathRoll) -> Text:
    if event.life is Life.WELL:
        return say("a natural 20! Back up, with 1 hit point.")
    if event.life is Life.STABLE:
        return say("a third success. Stable.")
    if event.passed is None:
        return say("still down.")
    tally = stats.death_saves(event.tally)
    if event.passed:
        return say("a success ({tally}).", tally=tally)
    if event.thrown[0].value == 1:
        return say("a natural 1, so two failures ({tally}).", tally=tally)
    return say("a failure ({tally}).", tally=tally)


@news.of.register
def _hurt_while_down(event: dying.HurtWhileDown) -> Line:
    tally = stats.death_saves(event.tally)
    return Line(say("🩸 {who} is hurt while down ({tally}).", who=event.who.name, tally=tally))


@news.of.register
def _at_deaths_door(event: dying.AtDeathsDoor) -> Line:
    who = event.who.name
    if event.outright:
        told = say("🩸 {who} took enough damage to die outright.", who=who)
    else:
        told = say("🩸 {who} has three failed death saves.", who=who)
    return Line(told, live=False, asks_gm=True)
