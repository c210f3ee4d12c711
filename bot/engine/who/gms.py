"""Who runs a table, and who may take the seat when it is empty."""

from bot.chat import Want
from bot.engine.scene import Scene
from bot.text import phrases
from bot.text.spans import N_, Refusal, Text, phrase, say

_GUARDED = N_(
    "This fight holds secrets, so only a chat admin or the GM who resigned can fill the GM’s seat."
)


def may_take_the_seat(scene: Scene) -> None:
    """An empty seat is anyone's, unless the last GM's secrets go with it."""
    table, screen = scene.table, scene.table.screen
    has_secrets = screen.hidden or screen.foes
    is_guarded = not table.gms and has_secrets and scene.user != table.resigned
    if is_guarded and not scene.need(Want.IS_ADMIN):
        raise Refusal(_GUARDED)


def who_runs_it(scene: Scene) -> Text:
    return say("GM: {gms}. /gm with a mention adds another.", gms=names(scene))


def names(scene: Scene) -> str:
    return phrases.listing([scene.table.name_of(user) for user in scene.table.gms]) or phrase(
        "none"
    )
