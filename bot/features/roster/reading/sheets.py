"""A creature as it is described to /join, /ally, /foe and /minions."""

import re
from dataclasses import dataclass, field, replace

from msgspec import structs

from bot.features.roster.reading import descriptions
from bot.features.roster.reading.descriptions import Sheet
from bot.text import encounters, hidden, sentences, spellings, tokens, traits, vocabulary
from bot.text.amounts import armour_class
from bot.text.blocks import pastes
from bot.text.blocks.model import Block
from bot.text.encounters import Entry
from bot.text.spans import Refusal, clip, say
from rules import limits
from rules.creatures import Edge
from rules.dice import Formula, Term, bounds


@dataclass
class Character:
    name: str
    modifier: int | None
    proficiency: int | None
    edge: Edge | None
    hp: Formula | None
    ac: int | None = None
    traits: list[str] = field(default_factory=list)
    block: Block | None = None


@dataclass
class FoeOrder:
    name: str
    count: Formula
    modifier: int
    turns: int
    at_once: int
    hp: Formula | None
    hidden: bool
    ac: int | None = None
    # A fixed place in the order, as a lair has.
    at: int | None = None
    # Read out of someone else's layout, so the GM is told what was understood.
    pasted: bool = False
    # An encounter's list may hold friends too.
    ally: bool = False
    traits: list[str] = field(default_factory=list)
    # Which numbers were given. The rest are like those of its kind, unless it is `plain`.
    given: frozenset[str] = frozenset()
    plain: bool = False
    # What it is, where an encounter gives it a name of its own.
    kind: str = ""
    block: Block | None = None
    # Its name follows a count, as in `3 goblins`.
    may_be_plural: bool = False


def characters(text: str) -> list[Character]:
    text = _with_traits_respelt(text)
    if pastes.is_surely_one(text):
        return [replace(_character(sheet), block=block) for sheet, block in _blocks(text, False)]
    if len(sheets := descriptions.read(text)) > limits.LIST:
        raise Refusal("A fight holds at most {most} PCs.", most=limits.PCS)
    for sheet in sheets[1:]:
        if not (sheet.quoted or sheet.values or sheet.traits):
            sentences.must_be_a_persons(sheet.name)
    return [_character(sheet) for sheet in sheets or [Sheet()]]


def foes(text: str, minions: bool) -> list[FoeOrder]:
    text = text if encounters.is_one(text) else _with_traits_respelt(text)
    is_a_block = pastes.is_surely_one(text)
    is_a_list = not (is_a_block or encounters.is_one(text))
    text, all_hide = hidden.for_all(text, is_a_list)
    # The rest of a stat block is prose, in which any word may stand.
    own, mark, prose = text.partition("\n") if is_a_block else (text, "", "")
    own = hidden.respelt(own) if is_a_list or is_a_block else own
    orders = _foes(own + mark + prose, minions)
    for order in orders:
        order.hidden |= all_hide and not order.ally
    unsure = [order.name for order in orders if not order.hidden] if is_a_block else []
    hidden.must_be_clear("\n".join([own, *unsure]), [order.hidden for order in orders])
    return orders


def _with_traits_respelt(text: str) -> str:
    """A block says these things in its own words, so there only the GM's, around it, count."""
    found = traits.spans(text)
    bare = text
    for start, end in reversed(found):
        bare = bare[:start] + bare[end:]
    if not found or not (pastes.is_surely_one(bare) or pastes.may_be_one(bare)):
        return traits.respelt(text)
    for start, end in reversed(found):
        own = text[start:end]
        is_outside = "\n" not in text[:start].strip() or "\n" not in text[end:].strip()
        if is_outside and own[0].islower() and re.match(r"\w+ ?=|\w+ [a-zа-яä]+[-+−]\d", own):
            text = text[:start] + traits.respelt(own) + text[end:]
    return text


def _foes(text: str, minions: bool) -> list[FoeOrder]:
    if encounters.is_one(text):
        orders = [_listed(entry, minions) for entry in encounters.read(text)]
        if sum(bounds(order.count)[1] for order in orders if order.ally) > limits.LIST:
            raise Refusal("One list holds at most {most} allies.", most=limits.LIST)
        return orders
    if pastes.is_surely_one(text):
        return _pasted(text, minions)
    try:
        return _typed(text, minions)
    except Refusal:
        if not pastes.may_be_one(text):
            raise
    return _pasted(text, minions)


def _character(sheet: Sheet) -> Character:
    for bare in filter(None, (sheet.leading, sheet.trailing)):
        sheet.put("mod", bare)
    sheet.allow("mod", "dex", "prof", "hp", "ac", "adv", "dis", "normal")
    if "mod" in sheet.values and sheet.values.keys() & {"dex", "prof"}:
        raise Refusal("Give the whole modifier (+5) or its parts (dex=+3 prof=+2), not both.")
    key = "mod" if "mod" in sheet.values else "dex"
    edge = Edge(("adv" in sheet.flags) - ("dis" in sheet.flags)) if sheet.flags else None
    proficiency = 0 if key == "mod" else sheet.number("prof")
    return Character(
        sheet.name, _modifier(sheet, key), proficiency, edge, _hp(sheet), _ac(sheet), sheet.traits
    )


def _typed(text: str, minions: bool) -> list[FoeOrder]:
    sheets = descriptions.read(text)
    if not sheets or not all(sheet.name for sheet in sheets):
        raise Refusal(
            "Name them, as in {example}.",
            example=say("`/minions 9 Goblin`") if minions else say("`/foe Ogre`"),
        )
    orders = [_foe(sheet, minions) for sheet in sheets]
    lines = [tokens.tidy(line) for line in text.splitlines() if line]
    is_foreign = any(spellings.less_ratings(line) != line for line in lines) or any(
        map(pastes.opens_with_armour, lines)
    )
    for order in orders:
        order.pasted = is_foreign
    return orders


def _pasted(text: str, minions: bool) -> list[FoeOrder]:
    return [
        replace(_foe(sheet, minions), pasted=True, block=block)
        for sheet, block in _blocks(text, minions)
    ]


def _blocks(text: str, minions: bool) -> list[tuple[Sheet, Block]]:
    blocks, typed = pastes.read(text)
    sheets = [_sheet_of(block, typed, minions) for block in blocks]
    return [
        (s, structs.replace(block, name=s.name)) for s, block in zip(sheets, blocks, strict=True)
    ]


def _sheet_of(block: Block, typed: str, minions: bool) -> Sheet:
    """What was typed beside a block overrules it."""
    name = spellings.less_ratings(block.name)
    # In a book's `Roc, Normal` or `Guard 2`, the last word is no flag and no count.
    beside = descriptions.one(name)
    if beside.flags - {"hidden"} or (beside.trailing and not minions):
        name = re.sub(r"^(.*?)((?: (?:hidden|[x×]\d+|\+\d+|\w+=\S+))*)$", r'"\1"\2', name)
    sheet = descriptions.one(f"{name} {typed}")
    sheet.name = sheet.name.rstrip(",")
    if not sheet.name:
        raise Refusal("That stat block has no name. Put one on its first line.")
    modifier = None if block.initiative is None else f"{block.initiative:+}"
    found = {"hp": block.hp or None, "ac": block.stats.ac, "mod": modifier}
    sheet.values = {k: str(v) for k, v in found.items() if v is not None} | sheet.values
    return sheet


def _listed(entry: Entry, minions: bool) -> FoeOrder:
    values = {"count": "1"} | {key: value for key, value in entry.values.items() if key != "xp"}
    name = tokens.name(entry.own_name or entry.kind)
    order = _foe(Sheet(name, True, values, entry.flags - {"ally"}), minions)
    order.kind = entry.kind
    order.pasted, order.ally = True, "ally" in entry.flags
    if order.ally and (order.hidden or not values["count"].isdigit()):
        raise Refusal("An ally cannot be hidden, or counted by dice: {name}.", name=name)
    return order


def _foe(sheet: Sheet, minions: bool) -> FoeOrder:
    typed = sheet.name
    _find_the_count(sheet, minions)
    follows_a_count = sheet.name != typed or sheet.leading not in ("", "1")
    sheet.allow("count", "mod", "dex", "turns", "group", "hp", "ac", "hidden", "plain", "at")
    if "at" in sheet.values and (minions or "turns" in sheet.values):
        raise Refusal("at= is one place in the order, so it is not for minions or several turns.")
    count = sheet.values.get("count", "")
    if count.isdecimal() and (len(count) > 6 or int(count) > limits.COMBATANTS):
        raise Refusal("A fight holds at most {most} combatants.", most=limits.COMBATANTS)
    turns, group = sheet.number("turns"), sheet.number("group")
    for key, value, most in (("turns", turns, limits.TURNS), ("group", group, limits.COMBATANTS)):
        if value is not None and not 1 <= value <= most:
            raise Refusal("{key} goes from 1 to {most}.", key=key, most=most)
    # A stated initiative goes before Dexterity, which must still be a number.
    sheet.number("dex")
    modifier = sheet.number("mod") if "mod" in sheet.values else _modifier(sheet, "dex")
    return FoeOrder(
        sheet.name,
        sheet.formula("count") or (Term(1, 4 if minions else 1),),
        modifier or 0,
        turns or 1,
        group or 1,
        _hp(sheet),
        "hidden" in sheet.flags,
        _ac(sheet),
        sheet.number("at"),
        traits=sheet.traits,
        given=frozenset(sheet.values),
        plain="plain" in sheet.flags,
        may_be_plural=follows_a_count and not sheet.quoted,
    )


def _find_the_count(sheet: Sheet, minions: bool) -> None:
    first, _, rest = sheet.name.partition(" ")
    # Only in lower case: Two Face is a name.
    if rest and first.islower() and not sheet.quoted and (count := vocabulary.number(first)):
        sheet.name = rest
        sheet.put("count", str(count))
    if sheet.leading:
        sheet.put("count", sheet.leading)
    if bare := sheet.trailing:
        if not minions or "count" in sheet.values:
            raise Refusal(
                "Is {number} how many, or the modifier? Say “{name} x{number}” or "
                "“{name} +{number}”.",
                number=clip(bare, 30),
                name=sheet.name,
            )
        sheet.put("count", bare)


def _modifier(sheet: Sheet, key: str) -> int | None:
    modifier = sheet.number(key)
    if modifier is not None and modifier > 7 and sheet.values[key].isdigit():
        raise Refusal(
            "{score} looks like a score, whose modifier is {modifier}. Type that, or +{score} if "
            "you mean it. A name with a number in it goes in quotes.",
            score=modifier,
            modifier=f"{(modifier - 10) // 2:+}",
        )
    return modifier


def _hp(sheet: Sheet) -> Formula | None:
    """As a sum, 7/12 would be 0 and 30/30 would be 1."""
    if both := re.fullmatch(r"(\d+)/(\d+)", sheet.values.get("hp", "")):
        if both[1] != both[2]:
            raise Refusal(
                "hp takes the most that they can have: hp={most}. "
                "Then `/hp {name} ={now}/{most}` sets both.",
                name=sheet.name,
                now=clip(both[1], 10),
                most=clip(both[2], 10),
            )
        sheet.values["hp"] = both[1]
    return sheet.formula("hp")


def _ac(sheet: Sheet) -> int | None:
    return None if sheet.number("ac") is None else armour_class(sheet.values["ac"])
