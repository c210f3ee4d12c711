"""Logs that hold no secret and nothing that anyone said."""

import logging
import traceback
from types import TracebackType

ExcInfo = tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]


class Discreet(logging.Formatter):
    def __init__(self, secrets: list[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
        self.secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self.secrets:
            text = text.replace(secret, "<secret>")
        return text

    def formatException(self, ei: ExcInfo) -> str:
        # An exception's message may quote a player, so only its place and type are kept.
        return "".join(traceback.format_tb(ei[2])) + (ei[0].__name__ if ei[0] else "")


def set_up(secrets: list[str], level: int = logging.INFO) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet(secrets))
    # The libraries log URLs and whole events, so only our own loggers are heard.
    handler.addFilter(logging.Filter("bot"))
    logging.basicConfig(level=logging.ERROR, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(level)
