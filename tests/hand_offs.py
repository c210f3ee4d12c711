"""Plays three rounds of one fight, and counts how often it has to wait for someone else."""

from dataclasses import replace
from typing import NamedTuple

from fsm import runner
from fsm.charts import CHARTS
from rules.fight import Round
from tests.support.table import crypt

ROUNDS = 3
WAYS = ("As written", "`pace=fast`", "Everyone declared")


class Count(NamedTuple):
    hand_offs: int
    cards: int


def count(system, way):
    """The GM opens each round, which is not counted. No one falls."""
    how = f"{system} rounds=tap {'pace=fast' * (way == WAYS[1])}"
    table, hand_offs, cards = crypt(how, "kit: /join Kestrel +4"), 0, 0
    for number in range(1, ROUNDS + 1):
        if way == WAYS[2]:
            _declare(table)
        table.play("gm: /next" if number > 1 else "gm: /begin")
        last, stamp = "test:gm", None
        while table.phase != "round_end":
            state = table.state
            if state.stamp != stamp:
                stamp, cards = state.stamp, cards + 1
                hand_offs += state.card.awaited != [last]
            last = last if last in state.card.awaited else state.card.awaited[0]
            table.play(f"{last.partition(':')[2]}: {_answer(state.game.fight, last)}")
        assert table.round == number and not table.fight.yet_to_act()
    return Count(hand_offs, cards)


def table():
    lines = [f"| System | {' | '.join(WAYS)} |", "| --- |" + " --- |" * len(WAYS)]
    for system in CHARTS:
        counts = [count(system, way) for way in WAYS]
        cells = [f"{_a_round(c.hand_offs)} ({_a_round(c.cards)})" for c in counts]
        lines.append(f"| `{system}` | {' | '.join(cells)} |")
    return "\n".join(lines)


def _a_round(total):
    return f"{round(total / ROUNDS, 1):g}"


def _declare(table):
    """A declaration for each turn that there will be."""
    fight = table.fight
    for pc in (c for c in fight.creatures if c.owner):
        table.play(f"{pc.owner.partition(':')[2]}: /ready: I attack.")
    goblins = [c for c in fight.creatures if c.kind == "Goblin"]
    at_once = len(runner.system(fight).turn_for(replace(fight, now=Round()), goblins[:1]).who)
    orders = ["Ogre: It swings."] + ["Goblin: They swarm."] * -(-len(goblins) // at_once)
    table.play("\n".join(f"gm: /ready {order}" for order in orders))


def _answer(fight, user):
    """The first move on offer that is this person's to make."""
    offer = runner.wait(fight).offers[0]
    if not offer.names:
        return f"/{offer.trigger}"
    named = offer.names(fight)
    if not runner.up(fight):
        return f"/{offer.trigger} {named[0].kind}"
    return f"/done {next(c for c in named if (c.owner or 'test:gm') == user).kind}"
