"""The `whosup` command."""

import io
import sys

from bot.cli.running import serve


def app() -> None:
    # Whatever the locale: cards are full of emoji, and scripts are read as UTF-8 too.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if sys.argv[1:] not in ([], ["run"]):
        from bot.cli import commands

        commands.app()
        return
    # With nothing to parse, a worker is spared the 8 MB that the parser would keep for good.
    try:
        serve()
    except KeyboardInterrupt:
        raise SystemExit(130) from None
