"""Side initiative, in words."""

from bot.chat.text import Text, later, say
from bot.views import news, roster
from bot.views.public import Public
from bot.views.systems.base import Wording, chances
from rules.creatures import Side
from rules.fight import Fight
from rules.refusals import Why
from rules.systems import team as rules


@news.of.register
def _sides_rolled(event: rules.SidesRolled) -> news.Line:
    first = "the party goes first" if event.party > event.foes else "the foes go first"
    result = "a tie, so again" if event.party == event.foes else first
    typed = " (typed)" * event.typed
    return news.rolled(say("🎲 Party {}{}, foes {}: *{}*", event.party, typed, event.foes, result))


class Team(Wording):
    asks_for_rolls = later("one of you, roll a d6 for the party")
    refusals = {Why.NOT_ON_A_D6: later("A d6 shows 1 to 6.")}

    def rules(self, fight: Fight) -> list[str]:
        return [
            "Every round each side rolls a d6, any one player rolling for the party.",
            "The higher side takes all its turns, in any order; then the other side does.",
            "A tie is rolled again. As in Old-School Essentials.",
        ]

    def odds(self, fight: Fight) -> list[Text]:
        party = rules.chance_party_opens(fight)
        return chances("Chance to go first", [("The party", party), ("The foes", 1 - party)])

    def subtitle(self, fight: Fight) -> str:
        return ", ".join(f"{s} {fight.numbers[s][0]}" for s in Side if s in fight.numbers)

    def preset(self, fight: Fight) -> roster.Badge:
        return lambda creature: ""

    def rolls(self, view: Public) -> list[Text]:
        return roster.sides(view)
