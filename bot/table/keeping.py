"""Whether a table holds anything that someone made. If not, the store lets it expire."""

from bot.table.state import Game, Table


def is_worth_keeping(table: Table) -> bool:
    return bool(
        table.fights
        or table.gms
        or table.steps
        or table.undone
        or table.game != Game()
        or any(member.quiet for member in table.members.values())
    )
