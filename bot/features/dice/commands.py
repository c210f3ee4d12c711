"""/roll: dice that change nothing in the fight."""

from bot.engine import catalog
from bot.engine.catalog import LaterLines, Theme, Trait
from bot.engine.events import Logged
from bot.engine.play import throws
from bot.engine.scene import Scene
from bot.text.dice import rolls, wording
from bot.text.spans import N_, Refusal, example, join, say
from bot.views.rights import By
from rules import dice


@catalog.command(
    "roll 2d20kh1+3 [comment]",
    "Roll dice",
    "Also /r. d20+5 adv · 1d8[fire]+2d6 · (1d8+3)×2 · 6d6/2 · 4d6kh3 or 4d6dl1 keeps or drops · "
    "2d6! explodes · 2d8ro<3 rerolls once · 3d8min3 · 7d10>=8 counts successes · 4dF · 4#3d6 "
    "rolls four times · d20+5, 1d8+3 is two rolls. ✗ marks a dropped die.",
    by=By.ANYONE,
    listed=(Theme.CORE, 130),
    aliases=("r",),
    traits=Trait.ONLY_READS,
    later_lines=LaterLines.READ,
    for_a_habit=N_("Here you roll as in `/roll d20+5`."),
)
def roll(scene: Scene, text: str) -> None:
    if text.strip().lower() in ("init", "initiative"):
        raise Refusal("Here that is {command}.", command=example("seize"))
    wanted = [one for one in rolls.line(text) for _ in range(one.times)]
    source = throws.fresh(scene)
    thrown = dice.throw_each([one.formula for one in wanted], source)
    results = [
        wording.result(fell, one.comment, one.against)
        for one, fell in zip(wanted, thrown, strict=True)
    ]
    gap = "\n" if len(results) > 1 else " "
    told = join([say("🎲 {}:", scene.table.name_of(scene.user)), *results], gap)
    if scene.input.private:
        scene.reply(told)
    else:
        scene.announce(told)
        scene.record(Logged(told))
