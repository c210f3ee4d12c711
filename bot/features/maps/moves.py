"""A move: who may make it, and what is told of it."""

from contextlib import suppress

from msgspec.structs import replace

from bot.engine.actions import Plan
from bot.engine.play import machine, situation, work
from bot.engine.scene import Scene
from bot.engine.then import keys
from bot.engine.who import naming, people, rights
from bot.features.maps import guards, wording
from bot.features.maps.reading import moves as reading
from bot.text import phrases, who
from bot.text.spans import Refusal, Text, join, say
from fsm import runner
from fsm.chart import Trigger
from rules import limits, targets
from rules.actions import Walk
from rules.creatures import Creature, Life
from rules.fight import Move
from rules.phase import Phase
from rules.places import moving
from rules.places.grid import Box, covered
from rules.places.map import Map
from rules.places.moving import Barred, LaidOut
from rules.places.whereabouts import alive, spot_of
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
    fight, up = scene.fight, _whose_turn(scene)
    if not text:
        if scene.is_gm and (own := own_who_are_up(scene)):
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


def own_who_are_up(scene: Scene) -> list[Creature]:
    return [c for c in _whose_turn(scene) if rights.owns(scene, c)]


def _whose_turn(scene: Scene) -> list[Creature]:
    turns = runner.turns_on_offer(scene.fight)
    return scene.fight.actors() or (scene.fight.find(turns[0].who) if len(turns) == 1 else [])


def _are_being_placed(scene: Scene, creatures: list[Creature]) -> bool:
    in_setup = runner.phase(scene.fight) is Phase.SETUP
    return in_setup or all(c.hidden or not spot_of(scene.fight.map, c) for c in creatures)


def walk(going: list[Creature], aim: reading.Aim, safely: bool) -> Walk:
    if not isinstance(aim, list):
        return Walk(aim, safely)
    others = [c for c in aim if c not in going]
    if aim and not others:
        raise Refusal("{who} is the one who moves. Say where to.", who=aim[0].name)
    # One in the open is never drawn to a hidden foe who merely shares the name.
    return Walk(targets.of([c for c in others if not c.hidden] or others), safely)


def turns_to_claim(scene: Scene, going: list[Creature]) -> list[Move]:
    """A player's move claims their turn, as an attack does. The GM's may only tidy the map."""
    fight, claims = scene.fight, []
    for creature in going if not scene.is_gm and runner.phase(fight) is not Phase.SETUP else ():
        if creature.life is not Life.WELL:
            raise Refusal("{who} is down, so only the GM can move them.", who=creature.name)
        if fight.open_turn_of(creature):
            continue
        is_up = creature in runner.up(fight)
        claim = Move(turn=runner.turn_for(fight, [creature])) if is_up else None
        if claim and runner.allows(fight, Trigger.GO, claim):
            claims.append(claim)
        elif not rights.is_trusted(scene):
            raise Refusal(
                "It is not your turn. {now} A /move on the line after /ready waits for it.",
                now=situation.now(fight),
            )
    return claims


def do(scene: Scene, going: list[Creature], made: Walk) -> None:
    fight = scene.fight
    rights.must_control(scene, going)
    for creature in going:
        for claim in turns_to_claim(scene, [creature]):
            machine.fire(scene, Trigger.GO, claim)
    up = {*fight.actors(), *runner.up(fight)}
    # Those in the open go first and by themselves, as if no one were hidden.
    for hidden in (False, True):
        if not (some := [c for c in going if c.hidden == hidden]):
            continue
        is_a_turn = all(c in up and spot_of(fight.map, c) for c in some)
        if not fight.has_begun or (scene.is_gm and not is_a_turn):
            scene.record(LaidOut(unseen=hidden))
        try:
            attacks, told = _make(scene, some, made)
        except Refused as refused:
            raise wording.barred(refused) from None
        if hidden:
            scene.reply(say("🔒 {}", told))
        elif attacks:
            # Like any attack, it is a message of its own.
            told = join([*attacks, told])
            scene.announce(told, people.mentioned(told))
            scene.tell(told, live=False, kept=False)
        else:
            scene.note(told)


def plan(scene: Scene, text: str, turn: Plan) -> tuple[Walk, str]:
    """A move on a line after /ready. Whether there is room is known only when it is played."""
    first, _, narration = text.partition("\n")
    field, among = the_map(scene), scene.fight.present()
    (named, aim, safely), *more = reading.read(field, among, set(turn.actors), first)
    going = [c for pick in naming.picks(scene, named) for c in pick.creatures] if named else []
    if more or not set(alive(going)) <= set(turn.actors):
        raise Refusal("A declared move is made by whoever the /ready is for.")
    if aim is None:
        raise Refusal("Say where to, as in `/move C3` or `/move to Ogre`.")
    if sum(isinstance(action, Walk) for action in turn.earlier) >= limits.MOVES_A_TURN:
        raise Refusal("A declared turn has at most {most} moves.", most=limits.MOVES_A_TURN)
    if isinstance(aim, Box) and covered(field.walls).issuperset(aim.cells()):
        raise wording.barred(Refused(Barred.WALL))
    only = keys(going) if set(going) != set(turn.actors) else ()
    return replace(walk(going or turn.actors, aim, safely), only=only), narration.strip()


def obstacle(scene: Scene, actors: list[Creature], made: Walk, user: str) -> Text:
    fight, screen, who = scene.fight, scene.table.screen, phrases.names(actors)
    if not (going := _going(actors, made)):
        return []
    with suppress(Refused):
        goal = moving.goal(fight, screen, going, made)
        if not isinstance(goal, Creature) or goal.life is not Life.DEAD:
            moving.plan(fight, screen, going, goal, or_nearby=True)
            return []
    return say("👣 {who}: that move cannot be made now, so the turn is yours to play.", who=who)


def play(scene: Scene, actors: list[Creature], made: Walk, user: str) -> Text:
    """No one is there to pick another cell, so one that is filled gives the nearest."""
    if not (going := _going(actors, made)):
        return say("👣 {who}: no move.", who=phrases.names(actors))
    attacks, told = _make(scene, going, made, or_nearby=True)
    return join([*attacks, told])


def _going(actors: list[Creature], made: Walk) -> list[Creature]:
    return [c for c in actors if c.life is Life.WELL and (not made.only or c.key in made.only)]


def _make(
    scene: Scene, going: list[Creature], made: Walk, or_nearby: bool = False
) -> tuple[list[Text], Text]:
    """The attacks that it provokes, and the move. Whoever they fell stays where they stood."""
    fight, screen = scene.fight, scene.table.screen
    goal = moving.goal(fight, screen, going, made)
    spots = moving.plan(fight, screen, going, goal, or_nearby=or_nearby)
    scene.outcome.work += work.of_a_look(fight)
    is_a_search = len(going) > 1 or not isinstance(goal, Box)
    if is_a_search and fight.map and (grid := fight.map.grid):
        scene.outcome.work += _A_CELL * grid.columns * grid.rows
    lives = [c.life for c in going]
    attacks = [] if made.safely else guards.react(scene, going, spots)
    arriving = {c: to for c, to, life in zip(going, spots, lives, strict=True) if c.life is life}
    if not arriving:
        return attacks, say("👣 {who}: no move.", who=phrases.names(going))
    return attacks, wording.move(moving.move(fight, [*arriving], [*arriving.values()], goal))
