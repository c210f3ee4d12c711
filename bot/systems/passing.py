"""Dropping back in a ladder, in words."""

from bot.text import phrases
from bot.text.spans import N_, say
from bot.views import news
from rules.ladder import DroppedBack, Objection
from rules.refusals import Reason

REFUSALS: dict[Reason, str] = {
    Objection.HAS_DROPPED_BACK: N_(
        "{who} already passed this round. Take the turn, or end it with /done."
    ),
    Objection.NO_ONE_TO_FOLLOW: N_(
        "No one is left to go after {who} this round. Take the turn, or end it with /done."
    ),
}


@news.of.register
def _dropped_back(event: DroppedBack) -> news.Line:
    who, other = phrases.names(event.who), phrases.names(event.behind)
    return news.Line(say("⤵️ {who} will go after {other}.", who=who, other=other))
