"""Foes that wait behind the screen."""

from dataclasses import replace

from bot.chat.text import PRIVATE_CHAT, Refusal, say
from bot.parsing import who
from bot.parsing.words import fold, tidy
from bot.table.scene import Scene
from bot.views import screen as screen_view
from bot.views import words
from rules import limits
from rules.creatures import Creature, Foes, Role


def hide(scene: Scene, foes: Foes) -> None:
    # Counted apart from the fight's own limit, which players could otherwise feel it press on.
    hidden = scene.table.screen.hidden
    if sum(other.count for other in (foes, *hidden.values())) > limits.COMBATANTS:
        raise Refusal("At most {} foes can wait in hiding.", limits.COMBATANTS)
    hidden[scene.table.next_serial()] = foes
    if scene.input.private:
        scene.reply(say("🔒 Hidden until you /reveal: {}", screen_view.hidden(foes)))


def find(scene: Scene, text: str) -> list[Creature]:
    """Stand-ins for the hidden foes named: `band` says which lot, and `id` which of the lot."""
    lurking = _stand_ins(scene)
    typed = tidy(text).removeprefix("hidden ")
    # Whether a bare /reveal works would tell the group how many kinds there are.
    if not typed and not scene.input.private:
        raise Refusal("Say who, or /reveal all.")
    try:
        if not lurking:
            raise Refusal("No foe is hidden.")
        if fold(typed) == "all" or (not typed and len(words.kinds(lurking)) == 1):
            return lurking
        return list(dict.fromkeys(c for pick in who.picks(typed, lurking) for c in pick.creatures))
    except Refusal:
        if scene.input.private:
            raise
        raise Refusal(
            "I can reveal nothing by that name. /status in {} lists them.", PRIVATE_CHAT
        ) from None


def meant(scene: Scene, text: str) -> list[Creature]:
    """The hidden foes that a private command names. Those in the open come first."""
    if not scene.behind_the_screen or not scene.table.screen.hidden:
        return []
    if tidy(text).startswith("hidden "):
        return find(scene, text)
    try:
        who.picks(text, scene.fight.present())
    except who.Unknown as in_the_open:
        try:
            return find(scene, text)
        except who.Unknown:
            raise in_the_open from None
    return []


def take(scene: Scene, chosen: list[Creature]) -> list[Foes]:
    hidden, taken = scene.table.screen.hidden, []
    for lot in dict.fromkeys(c.band for c in chosen):
        foes, places = hidden[lot], {c.id for c in chosen if c.band == lot}
        taken.append(_some(foes, places))
        hidden[lot] = _some(foes, set(range(foes.count)) - places)
        if not hidden[lot].count:
            del hidden[lot]
    return taken


def discard(scene: Scene, text: str) -> bool:
    gone = take(scene, meant(scene, text))
    if gone:
        scene.reply(say("🔒 Gone unseen: {}", words.listing([screen_view.hidden(f) for f in gone])))
    return bool(gone)


def _some(foes: Foes, places: set[int]) -> Foes:
    hp = tuple(points for place, points in enumerate(foes.hp) if place in places)
    return replace(foes, count=len(places), hp=hp)


def _stand_ins(scene: Scene) -> list[Creature]:
    lurking = [
        Creature(place, foes.kind, Role.MINION if foes.minions else Role.FOE, band=lot)
        for lot, foes in sorted(scene.table.screen.hidden.items())
        for place in range(foes.count)
    ]
    for kind in words.kinds(lurking):
        for number, creature in enumerate(kind if len(kind) > 1 else (), 1):
            creature.number = number
    return lurking
