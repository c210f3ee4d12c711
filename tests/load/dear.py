"""The dearest messages that we could find, each with the table that makes it dear.

uv run python -m tests.load.dear [WORDS]    ranks them, by CPU in the engine
"""

import gc
import sys
import time
from copy import copy
from itertools import product
from string import ascii_lowercase
from typing import NamedTuple

from bot.features.transfer import file
from tests.support.table import Table

NAMES = ["".join(letters).title() + "k" for letters in product(ascii_lowercase, "aeiou", "bdmr")]
FOES = NAMES[:499]
SYSTEMS = ("odyssey", "match", "match tiebreak=rolloff dice=2", "team", "clockwise", "classic")


class Case(NamedTuple):
    name: str
    set_up: tuple[str, ...]
    line: str
    # Whether the table's own export comes with the line.
    with_file: bool = False


def horde(how):
    """As many entries as a fight can hold."""
    lots = (FOES[:250], FOES[250:])
    foes = ["gm: /foe " + "\\n".join(f"{name} turns=10 hp=9" for name in lot) for lot in lots]
    return f"gm: /fight {how} rolls=auto", "ann: /join Mira hp=9", *foes


def many(line, times=40):
    speaker, _, text = line.partition(": ")
    return f"{speaker}: " + "\\n".join([text] * times)


def cases():
    hundred = ", ".join(FOES[-100:])
    for how in SYSTEMS:
        ready = horde(how)
        begun = (*ready, "gm: /begin", "gm: /force Mira")
        burdened = (*begun, *(f"gm: /effect {hundred}: {name} 1" for name in ("Hex", "Woe")))
        declared = (*ready, *(f"gm: /ready {name}: It bites." for name in FOES[:100]))
        yield Case(f"{how}: /begin", ready, "gm: /begin")
        yield Case(f"{how}: /begin, declared", (*declared, "ann: /ready: Hi."), "gm: /begin")
        yield Case(f"{how}: /ready for 100", begun, f"gm: /ready {hundred}")
        yield Case(f"{how}: /skip foes", burdened, "gm: /skip foes")
        yield Case(f"{how}: /skip 100", burdened, f"gm: /skip {hundred}")
        yield Case(f"{how}: /kill 100", burdened, f"gm: /kill {hundred}")
        yield Case(f"{how}: /kill foes", burdened, "gm: /kill foes")
        yield Case(f"{how}: /hp foes", burdened, "gm (private): /hp foes -1")
        yield Case(f"{how}: /remove foes", burdened, "gm: /remove foes")
        yield Case(f"{how}: /done", burdened, "ann: /done")
        yield Case(f"{how}: a refusal", burdened, "eve: /go")
        yield Case(f"{how}: a near miss", burdened, "ann: /go Zzbrak the unknown one")
        yield Case(f"{how}: /undo", burdened, "gm: /undo")
        worn = (*burdened, *["gm: /hp foes -1"] * 8)
        yield Case(f"{how}: /undo 10", worn, "gm: /undo 10")
        yield Case(f"{how}: /count foes", burdened, "gm (private): /count foes: Doom 3 refill")
        yield Case(f"{how}: a menu of turns", burdened, "gm: /force")
        yield Case(f"{how}: a menu of targets", burdened, "gm: /kill")
        yield Case(f"{how}: 40 × /hit", burdened, many(f"gm: /hit Mira by {FOES[0]}: +1 4d6 x20"))
        yield Case(f"{how}: /export", burdened, "gm (private): /export")
        yield Case(f"{how}: /import", burdened, "gm: /import", with_file=True)
        yield Case(f"{how}: 40 × /status", burdened, many("gm (private): /status"))
        yield Case(f"{how}: 40 × /skip", burdened, many("gm: /skip"))
        numbers = ", ".join(f"{name} 5" for name in FOES)
        yield Case(f"{how}: /number", begun, f"gm: /number {numbers}")
    ladder = "gm: /foe " + ", ".join(f"{name} +{20 * n}" for n, name in enumerate(FOES[:60]))
    close = "gm: /foe " + ", ".join(f"{name} +{n % 20}" for n, name in enumerate(FOES[:60]))
    for how in ("match dice=2 numbers=modified miss=highest", "classic"):
        for name, foes in (("far apart", ladder), ("close", close)):
            yield Case(f"{how}: /odds, {name}", (f"gm: /fight {how}", foes), "eve: /odds")
            yield Case(f"{how}: 40 × /odds", (f"gm: /fight {how}", foes), many("eve: /odds"))
    pcs = "gm: /join " + ", ".join(f"{name} +{n % 15} adv" for n, name in enumerate(FOES[:30]))
    for how in ("clockwise", "odyssey"):
        yield Case(f"{how}: /odds", (f"gm: /fight {how}", pcs), "eve: /odds")
    opened = ("gm: /fight classic", "ann: /join Mira", "gm: /begin")
    yield Case("499 foes at once", opened, "gm: /foe " + ", ".join(f"{n} turns=10" for n in FOES))
    yield Case("499 rolls for hit points", opened, "gm: /minions 499 Rat hp=100d100")
    yield Case("499 hidden", opened, "gm (private): /foe " + ", ".join(f"{n} hidden" for n in FOES))
    hidden = (*opened, "gm (private): /foe " + ", ".join(f"{name} hidden" for name in FOES))
    yield Case("/reveal all", hidden, "gm: /reveal all")
    yield Case("/load", (*horde("classic"), "gm: /save A", "gm: /remove foes"), "gm: /load A")
    yield Case("40 × /roll", opened, many("eve: /roll 100d1000000"))
    yield Case("40 × exploding dice", opened, many("eve: /roll 20#5d6!>=2"))
    block = "\\n".join(
        f"{n}\\nArmor Class 12\\nHit Points 7 (2d6)\\nDEX 14 (+2)" for n in FOES[:20]
    )
    yield Case("20 stat blocks", opened, f"gm: /foe {block}")
    yield Case("a long paste", opened, "gm: /foe Ogre\\nAC 11\\nHP 9\\n" + "1 (d +" * 1300)
    yield Case("a long post", opened, "eve: " + "`a` > /b. " * 6000 + "/done")
    long = many("gm: /rename Mira: Mira " + "ö" * 35 + "\\n/rename Mira: Mira", 20)
    logged = (*opened, *[long] * 500)
    yield Case("/log all", logged, "eve: /log all")
    yield Case("/log", logged, "eve: /log")
    yield Case("40 × /log all", logged, many("eve: /log all"))


def ranked(words=()):
    """Seconds of CPU, name, and any refusal; the dearest first."""
    # As in a worker.
    gc.freeze()
    gc.set_threshold(20_000)
    tables, found = {}, []
    for case in cases():
        if not all(word in case.name for word in words):
            continue
        if case.set_up not in tables:
            table = tables[case.set_up] = Table()
            for line in case.set_up:
                table.now += 600
                table.play(line)
            table.now += 600
        costs = []
        for _ in range(2):
            table = copy(tables[case.set_up])
            table.file = file.export(table.state).encode() if case.with_file else None
            before = time.process_time()
            said = table.say(case.line)
            costs.append(time.process_time() - before)
        found.append((min(costs), case.name, "" if said.ok else f"refused: {said.reply[:50]}"))
    return sorted(found, reverse=True)


if __name__ == "__main__":
    for cost, name, refusal in ranked(sys.argv[1:]):
        print(f"{cost * 1e3:7.0f} ms  {name}  {refusal}")
