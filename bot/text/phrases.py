"""Small phrases: lists of names, rolls, chances and lengths of time."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from bot.text.dice import wording
from bot.text.spans import N_, NC_, Span, Style, Text, phrase, plain, say
from rules.creatures import Creature, Edge, Wound
from rules.dice import Roll, Throw

# Telegram notifies only a message's first five mentions.
PINGS_A_MESSAGE = 5

WOUNDS = {
    Wound.NONE: N_("unhurt"),
    Wound.HURT: NC_("the lightest of three wounds", "hurt"),
    Wound.BLOODIED: N_("bloodied"),
    Wound.NEAR_DEATH: N_("near death"),
}
_LINKS = {"and": N_("{others} and {last}"), "or": N_("{others} or {last}")}
_UNITS = ((N_("{n}d"), 86400), (N_("{n}h"), 3600), (N_("{n}m"), 60), (N_("{n}s"), 1))


def kinds(creatures: Iterable[Creature]) -> list[list[Creature]]:
    alike: dict[str, list[Creature]] = {}
    for creature in creatures:
        alike.setdefault(creature.kind, []).append(creature)
    return list(alike.values())


def kin(creatures: Sequence[Creature]) -> str:
    """Creatures of one kind: `Goblin 1–4, 7`, or a count if they are too scattered."""
    if len(creatures) == 1:
        return creatures[0].name
    runs: list[list[int]] = []
    for number in sorted({c.number or 1 for c in creatures}):
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    if len(runs) > 6:
        return f"{creatures[0].kind} ×{len(creatures)}"
    return f"{creatures[0].kind} " + ", ".join(f"{a}–{b}" if a < b else str(a) for a, b in runs)


def names(creatures: Iterable[Creature], most: int = 6) -> str:
    match creatures:
        case [only]:
            return only.name
    return listing([kin(kind) for kind in kinds(creatures)], "and", most)


def either(choices: Sequence[str], most: int = 6) -> str:
    return listing(choices, "or", most)


def at_most(items: Sequence[str], most: int = 6) -> Sequence[str]:
    if len(items) <= most:
        return items
    return [*items[: most - 1], phrase("{n} more", n=len(items) - most + 1)]


def listing(items: Sequence[str], word: str = "and", most: int = 6) -> str:
    items = at_most(items, most)
    others, last = ", ".join(items[:-1]), "".join(items[-1:])
    if not (others and last):
        return others or last
    return phrase(_LINKS.get(word, f"{{others}} {word} {{last}}"), others=others, last=last)


def crowd(people: Sequence[Span], last: str = ", ") -> Text:
    shown = list(people[:PINGS_A_MESSAGE])
    if len(people) > len(shown):
        shown.append(Span(Style.PLAIN, phrase("{n} more", n=len(people) - len(shown))))
    text = shown[:1]
    for place, person in enumerate(shown[1:], 2):
        text += [Span(Style.PLAIN, last if place == len(shown) else ", "), person]
    return text


def count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def edge(which: Edge) -> str:
    """Empty for a plain roll."""
    if not which:
        return ""
    return phrase("adv") if which is Edge.ADVANTAGE else phrase("dis")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def roll(made: Roll, is_a_check: bool = False) -> str:
    """`17+5 = 22`, with both dice where two fell."""
    if not made.dice:
        shown = listing([str(total) for total in made.totals])
    else:
        shown = listing(
            [
                f"{total - made.modifier}{signed(made.modifier)} = {total}"
                if made.modifier or is_a_check
                else str(total)
                for total in made.totals
            ]
        )
        if len(made.dice) > len(made.totals):
            shown = f"({', '.join(map(str, made.dice))}) → {shown}"
    shown += " 🍀" * made.lucky
    return phrase("{roll} (typed)", roll=shown) if made.typed else shown


def throws(thrown: list[Throw]) -> str:
    """`2d20kh1 (17, 4✗) + 3 = 20`"""
    return plain(wording.result(thrown))


def percent(chance: Fraction) -> str:
    shown = f"{float(chance * 100):.2f}".rstrip("0").rstrip(".")
    if 0 < chance < 1 and shown in ("0", "100"):
        return phrase("under 0.01%") if shown == "0" else phrase("over 99.99%")
    return f"{shown}%"


def duration(seconds: float, parts: int = 2) -> str:
    left, found = max(0, int(seconds)), []
    for unit, length in _UNITS:
        if left >= length:
            found.append(phrase(unit, n=left // length))
            left %= length
    return " ".join(found[:parts]) or phrase("{n}s", n=0)


def headed(table: str, text: Text) -> Text:
    """For a private chat, where it could be about any of someone's tables."""
    return say("📍 {}\n{}", table, text)
