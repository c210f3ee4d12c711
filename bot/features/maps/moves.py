"""A move: who may make it, and what is told of it."""

from bot.engine import machine, naming, rights, standing
from bot.engine.scene import Scene
from bot.features.maps import wording
from bot.features.maps.reading import moves as reading
from bot.features.maps.showing import LaidOut
from bot.text import who
from bot.text.spans import Refusal, say
from fsm import runner
from fsm.chart import Trigger
from rules.creatures import Creature, Life
from rules.fight import Move
from rules.phase import Phase
from rules.places import moving
from rules.places.map import Map
from rules.places.moving import Goal
from rules.places.whereabouts import alive, nearest, spot_of
from rules.refusals import Refused

# The work of weighing one cell.
_A_CELL = 5


def the_map(scene: Scene) -> Map:
    if not scene.fight.map:
        raise no_map(scene)
    return scene.fight.map


def no_map(scene: Scene) -> Refusal:
    if not scene.is_gm:
        return Refusal("This fight has no map. The GM can lay one out with /map.")
    return Refusal(
        "There is no map yet. Name places with `/map Gate, Yard, Tower`, "
        "or draw a grid with `/map 12x8`."
    )


def read(scene: Scene, text: str) -> list[reading.Typed]:
    among = scene.fight.present() + naming.lurking(scene)
    own = {c for c in among if scene.is_gm or rights.owns(scene, c)}
    return reading.read(the_map(scene), among, own, text)


def movers(scene: Scene, text: str) -> list[Creature]:
    """A kind's name means those of it whose turn it is, or else all who are being laid out."""
    fight, up = scene.fight, whose_turn(scene)
    if not text:
        if scene.is_gm and (own := [c for c in up if rights.owns(scene, c)]):
            return own
        able = {*fight.actors(), *runner.up(fight)}.intersection(rights.own_party(scene))
        if scene.is_gm and not rights.own_party(scene):
            raise Refusal("Say who moves, as in `/move Ogre C3`.")
        return naming.mine(scene, "", "move {} C3", lambda c: c in able or not able)
    found: list[Creature] = []
    for pick in naming.picks(scene, text, hidden=True):
        living = alive(pick.creatures) or pick.creatures
        if pick.is_a_kind and not pick.namesake and not _are_being_placed(scene, living):
            living = [c for c in living if c in up] or who.settled(
                [pick], text, living.__contains__
            )
        found += [pick.namesake] if pick.namesake else living
    rights.must_control(scene, found)
    return list(dict.fromkeys(found))


def whose_turn(scene: Scene) -> list[Creature]:
    turns = runner.turns_on_offer(scene.fight)
    return scene.fight.actors() or (scene.fight.find(turns[0].who) if len(turns) == 1 else [])


def _are_being_placed(scene: Scene, creatures: list[Creature]) -> bool:
    in_setup = runner.phase(scene.fight) is Phase.SETUP
    return in_setup or all(c.hidden or not spot_of(scene.fight.map, c) for c in creatures)


def goal(scene: Scene, going: list[Creature], aim: reading.Aim) -> Goal:
    """Of several creatures, the nearest."""
    if not isinstance(aim, list):
        return aim
    others = [c for c in aim if c not in going]
    if not others:
        raise Refusal("{who} is the one who moves. Say where to.", who=aim[0].name)
    # One in the open is never drawn to a hidden foe who merely shares the name.
    seen = [c for c in others if not c.hidden] or others
    return nearest(scene.fight, going[0], alive(seen) or seen)[0]


def take_the_turn(scene: Scene, going: list[Creature]) -> None:
    """A player's move claims their turn, as an attack does."""
    fight = scene.fight
    if scene.is_gm or runner.phase(fight) is Phase.SETUP:
        return
    for creature in going:
        if creature.life is not Life.WELL:
            raise Refusal("{who} is down, so only the GM can move them.", who=creature.name)
        if fight.open_turn_of(creature):
            continue
        claim = (
            Move(turn=runner.turn_for(fight, [creature])) if creature in runner.up(fight) else None
        )
        if claim and runner.allows(fight, Trigger.GO, claim):
            machine.fire(scene, Trigger.GO, claim)
        elif not rights.is_trusted(scene):
            raise Refusal(
                "It is not your turn. {now} A /move on the line after /ready waits for it.",
                now=standing.now(fight),
            )


def make(scene: Scene, going: list[Creature], to: Goal, safely: bool) -> None:
    fight, screen = scene.fight, scene.table.screen
    up = {*fight.actors(), *runner.up(fight)}
    # Those in the open go first and by themselves, as if no one were hidden.
    for hidden in (False, True):
        if not (some := [c for c in going if c.hidden == hidden]):
            continue
        is_a_turn = all(c in up and spot_of(fight.map, c) for c in some)
        if not fight.has_begun or (scene.is_gm and not is_a_turn):
            scene.record(LaidOut(unseen=hidden))
        try:
            spots = moving.plan(fight, screen, some, to)
        except Refused as refused:
            raise wording.barred(refused) from None
        moved = moving.move(fight, some, spots, to)
        if hidden:
            scene.reply(say("🔒 {}", wording.move(moved)))
        elif fight.has_begun:
            scene.report(moved)
        else:
            scene.note(say("👣 {}", wording.move(moved)))
    if grid := the_map(scene).grid:
        scene.outcome.work += _A_CELL * grid.columns * grid.rows
