"""Joining, leaving and handing over characters."""

from itertools import count

from msgspec.structs import replace

from bot.engine import catalog
from bot.engine.catalog import LaterLines, Theme, Trait, Where
from bot.engine.events import CameBack
from bot.engine.menus import open_menus
from bot.engine.play import throws
from bot.engine.scene import Scene
from bot.engine.then import Open, Then
from bot.engine.who import naming, people, register, rights
from bot.features.roster.reading import sheets
from bot.features.roster.reading.sheets import Character
from bot.text import confusables, sentences, tokens, traits, who
from bot.text.blocks.model import Block
from bot.text.confusables import loose
from bot.text.names import name as a_name
from bot.text.phrases import names
from bot.text.spans import N_, Refusal, phrase, say
from bot.text.spans import join as join_lines
from bot.text.tokens import fold
from bot.views import blocks, stats
from bot.views import roster as roster_view
from bot.views.rights import By
from fsm import runner
from fsm.chart import Phase
from rules import arsenal, counting, entries, harm, limits, roster
from rules.creatures import Creature, Life, Role, Side


@catalog.command(
    "join [name] [+N] [dex=+N prof=+N] [adv|dis|normal] [hp=N] [ac=N] [saves dex+N] [resist=fire]",
    "Add or update your character: Mira +3",
    "A bare +N is the whole modifier. You may have several characters, but after setup only the "
    "GM adds further ones.",
    by=By.ANYONE,
    listed=(Theme.FIRST, 20),
    traits=Trait.BRINGS_BACK,
    later_lines=LaterLines.READ,
    where=Where.PLAYERS_IN_THE_GROUP,
    for_a_habit=N_("Here you join as in `/join Mira +3`."),
)
def join(scene: Scene, text: str) -> Then:
    if not scene.table.fights:
        raise Refusal("There is no fight to join yet. The GM opens one with /fight.")
    characters = sheets.characters(naming.by_name(scene, text))
    questions = [enter(scene, character, Role.PC) for character in characters]
    return next(filter(None, questions), None)


@catalog.command(
    "ally name [+N] [hp=N] [ac=N] [saves dex+N] [resist=fire]",
    "Add a hireling or a summons",
    by=By.GM,
    where=Where.IN_A_FIGHT,
    listed=(Theme.TOOLS, 80),
    later_lines=LaterLines.READ,
)
def ally(scene: Scene, text: str) -> None:
    for character in sheets.characters(text):
        if not character.name:
            raise Refusal("Name them, as in `/ally Wolf`.")
        enter(scene, character, Role.ALLY)


@catalog.command(
    "rename who: name",
    "Change a name and nothing else",
    by=By.OWNER,
    listed=(Theme.CORE, 90),
    later_lines=LaterLines.DOUBTED,
)
def rename(scene: Scene, text: str) -> None:
    old, new = tokens.at_colon(text)
    if not new:
        old, new = "", old
        if not new or any(
            f"{loose(new)} ".startswith(f"{loose(c.kind)} ") for c in scene.fight.present()
        ):
            raise Refusal("Put a colon between the names, as in `/rename Mira: Mirabel`.")
    name = a_name(new)
    sentences.must_be_a_name(new)
    if old:
        renamed = [c for pick in naming.picks(scene, old) for c in pick.creatures]
        rights.must_control(scene, renamed)
    else:
        renamed = naming.mine(scene, "", "/rename {}: …")
    whole_kind = renamed == [c for c in scene.fight.present() if c.kind == renamed[0].kind]
    if len(renamed) > 1 and not whole_kind:
        raise Refusal("Rename one creature, or one whole kind.")
    naming.must_be_free(scene, name, but=renamed)
    was = names(renamed)
    others = register.Register(scene.fight, but=renamed)
    roster.rename(scene.fight, renamed, name)
    others.enter(renamed)
    scene.note(say("✏️ {} → {}", was, names(renamed)), corrects=True)


@catalog.command(
    "give who user", "Hand a character to another player", by=By.OWNER, listed=(Theme.TOOLS, 90)
)
def give(scene: Scene, text: str) -> None:
    named, person = naming.person(scene, text)
    given = naming.mine(scene, named, "/give {} @them")
    if any(c.side is Side.FOES for c in given):
        raise Refusal("Foes stay with the GM. For one that a player runs, add an /ally.")
    people.meet(scene.table, person)
    for member in given:
        member.stand_in = False
        roster.hand_over(scene.fight, member, person.id)
    scene.tell(
        say("🤝 {player} now plays {who}.", player=scene.table.name_of(person.id), who=names(given))
    )


def enter(scene: Scene, character: Character, role: Role) -> Then:
    member = _namesake(scene, character.name) or (
        _own(scene, character) if role is Role.PC else None
    )
    returns = member is not None and member.gone
    arrives = member is None or returns
    if member is None:
        name = character.name or _stand_in_name(scene)
        naming.must_be_free(scene, name, but=[])
        member = roster.add_to_party(
            scene.fight, name, role, scene.user if role is Role.PC else None
        )
        member.stand_in = not character.name
    elif member.gone:
        absence = scene.table.game.absences.get(member.id)
        if absence and absence.barred and not scene.is_gm:
            raise Refusal(
                "The GM took {who} out of the fight, so only the GM can undo that.", who=member.name
            )
        roster.bring_back(scene.fight, member)
    before, traits_before = _sheet(member), stats.traits(member.stats)
    if character.name:
        member.stand_in = False
        if loose(member.kind) != loose(character.name):
            naming.must_be_free(scene, character.name, but=[member])
            member.kind = character.name
    _fill_in(scene, member, character)
    if arrives:
        scene.note(say("🙋 {who} joins.", who=_sheet(member)))
    elif _sheet(member) != before:
        scene.note(say("✏️ Now {who}.", who=_sheet(member)), corrects=True)
    elif stats.traits(member.stats) == traits_before:
        scene.reply(say("{who} is already in.", who=_sheet(member)))
    if (known := stats.traits(member.stats)) != traits_before:
        # No card shows them.
        scene.tell(say("🛡 {}: {}", member.name, " · ".join(known) or phrase("none")))
    if returns:
        scene.record(CameBack([member]))
    named_just_now = open_menus.is_for_a_menu(scene.input) and len(rights.own_party(scene)) == 1
    if role is Role.PC and character.modifier is None and (member.stand_in or named_just_now):
        return Open("modifier")
    return None


def _sheet(member: Creature) -> str:
    return roster_view.sheet([member]) + roster_view.condition(member)


def _namesake(scene: Scene, name: str) -> Creature | None:
    alike = [
        c
        for c in scene.fight.creatures
        if c.side is Side.PARTY and loose(c.kind) == loose(name) and (c.owner or not c.gone)
    ]
    member = min(alike, key=lambda c: fold(c.kind) != fold(name), default=None)
    if member and not scene.is_gm and not rights.owns(scene, member):
        raise Refusal(
            "{who} is not yours. Pick another name, or ask the GM to /give.", who=member.name
        )
    return member


def _own(scene: Scene, character: Character) -> Creature | None:
    """The speaker's character that this /join is about, unless it adds another."""
    fight = scene.fight
    theirs = [c for c in fight.creatures if c.owner == scene.user and c.role is Role.PC]
    present = [c for c in theirs if not c.gone]
    if stand_in := next((c for c in present if c.stand_in), None):
        return stand_in
    if not character.name and theirs:
        return who.only(present or theirs[-1:], "/join {}")
    in_play = runner.phase(fight) not in (Phase.OVER, Phase.SETUP) and scene.user in fight.players
    if theirs and not present and not scene.is_gm and (in_play or theirs[-1].life is Life.WELL):
        # Under a new name too, or leaving would buy another place, a second roll or a second turn.
        return theirs[-1]
    if scene.is_gm or not in_play:
        return None
    raise Refusal(
        "Once the fight has begun, only the GM adds a further character, and hands it over with "
        "/give. To change a name, /rename."
    )


def _stand_in_name(scene: Scene) -> str:
    taken = {
        key for c in scene.fight.creatures for n in (c.kind, c.name) for key in confusables.keys(n)
    }
    name = scene.table.name_of(scene.user)
    name = name if tokens.is_a_name(name) else phrase("Player {name}", name=name)[: limits.NAME - 5]
    numbered = (name if n == 1 else f"{name} ({n})" for n in count(1))
    return next(free for free in numbered if taken.isdisjoint(confusables.keys(free)))


def _fill_in(scene: Scene, member: Creature, character: Character) -> None:
    if character.modifier is not None:
        entries.set_modifier(scene.fight, member, character.modifier)
    if character.proficiency is not None:
        member.proficiency = character.proficiency
    if character.edge is not None:
        member.edge = character.edge
    if character.block:
        _take_on(scene, member, character.block)
    member.stats = traits.applied(character.traits, member.stats)
    if character.ac is not None:
        scene.table.screen.update(member, ac=character.ac)
    if character.hp:
        most = throws.hit_points(scene, character.hp, member.name, Side.PARTY)
        harm.set_maximum(scene.fight, scene.table.screen, member, most)


def _take_on(scene: Scene, member: Creature, block: Block) -> None:
    """What play has done to them stays."""
    old, screen = member.stats, scene.table.screen
    counters = {c.name.casefold(): c for c in (*block.stats.counters, *old.counters)}
    member.stats = replace(
        block.stats,
        hp=old.hp,
        damage=old.damage,
        ac=old.ac,
        counters=tuple(counters.values()),
        spent=old.spent,
        saves=old.saves | block.stats.saves,
        attacks=old.attacks,
    )
    for attack in block.stats.attacks:
        if not arsenal.has_room(scene.fight, screen, member, attack):
            raise Refusal(
                "A creature has at most {most} actions, and {name} has more.",
                most=limits.ACTIONS,
                name=member.name,
            )
        arsenal.remember(scene.fight, screen, member, attack)
    counting.check_room(scene.fight, screen, Side.PARTY)
    if details := blocks.details(block):
        scene.reply(join_lines([say("📋 *{}*", member.name), *details]))
