"""Order by cards, in words."""

from bot.systems import passing
from bot.systems.base import Wording, by_entry, chances, ladder
from bot.text import phrases
from bot.text.spans import N_, Text, fit, join, phrase, say
from bot.views import news, roster
from bot.views.public import Public
from rules.fight import Fight
from rules.systems import cards as rules

_RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
_SUITS = "♣♦♥♠"
# Past this many characters a deal counts the rest. The card has the order.
_TOLD = 600


def face(card: int) -> str:
    rank, suit = divmod(card, len(_SUITS))
    return "🃏" if card >= rules.JOKER else _RANKS[rank] + _SUITS[suit]


def _hand(hand: rules.Hand) -> Text:
    both = f"({', '.join(map(face, hand.drawn))}) → " if len(hand.drawn) > 1 else ""
    return say("{} {}", phrases.names(hand.entry.members), both + face(hand.kept))


@news.of.register
def _dealt(event: rules.Dealt) -> news.Line:
    hands = join(fit([_hand(hand) for hand in event.hands], _TOLD), " · ")
    # The live card lists them in the order of play.
    return news.Line(say("🎴 Dealt: {hands}", hands=hands), live=False, roll=True)


@news.of.register
def _ran_out(event: rules.RanOut) -> news.Line:
    return news.Line(say("🔀 The deck has run out, so the discards are shuffled."))


@news.of.register
def _joker_is_out(event: rules.JokerIsOut) -> news.Line:
    return news.Line(say("🔀 A joker is out, so the deck is shuffled after this round."))


class Cards(Wording):
    gist = N_("A card each, every round, as in Savage Worlds")
    refusals = passing.REFUSALS

    def rules(self, fight: Fight) -> list[str]:
        return [
            phrase(
                "Every round, everyone is dealt a card from one deck. "
                "Foes added together share one."
            ),
            phrase("Play goes from the ace down, and within a rank by ♠ ♥ ♦ ♣."),
            phrase("A joker goes first, and the deck is shuffled after that round."),
            phrase("Advantage keeps the better of two cards, and disadvantage the worse."),
            phrase("Once a round, /pass drops you behind the next entry."),
        ]

    def odds(self, fight: Fight) -> list[Text]:
        title = phrase("Chance to go first, from a full deck")
        return chances(title, by_entry(rules.chances_to_open(fight)))

    def preset(self, fight: Fight) -> roster.Badge:
        """Numbers that were set under another system mean nothing here."""
        return lambda creature: ""

    def order(self, view: Public) -> list[Text]:
        held, order = view.fight.recall(rules.Hands).held, rules.LADDER.order(view.fight)
        return ladder(view, [(entry, [face(held[entry.key])]) for entry in order])
