"""Things that people might type next, sensible or not."""

from itertools import product

from fsm.charts import CHARTS
from rules.systems import match

PLAYERS = ("ann", "tom", "ysa")
NAMES = (
    "Mira",
    "Brak",
    "Ysolde",
    "Wolf",
    "Ogre",
    "Dragon",
    "Goblin",
    "Goblin 2",
    "Goblin 1-3",
    "Bat",
)

MATCH_OPTIONS = [
    " ".join(
        f"{option.name}={value}" for option, value in zip(match.MATCH.options, values, strict=True)
    )
    for values in product(*(option.choices for option in match.MATCH.options))
]
MATCH_OPTIONS = [options for options in MATCH_OPTIONS if "dice=1 twice=on" not in options]
OPENINGS = [*CHARTS, "classic renumber=on"]

_FORMS = r"""
    {p}: /join {n} +30
    {p}: /join {n} -10 dis
    {p}: /join
    {p}: /leave
    {p}: /seize
    {p}: /seize {d}
    {p}: /pass
    {p}: /go
    {p}: /done
    {p}: /release
    {p}: /luck
    {p}: /luck next
    {p}: /away
    {p}: /away 5h
    {p}: /back
    {p}: /undo
    {p}: /ready
    {p}: /ready: I strike.
    {p}: /ready off
    {p}: /ready late: I shoot.\n/hit any: +5 1d8
    {p}: /ready always\n/hit {n} or any: +5 1d8
    {p}: /ready: I lunge.\n/hit {n} or {m}: +5 1d8
    {p}: /ready now
    {p}: /hit any: +5 1d8 x2
    {p}: /react Shield +5 ac uses Parry
    {p}: /react Dodge half
    gm: /ready always {n}: It bites.\n/hit any: +4 1d6 each
    gm: /react {n}: Parry +9 ac
    gm: /hp {n} ac=8
    {p}: /odds
    {p}: /log
    {p}: /hp -{d}
    {p}: /hp +{d} temp
    {p}: /count Fear 2 fade
    {p}: /count Parry 0/1 refill
    {p}: /hit {n}: +5 1d8+3
    {p}: /hit {n}: bow +9 2 x2
    {p}: /hit {n}
    {p}: /ready: I strike.\n/hit {n}: +5 1d8
    {p}: /hp {n} -1d4
    {p}: /effect {n}: Marked 1
    gm: /hit {n}: +4 1d6 x2
    {p}: /hit foes: blast dex 12 2d6 fire half then Dazed 1
    {p}: /ready\n/hit {n}, {m}: wis 15 1d4 then Held until the end of their turn
    gm: /hit party: +4 1d4 con 12 then Poisoned x3
    gm: /hit {n}: +4 1 each
    gm: /check {n}: wis 12
    gm: /hp {n} saves dex+1 con+1 wis+1 resist=fire
    gm: /map 6x6, Pit: B2-C3\n/move party A1, foes E5
    gm: /map Gate, Pit
    gm: /move {n} Pit
    {p}: /move to {n}
    {p}: /ready\n/move to foes\n/hit Pit: dex 12 1d6
    gm: /set pace=fast
    gm: /set together=on
    gm: /set trust=on
    gm: /set pace=written
    gm: /count {n}: Doom +1
    gm: /count {n}: Fear 2 fade
    gm: /undo 2
    gm: /foe Bat x2 +30 hp=2d6 ac=12
    gm: /foe Dragon turns=2 -10
    gm: /foe Wolf x3 group=2
    gm: /minions 1d4 Goblin
    gm: /ally Wolf
    gm: /kill {n}
    gm: /kill foes
    gm: /revive {n}
    gm: /remove {n}
    gm: /down {n} 1
    gm: /stable {n}
    gm: /hp {n} ={d}
    gm: /skip
    gm: /skip {n}
    gm: /force {n}
    gm: /go {n}
    gm: /done {n}
    gm: /ready {n}: It lunges.
    gm: /rename {n}: {m}
    gm: /give {n} {p}
    gm: /next
    gm: /begin
    gm: /draw {d}
    gm: /pick {n}
    {p}: /pick {n}
    gm: /number {n} {d}
    gm: /seats {n}, GM
    gm: /luck give party
    gm: /effect {n}: Hexed 1
    gm: /effect {n}: Held until end of {m}
    gm: /clear {n}
    gm: /effect {n}: Bless +1d4 hit +1d4 saves 2 conc {m}
    gm: /effect {n}: Held adv against until wis 12
    {p}: /effect Ward +2 ac resist=fire conc
    {p}: /hit {n}: con 12 then Bane dis until con 12 conc
    {p}: /stable {n}
    gm: /set dying=saves
    gm: /set dying=timer
    gm: /hp party =0
    gm: /down {n}
    gm: /surprise party
    gm: /surprise foes
    gm: /undo
    gm: /redo
    gm: /status
    gm: /set rolls=auto
    gm: /set rolls=tap rounds=tap
    gm: /set rounds=auto deadline=3h
    gm: /set dc={d}
    gm: /set {s}
    gm: /set {o}
    gm: /end
    gm: /fight
    wait 5h
"""
FORMS = [form.strip() for form in _FORMS.strip().splitlines()]


def any_line(random):
    pick = random.choice
    return pick(FORMS).format(
        p=pick(PLAYERS),
        n=pick(NAMES),
        m=pick(NAMES),
        d=random.randint(1, 20),
        s=pick(OPENINGS),
        o=pick(MATCH_OPTIONS),
    )
