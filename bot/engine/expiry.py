"""What someone made at a table, which the store must keep, as against what passes."""

from msgspec.structs import replace

from bot.engine.state import Clock, Game, Member, Table, encode
from rules.fight import Fight


def is_worth_keeping(table: Table) -> bool:
    return bool(
        table.fights
        or table.gms
        or table.steps
        or table.undone
        or table.game != Game(Fight(seed=table.game.fight.seed))
        or any(member.quiet for member in table.members.values())
    )


def what_was_made(table: Table) -> bytes:
    """Less what merely asking leaves behind. Encoded, since creatures compare by identity."""
    members = {user: Member("", quiet=m.quiet) for user, m in table.members.items() if m.quiet}
    clock = Clock(paused=table.clock.paused)
    made = replace(
        table, members=members, clock=clock, title="", card=None, typed=[], typed_since=0
    )
    # A new card or menu counts: once forgotten, it would stand in the chat with dead buttons.
    return encode((made, table.card and table.card.slot))
