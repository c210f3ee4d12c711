"""Timers. None is stored: each is worked out from the table, so none can outlive its wait."""

from bot.engine import hooks
from bot.engine.play import machine, situation
from bot.engine.scene import Scene
from bot.engine.state import Table
from bot.engine.timers import wait_timer
from bot.engine.who import people
from bot.systems import wording
from bot.text import phrases
from bot.text.spans import join, say
from fsm import runner
from fsm.chart import Phase
from rules.creatures import Creature
from rules.fight import Event, Move

REMINDERS = 3


class _Dozed(Event):
    """The bot has paused the fight."""


def awaited(table: Table) -> list[str]:
    fight = table.game.fight
    state = runner.state(fight)
    if state.phase in (Phase.OVER, Phase.SETUP):
        return []
    owners = [c.owner for c in state.wait.who(fight)] or [None]
    return list(dict.fromkeys([u for owner in owners for u in ([owner] if owner else table.gms)]))


def restart(table: Table, now: float) -> None:
    wait_timer.restart(table.clock, now)


def next_due(table: Table, waiting_for: list[str]) -> float | None:
    if table.clock.unfinished:
        return table.clock.since
    if table.clock.paused or table.bot_is_absent:
        return None
    times = [
        *[due(table) for due in hooks.TIMER_DUE],
        *_reminders(table, waiting_for).values(),
        _autoroll_at(table),
        deadline_at(table, waiting_for),
    ]
    return min([at for at in times if at is not None], default=None)


def deadline_at(table: Table, waiting_for: list[str]) -> float | None:
    seconds = table.game.settings.deadline
    if not seconds or not (_a_chore_is_awaited(table) or _skippable(table)):
        return None
    if runner.wait(table.game.fight).side_by_side:
        return table.clock.no_sooner(wait_timer.runs_out_for(table, _skippable(table)[0]))
    return table.clock.no_sooner(wait_timer.runs_out(table, waiting_for))


def ring(scene: Scene) -> None:
    """Do the one most pressing thing that is due. Anything else comes due again at once."""
    table, now = scene.table, scene.now
    waiting_for = awaited(table)

    def passed(at: float | None) -> bool:
        return at is not None and at <= now

    if table.clock.unfinished or not passed(next_due(table, waiting_for)):
        return
    out_of_time = passed(deadline_at(table, waiting_for))
    if any(hook(scene) for hook in hooks.ON_THE_TIMER):
        return
    if _a_chore_is_awaited(table) and (out_of_time or passed(_autoroll_at(table))):
        scene.tell(say(wording(scene.fight).ask(scene.fight).overdue), closes=True)
        machine.fire(scene, runner.wait(scene.fight).overdue)
    elif out_of_time:
        late = runner.turn_for(scene.fight, _skippable(table)[:1])
        scene.tell(say("⏰ The deadline has passed."))
        if not any(hook(scene, late) for hook in hooks.IN_PLACE_OF_A_SKIP):
            machine.fire(scene, runner.wait(scene.fight).overdue, Move(turn=late))
    else:
        _remind(scene, [user for user, at in _reminders(table, waiting_for).items() if at <= now])


def note_human_input(scene: Scene) -> None:
    clock, fight = scene.table.clock, scene.fight
    untouched = not fight.current_round.turns and runner.phase(fight) is not Phase.ROUND_END
    clock.unattended_round = fight.round + (0 if untouched else 1)
    if clock.dozing:
        clock.paused = clock.dozing = False
        restart(scene.table, scene.now)


def doze_if_deserted(scene: Scene) -> None:
    """So that nothing plays on alone."""
    clock, fight = scene.table.clock, scene.fight
    finished = fight.round - (runner.phase(fight) is not Phase.ROUND_END)
    if finished >= (clock.unattended_round or 1) and not clock.paused:
        clock.paused = clock.dozing = True
        scene.record(_Dozed())


def say_if_dozing(scene: Scene) -> None:
    """After the story of the round that led to it."""
    if scene.happened(_Dozed) and scene.table.clock.dozing:
        gms = list(scene.table.gms)
        note = say(
            "💤 {crowd}: a whole round has passed without a word, so I have paused the fight. "
            "Any move, or /resume, starts the clocks.",
            crowd=phrases.crowd(people.mentions(scene.table, gms)),
        )
        scene.announce(note, gms)


def ping(scene: Scene, users: list[str], icon: str) -> None:
    for start in range(0, len(users), phrases.PINGS_A_MESSAGE):
        some = users[start : start + phrases.PINGS_A_MESSAGE]
        crowd = phrases.crowd(people.mentions(scene.table, some))
        scene.announce(situation.reminder(icon, crowd, scene.fight, scene.table.clock.since), some)


def had_the_last_reminder(table: Table, user: str | None) -> bool:
    return table.clock.reminded.get(user or "", (0, 0))[0] > REMINDERS


def is_quiet(table: Table, user: str, now: float) -> bool:
    hours = table.member(user).quiet
    return hours is not None and hours.covers(now)


def _remind(scene: Scene, users: list[str]) -> None:
    table = scene.table
    silent = [user for user in users if table.clock.reminded.get(user, (0, 0))[0] == REMINDERS]
    if silent:
        _tell_the_gms(scene, silent)
        return
    awake = [user for user in users if not is_quiet(table, user, scene.now)]
    for user in users:
        count, _ = table.clock.reminded.get(user, (0, 0))
        # One that an outage made late may land in quiet hours. Owing it from now waits them out.
        owed = count, scene.now - table.game.settings.remind
        table.clock.reminded[user] = (count + 1, scene.now) if user in awake else owed
    ping(scene, awake, "⏰")


def _tell_the_gms(scene: Scene, silent: list[str]) -> None:
    """It counts as one more reminder, so that it is done once for each wait."""
    table = scene.table
    gms = [gm for gm in table.gms if not is_quiet(table, gm, scene.now)][: phrases.PINGS_A_MESSAGE]
    table.clock.reminded |= dict.fromkeys(silent, (REMINDERS + bool(gms), scene.now))
    if gms:
        told = say(
            "⏰ {gms}: no word from {who}, and that was my last reminder. You can move on with "
            "Skip in the 🎩 menu, or set a deadline there.",
            gms=phrases.crowd(people.mentions(scene.table, gms)),
            who=phrases.listing([table.name_of(user) for user in silent]),
        )
        offers = [hook(scene, silent) for hook in hooks.LAST_REMINDER]
        scene.announce(join([told, *(more for more, _ in offers if more)], " "), gms)
        scene.outcome.posts[-1].buttons = [[button] for _, some in offers for button in some]


def _reminders(table: Table, waiting_for: list[str]) -> dict[str, float]:
    every = table.game.settings.remind
    due = {}
    for user in waiting_for if every else ():
        count, last = table.clock.reminded.get(user, (0, table.clock.start))
        if count < REMINDERS:
            hours = table.member(user).quiet
            due[user] = hours.put_off(last + every) if hours else last + every
        elif count == REMINDERS and table.gms and user not in table.gms:
            nights = [table.member(gm).quiet for gm in table.gms]
            due[user] = min(night.put_off(last) if night else last for night in nights)
    return due


def _a_chore_is_awaited(table: Table) -> bool:
    return runner.wait(table.game.fight).is_for_a_chore


def _autoroll_at(table: Table) -> float | None:
    seconds = table.game.settings.autoroll
    if not seconds or not _a_chore_is_awaited(table):
        return None
    return table.clock.no_sooner(table.clock.start + seconds)


def _skippable(table: Table) -> list[Creature]:
    fight = table.game.fight
    wait = runner.wait(fight)
    up = wait.who(fight) if wait.up and wait.overdue else []
    players = [c for c in up if c.owner and c.owner not in table.gms]
    if wait.side_by_side:
        players.sort(key=lambda c: wait_timer.runs_out_for(table, c))
    return players
