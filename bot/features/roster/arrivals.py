"""Foes taking the field, or their place behind the screen."""

from dataclasses import replace

from msgspec import structs

from bot.engine.scene import Scene
from bot.engine.who.register import Register
from bot.text.spans import Refusal, say_n
from bot.views import roster as roster_view
from bot.views import screen as screen_view
from rules import arsenal, counting, hiding, limits, roster
from rules.creatures import Creature, Foes, Side
from rules.stats import HitPoints


def bring_on(scene: Scene, foes: Foes, register: Register, rolled: str = "") -> None:
    fight, screen = scene.fight, scene.table.screen
    if foes.hidden:
        kin = (c.kind for c in register.hidden_like(foes.kind))
        ids = [-scene.table.next_serial() for _ in range(foes.count)]
        added = hiding.hide(screen, replace(foes, kind=next(kin, foes.kind)), ids)
        register.hide(added)
    else:
        added = roster.add_foes(fight, replace(foes, kind=register.kind_for(foes.kind)))
        register.enter(added)
    for place, foe in enumerate(added):
        points = HitPoints(foes.hp[place], foes.hp[place]) if foes.hp else None
        screen.put(foe, structs.replace(foes.stats, hp=points))
    for foe, spot in zip(added, foes.places, strict=False):
        foe.place = spot if fight.map and fight.map.has(spot) else None
    if foes.stats.counters:
        counting.check_room(fight, screen, Side.FOES)
    if foes.stats.attacks and arsenal.has_too_many_secrets(screen):
        raise Refusal(
            "The foes of a fight have at most {most} actions.", most=limits.SECRET_ATTACKS
        )
    announce(scene, added, rolled)


def announce(scene: Scene, added: list[Creature], rolled: str = "") -> None:
    if not added[0].hidden:
        news = say_n(
            "👹 {who} enters{rolled}.",
            "👹 {who} enter{rolled}.",
            len(added),
            who=roster_view.sheet(added),
            rolled=rolled,
        )
        scene.note(news)
    if scene.behind_the_screen and (
        numbers := screen_view.after_a_change(added, scene.table.screen)
    ):
        scene.reply(numbers)
