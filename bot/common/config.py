"""Settings from the environment, or from a `.env` file in the working folder."""

import os
import re
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

from dotenv import dotenv_values
from platformdirs import user_data_path

_TELEGRAM = "https://api.telegram.org"

VARIABLES = (
    *("TELEGRAM_BOT_TOKEN", "TELEGRAM_API_URL", "TELEGRAM_WEBHOOK_URL", "TELEGRAM_WEBHOOK_SECRET"),
    *("MATRIX_HOMESERVER", "MATRIX_USER", "MATRIX_PASSWORD", "MATRIX_ACCESS_TOKEN"),
    *("WHOSUP_DATA_DIR", "WHOSUP_ALLOW", "WHOSUP_LISTEN", "WHOSUP_PACE", "WHOSUP_REPLACES"),
    *("REDIS_URL", "WHOSUP_ACCEPT_DATA_LOSS"),
)


class Misconfigured(Exception):
    """Something for the host to mend, in one line that says how and holds no secret."""


@dataclass(frozen=True, repr=False)
class TelegramConfig:
    token: str
    api_url: str
    webhook_url: str = ""
    webhook_secret: str = ""
    paced: bool = True
    proxy: str = ""

    @property
    def is_self_hosted(self) -> bool:
        return urlsplit(self.api_url).hostname != urlsplit(_TELEGRAM).hostname

    @property
    def has_unusual_webhook(self) -> bool:
        """One that only a self-hosted server, run with --local, will call."""
        url = urlsplit(self.webhook_url)
        usual = url.scheme == "https" and url.port in (None, 80, 88, 443, 8443)
        return bool(self.webhook_url) and not usual


@dataclass(frozen=True, repr=False)
class MatrixConfig:
    homeserver: str
    user: str
    password: str = ""
    access_token: str = ""
    proxy: str = ""


@dataclass(frozen=True, repr=False)
class Config:
    values: dict[str, str]

    @classmethod
    def load(cls) -> "Config":
        try:
            file = dotenv_values(".env", encoding="utf-8-sig", interpolate=False)
        except (OSError, UnicodeError):
            raise Misconfigured(
                "I cannot read .env. Make it readable, and save it as UTF-8."
            ) from None
        given = [*file.items(), *os.environ.items()]
        return cls({name: value.strip() for name, value in given if value and value.strip()})

    def get(self, name: str) -> str:
        return self.values.get(name, "")

    @property
    def data_dir(self) -> Path:
        return Path(self.get("WHOSUP_DATA_DIR") or user_data_path("whosup")).expanduser().resolve()

    @property
    def redis_url(self) -> str:
        return self.get("REDIS_URL")

    @property
    def accepts_data_loss(self) -> bool:
        return self.get("WHOSUP_ACCEPT_DATA_LOSS").lower() in ("yes", "on", "true", "1")

    @property
    def allow(self) -> frozenset[str]:
        return frozenset(re.findall(r"[^\s,;]+", self.get("WHOSUP_ALLOW").casefold()))

    @property
    def replaces(self) -> frozenset[str]:
        return frozenset(re.findall(r"[^\s,;]+", self.get("WHOSUP_REPLACES")))

    @property
    def listen(self) -> tuple[str, int] | None:
        if not (address := self.get("WHOSUP_LISTEN")):
            return None
        host, _, port = address.rpartition(":")
        if not (port.isdecimal() and 0 < int(port) < 65536):
            raise Misconfigured("WHOSUP_LISTEN must be host:port, such as 127.0.0.1:8080.")
        return host.strip("[]") or "127.0.0.1", int(port)

    @property
    def telegram(self) -> TelegramConfig | None:
        if not (token := self.get("TELEGRAM_BOT_TOKEN")):
            return None
        if not re.fullmatch(r"\d+:[\w-]+", token, re.ASCII):
            raise Misconfigured(
                "TELEGRAM_BOT_TOKEN is not a bot token. Copy all of it from @BotFather: "
                "digits, a colon, then letters."
            )
        webhook = self._url("TELEGRAM_WEBHOOK_URL")
        if webhook and not self.listen:
            raise Misconfigured("A webhook needs WHOSUP_LISTEN too, such as 127.0.0.1:8080.")
        # Every worker must agree on the secret, so one that is not given comes from the token.
        secret = self.get("TELEGRAM_WEBHOOK_SECRET") or sha256(f"hook {token}".encode()).hexdigest()
        if not re.fullmatch(r"[\w-]{1,256}", secret, re.ASCII):
            raise Misconfigured("TELEGRAM_WEBHOOK_SECRET takes up to 256 letters, digits, _ and -.")
        api = self._url("TELEGRAM_API_URL").rstrip("/") or _TELEGRAM
        paced = self.get("WHOSUP_PACE").lower() != "off"
        config = TelegramConfig(token, api, webhook, secret, paced, self.proxy_for(api))
        if config.has_unusual_webhook and not config.is_self_hosted:
            raise Misconfigured(
                "Telegram calls a TELEGRAM_WEBHOOK_URL only by https://, on port 80, 88, 443 or "
                "8443. Put a TLS proxy in front of WHOSUP_LISTEN, and give its address."
            )
        return config

    @property
    def matrix(self) -> MatrixConfig | None:
        user, password = self.get("MATRIX_USER"), self.get("MATRIX_PASSWORD")
        homeserver, token = self._url("MATRIX_HOMESERVER"), self.get("MATRIX_ACCESS_TOKEN")
        if not (homeserver or user or password or token):
            return None
        if not (homeserver and (token or (user and password))):
            raise Misconfigured(
                "Matrix needs MATRIX_HOMESERVER and MATRIX_USER, with MATRIX_PASSWORD or "
                "MATRIX_ACCESS_TOKEN."
            )
        return MatrixConfig(
            homeserver.rstrip("/"), user, password, token, self.proxy_for(homeserver)
        )

    def proxy_for(self, url: str) -> str:
        """From HTTPS_PROXY or HTTP_PROXY, unless NO_PROXY names the host."""
        target = urlsplit(url)
        name = f"{target.scheme.upper()}_PROXY"
        proxy, exempt = (self.get(n.lower()) or self.get(n) for n in (name, "NO_PROXY"))
        host = f"{target.hostname}:{target.port}" if target.port else target.hostname
        if not proxy or proxy_bypass_environment(host, {"no": exempt}):
            return ""
        proxy = proxy if "://" in proxy else f"http://{proxy}"
        if not _is_an_address(proxy):
            raise Misconfigured(f"{name} must look like http://host:3128. SOCKS will not do.")
        return proxy

    @property
    def secrets(self) -> list[str]:
        names = (
            "TELEGRAM_BOT_TOKEN",
            "TELEGRAM_WEBHOOK_SECRET",
            "MATRIX_PASSWORD",
            "MATRIX_ACCESS_TOKEN",
        )
        found = [self.get(name) for name in names]
        found.append(self.get("TELEGRAM_BOT_TOKEN").partition(":")[2])
        proxies = ("HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy")
        for url in (self.redis_url, *map(self.get, proxies)):
            if password := re.search(r"(?:^|//)[^:/]*:(?!//)(.+)@", url):
                found += [password[1], unquote(password[1])]
        return [secret for secret in found if secret]

    def _url(self, name: str) -> str:
        url = self.get(name)
        if url and not _is_an_address(url):
            raise Misconfigured(
                f"{name} must be a whole address, beginning with https:// or http://."
            )
        return url


def _is_an_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
