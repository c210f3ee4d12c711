"""Writes the zlib dictionary of undo steps, from steps that real play makes.

    uv run python -m tests.primer

Only for a format that is not released yet: no step can be read with another dictionary.
"""

import re

from bot.engine.migration import packing
from bot.engine.undo import bases
from bot.store import whole
from tests.support.servers import ROOT
from tests.support.store import shared
from tests.support.table import Table

WITH_EXTRAS = """
    gm: /fight classic deadline=1d
    ann: /join Xa +1 hp=9 ac=11
    gm (private): /minions 1 Xb hp=9 ac=11
    gm: /map 9x9
    gm: /begin
    gm: /move Xa to B2
    gm: /effect Xa: Xe 1
    gm: /hit Xb by Xa: xf +20 1d1
    gm (private): /hp Xb -1\\n/kill Xa
"""
# Last, since zlib refers more cheaply to what is nearer.
PLAIN = """
    gm: /fight rolls=auto
    gm: /foe Xa, Xb
    ann: /join Xc +1
    tom: /join Xd +2
    gm: /begin
"""


def latest_step(table):
    stored = shared().run(whole.read(table.dispatcher.redis, table.name))
    label = table.state.steps[-1]
    packed, base = stored.fields[b"step:%d" % label.number], bases.of(table.state, label)
    step = packing.unpack(packed, base).decode()
    step = re.sub(r"\b([Xx][a-f]|[0-9a-f]{32})\b", "", step)
    return re.sub(r"test:\w+", "telegram:", step)


if __name__ == "__main__":
    plain = Table(PLAIN)
    for _ in range(12):
        plain.play(f"gm: tap {plain.buttons[0].data}")
    primer = latest_step(Table(WITH_EXTRAS)) + latest_step(plain)
    (ROOT / "bot/engine/migration/step-primer.txt").write_text(primer + "\n", encoding="utf-8")
