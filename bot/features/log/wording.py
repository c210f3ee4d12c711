"""The log, read back as a story by rounds."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from bot.engine.output.log import BETWEEN_FIGHTS, CHAPTER, SETUP, TURN, Told
from bot.text.spans import MESSAGE, Text, clip, folded, join, local_time, plain, say, say_n, size

LINE = 1100
UNFOLDED = 15


def _read(entries: Iterable[str]) -> Iterator[Told]:
    for stored in entries:
        at, _, told = stored.partition(" ")
        chapter = ""
        for line in told.split("\n"):
            if line.startswith(CHAPTER):
                chapter = line[1:]
            elif line:
                yield Told(int(at), chapter, line.removeprefix(TURN), line.startswith(TURN))


def recap(entries: list[str]) -> Text:
    """As much of the end of the story as one message holds."""
    start, length = len(entries), 0
    while start and length < 3 * MESSAGE:
        start -= 1
        length += len(entries[start])
    unread = sum(entry.count("\n") + 1 - entry.count(CHAPTER) for entry in entries[:start])
    lines, room = _turns_together(list(_read(entries[start:]))), MESSAGE - 300
    first = len(lines)
    while first and (room := room - size(say("{}\n", lines[first - 1].words))) > 0:
        first -= 1
        room -= 30 * (lines[first - 1].chapter != lines[first].chapter)
    chapters = [
        join([*_heading(chapter), *(say("{}", line.words) for line in its)])
        for chapter, its in groupby(lines[first:], lambda line: line.chapter)
    ]
    if len(lines) - first > UNFOLDED and len(chapters) > 2:
        chapters = [folded(join(chapters[:-2], "\n\n")), *chapters[-2:]]
    head = [say("📜 *Since your last move*")]
    if earlier := first + unread:
        head.append(
            say_n(
                "… {n} earlier line: `/log all` has it.",
                "… {n} earlier lines: `/log all` has them.",
                earlier,
            )
        )
    return join([join(head), *chapters], "\n\n")


def as_a_file(entries: list[str]) -> str:
    """Worked on by the entry and not by the line, of which there may be half a million."""
    parts, last = [], ""
    for stored in entries:
        at, _, told = stored.partition(" ")
        stamp = f"\n{local_time(int(at)):%Y-%m-%d %H:%M %Z}  "
        for place, part in enumerate(told.split(CHAPTER)):
            chapter, _, lines = part.partition("\n") if place else ("", "", part)
            if not (lines := lines.replace(TURN, "").replace("\n\n", "\n").strip("\n")):
                continue
            if chapter != last:
                parts.append("\n" + "".join("\n" + plain(line) for line in _heading(chapter)))
            last = chapter
            parts.append(stamp + lines.replace("\n", stamp))
    return "".join(parts).lstrip("\n") + "\n"


def _heading(chapter: str) -> list[Text]:
    if chapter == SETUP:
        return [say("*Before the fight*")]
    if chapter == BETWEEN_FIGHTS:
        return [say("*Between fights*")]
    if chapter == "0":
        return [say("*Surprise*")]
    return [say("*Round {n}*", n=chapter)] if chapter else []


def _turns_together(told: list[Told]) -> list[Told]:
    """A run of turns in which nothing else happened takes one line."""
    lines: list[Told] = []
    for line in told:
        last = lines[-1] if lines else None
        follows_on = last and last.is_a_turn and line.is_a_turn and last.chapter == line.chapter
        if last and follows_on and len(last.words) < LINE // 2:
            lines[-1] = last._replace(words=f"{last.words} → {line.words.partition(' ')[2]}")
        else:
            lines.append(line._replace(words=clip(line.words, LINE)))
    return lines
