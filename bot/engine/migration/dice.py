"""Dice went by a creature's id, which becomes its key; by two seeds; and by seven counts."""

from bot.engine.migration.area import Area, Json, OldTable


class Dice(Area):
    def table(self, table: OldTable) -> None:
        super().table(table)
        doc = table.doc
        for screen in table.screens():
            screen["thrown"] = _named("screen", screen.get("thrown", {}))
        if between_fights := doc.pop("seed", ""):
            for fight in (game["fight"] for game in table.games() if "fight" in game):
                fight["seed"] = fight.get("seed") or f"{between_fights} {doc['fights']}"
        for name, used in doc.pop("used_up", {}).items():
            holder = doc["screen"] if name.startswith("screen ") else doc["game"]["fight"]
            holder["thrown"][name] = holder["thrown"].get(name, 0) + used
        aside = {"": doc.pop("rolls", 0)}
        for user, member in doc.get("members", {}).items():
            aside[user] = member.pop("rolls", 0)
            aside[f"private {user}"] = member.pop("private_rolls", 0)
        doc["thrown_aside"] = {name: count for name, count in aside.items() if count}
        for name in ("rollers", "recognised"):
            doc.pop(name, None)

    def game(self, game: Json) -> None:
        lasting = _named(0, game.pop("thrown", {}))
        for holder in (game, game.get("detour") or {}):
            if fight := holder.get("fight"):
                this_round = fight.get("current_round", {}).pop("thrown", {})
                fight["thrown"] = lasting | _named(fight.get("round", 0), this_round)
                names = fight.pop("dice_names", {})
                for creature in fight.get("creatures", []):
                    creature["key"] = names.get(str(creature["id"]), str(creature["id"]))


def _named(when: int | str, counts: Json) -> Json:
    return {f"{when} {name}": count for name, count in counts.items()}
