"""Who a command is about: the creatures named, or the only ones that could be meant."""

import re
from collections.abc import Callable, Sequence

from bot.chat import Person, Want
from bot.engine.scene import Scene
from bot.engine.who import register, rights
from bot.engine.who.people import as_chosen
from bot.text import confusables, phrases, who
from bot.text.confusables import loose
from bot.text.keywords import Word
from bot.text.spans import Refusal, clip, say, say_n, unmarked
from bot.text.spans import example as example_of
from bot.text.tokens import at_colon, fold, tidy, unquote
from bot.text.vocabulary import means
from fsm import runner
from rules.creatures import Creature, Life, Side

Fits = Callable[[Creature], bool]
_TAPPED = re.compile(r"(?:#-?\d{1,12})+")


def picks(scene: Scene, text: str, hidden: bool = False) -> list[who.Pick]:
    """The GM's names reach hidden foes in private. A command refuses them unless `hidden`."""
    if tapped := _tapped(scene, text):
        found = [who.Pick(tapped)]
    elif unseen := lurking(scene):
        found = who.open_or_hidden(text, scene.fight.present(), unseen)
    else:
        return who.picks(text, scene.fight.present())
    if not hidden and any(c.hidden for pick in found for c in pick.creatures):
        raise who.Unknown("That names a foe who is still hidden. /reveal comes first.")
    return found


def lurking(scene: Scene) -> list[Creature]:
    """The hidden foes, if the speaker may know of them here."""
    screen = scene.table.screen
    return screen.lurking() if screen.hidden and scene.behind_the_screen else []


def anyone(
    scene: Scene, text: str, fits: Fits = lambda c: True, hidden: bool = False
) -> list[Creature]:
    """Those named, whoever plays them."""
    return who.settled(picks(scene, text, hidden), text, fits)


def named(
    scene: Scene, text: str, fits: Fits = lambda c: True, hidden: bool = False
) -> list[Creature]:
    """Those named, all of whom the speaker must control."""
    found = anyone(scene, text, fits, hidden)
    rights.must_control(scene, found)
    return found


def for_a_turn(scene: Scene, text: str) -> list[Creature]:
    """Those named, where a kind's name means the next of it to act."""
    found: list[Creature] = []
    for pick in picks(scene, text):
        if pick.is_a_kind:
            found.append(runner.next_of(scene.fight, pick.creatures))
        else:
            # A range may have dead in it.
            found += [c for c in pick.creatures if c.standing] or pick.creatures
    return list(dict.fromkeys(found))


def mine(
    scene: Scene,
    text: str,
    example: str,
    fits: Fits = lambda c: True,
    all_own: bool = False,
    hidden: bool = False,
) -> list[Creature]:
    """Those named; or with no name, the speaker's one character that fits."""
    if tidy(text):
        return named(scene, text, fits, hidden)
    own = rights.own_party(scene)
    if not own and not scene.is_gm:
        raise Refusal("You have no character here. /join adds one.")
    fitting = [c for c in own or scene.fight.present(Side.PARTY) if fits(c)]
    if own and (all_own or scene.tapped or not fitting):
        # If none fits, the rules will say why.
        return fitting or own[:1]
    if not fitting:
        like = example_of(example.removeprefix("/").replace("{}", "Mira"))
        raise Refusal("Say who, as in {example}.", example=like)
    return [who.only(fitting, example)]


def affected(
    scene: Scene, text: str, example: str, fits: Fits = lambda c: True, hidden: bool = False
) -> list[Creature]:
    """As `mine`, for what a trusted player may do to anyone."""
    if tidy(text) and rights.is_trusted(scene):
        return anyone(scene, text, fits, hidden)
    try:
        return mine(scene, text, example, fits, hidden=hidden)
    except rights.NotTheirs as refusal:
        if not rights.own_party(scene):
            raise
        raise Refusal(
            "{why} The GM can do that, and under trust=on so can you.", why=refusal.text
        ) from None


def is_a_name(scene: Scene, text: str) -> bool:
    """So that a name is never cut at a number or a colon of its own."""
    typed = loose(unquote(tidy(text)))
    everyone = scene.fight.present() + lurking(scene)
    return bool(typed) and any(loose(c.kind) == typed for c in everyone)


def who_and_rest(scene: Scene, text: str) -> tuple[str, str]:
    first, _, rest = text.partition("\n")
    has_a_colon = ":" in first or "：" in first
    return (
        (tidy(first), rest.strip()) if has_a_colon and is_a_name(scene, first) else at_colon(text)
    )


def must_be_unmarked(name: str) -> None:
    if unmarked(name) != name:
        raise Refusal("A name cannot begin with 🎲, 🎯, 💬 or │, since my own lines do.")


def must_be_free(scene: Scene, name: str, but: list[Creature]) -> None:
    must_be_unmarked(name)
    spared = set(but)
    kept = [c for c in scene.fight.creatures if (not c.gone or c.owner) and c not in spared]
    for other in dict.fromkeys(known for c in kept for known in (c.kind, c.name)):
        if confusables.alike(name, other):
            raise register.taken(other)


def person(scene: Scene, text: str) -> tuple[str, Person]:
    """The person that the text ends with, or that the message replies to; and what comes before."""
    text = tidy(text)
    for words_for_them, mentioned in scene.input.mentions:
        before, found, after = text.rpartition(tidy(words_for_them) or "\0")
        if found:
            return _less_to(f"{before} {after.lstrip(':')}"), mentioned
    if scene.input.replied_to and "@" not in text:
        return _less_to(text), scene.input.replied_to
    parts = text.split(" ")
    for cut in range(max(0, len(parts) - 4), len(parts)):
        if member := _member(scene, " ".join(parts[cut:])):
            return _less_to(" ".join(parts[:cut])), member
    if is_a_name(scene, text):
        raise Refusal("To whom? Mention them, or reply to a message of theirs.")
    if text and (stranger := scene.need(Want.PERSON, parts[-1])):
        return _less_to(" ".join(parts[:-1])), stranger
    if text:
        raise Refusal(
            "I do not know “{name}” here. "
            "Mention them, or send the command as a reply to a message of theirs.",
            name=clip(parts[-1], 40),
        )
    raise Refusal("Mention them, or send the command as a reply to a message of theirs.")


def _member(scene: Scene, text: str) -> Person | None:
    typed = fold(text)
    if means(typed, Word.ME):
        return scene.input.user
    people = [Person(user, m.name, m.handle) for user, m in scene.table.members.items()]
    found = [p for p in people if p.handle and fold(p.handle).lstrip("@") == typed.lstrip("@")]
    # Anyone can take any display name, so what looks like a handle is never matched to one.
    if not found and not typed.startswith("@"):
        found = [p for p in people if loose(text) in map(loose, (p.name, as_chosen(p.name)))]
    if len(found) > 1:
        raise Refusal(
            "{}",
            say_n(
                "{n} person here is called {name}. Mention the one you mean.",
                "{n} people here are called {name}. Mention the one you mean.",
                len(found),
                name=text,
            ),
        )
    return found[0] if found else None


def _less_to(text: str) -> str:
    return re.sub(r"(?:(?:^|\s)to|[:,])$", "", text.strip(), flags=re.I).strip()


def by_keys(scene: Scene, keys: Sequence[str]) -> list[Creature]:
    """Those of them who are still here."""
    if not keys:
        return []
    here = {c.key: c for c in (*scene.fight.present(), *lurking(scene))}
    return [here[key] for key in keys if key in here]


def as_tapped(creatures: list[Creature]) -> str:
    """What stands for exactly these in the text of a command that comes of a tap or a reply."""
    return "".join([f"#{c.id}" for c in creatures])


def _tapped(scene: Scene, text: str) -> list[Creature]:
    if not (scene.tapped or scene.input.is_an_answer) or not _TAPPED.fullmatch(text.strip()):
        return []
    ids = list(map(int, text.split("#")[1:]))
    if scene.behind_the_screen:
        return scene.table.screen.find(scene.fight, ids)
    return scene.fight.find(ids)


def by_name(scene: Scene, text: str) -> str:
    """With the name of a creature that was tapped, for a command that takes only names."""
    first, _, rest = text.partition(" ")
    return next((f'"{c.name}" {rest}' for c in _tapped(scene, first)), text)


def who_and_what(scene: Scene, text: str, like: str) -> tuple[str, str]:
    """With no colon, it is about the speaker's own character."""
    named, rest = at_colon(text)
    if rest:
        return named, rest
    starts_with_a_name = any(
        f"{loose(named)} ".startswith(f"{loose(c.kind)} ") for c in scene.fight.present()
    )
    if not named or starts_with_a_name or not rights.own_party(scene):
        raise Refusal("Put a colon between who and what, as in {example}.", example=say(like))
    return "", named


def living(named: list[Creature]) -> list[Creature]:
    if alive := [c for c in named if c.life is not Life.DEAD]:
        return alive
    dead = say_n("{who} is dead.", "{who} are dead.", len(named), who=phrases.names(named))
    raise Refusal("{}", dead)
