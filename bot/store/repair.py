"""After a power cut, the embedded server's append-only file can end in zeros."""

import fcntl
import logging
import re
import shutil
import subprocess
import time
from pathlib import Path

from bot.common.config import Misconfigured
from bot.store.server import Program

log = logging.getLogger(__name__)


def cut_off_zeros(folder: Path, program: Program) -> bool:
    """Says whether it did. Any other damage is left alone: cutting there could lose much more."""
    with (folder / "server.lock").open("a") as no_server:
        fcntl.flock(no_server, fcntl.LOCK_EX)
        latest = _latest_file(folder / "appendonlydir")
        if latest is None or not _ends_in_a_zero(latest):
            return False
        copy = folder / f"{latest.name}.{time.strftime('%Y%m%d-%H%M%S')}.damaged"
        try:
            shutil.copy2(latest, copy)
        except OSError as error:
            copy.unlink(missing_ok=True)
            raise Misconfigured(
                f"{latest} needs a repair, and I cannot copy it first: {error.strerror}."
            ) from None
        # The server is its own repair tool when called by that name. It is given the one file,
        # since Valkey 9's misreads the base file that the manifest names.
        tool = f"{program.make.lower()}-check-aof"
        subprocess.run(
            [tool, "--fix", latest],
            executable=program.path,
            input=b"y\n",
            capture_output=True,
            check=False,
        )
        if not (cut := copy.stat().st_size - latest.stat().st_size):
            copy.unlink()
            return False
    log.warning(
        "The store’s last write was cut short, as by a power cut. I have repaired it with %s, "
        "which cut off %d bytes. The file as it was is %s.",
        *(tool, cut, copy),
    )
    return True


def _latest_file(folder: Path) -> Path | None:
    manifest = folder / "appendonly.aof.manifest"
    listed = manifest.read_text(errors="replace") if manifest.exists() else ""
    names = re.findall(r"^file (\S+) .*type i\b", listed, re.M)
    return folder / names[-1] if names and (folder / names[-1]).exists() else None


def _ends_in_a_zero(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 1))
        return file.read() == b"\0"
