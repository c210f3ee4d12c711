"""A detour holds some of a fight's fields as they were, as text, and a digest of what they became.

It is unfolded into a whole fight, for the other areas to migrate as any other, and folded again.
"""

import zlib
from copy import deepcopy

from msgspec.json import decode, encode

from bot.engine.migration.area import Area, Json
from rules import fingerprint

_WATCHED = ("state", "round", "turns", "now", "called", "own")


class Unfold(Area):
    def export(self, file: Json) -> None:
        file["game"].pop("detour", None)

    def game(self, game: Json) -> None:
        if not (detour := game.pop("detour", None)):
            return
        fight, was = game["fight"], detour.pop("was")
        watched = [fight[name] for name in (*_WATCHED, *sorted(was))]
        # Otherwise play has gone on, and it would never be retraced.
        if zlib.crc32(encode(watched)) == detour.get("digest", 0):
            detour["fight"] = deepcopy(fight) | {name: decode(was[name]) for name in was}
            game["detour"] = detour


class Fold(Area):
    def game(self, game: Json) -> None:
        if detour := game.get("detour"):
            fight, earlier = game["fight"], detour.pop("fight")
            changed = [name for name in earlier if earlier[name] != fight.get(name)]
            detour["was"] = {name: encode(earlier[name]).decode() for name in changed}
            detour["digest"] = fingerprint.of(fight, changed)
