"""Attacks on one line: Shadowdark's `ATK 2 claw +4 (1d6)`, or `Att 2 × claw (1d6), THAC0 17`."""

import re

from msgspec.structs import replace

from bot.text.blocks.model import Block, formula, to_hit
from bot.text.blocks.outcomes import SUM, TYPE
from bot.text.dice import single
from bot.text.spans import Refusal, clip
from rules import limits
from rules.attacks import Attack

_LINE = re.compile(
    r"(?:# ?(?i:att?)|\b(?:ATK|Atk|ATT|Att|(?:(?<![a-z] )|(?<=hp ))Attacks?|of Attacks"
    r"|ATTACKS))\b[.:]? "
    r"(?![Bb]onus|[Rr]oll)(.{1,300}?)(?:[,;.]? (?=(?:MV|Mv|THAC0|THACO|AC|HD|HP|SV|ML|AL|XP"
    r"|AB|Move\w*"
    r"|Save\w*|Saving|Morale|Dam|Dmg|DMG|Damage|DAMAGE|Special|Init|Full|Space|Attack)\b"
    r"|D:? \d|S ?[-+]\d)"
    r"|;|\.(?: |$)|$)"
)
_DAMAGE = re.compile(
    r"\b(?:Dam|Dmg|DMG|Damage(?:/Attack)?|DAMAGE(?:/ATTACK)?|D(?= ))[.:]? (\d.{0,80}?)"
    r"(?=[,;.]? [A-Z]|;|\.?$)"
)
_BONUS = re.compile(
    r"\bTHAC[0O]:? (?P<thac0>\d\d?)(?: ?\[(?P<both>[-+]?\d\d?)\])?"
    r"|\b(?:AB|Attack Bonus):? (?P<stated>[-+]\d\d?)"
    r"|\bHit Dice:? \d\d?(?:[-+]\d\d?)? \((?P<beside>\+\d\d?)\)"
)
_ATTACK = re.compile(
    r"(?:(?P<count>[1-9]|10)(?: ?[×x] | |$))?(?P<first>[-+]\d\d?"
    r" )?(?P<name>[^\W\d][^\d()+]{0,39}?)?"
    r"(?: \((?P<range>[a-z/ ]+)\))?(?: ?(?P<bonus>[-+]\d\d?))?(?: (?:melee|ranged|missile))?"
    r"(?: ?\((?P<damage>[^()]*)\)| (?P<bare>\d*d\d+(?:[-+]\d+)?))?(?P<also> \+ [\w ]+)?"
)
_AMOUNT = re.compile(
    rf"(?:(?P<low>[1-9]\d?)-(?P<high>[1-9]\d?)|(?P<sum>{SUM}))(?: (?P<type>{TYPE}))?(?: damage)?"
    r"(?=$|[,;]| ?\+ ?\D| (?:or|plus|and|each)\b| \+ \d+ [a-z]|/(?:x|×|\d\d-|\d+d))",
    re.A,
)
_LINK = re.compile(r"\([^()]*\)|(,? or |,? and |, |,(?=\d+d)| ?/ ?(?=\d))")


def added(block: Block, text: str) -> Block:
    if not (line := _LINE.search(text)):
        return block
    items = _items(re.sub(r"[\[\]]", "", line[1]).strip("- "))
    attacks = [_ATTACK.fullmatch(item) for item, _ in items]
    counts = [int(attack["count"] or 1) if attack else 1 for attack in attacks]
    actions: dict[str, Attack] = {}
    unread, routine, is_whole = [], [], True
    apart = _damage_apart(text, counts, [(a and a["name"]) or "" for a in attacks])
    for (item, is_other), attack, count, damage in zip(items, attacks, counts, apart, strict=True):
        action = _action(attack, damage, text) if attack else None
        if action and actions.setdefault(action.name, action) == action:
            routine += [] if is_other else [(action.name, count)]
            is_whole &= not is_other
        else:
            name = attack["name"] if attack and attack["name"] else item
            unread.append(clip(_capitalised(name), limits.NAME))
            is_whole = False
    if sum(count for _, count in routine) > 1:
        actions["Multiattack"] = Attack("Multiattack", routine=tuple(routine), more=not is_whole)
    elif sum(counts) > len(counts):
        unread.append("Multiattack")
    return replace(block.having(attacks=tuple(actions.values())), unread=tuple(unread))


def _items(line: str) -> list[tuple[str, bool]]:
    """Each attack, and whether an `or` has come before it."""
    items, start, is_other = [], 0, False
    for link in _LINK.finditer(line):
        if link[1]:
            items.append((line[start : link.start()], is_other))
            start, is_other = link.end(), is_other or "or" in link[1]
    return [*items, (line[start:], is_other)]


def _damage_apart(text: str, counts: list[int], names: list[str]) -> list[str]:
    """Under a label of its own, it is given by name, for each kind of attack or for each blow."""
    stated = _DAMAGE.search(text)
    amounts = [amount for amount, _ in _items(stated[1])] if stated else []
    if any(by_name := [_damage_of(name, amounts) for name in names]):
        return by_name
    if stated and len(counts) == 1 and re.fullmatch(r"\S+ or by weapon.*", stated[1]):
        return [stated[1]]
    if len(amounts) == len(counts):
        return amounts
    if len(amounts) != sum(counts):
        return [""] * len(counts)
    blows = iter(amounts)
    kinds = [{next(blows) for _ in range(count)} for count in counts]
    return [kind.pop() if len(kind) == 1 else "" for kind in kinds]


def _damage_of(name: str, amounts: list[str]) -> str:
    """Basic Fantasy's `1d4 claw, 1d6 + poison sting`, for `2 claws, 1 stinger`."""
    fitting = []
    for amount in amounts if name else ():
        # What it is for follows the dice, or whatever comes with them.
        found = re.fullmatch(rf"({SUM}(?: \+ [a-z]+(?= [a-z]))?) ([a-z ]+?)( \+ .*)?", amount)
        label = found[2] if found else ""
        if found and (name.lower().startswith(label) or name.lower() == label[:-1] + "ves"):
            fitting.append(found[1] + (found[3] or ""))
    return fitting[0] if len(fitting) == 1 else ""


def _action(attack: re.Match[str], damage: str, text: str) -> Attack | None:
    damage = attack["damage"] or attack["bare"] or damage
    # Of `1 bite + 1 hug` and `1d8 + 2d8`, the second comes only sometimes.
    damage = damage.partition(" + ")[0] if attack["also"] else damage
    if not (amount := _AMOUNT.match(damage)) or not (dice := _dice(amount)):
        return None
    more = amount.end() < len(damage) or bool(attack["also"])
    bonus = None
    if own := attack["bonus"] or attack["first"]:
        bonus = int(own)
    elif shared := _BONUS.search(text):
        stated = shared["both"] or shared["stated"] or shared["beside"]
        # Games differ by one in how THAC0 turns into a bonus.
        bonus, more = (int(stated), more) if stated else (19 - int(shared["thac0"]), True)
    # In `1d6 + 1d4 fire` the type is only the last term's.
    is_mixed = bool(amount["type"]) and dice.count("d") > 1
    return Attack(
        _capitalised(attack["name"] or "attack"),
        to_hit=to_hit(bonus),
        damage=formula([(dice, "" if is_mixed else amount["type"] or "")]),
        melee=not attack["range"] or "close" in attack["range"],
        more=more or is_mixed or bonus is None,
    )


def _dice(amount: re.Match[str]) -> str:
    dice = (amount["sum"] or "").replace(" ", "")
    if not dice:
        # The oldest books give a range: 2-8 is 2d4, and 2-7 is 1d6+1.
        low, high = int(amount["low"]), int(amount["high"])
        if high <= low:
            return ""
        dice = f"1d{high - low + 1}+{low - 1}" if high % low else f"{low}d{high // low}"
    try:
        single.formula(dice)
    except Refusal:
        return ""
    return dice


def _capitalised(name: str) -> str:
    return name[:1].upper() + name[1:].rstrip()
