"""Putting effects on creatures, and taking them off."""

import re

from bot.chat.text import Refusal, clip, say
from bot.commands import naming
from bot.parsing import words as parsing
from bot.parsing.words import at_colon, fold, integer, mask_quotes, tidy
from bot.table.scene import Scene
from bot.views import roster, words
from fsm import runner
from rules import effects
from rules.creatures import Creature, Life
from rules.fight import Effect, Until

_ROUNDS = re.compile(r",? (?:for )?\(?(\d+)\s?(?:r|rds?|rounds?)?\)?$", re.I)
_UNTIL = re.compile(
    r",? (?:until|till) (?:the )?(?:(?P<edge>start|beginning|end) of )?(?P<who>.+?)"
    r"(?:(?:['’]s?)? (?:next )?turn)?$",
    re.I,
)


def effect(scene: Scene, text: str) -> None:
    named, rest = _split(scene, text, "/effect Ogre: Slowed 2")
    everyone = naming.mine(scene, named, "/effect {}: …", lambda c: c.life is not Life.DEAD)
    bearers = [c for c in everyone if c.life is not Life.DEAD]
    if not bearers:
        raise Refusal("{}.", naming.are(everyone, "dead"))
    made = _read(scene, tidy(rest), bearers[0])
    effects.apply(scene.fight, bearers, made)
    scene.tell(
        say("✨ {}: {}{}.", words.names(bearers), made.name, roster.lasting(scene.fight, made)),
        live=False,
    )


def clear(scene: Scene, text: str) -> None:
    named, name = at_colon(text)
    borne = {effect.bearer for effect in scene.fight.effects}
    if not name and any(fold(effect.name) == fold(named) for effect in scene.fight.effects):
        named, name = "", named
    bearers = naming.mine(scene, named, "/clear {}: …", lambda c: c.id in borne)
    in_force = list(dict.fromkeys(e.name for e in effects.borne_by(scene.fight, bearers)))
    typed = fold(parsing.unquote(tidy(name)))
    meant = [n for n in in_force if fold(n) == typed] or [
        n for n in in_force if fold(n).startswith(typed)
    ]
    if not meant or (typed and len({fold(n) for n in meant}) > 1):
        has = words.listing(in_force) or "no effects"
        raise Refusal("{} {} {}.", words.names(bearers), words.verb(bearers, "has", "have"), has)
    for bearer in bearers:
        for one in meant:
            effects.clear(scene.fight, bearer, one)
    scene.tell(say("⌛ Cleared from {}: {}.", words.names(bearers), words.listing(meant)))


def _split(scene: Scene, text: str, example: str) -> tuple[str, str]:
    named, rest = at_colon(text)
    if rest:
        return named, rest
    starts_with_a_name = any(
        f"{fold(named)} ".startswith(f"{fold(c.kind)} ") for c in scene.fight.present()
    )
    if not named or starts_with_a_name or not scene.own_party():
        raise Refusal("Put a colon between who and what, as in " + example + ".")
    return "", named


def _read(scene: Scene, text: str, bearer: Creature) -> Effect:
    fight, masked = scene.fight, mask_quotes(text)
    if until := _UNTIL.search(masked):
        name = parsing.name(text[: until.start()], "name")
        whose = text[until.start("who") : until.end("who")]
        if re.fullmatch(r"(?:the |this )?round", whose, re.I):
            return Effect(0, name, Until.ROUND_END, round=max(1, fight.round))
        if fold(whose) == "cleared":
            return Effect(0, name)
        edge = Until.END if fold(until["edge"] or "") == "end" else Until.START
        kin = _whose(scene, whose, bearer)
        return effects.until_a_turn(fight, name, edge, runner.next_of(fight, kin), len(kin) > 1)
    if rounds := _ROUNDS.search(masked):
        if not integer(rounds[1]):
            raise Refusal("An effect lasts at least 1 round. With no number, until /clear.")
        name = parsing.name(text[: rounds.start()])
        count = runner.system(fight).count_of_turns(fight)
        return effects.for_rounds(fight, name, integer(rounds[1]), _this_turn(scene), count)
    if re.search(
        r"\s(?:\d+\s*(?:min|hour|turn)\w*|[-−]\d+ rounds?|\d*d\d+ rounds?)$", masked, re.I
    ):
        raise Refusal("Effects count in whole rounds, so I cannot time “{}”.", clip(text, 50))
    return Effect(0, parsing.name(text))


def _whose(scene: Scene, text: str, bearer: Creature) -> list[Creature]:
    if not naming.is_a_name(scene, text):
        if fold(text) in ("its", "their", "his", "her", "next"):
            return [bearer]
        if fold(text) == "my":
            return naming.mine(scene, "", "until start of {}")[:1]
    return naming.picks(scene, text)[0].creatures


def _this_turn(scene: Scene) -> Creature | None:
    """Whose turn an effect is set in. People often narrate first and claim later, or never."""
    fight = scene.fight
    own = [c for c in runner.up(fight) if scene.owns(c)]
    about_to_act = own if len(words.kinds(own)) == 1 and not scene.is_gm else []
    acting = [c for c in fight.actors() if scene.owns(c)] or fight.actors()
    return next(iter(acting or about_to_act or fight.find(fight.now.acted[-1:])), None)
