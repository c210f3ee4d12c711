"""How often a round waits for someone, found by playing it. The manual shows the table."""

from statistics import mean

from bot.chat import Kind
from fsm.charts import CHARTS
from tests.support.table import crypt

SEEDS = range(10)
PEOPLE = ("ann", "tom", "ysa", "kim", "gm")
DECLARATIONS = r"""
    ann: /ready: I strike.\n/hit Ogre: +5 1d8+3
    tom: /ready: I strike.\n/hit Ogre: +4 1d12+2
    ysa: /ready: I shoot.\n/hit Ogre: +6 1d6+3
    kim: /ready: I sing.
    gm: /ready Ogre: It swings.\n/hit Brak: +6 2d8+4
"""
FOES_ON_ORDERS = r"""
    gm: /ready always Ogre: It swings.\n/hit any: +6 2d8+4
    gm: /ready always Goblin: They swarm.\n/hit any: +4 1d6+2 each
"""
ONE_ABSENT = r"""
    kim: /ready late: I keep shooting.\n/hit any: bow +5 1d8
    kim: /away
"""


def fight(how, seed, then=""):
    """Four PCs, a boss and nine minions."""
    more = "kim: /join Lark +1\ngm: /remove Ogre\ngm: /foe Ogre hp=200 ac=11"
    return crypt(how, f"{more}\n{then}", seed)


def in_a_round(table):
    return len(calls(table))


def calls(table):
    """Plays the first round. For each new card that calls anyone but who has just moved: whom."""
    mover, said, called = "gm", table.play("gm: /begin"), []
    while table.round == 1:
        cards = [post for post in said.public if post.kind is Kind.CARD and post.fresh]
        others = {user.partition(":")[2] for card in cards for user in card.pings} - {mover}
        called += [others] if others else []
        mover, said = _next_move(table, mover)
    return called


def _next_move(table, last):
    """Whoever has just moved carries on, if they are awaited. They tap the first that they may."""
    awaited = [user.partition(":")[2] for user in table.live.pings]
    for who in sorted(awaited, key=lambda who: who != last):
        for button in (b for b in table.buttons if not b.label.startswith(("🎩", "⏳", "↩"))):
            if (said := table.say(f"{who}: tap {button.data}")).ok:
                return who, said
    raise AssertionError(f"no one can move:\n{table.card}")


def declared(system, seed):
    table = fight(system, seed)
    # Odyssey's minions go four at a time.
    swarms = 3 if system in ("odyssey", "shadowdark") else 1
    table.play(DECLARATIONS + "gm: /ready Goblin: They swarm.\n" * swarms)
    return table


def table():
    heads = ("As written", "`pace=fast`", "Everyone declared", "Foes on orders", "One player away")
    rows = [f"| System | {' | '.join(heads)} |", "| --- " * 6 + "|"]
    for system in CHARTS:
        ways = (
            [fight(system, seed) for seed in SEEDS],
            [fight(f"{system} pace=fast", seed) for seed in SEEDS],
            [declared(system, seed) for seed in SEEDS],
            [fight(system, seed, FOES_ON_ORDERS) for seed in SEEDS],
            [fight(system, seed, ONE_ABSENT) for seed in SEEDS],
        )
        counts = (f"{mean(map(in_a_round, tables)):g}" for tables in ways)
        rows.append(f"| {system} | {' | '.join(counts)} |")
    return "\n".join(rows)
