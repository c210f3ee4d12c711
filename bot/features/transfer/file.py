"""A table as a file. It holds no seed and no people, and nothing in one is trusted."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.chat import IMPORT_BYTES
from bot.engine import migration
from bot.engine.migration import FORMAT
from bot.engine.state import Game, Table, encode
from bot.features.transfer import checks, orders
from bot.text import confusables, tokens
from bot.text.attacks import as_if_typed
from bot.text.spans import Refusal, clip
from rules import limits, roster
from rules.creatures import Side
from rules.fight import Fight
from rules.places import moving
from rules.places.map import Map
from rules.screen import Declaration, Screen
from rules.stats import Reaction, Stats


class Export(Struct):
    format: int
    game: Game
    screen: Screen
    orders: list[Declaration] = []


def export(table: Table) -> str:
    game = msgspec.json.decode(encode(table.game), type=Game)
    game.settings.language = game.settings.language or table.opened_in
    _strip(game)
    screen = _secrets(msgspec.json.decode(encode(table.screen), type=Screen))
    file = Export(FORMAT, game, screen, orders.written(table))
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
    screen = _secrets(file.screen)
    try:
        _read_as_if_typed(file.game.fight, screen)
        _read_the_map(file.game.fight, screen)
        checks.check(file.game, screen, now)
        roster.give_keys(file.game.fight.creatures, among=[])
        screen.declared = dict(enumerate(orders.read(file.orders, file.game.fight)))
    except Refusal as why:
        raise Refusal("I cannot import that file. {why}", why=why.text) from None
    roster.give_keys(screen.lurking(), among=[], mark="hidden ")
    checks.rehearse(file.game.fight)
    return file.game, screen


def _strip(game: Game) -> None:
    fight = game.fight
    fight.seed, fight.players, fight.thrown = "", [], {}
    game.absences, game.detour = {}, None
    fight.map = fight.map and replace(fight.map, backdrop="")
    fight.rolled_with = {key: n for key, n in fight.rolled_with.items() if key in fight.numbers}
    for creature in fight.creatures:
        creature.owner, creature.stand_in, creature.key = None, False, ""


def _secrets(screen: Screen) -> Screen:
    """Less the declared turns and the counts of dice, which belong to people and to the seed."""
    for foe in screen.hidden.values():
        foe.key, foe.owner = "", None
    return Screen(
        foes=screen.foes,
        shared=screen.shared,
        hidden=screen.hidden,
        reactions=screen.reactions,
        effects=screen.effects,
    )


def _read_as_if_typed(fight: Fight, screen: Screen) -> None:
    fight.title = tokens.tidy(fight.title)
    fight.last_of_kind = {_name(kind): last for kind, last in fight.last_of_kind.items()}
    for creature in (*fight.creatures, *screen.hidden.values()):
        creature.kind, creature.stats = _name(creature.kind), _stats(creature.stats)
    party = {c.id for c in fight.creatures if c.side is Side.PARTY}
    screen.reactions = {
        who: tuple(map(_reaction, own)) for who, own in screen.reactions.items() if who in party
    }
    spellings: dict[str, str] = {}
    for effect in (*fight.effects, *(one for held in screen.effects.values() for one in held)):
        effect.name = spellings.setdefault(confusables.skeleton(effect.name), _name(effect.name))
    shown = {c.group: fight.shown_attacks.get(c.group) for c in fight.present(Side.FOES)}
    fight.shown_attacks = {g: tuple(map(as_if_typed, own)) for g, own in shown.items() if own}
    # Shelved afresh, since the keys of what is shared cannot be trusted either.
    screen.shared = {key: _stats(stats) for key, stats in screen.shared.items()}
    whole = {foe: screen.of_foe(foe) for foe in screen.foes}
    for foe, held in screen.foes.items():
        whole[foe] = whole[foe] if held.shared in screen.shared else _stats(held.own)
    screen.foes, screen.shared = {}, {}
    for foe, stats in whole.items():
        screen.shelve(foe, stats)


def _read_the_map(fight: Fight, screen: Screen) -> None:
    field = fight.map if fight.map != Map() else None
    names = [place.name for place in field.places] if field else []
    keys = {key for name in names for key in confusables.keys(name)}
    if len(keys) < 2 * len(names) or any(name != _name(name) for name in names):
        raise Refusal("It is damaged: a place.")
    moving.lay_out(fight, screen, field)
    trails = [(id, trail) for id, trail in fight.trails.items() if fight.find([id])]
    fight.trails = dict(trails[-limits.TRAILS :])


def _stats(stats: Stats) -> Stats:
    defences = tuple(replace(one, type=_name(one.type)) for one in stats.defences)
    attacks, conditions = map(as_if_typed, stats.attacks), map(_name, stats.immune_to)
    stats = replace(stats, reactions=tuple(map(_reaction, stats.reactions)))
    return replace(stats, defences=defences, attacks=tuple(attacks), immune_to=tuple(conditions))


def _reaction(one: Reaction) -> Reaction:
    return replace(one, name=_name(one.name), uses=one.uses and _name(one.uses))


def _name(text: str) -> str:
    return tokens.name(f'"{tokens.tidy(text)}"')
