"""Foes: bringing them on, in the open or hidden, and taking them off."""

import re
from dataclasses import replace

from bot.engine import catalog, hooks
from bot.engine.catalog import LaterLines, Theme, Where
from bot.engine.play import throws
from bot.engine.scene import Scene
from bot.engine.state import Absence
from bot.engine.then import Open, Then
from bot.engine.who import naming
from bot.engine.who.register import Register
from bot.features.roster import arrivals, likeness, party, revealing, secrets, wording
from bot.features.roster.reading import sheets
from bot.features.roster.reading.sheets import Character, FoeOrder
from bot.text import phrases
from bot.text.spans import N_, PRIVATE_CHAT, Refusal, join, phrase, say, say_n
from bot.text.tokens import tidy
from bot.views import stats as view
from bot.views.rights import By
from fsm import runner
from rules import dice, hiding, limits, roster
from rules.creatures import Foes, Role
from rules.refusals import Refused, Why
from rules.stats import Stats

# `3 goblins`: whoever answers the Foe question so may not have heard of minions.
_A_CROWD = re.compile(r'(?:[3-9]|[1-9]\d+) (?:[^\W\d]|[ "’-])+')


@catalog.command(
    "foe name [xN] [+N] [turns=N] [group=N] [hp=N] [ac=N] [saves dex+N] [resist=fire] [hidden]",
    "Add foes: Ogre, Wolf x3",
    "At any time, several at once by commas or lines. turns=N gives N turns a round; group=N "
    "makes N act together. A pasted stat block or encounter works too.",
    by=By.GM,
    where=Where.IN_A_FIGHT,
    listed=(Theme.FIRST, 30),
    aliases=("foes",),
    later_lines=LaterLines.READ,
    secrets=secrets.of_foes,
    for_a_habit=N_("Here foes are added as in `/foe Ogre, Wolf x3`."),
)
def foe(scene: Scene, text: str) -> Then:
    is_a_reply = scene.input.is_an_answer and scene.input.text.strip() == text
    text = likeness.with_known_names_quoted(scene, text)
    orders = scene.read_once(sheets.foes, text, False)
    if is_a_reply and _A_CROWD.fullmatch(text):
        return Open("horde", text)
    then = _add(scene, orders, minions=False)
    # Some books name a monster so: Newt, Giant.
    if len(orders) == 2 and re.fullmatch(r"[^\W\d]+, [^\W\d]+", text.strip()):
        scene.reply(
            say(
                'That is two foes. For one of that name, /undo and `/foe "{name}"`.',
                name=tidy(text),
            )
        )
    return then


@catalog.command(
    "minions N name [hp=N] [ac=N] [saves dex+N] [resist=fire] [hidden]",
    "Add minions: 9 Goblin",
    "N may be dice, and is four if left out. They are numbered on from the last of that kind. In "
    "Odyssey four act at a time.",
    by=By.GM,
    where=Where.IN_A_FIGHT,
    listed=(Theme.FIRST, 40),
    aliases=("minion",),
    later_lines=LaterLines.READ,
    secrets=secrets.of_foes,
)
def minions(scene: Scene, text: str) -> Then:
    text = likeness.with_known_names_quoted(scene, text)
    return _add(scene, scene.read_once(sheets.foes, text, True), minions=True)


@catalog.command(
    "reveal who | all",
    "Bring hidden foes into the fight",
    by=By.GM,
    where=Where.IN_A_FIGHT,
    listed=(Theme.TOOLS, 120),
)
def reveal(scene: Scene, text: str) -> None:
    register = Register(scene.fight)
    for lot in hiding.lots(revealing.find(scene, text)):
        kind = register.kind_for(lot[0].kind)
        added = hiding.reveal(scene.fight, scene.table.screen, lot, kind)
        register.enter(added)
        arrivals.announce(scene, added)


@catalog.command("remove who", "Take out of the fight", by=By.GM, listed=(Theme.CORE, 80))
def remove(scene: Scene, text: str) -> None:
    named = naming.named(scene, text, hidden=True)
    for creature in named:
        scene.table.screen.forget(creature)
    if unseen := [c for c in named if c.hidden]:
        scene.reply(say("🔒 Gone unseen: {foes}", foes=phrases.names(unseen)))
    if not (removed := [c for c in named if not c.hidden]):
        return
    for creature in removed:
        roster.remove(scene.fight, creature)
        if creature.owner:
            scene.table.game.absences[creature.id] = Absence(barred=True)
        scene.table.game.returns.pop(creature.id, None)
    scene.note(
        say_n(
            "🚪 {who} is out of the fight.",
            "🚪 {who} are out of the fight.",
            len(removed),
            who=phrases.names(removed),
        )
    )


def _add(scene: Scene, orders: list[FoeOrder], minions: bool) -> Then:
    if any(order.hidden for order in orders) and not scene.input.private:
        raise Refusal(
            "Everyone can read that here, so I added nothing. Hide foes in {chat}.",
            chat=PRIVATE_CHAT,
        )
    kept, pasted = likeness.kept_for(scene, orders), [o.block for o in orders if o.block]
    then = [heard(scene, pasted) for heard in hooks.BLOCKS_PASTED if pasted]
    _tell_what_was_read(scene, [o for o in orders if o.pasted and (o.kind or o.name) not in kept])
    for order in orders:
        if order.ally:
            _add_allies(scene, order)
    register = Register(scene.fight, lurking=scene.table.screen.lurking())
    from_the_bestiary = []
    for typed in (order for order in orders if not order.ally):
        block = kept.get(typed.kind or typed.name)
        order, stats, is_kept = likeness.filled_in(scene, typed, minions, register, block)
        from_the_bestiary += [order.name] * is_kept
        _add_foes(scene, order, stats, minions, register)
        if order.traits and scene.input.private:
            scene.reply(
                say("🛡 {}: {}", order.name, " · ".join(view.traits(stats)) or phrase("none"))
            )
    if from_the_bestiary:
        scene.reply(wording.from_the_bestiary(from_the_bestiary, "minions" if minions else "foe"))
    return next(filter(None, then), None)


def _tell_what_was_read(scene: Scene, pasted: list[FoeOrder]) -> None:
    private, report = (
        bool(scene.input.private),
        wording.report([o.block for o in pasted if o.block]),
    )
    lines = [
        wording.line(o.name, o.count, o.modifier, o.hp, o.ac, not (o.ally or private))
        for o in pasted
        if not (private and wording.says_more(o.block))
    ]
    if pasted:
        scene.reply(join([wording.answer(lines), *[report] * bool(private and report)]))
    if report and not private:
        unsent = say(
            "To see what I read and what I left, open {chat} and send /bestiary.", chat=PRIVATE_CHAT
        )
        scene.whisper(scene.user, report, fallback=unsent)


def _add_foes(
    scene: Scene, order: FoeOrder, stats: Stats, minions: bool, register: Register
) -> None:
    naming.must_be_unmarked(order.name)
    if order.at is not None and not runner.system(scene.fight).has_fixed_places:
        raise Refusal(
            "at= keeps a place in the order, and this system has no such order. "
            "Leave it out, or `/set classic` first."
        )
    # Whether there is room must not hang on how the dice fall.
    _, most = dice.bounds(order.count)
    _how_many(max(1, most) if dice.has_dice(order.count) else most)
    if dice.has_dice(order.count) and not order.hidden:
        roster.make_room(scene.fight, most, Role.FOE)
    thrown = throws.roll(scene, order.count, "count")
    if (count := dice.total(thrown)) < 1:
        none = say(
            "🎲 {who}: {roll}, so no one enters.", who=order.name, roll=phrases.throws(thrown)
        )
        (scene.reply if order.hidden else scene.tell)(none)
        return
    points = order.hp
    hp = tuple(throws.hit_points(scene, points, order.name) for _ in range(count)) if points else ()
    foes = Foes(order.name, count, minions, order.modifier, order.turns, order.at_once, hp)
    rolled = f": {phrases.throws(thrown)}" if dice.has_dice(order.count) else ""
    foes = replace(foes, hidden=order.hidden, stats=stats, at=order.at)
    arrivals.bring_on(scene, foes, register, rolled)


def _add_allies(scene: Scene, order: FoeOrder) -> None:
    if order.at is not None:
        raise Refusal("at= is for foes. /number sets an ally’s place.")
    count = _how_many(dice.bounds(order.count)[0])
    for number in range(1, count + 1):
        name = f"{order.name[: limits.NAME - 4]} {number}" if count > 1 else order.name
        party.enter(scene, Character(name, order.modifier, 0, None, order.hp, order.ac), Role.ALLY)


def _how_many(count: int) -> int:
    if count > limits.COMBATANTS:
        raise Refused(Why.TOO_MANY_COMBATANTS)
    if count < 1:
        raise Refusal("That comes to {count}, so there is no one to add.", count=count)
    return count
