"""Fields that have plainer names now."""

from bot.engine.migration.area import Area, Json, OldTable


class Names(Area):
    def table(self, table: OldTable) -> None:
        super().table(table)
        for screen in table.screens():
            for foes in screen.get("hidden", {}).values():
                _rename(foes, group="at_once")

    def export(self, file: Json) -> None:
        super().export(file)
        for foes in file.get("hidden", []):
            _rename(foes, group="at_once")

    def save(self, saved: Json) -> None:
        for foes in saved["lots"]:
            _rename(foes, group="at_once")

    def game(self, game: Json) -> None:
        super().game(game)
        for absence in game.get("absences", {}).values():
            for effect in absence.get("effects", []):
                _rename(effect, band="group")

    def fight(self, fight: Json) -> None:
        _rename(fight, now="current_round")
        for creature in fight.get("creatures", []):
            _rename(creature, group="at_once", band="group")
        for effect in fight.get("effects", []):
            _rename(effect, band="group")


def _rename(record: Json, **names: str) -> None:
    for old, new in names.items():
        if old in record:
            record[new] = record.pop(old)
