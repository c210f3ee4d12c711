"""Dice went by a creature's id, or by a name that an undo had given them. That is now its key."""

from bot.engine.migration.area import Area, Json


class Keys(Area):
    def fight(self, fight: Json) -> None:
        names = fight.get("dice_names", {})
        for creature in fight.get("creatures", []):
            creature["key"] = names.get(str(creature["id"]), str(creature["id"]))
