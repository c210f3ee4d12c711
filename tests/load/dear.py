"""The dearest messages that we could find, each with the table that makes it dear.

uv run python -m tests.load.dear [WORDS]    ranks them, by CPU in the engine
"""

import gc
import sys
import time
from copy import copy
from functools import cache
from itertools import product
from statistics import median
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from bot.features.transfer import file
from tests.load import monsters
from tests.support.table import Table

NAMES = ["".join(letters).title() + "k" for letters in product(ascii_lowercase, "aeiou", "bdmr")]
FOES = NAMES[:499]
SYSTEMS = ("odyssey", "match", "match tiebreak=rolloff dice=2", "team", "clockwise", "classic")
LEADERS, PASSES = 20, 9


class Case(NamedTuple):
    name: str
    set_up: tuple[str, ...]
    line: str
    # Whether the table's own export comes with the line.
    with_file: bool = False
    # Whether the GM's bestiary is nearly full.
    with_bestiary: bool = False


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
    opened = ("gm: /fight classic", "ann: /join Mira", "gm: /begin yes")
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
    yield from _undoing_past_neighbours()
    yield from _of_monsters()
    yield from _on_maps()
    yield from _with_standing_orders()


def _undoing_past_neighbours():
    joins = [f"p{n}: /join Hero{name}" for n, name in enumerate(NAMES[:14])]
    foes = ["gm: /foe " + "\\n".join(f"{n} hp=9" for n in FOES[at : at + 243]) for at in (0, 243)]
    hexed = [f"gm: /effect {', '.join(FOES[:100])}: {name}" for name in ("Hex", "Woe")]
    opening = "gm: /fight team together=on", *joins, *foes, *hexed, "gm: /begin"
    played = "gm: /number party 6, foes 1", *(f"p{n}: /done" for n in range(13))
    yield Case("a member's /undo past 12 neighbours", (*opening, *played), "p0: /undo")


def _of_monsters():
    opened = ("gm: /fight classic rolls=auto", "ann: /join Mira +40 hp=900 ac=9", "gm: /begin yes")
    opened += ("gm: /force Mira",)
    hundred, blocks = ", ".join(FOES[:100]), "\\n".join(monsters.block(n, 26) for n in FOES[:2])
    yield Case("blocks of 26 actions", opened, f"gm (private): /foe {blocks}", with_bestiary=True)
    blocks = "\\n".join(monsters.block(name, 1) for name in FOES[:22])
    yield Case("22 whole blocks", opened, f"gm (private): /foe {blocks}", with_bestiary=True)
    for count in (100, 499):
        known = ", ".join(monsters.NAMES[:count])
        yield Case(f"{count} from the bestiary", opened, f"gm: /foe {known}", with_bestiary=True)
    yield Case("/bestiary", opened, "gm (private): /bestiary", with_bestiary=True)
    yield Case("40 × /bestiary", opened, many("gm (private): /bestiary zzq"), with_bestiary=True)
    armed = (*opened, *(f"gm (private): /foe {monsters.block(n, 30)}" for n in FOES[:33]))
    yield Case("1,000 actions: /status", armed, many("gm (private): /status"))
    yield Case("1,000 actions: /export", armed, "gm (private): /export")
    yield Case("1,000 actions: /import", armed, "gm: /import", with_file=True)
    sheet = "hp=9000 saves dex+1 resist=fire"
    lots = [
        "gm: /foe " + "\\n".join(f"{n} {sheet}" for n in FOES[at:][:100])
        for at in range(0, 499, 100)
    ]
    crowd = (*opened, *lots)
    spell = f"/hit {hundred}: dex 30 20d6 fire + 20d6 cold half then Prone"
    yield Case("100 saves", crowd, f"ann: {spell}")
    yield Case("11 × 100 saves", crowd, many(f"ann: {spell}", 11))
    yield Case("10 × /check", crowd, many(f"gm: /check {hundred}: dex 15", 10))
    yield Case("100 saves: /undo 10", (*crowd, *[f"ann: {spell}"] * 10), "gm: /undo 10")


def _with_standing_orders():
    order = "It bites.\\n/hit any: +5 4d6 x20"
    reactions = [f"ann: /react Ward{name} +1 ac" for name in NAMES[:5]]
    for how in ("odyssey", "team", "classic"):
        ready = (*horde(how), "gm: /hp Mira =1000000", "gm: /hp Mira ac=12", *reactions)
        always = (*ready, *(f"gm: /ready always {name}: {order}" for name in FOES[:5]))
        yield Case(f"{how}: standing orders", always, "gm: /begin")
        talking = (*ready, *(f"gm: /ready always {name}: It bites." for name in FOES[:50]))
        yield Case(
            f"{how}: 50 standing orders", (*talking, "ann: /ready always: Hi."), "gm: /begin"
        )
        begun = (*ready, "gm: /begin", "gm: /force Mira")
        yield Case(f"{how}: 40 × /hit any", begun, many("ann: /hit any: +5 1d4 x20"))
        yield Case(f"{how}: 40 × /react", begun, many(f"gm: /react {FOES[0]}: Parry +2 ac"))
        yield Case(f"{how}: /react foes", begun, "gm: /react foes: Parry +2 ac")
        struck = many(f"gm: /hit Mira by {FOES[0]}: +1 4d6 x20")
        yield Case(f"{how}: 40 × /hit, reacting", begun, struck)


def _on_maps():
    ready = (*horde("classic"), "gm: /map 26x26", "gm: /begin", "gm: /force Mira")
    cells = [f"{column}{row}" for row in range(2, 27) for column in ascii_uppercase]
    walls = ", ".join(f"{c}{1 + n % 2}-{c}{25 + n % 2}" for n, c in enumerate("BDFHJLNPRTVX"))
    yield Case("map: placing 499", ready, "gm: /move foes M13")
    maze = (*ready, f"gm: /map wall: {walls}", "gm: /move Mira A1")
    yield Case("map: a maze", maze, many("ann: /move to Z26\\n/move to A1", 20))
    yield Case("map: 20 in a maze", maze, f"gm: /move {', '.join(FOES[:20])} to Mira")
    placed = (*ready, "gm: /move Mira A1", "gm: /move foes M13")
    each = ", ".join(f"{name} {cell}" for name, cell in zip(FOES[:20], cells[::-1], strict=False))
    yield Case("map: 20 moves", placed, f"gm: /move {each}")
    yield Case("map: 40 × /move", placed, many("ann: /move to Z1\\n/move to B1", 20))
    yield Case("map: /move to someone", placed, f"gm: /move {', '.join(FOES[:20])} to Mira")
    yield Case("map: 40 × /map", placed, many("eve: /map"))
    yield Case("map: a menu of moves", placed, "ann: /move")
    yield Case("map: /done", placed, "ann: /done")


def ranked(words=()):
    """Seconds of CPU, name, and any refusal; the dearest first."""
    # As in a worker.
    gc.freeze()
    gc.set_threshold(20_000)
    set_up, found = cache(_set_up), []
    for case in cases():
        if all(word in case.name for word in words):
            table = set_up(case.set_up, case.with_bestiary)
            found.append((*min(_timed(table, case) for _ in range(2)), case, table))
    found.sort(key=lambda row: row[0], reverse=True)
    # Again and by turns, or the dearest would be whichever met a noisy moment.
    leaders, others = found[:LEADERS], found[LEADERS:]
    passes = [[_timed(table, case)[0] for *_, case, table in leaders] for _ in range(PASSES)]
    costs = map(median, zip(*passes, strict=True))
    leaders = [(cost, *row[1:]) for cost, row in zip(costs, leaders, strict=True)]
    return sorted(((cost, case.name, why) for cost, why, case, _ in leaders + others), reverse=True)


def _set_up(lines, with_bestiary):
    table = Table()
    for line in lines:
        table.now += 600
        table.play(line)
    if with_bestiary:
        monsters.fill_the_bestiary(table, room=40)
    table.now += 600
    return table


def _timed(table, case):
    table = copy(table)
    table.file = file.export(table.state).encode() if case.with_file else None
    before = time.process_time()
    said = table.say(case.line)
    return time.process_time() - before, "" if said.ok else f"refused: {said.reply[:50]}"


if __name__ == "__main__":
    for cost, name, refusal in ranked(sys.argv[1:]):
        print(f"{cost * 1e3:7.0f} ms  {name}  {refusal}")
