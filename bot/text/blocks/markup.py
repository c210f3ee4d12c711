"""Plain text from Markdown, HTML, 5etools' tags and what a PDF gives when it is copied."""

import html
import re

from bot.text.tokens import MINUS, tidy

_LETTERS = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "﹣": "-"}
    | {"‒": "-", "―": "-"}
    # Full-width letters, digits and signs.
    | {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}
)
_DASHES = str.maketrans(dict.fromkeys(MINUS, "-") | {"’": "'"})
_TAG = re.compile(r"\{@(\w{1,30}+) ?([^{}]{0,300}+)\}")
_TAGS = {
    "h": "Hit: ",
    "m": "Miss: ",
    "hom": "Hit or Miss: ",
    "dc": "DC {}",
    "actSave": "{} Saving Throw:",
    "actSaveFailBy": "Failure by {} or More:",
    "actSaveSuccess": "Success:",
    "actSaveSuccessOrFail": "Failure or Success:",
    "actTrigger": "Trigger:",
    "actResponse": "Response:",
}
_MARKS = tuple(
    (re.compile(theirs, re.M), ours)
    for theirs, ours in (
        # Homebrewery's breaks and dashes, D&D Beyond's badge and tags, and Obsidian's dice.
        (r"^ *(?:\\(?:column|page)\w*|:+) *(?:\n|\Z)", ""),
        (r"(?<![-:|])--(?= ?\d)", "-"),
        (r"(?: Legacy)?\s{1,3}Legacy\b.{0,3}This doesn.t reflect.*|\n(?:Habitat|Treasure): .*", ""),
        (r"`dice: ?[^`\n]{0,80}\btext\(([^`\n]{1,30})\)`", r"\1"),
        (r"`dice: ?([^`|\n]{1,40})[^`\n]{0,80}`", r"\1"),
        (r"!\[[^\[\]\n]{0,100}\]\([^()\n]{0,300}\)", ""),
        (r"\[\[(?:[^\[\]|\n]{0,100}\|)?([^\[\]|\n]{0,100})\]\]", r"\1"),
        (r"\[([^\[\]\n]{1,100})\]\([^()\s]{0,300}\)", r"\1"),
        (r"\\(?=[-+.*()\[\]])|[*\"]", ""),
        (r"```\w*|\{\{[\w,]*|:?-{3,}:?|:-+:?|::|[_|]", " "),
        (r"[`{}]", ""),
        (r"^(?:[>•▶ ]|#(?!A[Tt]+\b)|- (?!\d))+", ""),
    )
)


def plain(text: str) -> str:
    """It keeps its lines, less the hyphens of a narrow column."""
    text = re.sub(r"\xad\r?\n", "", untagged(text))
    text = re.sub(r"</?(?:p|br|div|h\d|li|tr|hr)\b[^<>]{0,300}>", "\n", text)
    text = re.sub(r"</?(?:b|i|em|strong)>", "", text)
    text = re.sub(r"</?[a-z]{1,10}\d?(?:\s[^<>]{0,300})?/?>", " ", text)
    text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)
    text = "\n".join(map(tidy, text.translate(_LETTERS).splitlines()))
    for theirs, ours in _MARKS:
        text = theirs.sub(ours, text)
    text = "\n".join(map(flat, text.split("\n")))
    return re.sub(r"(?<=[a-z])[-‐]\n(?=[a-z])|(?<=\b[Ff][il]) (?=[a-z])", "", text).strip()


def flat(text: str) -> str:
    return " ".join(text.split())


def prose(text: str) -> str:
    """On one line, with one kind of dash and of apostrophe."""
    return re.sub(r" (?=[.,:;)])|(?<=\() |(?<=\w-) (?=\w)", "", flat(text).translate(_DASHES))


def untagged(text: str) -> str:
    for _ in range(3):
        text = _TAG.sub(_shown, text)
    return text


def _shown(tag: re.Match[str]) -> str:
    kind, (value, *others) = tag[1], tag[2].split("|")
    if kind in ("atk", "atkr"):
        reach = "Melee" if "m" in value else "Ranged"
        return f"{reach} {'Spell ' * ('s' in value)}Attack:"
    if kind == "hit":
        return f"+{value}" if value.isdigit() else value
    if kind == "recharge":
        return f"(Recharge {value or 6})"
    if kind == "actSaveFail":
        return "Second Failure:" if value not in ("", "1") else "Failure:"
    if kind in _TAGS:
        return _TAGS[kind].format(value.title())
    # After a name come its source, and then how it is to be shown.
    return others[1] if others[1:] and others[1] and kind not in ("damage", "dice") else value
