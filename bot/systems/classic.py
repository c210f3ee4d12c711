"""Fifth-edition initiative, in words."""

from bot.systems import passing
from bot.systems.base import Switch, Wording, by_entry, chances, ladder
from bot.text.spans import N_, Text, phrase
from bot.views.public import Public
from rules.entries import RENUMBER
from rules.fight import Fight
from rules.systems import classic as rules


class Classic(Wording):
    gist = N_("Roll once, then play from the highest down, as in 5e")
    settings = {"renumber": N_("off or on: new numbers every round")}
    refusals = passing.REFUSALS

    def rules(self, fight: Fight) -> list[str]:
        return [
            phrase(
                "Everyone rolls d20 + modifier, every round. "
                "Foes added together roll and act as one."
            )
            if RENUMBER.is_on(fight)
            else phrase(
                "Everyone rolls d20 + modifier, once for the fight. "
                "Foes added together roll and act as one."
            ),
            phrase("Play goes from the highest down."),
            phrase("Once a round, /pass drops you behind the next entry."),
            phrase("Ties go to the higher modifier, then to a roll-off. As in fifth edition."),
        ]

    def odds(self, fight: Fight) -> list[Text]:
        return chances(phrase("Chance to go first"), by_entry(rules.chances_to_open(fight)))

    def setup(self, fight: Fight) -> list[Switch]:
        return [self.switch(fight, RENUMBER)]

    def order(self, view: Public) -> list[Text]:
        numbers = view.fight.numbers
        order = rules.LADDER.order(view.fight)
        return ladder(view, [(entry, numbers[entry.key][:1]) for entry in order])
