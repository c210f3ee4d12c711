"""/react: setting a creature's reactions, and ending them."""

from contextlib import suppress

from msgspec.structs import replace

from bot.engine import catalog
from bot.engine.catalog import Theme
from bot.engine.events import SecretHandled
from bot.engine.input.secrets import is_the_party, words_in
from bot.engine.scene import Scene
from bot.engine.who import naming, rights
from bot.features.reactions import reading, wording
from bot.text import phrases, who
from bot.text.confusables import loose
from bot.text.spans import PRIVATE_CHAT, Refusal, Text, example, join, say
from bot.text.tokens import at_colon, tidy
from bot.views.rights import By
from rules import arsenal, limits, reactions
from rules.creatures import Creature, Side
from rules.stats import Reaction


def _secrets(scene: Scene, text: str) -> set[str]:
    named, rest = _who_and_what(scene, text)
    if is_the_party(scene, named) or reading.to_end(rest) == "":
        return set()
    return words_in(rest) - {"ac", "half", "uses", "off"}


@catalog.command(
    "react [who:] name [+5 ac | half] [uses counter] | off",
    "Have me use a reaction for you",
    "`/react Shield +5 ac uses Slots` is used when it turns a hit into a miss, and holds until "
    "your next turn. `/react Dodge half` halves a hit’s damage. `/react sword` makes that attack "
    "when an enemy leaves the cells beside you. I use the first that helps, one "
    "between turns. Given in private, they stay private until used.",
    by=By.OWNER,
    listed=(Theme.PACE, 15),
    secrets=_secrets,
)
def react(scene: Scene, text: str) -> None:
    named, rest = _who_and_what(scene, text)
    if not rest:
        _show(scene, named)
        return
    unwanted, screen = reading.to_end(rest), scene.table.screen
    creatures = _meant(scene, named, all_own=unwanted is not None)
    new = reading.read(rest) if unwanted is None else None
    is_overheard = not scene.input.private and any(c.side is Side.FOES for c in creatures)
    for creature in creatures:
        own = reactions.of(screen, creature)
        if new:
            new = _by_its_attack(scene, creature, new) if new.attack else new
            own = _with(own, _by_its_counter(scene, creature, new))
        else:
            own = tuple(one for one in own if unwanted and loose(one.name) != loose(unwanted))
        reactions.put(screen, creature, own)
    if not scene.input.private:
        # Whether or not that changed anything, or an undo would tell.
        scene.record(SecretHandled())
    if is_overheard:
        scene.reply(say("🔒 Noted."))
    else:
        scene.reply(_news(scene, creatures, new, unwanted))


def _who_and_what(scene: Scene, text: str) -> tuple[str, str]:
    """In `Shield: +5 ac` the colon follows no one's name; `Ogre Parry +2 ac` lacks its own."""
    head, rest = at_colon(text)
    if rest:
        with suppress(who.Unknown):
            naming.picks(scene, head, hidden=True)
            return head, tidy(rest)
        with suppress(Refusal):
            if not reading.read(rest).attack:
                return head, tidy(rest)
    words = tidy(text).rstrip(":").split(" ")
    for cut in range(min(len(words), limits.NAME // 2), 0, -1):
        if naming.is_a_name(scene, " ".join(words[:cut])):
            cut += "".join(words[cut : cut + 1]).replace("-", "").isdecimal()
            return " ".join(words[:cut]), " ".join(words[cut:])
    return "", tidy(text)


def _meant(scene: Scene, named: str, all_own: bool) -> list[Creature]:
    """A kind's name means all of it."""
    if named:
        found = [c for pick in naming.picks(scene, named, hidden=True) for c in pick.creatures]
        rights.must_control(scene, found)
        return found
    if scene.is_gm and not rights.own_party(scene):
        raise Refusal("Say who, as in {example}.", example=say("`/react Ogre: Parry +2 ac`"))
    return naming.mine(scene, "", "/react {}: Shield +5 ac", all_own=all_own)


def _with(own: tuple[Reaction, ...], new: Reaction) -> tuple[Reaction, ...]:
    """One of the same name is replaced, and keeps its place."""
    named = {loose(one.name): one for one in (*own, new)}
    if len(named) > limits.REACTIONS:
        raise Refusal(
            "Anyone has at most {most} reactions. `/react off` ends them.", most=limits.REACTIONS
        )
    return tuple(named.values())


def _by_its_attack(scene: Scene, creature: Creature, reaction: Reaction) -> Reaction:
    """In the group, only an attack that the group has seen: a refusal would tell of the others."""
    fight, screen, typed = scene.fight, scene.table.screen, loose(reaction.name)
    known = arsenal.known(fight, screen, creature)
    known = known if scene.behind_the_screen else arsenal.shown(fight, creature)
    fitting = [attack for attack in known if loose(attack.name) == typed]
    fitting = fitting or [attack for attack in known if loose(attack.name).startswith(typed)]
    if len(fitting) == 1 and not fitting[0].routine:
        return replace(reaction, name=fitting[0].name)
    why = [reading.unreadable().text]
    if names := [attack.name for attack in known if not attack.routine]:
        why.append(say("Or name one attack: {names}.", names=phrases.either(names)))
    elif fight.map:
        why.append(say("An attack must be remembered first, as by `/hit: sword +5 1d8+3`."))
    if creature.side is Side.FOES and not scene.input.private:
        why.append(say("Name a secret attack in {chat}.", chat=PRIVATE_CHAT))
    raise Refusal("{}", join(why, " "))


def _by_its_counter(scene: Scene, creature: Creature, reaction: Reaction) -> Reaction:
    """`uses slot` means the counter Slots."""
    names = [counter.name for counter in scene.table.screen.stats(creature).counters]
    typed = loose(reaction.uses or "")
    fitting = [name for name in names if loose(name) == typed]
    fitting = fitting or [name for name in names if typed and loose(name).startswith(typed)]
    return replace(reaction, uses=fitting[0]) if len(fitting) == 1 else reaction


def _news(
    scene: Scene, creatures: list[Creature], new: Reaction | None, unwanted: str | None
) -> Text:
    """In the group it repeats only what was typed there."""
    names, screen, first = phrases.names(creatures), scene.table.screen, creatures[0]
    may_read = scene.input.private and all(rights.owns(scene, c) for c in creatures)
    listing = wording.listing(screen, creatures) if may_read else []
    if not new:
        if unwanted:
            return join([say("🛡 {who}: no more {name}.", who=names, name=unwanted), *listing])
        return say("🛡 {who}: no reactions now.", who=names)
    lines = listing or [say("🛡 {who}: I will use {name} when it helps.", who=names, name=new.name)]
    if new.attack and not (scene.fight.map and scene.fight.map.grid):
        lines.append(say("It is made when an enemy moves away, so it needs a /map with a grid."))
    if not new.attack and screen.stats(first).ac is None:
        typed = example(f"hp {first.name} ac=15")
        lines.append(
            say("I can tell a hit only once I have the AC, as in {example}.", example=typed)
        )
    if not reactions.can_pay(screen, first, _by_its_counter(scene, first, new)):
        typed = example(f"count {first.name}: {new.uses} 3")
        lines.append(say("There is none of that to spend, until {example}.", example=typed))
    return join(lines)


def _show(scene: Scene, named: str) -> None:
    how = say("`/react Shield +5 ac` or `/react Dodge half` has me react for you when you are hit.")
    if not scene.input.private:
        scene.reply(join([how, say("/status in {chat} lists yours.", chat=PRIVATE_CHAT)], " "))
        return
    everyone = [*scene.fight.present(), *naming.lurking(scene)]
    own = [c for c in (_meant(scene, named, True) if named else everyone) if rights.owns(scene, c)]
    scene.reply(join(wording.listing(scene.table.screen, own) or [how]))
