"""Playing the attacks that a move provokes."""

from bot.engine import actions
from bot.engine.scene import Scene
from bot.engine.who import people
from bot.text.spans import Text, say
from rules import reactions, targets
from rules.actions import Strike
from rules.creatures import Creature
from rules.places import guarding
from rules.places.map import Spot


def react(scene: Scene, going: list[Creature], spots: list[Spot]) -> list[Text]:
    table, told = scene.table, []
    for guard, reaction, attack, mover in guarding.openings(
        scene.fight, table.screen, going, spots
    ):
        strike, user = Strike(attack, targets.of([mover])), guard.owner or next(iter(table.gms), "")
        if (kind := actions.kind_of(strike)).obstacle(scene, [guard], strike, user):
            continue
        reactions.use(table.screen, guard, reaction)
        told.append(say("⚡ {who} reacts as {mover} moves away.", who=guard.name, mover=mover.name))
        told.append(kind.play(scene, [guard], strike, user))
        if guard.owner and guard.owner != scene.user:
            crowd = people.called(table, [guard.owner])
            told.append(say("{crowd}: I have used your reaction.", crowd=crowd))
    return told
