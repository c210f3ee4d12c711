"""Standing orders in a file, where they have no author and name creatures by id.

A key may hold a user's id, so none is exported, and an import gives out new ones.
"""

import dataclasses

from msgspec.structs import replace

from bot.engine.state import Table
from bot.text import attacks
from bot.text.dice import formulas
from bot.text.narration import check_length
from bot.text.spans import Refusal
from bot.text.tokens import tidy
from rules import amounts, limits, notation
from rules.actions import Action, Area, FirstStanding, Named, Strike, Walk
from rules.creatures import Creature, Side
from rules.fight import Fight
from rules.screen import Declaration, When

# The most that `quarter`, `triple` and their like divide or multiply by.
_TWIST = 4


def left_out(table: Table) -> list[Creature]:
    """Those whose order is a player's secret, which the GM may not read."""
    secret = [order for order in _orders(table) if _is_a_players_secret(table, order)]
    return table.game.fight.find(list(dict.fromkeys(i for order in secret for i in order.who)))


def written(table: Table) -> list[Declaration]:
    ids = {c.key: str(c.id) for c in table.game.fight.creatures}
    return [
        dataclasses.replace(order, who=who, by="", actions=actions)
        for order in _orders(table)
        if not _is_a_players_secret(table, order)
        if (who := [c.id for c in table.game.fight.find(order.who)])
        for actions in [tuple(_renamed(action, ids) for action in order.actions)]
    ]


def read(orders: list[Declaration], fight: Fight) -> list[Declaration]:
    """Once the fight's creatures have their keys."""
    keys = {str(c.id): c.key for c in fight.creatures}
    given = [(order.when, id) for order in orders for id in order.who]
    _must(len(given) == len(set(given)))
    for order in orders:
        who = fight.find(order.who)
        _must(order.is_an_order and order.is_whole and len(who) == len(order.who))
        _must(len({c.side for c in who}) == 1)
        _must(order.when is When.ALWAYS or who[0].side is Side.PARTY)
        _must(order.joins_after is None or who[0].side is Side.FOES)
        _must(len(order.actions) <= 2 * limits.ATTACKS_AT_ONCE)
        check_length(order.text)
        order.text, order.any_of = "\n".join(map(tidy, order.text.split("\n"))), True
        order.actions = tuple(_as_if_typed(_renamed(a, keys)) for a in order.actions)
        _judge([action for action in order.actions if isinstance(action, Strike)])
    return orders


def _orders(table: Table) -> list[Declaration]:
    return [order for _, order in sorted(table.screen.declared.items()) if order.is_an_order]


def _is_a_players_secret(table: Table, order: Declaration) -> bool:
    return order.private and order.by not in table.gms


def _renamed(action: Action, names: dict[str, str]) -> Action:
    def new(keys: tuple[str, ...]) -> tuple[str, ...]:
        # One who is forgotten stays no one, since an empty list would mean anyone.
        return tuple(names.get(key, "") for key in keys)

    if isinstance(action, Walk):
        to = Named(new(action.to.keys)) if isinstance(action.to, Named) else action.to
        return replace(action, to=to, only=new(action.only))
    aim = action.targets
    if isinstance(aim, FirstStanding):
        aim = replace(aim, among=new(aim.among))
    if not isinstance(aim, Area):
        aim = replace(aim, keys=new(aim.keys))
    return replace(action, targets=aim)


def _as_if_typed(action: Action) -> Action:
    if isinstance(action, Walk):
        return action
    _must(abs(action.edge) <= 1 and action.times >= 1)
    _must(1 <= action.twist.divided <= _TWIST and 0 <= action.twist.multiplied <= _TWIST)
    # Its effects for this time only are held to the same rules as an attack's own.
    own = attacks.as_if_typed(replace(action.attack, name=action.attack.name or "nameless"))
    effects = attacks.as_if_typed(replace(own, effects=action.effects)).effects
    attack = replace(own, name=action.attack.name and own.name)
    return replace(action, attack=attack, effects=effects)


def _judge(strikes: list[Strike]) -> None:
    """A turn's attacks count as one roll, as when they are typed."""
    _must(sum(strike.times for strike in strikes) <= limits.ATTACKS_AT_ONCE)
    formulas.judge(
        [
            amounts.twisted(notation.formula(spelt), replace(strike.twist, critical=False))
            for strike in strikes
            for spelt in (strike.attack.damage, strike.attack.save and strike.attack.save.damage)
            for _ in range(strike.times)
            if spelt
        ]
    )


def _must(holds: bool) -> None:
    if not holds:
        raise Refusal("It is damaged: a standing order.")
