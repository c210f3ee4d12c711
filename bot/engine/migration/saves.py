"""A release reads a save whatever its format, so the foes go where it will not half read them."""

from bot.engine.migration.area import Area, Json


class Saves(Area):
    def save(self, saved: Json) -> None:
        saved["lots"] = saved.pop("foes")
