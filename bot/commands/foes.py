"""Foes: bringing them on, in the open or hidden, and taking them off."""

from dataclasses import replace

from bot.chat.text import PRIVATE_CHAT, Refusal, say
from bot.commands import hiding, naming
from bot.parsing import sheets
from bot.parsing.sheets import FoeOrder
from bot.parsing.words import fold, same_but_for_a_plural
from bot.table.scene import Scene
from bot.views import roster as roster_view
from bot.views import screen as screen_view
from bot.views import words
from rules import dice, limits, roster
from rules.creatures import Foes, HitPoints, Side
from rules.refusals import Refused, Why


def foe(scene: Scene, text: str) -> None:
    _add(scene, sheets.foes(text, minions=False), minions=False)


def minions(scene: Scene, text: str) -> None:
    _add(scene, sheets.foes(text, minions=True), minions=True)


def reveal(scene: Scene, text: str) -> None:
    for foes in hiding.take(scene, hiding.find(scene, text)):
        bring_on(scene, replace(foes, hidden=False))


def remove(scene: Scene, text: str) -> None:
    if hiding.discard(scene, text):
        return
    removed = naming.named(scene, text)
    for creature in removed:
        roster.remove(scene.fight, creature)
        scene.table.screen.forget(creature)
        scene.table.game.returns.pop(creature.id, None)
    scene.note(say("🚪 {}.", naming.are(removed, "out of the fight")))


def bring_on(scene: Scene, foes: Foes, rolled: str = "") -> None:
    if foes.hidden:
        hiding.hide(scene, foes)
        return
    fight, typed = scene.fight, fold(foes.kind)
    naming.must_be_free(scene, foes.kind, but=[c for c in fight.creatures if c.side is Side.FOES])
    known = {fold(kind): kind for kind in fight.last_of_kind}
    plurals = (kind for folded, kind in known.items() if same_but_for_a_plural(typed, folded))
    added = roster.add_foes(fight, replace(foes, kind=known.get(typed) or next(plurals, foes.kind)))
    for creature, most in zip(added, foes.hp, strict=False):
        scene.table.screen.hp[creature.id] = HitPoints(most, most)
    if foes.ac is not None:
        scene.table.screen.ac |= {creature.id: foes.ac for creature in added}
    scene.note(
        say("👹 {} {}{}.", roster_view.sheet(added), words.verb(added, "enters", "enter"), rolled)
    )
    if scene.behind_the_screen:
        for line in screen_view.hit_points(added, scene.table.screen)[:20]:
            scene.reply(line)


def _add(scene: Scene, orders: list[FoeOrder], minions: bool) -> None:
    if any(order.hidden for order in orders) and not scene.input.private:
        raise Refusal(
            "Everyone can read that here, so I added nothing. Hide foes in {}.", PRIVATE_CHAT
        )
    for order in orders:
        thrown = scene.roll(order.count, "count")
        count = dice.total(thrown)
        if count > limits.COMBATANTS:
            raise Refused(Why.TOO_MANY_COMBATANTS)
        if count < 1:
            raise Refusal("That comes to {}, so there is no one to add.", count)
        hp = tuple(scene.hit_points(order.hp) for _ in range(count)) if order.hp else ()
        foes = Foes(
            order.name, count, minions, order.modifier, order.turns, order.group, hp, order.hidden
        )
        bring_on(
            scene,
            replace(foes, ac=order.ac),
            f": {words.throws(thrown)}" if thrown[0].faces else "",
        )
