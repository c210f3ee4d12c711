"""Whether the parts of an imported file fit together. Their types have checked their bounds."""

import re
from copy import deepcopy

import msgspec

from bot.engine.cards import card_layout, choices
from bot.engine.play import work
from bot.engine.state import Game, encode
from bot.text import confusables, settings, times, tokens
from bot.text.spans import N_, Refusal, say
from bot.views.public import Public
from fsm import options, runner
from fsm.chart import Phase, Trigger
from fsm.charts import CHARTS
from rules import arsenal, counting, limits, roster
from rules.creatures import Creature, Foes, Life, Role, Side
from rules.fight import Effect, Fight
from rules.refusals import Refused
from rules.screen import Screen
from rules.stats import Stats


def _must(holds: object, damage: str, **places: object) -> None:
    if not holds:
        raise Refusal("{}", say(damage, **places))


def check(game: Game, screen: Screen, now: float) -> None:
    fight = game.fight
    _must(fight.system in CHARTS, N_("It is damaged: its system is unknown."))
    _must(
        fight.state in {s.name for s in CHARTS[fight.system].states},
        N_("It is damaged: its state is unknown."),
    )
    _must(
        len(fight.title) <= limits.TITLE,
        N_("It is damaged: a title has at most {most} characters."),
        most=limits.TITLE,
    )
    for name, value in (*fight.options.items(), *fight.pending.items()):
        _must(
            name in options.OPTIONS and settings.value(name, value) == value,
            N_("It is damaged: a setting."),
        )
    _must(
        options.makes_sense(fight, {}) and "system" not in fight.options,
        N_("It is damaged: its settings clash."),
    )
    for name in settings.WORDS:
        value = getattr(game.settings, name)
        _must(not value or settings.value(name, value) == value, N_("It is damaged: a setting."))
    for name in settings.TIMERS:
        _must(
            0 <= getattr(game.settings, name) <= times.LONGEST,
            N_("It is damaged: {setting} is out of range."),
            setting=name,
        )
    moments = (game.began, game.round_began, *game.returns.values())
    _must(
        all(0 <= at <= now + 2 * times.LONGEST for at in moments),
        N_("It is damaged: a time is out of range."),
    )
    _must(
        not re.search(rb"\d{10}", encode(fight))
        or all(abs(n) <= 10**9 for n in _numbers(msgspec.to_builtins(fight))),
        N_("It is damaged: a number is too big."),
    )
    _must(len(game.round_lengths) <= 100, N_("It is damaged: too many round lengths."))
    _check_creatures(fight)
    _check_round(fight, set(game.returns))
    _check_hidden(screen)
    _check_effects(fight, screen)
    _check_stats(fight, screen)


def _check_hidden(screen: Screen) -> None:
    _must(len(screen.hidden) <= limits.COMBATANTS, N_("It is damaged: too many hidden foes."))
    leaders: dict[int, Creature] = {}
    for id, foe in screen.hidden.items():
        _check_sheet(foe)
        alike = Foes.like(foe) == Foes.like(leaders.setdefault(foe.group, foe), kind=foe.kind)
        is_plain = foe.life in (Life.WELL, Life.DEAD) and not (foe.gone or foe.away or foe.timer)
        in_range = -limits.RESULT < id == foe.id < 0 and 0 <= foe.number <= limits.NUMBER
        _must(
            alike and is_plain and in_range and foe.side is Side.FOES,
            N_("It is damaged: a hidden foe."),
        )


def _check_effects(fight: Fight, screen: Screen) -> None:
    borne: dict[int, list[Effect]] = {}
    for effect in fight.effects:
        borne.setdefault(effect.bearer, []).append(effect)
    unseen = [(foe, effect) for foe, held in screen.effects.items() for effect in held]
    _must(
        all(foe == effect.bearer and foe in screen.hidden for foe, effect in unseen)
        and len(unseen) <= limits.EFFECTS
        and all(
            sum(len(effect.modifiers) for effect in held) <= limits.MODIFIERS
            for held in (*borne.values(), *screen.effects.values())
        ),
        N_("It is damaged: an effect."),
    )


def _check_stats(fight: Fight, screen: Screen) -> None:
    foes = [c for c in (*fight.creatures, *screen.hidden.values()) if c.side is Side.FOES]
    _must(
        screen.foes.keys() <= {foe.id for foe in foes},
        N_("It is damaged: it tells of someone who is not there."),
    )
    _must(
        all(foe.stats == Stats(damage=foe.stats.damage) for foe in foes),
        N_("It is damaged: a foe."),
    )
    _must(not arsenal.is_overfull(fight, screen), N_("It is damaged: an attack."))
    for side in Side:
        counting.check_room(fight, screen, side)
    for creature in (*fight.creatures, *screen.hidden.values()):
        names = [counter.name for counter in screen.stats(creature).counters]
        _must(
            len({key for name in names for key in confusables.keys(name)}) == 2 * len(names)
            and all(tokens.is_a_name(name) and name == tokens.tidy(name) for name in names),
            N_("It is damaged: a counter."),
        )


def _check_creatures(fight: Fight) -> None:
    roster.make_room(fight, 0, Role.PC)
    _must(len(fight.last_of_kind) <= limits.KINDS, N_("It is damaged: too many kinds of foe."))
    ids = [c.id for c in fight.creatures]
    _must(
        len(set(ids)) == len(ids) and all(0 < i <= fight.last_id for i in ids),
        N_("It is damaged: creatures’ ids."),
    )
    names = [c.name for c in fight.present()]
    for key in (tokens.fold, confusables.skeleton):
        _must(
            len(set(map(key, names))) == len(names),
            N_("It is damaged: two creatures share a name."),
        )
    _must(
        min(fight.last_of_kind.values(), default=0) >= 0,
        N_("It is damaged: a count is below zero."),
    )
    leaders: dict[int, Creature] = {}
    for c in fight.creatures:
        _check_sheet(c)
        leader = leaders.setdefault(c.group, c)
        _must(
            0 < c.group <= fight.last_id and (c.role, c.turns) == (leader.role, leader.turns),
            N_("It is damaged: a group."),
        )
        _must(
            abs(c.proficiency) <= limits.NUMBER and (c.timer or 0) >= 0,
            N_("It is damaged: a creature."),
        )
        if c.side is Side.PARTY:
            _must(
                (c.group, c.turns, c.at_once, c.number) == (c.id, 1, 1, 0),
                N_("It is damaged: one of the party."),
            )
        else:
            _must(
                0 <= c.number <= fight.last_of_kind.get(c.kind, 0),
                N_("It is damaged: a foe."),
            )


def _check_sheet(one: Creature) -> None:
    _must(
        1 <= one.turns <= limits.TURNS,
        N_("It is damaged: turns goes from 1 to {most}."),
        most=limits.TURNS,
    )
    _must(
        one.at is None or (abs(one.at) <= limits.NUMBER and one.turns == 1),
        N_("It is damaged: a creature."),
    )
    _must(
        1 <= one.at_once <= limits.COMBATANTS and abs(one.modifier) <= limits.NUMBER,
        N_("It is damaged: a creature."),
    )


def _check_round(fight: Fight, also_named: set[int]) -> None:
    now = fight.current_round
    acting = [i for turn in now.open_turns for i in turn.who]
    _must(
        min(fight.round, fight.turns, now.turns) >= 0,
        N_("It is damaged: a count is below zero."),
    )
    _must(
        all(0 < i <= fight.last_id for i in also_named),
        N_("It is damaged: it tells of someone who is not there."),
    )
    named = [*now.rolls, *now.acted, *now.spent, *now.begun]
    named += [who for memory in fight.memory.values() for who in memory.creatures()]
    named += [*acting, *(effect.bearer for effect in fight.effects)]
    _must(
        {c.id for c in fight.creatures} >= set(named),
        N_("It is damaged: it tells of someone who is not there."),
    )
    one_at_a_time = len(now.open_turns) == runner.expects(fight, Trigger.DONE)
    is_whole = (now.acting or not now.beside) and len(set(acting)) == len(acting)
    _must(
        is_whole and (one_at_a_time or runner.wait(fight).side_by_side),
        N_("It is damaged: who is acting."),
    )
    _must(all(turn.who for turn in now.open_turns), N_("It is damaged: who is acting."))
    for held in (*fight.numbers.values(), *(roll.totals for roll in now.rolls.values())):
        _must(1 <= len(held) <= 2, N_("It is damaged: an entry’s numbers."))
    _must(all(len(roll.dice) <= 2 for roll in now.rolls.values()), N_("It is damaged: a roll."))
    _must(all(len(run) <= 50 for run in fight.rolloffs.values()), N_("It is damaged: a roll-off."))
    _must(
        len(fight.effects) <= limits.EFFECTS,
        N_("It is damaged: more than {most} effects."),
        most=limits.EFFECTS,
    )


def _numbers(value: object) -> list[int]:
    if isinstance(value, dict | list | tuple):
        parts = value.values() if isinstance(value, dict) else value
        return [n for part in parts for n in _numbers(part)]
    return [value] if isinstance(value, int) else []


def rehearse(original: Fight) -> None:
    """Play a copy on a little, since fields can each be sound and still not fit together."""
    fight = deepcopy(original)
    try:
        runner.settle(fight)
        # A horde's every move is dear, so it gets fewer.
        moves = min(12, 1 + 1000 // work.of_a_look(fight))
        for _ in range(0 if runner.phase(fight) is Phase.OVER else moves):
            view = Public(fight, {}, [])
            card_layout.parts(view)
            choices.offered(view)
            if fight.standing():
                runner.fire(fight, *runner.way_on(fight))
    except (Refused, LookupError, ValueError, RuntimeError, StopIteration, ArithmeticError):
        raise Refusal(
            "I cannot import that file: its parts do not make a playable fight."
        ) from None
