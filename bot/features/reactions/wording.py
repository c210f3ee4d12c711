"""Reactions, as those who gave them see them. An attack tells of one that is used."""

from bot.engine import hooks
from bot.engine.scene import Scene
from bot.engine.who import rights
from bot.text import phrases
from bot.text.spans import Text, fit, phrase, say
from rules import reactions
from rules.creatures import Creature, Life
from rules.screen import Screen
from rules.stats import Reaction, Reactions


def listing(screen: Screen, creatures: list[Creature]) -> list[Text]:
    alike: dict[tuple[str, Reactions], list[Creature]] = {}
    for creature in creatures:
        if own := reactions.of(screen, creature):
            alike.setdefault((creature.kind, own), []).append(creature)
    lines = [
        say("🛡 {}: {}", phrases.kin(kin), "; ".join(map(_brief, own)))
        for (_, own), kin in alike.items()
    ]
    return fit(lines, 1200)


@hooks.PRIVATE_STATUS.add
def status(scene: Scene) -> list[Text]:
    screen = scene.table.screen
    everyone = [*scene.fight.present(), *screen.lurking()]
    lines = listing(screen, [c for c in everyone if rights.owns(scene, c) and c.life != Life.DEAD])
    return [[], say("🔒 *{}*", phrase("Reactions")), *lines] if lines else []


def _brief(reaction: Reaction) -> str:
    does = phrase("half damage") if reaction.half else phrase("+{n} AC", n=reaction.ac)
    does = phrase("if an enemy moves away") if reaction.attack else does
    if reaction.uses:
        return phrase(
            "{name} ({does}, uses {uses})", name=reaction.name, does=does, uses=reaction.uses
        )
    return f"{reaction.name} ({does})"
