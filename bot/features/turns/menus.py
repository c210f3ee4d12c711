"""Asking whose turn moves, or whose number is set."""

from bot.engine import catalog
from bot.engine.catalog import Asked
from bot.engine.menus import targets
from bot.engine.page import Page, Pick, Subject
from bot.engine.scene import Scene
from bot.engine.then import Intent, Open, Run
from bot.engine.who import naming
from bot.text import phrases
from bot.text.spans import Refusal, say
from fsm import runner
from fsm.chart import Trigger
from rules.creatures import Creature, Side

# Working one out costs a look at the whole fight. Any other can be named in a reply.
TURNS = 48


@catalog.page("skip", gm_only=True, asked=Asked.AS_A_REFUSAL)
def skip(scene: Scene, _: Subject) -> Page | Intent:
    if not runner.expects(scene.fight, Trigger.SKIP):
        # It will be refused, with the reason.
        return Run("skip")
    return _turns(scene, "skip", Page(say("⏭ Whose turn is skipped?"), back=Open("gm")))


@catalog.page("force", gm_only=True)
def force(scene: Scene, _: Subject) -> Page:
    if not runner.expects(scene.fight, Trigger.FORCE):
        raise Refusal("No one can be called on until the turns begin.")
    return _turns(scene, "force", Page(say("⏩ Who acts right now?"), back=Open("more")))


@catalog.page("number", gm_only=True)
def number(scene: Scene, subject: Subject) -> Page | Intent:
    if runner.system(scene.fight).set_number is None:
        return Run("number")
    if not any(subject):
        leaders = {c.group: c for c in reversed(scene.fight.standing())}
        entries = list(leaders.values())[::-1]
        return targets.page(scene, say("🎲 Whose number do you set?"), Open("number"), entries)
    named = (subject.who or naming.picks(scene, subject.text)[0].creatures)[0]
    question = say("🎲 {who}: which number?", who=named.name)
    return Page(question, blank=Run("number", ": ", (named.key,)), example="16", counts=True)


@catalog.page("seats", gm_only=True)
def seats(scene: Scene, _: Subject) -> Page | Intent:
    if runner.system(scene.fight).set_seats is None:
        return Run("seats")
    example = ", ".join([*(c.name for c in scene.fight.present(Side.PARTY)[:3]), "GM"])
    question = say("🪑 List the seats in order, as in *{example}*.", example=example)
    return Page(question, blank=Run("seats"), example=example)


def _turns(scene: Scene, command: str, page: Page) -> Page:
    """One pick for each turn that is still to come, those who are up first."""
    fight = scene.fight
    up, button_of = set(runner.up(fight)), runner.system(fight).button_of
    waiting: dict[object, list[Creature]] = {}
    for creature in sorted(fight.yet_to_act(), key=lambda c: c not in up):
        waiting.setdefault(button_of(creature), []).append(creature)
    for first, *_ in list(waiting.values())[:TURNS]:
        turn = [c for c in fight.find(runner.turn_for(fight, [first]).who) if c.kind == first.kind]
        page.picks.append(Pick(phrases.names(turn), Run(command, who=(first.key,)), timely=True))
    page.blank = Run(command)
    return page
