"""/ready: declaring a turn or giving a standing order, and taking that back."""

import re

from bot.engine import actions, catalog
from bot.engine.actions import Plan
from bot.engine.catalog import LaterLines, Theme
from bot.engine.input.secrets import is_the_party, numbers_in
from bot.engine.menus.open_menus import Unsure
from bot.engine.page import Pick
from bot.engine.play import situation
from bot.engine.scene import Scene
from bot.engine.then import Run, keys
from bot.engine.who import naming, rights
from bot.features.declarations import orders, playing, reading, wording
from bot.text import phrases, who
from bot.text.message import ParsedCommand
from bot.text.names import DIE
from bot.text.narration import check_length
from bot.text.spans import Refusal, Text, phrase, say
from bot.text.tokens import at_colon
from bot.views.rights import By
from fsm import runner
from fsm.chart import Phase
from rules.actions import Action
from rules.creatures import Creature, Life, Side
from rules.refusals import Refused, Why
from rules.screen import Declaration, When

DECLARATIONS = 100
# Of one person's standing orders.
ORDERS = 50


def _secrets(scene: Scene, text: str) -> set[str]:
    """The numbers of a foe's attacks, which are not rolled yet."""
    named = reading.read(scene, text).who
    if is_the_party(scene, named) if named else rights.own_party(scene):
        return set()
    found = set[str]()
    for hit in re.findall(r"^/hit (.*(?:\n(?!/).*)?)", text, re.M):
        head, attack = at_colon(hit)
        # With no colon, dice tell an attack from a target's number.
        found |= numbers_in(head if re.search(DIE, head, re.I) else attack)
    return found


@catalog.command(
    "ready [late | always | now] [who][: text] | off",
    "Declare your next turn, or give a standing order",
    "With text or /hit lines, I play the turn when it comes; without, I claim it and ping you. I "
    "make your rolls meanwhile. `/ready late` is played in place of a skip, and while you are "
    "/away; `/ready always` every round of this fight; `/ready now` plays that order at once. "
    "`/hit Wolf or Ogre` takes the first who stands, and `/hit any` an enemy by the dice. "
    "Given in private, it stays private until played.",
    by=By.OWNER,
    listed=(Theme.PACE, 10),
    later_lines=LaterLines.READ,
    secrets=_secrets,
)
def ready(scene: Scene, text: str) -> None:
    ready_with(scene, text, [])


@catalog.gathers("ready")
def ready_with(scene: Scene, text: str, later: list[ParsedCommand]) -> None:
    """Each later command that makes an action is part of the declaration."""
    asked = reading.read(scene, text)
    if scene.fight.phase is Phase.OVER and not (asked.off or asked.when is When.LATE):
        raise Refusal("No fight is running. /fight opens one.")
    if asked.off:
        _cancel(scene, asked)
        for order in later:
            catalog.COMMANDS[order.name].run(scene, order.text)
        return
    if asked.now and not (asked.words or later):
        _play_now(scene, asked.who)
        return
    try:
        picks = naming.picks(scene, asked.who) if asked.who else _own(scene, asked)
    except who.Unknown as unknown:
        if reading.is_conditional(asked.who):
            _ask_if_readied(scene, rights.own_party(scene), text.strip(), later)
        raise Refusal(
            "{why} Your words go after a colon: `/ready: I charge.`", why=unknown.text
        ) from None
    if asked.when:
        for pick in picks:
            _give_an_order(scene, pick, asked.when, asked.words, later)
        return
    if (asked.words or later) and len(picks) > 1:
        picks = [who.Pick([c for pick in picks for c in pick.creatures])]
    for pick in picks:
        if reading.is_conditional(asked.words) and not asked.now:
            _ask_if_readied(scene, _able(scene, pick), asked.words, later)
        _declare(scene, pick, asked.words, later)


def _own(scene: Scene, asked: reading.Asked) -> list[who.Pick]:
    like = f"/ready {asked.when} {{}}" if asked.when else "/ready {}"
    foes = phrases.kinds(scene.fight.standing(Side.FOES))
    if scene.is_gm and not rights.own_party(scene) and foes:
        who.only([kind[0] for kind in foes], like)
        return [who.Pick(foes[0], is_a_kind=len(foes[0]) > 1)]
    able = naming.mine(scene, "", like, lambda c: c.life is not Life.DEAD)
    return [who.Pick([c]) for c in able]


def _able(scene: Scene, pick: who.Pick) -> list[Creature]:
    rights.must_control(scene, pick.creatures)
    if able := [c for c in pick.creatures if c.life is not Life.DEAD]:
        return able
    raise Refused(Why.NOT_STANDING, pick.creatures)


def _ask_if_readied(
    scene: Scene, named: list[Creature], words: str, later: list[ParsedCommand]
) -> None:
    """On one's own turn, “if…” is fifth edition's Ready action, which must not attack at once."""
    up = runner.up(scene.fight)
    if not (actors := [c for c in named if c in up][:1]):
        return
    along = tuple(Run(*order) for order in later)
    raise Unsure(
        say(
            "It is your turn, so is that the Ready action? Then end the turn, and when the moment "
            "comes the GM rolls your attack, as in {example}.",
            example=say("`/hit any by {who}`", who=actors[0].name),
        ),
        Pick(phrase("✅ Yes, end my turn"), Run("done", f"\n{words}", keys(actors)), timely=True),
        Pick(
            phrase("▶ No, play it now"),
            Run("ready", f": {words}", keys(actors), "now ", along=along),
            timely=True,
        ),
    )


def _planned(
    scene: Scene, able: list[Creature], words: str, later: list[ParsedCommand], key: int
) -> tuple[str, tuple[Action, ...]]:
    """The words and the actions of the declaration that will have this key."""
    declared = scene.table.screen.declared
    others = [d for at, d in declared.items() if at != key and d.by == scene.user]
    plan = Plan(able, [], [action for other in others for action in other.actions])
    for order in later:
        action, more = actions.BY_COMMAND[order.name].plan(scene, order.text, plan)
        plan.earlier.append(action)
        words = f"{words}\n{more}".strip()
    check_length(words)
    return words, tuple(plan.earlier)


def _declare(scene: Scene, pick: who.Pick, words: str, later: list[ParsedCommand]) -> None:
    able = _able(scene, pick)
    if not pick.is_a_kind and len(able) > 1:
        runner.must_act_together(scene.fight, able)
    declared, ids = scene.table.screen.declared, [c.id for c in able]
    once = {key: d for key, d in declared.items() if d.when is When.ONCE}
    earlier = [key for key, d in once.items() if d.who == ids and not pick.is_a_kind]
    # A change of mind keeps its place in the queue.
    key = earlier[-1] if len(earlier) >= able[0].turns else scene.table.next_serial()
    words, planned = _planned(scene, able, words, later, key)
    if key in declared and declared[key].by == scene.user:
        if not (words or planned):
            words, planned = declared[key].text, declared[key].actions
    elif sum(d.by == scene.user for d in once.values()) >= DECLARATIONS:
        raise Refusal("You can declare at most {most} turns ahead.", most=DECLARATIONS)
    private = bool(scene.input.private)
    scene.table.held_back.pop(key, None)
    declared[key] = Declaration(ids, scene.user, words, private, pick.is_a_kind, planned)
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


def _give_an_order(
    scene: Scene, pick: who.Pick, when: When, words: str, later: list[ParsedCommand]
) -> None:
    """It takes the place of their last of that sort."""
    able = _able(scene, pick)
    if when is When.LATE and not all(c.owner for c in able):
        raise Refusal(
            "The GM is never skipped, so that would never be played. Use {example}.",
            example=say("`/ready always {who}`", who=able[0].kind),
        )
    declared = scene.table.screen.declared
    _withdraw(scene, {c.id for c in able}, when)
    for kin in phrases.kinds(able):
        if sum(d.is_an_order and d.by == scene.user for d in declared.values()) >= ORDERS:
            raise Refusal("You can give at most {most} standing orders.", most=ORDERS)
        key = scene.table.next_serial()
        text, planned = _planned(scene, kin, words, later, key)
        planned = planned if text or planned else (orders.usual_attack(scene, kin),)
        planned = tuple(map(orders.for_each, planned)) if len(kin) > 1 else planned
        ids, private = [c.id for c in kin], bool(scene.input.private)
        declared[key] = Declaration(ids, scene.user, text, private, True, planned, when=when)
        if orders.is_a_whole_kind(scene, kin):
            declared[key].joins_after = scene.fight.last_id
    _say(scene, wording.given(scene, able, when))


def _play_now(scene: Scene, text: str) -> None:
    """Its refusal is the same whether there is an order or not, unless it is their turn."""
    up = runner.up(scene.fight)
    own = up if scene.is_gm else [c for c in up if rights.owns(scene, c)]
    named = naming.for_a_turn(scene, text) if text else own
    rights.must_control(scene, named)
    if not (named := [c for c in named if c in up]):
        raise Refusal("Not now. {now}", now=situation.now(scene.fight))
    for creature in named:
        for _, order in orders.of(scene.table, creature):
            if playing.play_now(scene, order, [creature]):
                return
    raise Refusal("{who}: there is no standing order to play now.", who=phrases.names(named))


def _cancel(scene: Scene, asked: reading.Asked) -> None:
    """Says the same whether there was a declaration or not, since it may have been private."""
    picks = naming.picks(scene, asked.who) if asked.who else []
    named = [c for pick in picks for c in pick.creatures]
    rights.must_control(scene, named)
    _withdraw(scene, {c.id for c in named or rights.own_party(scene)}, asked.when)
    declared = scene.table.screen.declared
    for key, declaration in list(declared.items()):
        if not named and declaration.by == scene.user and asked.when in (None, declaration.when):
            del declared[key]
    name = phrases.names(named) or scene.table.name_of(scene.user)
    if asked.when:
        _say(scene, say("📋 {who}: that standing order is off.", who=name))
    elif scene.input.private:
        scene.reply(say("⏳ Nothing is declared for {who} now.", who=name))
    else:
        scene.tell(say("⏳ Nothing is declared for {who} now.", who=name), live=False, kept=False)


def _withdraw(scene: Scene, ids: set[int], when: When | None) -> None:
    """The rest of a kind keep a standing order."""
    declared = scene.table.screen.declared
    for key, declaration in list(declared.items()):
        if when in (None, declaration.when) and ids.intersection(declaration.who):
            declaration.who = [i for i in declaration.who if i not in ids]
            rest = [c for c in scene.fight.find(declaration.who) if c.life is not Life.DEAD]
            if not (declaration.is_an_order and any(not c.gone for c in rest)):
                del declared[key]


def _say(scene: Scene, news: Text) -> None:
    if not scene.input.private:
        scene.tell(news, live=False, kept=False)
    # Between fights there is no card, and every line is posted.
    if scene.input.private or scene.fight.phase is not Phase.OVER:
        scene.reply(news)
