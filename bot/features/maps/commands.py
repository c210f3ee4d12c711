"""/map and /move."""

import re

from msgspec.structs import replace

from bot.engine import actions, catalog
from bot.engine.catalog import LaterLines, Theme, Trait, Where
from bot.engine.play import machine, work
from bot.engine.scene import Scene
from bot.engine.then import Open, Then, keys
from bot.features.maps import backdrops, moves, showing, wording
from bot.features.maps.reading import layout
from bot.text.spans import Refusal
from bot.text.tokens import tidy
from bot.views.rights import By
from rules.actions import Walk
from rules.events import Rolled
from rules.places import moving

# The terminal's way to send a picture.
_FILE = re.compile(r"""\s+(?:"([^"\n]+\.\w+)"|([^\s"][^\n]*\.[A-Za-z]{3,4}|[.~]?/[^\n]+))\s*$""")
_PICTURE = re.compile(r"""\.(?:jpe?g|png|webp|gif|bmp)"?$""", re.I)


@catalog.command(
    "map [places | 12x8 | name: cells | off]",
    "Show the map, or lay one out",
    "The GM names places with `/map Gate, Yard, Tower`, or draws a grid with `/map 12x8`, which "
    "may be the caption of a picture. On a grid, `/map Pit: C2-D3` is an area and "
    "`/map wall: F1-F5` a wall; `/map Pit: off` erases one.",
    by=By.ANYONE,
    where=Where.IN_A_FIGHT,
    listed=(Theme.COMBAT, 26),
    traits=Trait.ONLY_READS,
    later_lines=LaterLines.DOUBTED,
)
def map_(scene: Scene, text: str) -> None:
    is_a_bare_path = _PICTURE.search(tidy(text)) and not layout.SIZE.match(text.strip())
    if tidy(text) and not is_a_bare_path:
        _lay_out(scene, text)
    elif is_a_bare_path or (scene.is_gm and scene.input.attachment):
        raise Refusal("Give the picture’s size in cells, as in `/map 20x14`.")
    else:
        moves.the_map(scene)
        showing.show(scene)


def _lay_out(scene: Scene, text: str) -> None:
    if not scene.is_gm:
        raise Refusal("Only the GM lays out the map. /map shows it, and /move moves you on it.")
    if scene.input.muted:
        raise Refusal("You cannot post in that group just now, so here you can only read.")
    old, backdrop = scene.fight.map, None
    if size := layout.SIZE.match(text.strip()):
        file = _FILE.fullmatch(size.string, len(size[0].rstrip()))
        if file or scene.input.attachment:
            backdrop = backdrops.take(scene, file[1] or file[2] if file else "")
        text = size[0] if file and backdrop else text
    new = layout.read(old, text)
    if new and backdrop:
        new = replace(new, backdrop=backdrop)
    if new == old:
        raise Refusal("The map is like that already.") if old else moves.no_map(scene)
    moving.lay_out(scene.fight, scene.table.screen, new)
    scene.outcome.work += len(text) * 50
    scene.note(wording.layout(old, new))
    scene.record(moving.LaidOut())


@catalog.command(
    "move [who] where [safely]",
    "Move on the map",
    "To a place, a cell or someone’s side: `/move Yard`, `/move E4`, `/move to Ogre`. The GM moves "
    "anyone: `/move Goblin 1-6 H2`. With safely, it provokes no reaction. On the line after "
    "/ready, it waits for your turn.",
    by=By.OWNER,
    where=Where.IN_A_FIGHT,
    listed=(Theme.COMBAT, 27),
)
def move(scene: Scene, text: str) -> Then:
    for named, aim, safely in (typed := moves.read(scene, text)):
        if work.is_spent(scene):
            raise Refusal("That is too much work for one message. Send fewer moves at once.")
        going = moves.movers(scene, named)
        if aim is None and (safely or len(typed) > 1):
            raise Refusal("Say where to, as in `/move C3` or `/move to Ogre`.")
        if aim is None:
            return Open("move", who=keys(going))
        moves.do(scene, going, moves.walk(going, aim, safely))
        if len(typed) > 1 and scene.happened(Rolled):
            # A reaction has rolled, so this move stands whatever becomes of the next.
            machine.settle(scene)
    return None


actions.declare(Walk, actions.Kind("move", moves.plan, moves.do, moves.obstacle, moves.play))
