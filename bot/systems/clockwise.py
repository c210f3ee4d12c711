"""Round the table, in words."""

from bot.systems.base import Wording, chances
from bot.text import phrases
from bot.text.spans import N_, Text, fit, join, phrase, say
from bot.views import news, roster
from bot.views.public import Public
from rules.creatures import Creature, Side
from rules.fight import Fight
from rules.systems import clockwise as rules


@news.of.register
def _gm_rolled(event: rules.GmRolled) -> news.Line:
    return news.rolled(say("🎲 The GM  {roll}", roll=phrases.roll(event.roll)))


class Clockwise(Wording):
    gist = N_("Roll once for who starts, then go round the table")

    def rules(self, fight: Fight) -> list[str]:
        return [
            phrase(
                "Once for the whole fight, each PC rolls d20 + modifier, and the GM rolls once "
                "with the best foe’s. Ties roll off."
            ),
            phrase(
                "The highest goes first, and play goes round the table. "
                "All foes act at the GM’s seat."
            ),
            phrase(
                "Seats are in joining order, the GM last; /seats changes them. As in Shadowdark."
            ),
        ]

    def odds(self, fight: Fight) -> list[Text]:
        found = [
            (phrase("The GM") if entry.key == rules.GM else entry.leader.name, chance)
            for entry, chance in rules.chances_to_open(fight)
        ]
        return chances(phrase("Chance to go first"), found)

    def preset(self, fight: Fight) -> roster.Badge:
        def badge(creature: Creature) -> str:
            seat = rules.seat_of(creature)
            number = f" 🎲 {fight.numbers[seat][0]}" if seat in fight.numbers else ""
            if not fight.recall(rules.Seating).seats:
                return number
            return f"{number} · " + phrase("seat {n}", n=seats.index(seat) + 1)

        seats = rules.seats(fight)
        return badge

    def order(self, view: Public) -> list[Text]:
        fight, marks = view.fight, roster.Marks(view)
        seats = rules.seats(fight)
        opener = fight.recall(rules.Seating).opener
        first = seats.index(opener) if opener in seats else 0
        sitting = {rules.seat_of(c): [c] for c in roster.alive(fight, Side.PARTY)}
        sitting[rules.GM] = roster.alive(fight, Side.FOES)
        taken = [seat for seat in seats[first:] + seats[:first] if sitting.get(seat)]
        lines = []
        for place, seat in enumerate(taken, 1):
            who = join(fit(marks.of(sitting[seat]), 600), ", ")
            lines.append(
                say("{}. {}", place, say("GM: {who}", who=who) if seat == rules.GM else who)
            )
        return roster.in_order(view, fit(lines, roster.ROOM))
