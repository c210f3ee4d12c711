"""How long a wait has lasted, as its timers count it.

Only the GM, a turn's first claim and quiet hours still to come lengthen a wait. So the time that
has passed is settled before each input, and a wait that players leave and come back to carries on.
"""

from collections.abc import Sequence

from bot.common.quiet_hours import QuietHours
from bot.engine.scene import Scene
from bot.engine.state import HOUR, Card, Clock, ElapsedTime, SuspendedClock, Table
from fsm import runner
from rules.creatures import Creature

DAY = 24 * HOUR
MOST_QUIET = 16 * HOUR
# Further ahead than this, each day is taken to go like the one before.
_DAYS_WALKED = 14
_FOR_EVER = 10**12
# As many as undo has steps.
_WAITS_REMEMBERED = 50


def restart(clock: Clock, now: float) -> None:
    clock.start, clock.reminded, clock.tally, clock.tallies = now, {}, None, {}


def runs_out(table: Table, waiting_for: list[str]) -> float:
    return table.clock.start + _walk(table, waiting_for, _FOR_EVER).passed


def runs_out_for(table: Table, creature: Creature) -> float:
    """For one turn among several."""
    return table.clock.start + _walk_for(table, creature, _FOR_EVER).passed


def settle_up(table: Table, now: float) -> None:
    """Before an input, so that nothing in it can change how the past is counted."""
    clock = table.clock
    _note_claims(table)
    if table.card and table.game.settings.deadline:
        clock.tally = _walk(table, table.card.awaited, int(now - clock.start))
        for creature in _side_by_side(table):
            clock.tallies[creature.id] = _walk_for(table, creature, int(now - clock.start))


def carry_on(scene: Scene, old: Card | None, wait: str, awaited: list[str], renewed: bool) -> None:
    """After an input, set the clock for whatever the fight waits for now."""
    clock, now, several = scene.table.clock, scene.now, _side_by_side(scene.table)
    if old is None or (scene.is_gm and (old.wait != wait or renewed)):
        clock.since, clock.claimed, clock.left = now, [], []
        restart(clock, now)
    elif old.wait != wait:
        _change_wait(scene, old, wait)
    elif runner.wait(scene.fight).side_by_side:
        for creature in several:
            is_new = creature.id not in clock.tallies and bool(clock.tallies)
            if is_new or (scene.is_gm and creature.owner not in old.awaited):
                _restart_for(clock, creature, now)
    elif scene.is_gm and not set(awaited) <= {*old.awaited, scene.user}:
        restart(clock, now)
    claims = _note_claims(scene.table)
    if claims and not runner.wait(scene.fight).side_by_side:
        restart(clock, now)
    for creature in several:
        clock.tallies.setdefault(creature.id, ElapsedTime())
        if creature.id in claims:
            _restart_for(clock, creature, now)


def _side_by_side(table: Table) -> list[Creature]:
    """Those with a player and a clock of their own."""
    fight = table.game.fight
    return [c for c in runner.up(fight) if c.owner] if runner.wait(fight).side_by_side else []


def _restart_for(clock: Clock, creature: Creature, now: float) -> None:
    clock.tallies[creature.id] = ElapsedTime(int(now - clock.start))
    clock.reminded[creature.owner or ""] = 0, now


def _note_claims(table: Table) -> list[int]:
    """Returns those that this wait has not seen before."""
    claimed = table.clock.claimed
    fresh = [
        turn.who[0]
        for turn in table.game.fight.current_round.open_turns
        if turn.who[0] not in claimed
    ]
    claimed += fresh
    return fresh


def _change_wait(scene: Scene, old: Card, wait: str) -> None:
    clock, now, turns = scene.table.clock, scene.now, scene.fight.turns
    earlier = next((left for left in clock.left if left.wait == wait), None)
    # Someone who walks away from their own wait does not stop it. Other people's stands still.
    stopped = 0 if old.awaited == [scene.user] else now
    leaving = SuspendedClock(
        old.wait,
        scene.user,
        turns,
        stopped,
        clock.since,
        clock.start,
        clock.tally,
        clock.claimed,
        clock.tallies,
    )
    # No player can bring back a wait once someone else has ended a turn after it.
    within_reach = [
        left
        for left in clock.left
        if left is not earlier and (left.by == scene.user or left.turns == turns)
    ]
    clock.left = [*within_reach, leaving][-_WAITS_REMEMBERED:]
    clock.since, clock.claimed = now, []
    restart(clock, now)
    if earlier:
        gap = now - earlier.stopped if earlier.stopped else 0
        clock.since, clock.start = earlier.since + gap, earlier.start + gap
        passed, ran, stood = earlier.tally or ElapsedTime()
        unsettled = max(0, int(now - clock.start) - passed)
        clock.tally = ElapsedTime(passed + unsettled, ran + unsettled, stood)
        clock.claimed, clock.tallies = earlier.claimed, earlier.tallies
    elif old.wait.split()[:3] == wait.split()[:3]:
        # No turn has ended: others have come up beside someone whose time is already running.
        for creature in _side_by_side(scene.table):
            if old.awaited == [creature.owner] and old.for_a_turn:
                clock.tallies[creature.id] = (leaving.tally or ElapsedTime())._replace(passed=0)
                clock.claimed = list(leaving.claimed)


def _walk_for(table: Table, creature: Creature, until: int) -> ElapsedTime:
    so_far = table.clock.tallies.get(creature.id, ElapsedTime())
    return _walk(table, [creature.owner or ""], until, so_far)


def _walk(
    table: Table, waiting_for: list[str], until: int, so_far: ElapsedTime | None = None
) -> ElapsedTime:
    """The tally so many seconds into the wait, or else when the deadline falls."""
    clock, seconds = table.clock, table.game.settings.deadline
    passed, ran, stood = so_far or clock.tally or ElapsedTime()
    hours = {table.member(user).quiet for user in waiting_for}
    sleepers = [] if None in hours else [quiet for quiet in hours if quiet]
    days, ran_by_dawn = 0, ran
    while passed < until and ran < seconds:
        dawn = (passed // DAY + 1) * DAY
        is_quiet, lasts = _spell(sleepers if stood < MOST_QUIET else [], int(clock.start) + passed)
        lasts = min(lasts, MOST_QUIET - stood if is_quiet else seconds - ran, until - passed)
        lasts = min(lasts, dawn - passed) if sleepers else lasts
        passed += lasts
        ran, stood = (ran, stood + lasts) if is_quiet else (ran + lasts, stood)
        if passed >= dawn:
            days, stood = days + 1, 0
            if days > _DAYS_WALKED and ran < seconds:
                a_day = ran - ran_by_dawn
                skipped = min((seconds - ran - 1) // a_day, (until - passed) // DAY)
                passed, ran = passed + skipped * DAY, ran + skipped * a_day
            ran_by_dawn = ran
    return ElapsedTime(passed, ran, stood)


def _spell(sleepers: Sequence[QuietHours], at: int) -> tuple[bool, int]:
    """Whether all are in their quiet hours, and for how long that surely stays so."""
    if not sleepers:
        return False, _FOR_EVER
    if awake := [hours for hours in sleepers if not hours.covers(at)]:
        return False, int(max(hours.next_change(at) for hours in awake)) - at
    return True, int(min(hours.next_change(at) for hours in sleepers)) - at
