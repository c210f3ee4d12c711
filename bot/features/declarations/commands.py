"""/ready: declaring a turn, and taking that back."""

import re

from bot.engine import actions, catalog, naming, rights
from bot.engine.actions import Plan
from bot.engine.catalog import LaterLines, Theme, Where
from bot.engine.narration import check_length
from bot.engine.scene import Scene
from bot.text import phrases, who
from bot.text.message import ParsedCommand
from bot.text.spans import Refusal, phrase, say
from bot.text.vocabulary import Word, pattern
from bot.views.rights import By
from fsm import runner
from rules.creatures import Creature, Life, Side
from rules.refusals import Refused, Why
from rules.screen import Declaration

DECLARATIONS = 100


@catalog.command(
    "ready [who][: text] | off",
    "Declare your next turn ahead",
    "With text, I post it and end the turn when it comes; without, I claim it and ping you. I "
    "make your rolls meanwhile. Given in private, it stays private until played.",
    by=By.OWNER,
    where=Where.IN_A_FIGHT,
    listed=(Theme.PACE, 10),
    later_lines=LaterLines.READ,
)
def ready(scene: Scene, text: str) -> None:
    ready_with(scene, text, [])


@catalog.gathers("ready")
def ready_with(scene: Scene, text: str, later: list[ParsedCommand]) -> None:
    """Each later command that makes an action is part of the declaration."""
    named, narration = naming.who_and_rest(scene, text)
    cancel = pattern(Word.OFF, Word.CANCEL)
    off = re.fullmatch(rf"{cancel}(?: (.*))?|(.*) {cancel}", named, re.I)
    if off and not naming.is_a_name(scene, named):
        _cancel(scene, off[1] or off[2] or "")
        for order in later:
            catalog.COMMANDS[order.name].run(scene, order.text)
        return
    try:
        picks = naming.picks(scene, named) if named else _own(scene)
    except who.Unknown as unknown:
        raise Refusal(
            "{why} Your words go after a colon: `/ready: I charge.`", why=unknown.text
        ) from None
    if (narration or later) and len(picks) > 1:
        picks = [who.Pick([c for pick in picks for c in pick.creatures])]
    for pick in picks:
        _declare(scene, pick, narration, later)


def _own(scene: Scene) -> list[who.Pick]:
    foes = phrases.kinds(scene.fight.standing(Side.FOES))
    if scene.is_gm and not rights.own_party(scene) and foes:
        who.only([kind[0] for kind in foes], "/ready {}")
        return [who.Pick(foes[0], is_a_kind=len(foes[0]) > 1)]
    able = naming.mine(scene, "", "/ready {}", lambda c: c.life is not Life.DEAD)
    return [who.Pick([c]) for c in able]


def _declare(scene: Scene, pick: who.Pick, narration: str, later: list[ParsedCommand]) -> None:
    rights.must_control(scene, pick.creatures)
    able = [c for c in pick.creatures if c.life is not Life.DEAD]
    if not able:
        raise Refused(Why.NOT_STANDING, pick.creatures)
    if not pick.is_a_kind and len(able) > 1:
        runner.must_act_together(scene.fight, able)
    declared, ids = scene.table.screen.declared, [c.id for c in able]
    earlier = [key for key, d in declared.items() if d.who == ids and not pick.is_a_kind]
    # A change of mind keeps its place in the queue.
    key = earlier[-1] if len(earlier) >= able[0].turns else scene.table.next_serial()
    others = [d for at, d in declared.items() if at != key and d.by == scene.user]
    plan = Plan(able, [], [action for other in others for action in other.actions])
    for order in later:
        action, words = actions.BY_COMMAND[order.name].plan(scene, order.text, plan)
        plan.earlier.append(action)
        narration = f"{narration}\n{words}".strip()
    check_length(narration)
    planned = tuple(plan.earlier)
    if key in declared and declared[key].by == scene.user:
        if not (narration or planned):
            narration, planned = declared[key].text, declared[key].actions
    elif len(others) >= DECLARATIONS:
        raise Refusal("You can declare at most {most} turns ahead.", most=DECLARATIONS)
    private = bool(scene.input.private)
    scene.table.held_back.pop(key, None)
    declared[key] = Declaration(ids, scene.user, narration, private, pick.is_a_kind, planned)
    declared[key].while_down = all(c.life is not Life.WELL for c in able)
    name = able[0].kind if pick.is_a_kind else phrases.names(able)
    if declared[key].is_whole:
        news = say("⏳ {who} is ready: I will play the turn when it comes.", who=name)
        toast = phrase("I will play the turn when it comes. `/ready off` cancels.")
    else:
        news = say("⏳ {who} is ready: I will claim the turn and ping when it comes.", who=name)
        toast = phrase("I will claim the turn and ping when it comes. `/ready off` cancels.")
    if private:
        scene.reply(news)
    else:
        scene.tell(say("⏳ {who} is ready.", who=name), live=False, kept=False)
        scene.outcome.toast = toast


def _cancel(scene: Scene, text: str) -> None:
    """Says the same whether there was a declaration or not, since it may have been private."""
    declared = scene.table.screen.declared
    named: list[Creature] = (
        [c for p in naming.picks(scene, text) for c in p.creatures] if text else []
    )
    rights.must_control(scene, named)
    ids = {c.id for c in named or rights.own_party(scene)}
    for key, declaration in list(declared.items()):
        if ids.intersection(declaration.who) or (not named and declaration.by == scene.user):
            del declared[key]
    news = say(
        "⏳ Nothing is declared for {who} now.",
        who=phrases.names(named) or scene.table.name_of(scene.user),
    )
    if scene.input.private:
        scene.reply(news)
    else:
        scene.tell(news, live=False, kept=False)
