"""One way to talk to a Redis, whether embedded, single or Cluster."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from hashlib import sha1
from typing import Any, TypeVar

from redis import exceptions as errors
from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from bot.common.backoff import Backoff
from bot.common.config import Config, Misconfigured
from bot.store import keys
from bot.store.batching import SECONDS, Batcher, in_one_go
from bot.store.confirming import Confirmer
from bot.store.nodes import Node, describe

log = logging.getLogger(__name__)

T = TypeVar("T")
Arg = str | bytes | int | float

_PASSING = (
    errors.ConnectionError,
    errors.TimeoutError,
    errors.ClusterError,
    errors.RedisClusterException,
    errors.ReadOnlyError,
    errors.OutOfMemoryError,
    errors.TryAgainError,
    errors.AskError,
    errors.NoPermissionError,
    OSError,
)
# What a full disk, a slow script or a failover makes the server say, even from inside a script.
_PASSING_REPLIES = ("MISCONF", "BUSY", "OOM", "NOREPLICAS", "READONLY", "MASTERDOWN")


# redis-py takes these words off the front of the message.
_WORDS: dict[type[Exception], str] = {
    errors.OutOfMemoryError: "OOM",
    errors.ReadOnlyError: "READONLY",
    errors.NoPermissionError: "NOPERM",
}
_BACKOFF = Backoff(0.05, 1)
_A_NODE_IS_DOWN = 1


class Away(Exception):
    """Redis cannot serve this just now."""


class Script:
    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = sha1(source.encode(), usedforsecurity=False).hexdigest()


class Connection:
    def __init__(
        self, client: Redis | RedisCluster, about: str, revive: Callable[[], str] = str
    ) -> None:
        """`revive` starts a server of our own again, and says what the host should know of it."""
        self.client, self.about, self.is_a_cluster = client, about, isinstance(client, RedisCluster)
        # A Cluster's commands go singly, or one node's trouble would hold up the others'.
        self._sender = client if self.is_a_cluster else Batcher(partial(in_one_go, client))
        self._confirmer, self._revive = Confirmer(client), revive
        self._away, self.why_away = False, ""
        # Each shard's highest count of commits that has been seen; see `rewinds`.
        self.reached = [0] * keys.SHARDS

    @property
    def nodes(self) -> list[Node]:
        """As of the latest survey."""
        return list(self._confirmer.nodes.values())

    @property
    def risks(self) -> list[str]:
        return sorted(set(self._confirmer.risks.values()))

    def answers_safely(self, shard: int) -> bool:
        """Whether waiting for a write there would add nothing."""
        with suppress(*_PASSING):
            return not self._confirmer.batcher_for(shard)
        return False

    async def ask(self, *command: Arg, safe_in: int | None = None) -> Any:
        """Waits for as long as Redis is away, so every command must be safe to repeat.

        Given its key's shard, it also waits until no crash or failover could undo the write.
        """
        return await self.patiently(lambda: self.ask_once(*command, safe_in=safe_in))

    async def run(
        self, script: Script, keys: Sequence[str], *args: Arg, safe_in: int | None = None
    ) -> Any:
        return await self.patiently(lambda: self.run_once(script, keys, *args, safe_in=safe_in))

    async def ask_once(self, *command: Arg, safe_in: int | None = None) -> Any:
        try:
            sender = None if safe_in is None else self._confirmer.batcher_for(safe_in)
            return await (sender or self._sender).execute_command(*command)
        except (errors.RedisError, *_PASSING) as error:
            if not (isinstance(error, _PASSING) or str(error).startswith(_PASSING_REPLIES)):
                raise
            self.why_away = self._revive()
            if isinstance(self.client, Redis):
                # After a failover the address leads to the new primary, but no open socket does.
                with suppress(*_PASSING):
                    await self.client.connection_pool.disconnect(inuse_connections=False)
            elif safe_in is not None:
                # A command that names its node does not learn that the shard has moved.
                await self.ask_once("EXISTS", keys.in_shard(safe_in, "probe", ""))
            raise Away(_reason(error)) from error

    async def run_once(
        self, script: Script, keys: Sequence[str], *args: Arg, safe_in: int | None = None
    ) -> Any:
        rest = len(keys), *keys, *args
        try:
            return await self.ask_once("EVALSHA", script.sha, *rest, safe_in=safe_in)
        except errors.NoScriptError:
            return await self.ask_once("EVAL", script.source, *rest, safe_in=safe_in)

    async def for_a_ride(self) -> None:
        """Wait a moment for others' commands, so that the caller's next shares their round trip."""
        if isinstance(self._sender, Batcher):
            await self._sender.for_a_ride()

    async def look_at_the_risks(self) -> None:
        """A risk passes once a write is confirmed again."""
        for lane in list(self._confirmer.risks):
            with suppress(errors.RedisError, *_PASSING):
                async with asyncio.timeout(SECONDS):
                    await self._confirmer.try_again(lane)

    async def scan(self, pattern: str, **where: Any) -> AsyncIterator[str]:
        try:
            async for key in self.client.scan_iter(pattern, count=1000, **where):
                yield key.decode()
        except _PASSING as error:
            raise Away(type(error).__name__) from error

    async def names(self, shard: int, kind: str) -> list[str]:
        """Of a shard's keys of one kind. It searches a whole node, so it is for rare events."""
        prefix, client = keys.in_shard(shard, kind, ""), self.client

        async def attempt() -> list[str]:
            # First, since it also learns which node has the shard now.
            await self.ask_once("EXISTS", prefix)
            where = {}
            if isinstance(client, RedisCluster):
                where["target_nodes"] = client.get_node_from_key(prefix)
            return sorted({key[len(prefix) :] async for key in self.scan(f"{prefix}*", **where)})

        return await self.patiently(attempt)

    def unless_down(self) -> asyncio.Timeout:
        """For work in another shard, so that one node never holds up another's table."""
        return asyncio.timeout(_A_NODE_IS_DOWN if self.is_a_cluster else None)

    async def if_up(self, work: Awaitable[object]) -> bool:
        """For such a write, if it can be made later."""
        with suppress(TimeoutError):
            async with self.unless_down():
                await work
            return True
        return False

    async def survey(self) -> list[Node]:
        """Each primary that answers. A Cluster's other nodes must not keep these from play."""
        client = self.client
        asked = (
            {"": describe(client)}
            if isinstance(client, Redis)
            else {node.name: describe(client, target_nodes=node) for node in client.get_primaries()}
        )
        timed = (asyncio.wait_for(answer, SECONDS) for answer in asked.values())
        nodes, answers = {}, await asyncio.gather(*timed, return_exceptions=True)
        for name, answer in zip(asked, answers, strict=True):
            if isinstance(answer, Node):
                nodes[name] = answer
            elif not isinstance(answer, (errors.RedisError, *_PASSING)):
                raise answer
        if not nodes:
            raise Away("no node answers")
        # One that is down is taken to come back as it was.
        known = {name: node for name, node in self._confirmer.nodes.items() if name in asked}
        self._confirmer.learn(known | nodes)
        return list(nodes.values())

    async def patiently(self, attempt: Callable[[], Awaitable[T]]) -> T:
        # Nearly every first try succeeds, and need not pay for setting up a retry.
        try:
            return await attempt()
        except Away:
            answer = await _BACKOFF.retry(attempt, on=Away, failed=self._note_absence)
        if self._away:
            self._away = False
            log.info("Redis is back.")
        return answer

    def _note_absence(self, why: Exception, failures: int) -> None:
        if not self._away:
            log.warning("Redis is away (%s). Waiting, and acknowledging nothing.", why)
        self._away = True


def _reason(error: Exception) -> str:
    """In a word. The rest of the message may hold an address or a password."""
    said = next((word for word in _PASSING_REPLIES if str(error).startswith(word)), "")
    return said or _WORDS.get(type(error), type(error).__name__)


@asynccontextmanager
async def connect(config: Config) -> AsyncIterator[Connection]:
    async with AsyncExitStack() as stack:
        if config.redis_url:
            connection = await _reach(config.redis_url)
        else:
            from bot.store import embedded

            server = await stack.enter_async_context(embedded.running(config.data_dir))
            connection = Connection(_single(server.url), server.about, server.revive)
        stack.push_async_callback(connection.client.aclose)
        yield connection


def _options() -> dict[str, Any]:
    # We retry for ourselves. RESP2 spares each reply a check for pushed messages.
    retry = Retry(NoBackoff(), 1)
    return {"retry": retry, "socket_connect_timeout": 3, "protocol": 2}


def _single(url: str) -> Redis:
    pool = BlockingConnectionPool.from_url(url, socket_timeout=None, **_options())
    return Redis.from_pool(pool)


async def _reach(url: str) -> Connection:
    try:
        async with asyncio.timeout(10), _single(url) as probe:
            info = await probe.info()
        if int(str(info["redis_version"]).partition(".")[0]) < 7:
            raise Misconfigured(
                "The server at REDIS_URL is too old. Use Redis 7 or later, or Valkey."
            )
        if not info.get("cluster_enabled"):
            return Connection(_single(url), "the server at REDIS_URL")
        # Another of its nodes may be down, which must not keep the other shards from play.
        cluster = RedisCluster.from_url(
            url, require_full_coverage=False, max_connections=2**20, socket_timeout=6, **_options()
        )
        # Or redis-py would ask the Cluster's first node for its commands, dead or not.
        await cluster.commands_parser.initialize(cluster.startup_nodes[0])
        return Connection(await cluster.initialize(), "the Cluster at REDIS_URL")
    except (ValueError, TypeError):
        raise Misconfigured("REDIS_URL must look like redis://host:6379/0.") from None
    except (errors.AuthenticationError, errors.NoPermissionError):
        raise Misconfigured("Redis refused the password. Mend the one in REDIS_URL.") from None
    except (errors.RedisError, *_PASSING):
        raise Misconfigured(
            "I cannot reach Redis at REDIS_URL. Start it, mend the address, "
            "or unset REDIS_URL to use the embedded server."
        ) from None
