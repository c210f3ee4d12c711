"""Finding a server program for the embedded store, and keeping to it."""

import logging
import re
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from bot.common.config import Misconfigured

log = logging.getLogger(__name__)

WAYS_OUT = "Run with Docker Compose, or set REDIS_URL to a Redis or Valkey server."
_PACKAGE = "valkey-server 9.1.*"
_OLDEST = (7, 0)


class Program(NamedTuple):
    path: str
    make: str
    version: tuple[int, int]

    def __str__(self) -> str:
        return f"{self.make} {self.version[0]}.{self.version[1]}"


async def choose(folder: Path, prefix: Path) -> Program:
    """Redis and Valkey refuse each other's files, and an old one may start empty on them."""
    record = folder / "written-by"
    wrote = re.fullmatch(r"(\w+) (\d+)\.(\d+)\s*", record.read_text()) if record.exists() else None
    make, oldest = (wrote[1], (int(wrote[2]), int(wrote[3]))) if wrote else (None, _OLDEST)

    def suitable() -> Program | None:
        paths = [
            prefix / "bin/valkey-server",
            *map(shutil.which, ("valkey-server", "redis-server")),
        ]
        found = filter(None, (_identify(str(path)) for path in paths if path))
        return next((p for p in found if make in (None, p.make) and p.version >= oldest), None)

    if not suitable() and make in (None, "Valkey"):
        await install(prefix)
    if (program := suitable()) is None:
        raise Misconfigured(
            f"The fights in {folder} need {make or 'Valkey'} {oldest[0]}.{oldest[1]} or later, "
            "and I cannot find it. Put it on PATH."
        )
    if (program.make, program.version) != (make, oldest):
        # Only then, since on a full disk this would leave the record empty.
        record.write_text(f"{program}\n")
    return program


async def install(prefix: Path) -> None:
    import rattler

    log.warning("No Redis server is installed, so I am fetching Valkey from conda-forge, once.")
    try:
        found = await rattler.solve(
            ["conda-forge"], [_PACKAGE], virtual_packages=rattler.VirtualPackage.detect()
        )
        await rattler.install(found, target_prefix=prefix, show_progress=False)
    except Exception as error:
        raise Misconfigured(f"I could not fetch Valkey from conda-forge. {WAYS_OUT}") from error


def _identify(path: str) -> Program | None:
    try:
        said = subprocess.run([path, "--version"], capture_output=True, text=True, check=False)
    except OSError:
        return None
    if found := re.search(r"v=(\d+)\.(\d+)", said.stdout):
        make = "Redis" if said.stdout.startswith("Redis") else "Valkey"
        return Program(path, make, (int(found[1]), int(found[2])))
    return None
