"""What a foe has beyond what is typed: all that its block says, or that others of its kind have."""

import re
from collections import Counter
from dataclasses import replace

from msgspec import json, structs

from bot.engine import hooks
from bot.engine.scene import Scene
from bot.engine.who.register import Register
from bot.features.roster.reading.sheets import FoeOrder
from bot.text import language, traits
from bot.text.blocks import pastes
from bot.text.blocks.model import Block
from bot.text.dice import single
from bot.text.keywords import Word
from bot.text.names import TIMES
from bot.text.spans import Refusal
from bot.text.tokens import QUOTED, SIGN, singular, tidy
from bot.text.vocabulary import pattern_anywhere
from rules import dice, limits, notation
from rules.creatures import Creature, Role, Side
from rules.dice import Term
from rules.stats import NO_STATS, Stats

# How many of a kind are looked at, since a list may bring on hundreds one by one.
_MODELS = 15
_OURS = pattern_anywhere(Word.HIDDEN, Word.PLAIN, Word.SAVING_THROW)
_AROUND_A_NAME = re.compile(
    rf"(?:\d\w*{TIMES}? )?(?P<name>.+?)(?: (?:{TIMES}\d|{SIGN}\d|\w+=|{_OURS}\b).*)?", re.I
)


def with_known_names_quoted(scene: Scene, text: str) -> str:
    """`Roc, Normal` and `Guard 2` are each one name, if a block is kept under it."""
    lines = text.splitlines()
    if len(lines) > pastes.BLOCKS or QUOTED.search(text):
        return text
    if scene.read_once(pastes.is_surely_one, text):
        return text
    found = [_AROUND_A_NAME.fullmatch(tidy(line)) for line in lines]
    kept = _kept(scene, [one["name"] for one in found if one and not one["name"].isalpha()])
    for place, one in enumerate(found):
        if one and one["name"] in kept:
            before, after = one.string[: one.start("name")], one.string[one.end("name") :]
            lines[place] = f'{before}"{one["name"]}"{after}'
    return "\n".join(lines) if kept else text


def kept_for(scene: Scene, orders: list[FoeOrder]) -> dict[str, Block]:
    """Fetched before any of the work, since a fetch runs the input again."""
    kept = _kept(scene, [o.kind or o.name for o in orders if not (o.block or o.plain or o.ally)])
    if len(kept) > limits.LIST:
        raise Refusal("One list takes at most {most} kinds from your bestiary.", most=limits.LIST)
    return kept


def filled_in(
    scene: Scene, order: FoeOrder, minions: bool, register: Register, kept: Block | None
) -> tuple[FoeOrder, Stats, bool]:
    """The order with its gaps filled, its other stats, and whether they are those `kept`."""
    stats, is_kept = order.block.stats if order.block else NO_STATS, False
    if order.may_be_plural and not (order.block or kept):
        order = _in_the_singular(order, register)
    if not (order.block or order.plain):
        kin = _kin(scene, order, register)
        if is_kept := bool(kept) and not any(c.id in scene.table.screen.foes for c in kin):
            assert kept
            order, stats = _as_in(order, kept), kept.stats
        elif kin:
            order, stats = _as_its_kin(scene, order, kin, minions)
    rolled = notation.spelt(order.hp) if order.hp and dice.has_dice(order.hp) else ""
    stats = structs.replace(stats, hit_dice=rolled, ac=stats.ac if order.ac is None else order.ac)
    return order, traits.applied(order.traits, stats), is_kept


def _in_the_singular(order: FoeOrder, register: Register) -> FoeOrder:
    """Each is named and numbered by itself. Only English plurals are regular enough to undo."""
    is_hidden_so = order.hidden and register.hidden_like(order.name)
    if is_hidden_so or language.current() != language.ENGLISH:
        return order
    is_new = register.known_as(order.name) == order.name
    return replace(order, name=singular(order.name)) if is_new else order


def _kept(scene: Scene, names: list[str]) -> dict[str, Block]:
    found = (look_up(scene, names) for look_up in hooks.KEPT_BLOCKS if names)
    return {name: block for blocks in found for name, block in blocks.items()}


def _kin(scene: Scene, order: FoeOrder, register: Register) -> list[Creature]:
    """No one in the open takes after a hidden foe, or its wounds would tell of that one."""
    if order.hidden and (kin := register.hidden_like(order.name)):
        return kin
    kind = register.known_as(order.name)
    return [
        c for c in scene.fight.creatures if c.kind == kind and c.side is Side.FOES and not c.gone
    ]


def _as_in(order: FoeOrder, block: Block) -> FoeOrder:
    hp = order.hp or (single.formula(block.hp) if block.hp else None)
    modifier = order.modifier if order.given & {"mod", "dex"} else block.initiative or 0
    return replace(order, hp=hp, modifier=modifier)


def _as_its_kin(
    scene: Scene, order: FoeOrder, kin: list[Creature], minions: bool
) -> tuple[FoeOrder, Stats]:
    """Like most of them, and of equals the latest. What befell one of them in play is its own."""
    models = [_as_new(scene.table.screen.stats(foe)) for foe in reversed(kin[-_MODELS:])]
    keys = [(json.encode(stats), most) for stats, most in models]
    stats, most = models[keys.index(Counter(keys).most_common(1)[0][0])]
    hp = single.formula(stats.hit_dice) if stats.hit_dice else (Term(1, most),) if most else None
    order = replace(order, hp=order.hp or hp)
    if not order.given & {"mod", "dex"}:
        order.modifier = kin[-1].modifier
    alike = [foe for foe in kin if (foe.role is Role.MINION) == minions]
    if alike and not order.given & {"turns", "group", "at"}:
        order.turns, order.at_once = alike[-1].turns, alike[-1].at_once
    return order, stats


def _as_new(stats: Stats) -> tuple[Stats, int]:
    rested = stats.rested()
    with_a_top = tuple(counter for counter in rested.counters if counter.most)
    most = stats.hp.most if stats.hp and not stats.hit_dice else 0
    return structs.replace(rested, counters=with_a_top), most
