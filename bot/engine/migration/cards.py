"""The first release's card asked whether to end the fight. Its buttons work on as any others."""

from bot.engine.migration.area import Area, OldTable


class Cards(Area):
    def table(self, table: OldTable) -> None:
        (table.doc.get("card") or {}).pop("asking_to_end", None)
