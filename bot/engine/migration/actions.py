"""A declared attack named its target by id and name, and the type of its damage was only a note."""

from bot.engine.migration.area import Area, Json, OldTable
from bot.text import damage
from rules import notation


class Actions(Area):
    def table(self, table: OldTable) -> None:
        super().table(table)
        names = {c["id"]: name_of(c) for c in table.doc["game"]["fight"].get("creatures", [])}
        for screen in table.screens():
            for declaration in screen.get("declared", {}).values():
                strikes = declaration.pop("strikes", [])
                declaration["actions"] = [_strike(strike, names) for strike in strikes]
            for foes in screen.get("hidden", {}).values():
                _type_all(foes.get("attacks", []))

    def game(self, game: Json) -> None:
        for attacks in game.get("attacks", {}).values():
            _type_all(attacks)

    def save(self, saved: Json) -> None:
        for foes in saved["lots"]:
            _type_all(foes.get("attacks", []))


def name_of(creature: Json) -> str:
    return f"{creature['kind']} {creature.get('number') or ''}".strip()


def _strike(strike: Json, names: dict[int, str]) -> Json:
    target, name = strike.pop("target"), strike.pop("target_name")
    _type_all([strike["attack"]])
    # An undo may have handed the id to another. The keys of these creatures are their ids.
    keys = [str(target)] if names.get(target, name) == name else []
    return strike | {"type": "Strike", "targets": {"type": "Named", "keys": keys}}


def _type_all(attacks: list[Json]) -> None:
    for attack in attacks:
        amount, note = damage.typed(notation.formula(attack["damage"]), attack.get("note", ""))
        attack |= {"damage": notation.spelt(amount), "note": note}
