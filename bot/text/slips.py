"""What was meant by a command that we do not have: a slip of the thumb, or a habit from Avrae."""

import re
from collections.abc import Collection

# Each is one letter from a command of ours, but is a word that other bots answer to.
_OTHERS = re.compile(
    "stats?|stars?|roles?|read|quit|ship|skin|news?|safe|sale|lead|loan|lock|mode|move|dose|forge|"
    "past|paste|bank|clean|hell|expert|remote|all|dawn|ruler|court"
)

# Avrae's `!init` subcommands, and the command of ours that does the same.
_AVRAE = {
    "done": ("next", "n"),
    "fight": ("begin", "start"),
    "foe": ("add", "madd"),
    "join": ("join", "cadd", "dcadd"),
    "end": ("end",),
    "status": ("list", "summary", "status"),
    "hp": ("hp", "thp"),
    "effect": ("effect",),
    "clear": ("re",),
    "remove": ("remove",),
    "undo": ("prev", "previous", "rewind"),
    "force": ("move", "goto"),
    "hit": ("attack", "a", "cast"),
    "check": ("check", "save"),
    "help": ("help", "opt", "meta", "note", "skipround", "reroll", "shuffle"),
}
_HABITS = {theirs: ours for ours, all_theirs in _AVRAE.items() for theirs in all_theirs}


# Plain words that people reach for.
_PLAIN = {
    word: ours
    for ours, words in {
        "hit": "cast",
        "hp": "damage dmg heal",
        "done": "endturn",
        "status": "turn whosup",
        "fight": "combat encounter",
        "foe": "monster enemy",
    }.items()
    for word in words.split()
}
_AMOUNT = r"[-+−]?(?P<amount>\d*d\d+(?: ?[-+] ?\d+)?|\d+)"
_WHO = r"(?P<who>[^\W\d].*?)"
_AMOUNTS = (
    re.compile(rf"{_WHO}(?: for| by|:)? {_AMOUNT}(?P<note>(?: [^\W\d]+)*)", re.I),
    re.compile(rf"{_AMOUNT}(?P<note>(?: [^\W\d]+)*?(?= to | on )|)(?: to| on)? {_WHO}", re.I),
)


def respelt(name: str, rest: str) -> str:
    """`hp Ogre -7` for `damage Ogre 7`. Shown and not played: `Goblin 2` may be only a name."""
    if _PLAIN.get(name) != "hp":
        return ""
    sign, typed = "+" if name == "heal" else "-", " ".join(rest[:60].partition("\n")[0].split())
    for form in _AMOUNTS if len(typed) < 50 else ():
        if found := form.fullmatch(typed):
            return f"hp {found['who']} {sign}{found['amount']}{found['note']}"
    return ""


def habit(name: str, rest: str) -> str | None:
    if name in _PLAIN:
        return _PLAIN[name]
    if name not in ("i", "init", "initiative"):
        return None
    word = "".join(rest[:40].partition("\n")[0].lower().split()[:1])
    if word in ("", "roll") or word.lstrip("+-").isdecimal():
        return None if name == "i" else "seize"
    return _HABITS.get(word)


def near_miss(name: str, known: Collection[str]) -> str | None:
    """Only what is so close that it will hardly be another bot's."""
    if _OTHERS.fullmatch(name) or len(name) < 2:
        return None
    slips = ((_slip(name, ours), ours) for ours in known if ours[0] in name[:2])
    return min(((rank, ours) for rank, ours in slips if rank), default=(0, None))[1]


def _slip(typed: str, ours: str) -> int:
    """0 unless one slip lies between them; the lower, the likelier."""
    if abs(len(typed) - len(ours)) > 1 or typed == ours:
        return 0
    at = next((n for n, (a, b) in enumerate(zip(typed, ours, strict=False)) if a != b), None)
    at = min(len(typed), len(ours)) if at is None else at
    rest, our_rest = typed[at:], ours[at:]
    if rest == our_rest[1::-1] + our_rest[2:]:
        return 1
    if at and rest[1:] == our_rest and rest[0] == typed[at - 1]:
        return 2
    # Short words are all a letter apart, so there only a swap or a doubled letter tells.
    if not at or len(ours) < 4:
        return 0
    return 3 if rest == our_rest[1:] or our_rest == rest[1:] else 4 * (rest[1:] == our_rest[1:])
