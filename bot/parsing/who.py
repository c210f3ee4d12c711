"""Finding the creatures that someone names."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from bot.chat.text import Refusal, Text, clip, say
from bot.chat.text import example as example_of
from bot.parsing.words import (
    MINUS,
    did_you_mean,
    fold,
    integer,
    items,
    same_but_for_a_plural,
    tidy,
    unquote,
    without_accents,
)
from bot.views import words
from rules import limits
from rules.creatures import Creature, Role, Side

_RANGE = rf"#?(\d+)(?:\s*(?:[{MINUS}]|\.\.|to)\s*(\d+))?"
_NUMBERED = re.compile(rf"(.*?)\s*(#?\d(?:[\d\s#{MINUS}.&]|to|and)*)")
_GROUPS: dict[str, Callable[[Creature], bool]] = {
    "party": lambda c: c.side is Side.PARTY,
    "foes": lambda c: c.side is Side.FOES,
    "minions": lambda c: c.role is Role.MINION,
}
_LIKENESSES: tuple[Callable[[str, str], bool], ...] = (
    str.__eq__,
    same_but_for_a_plural,
    lambda typed, kind: kind.startswith(typed),
    lambda typed, kind: without_accents(kind).startswith(without_accents(typed)),
    lambda typed, kind: f" {typed}" in kind,
)


class Unknown(Refusal):
    """No one has that name."""


class Which(Refusal):
    """Any one of several could be meant."""

    def __init__(self, question: Text, among: list[Creature], typed: str = "") -> None:
        super().__init__("{}", question)
        self.among, self.typed = among, typed


@dataclass
class Pick:
    creatures: list[Creature]
    # A kind's bare name: which of them are meant depends on the command.
    is_a_kind: bool = False
    # The one of that kind, if any, whose whole name it is.
    namesake: Creature | None = None


def picks(text: str, among: list[Creature]) -> list[Pick]:
    if len(re.findall(r"[,;，、\n&]| and ", text, re.I)) > limits.LIST:
        raise Refusal("A list has at most {} parts. A range, or “all”, counts as one.", limits.LIST)
    whole = fold(unquote(tidy(text)))
    is_one_name = any(fold(c.kind) == whole for c in among)
    found: list[Pick] = []
    for item in [tidy(text)] if is_one_name else items(text):
        found += _item(item, among, found[-1].creatures[0].kind if found else "")
    if not found:
        raise Refusal("Say who.")
    return found


def creatures(
    text: str, among: list[Creature], fits: Callable[[Creature], bool] = lambda c: True
) -> list[Creature]:
    """For commands that must know exactly who: a bare kind will do only if one of it fits."""
    named: list[Creature] = []
    for pick in (found := picks(text, among)):
        fitting = [c for c in pick.creatures if fits(c)]
        if not pick.is_a_kind:
            named += pick.creatures
        elif pick.namesake and (fits(pick.namesake) or len(fitting) != 1):
            named.append(pick.namesake)
        elif len(fitting) > 1:
            first = fitting[0]
            question = say(
                "Which of {names}? Say “{name}”, a range or “all {kind}”.",
                names=words.names(fitting),
                name=first.name,
                kind=first.kind,
            )
            raise Which(question, fitting, text) if len(found) == 1 else Refusal("{}", question)
        else:
            named += fitting or pick.creatures
    return list(dict.fromkeys(named))


def one(text: str, among: list[Creature]) -> Creature:
    first, *others = creatures(text, among)
    if others:
        raise Refusal("One at a time, please: that names {}.", words.names([first, *others]))
    return first


def only(candidates: list[Creature], example: str) -> Creature:
    """The one reading of a command that names no one."""
    if len(candidates) > 1:
        choices = words.either([c.name for c in candidates])
        typed = example_of(example.removeprefix("/").replace("{}", candidates[0].name))
        raise Which(say("Who: {names}? Say {example}.", names=choices, example=typed), candidates)
    return candidates[0]


def _item(item: str, among: list[Creature], last_kind: str) -> list[Pick]:
    try:
        return [_pick(item, among, last_kind)]
    except Unknown:
        parts = re.split(r"(?:^| )(?:and|&) ", item, flags=re.I)
        if len(parts) == 1:
            raise
        found: list[Pick] = []
        for part in filter(None, parts):
            found.append(_pick(part, among, found[-1].creatures[0].kind if found else last_kind))
        return found


def _pick(item: str, among: list[Creature], last_kind: str) -> Pick:
    typed = fold(unquote(item))
    if kin := [c for c in among if fold(c.kind) == typed]:
        return _kind(kin)
    if named := [c for c in among if c.number and fold(c.name) == typed]:
        return Pick(named[:1])
    typed = typed.rstrip(".!") or typed
    rest = re.sub(r"^(?:all |every )?(?:the )?", "", typed)
    if rest in _GROUPS and (group := list(filter(_GROUPS[rest], among))):
        return Pick(group)
    if typed.startswith(("all ", "every ")) and not _kin(typed, among):
        return Pick(_must(rest, among))
    numbered = _NUMBERED.fullmatch(rest)
    if numbered and (numbered[1] or last_kind) and not _kin(rest, among):
        return Pick(_by_number(_must(numbered[1] or fold(last_kind), among), numbered[2]))
    kin = _kin(typed, among) or _must(rest, among, item)
    return Pick(kin, is_a_kind=len(kin) > 1)


def _kind(kin: list[Creature]) -> Pick:
    return Pick(kin, len(kin) > 1, next((c for c in kin if not c.number), None))


def _must(typed: str, among: list[Creature], as_typed: str = "") -> list[Creature]:
    if kin := _kin(unquote(typed), among):
        return kin
    hint = did_you_mean(typed, {c.kind for c in among})
    raise Unknown("No one here is called “{}”.{}", clip(unquote(as_typed or typed), 50), hint)


def _kin(typed: str, among: list[Creature]) -> list[Creature]:
    kinds = {kind: fold(kind) for kind in dict.fromkeys(c.kind for c in among)}
    for alike in _LIKENESSES if typed else ():
        matches = [kind for kind, folded in kinds.items() if alike(typed, folded)]
        if len(matches) > 1:
            raise Refusal("“{}” could be {}. Type more of the name.", typed, words.either(matches))
        if matches:
            return [c for c in among if c.kind == matches[0]]
    return []


def _by_number(kin: list[Creature], ranges: str) -> list[Creature]:
    by_number = {c.number or 1: c for c in kin}
    named = []
    for first, last in re.findall(_RANGE, ranges):
        low, high = sorted((integer(first), integer(last or first)))
        within = [c for number, c in by_number.items() if low <= number <= high]
        # The removed may leave gaps in a range, but it must not run past those there are.
        if not within or not 1 <= low <= high <= max(by_number):
            missing = high if low in by_number else low
            raise Unknown("There is no {} {}, only {}.", kin[0].kind, missing, words.names(kin))
        named += within
    return named
