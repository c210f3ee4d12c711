"""The way to Telegram and back: proxies, webhooks, files, and what the host is told."""

import pytest

from bot.common.config import Config, Misconfigured
from tests.process.test_telegram import MIRA_IS_UP
from tests.support.botapi import TOKEN, BotApi
from tests.support.group import Group, id_of
from tests.support.proxy import Proxy, certificate
from tests.support.servers import free_port, until

pytestmark = pytest.mark.slow

HOOK = "https://bot.invalid/hook"


def hooked(url=HOOK):
    return {"TELEGRAM_WEBHOOK_URL": url, "WHOSUP_LISTEN": f"127.0.0.1:{free_port()}"}


@pytest.fixture
async def far(tmp_path):
    """A Bot API server on HTTPS, and a proxy that leads to it."""
    tls, trust = certificate(tmp_path)
    async with BotApi(tls=tls) as api, Proxy(api.port) as proxy:
        api.settings["SSL_CERT_FILE"] = trust
        yield api, proxy
    assert not api.violations


async def test_a_fight_is_played_through_the_proxy_named_in_dot_env(far, start_bot, tmp_path):
    api, proxy = far
    (tmp_path / ".env").write_text(f"HTTPS_PROXY=http://me:hunter2@127.0.0.1:{proxy.port}\n")
    bot, group = start_bot(**api.settings), Group(api)
    await group.play(MIRA_IS_UP)
    await group.shows("Mira is up")
    assert proxy.asked and all("Basic bWU6aHVudGVyMg==" in head for head in proxy.asked)
    assert "hunter2" not in bot.output


async def test_check_names_the_proxy_and_no_proxy_goes_round_it(far, check):
    api, proxy = far
    code, said = await check(**api.settings, HTTPS_PROXY=proxy.url, NO_PROXY="a.invalid, 127.0.0.1")
    assert code == 0 and "proxy" not in said and not proxy.asked
    code, said = await check(
        **api.settings, HTTPS_PROXY=f"http://me:hunter2@127.0.0.1:{free_port()}"
    )
    assert code == 1 and "HTTPS_PROXY" in said and "hunter2" not in said


@pytest.mark.parametrize(
    ("values", "proxy"),
    [
        ({}, ""),
        ({"HTTPS_PROXY": "http://p.invalid:1"}, "http://p.invalid:1"),
        ({"https_proxy": "p.invalid:1"}, "http://p.invalid:1"),
        ({"HTTP_PROXY": "http://p.invalid:1"}, ""),
        ({"HTTPS_PROXY": "http://p.invalid:1", "no_proxy": ".chat.invalid"}, ""),
        ({"HTTPS_PROXY": "http://p.invalid:1", "NO_PROXY": "*"}, ""),
        ({"HTTPS_PROXY": "http://p.invalid:1", "NO_PROXY": "hat.invalid"}, "http://p.invalid:1"),
    ],
)
def test_proxy_variables_are_read_as_other_programs_read_them(values, proxy):
    assert Config(values).proxy_for("https://api.chat.invalid") == proxy


@pytest.mark.parametrize("proxy", ["socks5://me:hunter2@p.invalid:1", "http://p.invalid:port"])
def test_a_proxy_that_cannot_be_used_is_refused_by_name(proxy):
    with pytest.raises(Misconfigured, match="HTTPS_PROXY") as refusal:
        Config({"HTTPS_PROXY": proxy}).proxy_for("https://api.chat.invalid")
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("url", ["http://bot.invalid/x", "https://bot.invalid:8080/x"])
def test_a_webhook_that_telegram_would_refuse_is_refused_first(url):
    with pytest.raises(Misconfigured, match="80, 88, 443 or 8443"):
        assert Config({"TELEGRAM_BOT_TOKEN": TOKEN} | hooked(url)).telegram
    assert Config({"TELEGRAM_BOT_TOKEN": TOKEN} | hooked("https://bot.invalid:8443/x")).telegram


async def test_check_says_what_a_self_hosted_server_needs_for_such_a_webhook(check):
    code, said = await check(**hooked("http://bot.invalid:8080/x"))
    assert code == 0 and "--local" in said and "added again" in said


async def test_check_finds_a_failing_webhook_and_a_bot_shut_out_of_groups(api, check):
    api.webhook, api.webhook_error = {"url": HOOK}, "Connection timed out"
    assert "Connection timed out" in (await check(**hooked()))[1]
    assert "take it off" in (await check())[1]
    api.joins = False
    assert "/setjoingroups" in (await check())[1]


async def test_a_failing_webhook_is_logged_once_and_one_taken_away_is_set_again(api, start_bot):
    api.webhook_error = "Wrong response from the webhook: 502 Bad Gateway"
    api.push(Group(api).saying("gm", "/fight"))
    bot = start_bot(**api.settings, **hooked())
    await until(lambda: "502 Bad Gateway" in bot.output)
    asked = api.count("getWebhookInfo")
    await until(lambda: api.count("getWebhookInfo") > asked + 2)
    assert bot.output.count("502 Bad Gateway") == 1
    api.webhook = None
    await until(lambda: api.webhook)


async def test_an_import_from_a_self_hosted_server_works_or_names_the_cause(
    api, bot, group, tmp_path
):
    await group.play(MIRA_IS_UP + "\ngm: /export")
    api.files["f"] = (await Group(api, id_of("gm")).hears("secrets and all")).file
    document = {"file_id": "f", "file_unique_id": "f"}
    api.self_hosted = True
    for chat, folder, answer in (
        (-2, None, "--local"),
        (-3, tmp_path / "on another machine", "--local"),
        (-4, tmp_path, "zed: Mira is up"),
    ):
        api.local = folder
        await Group(api, chat).say("zed", caption="/import", document=document)
        await Group(api, chat).hears(answer)
    assert TOKEN.partition(":")[2] not in bot.output
