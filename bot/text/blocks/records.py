"""A creature as a tool keeps it: 5e-database, Open5e, 5etools, Fantasy Statblocks and Improved
Initiative. They differ in their keys, and all keep an action as the words that a book prints.
"""

import re
from collections.abc import Iterator
from typing import Any

from bot.text.blocks import (
    abilities,
    actions,
    armour,
    attack_lines,
    defences,
    entries,
    labels,
    markup,
)
from bot.text.blocks.model import ABILITIES, SIZES, Block, Entry, Section, headed
from bot.text.spans import Refusal
from bot.text.tokens import SIGN, integer, tidy
from rules.stats import Guard

Record = dict[str, Any]

_AC = ("ac", "armorclass", "armourclass")
_HP = ("hp", "hitpoints", "maxhp", "health", "stamina")
_HIT_DICE = ("hitpointsroll", "hitdice", "hd")
_LONG = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
# Whatever is under these is as good as at the top.
_FOLDERS = (
    *("system", "data", "statblock", "attributes", "stats", "abilities", "abilityscores"),
    "resistancesandimmunities",
)
_SECTIONS = {
    Section.TRAIT: ("trait", "traits", "specialabilities"),
    Section.ACTION: ("action", "actions", "attacks", "items"),
    Section.BONUS: ("bonus", "bonusactions"),
    Section.REACTION: ("reaction", "reactions"),
    Section.LEGENDARY: ("legendary", "legendaryactions"),
    Section.OTHER: ("spellcasting", "mythic", "mythicactions", "lairactions"),
}
_ACTION_TYPES = {
    "BONUS_ACTION": Section.BONUS,
    "REACTION": Section.REACTION,
    "LEGENDARY_ACTION": Section.LEGENDARY,
}
_DEFENCES = (
    (Guard.RESIST, "damageresistances", "resistances", "resist"),
    (Guard.IMMUNE, "damageimmunities", "immunities", "immune"),
    (Guard.IMMUNE, "conditionimmunities", "conditionimmune"),
    (Guard.VULNERABLE, "damagevulnerabilities", "vulnerabilities", "vulnerable"),
)
_WORDS = ("desc", "description", "content", "text", "entries", "entry", "items")


def creatures(value: Any, depth: int = 0) -> Iterator[Record]:
    """Wherever they are in a document, with those of their list that have only a name."""
    if depth > 6:
        return
    if isinstance(value, dict):
        if _is_a_creature(record := _unfolded(value)):
            yield record
        else:
            for inner in value.values():
                yield from creatures(inner, depth + 1)
    elif isinstance(value, list):
        is_a_bestiary = any(_is_a_creature(_unfolded(item)) for item in value[:50])
        for item in value:
            if is_a_bestiary and name(record := _unfolded(item)):
                yield record
            else:
                yield from creatures(item, depth + 1)


def name(record: Record) -> str:
    found = _first(record, "name", "monster", "creature")
    return tidy(markup.untagged(found[:200])).strip("[]") if isinstance(found, str) else ""


def read(record: Record) -> Block:
    if not name(record):
        raise Refusal("That stat block has no name. Put one on its first line.")
    modifiers = _modifiers(record)
    stated = _first(record, *_AC)
    ac = labels.armour_class(f"AC {stated}") if isinstance(stated, str) else _number(stated)
    size = markup.plain(_text(_first(record, "size", "type"))[:100]).lower()
    block = headed(
        name(record),
        _hit_points(record),
        _initiative(record, modifiers.get("dex")),
        next((s for s in SIZES if size.startswith(s) or size.split()[:1] == [s[0]]), ""),
        modifiers | _saves(record),
    )
    if "copy" in record or not (block.hp or ac is not None or modifiers):
        raise Refusal("{name} has no numbers of its own there.", name=block.name[:50])
    lists = [
        (kind, markup.prose(_listed(_first(record, f"{keys[0]}display", *keys))))
        for kind, *keys in _DEFENCES
    ]
    block = defences.added(block, lists)
    if isinstance(line := _first(record, "atk", "attack", "attacks"), str):
        block = attack_lines.added(block, markup.prose(f"ATK {line[:300]}"))
    block = actions.added(block, list(_entries(record)))
    if ac is None:
        return block
    # Its keys tell which game it is from.
    return armour.added(
        block, f"AC {stated if isinstance(stated, str) else ac}; {' '.join(record)}"
    )


def _keyed(value: Any) -> Record:
    if not isinstance(value, dict):
        return {}
    return {re.sub(r"[\W_]", "", str(key)).lower(): inner for key, inner in value.items()}


def _unfolded(value: Any) -> Record:
    record = _keyed(value)
    # Improved Initiative's, spelt just so, is on top of Dexterity.
    if record and "InitiativeModifier" in value:
        record["initiativeextra"] = record.pop("initiativemodifier")
    for folder in _FOLDERS if name(record) else ():
        record = _keyed(record.get(folder)) | record
    return record


def _is_a_creature(record: Record) -> bool:
    has_numbers = any(key in record for key in (*_AC, *_HP, *_HIT_DICE, "copy"))
    return has_numbers and (bool(name(record)) or any(key in record for key in _AC))


def _first(record: Record, *keys: str) -> Any:
    return next((record[key] for key in keys if record.get(key) not in (None, "", [])), None)


def _scalar(value: Any) -> str:
    """The one that counts, of `14`, `[14, 16]` or `[{"type": "natural", "value": 14}]`."""
    for _ in range(4):
        if isinstance(value, list):
            value = value[0] if value else None
        elif isinstance(value, dict):
            keys = ("average", "max", "value", "ac", "flat", "score", "cr", "formula", "special")
            value = _first(_keyed(value), *keys)
    is_one = isinstance(value, str | int | float) and not isinstance(value, bool)
    return str(value)[:100].strip().removesuffix(".0") if is_one else ""


def _number(value: Any) -> int | None:
    found = re.match(rf"{SIGN}?\d+(?![\w/])", _scalar(value))
    return integer(found[0]) if found else None


def _hit_points(record: Record) -> str:
    stated, dice = _scalar(_first(record, *_HP)), _scalar(_first(record, *_HIT_DICE))
    # `40 + 10 for each level` is no number.
    if re.match(r"\d+ ?(?:\+|plus|times)", stated):
        return ""
    return labels.hit_points(f"HP {stated}") or labels.hit_points(f"HD {dice}")


def _modifiers(record: Record) -> dict[str, int]:
    row = _first(record, "stats", "abilities", "abilityscores", "scores")
    found = {}
    for place, (short, long) in enumerate(zip(ABILITIES, _LONG, strict=True)):
        value = row[place] if isinstance(row, list) and len(row) == 6 else None
        value = _first(record, short, long) if value is None else value
        if (number := _number(value)) is not None:
            is_signed = re.match(SIGN, _scalar(value))
            found[short] = number if is_signed else abilities.of_a_score(number)
    return found


def _initiative(record: Record, dexterity: int | None) -> int | None:
    keys = ("initiative", "init", "initiativebonus", "initiativemodifier", "modifier")
    stated = _first(record, *keys)
    inner = _keyed(stated)
    if (total := _number(_first(inner, "initiative", "modifier") if inner else stated)) is not None:
        return total
    if dexterity is None:
        return _number(record.get("initiativeextra"))
    # 5etools says how many times the proficiency bonus counts, which goes by the challenge.
    proficiency = 2 + max(0, (_number(record.get("cr")) or 0) - 1) // 4
    extra = (_number(inner.get("proficiency")) or 0) * proficiency
    return dexterity + extra + (_number(record.get("initiativeextra")) or 0)


def _saves(record: Record) -> dict[str, int]:
    stated = _first(record, "save", "saves", "savingthrows", "proficiencies")
    if isinstance(stated, str):
        return abilities.listed(stated[:200])
    pairs = [(long, record.get(f"{long}save")) for long in _LONG]
    for item in map(_keyed, stated[:50] if isinstance(stated, list) else [stated]):
        title = _first(_keyed(item.get("proficiency")) or item, "name", "index", "ability")
        pairs += [(_scalar(title), _first(item, "modifier", "value"))] if title else item.items()
    found = {}
    for title, value in pairs:
        ability = re.fullmatch(rf"(?:saving.throw\W+)?({abilities.ABILITY})", title, re.I)
        if ability and (bonus := _number(value)) is not None:
            found[abilities.key(ability[1])] = bonus
    return found


def _listed(value: Any, depth: int = 0) -> str:
    """Defences as a book would print them."""
    if isinstance(value, list) and depth < 4:
        # A list may have been cut at every comma, even that of `piercing, and slashing from…`.
        items = [_listed(item, depth + 1) for item in value[:50]]
        return "".join(f"{item}{';' if ' ' in item.strip() else ','} " for item in items)[:-2]
    if item := _keyed(value):
        inner = _first(item, "resist", "immune", "vulnerable", "conditionimmune", "special", "name")
        notes = _scalar(item.get("prenote")), _scalar(item.get("note"))
        return f"; {notes[0]} {_listed(inner, depth + 1) if depth < 4 else ''} {notes[1]};"
    return markup.plain(value[:500]) if isinstance(value, str) else ""


def _entries(record: Record) -> Iterator[Entry]:
    uses = record.get("legendaryactions")
    if not isinstance(uses, list) and (count := _number(uses)):
        yield Entry(Section.LEGENDARY, "", f"{count} legendary actions")
    rules = _first(record, "legendarydesc", "legendarydescription", "legendaryheader")
    yield Entry(Section.LEGENDARY, "", markup.prose(_text(rules)))
    for section, keys in _SECTIONS.items():
        for items in (record[key] for key in keys if isinstance(record.get(key), list)):
            for item in items[:400]:
                yield from _entry(section, item)


def _entry(section: Section, item: Any) -> Iterator[Entry]:
    if isinstance(item, list) and item:
        item = {"name": item[0], "desc": ", ".join(map(_as_typed, item[1:50]))}
    record = _keyed(item) or {"desc": item}
    section = _ACTION_TYPES.get(_scalar(record.get("actiontype")), section)
    heading = markup.flat(markup.plain(_scalar(record.get("name")))).rstrip(".:")
    text = markup.plain(_text(_first(record, *_WORDS))[:8000])
    if section is Section.LEGENDARY and heading.lower() == "legendary actions":
        heading = ""
    if section is Section.OTHER:
        yield Entry(section, heading, "")
    else:
        yield from entries.within(section, heading and heading + _usage(record), text)


def _as_typed(piece: Any) -> str:
    """Without quotes, YAML has cut `[Bite, Melee Attack: +4, reach 5 ft.]` at colons and commas."""
    if isinstance(piece, dict):
        return ", ".join(f"{key}: {_text(value)}" for key, value in piece.items())
    return _text(piece)


def _usage(record: Record) -> str:
    """As a book puts it after the name."""
    stated = _first(record, "usage", "usagelimits")
    usage = _keyed(stated)
    kind = _scalar(usage.get("type")).lower()
    number = _number(_first(usage, "minvalue", "times", "param"))
    if "day" in kind:
        note = f"{number}/Day"
    elif "rest" in kind:
        note = "Recharges after a rest"
    else:
        note = f"Recharge {number}" if "recharge" in kind else kind or _scalar(stated)
    cost = _number(record.get("legendaryactioncost")) or 1
    return f" ({note})" * bool(note) + f" (Costs {cost} Actions)" * (cost > 1)


def _text(value: Any, depth: int = 0) -> str:
    if depth > 8:
        return ""
    if isinstance(value, list):
        return "\n".join(_text(item, depth + 1) for item in value[:100])
    if item := _keyed(value):
        title = _scalar(item.get("name")).rstrip(".:")
        return f"{title}. " * bool(title) + _text(_first(item, *_WORDS), depth + 1)
    return value if isinstance(value, str) else ""
