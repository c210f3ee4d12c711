"""Prepared foes, and a whole table as a file."""

import re

import msgspec

from bot.chat import Want
from bot.engine import catalog, migration
from bot.engine.catalog import LaterLines, Theme, Where
from bot.engine.menus.open_menus import Unsure
from bot.engine.page import Pick
from bot.engine.scene import Scene
from bot.engine.state import encode
from bot.engine.then import Run
from bot.engine.who.register import Register
from bot.features.roster import arrivals
from bot.text import confusables, phrases, tokens
from bot.text.keywords import Word
from bot.text.names import must_be_plain
from bot.text.spans import PRIVATE_CHAT, Refusal, example, phrase, say
from bot.text.tokens import did_you_mean, fold, tidy
from bot.text.vocabulary import means
from bot.views.rights import By
from rules import arsenal, limits
from rules.creatures import Creature, Foes, Life, Side
from rules.places import moving
from rules.places.map import Map, Spot
from rules.places.moving import LaidOut

SAVES = 50

_ABILITY = (
    "str|dex|con|int|wis|cha|strength|dexterity|constitution|intelligence|wisdom|charisma"
    "|fort|fortitude|ref|reflex|will|death"
    "|сил|сила|лов|ловкость|тел|телосложение|инт|интеллект|мдр|мудрость|хар|харизма"
    "|fue|fuerza|des|destreza|constitución|inteligencia|sab|sabiduría|car|carisma"
    "|stä|stärke|ges|geschick|geschicklichkeit|kon|konstitution|intelligenz|wei|weisheit"
)
# `/save Kobold dex`, as other bots take it, but not `/save Halls of Death`.
_SAVING_THROW = re.compile(
    rf"(?<!\S)(?<!\bof )(?:{_ABILITY})(?: (?:save|adv\w*|dis\w*|(?:dc ?|[-+])?\d+))*$"
    r"|^(?:str|dex|con|int|wis|cha) |(?<!\S)(?:dc ?\d|saving throw|vs\.? (?:poison|spell|breath))",
    re.I,
)


class Saved(msgspec.Struct, omit_defaults=True):
    format: int
    name: str
    foes: list[Foes] = msgspec.field(name="lots")
    map: Map | None = None
    # Where the party stood, by name.
    party: dict[str, Spot] = {}


class _Named(msgspec.Struct):
    name: str


@catalog.command(
    "save name",
    "Keep these foes, for any table of yours",
    by=By.GM,
    where=Where.IN_A_FIGHT,
    listed=(Theme.TOOLS, 140),
    later_lines=LaterLines.DOUBTED,
)
def save(scene: Scene, text: str) -> None:
    text, is_sure = _less_yes(text)
    name, saves = _name(text, "save"), scene.need(Want.SAVES)
    if _SAVING_THROW.search(tokens.mask_quotes(text)):
        why = say(
            "Is that a saving throw? Roll it as in `/roll d20+2`. /save keeps the foes for "
            "another day: {example}.",
            example=example(f'save "{name}"'),
        )
        raise Unsure(why, Pick(phrase("💾 Save the foes"), Run("save", f'"{name}"')))
    must_be_plain(tidy(text))
    visible = _as_described(scene, scene.fight.present(Side.FOES))
    hidden = _as_described(scene, scene.table.screen.lurking())
    if not visible and not scene.fight.map and not (hidden and scene.input.private):
        raise Refusal("There are no foes in sight to save. Add some with /foe or /minions.")
    if fold(name) in saves and not is_sure:
        why = say(
            "You already have “{name}”, and /undo would not bring it back. Choose another name, "
            "or replace it with {example}.",
            name=_find(scene, name).name,
            example=example(f'save "{name}" yes'),
        )
        raise Unsure(
            why, Pick(phrase("💾 Replace it"), Run("save", f'"{name}" yes'), style="danger")
        )
    if fold(name) not in saves and len(saves) >= SAVES:
        raise Refusal("You can keep {most} encounters. /unsave one first.", most=SAVES)
    party = {c.name: c.place for c in scene.fight.present(Side.PARTY) if c.place}
    scene.outcome.saves[fold(name)] = msgspec.json.encode(
        Saved(migration.FORMAT, name, visible + hidden, scene.fight.map, party)
    )
    if fold(name) in saves:
        saved = say("💾 Saved “{name}”, in place of the old one.", name=name)
    else:
        saved = say("💾 Saved “{name}”.", name=name)
    if scene.fight.map and scene.fight.map.backdrop:
        saved = say("{} {}", saved, say("The map’s picture stays with this table."))
    scene.reply(say("{} {}", saved, say("/load brings these foes to any table of yours.")))


@catalog.command(
    "load name",
    "Add saved foes",
    "In private, with no name, lists them.",
    by=By.GM,
    where=Where.IN_A_FIGHT,
    listed=(Theme.TOOLS, 150),
)
def load(scene: Scene, text: str) -> None:
    if not tidy(text) and scene.input.private:
        scene.reply(say("Your encounters: {names}.", names=_listing(scene)))
        return
    saved = _find(scene, _name(text, "load"))
    if not scene.input.private:
        scene.tell(say("📂 The GM loads “{name}”.", name=saved.name), live=False)
    if saved.map:
        _unroll_the_map(scene, saved)
    register = Register(scene.fight, lurking=scene.table.screen.lurking())
    for some in saved.foes:
        arrivals.bring_on(scene, some, register)


@catalog.command("unsave name", "Drop a saved encounter", by=By.GM, listed=(Theme.TOOLS, 160))
def unsave(scene: Scene, text: str) -> None:
    text, is_sure = _less_yes(text)
    saved = _find(scene, name := _name(text, "unsave"))
    # A name typed in full is meant. A tap may be a slip, and a likeness is our guess.
    if not is_sure and (scene.tapped or fold(name) != fold(saved.name)):
        sure = f'"{saved.name}" yes'
        why = say(
            "Drop “{name}” for good? /undo would not bring it back. If so, {example}.",
            name=saved.name,
            example=example(f"unsave {sure}"),
        )
        raise Unsure(why, Pick(phrase("🗑 Drop it"), Run("unsave", sure), style="danger"))
    scene.outcome.saves[fold(saved.name)] = None
    scene.reply(say("🗑 “{name}” is no longer saved.", name=saved.name))


def _unroll_the_map(scene: Scene, saved: Saved) -> None:
    """A fight that has a map keeps it: reinforcements must not redraw the field."""
    fight = scene.fight
    if not fight.map:
        moving.lay_out(fight, scene.table.screen, saved.map)
        for member in fight.present(Side.PARTY):
            member.place = saved.party.get(member.name)
        scene.note(say("🗺 The saved map is laid out."))
        scene.record(LaidOut())
    else:
        scene.record(LaidOut(unseen=all(some.hidden for some in saved.foes)))


def _as_described(scene: Scene, among: list[Creature]) -> list[Foes]:
    """The living foes, back at full strength."""
    screen = scene.table.screen
    lots: dict[tuple[object, ...], list[Creature]] = {}
    for foe in (c for c in among if c.life is not Life.DEAD):
        stats = screen.stats(foe)
        alike = foe.group, Foes.like(foe, stats=None), not stats.hp, encode(stats.rested())
        lots.setdefault(alike, []).append(foe)
    saved = []
    for lot in lots.values():
        attacks = tuple(arsenal.known(scene.fight, screen, lot[0]))[-limits.ACTIONS :]
        stats = msgspec.structs.replace(screen.stats(lot[0]).rested(), attacks=attacks)
        hp = tuple(points.most for foe in lot if (points := screen.stats(foe).hp))
        places = tuple(foe.place for foe in lot) if scene.fight.map else ()
        saved.append(Foes.like(lot[0], count=len(lot), hp=hp, stats=stats, places=places))
    return saved


def _less_yes(text: str) -> tuple[str, bool]:
    """`"Crypt" yes`. Without the quotes, the word is part of the name."""
    name, _, last = tidy(text).rpartition(" ")
    is_sure = name != tokens.unquote(name) and means(last, Word.YES)
    return name if is_sure else tidy(text), is_sure


def _name(text: str, verb: str) -> str:
    if not tidy(text):
        like = example(" ".join([verb, phrase("Crypt")]))
        raise Refusal("Give the encounter’s name, as in {example}.", example=like)
    return tokens.name(text)


def _find(scene: Scene, name: str) -> Saved:
    saves = scene.need(Want.SAVES)
    alike = [key for key in saves if confusables.loose(key) == confusables.loose(name)]
    if key := fold(name) if fold(name) in saves else alike[0] if len(alike) == 1 else "":
        return _opened(saves[key])
    if not scene.input.private:
        raise Refusal(
            "You have nothing saved as “{name}”. /load in {chat} lists yours.",
            name=name,
            chat=PRIVATE_CHAT,
        )
    hint = did_you_mean(name, saves)
    raise Refusal(
        "You have nothing saved as “{name}”.{hint} Yours: {names}.",
        name=name,
        hint=hint,
        names=_listing(scene),
    )


def _opened(saved: bytes) -> Saved:
    try:
        return msgspec.json.decode(migration.save(saved), type=Saved)
    except migration.Newer:
        raise Refusal("A newer whosup saved that encounter, so I cannot read it.") from None


def names(saves: dict[str, bytes]) -> list[str]:
    return sorted(msgspec.json.decode(saved, type=_Named).name for saved in saves.values())


def _listing(scene: Scene) -> str:
    return phrases.listing(names(scene.need(Want.SAVES)), most=SAVES) or phrase("none yet")
