"""JSON and YAML, parsed within bounds."""

import re
from typing import Any

import msgspec

from bot.text.spans import Refusal, clip

_DEPTH = 30
# In characters and nodes, with every alias written out. A file has half as many bytes at most.
_EXPANDED = 4_000_000

_FENCE = re.compile(r"^[> ]{0,8}```(?:statblock|ya?ml|json)\s*?\n(.*?)(?:```|\Z)", re.M | re.S)
_JSON = re.compile(r"(?:\[\s*)?\{\s*(?:[\"“']|\w+\s*:)")
_NAMED = re.compile(r"^[ -]{0,20}\"?(?:name|monster)\"?:", re.M)
_NUMBERED = re.compile(r"^[ -]{0,20}\"?(?:ac|hp|armou?r_?class|hit_?points)\"?:", re.M | re.I)
_UNQUOTED = re.compile(r"^([ -]{0,20}desc: +)([^\s\"'|>].*)", re.M)


def is_one(text: str) -> bool:
    text = _bare(text)
    return bool(_JSON.match(text) or (_NAMED.search(text) and _NUMBERED.search(text)))


def sources(text: str) -> list[str]:
    """Each fenced document of a note, or else the whole."""
    fenced = [source for source in _FENCE.findall(text) if is_one(source)]
    return fenced or [text] * is_one(text)


def beside(text: str) -> str:
    """What is left of a note without its documents."""
    rest = _FENCE.sub(lambda fence: "" if is_one(fence[1]) else fence[0], text)
    # Its front matter repeats the numbers of its block.
    return "" if rest == text else re.sub(r"(?s)\A---\r?\n.*?\n---", "", rest)


def parsed(text: str) -> Any:
    """None for what only looked like YAML, which may still be read as a printed block."""
    text = _bare(text)
    if _JSON.match(text):
        return _json(text)
    # Blocks that follow one another with nothing between would be one, with its keys overwritten.
    if first := re.search(r"^\w{1,30}:", text, re.M):
        text = text.replace(f"\n{first[0]}", f"\n---\n{first[0]}")
    # An attack's text has colons in it, and is often left without the quotes that they need.
    found = _yaml(text) or _yaml(_UNQUOTED.sub(_quoted, text))
    # As a printed block, it would take an action's name and numbers for the creature's.
    if not found and re.search(r"(?m)^[ -]{0,20}desc:", text):
        raise Refusal("That YAML is broken. Check its indents and its quotes.")
    return None if not found or any(isinstance(one, str) for one in found) else found


def _bare(text: str) -> str:
    """A chat client may leave a fence or its title behind, and makes indents unbreakable."""
    text = (
        text.replace("\xa0", " ")
        .replace("\r\n", "\n")
        .replace("\r", "\n")
        .lstrip("\ufeff")
        .rstrip("` \n")
    )
    text = re.sub(r"(?m)^//.*", "", text)
    text = re.sub(r"(?m)^\t+", lambda indent: "  " * len(indent[0]), text)
    text = re.sub(r"\A\s*`*(?:(?:statblock|ya?ml|json)\b(?!:) *)?\n?", "", text)
    return text.lstrip() if text.lstrip().startswith(("{", "[")) else text


def _quoted(line: re.Match[str]) -> str:
    return line[1] + msgspec.json.encode(line[2]).decode()


def _json(text: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        # YAML takes in the usual slips: a last comma, single quotes or none, an object to a line.
        loose = text if '"' in text else re.sub("[“”]", '"', text)
        if found := _yaml(re.sub(r"(?<=\})\n+(?=\{)", "\n---\n", loose).replace("\t", " ")):
            return found
        at = re.search(r"byte (\d+)", str(error))
        near = text.encode()[: int(at[1]) + 1].decode(errors="ignore") if at else text
        raise Refusal(
            "That JSON is broken or cut short after “{near}”.",
            near=clip(" ".join(near[-40:].split()), 40),
        ) from None


def _yaml(text: str) -> list[Any] | None:
    import yaml

    class Loader(yaml.CSafeLoader):
        """Scalars stay text, so that `+2` keeps its sign and a monster may be called No."""

    Loader.yaml_implicit_resolvers = {
        first: [(tag, form) for tag, form in forms if tag.endswith((":null", ":merge"))]
        for first, forms in Loader.yaml_implicit_resolvers.items()
    }
    try:
        return list(yaml.load_all(text, Loader)) if _is_plain(text) else None
    except (yaml.YAMLError, UnicodeError):
        return None


def _is_plain(text: str) -> bool:
    """Whether it has no tags. It is measured before anything is built, and refused if too big."""
    import yaml

    size = 0
    opened: list[tuple[str | None, int]] = []
    anchored: dict[str | None, int] = {}
    for event in yaml.parse(text, yaml.CSafeLoader):
        if getattr(event, "tag", None):
            return False
        if isinstance(event, yaml.AliasEvent):
            if any(anchor == event.anchor for anchor, _ in opened):
                raise _too_deep()
            size += anchored.get(event.anchor, 0)
        elif isinstance(event, yaml.ScalarEvent):
            anchored[event.anchor] = len(event.value) + 1
            size += len(event.value) + 1
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, size))
            size += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            anchored[anchor] = size - before
        if len(opened) > _DEPTH or size > min(_EXPANDED, 20 * len(text)):
            raise _too_deep()
    return True


def _too_deep() -> Refusal:
    return Refusal("That is nested too deeply, or repeats itself too often, to be a stat block.")
