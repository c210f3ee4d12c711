"""What a server says of itself: whether it would lose what it is given."""

import logging
from typing import NamedTuple

from bot.common.config import Misconfigured
from bot.store import homes
from bot.store.connection import Connection
from bot.store.nodes import Node

log = logging.getLogger(__name__)

ACCEPT = "WHOSUP_ACCEPT_DATA_LOSS"


class Flaw(NamedTuple):
    harm: str
    lines: tuple[str, ...]


_NO_LOG = Flaw("a restart loses fights", ("appendonly yes", "appendfsync always"))
_UNSYNCED = Flaw("a power cut loses moves", ("appendfsync always",))
_UNSYNCED_IN_A_REWRITE = Flaw(_UNSYNCED.harm, ("no-appendfsync-on-rewrite no",))
_TOO_OLD = Flaw(
    "it cannot say when a move is on disk, as Redis 7.2 and later can",
    (*_UNSYNCED.lines, *_UNSYNCED_IN_A_REWRITE.lines),
)
_EVICTS = Flaw("it deletes fights when full", ("maxmemory-policy noeviction",))


def how_it_forgets(nodes: list[Node]) -> str:
    """With the lines to set. Empty if it does not."""
    flaws = dict.fromkeys(flaw for node in nodes for flaw in _flaws(node))
    if not flaws:
        return ""
    harms = ", and ".join(dict.fromkeys(flaw.harm for flaw in flaws))
    lines = ", ".join(dict.fromkeys(f"`{line}`" for flaw in flaws for line in flaw.lines))
    return (
        f"The Redis at REDIS_URL forgets: {harms}. Set {lines}: first by CONFIG SET, which keeps "
        "what it holds now, and then in its configuration."
    )


def refusal(nodes: list[Node]) -> str:
    how = how_it_forgets(nodes)
    return how and f"{how} To run on it as it is, set {ACCEPT}=yes."


def how_it_stops(redis: Connection) -> str:
    """As of the latest survey. Empty if no one node's death would stop the other nodes' tables."""
    mends = []
    if any(node.stops_with_any_other for node in redis.nodes):
        mends.append("Set `cluster-require-full-coverage no` on each node.")
    if len(redis.nodes) > 1 and (slots := homes.hang_on_one_node(redis)):
        mends.append(
            f"Have three primaries or more, with one each of the slots {str(slots)[1:-1]}."
        )
    return " ".join(["One dead node would stop every table.", *mends]) if mends else ""


async def insist(redis: Connection, accepted: bool) -> None:
    """Before anything is entrusted to the store."""
    nodes = await redis.survey()
    if not accepted and (why := refusal(nodes)):
        raise Misconfigured(why)
    if how := how_it_forgets(nodes):
        log.info("%s is set. %s", ACCEPT, how)
    if how := how_it_stops(redis):
        log.warning("%s", how)


def _flaws(node: Node) -> list[Flaw]:
    found = [_EVICTS] if node.evicts else []
    if not node.keeps_a_log:
        found.append(_NO_LOG)
    elif node.settings.get("appendfsync") == "no":
        found.append(_UNSYNCED)
    elif not (node.syncs_first or node.tells_of_syncs):
        found.append(_TOO_OLD)
    elif node.settings.get("no-appendfsync-on-rewrite") == "yes":
        found.append(_UNSYNCED_IN_A_REWRITE)
    return found
