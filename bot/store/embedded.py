"""A real server of our own, for when there is no REDIS_URL. Processes on one folder share it."""

import asyncio
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from hashlib import blake2b
from pathlib import Path
from urllib.parse import quote

from bot.common.backoff import Backoff
from bot.common.config import Misconfigured
from bot.store import server

if sys.platform == "win32":
    raise Misconfigured(f"There is no embedded Redis on Windows. {server.WAYS_OUT}")

import fcntl

from bot.store import repair

_LONGEST_SOCKET_PATH = 100
# A server that cannot write stops, so none is started again until there is this much room.
_ROOM = 1_000_000
_RESTARTS = Backoff(0.25, 30)
# One that has lasted this long is started again at once.
_STEADY = 60


class Embedded:
    def __init__(self, folder: Path, program: server.Program) -> None:
        self.folder, self.program = folder, program
        self.socket = _socket_for(folder)
        self.url = f"unix://{quote(str(self.socket))}"
        self.about = f"embedded {program} in {folder}"
        self.watchdog: subprocess.Popen[bytes] | None = None
        self._restarts, self._next_restart, self._trouble = 0, 0.0, ""

    def revive(self) -> str:
        """Says what the host should know."""
        now = time.monotonic()
        if now < self._next_restart or (self.watchdog and self.watchdog.poll() is None):
            return self._trouble
        try:
            with tempfile.TemporaryFile(dir=self.folder) as probe:
                probe.write(os.urandom(_ROOM))
            self._launch()
        except OSError as error:
            self._next_restart = now + 1
            self._trouble = (
                f"The embedded server cannot write in {self.folder}: {error.strerror}. Make room "
                "there, and it starts again by itself."
            )
        else:
            self._restarts = 1 if now > self._next_restart + _STEADY else self._restarts + 1
            self._next_restart = now + _RESTARTS.pause(self._restarts)
            self._trouble = f"The embedded server is starting again. See {self.folder}/server.log."
        return self._trouble

    def _launch(self) -> None:
        """Harmless if a server is running: the new watchdog finds the folder locked."""
        if self.watchdog and self.watchdog.poll() is None:
            return
        settings = {
            "port": "0",
            "unixsocket": str(self.socket),
            "unixsocketperm": "700",
            "appendonly": "yes",
            "appendfsync": "always",
            "save": "",
            "loglevel": "warning",
        }
        flags = [part for name, value in settings.items() for part in (f"--{name}", value)]
        watchdog = Path(__file__).with_name("watchdog.py")
        with (self.folder / "server.log").open("wb") as output:
            self.watchdog = subprocess.Popen(
                [sys.executable, "-IS", watchdog, self.program.path, *flags],
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                # Out of reach of Ctrl-C, so that the bot can finish its last commit.
                start_new_session=True,
            )

    async def start(self) -> None:
        patience = time.monotonic() + 10
        while (answer := self._ping()) != b"+PONG":
            failed = self.watchdog and self.watchdog.poll()
            if failed and repair.cut_off_zeros(self.folder, self.program):
                patience = time.monotonic() + 10
            elif failed or (not answer and time.monotonic() > patience):
                raise Misconfigured(
                    f"The embedded server will not start. See {self.folder}/server.log."
                )
            if not answer:
                self._launch()
            await asyncio.sleep(0.02)

    def _ping(self) -> bytes:
        with suppress(OSError), socket.socket(socket.AF_UNIX) as probe:
            probe.settimeout(5)
            probe.connect(str(self.socket))
            probe.sendall(b"PING\r\n")
            return probe.recv(200).strip()
        return b""


@asynccontextmanager
async def running(data_dir: Path) -> AsyncIterator[Embedded]:
    folder = data_dir / "redis"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        users = (folder / "users.lock").open("a")
    except OSError:
        raise Misconfigured(f"I cannot write in {data_dir}. Set WHOSUP_DATA_DIR.") from None
    with users:
        fcntl.flock(users, fcntl.LOCK_SH)
        with (folder / "start.lock").open("a") as starting:
            fcntl.flock(starting, fcntl.LOCK_EX)
            embedded = Embedded(folder, await server.choose(folder, data_dir / "valkey"))
            await embedded.start()
        try:
            yield embedded
        finally:
            # A last user that started the server waits for it to stop, leaving the folder at rest.
            with suppress(BlockingIOError, subprocess.TimeoutExpired):
                fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
                users.close()
                if embedded.watchdog:
                    embedded.watchdog.wait(10)


def _socket_for(folder: Path) -> Path:
    if len(bytes(beside := folder / "redis.sock")) <= _LONGEST_SOCKET_PATH:
        return beside
    name = f"whosup-{blake2b(bytes(folder), digest_size=8).hexdigest()}"
    root = tempfile.gettempdir()
    private = Path(root if len(root) < 50 else "/tmp", name)
    private.mkdir(mode=0o700, exist_ok=True)
    if private.lstat().st_uid != os.getuid():
        raise Misconfigured(f"{private} is another user’s. Set WHOSUP_DATA_DIR to a shorter path.")
    return private / "redis.sock"
