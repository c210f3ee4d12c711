"""A block's entries, made into its actions and the traits that change a roll."""

import re

import msgspec
from msgspec.structs import replace

from bot.text.blocks import entries, markup, rolls, routines
from bot.text.blocks.model import Block, Entry, Section
from bot.text.dice import single
from bot.text.spans import Refusal
from rules import limits, notation, uses
from rules.attacks import Attack

_RECHARGE = re.compile(r"recharges?:? (?:on (?:a )?)?([1-6])(?: ?(?:-|to|or) ?6|\+)?(?!\d)", re.I)
_PER_DAY = re.compile(r"\b([1-9]\d?) ?(?:/|per |a )day", re.I)
_PER_REST = re.compile(r"recharges? after a|\b([1-9]) ?/ ?(?:short |long )?rest", re.I)
_COST = re.compile(r"(?:costs )?\b([1-9]) actions?", re.I)
_USES = re.compile(
    r"\b([1-9]) legendary actions|legendary action uses:? ([1-9])|actions \(([1-9])", re.I
)
_OFFERS = re.compile(r"\bfollowing\b|\bbelow\b|:$", re.I)
_MAGIC_WEAPONS = re.compile(r"weapon attacks are magical", re.I)
_AGAINST_MAGIC = re.compile(r"advantage on sav\w+(?: throws)? against spells and other magic", re.I)


def added(block: Block, found: list[Entry]) -> Block:
    """The block may have actions already, from a line of attacks."""
    if len(found) > 10 * limits.ACTIONS:
        raise _too_many(block)
    block = _with_traits(block, found)
    found = [entry for entry in found if not _is_a_known_trait(entry)]
    has_sections = any(entry.section is Section.ACTION for entry in found)
    read = _rolls(found)
    listed = list(filter(None, map(_playable, block.stats.attacks)))
    parts = [*listed, *filter(None, read)]
    is_magical = any(_MAGIC_WEAPONS.search(entry.text) for entry in found)
    actions = {action.name.casefold(): action for action in listed}
    unread, traits = {name.casefold(): name for name in block.unread}, []
    for entry, action in zip(found, read, strict=True):
        key = entry.name.casefold()
        is_a_trait = entry.section is Section.TRAIT and key not in unread
        if is_a_trait and not has_sections:
            is_a_trait = key != "multiattack" and not (action and _is_taken(action))
        if not action and entry.name and not is_a_trait and not rolls.is_in(entry.text):
            routine = routines.read(entry.name, entry.text, parts)
            action = _limited(routine, entry) if routine else None
        if action and key in actions:
            # The name must tell them apart, as when a legendary action is called after an attack.
            action = replace(action, name=f"{action.name} ({entry.section})")
        if (action := action and _playable(action)) and action.name.casefold() not in actions:
            unread.pop(key, None)
            actions[action.name.casefold()] = replace(
                action,
                # A trait has its occasion, and a reaction its trigger.
                more=action.more or is_a_trait or entry.section is Section.REACTION,
                magic=action.magic or (is_magical and bool(action.to_hit)),
            )
        elif is_a_trait and entry.name:
            traits.append(entries.opening_words(entry))
        elif entry.name or rolls.is_in(entry.text):
            unread[key or entry.text] = entries.opening_words(entry)
    if len(actions) > limits.ACTIONS:
        raise _too_many(block)
    return replace(
        block.having(attacks=tuple(actions.values())),
        unread=tuple(unread.values()),
        unread_traits=tuple(dict.fromkeys(traits)),
    )


def _rolls(found: list[Entry]) -> list[Attack | None]:
    read: list[Attack | None] = []
    offer: Entry | None = None
    for entry in found:
        action = rolls.read(entry.name, entry.text) if entry.name else None
        action = _playable(_limited(action, entry)) if action else None
        is_offered = action and not action.to_hit and not (action.recharge or action.per_day)
        if offer and action and is_offered and entry.section is offer.section:
            action = _limited(action, offer)
            shares = offer.name[: limits.NAME] if action.recharge or action.per_day else ""
            is_a_free_choice = re.fullmatch(r"[^.]*uses one of the following[^.]*", offer.text[:-1])
            action = replace(action, shares=shares, more=action.more or not is_a_free_choice)
        elif not action and entry.name and _OFFERS.search(entry.text):
            offer = None if "spellcasting" in entry.name.lower() else entry
        elif action or not rolls.is_in(entry.text):
            offer = None
        read.append(action)
    return read


def _limited(action: Attack, entry: Entry) -> Attack:
    notes = markup.prose(entry.heading.removeprefix(entry.name))
    recharge, daily, rest, cost = (p.search(notes) for p in (_RECHARGE, _PER_DAY, _PER_REST, _COST))
    for known in filter(None, (recharge, daily, cost)):
        notes = notes.replace(known[0], "")
    return replace(
        action,
        recharge=int(recharge[1]) if recharge else 0,
        # No one rests in the midst of a fight.
        per_day=int(times[1] or 1) if (times := daily or rest) else 0,
        cost=(int(cost[1]) if cost else 1) if entry.section is Section.LEGENDARY else 0,
        more=action.more or bool(re.search(r"\w", notes)),
    )


def _with_traits(block: Block, found: list[Entry]) -> Block:
    actions = resistances = 0
    for entry in found:
        if _is_a_known_trait(entry) and entry.name.lower() == "magic resistance":
            block = block.having(magic_resistance=True)
        elif _is_a_known_trait(entry) and (daily := _PER_DAY.search(entry.heading)):
            resistances = int(daily[1])
        elif _AGAINST_MAGIC.search(entry.text) and not re.search("(?i)while|if ", entry.text):
            block = block.having(magic_resistance=entry.section is Section.TRAIT)
    legendary = [entry for entry in found if entry.section is Section.LEGENDARY]
    if any(entry.name for entry in legendary):
        stated = _USES.search(" ".join(entry.text for entry in legendary))
        actions = int(stated[stated.lastindex or 0]) if stated else 3
    return block.having(counters=uses.legendary(actions, resistances))


def _is_a_known_trait(entry: Entry) -> bool:
    name = entry.name.lower()
    is_counted = name.startswith("legendary resistance") and _PER_DAY.search(entry.heading)
    return name == "magic resistance" or bool(is_counted)


def _is_taken(action: Attack) -> bool:
    """For a block with no title over its actions."""
    return bool(action.to_hit or action.recharge or action.per_day) or not action.more


def _playable(action: Attack) -> Attack | None:
    """As it is stored, if its dice can be rolled and all of it is within bounds."""
    try:
        save = action.save and replace(action.save, damage=_spelt(action.save.damage))
        action = replace(action, damage=_spelt(action.damage), save=save)
        return msgspec.convert(msgspec.to_builtins(action), Attack)
    except (Refusal, msgspec.ValidationError):
        return None


def _spelt(damage: str) -> str:
    return damage and notation.spelt(single.formula(damage))


def _too_many(block: Block) -> Refusal:
    return Refusal(
        "A creature has at most {most} actions, and {name} has more.",
        most=limits.ACTIONS,
        name=block.name[: limits.NAME],
    )
