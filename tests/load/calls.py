"""How many function calls the benchmark's tap makes in `step()`. Unlike a time, it never varies.

uv run python -m tests.load.calls [--where]
"""

import argparse
import cProfile
import pstats
from unittest.mock import patch

from bot.engine.step import step
from tests.support.table import Table

PLAYERS = {"ann": "Mira +5", "tom": "Brak +2", "ysa": "Ysolde +3", "kim": "Pike +4"}
FOES = "/foe Ogre, Troll, Wight, Ghoul"
# The first fill the undo steps and the caches.
WARM_UP, TAPS = 52, 64


def profile_of_taps():
    """The GM claims each turn and ends it, as at the benchmark's table of eight."""
    joins = "\n".join(f"{name}: /join {sheet}" for name, sheet in PLAYERS.items())
    table = Table(f"gm: /fight rolls=auto\ngm: {FOES}\n{joins}\ngm: /begin")
    profile = cProfile.Profile()

    def tap(times):
        for _ in range(times):
            table.now += 60
            table.play(f"gm: tap {table.buttons[0].data}")

    tap(WARM_UP)
    with patch("bot.inbound.dispatcher.step", lambda *args: profile.runcall(step, *args)):
        tap(TAPS)
    return profile


def calls_of_a_tap():
    """Python's functions and C's alike."""
    return round(sum(entry.callcount for entry in profile_of_taps().getstats()) / TAPS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--where", action="store_true", help=f"list the calls of {TAPS} taps")
    if parser.parse_args().where:
        pstats.Stats(profile_of_taps()).sort_stats("calls").print_stats(60)
    else:
        print(calls_of_a_tap())
