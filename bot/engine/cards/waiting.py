"""Whom the fight is waiting for, and the projection of a table that players may see."""

from bot.engine.state import HOUR, Card, Table
from bot.engine.timers import clocks
from bot.views.public import Public
from fsm import runner
from fsm.chart import Phase
from rules import arsenal
from rules.screen import When

A_LONG_WAIT = 6 * HOUR
# Between rounds the chart itself stops to ask whether a fight is over.
IN_A_ROUND = (Phase.SEIZE, Phase.TURNS)
_NOTHING_DECLARED = frozenset[int](), frozenset[int]()
_NO_CARD = Card("", "", "")


def wait_of(table: Table) -> str:
    """Differs whenever the fight waits for something new. Claiming a turn is not new."""
    fight = table.game.fight
    state = runner.state(fight)
    if state.wait.side_by_side:
        # Nor is the end of one turn among several.
        return f"{table.fights} {fight.round} {fight.current_round.stretch} {state.name}"
    where = state.phase if state.phase is Phase.ROUND_END else state.waits_like or state.name
    return f"{table.fights} {fight.round} {fight.turns} {where} {','.join(fight.called)}"


def public(table: Table, awaited: list[str], in_private: bool = False) -> Public:
    card, clock = table.card or _NO_CARD, table.clock
    # Not by the time of day: a card that changed by itself would tell of a move behind the screen.
    is_long = max(card.posted, card.had_news) - clock.since >= A_LONG_WAIT
    last = next((step for step in reversed(table.steps) if not step.secret), None)
    ready, overdue = _declared(table) if table.screen.declared else _NOTHING_DECLARED
    return Public(
        fight=table.game.fight,
        names={user: member.name for user, member in table.members.items()},
        awaited=awaited,
        pinging=card.pinging and not in_private,
        is_won=card.won and table.game.fight.phase in IN_A_ROUND,
        hailed=[] if in_private else card.hailed,
        since=clock.since if is_long else None,
        deadline=clocks.deadline_at(table, awaited),
        paused=clock.paused,
        ready=ready,
        overdue=overdue,
        can_undo=last is not None and any(last.number >= since for since in table.gms.values()),
        page=card.page,
        in_full=in_private,
        armed=arsenal.armed(table.game.fight),
    )


def _declared(table: Table) -> tuple[frozenset[int], frozenset[int]]:
    """Those who are ready for all to see; and those whose standing order the GM is offered."""
    ready, overdue = set[int](), set[int]()
    for declared in table.screen.declared.values():
        if declared.when is When.LATE:
            who = table.game.fight.find(declared.who)
            overdue |= {c.id for c in who if clocks.had_the_last_reminder(table, c.owner)}
        elif declared.when is not When.KEPT and not declared.private:
            ready |= set(declared.who)
    return frozenset(ready), frozenset(overdue)
