"""The end of an absence that was given a length."""

from bot.engine import hooks
from bot.engine.events import BeyondUndo, CameBack
from bot.engine.scene import Scene
from bot.engine.state import Step, Table
from bot.features.absences import detours
from bot.text.spans import say_n


@hooks.TIMER_DUE.add
def next_return(table: Table) -> float | None:
    returns = table.game.returns
    return min(returns.values()) if returns else None


@hooks.AFTER_UNDO.add
def after_an_undo(scene: Scene, step: Step) -> None:
    welcome_back(scene)


@hooks.ON_THE_TIMER.add
def welcome_back(scene: Scene) -> bool:
    returns = scene.table.game.returns
    due = [creature for creature, at in returns.items() if at <= scene.now]
    if not due:
        return False
    for creature_id in due:
        del returns[creature_id]
    for creature in scene.fight.find(due):
        creature.away = False
        if not creature.gone:
            scene.tell(say_n("👋 {who} is back.", "👋 {who} are back.", 1, who=creature.name))
    scene.record(CameBack(scene.fight.find(due)))
    scene.record(BeyondUndo())
    return detours.settle(scene, None)
