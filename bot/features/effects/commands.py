"""Putting effects on creatures, and taking them off."""

from bot.engine import catalog
from bot.engine.catalog import LaterLines, Theme, Where
from bot.engine.play import machine
from bot.engine.scene import Scene
from bot.engine.who import naming, rights
from bot.engine.who.naming import living, who_and_what
from bot.features.effects import reading
from bot.text import confusables, modifiers, phrases, terms, who
from bot.text.confusables import loose
from bot.text.keywords import Word
from bot.text.lasting import Lasting
from bot.text.spans import N_, Refusal, clip, example, say, say_n
from bot.text.tokens import at_colon, mask_quotes, tidy, unquote
from bot.text.vocabulary import means
from bot.views import effects as view
from bot.views.rights import By
from fsm import runner
from rules import effects
from rules.creatures import Creature, Life
from rules.effects import concentration, numbers, placing
from rules.fight import Effect, Until
from rules.refusals import Refused, Why


@catalog.command(
    "effect who: name [+2 ac…] [N | until start|end of who | until wis 15] [conc who]",
    "Put an effect on someone",
    "N counts rounds from the turn in which it was set. With no length, it lasts until cleared. "
    "It can change numbers: +5 ac, +1d4 hit, +2 damage, +1d4 saves, resist=fire, adv, dis against.",
    by=By.OWNER,
    where=Where.IN_A_FIGHT,
    listed=(Theme.COMBAT, 50),
    later_lines=LaterLines.DOUBTED,
    for_a_habit=N_("Here an effect is set as in `/effect Ogre: stunned 2`."),
)
def effect(scene: Scene, text: str) -> None:
    named, rest = who_and_what(scene, text, N_("`/effect Ogre: Slowed 2`"))
    fight, screen = scene.fight, scene.table.screen
    bearers = living(
        naming.affected(scene, named, "/effect {}: …", lambda c: c.life is not Life.DEAD, True)
    )
    typed, caster = reading.read(scene, rest)
    if typed.is_bare and means(typed.name, Word.LEVELLED) and not caster:
        raise _level_or_rounds(bearers, typed)
    typed_name = typed.name
    typed.name = _as_known(scene, typed_name or view.stand_in(typed.modifiers))
    seen, unseen = ([c for c in bearers if c.hidden is hidden] for hidden in (False, True))
    made = _made(scene, typed, (seen or unseen)[0])
    made.modifiers, made.save, made.caster = typed.modifiers, typed.save, caster.id if caster else 0
    if caster:
        concentration.end(fight, screen, caster.id)
        machine.catch_up(scene)
    if made.modifiers and not all(
        numbers.has_room(placing.borne(fight, screen, c), [made]) for c in bearers
    ):
        raise modifiers.too_many()
    if not placing.has_room_unseen(fight, screen, unseen, made):
        raise Refused(Why.TOO_MANY_EFFECTS)
    placing.put(fight, screen, bearers, made)
    if seen:
        scene.tell(say("✨ {}: {}.", phrases.names(seen), view.whole(fight, made)), live=False)
    if (idle := modifiers.idle_amount(typed_name)) and idle in mask_quotes(rest):
        scene.reply(say("“{text}” is only part of the name, and changes no number.", text=idle))
    if unseen:
        scene.reply(say("🔒 {}: {}.", phrases.names(unseen), view.whole(fight, made)))


@catalog.command(
    "clear who[: name]",
    "End an effect, or all of them",
    by=By.OWNER,
    where=Where.IN_A_FIGHT,
    listed=(Theme.COMBAT, 60),
)
def clear(scene: Scene, text: str) -> None:
    named, name = at_colon(text)
    fight, screen = scene.fight, scene.table.screen
    borne = {effect.bearer for effect in fight.effects} | screen.effects.keys()
    if not name and any(
        loose(named) in (loose(e.name), loose(terms.name(e.name))) for e in fight.effects
    ):
        named, name = "", named
    bearers = naming.affected(scene, named, "/clear {}: …", lambda c: c.id in borne, hidden=True)
    in_force = list(dict.fromkeys(e.name for c in bearers for e in placing.borne(fight, screen, c)))
    if name and not terms.meant(unquote(tidy(name)), in_force):
        name = _less_its_numbers(name)
    names, n = phrases.names(bearers), len(bearers)
    if name and not terms.meant(unquote(tidy(name)), in_force):
        _point_to_a_counter(bearers, unquote(tidy(name)))
    if not in_force:
        raise Refusal("{}", say_n("{who} has no effects.", "{who} have no effects.", n, who=names))
    if not (meant := terms.meant(unquote(tidy(name)), in_force)):
        has = _listed(in_force)
        raise Refusal("{}", say_n("{who} has {has}.", "{who} have {has}.", n, who=names, has=has))
    ids = {c.id for c in bearers}

    def is_over(effect: Effect) -> bool:
        return effect.bearer in ids and effect.name in meant

    seen = [effect for effect in fight.effects if is_over(effect)]
    fight.effects = [effect for effect in fight.effects if effect not in seen]
    placing.take_from_the_hidden(screen, is_over)
    if seen:
        open_ones = phrases.names([c for c in bearers if not c.hidden])
        what = _listed([effect.name for effect in seen])
        scene.tell(say("⌛ Cleared from {who}: {what}.", who=open_ones, what=what))
    if any(c.hidden for c in bearers):
        scene.reply(say("⌛ Cleared from {who}: {what}.", who=names, what=_listed(meant)))


def _listed(names: list[str]) -> str:
    return phrases.listing(list(dict.fromkeys(map(terms.name, names))))


def _less_its_numbers(name: str) -> str:
    """As it was typed when it was set."""
    try:
        changes, before, _ = modifiers.take(tidy(name))
    except Refusal:
        return name
    return before or view.stand_in(changes)


def _point_to_a_counter(bearers: list[Creature], name: str) -> None:
    for bearer in bearers:
        for counter in confusables.meant(name, [counter.name for counter in bearer.stats.counters]):
            raise Refusal(
                "That is a counter: `/count {who}: {counter} off` ends it.",
                who=bearer.name,
                counter=counter,
            )


def _level_or_rounds(bearers: list[Creature], typed: Lasting) -> Refusal:
    whom = clip(phrases.kin(phrases.kinds(bearers)[0]), 60)
    return Refusal(
        "Is {n} a level, or how many rounds? Say {level} or {rounds}.",
        n=typed.rounds,
        level=example(f"count {whom}: {typed.name} {typed.rounds}"),
        rounds=example(f"effect {whom}: {typed.name} {phrases.count(typed.rounds, 'round')}"),
    )


def _as_known(scene: Scene, name: str) -> str:
    """One that looks like an effect in force is that effect."""
    known = (
        effect.name
        for effect in scene.fight.effects
        if confusables.alike(effect.name, name) or effect.name == terms.condition(name)
    )
    return next((other for other in known if other.casefold() != name.casefold()), name)


def _made(scene: Scene, typed: Lasting, bearer: Creature) -> Effect:
    fight, name = scene.fight, typed.name
    if typed.rounds:
        count = runner.system(fight).count_of_turns(fight)
        return effects.for_rounds(fight, name, typed.rounds, _this_turn(scene, bearer), count)
    if not typed.is_until or (typed.said == {Word.CLEARED} and not typed.whose):
        return Effect(0, name)
    if Word.ROUNDS in typed.said:
        # The start of the next round is the end of this one.
        a_round_more = Word.NEXT in typed.said and Word.END in typed.said
        return Effect(0, name, Until.ROUND_END, round=max(1, fight.round + a_round_more))
    edge = Until.END if Word.END in typed.said else Until.START
    kin = _whose(scene, typed, bearer)
    return effects.until_a_turn(fight, name, edge, runner.next_of(fight, kin), len(kin) > 1)


def _whose(scene: Scene, typed: Lasting, bearer: Creature) -> list[Creature]:
    if typed.whose:
        try:
            first, *others = naming.picks(scene, typed.whose)
        except who.Unknown as unknown:
            raise Refusal(
                "{why} If “until” is part of the effect’s name, put that in quotes.",
                why=unknown.text,
            ) from None
        if not others:
            return first.creatures
    elif Word.MY in typed.said:
        return naming.mine(scene, "", "until start of {}")[:1]
    elif typed.said & {Word.THEIR, Word.NEXT}:
        return [bearer]
    raise Refusal("Whose turn? Say it as in `/effect Mira: Held until end of Ogre`.")


def _this_turn(scene: Scene, bearer: Creature) -> Creature | None:
    """Whose turn an effect is set in. People often narrate first and claim later, or never."""
    fight = scene.fight
    up = runner.up(fight)
    own = [c for c in up if rights.owns(scene, c)]
    about_to_act = own if len(phrases.kinds(own)) == 1 and not scene.is_gm else []
    acting = [c for c in fight.actors() if rights.owns(scene, c)]
    # Among turns side by side, one that the speaker has no part in is taken to be the bearer's.
    bearers = [bearer] if bearer in up and runner.wait(fight).side_by_side else []
    likeliest = acting or about_to_act or bearers or fight.actors()
    return next(iter(likeliest or fight.find(fight.current_round.acted[-1:])), None)
