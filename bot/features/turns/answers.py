"""The commands that systems bring with them. Each answers a wait, with a name or with a die."""

import re
from functools import partial

from bot.engine import catalog
from bot.engine.catalog import Theme, Where
from bot.engine.play import machine, situation
from bot.engine.scene import Scene
from bot.engine.who import naming, rights
from bot.systems import VERBS
from bot.systems.parts import Verb
from bot.text.dice import single
from bot.text.spans import Refusal, say
from bot.text.tokens import tidy
from bot.text.who import Which
from fsm import runner
from fsm.wait import Offer
from rules.creatures import Creature
from rules.dice import OwnDice
from rules.fight import Move, Turn
from rules.refusals import Refused, Why


def answer(verb: Verb, scene: Scene, text: str) -> None:
    fight = scene.fight
    wait = runner.wait(fight)
    offer = next((offer for offer in wait.offers if offer.trigger == verb.trigger), None)
    if offer is None:
        raise Refused(Why.NOT_NOW if runner.knows(fight, verb.trigger) else Why.NOT_IN_THIS_SYSTEM)
    if not _is_the_speakers(scene, offer):
        raise Refusal(verb.not_yours, now=situation.now(fight))
    if offer.by:
        _answer_for_each(scene, verb, offer.by(fight), text)
        return
    if offer.names:
        machine.fire(
            scene, verb.trigger, Move(turn=_turn(scene, verb, offer, text), by_gm=scene.is_gm)
        )
        return
    rest, own = own_dice(scene, text)
    if rest:
        raise Refusal(verb.misused)
    machine.fire(scene, verb.trigger, Move(own_dice=own, by_gm=scene.is_gm))


def and_then(scene: Scene, text: str) -> tuple[str, Verb | None]:
    """Splits `Mira and draw` into the name and the system's command that is to follow."""
    found = re.fullmatch(r"(.*?)(?:^|\s)(?:and|then|&|\+) ?[/!]?(\w+)", text, re.I)
    verb = found and VERBS.get(found[2].lower())
    if not (found and verb) or naming.is_a_name(scene, text):
        return text, None
    return found[1], verb


def is_awaited(scene: Scene, verb: Verb) -> bool:
    """Of the speaker, and with no name needed."""
    offers = (offer for offer in runner.wait(scene.fight).offers if offer.trigger == verb.trigger)
    return any(not offer.names and _is_the_speakers(scene, offer) for offer in offers)


def _is_the_speakers(scene: Scene, offer: Offer) -> bool:
    who = offer.by or runner.wait(scene.fight).who
    return scene.is_gm or any(map(partial(rights.owns, scene), who(scene.fight)))


def _answer_for_each(scene: Scene, verb: Verb, offered: list[Creature], text: str) -> None:
    named, own = own_dice(scene, text)
    movers = naming.mine(scene, named, f"/{verb.trigger} {{}}", offered.__contains__)
    if own and len(movers) > 1:
        raise Refusal("A typed die is one character’s. Name just one.")
    for mover in movers:
        machine.fire(scene, verb.trigger, Move(mover, own_dice=own, by_gm=scene.is_gm))


def own_dice(scene: Scene, text: str) -> tuple[str, OwnDice | None]:
    """Whom the text names, and the dice that it says were thrown."""
    text = tidy(text.partition("\n")[0]) or tidy(text if re.fullmatch(r"[\s\d=]*", text) else "")
    named, own = (text, None) if naming.is_a_name(scene, text) else single.own_dice(text)
    if own and not scene.is_gm and not scene.table.game.settings.own_dice:
        raise Refusal("At this table I roll the dice (own_dice=off). Leave out the number.")
    return named.rstrip(":"), own


def _turn(scene: Scene, verb: Verb, offer: Offer, text: str) -> Turn:
    """The turn named, whoever plays it; or the only one that there is to name."""
    fight = scene.fight
    if named := naming.who_and_rest(scene, text)[0]:
        return runner.turn_for(fight, naming.for_a_turn(scene, named))
    first, *others = runner.turns_named(fight, offer)
    if others:
        leaders = fight.find([turn.who[0] for turn in (first, *others)])
        raise Which(say(verb.misused, who=leaders[0].name), leaders)
    return first


for _name, _verb in VERBS.items():
    catalog.command(
        f"{_name} {_verb.usage}",
        _verb.summary,
        _verb.details,
        by=_verb.by,
        where=Where.IN_A_FIGHT,
        listed=(Theme.SYSTEMS, 20),
    )(partial(answer, _verb))
