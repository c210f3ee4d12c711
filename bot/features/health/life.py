"""Dying and death, as the GM declares them."""

from bot.engine import catalog
from bot.engine.catalog import Theme
from bot.engine.play import throws
from bot.engine.scene import Scene
from bot.engine.who import naming, rights
from bot.features.health.names import is_alive, is_all_names
from bot.text import amounts, phrases
from bot.text.spans import Refusal, join, say, say_n
from bot.text.tokens import tidy
from bot.views import screen as screen_view
from bot.views.rights import By
from rules import dice, harm, health, limits
from rules.creatures import Creature, Life, Side


@catalog.command(
    "kill who",
    "Mark as dead",
    "Takes lists and ranges: Goblin 1-3, 7, or all Goblin.",
    by=By.GM,
    listed=(Theme.CORE, 60),
)
def kill(scene: Scene, text: str) -> None:
    slain, any_fit = _those_who(scene, text, is_alive, hidden=True)
    names, n = phrases.names(slain), len(slain)
    if not any_fit:
        raise Refusal(
            "{}", say_n("{who} is already dead.", "{who} are already dead.", n, who=names)
        )
    for creature in slain:
        health.kill(scene.fight, creature)
    if unseen := screen_view.still_hidden(slain, scene.table.screen):
        scene.reply(join(unseen))
    if seen := [c for c in slain if not c.hidden]:
        names = phrases.names(seen)
        scene.tell(say_n("💀 {who} is dead.", "💀 {who} are dead.", len(seen), who=names))


@catalog.command(
    "revive who",
    "Bring back the dead or downed",
    "They act this round only if they have not yet.",
    by=By.GM,
    listed=(Theme.CORE, 70),
)
def revive(scene: Scene, text: str) -> None:
    raised, any_fit = _those_who(scene, text, lambda c: c.life is not Life.WELL)
    names, n = phrases.names(raised), len(raised)
    if not any_fit:
        raise Refusal(
            "{}",
            say_n(
                "{who} is neither dead nor down.", "{who} are neither dead nor down.", n, who=names
            ),
        )
    for creature in raised:
        harm.revive(scene.fight, scene.table.screen, creature)
    scene.tell(say_n("✨ {who} is back up.", "✨ {who} are back up.", n, who=names))


@catalog.command(
    "down who [rounds]",
    "Mark as dying",
    "No seize check, but a turn on which the timer counts down. At zero I ask the GM.",
    by=By.GM,
    listed=(Theme.COMBAT, 30),
)
def down(scene: Scene, text: str) -> None:
    text = tidy(text)
    timed = None if is_all_names(scene, text) else amounts.rounds(text)
    fallen, any_fit = _those_who(scene, timed[0] if timed else text, is_alive)
    names, n = phrases.names(fallen), len(fallen)
    if not any_fit:
        raise Refusal("{}", say_n("{who} is dead.", "{who} are dead.", n, who=names))
    rounds, news = None, say_n("🩸 {who} is dying.", "🩸 {who} are dying.", n, who=names)
    if timed:
        thrown = throws.roll(scene, timed[1], "dying")
        rounds = min(limits.NUMBER, max(1, dice.total(thrown)))
        left = say_n("{n} round left", "{n} rounds left", rounds)
        left = say("{} ({})", left, phrases.throws(thrown)) if dice.has_dice(timed[1]) else left
        news = say_n(
            "🩸 {who} is dying, with {left}.",
            "🩸 {who} are dying, with {left}.",
            n,
            who=names,
            left=left,
        )
    for creature in fallen:
        health.knock_down(scene.fight, creature, rounds)
    scene.tell(news)


@catalog.command(
    "stable who",
    "No longer dying; no turns until revived",
    by=By.TRUSTED,
    listed=(Theme.COMBAT, 40),
)
def stable(scene: Scene, text: str) -> None:
    if not (scene.is_gm or rights.is_trusted(scene)):
        raise Refusal("Only the GM can do that. Under trust=on, players may too.")
    saved, any_fit = _those_who(scene, text, lambda c: c.life is Life.DYING)
    names, n = phrases.names(saved), len(saved)
    if not any_fit:
        raise Refusal("{}", say_n("{who} is not dying.", "{who} are not dying.", n, who=names))
    if not scene.is_gm:
        _must_be_able_to_help(scene, saved)
    for creature in saved:
        health.stabilise(creature)
    scene.tell(say_n("🩹 {who} is stable.", "🩹 {who} are stable.", n, who=names))


def _those_who(
    scene: Scene, text: str, fits: naming.Fits, hidden: bool = False
) -> tuple[list[Creature], bool]:
    """Those named who fit; or if none does, all who are named, and false."""
    fitting = [c for c in scene.fight.present() if fits(c)]
    # Only the dying are few enough, and pressing enough, to go without saying.
    if not tidy(text) and len(fitting) == 1 and fitting[0].life is not Life.WELL:
        return fitting, True
    named = naming.anyone(scene, text, fits, hidden)
    fitting = list(filter(fits, named))
    return fitting or named, bool(fitting)


def _must_be_able_to_help(scene: Scene, dying: list[Creature]) -> None:
    if not any(c.life is Life.WELL for c in rights.own_party(scene)):
        raise Refusal("It takes a friend who is on their feet, or the GM.")
    for creature in dying:
        if creature.is_out_of_time or creature.side is Side.FOES:
            raise Refusal("What becomes of {who} is for the GM to say.", who=creature.name)
