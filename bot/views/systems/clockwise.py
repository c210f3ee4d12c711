"""Round the table, in words."""

from bot.chat.text import Text, fit, join, say
from bot.views import news, roster, words
from bot.views.public import Public
from bot.views.systems.base import Wording, chances
from rules.creatures import Creature, Side
from rules.fight import Fight
from rules.systems import clockwise as rules


@news.of.register
def _gm_rolled(event: rules.GmRolled) -> news.Line:
    return news.rolled(say("🎲 The GM  {}", words.roll(event.roll)))


class Clockwise(Wording):
    def rules(self, fight: Fight) -> list[str]:
        return [
            "Once for the whole fight, each PC rolls d20 + modifier, and the GM rolls once with "
            "the best foe’s. Ties roll off.",
            "The highest goes first, and play goes round the table. All foes act at the GM’s seat.",
            "Seats are in joining order, the GM last; /seats changes them. As in Shadowdark.",
        ]

    def odds(self, fight: Fight) -> list[Text]:
        found = [
            ("The GM" if entry.key == rules.GM else entry.leader.name, chance)
            for entry, chance in rules.chances_to_open(fight)
        ]
        return chances("Chance to go first", found)

    def preset(self, fight: Fight) -> roster.Badge:
        def badge(creature: Creature) -> str:
            seat = rules.seat_of(creature)
            number = f" 🎲 {fight.numbers[seat][0]}" if seat in fight.numbers else ""
            return number + (f" · seat {seats.index(seat) + 1}" if fight.seats else "")

        seats = rules.seats(fight)
        return badge

    def order(self, view: Public) -> list[Text]:
        fight, marks = view.fight, roster.Marks(view)
        seats = rules.seats(fight)
        first = seats.index(fight.opener) if fight.opener in seats else 0
        sitting = {rules.seat_of(c): [c] for c in roster.alive(fight, Side.PARTY)}
        sitting[rules.GM] = roster.alive(fight, Side.FOES)
        taken = [seat for seat in seats[first:] + seats[:first] if sitting.get(seat)]
        lines = [
            say(
                "{}. {}{}",
                place,
                "GM: " if seat == rules.GM else "",
                join(fit(marks.of(sitting[seat]), 600), " · "),
            )
            for place, seat in enumerate(taken, 1)
        ]
        return fit(lines, roster.ROOM)
