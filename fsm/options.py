"""Changing the system and its options: at once where the round allows, else from the next."""

from fsm import runner
from fsm.charts import CHARTS
from rules.dying import DYING
from rules.fight import Fight
from rules.refusals import Refused
from rules.system import ROLLS, ROUNDS, TOGETHER, Option, by_name

SYSTEM = Option("system", tuple(CHARTS))
OPTIONS = by_name(
    (option.name, option)
    for options in (
        (SYSTEM, ROLLS, ROUNDS, TOGETHER, DYING),
        *(chart.system.options for chart in CHARTS.values()),
    )
    for option in options
)


def change(fight: Fight, changes: dict[str, str]) -> list[str]:
    """Apply all the changes or none, and name those that must wait for the next round."""
    _check(fight, changes)
    in_play = fight.has_begun
    waiting = []
    for name, value in changes.items():
        option = OPTIONS[name]
        fight.pending.pop(name, None)
        if value == _current(fight, option):
            continue
        if in_play and not option.can_change_now(fight):
            fight.pending[name] = value
            waiting.append(name)
        elif option is SYSTEM:
            fight.take_up(value)
        else:
            fight.options[name] = value
    if any(OPTIONS[name].voids_numbers for name in fight.pending):
        # Taking up a system again is what clears the numbers.
        fight.pending.setdefault(SYSTEM.name, fight.system)
    elif fight.pending.get(SYSTEM.name) == fight.system:
        del fight.pending[SYSTEM.name]
    runner.settle(fight)
    return waiting


def makes_sense(fight: Fight, changes: dict[str, str]) -> bool:
    try:
        _check(fight, changes)
    except Refused:
        return False
    return True


def _check(fight: Fight, changes: dict[str, str]) -> None:
    for chart in CHARTS.values():
        chart.system.check_options(fight.options | fight.pending | changes)


def _current(fight: Fight, option: Option) -> str | None:
    if option is SYSTEM:
        return fight.system
    return option.of(fight) if option.choices else fight.options.get(option.name)
