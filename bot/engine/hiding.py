"""Foes that wait behind the screen."""

import re
from collections.abc import Callable
from dataclasses import replace

from bot.engine import counting, naming
from bot.engine.scene import Scene
from bot.text import confusables, phrases, who
from bot.text.spans import PRIVATE_CHAT, Refusal, say
from bot.text.tokens import tidy
from bot.text.vocabulary import Word, means, pattern
from bot.views import screen as screen_view
from rules import limits
from rules.creatures import Creature, Foes


def hide(scene: Scene, foes: Foes) -> None:
    # Counted apart from the fight's own limit, which players could otherwise feel it press on.
    hidden = scene.table.screen.hidden
    if sum(other.count for other in (foes, *hidden.values())) > limits.COMBATANTS:
        raise Refusal("At most {most} foes can wait in hiding.", most=limits.COMBATANTS)
    hidden[scene.table.next_serial()] = foes
    if foes.counters:
        counting.check_room_behind(scene.table.screen)
    if scene.input.private:
        scene.reply(say("🔒 Hidden until you /reveal: {foes}", foes=screen_view.hidden(foes)))


def find(scene: Scene, text: str) -> list[Creature]:
    """Stand-ins for the hidden foes named: `group` says which lot, and `id` which of the lot."""
    lurking = naming.stand_ins(scene)
    typed = _less_hidden(text, lurking)
    # Whether a bare /reveal works would tell the group how many kinds there are.
    if not typed and not scene.input.private:
        raise Refusal("Say who, or `/reveal all`.")
    try:
        if not lurking:
            raise Refusal("No foe is hidden.")
        if means(typed, Word.ALL) or (not typed and len(phrases.kinds(lurking)) == 1):
            return lurking
        return list(dict.fromkeys(c for pick in who.picks(typed, lurking) for c in pick.creatures))
    except Refusal:
        if scene.input.private:
            raise
        raise Refusal(
            "I can reveal nothing by that name. /status in {chat} lists them.", chat=PRIVATE_CHAT
        ) from None


def meant(scene: Scene, text: str) -> list[Creature]:
    """The hidden foes that a private command names. Those in the open come first."""
    if not scene.behind_the_screen or not scene.table.screen.hidden:
        return []
    if _less_hidden(text, scene.fight.present()) != tidy(text):
        return find(scene, text)
    try:
        naming.picks(scene, text)
    except who.Unknown as in_the_open:
        try:
            return find(scene, text)
        except who.Unknown:
            raise in_the_open from None
    return []


def take(scene: Scene, chosen: list[Creature]) -> list[Foes]:
    hidden, taken = scene.table.screen.hidden, []
    for lot in dict.fromkeys(c.group for c in chosen):
        foes, places = hidden[lot], {c.id for c in chosen if c.group == lot}
        taken.append(_some(foes, places))
        hidden[lot] = _some(foes, set(range(foes.count)) - places)
        if not hidden[lot].count:
            del hidden[lot]
    return taken


def discard(scene: Scene, text: str) -> bool:
    gone = take(scene, meant(scene, text))
    if gone:
        scene.reply(
            say(
                "🔒 Gone unseen: {foes}",
                foes=phrases.listing([screen_view.hidden(f) for f in gone]),
            )
        )
    return bool(gone)


def _less_hidden(text: str, among: list[Creature]) -> str:
    """`hidden Goblin`, unless that is how someone's name begins."""
    text = tidy(text)
    flag = re.match(rf"{pattern(Word.HIDDEN)} ", text, re.I)
    if not flag or any(
        confusables.loose(c.kind).startswith(confusables.loose(flag[0]) + " ") for c in among
    ):
        return text.removeprefix("hidden ")
    return text[flag.end() :]


def hurt(scene: Scene, chosen: list[Creature], change: Callable[[int], int]) -> None:
    """A lot stays where it is if it can, since an undo of its /reveal must find it there."""
    hidden = scene.table.screen.hidden
    for lot in dict.fromkeys(c.group for c in chosen):
        foes, places = hidden[lot], {c.id for c in chosen if c.group == lot}
        if not foes.hp and len(places) < foes.count:
            hidden[lot] = replace(foes, count=foes.count - len(places))
            lot, foes = scene.table.next_serial(), replace(foes, count=len(places))
            places = set(range(foes.count))
        had = foes.hp or (0,) * foes.count
        points = (change(n) if place in places else n for place, n in enumerate(had))
        left = tuple(min(n, limits.NUMBER) for n in points if n > 0)
        hidden[lot] = replace(foes, count=len(left), hp=left)
        if left:
            what = screen_view.hidden(hidden[lot])
            scene.reply(say("🔒 Hidden until you /reveal: {foes}", foes=what))
        else:
            del hidden[lot]
        if dead := foes.count - len(left):
            scene.reply(say("🔒 {kind} died unseen: {count}.", kind=foes.kind, count=dead))


def _some(foes: Foes, places: set[int]) -> Foes:
    hp = tuple(points for place, points in enumerate(foes.hp) if place in places)
    return replace(foes, count=len(places), hp=hp)
