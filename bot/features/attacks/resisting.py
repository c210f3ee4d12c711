"""Legendary Resistance: the GM's private button, and what it does."""

from bot.engine import catalog, hooks
from bot.engine.catalog import Where
from bot.engine.menus import open_menus
from bot.engine.page import Page, Pick
from bot.engine.scene import Scene
from bot.engine.then import Run
from bot.engine.who import naming, rights
from bot.text import phrases, terms
from bot.text.spans import Refusal, example, fit, join, phrase, say
from bot.text.tokens import at_colon
from bot.views import screen as screen_view
from bot.views.rights import By
from bot.views.roster import states
from rules import legendary, uses
from rules.creatures import Creature
from rules.effects.concentration import Shaken
from rules.effects.shaking_off import Struggled
from rules.failures import Failure
from rules.fight import Effect


@catalog.command(
    "resist who",
    "Spend a Legendary Resistance on the last failed save",
    by=By.GM,
    where=Where.IN_A_FIGHT,
    listed=None,
)
def resist(scene: Scene, text: str) -> None:
    """A button also says which failure."""
    (named, number), screen = at_colon(text), scene.table.screen
    who, *others = naming.named(scene, named, lambda c: c.id in screen.failures, hidden=True)
    meant = [f for f in legendary.open_to(screen, who) if number in ("", str(f.number))]
    if others or not meant or not uses.can_resist(screen.stats(who)):
        raise Refusal(
            "{who}: there is no failed save that Legendary Resistance can still turn.", who=who.name
        )
    legendary.resist(scene.fight, screen, who, failure := meant[-1])
    instead = [phrase("{n} damage", n=failure.damage)] * bool(failure.points or failure.temp)
    instead += [phrase("no longer {effect}", effect=terms.name(name)) for name in failure.gained]
    news = say(
        "🛡 Legendary Resistance: {who} saves against {what}.",
        who=who.name,
        what=terms.name(failure.cause),
    )
    told = join([news, say("{}: {}", states([who]), ", ".join(instead))][: 1 + bool(instead)])
    if not who.hidden:
        scene.announce(told)
        scene.tell(told, live=False, kept=False)
    if scene.behind_the_screen:
        scene.reply(join([told, screen_view.after_a_change([who], screen)]))


@hooks.AFTER_THE_RULES.at(60)
def offer_for_effects(scene: Scene) -> None:
    """The saves that effects call for can be turned too."""
    fight, screen = scene.fight, scene.table.screen
    if not (fight.events and screen.foes):
        return
    failed: list[tuple[Creature, list[str], list[Effect]]] = []
    for event in fight.events:
        if isinstance(event, Struggled):
            failed += [(s.who, [event.effect], []) for s in event.rolls if s.passed is False]
        elif isinstance(event, Shaken) and event.saved.passed is False:
            failed.append((event.saved.who, [], event.held))
    kept = [(one[0], legendary.keep_for_effects(fight, screen, *one)) for one in failed]
    if failures := [(who, failure) for who, failure in kept if failure]:
        offer(scene, failures)


def offer(scene: Scene, failures: list[tuple[Creature, Failure]]) -> None:
    lines = [
        say("🔒 {who} failed a save against {what}.", who=who.name, what=terms.name(failure.cause))
        for who, failure in failures
    ]
    how = say(
        "Play goes on. The button, or {example}, spends a Legendary Resistance and makes it a "
        "success.",
        example=example(f"resist {failures[-1][0].name}"),
    )
    text = join([*fit(lines, 1500), how])
    text = phrases.headed(scene.table.title, text) if scene.table.title else text
    picks = [
        Pick(
            phrase("🛡 Resist: {who}", who=who.name),
            Run("resist", f": {failure.number}", (who.key,)),
        )
        for who, failure in failures
    ]
    for gm in scene.table.gms:
        if rights.access(scene, gm).reads:
            open_menus.send(scene, gm, Page(text, picks, 1, lasting=True))
