"""“You Did What Last Round”, in words."""

from bot.chat.text import Text, later, say
from bot.views import news, words
from bot.views.public import Public
from bot.views.systems.base import Switch, Wording, by_entry, chances, ladder
from bot.views.systems.parts import Ask, Key, Verb
from fsm.chart import Trigger
from rules import entries
from rules.entries import RENUMBER
from rules.fight import Fight
from rules.refusals import Why
from rules.systems import match as rules
from rules.systems.match import DICE, MISS, NUMBERS, REPEAT, TIEBREAK, TIES, TWICE

MISSES_SHOWN = 12

_TIEBREAKS = {
    "sides": "players before foes",
    "rolloff": "by a d20 roll-off",
    "gm": "as the GM picks",
}


@news.of.register
def _drew(event: rules.Drew) -> news.Line:
    *misses, last = event.faces
    shown = [str(face) for face in misses[-MISSES_SHOWN:]]
    if len(misses) > MISSES_SHOWN:
        shown.insert(0, f"({len(misses) - MISSES_SHOWN} more misses)")
    run = "".join(f"{miss}… " for miss in shown)
    typed = " (typed)" * event.typed
    who = words.listing([words.names(entry) for entry in event.called])
    if not event.called:
        return news.rolled(say("🎲 {}{}: a miss.", last, typed))
    if not event.matched:
        return news.rolled(say("🎲 {}{}: a miss, so the highest goes: *{}*", last, typed, who))
    tie = "a tie, " if len(event.called) > 1 else ""
    return news.rolled(say("🎲 {}*{}*{}: {}*{}*!", run, last, typed, tie, who))


class Match(Wording):
    asks_for_rolls = later("roll for your number")
    asks = {
        "draw": Ask(
            "🎲",
            later("draw for who is next"),
            later("Waiting for {who} to /draw."),
            later("⏰ Time is up, so I roll."),
        )
    }
    settings = {
        "numbers": later("raw or modified: whether a number includes the modifier"),
        "renumber": later("off or on: new numbers every round"),
        "miss": later("reroll or highest: who goes when the die matches no one"),
        "repeat": later("off or on: whether those who have acted can be drawn again"),
        "dice": later("1 or 2: numbers for each entry"),
        "twice": later("off or on: with dice=2, a turn for each number"),
        "ties": later("all or one: how many of those on one number act"),
        "tiebreak": later("sides, rolloff or gm: who of the tied is first"),
    }
    keys = {Trigger.DRAW: Key(later("🎲 Draw"), "🎲", later("draw"))}
    verbs = (
        Verb(
            Trigger.DRAW,
            "[N]",
            later("Match: roll for who is next"),
            later("With a number, records one die of your own."),
            misused=later("/draw rolls for you, and `/draw 7` records your own die."),
            not_yours=later("The draw is not yours. {now}"),
        ),
    )
    refusals = {
        Why.GM_PICKS: later("It is a tie, and the GM picks who goes."),
        Why.TWO_DIFFERENT_DICE: later("With dice=2, give two different dice, as in `/seize 17 4`."),
        Why.TWICE_NEEDS_TWO_DICE: later(
            "twice=on gives a turn for each of two numbers, so it needs dice=2."
        ),
    }

    def rules(self, fight: Fight) -> list[str]:
        dice = "two different d20s" if DICE.of(fight) == "2" else "a d20"
        plus = " plus their modifier" if NUMBERS.of(fight) == "modified" else ""
        lines = [
            f"Everyone rolls {dice}{plus} as their number, "
            + ("anew each round." if RENUMBER.is_on(fight) else "and keeps it."),
            "The GM draws a d20, and whoever holds that number acts. They then draw for the next.",
            "On a miss, the highest who has not acted goes."
            if MISS.of(fight) == "highest"
            else "On a miss, the die is rolled again.",
            f"Of those on one number {'all act' if TIES.of(fight) == 'all' else 'only one acts'}, "
            f"{_TIEBREAKS[TIEBREAK.of(fight)]}.",
        ]
        if REPEAT.is_on(fight):
            lines.append(
                "Those who have acted can be drawn again. "
                "A round is as many turns as there are entries."
            )
        elif TWICE.is_on(fight):
            lines.append("Each of your numbers gives a turn, until everyone has acted once.")
        else:
            lines.append("Each acts once a round, and the last needs no draw.")
        return [*lines, "After “You Did What Last Round, Simple”."]

    def odds(self, fight: Fight) -> list[Text]:
        found = rules.chances_to_open(fight)
        if found is None:
            return [
                say(
                    "Until the numbers are rolled, one is as likely to be drawn as another. "
                    "Ask again then, or set them with /number."
                )
            ]
        if not any(chance for _, chance in found):
            return [say("Everyone has acted. Ask again when the next round opens.")]
        lines = chances("Chance to be up after the next draw", by_entry(found))
        if sum(chance for _, chance in found) > 1:
            lines.append(say("Each of those in a tie counts, so these add up to more than 100%."))
        return lines

    def subtitle(self, fight: Fight) -> str:
        count = rules.count_of_turns(fight)
        return f"turn {min(count, fight.now.turns + 1)} of {count}" if count and fight.round else ""

    def setup(self, fight: Fight) -> list[Switch]:
        return [self.switch(fight, option) for option in rules.MATCH.options]

    def order(self, view: Public) -> list[Text]:
        fight = view.fight
        numbered = [e for e in entries.standing(fight) if e.key in fight.numbers]
        rungs = [(entry, rules.numbers_of(fight, entry)) for entry in numbered]
        return ladder(view, sorted(rungs, key=lambda rung: -max(rung[1])))
