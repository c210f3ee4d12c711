"""Standing orders: whom they keep in the fight, and which turns they pass over."""

from msgspec.structs import replace

from bot.engine import hooks
from bot.engine.catalog import Command
from bot.engine.events import CameBack
from bot.engine.scene import Scene
from bot.engine.state import Step, Table
from bot.text import phrases
from bot.text.spans import N_, Refusal, say_n
from fsm import runner
from rules import arsenal, dying
from rules.actions import Action, FirstStanding, Strike
from rules.creatures import Creature, Life, Side
from rules.screen import Declaration, When

NO_ATTACK = N_("I know no attack for that. Give one on the next line, as in `/hit any: +5 1d8+3`.")


def of(table: Table, creature: Creature) -> list[tuple[int, Declaration]]:
    """Its orders and their keys. The one for being late comes first."""
    declared = table.screen.declared.items()
    own = [
        (key, order) for key, order in declared if order.is_an_order and creature.id in order.who
    ]
    return sorted(own, key=lambda pair: pair[1].when is not When.LATE)


def usual_attack(scene: Scene, kin: list[Creature]) -> Strike:
    """For an order that says no more: a routine, or else the first attack that lasts."""
    known = arsenal.known(scene.fight, scene.table.screen, kin[0])
    lasting = [a for a in known if not (a.recharge or a.per_day or a.cost)]
    if not (attack := next((a for a in lasting if a.routine), lasting[0] if lasting else None)):
        raise Refusal(NO_ATTACK)
    return Strike(attack, FirstStanding(or_any=True), each=True, recalled=True)


def for_each(action: Action) -> Action:
    """Under an order for a whole kind all who share a turn attack, unless it gives a count."""
    if isinstance(action, Strike) and action.times == 1 and not action.attack.is_an_area:
        return replace(action, each=True)
    return action


def is_a_whole_kind(scene: Scene, kin: list[Creature]) -> bool:
    foes = (c for c in scene.fight.present(Side.FOES) if c.life is not Life.DEAD)
    return {c for c in foes if c.kind == kin[0].kind} == set(kin)


def take_in_arrivals(scene: Scene) -> None:
    """An undo gives ids out again, so whoever it took away is let go first."""
    fight = scene.fight
    for order in scene.table.screen.declared.values():
        if order.joins_after is None or order.joins_after == fight.last_id:
            continue
        kin = fight.find(order.who)
        kinds = {c.kind for c in kin}
        new = [c for c in fight.present(Side.FOES) if c.id > order.joins_after and c.kind in kinds]
        new = [c for c in new if not of(scene.table, c)]
        order.who, order.joins_after = [c.id for c in kin + new], fight.last_id
        if new:
            order.actions = tuple(map(for_each, order.actions))


def is_in_force(table: Table, key: int, order: Declaration) -> bool:
    """Whether it is played as soon as the turn comes."""
    if table.clock.paused or is_held(table, key, order):
        return False
    return order.when is When.ALWAYS or any(c.away for c in table.game.fight.find(order.who))


def is_held(table: Table, key: int, order: Declaration) -> bool:
    return key in table.held_orders and table.held_orders[key] == _coming_turn(table, order)


@hooks.AFTER_UNDO.add
def hold(scene: Scene, step: Step) -> None:
    """A turn that an undo has reopened waits for its owner. The order stands for the next."""
    table, declared = scene.table, scene.table.screen.declared
    table.held_orders = {key: turn for key, turn in table.held_orders.items() if key in declared}
    up = {c.id for c in runner.up(scene.fight)}
    for key, order in declared.items():
        was_played = step.played_for_others or is_in_force(table, key, order)
        if order.is_an_order and was_played and up.intersection(order.who):
            table.held_orders[key] = _coming_turn(table, order)


def _coming_turn(table: Table, order: Declaration) -> tuple[int, int, int]:
    fight = table.game.fight
    return table.fights, fight.round, sum(map(fight.turns_spent, fight.find(order.who)))


@hooks.IN_PLACE_OF_SETTLING.at(10)
def before_settling(scene: Scene, following: Command | None) -> bool:
    keep_in_the_fight(scene)
    return False


def keep_in_the_fight(scene: Scene) -> bool:
    """Those who are away take their turns while they have an order. Says whether that changed."""
    changed = [
        c
        for c in scene.table.game.fight.creatures
        if (c.away or c.on_orders) and c.on_orders != (c.away and _needs_no_player(scene.table, c))
    ]
    for creature in changed:
        creature.on_orders = not creature.on_orders
    if changed and (kept := [c for c in changed if c.on_orders]):
        scene.record(CameBack(kept))
        scene.tell(
            say_n(
                "📋 {who} fights on by a standing order.",
                "📋 {who} fight on by a standing order.",
                len(kept),
                who=phrases.names(kept),
            )
        )
    return bool(changed)


def _needs_no_player(table: Table, creature: Creature) -> bool:
    """Once down, that is so only if the turn is no more than a roll."""
    plays = creature.life is Life.WELL or dying.is_helpless(table.game.fight, creature)
    return plays and bool(of(table, creature))
