"""Popcorn order, in words."""

from bot.systems.base import Wording
from bot.systems.parts import Ask, Key, Verb
from bot.text.spans import N_, Text, phrase, say
from bot.views.rights import By
from fsm.charts.popcorn import PICK
from rules.fight import Fight
from rules.systems import popcorn as rules


class Popcorn(Wording):
    gist = N_("No dice: whoever ends a turn picks who is next")
    asks = {
        "pick": Ask(
            "🍿",
            N_("pick who is next"),
            N_("Waiting for {who} to /pick who is next."),
            N_("⏰ Time is up, so I pick whoever has waited longest."),
        )
    }
    keys = {PICK: Key("👉 {who}")}
    verbs = (
        Verb(
            PICK,
            "who",
            N_("Popcorn: say who is next"),
            N_("Anyone yet to act, of either side. The GM picks after a foe."),
            misused=N_("Say who is next, as in `/pick {who}`."),
            by=By.DRAWER,
            not_yours=N_("The pick is not yours. {now}"),
        ),
    )
    refusals = {
        rules.Objection.PICKS_ITSELF: N_(
            "{who} ended the last round, so someone else opens this one."
        )
    }

    def rules(self, fight: Fight) -> list[str]:
        return [
            phrase("There are no rolls. The GM says who opens the fight."),
            phrase("Whoever ends a turn picks who is next, from those yet to act on either side."),
            phrase("The GM picks after a foe. Foes added together act as one."),
            phrase("The last of a round picks who opens the next, and may not pick itself."),
        ]

    def odds(self, fight: Fight) -> list[Text]:
        return [say("There are no dice, so there are no odds: whoever has acted picks the next.")]
