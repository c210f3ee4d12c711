"""Finding the creatures that someone names."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from bot.text import phrases
from bot.text.confusables import loose
from bot.text.keywords import Word
from bot.text.kinds import Kinds
from bot.text.spans import Refusal, Text, clip, say
from bot.text.spans import example as example_of
from bot.text.tokens import MINUS, did_you_mean, fold, integer, items, tidy, unquote
from bot.text.vocabulary import means, pattern
from rules import limits
from rules.creatures import Creature, Role, Side

_GROUPS: dict[Word, Callable[[Creature], bool]] = {
    Word.PARTY: lambda c: c.side is Side.PARTY,
    Word.FOES: lambda c: c.side is Side.FOES,
    Word.MINIONS: lambda c: c.role is Role.MINION,
}
# Stands in for the comma of a name while a list is split at its own.
_COMMA = "\ue000"


class Unknown(Refusal):
    """No one has that name."""


class Which(Refusal):
    """Any one of several could be meant."""

    def __init__(
        self, question: Text, among: list[Creature], typed: str = "", example: str = ""
    ) -> None:
        """`typed` is the vague name. If none was given, `{}` is where one goes in the `example`."""
        super().__init__("{}", question)
        self.among, self.typed, self.example = among, typed, example


@dataclass
class Pick:
    creatures: list[Creature]
    # A kind's bare name: which of them are meant depends on the command.
    is_a_kind: bool = False
    # The one of that kind, if any, whose whole name it is.
    namesake: Creature | None = None


def picks(text: str, among: list[Creature] | Kinds) -> list[Pick]:
    if len(re.findall(rf"[,;，、\n&]| {pattern(Word.AND)} ", text, re.I)) > limits.LIST:
        raise Refusal(
            "A list has at most {most} parts. A range, or “all”, counts as one.", most=limits.LIST
        )
    kinds = among if isinstance(among, Kinds) else Kinds(among)
    found: list[Pick] = []
    for item in [tidy(text)] if kinds.exactly(unquote(tidy(text))) else _items(text, kinds):
        found += _item(item, kinds, found[-1].creatures[0].kind if found else "")
    if not found:
        raise Refusal("Say who.")
    return found


def open_or_hidden(text: str, present: list[Creature], lurking: list[Creature]) -> list[Pick]:
    """An exact name beats a prefix. A kind that is on both sides of the screen means those in the
    open, unless it comes after the word `hidden`. The bare kind of hidden foes means them all.
    """
    in_the_open = {loose(c.kind) for c in present}
    everyone = present + [c for c in lurking if loose(c.kind) not in in_the_open]
    flag = rf"(?:^|[,;&] ?| {pattern(Word.AND)} ){pattern(Word.HIDDEN)} "
    first, *flagged = re.split(flag, tidy(text), flags=re.I)
    try:
        found = _first_of(first, everyone, lurking) if first or not flagged else []
        found += [pick for part in flagged for pick in _flagged(part, lurking, everyone)]
    except Unknown:
        if not flagged:
            raise
        # As in Hidden Blade.
        found = picks(text, everyone)
    if flagged and any(loose(c.kind) == loose(text) for c in everyone):
        found = picks(text, everyone)
    return [Pick(pick.creatures) if pick.creatures[0].hidden else pick for pick in found]


def _flagged(text: str, lurking: list[Creature], everyone: list[Creature]) -> list[Pick]:
    """In `hidden Goblin, Ogre` the word is for the first, and for the rest only if it can be."""
    first, *rest = items(text) or [text]
    try:
        return picks(text, lurking)
    except Unknown:
        if not rest:
            raise
        return picks(first, lurking) + _first_of(", ".join(rest), everyone, lurking)


def _first_of(text: str, likely: list[Creature], others: list[Creature]) -> list[Pick]:
    try:
        return picks(text, likely)
    except Unknown as unknown:
        try:
            return picks(text, others)
        except Unknown:
            raise unknown from None


def creatures(
    text: str, among: list[Creature], fits: Callable[[Creature], bool] = lambda c: True
) -> list[Creature]:
    """For commands that must know exactly who: a bare kind will do only if one of it fits."""
    return settled(picks(text, among), text, fits)


def settled(found: list[Pick], text: str, fits: Callable[[Creature], bool]) -> list[Creature]:
    named: list[Creature] = []
    for pick in found:
        fitting = [c for c in pick.creatures if fits(c)]
        if not pick.is_a_kind:
            named += pick.creatures
        elif pick.namesake and (fits(pick.namesake) or len(fitting) != 1):
            named.append(pick.namesake)
        elif len(fitting) > 1:
            first = fitting[0]
            question = say(
                "Which of {names}? Say “{name}”, a range or “all {kind}”.",
                names=phrases.names(fitting),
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
        raise Refusal(
            "One at a time, please: that names {who}.", who=phrases.names([first, *others])
        )
    return first


def only(candidates: list[Creature], example: str) -> Creature:
    """The one reading of a command that names no one."""
    if len(candidates) > 1:
        choices = phrases.either([c.name for c in candidates])
        typed = example_of(example.removeprefix("/").replace("{}", candidates[0].name))
        question = say("Who: {names}? Say {example}.", names=choices, example=typed)
        raise Which(question, candidates, example=example)
    return candidates[0]


def _items(text: str, kinds: Kinds) -> list[str]:
    folded = fold(text)
    for kind in [k for k in kinds.members if "," in k and fold(k) in folded][: limits.LIST]:
        text = re.sub(re.escape(kind), lambda name: name[0].replace(",", _COMMA), text, flags=re.I)
    return [item.replace(_COMMA, ",") for item in items(text)]


def _item(item: str, kinds: Kinds, last_kind: str) -> list[Pick]:
    try:
        return [_pick(item, kinds, last_kind)]
    except _Nameless as nameless:
        parts = re.split(rf"(?:^| )(?:{pattern(Word.AND)}|&) ", item, flags=re.I)
        if len(parts) == 1:
            raise nameless.with_a_hint(kinds) from None
    found: list[Pick] = []
    for part in filter(None, parts):
        found += _item(part, kinds, found[-1].creatures[0].kind if found else last_kind)
    return found


def _pick(item: str, kinds: Kinds, last_kind: str) -> Pick:
    typed = fold(unquote(item))
    if kin := kinds.exactly(typed):
        return Pick(kin, len(kin) > 1, next((c for c in kin if not c.number), None))
    if named := kinds.numbered(typed):
        return Pick(named)
    typed = typed.rstrip(".!") or typed
    small = re.match(rf"({pattern(Word.ALL)} )?(?:{pattern(Word.THE)} )?", typed)
    assert small
    rest = typed[small.end() :]
    for word, belongs in _GROUPS.items():
        if means(rest, word) and (group := list(filter(belongs, kinds.creatures))):
            return Pick([c for c in group if not c.hidden] or group)
    if small[1] and not kinds.roughly(typed):
        return Pick(_must(rest, kinds))
    links = rf"[{MINUS}\s#&]|\.\.|\.(?!\d)|{pattern(Word.TO, Word.AND)}"
    numbers = re.search(rf"(?<![\d#])#?\d(?:\d|{links})*+$", rest[-limits.ROLL :])
    if numbers and not kinds.roughly(rest):
        kind = rest[: -len(numbers[0])].strip() or fold(last_kind)
        if kind:
            return Pick(_by_number(_must(kind, kinds), numbers[0]))
    kin = kinds.roughly(typed) or _must(rest, kinds, item)
    return Pick(kin, is_a_kind=len(kin) > 1)


class _Nameless(Exception):
    """Not yet `Unknown`: a hint is dear, and `Ogre and Wolf` needs none."""

    def with_a_hint(self, kinds: Kinds) -> Unknown:
        typed, as_typed = self.args
        return Unknown(
            "No one here is called “{name}”.{hint}",
            name=clip(unquote(as_typed or typed), 50),
            hint=did_you_mean(typed, kinds.members),
        )


def _must(typed: str, kinds: Kinds, as_typed: str = "") -> list[Creature]:
    if kin := kinds.roughly(unquote(typed)):
        return kin
    raise _Nameless(typed, as_typed)


def _by_number(kin: list[Creature], ranges: str) -> list[Creature]:
    by_number = {c.number or 1: c for c in kin}
    named = []
    a_range = rf"#?(\d+)(?:\s*(?:[{MINUS}]|\.\.|{pattern(Word.TO)})\s*(\d+))?"
    if re.search(rf"[{MINUS}]", re.sub(a_range, "", ranges)):
        raise Unknown("I cannot read “{text}” as numbers. Try 1-3, 7.", text=clip(ranges, 30))
    for first, last in re.findall(a_range, ranges):
        low, high = sorted((integer(first), integer(last or first)))
        within = [c for number, c in by_number.items() if low <= number <= high]
        # The removed may leave gaps in a range, but it must not run past those there are.
        if not within or not 1 <= low <= high <= max(by_number):
            raise Unknown(
                "There is no {kind} {number}, only {names}.",
                kind=kin[0].kind,
                number=high if low in by_number else low,
                names=phrases.names(kin),
            )
        named += within
    return named
