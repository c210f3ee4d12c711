"""Where counters are kept: the party's on the creature, and a foe's behind the screen."""

from bot.engine.state import Table
from bot.text import confusables, tokens
from bot.text.spans import Refusal
from rules import counters, limits
from rules.counters import Counters, Habit
from rules.creatures import Creature, Side
from rules.screen import Screen


def put(screen: Screen, creature: Creature, held: Counters) -> None:
    if creature.side is Side.PARTY:
        creature.counters = held
    else:
        _shelve(screen, creature.id, held)


def follow_the_turns(table: Table) -> None:
    """The rules move the party's counters themselves, but cannot reach a foe's."""
    fight, screen = table.game.fight, table.screen
    edges, fight.edges = fight.edges, []
    for tick, creatures in edges if screen.counters else ():
        for creature in creatures:
            if creature.id in screen.counters:
                _shelve(screen, creature.id, tick(screen.counters_of(creature)))


def are_sound(held: Counters) -> bool:
    """Whether /count, and undoing it, could have made them."""
    return len({key for c in held for key in confusables.keys(c.name)}) == 2 * len(held) and all(
        tokens.is_a_name(c.name)
        and c.name == tokens.tidy(c.name)[: limits.NAME]
        and 0 <= c.now <= (c.most or limits.NUMBER) <= limits.NUMBER
        and (c.most or c.habit is not Habit.REFILL)
        for c in held
    )


def check_room_in_the_party(creatures: list[Creature]) -> None:
    _check([len(c.counters) for c in creatures], [])


def check_room_behind(screen: Screen) -> None:
    """The hidden count too, so that revealing them is never refused."""
    hidden = [(len(foes.counters), foes.count) for foes in screen.hidden.values()]
    _check(list(map(len, screen.counters.values())), hidden)


def _check(held: list[int], lots: list[tuple[int, int]]) -> None:
    if max([0, *held, *(each for each, _ in lots)]) > counters.A_CREATURE:
        raise Refusal("A creature holds at most {most} counters.", most=counters.A_CREATURE)
    if sum(held) + sum(each * count for each, count in lots) > counters.A_SIDE:
        raise Refusal("Each side holds at most {most} counters.", most=counters.A_SIDE)


def _shelve(screen: Screen, owner: int, held: Counters) -> None:
    # By name, so that an undo takes back its own counter and no other.
    screen.counters[owner] = {confusables.loose(counter.name): counter for counter in held}
    if not held:
        del screen.counters[owner]
