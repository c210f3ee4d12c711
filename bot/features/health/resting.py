"""`/hp party full`: a rest."""

import re

from bot.engine.events import SecretHandled
from bot.engine.scene import Scene
from bot.engine.who import naming
from bot.features.health.names import is_alive
from bot.text.keywords import Word
from bot.text.spans import say
from bot.text.vocabulary import pattern
from bot.views import roster
from bot.views import screen as screen_view
from rules import damage, limits
from rules.creatures import Side


def who_in(text: str) -> str | None:
    """Whom the text names, if it asks for a rest. Empty for the speaker's own."""
    found = re.fullmatch(rf"(?:(.*?):? )??(?:= ?|\+ ?)?{pattern(Word.FULL)}\.?", text, re.I)
    return found and (found[1] or "")


def rest(scene: Scene, named: str) -> None:
    """The dead stay dead, and counters stay as they are."""
    screen = scene.table.screen
    resting = naming.living(naming.mine(scene, named, "/hp {} full", is_alive, hidden=True))
    looks = {c: roster.condition(c) for c in resting}
    for creature in resting:
        stats = screen.stats(creature)
        missing = stats.hp.most - stats.hp.now if stats.hp else limits.NUMBER
        damage.heal(scene.fight, screen, creature, max(1, missing), scene.behind_the_screen)
    seen = resting
    if scene.behind_the_screen:
        if now := screen_view.after_a_change(resting, screen):
            scene.reply(now)
        # Of a foe healed in private, players hear only if it now looks different.
        changed = [c for c in resting if not c.hidden and roster.condition(c) != looks[c]]
        seen = [c for c in resting if c.side is Side.PARTY or c in changed]
    elif any(c.side is Side.FOES for c in resting):
        scene.record(SecretHandled())
    if seen:
        scene.tell(say("💚 Rested: {who}", who=roster.states(seen)))
