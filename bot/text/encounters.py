"""Encounters as Obsidian's initiative tracker keeps them.

They are YAML, but read line by line: a chat client takes the fence away and bends the indents.
"""

import re
from dataclasses import dataclass, field

from bot.text.names import DIE
from bot.text.spans import Refusal, clip
from bot.text.tokens import MINUS, SIGN, tidy, unquote
from rules import limits

_AMOUNT = rf"(?:{DIE})(?:\s?{SIGN}\s?\d+)?|{SIGN}?\d+"
_IS_ONE = re.compile(
    r"^[\s`]*(?:encounter(?:-table)?\s*$(?=\s*\w+:)|(?:creatures|encounter)\s*:)|```encounter",
    re.I | re.M,
)
_KEYED = re.compile(r"([a-z_ ]+?)\s*:\s*(.*)", re.I)
_COUNTED = re.compile(rf"[\"']?({_AMOUNT})[\"']?\s*:\s*(.*)", re.I)
_IN_ORDER = ("hp", "ac", "mod", "xp")
_KEYS = {"hp": "hp", "ac": "ac", "mod": "mod", "modifier": "mod", "xp": "xp"}
_FLAGS = {"ally": "ally", "friend": "ally", "friendly": "ally", "hidden": "hidden"}
_OF_THE_WHOLE = ("name", "party", "players", "rollhp", "xp")


@dataclass
class Entry:
    kind: str = ""
    own_name: str = ""
    values: dict[str, str] = field(default_factory=dict)
    flags: set[str] = field(default_factory=set)


def is_one(text: str) -> bool:
    return bool(_IS_ONE.search("\n".join(filter(None, map(tidy, text.splitlines())))))


def read(text: str) -> list[Entry]:
    entries: list[Entry] = []
    section, margin, lists = "", 0, 0
    for raw in filter(None, text.splitlines()):
        if len(entries) > limits.COMBATANTS:
            raise Refusal("A fight holds at most {most} combatants.", most=limits.COMBATANTS)
        line = re.sub(r"(?:^|\s)#.*", "", tidy(raw)).strip("` ")
        if line.lower() in ("", "encounter", "encounter-table", "yaml", "---"):
            continue
        indent = len(raw) - len(raw.lstrip())
        item = re.fullmatch(rf"[{MINUS}•*]\s*(.*)", line)
        keyed = _KEYED.fullmatch(line)
        key = keyed[1].lower() if keyed else ""
        # `name` is a creature's only when it is indented, or its kind came by a key too.
        is_inner = (
            section == "creatures" and entries and (indent > margin or key not in _OF_THE_WHOLE)
        )
        if keyed and key in ("creatures", "encounter"):
            section, margin, lists = "creatures", indent, lists + 1
            entries += _inline(keyed[2], is_a_list=key == "encounter")
        elif keyed and is_inner:
            _put(entries[-1], key, keyed[2], line)
        elif keyed and key in _OF_THE_WHOLE:
            section = key
        elif item and section == "creatures":
            entries.append(_entry(item[1]))
        elif not (item and section == "players"):
            raise _unreadable(line)
    if lists > 1:
        raise Refusal("That holds several encounters. Paste one at a time.")
    if not entries or not all(entry.kind or entry.own_name for entry in entries):
        raise Refusal("Each creature of an encounter needs a name, as in “- 3: Goblin, 7, 15”.")
    return entries


def _inline(text: str, is_a_list: bool) -> list[Entry]:
    """`encounter: 3: Mudling, Bog Hag`, or `creatures: [Bog Hag, Mudling]`."""
    if not is_a_list and not text.startswith("["):
        return [_entry(text)] if text else []
    items: list[str] = []
    for part in _parts(text if is_a_list else text[1:].removesuffix("]")):
        if items and (re.fullmatch(_AMOUNT, part, re.I) or part.lower() in _FLAGS):
            items[-1] += f", {part}"
        elif part:
            items.append(part)
    return [_entry(item) for item in items]


def _entry(text: str) -> Entry:
    entry, line = Entry(), text
    if counted := _COUNTED.fullmatch(text):
        entry.values["count"], text = counted[1], counted[2]
    if (keyed := _KEYED.fullmatch(text)) and keyed[1].lower() in ("creature", "name"):
        _put(entry, keyed[1].lower(), keyed[2], line)
        return entry
    text = re.sub(r"\[\[(?:[^\[\]|,]*\|)?([^\[\]|,]*)\]\]", r"\1", text)
    if text.startswith("[") and text.endswith("]") and len(_parts(text)) == 1:
        inner = _parts(text[1:-1])
        is_a_pair = len(inner) == 2 and not re.fullmatch(_AMOUNT, inner[1], re.I)
        text = text if is_a_pair else text[1:-1]
    elif re.search(r",\s*\d", unquote(text)):
        text = unquote(text)
    entry.kind, *rest = _parts(text)
    if entry.kind.startswith("["):
        entry.kind, *own = _parts(entry.kind.strip("[]"))
        entry.own_name = ", ".join(own)
    keys = iter(_IN_ORDER)
    for part in rest:
        if part.lower() in _FLAGS:
            entry.flags.add(_FLAGS[part.lower()])
        elif not (key := next(keys, "")) or (part and not re.fullmatch(_AMOUNT, part, re.I)):
            raise _unreadable(line)
        elif part:
            entry.values[key] = part
    return entry


def _put(entry: Entry, key: str, value: str, line: str) -> None:
    if key == "creature":
        entry.kind = value.strip("[]")
    elif key == "name":
        entry.own_name = value
    elif key in _KEYS:
        entry.values[_KEYS[key]] = unquote(value)
    elif key not in _FLAGS or value.lower() not in ("true", "false"):
        raise _unreadable(line)
    elif value.lower() == "true":
        entry.flags.add(_FLAGS[key])


def _parts(text: str) -> list[str]:
    """Split at the commas that are outside quotes and brackets."""
    parts, depth, start = [], 0, 0
    for mark in re.finditer(r"[\[\],]", _masked(text)):
        depth += {"[": 1, "]": -1}.get(mark[0], 0)
        if mark[0] == "," and not depth:
            parts.append(text[start : mark.start()].strip())
            start = mark.end()
    return [*parts, text[start:].strip()]


def _masked(text: str) -> str:
    return re.sub(r'"[^"]{1,100}"|“[^”]{1,100}”', lambda quoted: "_" * len(quoted[0]), text)


def _unreadable(line: str) -> Refusal:
    return Refusal(
        "I cannot read “{line}” in that encounter. After a name come hit points, armour class "
        "and initiative, as in “- 3: Goblin, 7, 15, 2”.",
        line=clip(line, 60),
    )
