"""Each system's wording, by the name that players type."""

from bot.systems import cards, classic, clockwise, match, odyssey, popcorn, team
from bot.systems.base import Wording
from rules.fight import Fight
from rules.system import by_name

WORDINGS: dict[str, Wording] = {
    "odyssey": odyssey.Odyssey("Odyssey"),
    "shadowdark": odyssey.Shadowdark("Shadowdark"),
    "match": match.Match("Match"),
    "team": team.Team("Team"),
    "clockwise": clockwise.Clockwise("Clockwise"),
    "classic": classic.Classic("Classic"),
    "popcorn": popcorn.Popcorn("Popcorn"),
    "cards": cards.Cards("Cards"),
}
VERBS = by_name((verb.trigger, verb) for style in WORDINGS.values() for verb in style.verbs)


def wording(fight: Fight) -> Wording:
    return WORDINGS[fight.system]
