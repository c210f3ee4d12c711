"""What follows /move: who, and where to. Either may be left out, and no colon is needed."""

import re
from contextlib import suppress
from typing import NamedTuple

from bot.features.maps.reading import cells
from bot.text import phrases, who
from bot.text.keywords import Word
from bot.text.kinds import Kinds
from bot.text.spans import Refusal, clip
from bot.text.tokens import MINUS, at_colon, did_you_mean, fold, items, tidy, unquote
from bot.text.vocabulary import means, pattern
from rules import limits
from rules.creatures import Creature
from rules.places.grid import Box, Cell
from rules.places.map import Map
from rules.places.whereabouts import alive, box_of

_WORDS_IN_A_NAME = 10
_LONGEST = 500

# Cells, the name of a place, or creatures of whom the nearest is meant; with none, any enemy.
Aim = Box | str | list[Creature]


class Typed(NamedTuple):
    who: str
    aim: Aim | None
    safely: bool


def read(field: Map, among: list[Creature], own: set[Creature], text: str) -> list[Typed]:
    """`own` are those whom the speaker may move: a bare name of theirs is who, and not where."""
    kinds, (first, *later) = Kinds(among), text.strip().splitlines() or [""]
    if len(later) > limits.LIST or len(first) > _LONGEST:
        raise _too_many()
    # Any other later line is narration.
    lines = [first, *(line for line in later if _is_a_move(field, kinds, tidy(line)))]
    typed = [one for line in lines for one in _each_move(field, kinds, line)]
    if len(typed) > limits.MOVES:
        raise _too_many()
    return [_move(field, kinds, own, one) for one in typed]


def _too_many() -> Refusal:
    return Refusal("One /move holds at most {most} moves.", most=limits.MOVES)


def _each_move(field: Map, kinds: Kinds, line: str) -> list[str]:
    """A comma ends a move only after a destination: `Brak, Mira B2, Ogre H4` is two."""
    found: list[str] = []
    begun: list[str] = []
    for part in items(line):
        if found and not begun and not _less_safely(field, part)[0]:
            found[-1] += f" {part}"
            continue
        begun.append(part)
        if _named_before_an_aim(field, kinds, part):
            found.append(", ".join(begun))
            begun = []
    return found + [", ".join(begun)] * bool(begun or not found)


def _is_a_move(field: Map, kinds: Kinds, line: str) -> bool:
    if len(line) > _LONGEST:
        return False
    last = "".join(items(_less_safely(field, line)[0])[-1:])
    named = _named_before_an_aim(field, kinds, last)
    return bool(named and (named[0].isdecimal() or _creatures(kinds, named)))


def _named_before_an_aim(field: Map, kinds: Kinds, text: str) -> str:
    splits = _splits(_less_safely(field, text)[0])
    return next((named for named, to in splits if _exact(field, kinds, to) is not None), "")


def _move(field: Map, kinds: Kinds, own: set[Creature], text: str) -> Typed:
    text, safely = _less_safely(field, tidy(text).rstrip(".!"))
    text = _less_the_start(field, own, text)
    if not text:
        return Typed("", None, safely)
    if (bare := _creatures(kinds, text)) and own.issuperset(bare):
        is_exact = exactly(kinds, text)
        if is_exact or not (_exact(field, kinds, text) or cells.place_like(field, text)):
            return Typed(text, None, safely)
    splits = _splits(text)
    for named, where in splits:
        if (aim := _exact(field, kinds, where)) is not None:
            return Typed(named, aim, safely)
    # A menu names creatures by their ids.
    known = [s for s in splits if s[0][:1] in ("", "#") or _creatures(kinds, s[0])]
    for named, where in known:
        if (aim := _rough(field, kinds, where)) is not None:
            return Typed(named, aim, safely)
    raise _nowhere(field, kinds, known[-1][1] if known else text)


def _less_safely(field: Map, text: str) -> tuple[str, bool]:
    if cells.place_called(field, text):
        return text, False
    word = pattern(Word.SAFELY)
    rest = re.sub(rf"(?:^|,? )\(?{word}\)?(?:,? |$)", " ", text, count=1, flags=re.I).strip()
    return rest, rest != text


def _less_the_start(field: Map, own: set[Creature], text: str) -> str:
    """`B2-E4`, as in chess, if someone of one's own stands on B2."""
    start = rf"(?:^| )(?:{pattern(Word.FROM)} )?({cells.CELL})"
    link = rf" ?(?:[{MINUS}]+>?|→|{pattern(Word.TO, Word.TOWARDS)} ) ?"
    found = re.search(rf"{start}{link}({cells.CELL})$", text, re.I)
    if not (found and field.grid) or any(fold(c.name) == fold(found[1]) for c in own):
        return text
    cell = cells.box(found[1], field.grid)
    there = [c for c in alive(own) if (box := box_of(field, c)) and box.holds(cell)]
    if not there:
        return text
    return f"{text[: found.start()] or max(there, key=lambda c: c.id).name} {found[2]}"


def _splits(text: str) -> list[tuple[str, str]]:
    """Each way to part who from where, with the longest where first."""
    words = re.sub(r" ?(?:-+>|→|=>) ?", " → ", text).split()
    cuts = range(max(0, len(words) - _WORDS_IN_A_NAME), len(words))
    splits = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in cuts]
    if (parted := at_colon(text))[1] and not cells.are_cells(" ".join(words[-1:])):
        splits.insert(0, parted)
    towards, found = re.compile(rf"^(?:{pattern(Word.TOWARDS)}|→) ", re.I), []
    for named, where in splits:
        bare = towards.sub("", where)
        found += [(named.rstrip(":,"), to) for to in (where, bare, cells.less_the(bare))]
    return list(dict.fromkeys(found))


def _exact(field: Map, kinds: Kinds, text: str) -> Aim | None:
    """A creature's whole name beats a place or a cell."""
    if named := exactly(kinds, text):
        return named
    if place := cells.place_called(field, text):
        return place.name
    if field.grid and cells.are_cells(text):
        return cells.box(text, field.grid)
    return [] if means(text, Word.ANY) else None


def _rough(field: Map, kinds: Kinds, text: str) -> Aim | None:
    place, named = cells.place_like(field, text), _creatures(kinds, text)
    if place and named:
        raise cells.ambiguous(text, [place.name, named[0].kind])
    return place.name if place else named or None


def exactly(kinds: Kinds, text: str) -> list[Creature]:
    typed = fold(unquote(text))
    return kinds.exactly(typed) or kinds.numbered(typed)


def _creatures(kinds: Kinds, text: str) -> list[Creature]:
    with suppress(who.Unknown):
        return [creature for pick in who.picks(text, kinds) for creature in pick.creatures]
    return []


def _nowhere(field: Map, kinds: Kinds, typed: str) -> Refusal:
    places = [place.name for place in field.places]
    hint = did_you_mean(typed, [*places, *kinds.members])
    if not field.grid:
        return Refusal(
            "There is no “{name}” here.{hint} The places are {places}.",
            name=clip(typed, 40),
            hint=hint,
            places=phrases.listing(places, most=12),
        )
    return Refusal(
        "There is no “{name}” on the map.{hint} Give a cell from A1 to {last}, or someone’s name.",
        name=clip(typed, 40),
        hint=hint,
        last=Cell(field.grid.right, field.grid.bottom).name,
    )
