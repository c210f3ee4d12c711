"""Real servers and the real bot, as processes on loopback."""

import asyncio
import inspect
import os
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import suppress
from functools import cache
from pathlib import Path

import redis

ROOT = Path(__file__).parents[2]
WHOSUP = str(Path(sys.executable).with_name("whosup"))
_OURS = ("TELEGRAM_", "MATRIX_", "WHOSUP_", "REDIS_")
_handed_out = set()


@cache
def server_program():
    """Found or fetched as the bot would, and kept between runs."""
    folder = ROOT / ".cache" / "server"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "written-by").unlink(missing_ok=True)
    choose = (
        "import asyncio, pathlib, sys; from bot.store import server; p = pathlib.Path(sys.argv[1]);"
        "print(asyncio.run(server.choose(p, p / 'valkey')).path)"
    )
    found = subprocess.run(
        [sys.executable, "-c", choose, folder], stdout=subprocess.PIPE, text=True, check=True
    )
    return found.stdout.strip()


def free_port():
    """Below the range that the system gives to clients, so a server can always restart on it."""
    for port in range(20000 + os.getpid() % 100 * 100, 32000):
        with socket.socket() as probe, suppress(OSError):
            if port not in _handed_out:
                probe.bind(("127.0.0.1", port))
                _handed_out.add(port)
                return port
    raise RuntimeError("no port is free")


def wait_for(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while True:
        with suppress(OSError, redis.RedisError):
            if result := condition():
                return result
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.03)


async def until(condition, seconds=40):
    deadline = time.monotonic() + seconds
    while True:
        result = condition()
        if result := await result if inspect.isawaitable(result) else result:
            return result
        assert time.monotonic() < deadline, f"gave up on: {inspect.getsource(condition).strip()}"
        await asyncio.sleep(0.02)


class Process:
    def __init__(self, command, folder, env=None):
        self.command, self.folder, self.env = command, Path(folder), env
        self.folder.mkdir(parents=True, exist_ok=True)
        self.log = self.folder / f"output-{id(self)}.log"
        self.process = None

    def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command,
                cwd=self.folder,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    async def stop(self):
        self.process.send_signal(signal.SIGTERM)
        await until(lambda: self.process.poll() is not None)
        return self.process.returncode

    @property
    def output(self):
        return self.log.read_text()


class Redis(Process):
    def __init__(self, folder, *flags):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        durable = ["--appendonly", "yes", "--appendfsync", "always", "--save", ""]
        where = ["--bind", "127.0.0.1", "--port", str(self.port)]
        super().__init__([server_program(), *where, *durable, *flags], folder)
        self.client = redis.Redis.from_url(self.url)

    def start(self):
        super().start()
        wait_for(self.client.ping, "Redis")
        return self

    @property
    def nodes(self):
        return [self]


class Cluster:
    def __init__(self, folder, *flags):
        self.buses = [str(free_port()) for _ in range(3)]
        flags = "--cluster-enabled", "yes", "--cluster-require-full-coverage", "no", *flags
        self.nodes = [Redis(Path(folder, bus), *flags, "--cluster-port", bus) for bus in self.buses]
        self.url = self.nodes[0].url

    def start(self):
        for place, node in enumerate(self.nodes):
            ask = node.start().client.execute_command
            ask("CLUSTER", "ADDSLOTSRANGE", 16384 * place // 3, 16384 * (place + 1) // 3 - 1)
            ask("CLUSTER", "SET-CONFIG-EPOCH", place + 1)
            ask("CLUSTER", "MEET", "127.0.0.1", self.nodes[0].port, self.buses[0])
        for node in self.nodes:
            wait_for(
                lambda node=node: node.client.cluster("INFO")["cluster_state"] == "ok", "Cluster"
            )
        return self

    def kill(self):
        for node in self.nodes:
            node.kill()


class Synapse(Process):
    SECRET = "test-only"

    def __init__(self, folder):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        super().__init__([sys.executable, "-m", "synapse.app.homeserver", "-c", "hs.yaml"], folder)
        free = "{per_second: 1000, burst_count: 1000}"
        # rc_message keeps its default. Accounts are freed from it one by one, as an admin would.
        (self.folder / "hs.yaml").write_text(f"""
server_name: localhost
report_stats: false
trusted_key_servers: []
federation_domain_whitelist: []
listeners:
  - port: {self.port}
    type: http
    bind_addresses: [127.0.0.1]
    resources: [{{names: [client]}}]
database: {{name: sqlite3, args: {{database: hs.db}}}}
media_store_path: media
signing_key_path: signing.key
registration_shared_secret: {self.SECRET}
macaroon_secret_key: {self.SECRET}
bcrypt_rounds: 4
refreshable_access_token_lifetime: 12s
rc_login: {{address: {free}, account: {free}}}
rc_joins: {{local: {free}}}
rc_invites: {{per_room: {free}, per_user: {free}, per_issuer: {free}}}
""")
        subprocess.run(
            [*self.command, "--generate-keys"], cwd=folder, check=True, capture_output=True
        )

    def start(self):
        super().start()
        wait_for(lambda: urllib.request.urlopen(f"{self.url}/health").read(), "Synapse")
        return self


def environment(folder, **settings):
    env = {name: value for name, value in os.environ.items() if not name.startswith(_OURS)}
    env = {name: value for name, value in env.items() if not name.upper().endswith("_PROXY")}
    env["PATH"] = f"{Path(server_program()).parent}{os.pathsep}{env['PATH']}"
    # Whatever a test forgets to set, the bot never leaves this machine.
    safe = {"WHOSUP_DATA_DIR": str(Path(folder, "data")), "TELEGRAM_API_URL": "http://127.0.0.1:1"}
    return env | safe | settings


class Bot(Process):
    def __init__(self, folder, **settings):
        super().__init__([WHOSUP], folder, environment(folder, **settings))


def whosup(folder, *args, stdin="", **settings):
    return subprocess.run(
        [WHOSUP, *map(str, args)],
        cwd=folder,
        env=environment(folder, **settings),
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        check=False,
    )
