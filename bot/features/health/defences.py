"""`/hp Ogre ac=15 saves dex+2 resist=fire`, for someone who came without, or has changed."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.events import SecretHandled
from bot.engine.scene import Scene
from bot.engine.who import naming
from bot.text import amounts, phrases, traits
from bot.text.keywords import Word
from bot.text.spans import join, phrase, say
from bot.text.tokens import SIGN, mask_quotes
from bot.text.vocabulary import pattern
from bot.views import screen as screen_view
from bot.views import stats as view
from rules.creatures import Creature, Life, Side


class Given(NamedTuple):
    ac: int | None
    lists: list[str]


def take(scene: Scene, text: str) -> tuple[str, Given | None]:
    """The text without them, which may still change hit points; and what it gives."""
    if naming.is_a_name(scene, text) or _starts_with_an_amount(text):
        return text, None
    rest, lists = traits.take(text)
    armour = re.search(
        rf"(?:^|[:,]? ){pattern(Word.AC)}(?: ?[=:] ?| )(\d+)(?=$|,? )", mask_quotes(rest), re.I
    )
    if not (armour or lists):
        return text, None
    if armour:
        rest = rest[: armour.start()] + rest[armour.end() :].removeprefix(",")
    return rest.strip(":, "), Given(amounts.armour_class(armour[1]) if armour else None, lists)


def give(scene: Scene, named: str, given: Given, quietly: bool = False) -> None:
    """`quietly` where the GM is about to be told how they stand anyway."""
    ac, lists = {} if given.ac is None else {"ac": given.ac}, given.lists
    example = "/hp {} " + (lists[0] if lists else "ac=15")
    owners = naming.living(
        naming.mine(scene, named, example, lambda c: c.life is not Life.DEAD, hidden=True)
    )
    screen = scene.table.screen
    for owner in owners:
        screen.put(owner, replace(traits.applied(lists, screen.stats(owner)), **ac))
    _tell_of_the_party(scene, [c for c in owners if c.side is Side.PARTY], bool(ac), bool(lists))
    if not (foes := [c for c in owners if c.side is Side.FOES]):
        return
    if scene.behind_the_screen:
        lines = [] if quietly else [screen_view.after_a_change(foes, screen)]
        lines += screen_view.sheets(foes, scene.fight, screen) if lists else []
        if lines:
            scene.reply(join(filter(None, lines)) or say("🔒 Noted."))
    else:
        scene.record(SecretHandled())
        scene.reply(say("🔒 Noted."))


def _starts_with_an_amount(text: str) -> bool:
    """In `/hp Mira -9 fire resist all` and the like, what follows is about that damage."""
    before = text[: next(iter(traits.spans(text)), (0, 0))[0]]
    return bool(re.search(rf"(?:^|\s){SIGN}\d", before)) and "=" not in text


def _tell_of_the_party(scene: Scene, party: list[Creature], ac: bool, lists: bool) -> None:
    alike: dict[str, list[Creature]] = {}
    for member in party:
        told = [phrase("AC {ac}", ac=member.stats.ac)] * ac + view.traits(member.stats) * lists
        alike.setdefault(" · ".join(told) or phrase("none"), []).append(member)
    for now, members in alike.items():
        scene.tell(say("🛡 {}: {}", phrases.names(members), now))
