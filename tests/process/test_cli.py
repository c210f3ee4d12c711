"""The `whosup` command, run as a user would run it."""

import asyncio
import json
import os
import signal
import subprocess
import sys

import pytest
import redis

from tests.support.botapi import TOKEN
from tests.support.servers import WHOSUP, environment, wait_for, whosup

SCRIPT = """\
# A comment, and a blank line.

gm: /fight shadowdark dc=10
ann: /join Míra +5
tom: /join Brak
gm: /foe Ogre\\nBat
gm: /begin
ann: /seize 17
tom: tap Seize
"""


def answers(folder, script, *flags, **settings):
    done = whosup(folder, "play", "--json", *flags, stdin=script, **settings)
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.slow
def test_json_answers_each_line_with_one(tmp_path):
    more = "tom: hello\nnonsense\ntom: /go Míra\nann: tap Míra\n"
    more += "gm (private): /status\nwait 13h\ngm: /end\n"
    *_, rolled, chatter, nonsense, refused, claimed, private, waited, ended = answers(
        tmp_path, SCRIPT.replace("tap Seize", "/seize 2") + more
    )
    assert list(rolled) == [
        "ok",
        "reply",
        "posts",
        "pinged",
        "buttons",
        "menu",
        "reaction",
        "fight",
    ]
    assert rolled["fight"] == {
        "system": "shadowdark",
        "phase": "turns",
        "round": 1,
        "seized": ["Míra"],
        "acted": [],
        "up": ["Míra"],
        "acting": [],
    }
    assert (rolled["pinged"], rolled["buttons"][0]["label"], len(rolled["posts"])) == (
        ["ann"],
        "✋ Míra",
        2,
    )
    assert chatter == rolled | {"posts": [], "pinged": []}
    assert not nonsense["ok"] and "Begin with who speaks" in nonsense["reply"]
    assert not refused["ok"] and "played by ann" in refused["reply"]
    assert (claimed["fight"]["acting"], claimed["pinged"], claimed["reply"]) == (["Míra"], [], None)
    assert "Míra is acting" in private["reply"] and not private["posts"]
    assert waited["pinged"] == ["ann"]
    assert (ended["fight"], ended["buttons"]) == (None, [])


@pytest.mark.slow
def test_a_seed_fixes_the_whole_run_however_the_script_was_saved(tmp_path):
    (tmp_path / "saved.txt").write_bytes(SCRIPT.replace("\n", "\r\n").encode("utf-8-sig"))
    once = answers(tmp_path, SCRIPT, "--seed", 7)
    assert once == answers(tmp_path, "", "--seed", 7, "saved.txt")
    assert once != answers(tmp_path, SCRIPT, "--seed", 8)


@pytest.mark.slow
def test_a_named_table_is_kept_and_a_scratch_one_is_not(tmp_path, server):
    answers(tmp_path, SCRIPT, REDIS_URL=server.url)
    # Each shard keeps one count, of its commits.
    assert all(key.endswith(b":commits:") for key in server.client.scan_iter())
    answers(tmp_path, SCRIPT, "--table", "Friday night")
    [status] = answers(tmp_path, "ann: /status", "--table", "Friday night")
    assert status["fight"]["seized"][0] == "Míra"


@pytest.mark.slow
def test_an_export_is_a_file_that_imports(tmp_path):
    [file] = answers(tmp_path, SCRIPT + "gm: /export")[-1]["files"]
    missing, imported = answers(tmp_path, f"zed: /import nowhere.json\nzed: /import {file}")
    assert "cannot open" in missing["reply"] and imported["fight"]["up"][0] == "Míra"


@pytest.mark.slow
def test_a_book_is_read_by_its_path(tmp_path):
    (book := tmp_path / "my book.yaml").write_text("name: Imp\nhp: 10\nac: 13")
    *_, read, used = answers(tmp_path, f"gm: /fight\ngm (private): /bestiary {book}\ngm: /foe Imp")
    assert "bestiary: 1" in read["reply"] and "From your bestiary" in used["reply"]


@pytest.mark.slow
def test_a_scratch_table_leaves_a_bestiary_as_it_found_it(tmp_path):
    def paste(name, hp):
        return f"Gwen (private): /bestiary {name}\\nAC 13\\nHP {hp}\\nSpeed 30 ft.\n"

    answers(tmp_path, "Gwen: /fight\n" + paste("Imp", 10), "--table", "kept")
    answers(tmp_path, "", "--example")
    script = "Gwen: /fight\n" + paste("Imp", 77) + "Gwen (private): tap Replace\n"
    assert all(answer["ok"] for answer in answers(tmp_path, script))
    script = "Gwen (private): /bestiary\nGwen (private): /bestiary Imp"
    listed, imp = answers(tmp_path, script, "--table", "kept")
    assert "Drake" not in json.dumps(listed) and "10 hp" in imp["reply"]


def test_the_example_plays_to_its_end_with_no_refusal(tmp_path):
    played = answers(tmp_path, "", "--example")
    assert all(answer["ok"] for answer in played)
    shown = whosup(tmp_path, "play", "--example").stdout
    for part in ("Cinder Breath · Dex 13", "✅ Saved", "by standing order", "slain: Ash Drake"):
        assert part in shown
    assert "[ 🎲 Seize ]" in shown and "Crypt of Ash is over" in shown


@pytest.mark.slow
def test_by_hand_a_card_says_what_to_type_and_a_private_reply_is_marked_once(tmp_path):
    shown = whosup(tmp_path, "play", stdin=SCRIPT + "gm (private): /foe Spy hidden").stdout
    assert "🎲 Seize ]" in shown
    assert "↳ (private) 🔒 Hidden until you /reveal: Spy" in shown


def test_a_chart_is_mermaid(tmp_path):
    assert "gm --> foe_acts: /go" in whosup(tmp_path, "chart").stdout
    assert "match, team" in whosup(tmp_path, "chart", "chess").stderr


def test_with_nothing_configured_it_says_how_to_begin(tmp_path):
    done = whosup(tmp_path)
    assert done.returncode == 2 and "@BotFather" in done.stderr and "whosup play" in done.stderr


@pytest.mark.parametrize(
    ("args", "settings", "advice"),
    [
        ([], {"TELEGRAM_BOT_TOKEN": "hunter2"}, "@BotFather"),
        (
            [],
            {"TELEGRAM_BOT_TOKEN": TOKEN, "REDIS_URL": "redis://:hunter2@127.0.0.1:1"},
            "cannot reach Redis",
        ),
        ([], {"TELEGRAM_BOT_TOKEN": TOKEN, "REDIS_URL": "hunter2"}, "must look like"),
        ([], {"TELEGRAM_BOT_TOKEN": TOKEN, "WHOSUP_LISTEN": "here"}, "host:port"),
        (
            [],
            {"TELEGRAM_BOT_TOKEN": TOKEN, "TELEGRAM_WEBHOOK_URL": "https://bot.invalid/x"},
            "WHOSUP_LISTEN",
        ),
        ([], {"MATRIX_PASSWORD": "hunter2"}, "MATRIX_HOMESERVER"),
        (["play", "missing.txt"], {}, "missing.txt"),
        (["restore", "missing.jsonl"], {}, "missing.jsonl"),
    ],
)
@pytest.mark.slow
def test_a_mistake_gets_one_plain_line(tmp_path, args, settings, advice):
    done = whosup(tmp_path, *args, **settings)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert advice in done.stderr and "hunter2" not in done.stderr


@pytest.mark.slow
async def test_check_and_a_wrong_token(api, server, tmp_path):
    def run(*args, **settings):
        return asyncio.to_thread(
            whosup, tmp_path, *args, TELEGRAM_API_URL=api.url, REDIS_URL=server.url, **settings
        )

    wrong = await run(TELEGRAM_BOT_TOKEN="1:hunter2")
    assert (wrong.returncode, wrong.stderr) == (
        1,
        "Telegram refused TELEGRAM_BOT_TOKEN. Copy it again from @BotFather.\n",
    )
    assert (await run("check")).returncode == 1
    (tmp_path / ".env").write_bytes(
        f'TELEGRAM_BOT_TOKEN = "{TOKEN}"\r\nREDIS_URL=\r\n'.encode("utf-8-sig")
    )
    sound = await run("check")
    assert (
        sound.returncode == 0
        and "@whosup_bot" in sound.stdout
        and "Privacy mode is on" in sound.stdout
    )


class Player:
    """`whosup play`, kept open."""

    def __init__(self, folder):
        self.process = subprocess.Popen(
            [WHOSUP, "play", "--json", "--table", "t"],
            env=environment(folder),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def say(self, line):
        print(line, file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def kill(self):
        self.process.kill()
        self.process.communicate()


@pytest.mark.slow
def test_the_embedded_server_is_shared_revived_and_never_outlives_its_users(tmp_path):
    socket = tmp_path / "data/redis/redis.sock"
    client = redis.Redis(unix_socket_path=str(socket))
    first, second = Player(tmp_path), Player(tmp_path)
    try:
        first.say("gm: /fight")
        second.say("gm: /foe Ogre")
        assert client.config_get("port") == {"port": "0"} and socket.stat().st_mode & 0o777 == 0o700
        first.kill()
        os.kill(client.info()["process_id"], signal.SIGKILL)
        assert second.say("gm: /begin")["fight"]["up"] == ["Ogre"]
    finally:
        first.kill()
        second.kill()
    wait_for(lambda: not socket.exists(), "the server to stop")


@pytest.mark.slow
def test_a_long_data_path_works_and_another_servers_folder_is_refused(tmp_path):
    deep = tmp_path / ("deep" * 30)
    assert answers(tmp_path, "gm: /fight", WHOSUP_DATA_DIR=str(deep))[0]["ok"]
    (deep / "redis/written-by").write_text("Redis 99.0\n")
    assert (
        "need Redis 99.0 or later"
        in whosup(tmp_path, "play", stdin="gm: /fight", WHOSUP_DATA_DIR=str(deep)).stderr
    )


@pytest.mark.slow
def test_a_worker_for_telegram_imports_nothing_that_it_does_not_use(tmp_path):
    script = (
        "import asyncio, sys, bot.cli; from bot.runtime import worker;"
        "worker.run = lambda *_: print(*sys.modules) or asyncio.sleep(0); bot.cli.app()"
    )
    env = environment(tmp_path, TELEGRAM_BOT_TOKEN=TOKEN)
    loaded = subprocess.check_output([sys.executable, "-c", script], env=env, cwd=tmp_path).split()
    unused = b"nio PIL yaml rich typer pydantic aiohttp.web cryptography.hazmat.bindings".split()
    assert b"telegram" in loaded and not set(unused) & set(loaded)


def test_what_a_move_tells_someone_else_in_private_is_shown_but_stays_out_of_the_json(tmp_path):
    script = (
        "gm: /fight classic\nann: /join Mira\n"
        "gm (private): /foe Lich\\nArmor Class 17\\nHit Points 90\\nWIS 10 (+0)"
        "\\nLegendary Resistance (3/Day). It can choose to succeed.\n"
        "gm: /number Mira 20, Lich 5\\n/begin\nann: /hit Lich: blight wis 99 8\n"
    )
    shown = whosup(tmp_path, "play", stdin=script + "gm (private): tap Resist").stdout
    told = shown.partition("↳ (private, to gm) ")[2]
    assert "Lich failed a save" in told and "[ 🛡 Resist: Lich ]" in told
    assert "Legendary Resistance 2/3" in told.partition("tap Resist")[2]
    assert "Resist" not in json.dumps(answers(tmp_path, script)[-1])
