"""/away, /back and /leave."""

import re

from bot.engine import catalog
from bot.engine.catalog import Theme, Trait
from bot.engine.events import CameBack
from bot.engine.scene import Scene
from bot.engine.who import naming, rights
from bot.features.absences import detours
from bot.text import phrases, times, who
from bot.text.keywords import Word
from bot.text.spans import Refusal, moment, say, say_n
from bot.text.tokens import tidy
from bot.text.vocabulary import pattern
from bot.views.rights import By
from rules.creatures import Side


@catalog.command(
    "away [who] [3d]", "Not be waited for until back", by=By.OWNER, listed=(Theme.PACE, 20)
)
def away(scene: Scene, text: str) -> None:
    named, seconds = _who_and_how_long(scene, tidy(text))
    if not named and not rights.own_party(scene):
        raise Refusal("You have no character here. A GM who is away can /pause.")
    absent = naming.mine(scene, named, "/away {}", all_own=True)
    returns = scene.table.game.returns
    detours.go_away(scene, absent)
    for creature in absent:
        returns.pop(creature.id, None)
        if seconds:
            returns[creature.id] = scene.now + seconds
    until = moment(scene.now + seconds) if seconds else say("/back")
    scene.tell(
        say_n(
            "💤 {who} is away until {when}.",
            "💤 {who} are away until {when}.",
            len(absent),
            who=phrases.names(absent),
            when=until,
        )
    )


@catalog.command(
    "back [who]",
    "Return from being away",
    by=By.OWNER,
    listed=(Theme.PACE, 30),
    traits=Trait.BRINGS_BACK,
)
def back(scene: Scene, text: str) -> None:
    named = naming.mine(scene, text, "/back {}", lambda c: c.away, all_own=True)
    returning = [c for c in named if c.away]
    if not returning:
        raise Refusal(
            "{}",
            say_n(
                "{who} is not away.", "{who} are not away.", len(named), who=phrases.names(named)
            ),
        )
    for creature in returning:
        creature.away = False
        scene.table.game.returns.pop(creature.id, None)
    scene.tell(
        say_n(
            "👋 {who} is back.", "👋 {who} are back.", len(returning), who=phrases.names(returning)
        )
    )
    scene.record(CameBack(returning))


@catalog.command(
    "leave [who]",
    "Take a character out of the party",
    "Rejoining the same fight brings back its roll and its spent turn.",
    by=By.OWNER,
    listed=(Theme.CORE, 100),
)
def leave(scene: Scene, text: str) -> None:
    if not tidy(text) and not rights.own_party(scene):
        raise Refusal("You have no character here.")
    leaving = naming.mine(scene, text, "/leave {}")
    if any(c.side is Side.FOES for c in leaving):
        raise Refusal("Foes go with /remove.")
    detours.leave(scene, leaving)
    scene.note(say("🚪 {who} left the party.", who=phrases.names(leaving)))


def _who_and_how_long(scene: Scene, text: str) -> tuple[str, int]:
    lead = rf"(?:^|\s)(?:{pattern(Word.FOR)} )?"
    if timed := re.search(rf"{lead}({times.any_duration()})$", text, re.I):
        return text[: timed.start()].strip(), times.duration(timed[1])
    try:
        if text:
            naming.picks(scene, text)
    except who.Unknown as unknown:
        if found := re.fullmatch(rf"(.*?){lead}(\d.*)", text, re.I):
            return found[1], times.duration(found[2])
        raise Refusal("{why} For a length of time, say `/away 3d`.", why=unknown.text) from None
    return text, 0
