"""A creature's numbers were spread over the creature, the game and four shelves of the screen.

Hidden foes were descriptions, and had no ids.
"""

import msgspec

from bot.engine.migration.area import Area, Json, OldTable
from rules.screen import Screen
from rules.stats import Stats

_SHELVES = ("hp", "damage", "ac", "counters")
# The most that a lot could hold. Each takes this many ids.
_A_LOT = 500


class StatsInOnePlace(Area):
    def table(self, table: OldTable) -> None:
        super().table(table)
        for screen in table.screens():
            held = screen.get("counters", {})
            screen["counters"] = {foe: list(held[foe].values()) for foe in held}
            _screen(screen)
            # The ids of those who are hidden from now on come from this.
            lowest = min(map(int, screen["hidden"]), default=0)
            table.doc["serial"] = max(table.doc.get("serial", 0), -lowest)

    def export(self, file: Json) -> None:
        super().export(file)
        file["screen"] = {shelf: file.pop(f"foe_{shelf}", {}) for shelf in _SHELVES}
        file["screen"]["hidden"] = dict(enumerate(file.pop("hidden")))
        _screen(file["screen"])

    def save(self, saved: Json) -> None:
        for foes in saved["lots"]:
            foes["stats"] = _take(foes, "ac", "counters", "attacks")

    def game(self, game: Json) -> None:
        attacks = game.pop("attacks", {})
        for holder in (game, game.get("detour") or {}):
            if "fight" in holder:
                _fight(holder["fight"], dict(attacks))


def _fight(fight: Json, attacks: Json) -> None:
    for creature in fight.get("creatures", []):
        creature["stats"] = _take(creature, *_SHELVES)
        if creature["role"] in ("pc", "ally") and (own := attacks.pop(str(creature["id"]), [])):
            creature["stats"]["attacks"] = own
    # The card has named them already.
    fight["shown_attacks"] = attacks


def _screen(old: Json) -> None:
    new, numbers = Screen(), dict[int, Json]()
    for shelf in _SHELVES:
        for foe, value in old.pop(shelf, {}).items():
            numbers.setdefault(int(foe), {})[shelf] = value
    lots, old["hidden"] = old.get("hidden", {}), {}
    for lot in sorted(lots, key=int):
        for foe, stats in _creatures(int(lot), lots[lot]):
            old["hidden"][str(foe["id"])], numbers[foe["id"]] = foe, stats
    _number(list(old["hidden"].values()))
    for id, stats in numbers.items():
        new.shelve(id, msgspec.convert(stats, Stats, strict=False))
    old["foes"] = msgspec.to_builtins(new.foes, str_keys=True)
    old["shared"] = msgspec.to_builtins(new.shared)


def _creatures(lot: int, foes: Json) -> list[tuple[Json, Json]]:
    """The last has the same id however many have been revealed before it."""
    count, hp = int(foes.get("count", 1)), foes.get("hp") or []
    if not 0 < count <= _A_LOT or len(hp) not in (0, count):
        raise ValueError("a hidden foe")
    last = -(lot + 1) * _A_LOT
    alike = _take(dict(foes), "kind", "modifier", "turns", "at_once", "at")
    alike |= {"role": "minion" if foes.get("minions") else "foe", "group": last}
    stats = _take(dict(foes), "ac", "counters", "attacks")
    points = [{"hp": {"now": most, "most": most}} for most in hp] or [{}] * count
    return [
        (alike | {"id": last + count - place}, stats | own) for place, own in enumerate(points, 1)
    ]


def _number(hidden: list[Json]) -> None:
    kinds: dict[str, list[Json]] = {}
    for foe in hidden:
        kinds.setdefault(foe["kind"], []).append(foe)
    for kin in kinds.values():
        for number, foe in enumerate(kin if len(kin) > 1 else (), 1):
            foe["number"] = number


def _take(record: Json, *names: str) -> Json:
    taken = {name: record.pop(name, None) for name in names}
    return {name: value for name, value in taken.items() if value is not None and value != []}
