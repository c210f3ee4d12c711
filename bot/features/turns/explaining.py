"""/rules and /odds: the table's system, explained."""

from bot.engine import catalog
from bot.engine.catalog import Theme, Trait
from bot.engine.play import work
from bot.engine.scene import Scene
from bot.systems import wording
from bot.text.spans import Refusal, join, marked_up, say
from bot.views.rights import By
from rules import entries, limits


@catalog.command(
    "rules",
    "Explain this table’s system",
    by=By.ANYONE,
    listed=(Theme.CORE, 180),
    traits=Trait.ONLY_READS | Trait.NEEDS_NO_NAME,
)
def rules(scene: Scene, text: str) -> None:
    style = wording(scene.fight)
    lines = [say("• {}", marked_up(line)) for line in style.rules(scene.fight.without_dice())]
    scene.reply(join([say("*{}*", style.name), *lines]))


@catalog.command(
    "odds",
    "Exact chances of going first",
    by=By.ANYONE,
    listed=(Theme.SYSTEMS, 40),
    traits=Trait.ONLY_READS | Trait.NEEDS_NO_NAME,
)
def odds(scene: Scene, text: str) -> None:
    if not scene.fight.standing():
        raise Refusal("There is no one to work out the odds for. /join adds a character.")
    scene.outcome.work += work.ODDS_OF_AN_ENTRY * min(
        entries.count(scene.fight), limits.ODDS_ENTRIES
    )
    scene.reply(join(wording(scene.fight).odds(scene.fight.without_dice())))
