"""Side initiative, in words."""

from bot.systems.base import Wording, chances, marked
from bot.text.spans import N_, Text, phrase, say
from bot.views import news, roster
from bot.views.public import Public
from rules.creatures import Side
from rules.fight import Fight
from rules.systems import team as rules

_DICE = {Side.PARTY: N_("party {die}"), Side.FOES: N_("foes {die}")}


@news.of.register
def _sides_rolled(event: rules.SidesRolled) -> news.Line:
    if event.party == event.foes:
        template = N_("🎲 Party {party}, foes {foes}: *a tie, so again*")
    elif event.party > event.foes:
        template = N_("🎲 Party {party}, foes {foes}: *the party goes first*")
    else:
        template = N_("🎲 Party {party}, foes {foes}: *the foes go first*")
    return news.rolled(say(template, party=marked(event.party, event.typed), foes=event.foes))


class Team(Wording):
    gist = N_("One whole side goes, then the other")
    asks_for_rolls = N_("one of you, roll a d6 for the party")
    refusals = {
        rules.Objection.NOT_ON_A_D6: N_("A d6 shows 1 to 6."),
        rules.Objection.SIDES_HAVE_ROLLED: N_(
            "The sides have rolled for this round. "
            "/force lets someone go now, and /undo takes the roll back."
        ),
    }

    def rules(self, fight: Fight) -> list[str]:
        return [
            phrase("Every round each side rolls a d6, any one player rolling for the party."),
            phrase("The higher side takes all its turns, in any order; then the other side does."),
            phrase("A tie is rolled again. As in Old-School Essentials."),
        ]

    def odds(self, fight: Fight) -> list[Text]:
        party = rules.chance_party_opens(fight)
        sides = [(phrase("The party"), party), (phrase("The foes"), 1 - party)]
        return chances(phrase("Chance to go first"), sides)

    def subtitle(self, fight: Fight) -> str:
        rolled = (side for side in Side if side in fight.numbers)
        return ", ".join(phrase(_DICE[side], die=fight.numbers[side][0]) for side in rolled)

    def preset(self, fight: Fight) -> roster.Badge:
        return lambda creature: ""

    def rolls(self, view: Public) -> list[Text]:
        return roster.sides(view)
