"""What each setting means."""

from bot.systems import WORDINGS
from bot.text import phrases
from bot.text.spans import N_, NC_, Text, join, phrase, say
from bot.views import roster
from rules.creatures import Side
from rules.fight import Fight

SETTINGS = {
    "system": ", ".join(WORDINGS),
    "pace": N_("written or fast: fast sets rolls=auto together=on trust=on"),
    "rolls": N_("tap or auto: people roll and draw, or the bot does at once"),
    "rounds": N_("auto or tap: whether the next round waits for the GM"),
    "together": N_("off or on: players with no foe between them all go at once"),
    "dying": N_("gm, timer or saves: at 0 hit points the GM rules, a timer runs, or death saves"),
    "own_dice": N_("on or off: whether players may type their own results"),
    "pin": N_("off or on: keeps the live card pinned, where the bot may"),
    "trust": N_(
        "off or on: players may use /hp, /effect and /count on anyone, and /hit out of turn"
    ),
    "autoroll": N_("after this long, the bot makes any roll still awaited"),
    "remind": N_("time between reminders, three at most for one wait"),
    "deadline": N_("after this long, a late player is skipped"),
    "language": N_("en, ru, es or de: what the bot speaks at this table"),
    "timezone": N_("for times that cannot be shown in each reader’s own zone"),
    **{name: meaning for style in WORDINGS.values() for name, meaning in style.settings.items()},
}


def settings(values: dict[str, str]) -> Text:
    lines = [
        say("*{}={}* · {}", name, value, say(SETTINGS[name])) for name, value in values.items()
    ]
    return join([*lines, [], say("Change them as in `/set rolls=auto remind=8h`")])


def line_up(fight: Fight) -> list[Text]:
    """All that history keeps of a setup."""
    sides = ((phrase(NC_("the players’ side", "Party")), Side.PARTY), (phrase("Foes"), Side.FOES))
    alive = [(label, roster.alive(fight, side)) for label, side in sides]
    return [say("{}: {}", label, phrases.names(who, most=12)) for label, who in alive if who]
