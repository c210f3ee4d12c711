"""The bestiary's part in /foe and /minions. No foe is kept out of the fight for its sake."""

from bot.engine import hooks
from bot.engine.scene import Scene
from bot.engine.then import Then
from bot.features.monsters import bestiary, menus
from bot.text.blocks.model import Block
from bot.text.spans import Refusal, plain


@hooks.KEPT_BLOCKS.add
def look_up(scene: Scene, names: list[str]) -> dict[str, Block]:
    try:
        found = bestiary.blocks(scene, map(bestiary.key, names))
    except bestiary.OutOfReach as why:
        _mention(scene, why)
        return {}
    return {name: found[key] for name in names if (key := bestiary.key(name)) in found}


@hooks.BLOCKS_PASTED.add
def keep(scene: Scene, pasted: list[Block]) -> Then:
    try:
        return menus.asking(bestiary.add(scene, pasted).waiting)
    except Refusal as why:
        _mention(scene, why)
        return None


def _mention(scene: Scene, why: Refusal) -> None:
    if plain(why.text) not in plain(scene.outcome.reply):
        scene.reply(why.text)
