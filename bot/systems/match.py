"""“You Did What Last Round”, in words."""

from bot.systems.base import Switch, Wording, by_entry, chances, ladder, marked
from bot.systems.parts import Ask, Key, Verb
from bot.text import phrases
from bot.text.spans import N_, Text, phrase, phrase_n, say
from bot.views import news
from bot.views.public import Public
from bot.views.rights import By
from fsm.charts.match import DRAW
from rules import entries
from rules.entries import RENUMBER
from rules.fight import Fight
from rules.systems import match as rules
from rules.systems import match_odds
from rules.systems.match import DICE, MISS, NUMBERS, REPEAT, TIEBREAK, TIES, TWICE

MISSES_SHOWN = 12

# By the number of dice, whether the modifier counts, and whether numbers are rolled anew.
_NUMBERS = {
    ("1", "raw", "off"): N_("Everyone rolls a d20 as their number, and keeps it."),
    ("1", "raw", "on"): N_("Everyone rolls a d20 as their number, anew each round."),
    ("1", "modified", "off"): N_(
        "Everyone rolls a d20 plus their modifier as their number, and keeps it."
    ),
    ("1", "modified", "on"): N_(
        "Everyone rolls a d20 plus their modifier as their number, anew each round."
    ),
    ("2", "raw", "off"): N_("Everyone rolls two different d20s as their number, and keeps it."),
    ("2", "raw", "on"): N_("Everyone rolls two different d20s as their number, anew each round."),
    ("2", "modified", "off"): N_(
        "Everyone rolls two different d20s plus their modifier as their number, and keeps it."
    ),
    ("2", "modified", "on"): N_(
        "Everyone rolls two different d20s plus their modifier as their number, anew each round."
    ),
}
_TIES = {
    ("all", "sides"): N_("Of those on one number all act, players before foes."),
    ("all", "rolloff"): N_("Of those on one number all act, by a d20 roll-off."),
    ("all", "gm"): N_("Of those on one number all act, as the GM picks."),
    ("one", "sides"): N_("Of those on one number only one acts, players before foes."),
    ("one", "rolloff"): N_("Of those on one number only one acts, by a d20 roll-off."),
    ("one", "gm"): N_("Of those on one number only one acts, as the GM picks."),
}


@news.of.register
def _drew(event: rules.Drew) -> news.Line:
    *misses, last = event.faces
    who = phrases.listing([phrases.names(entry) for entry in event.called])
    if not event.called:
        return news.rolled(say("🎲 {die}: a miss.", die=marked(last, event.typed)))
    if not event.matched:
        die = marked(last, event.typed)
        return news.rolled(say("🎲 {die}: a miss, so the highest goes: *{who}*", die=die, who=who))
    shown = [str(face) for face in misses[-MISSES_SHOWN:]]
    if (more := len(misses) - MISSES_SHOWN) > 0:
        shown.insert(0, phrase_n("({n} more miss)", "({n} more misses)", more))
    hit = say("*{die}* (typed)", die=last) if event.typed else say("*{}*", last)
    dice = say("{}{}", "".join(f"{miss}… " for miss in shown), hit)
    if len(event.called) > 1:
        return news.rolled(say("🎲 {dice}: a tie, *{who}*!", dice=dice, who=who))
    return news.rolled(say("🎲 {}: *{}*!", dice, who))


class Match(Wording):
    gist = N_("Everyone holds a number, and a d20 calls who is next")
    asks_for_rolls = N_("roll for your number")
    asks = {
        "draw": Ask(
            "🎲",
            N_("draw for who is next"),
            N_("Waiting for {who} to /draw."),
            N_("⏰ Time is up, so I roll."),
        )
    }
    settings = {
        "numbers": N_("raw or modified: whether a number includes the modifier"),
        "renumber": N_("off or on: new numbers every round"),
        "miss": N_("reroll or highest: who goes when the die matches no one"),
        "repeat": N_("off or on: whether those who have acted can be drawn again"),
        "dice": N_("1 or 2: numbers for each entry"),
        "twice": N_("off or on: with dice=2, a turn for each number"),
        "ties": N_("all or one: how many of those on one number act"),
        "tiebreak": N_("sides, rolloff or gm: who of the tied is first"),
    }
    keys = {
        DRAW: Key(N_("🎲 Draw"), "🎲", N_("draw")),
        "done and draw": Key(N_("🎲 Done and draw"), "🎲", N_("done, and draw")),
    }
    verbs = (
        Verb(
            DRAW,
            "[N]",
            N_("Match: roll for who is next"),
            N_("With a number, records one die of your own."),
            misused=N_("/draw rolls for you, and `/draw 7` records your own die."),
            by=By.DRAWER,
            not_yours=N_("The draw is not yours. {now}"),
        ),
    )
    refusals = {
        rules.Objection.GM_PICKS: N_("It is a tie, and the GM picks who goes."),
        rules.Objection.TWO_DIFFERENT_DICE: N_(
            "With dice=2, give two different dice, as in `/seize 17 4`."
        ),
        rules.Objection.TWICE_NEEDS_TWO_DICE: N_(
            "twice=on gives a turn for each of two numbers, so it needs dice=2."
        ),
    }

    def rules(self, fight: Fight) -> list[str]:
        if REPEAT.is_on(fight):
            a_round = phrase(
                "Those who have acted can be drawn again. "
                "A round is as many turns as there are entries."
            )
        elif TWICE.is_on(fight):
            a_round = phrase("Each of your numbers gives a turn, until everyone has acted once.")
        else:
            a_round = phrase("Each acts once a round, and the last needs no draw.")
        return [
            phrase(_NUMBERS[DICE.of(fight), NUMBERS.of(fight), RENUMBER.of(fight)]),
            phrase(
                "The GM draws a d20, and whoever holds that number acts. "
                "They then draw for the next."
            ),
            phrase("On a miss, the highest who has not acted goes.")
            if MISS.of(fight) == "highest"
            else phrase("On a miss, the die is rolled again."),
            phrase(_TIES[TIES.of(fight), TIEBREAK.of(fight)]),
            a_round,
            phrase("After “You Did What Last Round, Simple”."),
        ]

    def odds(self, fight: Fight) -> list[Text]:
        found = match_odds.chances_to_open(fight)
        if found is None:
            return [
                say(
                    "Until the numbers are rolled, one is as likely to be drawn as another. "
                    "Ask again then, or set them with /number."
                )
            ]
        if not any(chance for _, chance in found):
            return [say("Everyone has acted. Ask again when the next round opens.")]
        lines = chances(phrase("Chance to be up after the next draw"), by_entry(found))
        if sum(chance for _, chance in found) > 1:
            lines.append(say("Each of those in a tie counts, so these add up to more than 100%."))
        return lines

    def subtitle(self, fight: Fight) -> str:
        count = rules.count_of_turns(fight)
        if not (count and fight.round):
            return ""
        return phrase(
            "turn {n} of {count}", n=min(count, fight.current_round.turns + 1), count=count
        )

    def setup(self, fight: Fight) -> list[Switch]:
        return [self.switch(fight, option) for option in rules.MATCH.options]

    def order(self, view: Public) -> list[Text]:
        fight = view.fight
        numbers, held = fight.numbers, int(DICE.of(fight))
        rungs = [(e, numbers[e.key][:held]) for e in entries.standing(fight) if e.key in numbers]
        return ladder(view, sorted(rungs, key=lambda rung: -max(rung[1])))
