"""A wrong folder, a full disk, a power cut and a second bot: nothing is lost to them."""

import asyncio
import json
import re
import resource
import socket
import subprocess
from pathlib import Path

import pytest
import yaml

from bot.common.config import Config
from tests.support.servers import ROOT, WHOSUP, environment, free_port, until, whosup

pytestmark = pytest.mark.slow

SAMPLE = Path(__file__).parents[1] / "samples/format-1.jsonl"


def test_an_empty_store_replaces_no_backup(tmp_path, server):
    (good := tmp_path / "good").write_bytes(SAMPLE.read_bytes())
    # As a bot that was started there once leaves it.
    server.client.set("whosup:{1}:note:telegram account", "4242")
    done = whosup(tmp_path, "backup", good, "--overwrite", REDIS_URL=server.url)
    assert done.returncode == 1 and "holds no tables" in done.stderr
    assert good.read_bytes() == SAMPLE.read_bytes()


def test_a_backup_that_does_not_fit_leaves_the_old_one_and_no_litter(tmp_path, server):
    whosup(tmp_path, "restore", SAMPLE, REDIS_URL=server.url)
    (good := tmp_path / "good").write_text("the old one")
    done = subprocess.run(
        [WHOSUP, "backup", good, "--overwrite"],
        env=environment(tmp_path, REDIS_URL=server.url),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert f"I cannot write {good}: File too large. The one that was there" in done.stderr
    assert good.read_text() == "the old one" and not list(tmp_path.glob("*.part"))


def play(folder, script):
    return whosup(folder, "play", "--json", "--table", "t", stdin=script)


def spoil(folder, how):
    play(folder, "gm: /fight\ngm: /foe Ogre\ngm: /foe Bat")
    [file] = folder.glob("data/redis/appendonlydir/*.incr.aof")
    file.write_bytes(spoilt := how(file.read_bytes()))
    return file, spoilt


@pytest.mark.parametrize(
    ("how", "up"),
    [
        (lambda data: data + bytes(5000), ["Ogre", "Bat"]),
        pytest.param(lambda data: data[:-300] + bytes(300), ["Ogre"], marks=pytest.mark.slow),
        pytest.param(lambda data: bytes(len(data)), None, marks=pytest.mark.slow),
    ],
    ids=["after the last write", "within it", "in place of all"],
)
def test_zeros_left_by_a_power_cut_are_cut_off_with_a_copy_kept(tmp_path, how, up):
    _, spoilt = spoil(tmp_path, how)
    done = play(tmp_path, "gm: /begin")
    assert done.returncode == 0, done.stderr
    assert (json.loads(done.stdout)["fight"] or {}).get("up") == up
    [copy] = tmp_path.glob("data/redis/*.damaged")
    assert copy.read_bytes() == spoilt and str(copy) in done.stderr and "repaired" in done.stderr


def test_damage_in_the_middle_is_left_for_the_host(tmp_path):
    file, spoilt = spoil(tmp_path, lambda data: data.replace(b"*1\r\n$4\r\nEXEC", bytes(12), 1))
    done = play(tmp_path, "gm: /begin")
    assert done.returncode == 1 and "server.log" in done.stderr and file.read_bytes() == spoilt


async def test_a_second_bot_is_refused_by_check_and_at_its_start(api, server, start_bot, tmp_path):
    def run(*args, **more):
        settings = api.settings | {"REDIS_URL": server.url} | more
        return asyncio.to_thread(whosup, tmp_path, *args, **settings)

    first = start_bot(**api.settings)
    [key] = await until(lambda: server.client.keys("*telegram account"))
    assert server.client.get(key) == b"4242"
    await first.stop()
    server.client.set(key, "777")
    check, start = await asyncio.gather(run("check"), run())
    assert (check.returncode, start.returncode) == (1, 1)
    assert "belongs to the Telegram bot 777, and this is 4242" in check.stdout
    assert "WHOSUP_REPLACES=777" in start.stderr and server.client.get(key) == b"777"


def test_check_finds_what_would_go_wrong_later(tmp_path, server):
    server.client.config_set("maxmemory-policy", "allkeys-lru")
    server.client.config_set("maxmemory", "1")
    with socket.create_server(("127.0.0.1", port := free_port())):
        settings = {"WHOSUP_LISTEN": f"127.0.0.1:{port}", "TELEGRAM_BOT_TOKN": "hunter2"}
        done = whosup(tmp_path, "check", REDIS_URL=server.url, **settings)
    assert done.returncode == 1 and "hunter2" not in done.stdout
    for words in ("Did you mean TELEGRAM_BOT_TOKEN?", "noeviction", "(OOM)", "cannot listen"):
        assert words in done.stdout


def test_a_dollar_in_a_password_reaches_the_bot_under_compose(tmp_path, monkeypatch):
    """Compose would cut it short in an `env_file`, so the bot is handed the file itself."""
    worker = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]["bot"]
    [mounted] = [v["target"] for v in worker["volumes"] if isinstance(v, dict)]
    *_, folder = re.findall(r"WORKDIR (\S+)", (ROOT / "Dockerfile").read_text())
    assert "env_file" not in worker and mounted == f"{folder}/.env"
    (tmp_path / ".env").write_text("MATRIX_PASSWORD=pa$word9${HOME}")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("MATRIX_PASSWORD", raising=False)
    assert Config.load().get("MATRIX_PASSWORD") == "pa$word9${HOME}"


def test_it_plays_in_the_c_locale(tmp_path):
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    (tmp_path / "é.json").write_bytes(SAMPLE.with_name("export-1.json").read_bytes())
    script = "gm: /import é.json\nann: /join Zoë"
    done = whosup(tmp_path, "play", "--table", "Café", stdin=script, **plain)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Mira" in done.stdout and "✅" in done.stdout
