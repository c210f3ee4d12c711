"""Where things are. All of a chat's keys share a hash tag, so one script can commit them."""

from zlib import crc32

from bot.chat import chat_of, platform_of

PREFIX = "whosup:"
SHARDS = 16
# How long, in seconds, something is kept that no one made and no one has touched.
UNUSED = 30 * 86400


def shard_of(name: str) -> int:
    return crc32(chat_of(name).encode()) % SHARDS


def in_shard(shard: int, kind: str, name: str) -> str:
    return f"{PREFIX}{{{shard}}}:{kind}:{name}"


def of(kind: str, name: str) -> str:
    return in_shard(shard_of(name), kind, name)


def shared(kind: str, table: str) -> str:
    """A key that the table shares with the rest of its shard and platform."""
    return in_shard(shard_of(table), kind, platform_of(table))


def all_of(table: str) -> list[str]:
    tag, platform = f"{PREFIX}{{{shard_of(table)}}}:", platform_of(table)
    return [
        f"{tag}table:{table}",
        f"{tag}outbox:{table}",
        f"{tag}log:{table}",
        f"{tag}seen:{table}",
        f"{tag}due:{platform}",
        f"{tag}mail:{platform}",
        f"{tag}stale:{platform}",
        f"{tag}topics:{chat_of(table)}",
        f"{tag}commits:",
    ]


def kind_of(key: str) -> str:
    return key.split(":", 3)[2]
