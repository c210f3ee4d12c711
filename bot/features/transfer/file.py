"""A table as a file. It holds no seed and no people, and nothing in one is trusted."""

import re
from copy import deepcopy
from dataclasses import replace

import msgspec
from msgspec import Struct

from bot.chat import IMPORT_BYTES
from bot.engine import attacks, counting, migration, settings, work
from bot.engine.cards import card_layout, choices
from bot.engine.migration import FORMAT
from bot.engine.state import Game, Table, encode
from bot.text import confusables, times, tokens
from bot.text.spans import N_, Refusal, clip, say
from bot.views.public import Public
from fsm import options, runner
from fsm.chart import Phase, Trigger
from fsm.charts import CHARTS
from rules import limits, roster
from rules.counters import Counters
from rules.creatures import Creature, Foes, HitPoints, Role, Side
from rules.fight import Fight
from rules.refusals import Refused
from rules.screen import Screen


class Export(Struct):
    format: int
    game: Game
    hidden: list[Foes]
    foe_hp: dict[int, HitPoints]
    foe_ac: dict[int, int] = {}
    foe_counters: dict[int, Counters] = {}
    foe_damage: dict[int, int] = {}


def export(table: Table) -> str:
    game = msgspec.json.decode(encode(table.game), type=Game)
    game.settings.language = game.settings.language or table.opened_in
    _strip(game)
    screen = table.screen
    held = {owner: tuple(counters.values()) for owner, counters in screen.counters.items()}
    hidden = list(screen.hidden.values())
    file = Export(FORMAT, game, hidden, screen.hp, screen.ac, held, screen.damage)
    return msgspec.json.format(encode(file), indent=1).decode() + "\n"


def read(data: bytes, now: float) -> tuple[Game, Screen]:
    if len(data) > IMPORT_BYTES:
        raise Refusal("An import is at most 1 MB.")
    try:
        text = data.decode("utf-8-sig")
        file = msgspec.json.decode(migration.export(text.encode()), type=Export, strict=False)
    except migration.Newer as newer:
        raise Refusal(
            "That file has format {theirs}, from a newer whosup. I read {ours}.",
            theirs=newer.format,
            ours=FORMAT,
        ) from None
    except UnicodeDecodeError:
        raise Refusal(
            "That file is not UTF-8 text. Save it as UTF-8, or export it again."
        ) from None
    except (migration.Unreadable, msgspec.DecodeError, RecursionError) as error:
        raise Refusal(
            "That is not a whole whosup export: {fault}.",
            fault=clip(str(error.__cause__ or error), 150),
        ) from None
    _strip(file.game)
    try:
        _read_the_names(file)
        _check(file, now)
        screen = Screen(dict(enumerate(file.hidden)), file.foe_hp, ac=file.foe_ac)
        screen.damage = file.foe_damage
        _take_the_counters(file, screen)
    except Refusal as why:
        raise Refusal("I cannot import that file. {why}", why=why.text) from None
    roster.give_keys(file.game.fight.creatures, among=[])
    _rehearse(file.game.fight)
    return file.game, screen


def _strip(game: Game) -> None:
    fight = game.fight
    fight.seed, fight.players, fight.dice_names, game.thrown = "", [], {}, {}
    game.absences, game.detour = {}, None
    fight.rolled_with = {key: n for key, n in fight.rolled_with.items() if key in fight.numbers}
    for creature in fight.creatures:
        creature.owner, creature.stand_in, creature.key = None, False, ""


def _read_the_names(file: Export) -> None:
    """As if they had been typed."""

    def name(text: str) -> str:
        return tokens.name(f'"{tokens.tidy(text)}"')

    fight = file.game.fight
    fight.title = tokens.tidy(fight.title)
    fight.last_of_kind = {name(kind): last for kind, last in fight.last_of_kind.items()}
    file.hidden = [replace(foes, kind=name(foes.kind)) for foes in file.hidden]
    for creature in fight.creatures:
        creature.kind = name(creature.kind)
    spellings: dict[str, str] = {}
    for effect in fight.effects:
        effect.name = spellings.setdefault(confusables.skeleton(effect.name), name(effect.name))


def _must(holds: object, damage: str, **places: object) -> None:
    if not holds:
        raise Refusal("{}", say(damage, **places))


def _check(file: Export, now: float) -> None:
    game, fight = file.game, file.game.fight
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
    _must(
        attacks.from_a_file(game) and not any(f.attacks for f in file.hidden),
        N_("It is damaged: an attack."),
    )
    _check_round(fight, {*game.returns, *file.foe_hp, *file.foe_ac, *file.foe_damage})
    totals = (*file.foe_damage.values(), *(c.damage for c in fight.creatures))
    _must(all(0 <= n <= limits.NUMBER for n in totals), N_("It is damaged: hit points."))
    armour = [*file.foe_ac.values(), *(c.ac for c in fight.creatures), *(f.ac for f in file.hidden)]
    _must(all(0 <= (ac or 0) <= limits.AC for ac in armour), N_("It is damaged: an armour class."))
    _must(
        all(c.id not in file.foe_ac for c in fight.present(Side.PARTY)),
        N_("It is damaged: an armour class."),
    )
    _must(
        sum(foes.count for foes in file.hidden) <= limits.COMBATANTS,
        N_("It is damaged: too many hidden foes."),
    )
    for foes in file.hidden:
        _check_sheet(foes)
        _must(
            foes.hidden and foes.count > 0 and len(foes.hp) in (0, foes.count),
            N_("It is damaged: a hidden foe."),
        )
    for points in (
        *file.foe_hp.values(),
        *(c.hp for c in fight.creatures if c.hp),
        *(HitPoints(n, n) for foes in file.hidden for n in foes.hp),
    ):
        _must(
            0 <= points.now <= points.most and 0 < points.most <= limits.NUMBER,
            N_("It is damaged: hit points."),
        )
        _must(0 <= points.temp <= limits.NUMBER, N_("It is damaged: hit points."))


def _take_the_counters(file: Export, screen: Screen) -> None:
    creatures = file.game.fight.creatures
    foes = {c.id: c for c in creatures if c.side is Side.FOES}
    _must(foes.keys() >= file.foe_counters.keys(), N_("It is damaged: a counter."))
    _must(not any(c.counters for c in foes.values()), N_("It is damaged: a counter."))
    counting.check_room_in_the_party(creatures)
    for owner, held in file.foe_counters.items():
        counting.put(screen, foes[owner], held)
    counting.check_room_behind(screen)
    for held in (
        *file.foe_counters.values(),
        *(creature.counters for creature in creatures),
        *(lot.counters for lot in file.hidden),
    ):
        _must(counting.are_sound(held), N_("It is damaged: a counter."))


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
            _must(c.ac is None, N_("It is damaged: an armour class."))
            _must(
                not c.hp and 0 <= c.number <= fight.last_of_kind.get(c.kind, 0),
                N_("It is damaged: a foe."),
            )


def _check_sheet(one: Creature | Foes) -> None:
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


def _rehearse(original: Fight) -> None:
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
