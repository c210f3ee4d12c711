"""Who concentrates on an effect: `Haste 10 conc Ysolde`."""

import re

from bot.engine.scene import Scene
from bot.engine.who import naming, rights
from bot.text import lasting
from bot.text.keywords import Word
from bot.text.lasting import Lasting
from bot.text.spans import Refusal
from bot.text.vocabulary import means, pattern, pattern_anywhere
from rules.creatures import Creature, Life
from rules.effects import concentration


def read(scene: Scene, text: str) -> tuple[Lasting, Creature | None]:
    def is_a_name(name: str) -> bool:
        return naming.is_a_name(scene, name)

    before, after = lasting.at_concentration(text)
    if after is None:
        return lasting.read(text, is_a_name), None
    named, rest = _name_and_rest(scene, after)
    return lasting.read(f"{before} {rest}", is_a_name), _caster(scene, named)


def _name_and_rest(scene: Scene, text: str) -> tuple[str, str]:
    """The name runs up to a length or a modifier. `Cultist 2` is a name if there is one such."""
    if not naming.is_a_name(scene, text):
        text = re.sub(rf"^{pattern(Word.BY, Word.OF)} ", "", text, flags=re.I)
    words = text.split()
    for count in range(min(len(words), 12), 0, -1):
        name, rest = " ".join(words[:count]), " ".join(words[count:])
        is_counted = re.match(rf"{pattern_anywhere(Word.ROUNDS)}\b", rest, re.I)
        if not is_counted and _is_one(scene, name := name.rstrip(",)")):
            return name, rest
    # Words that name no one are answered as a name, unless they are a length.
    return ("", text) if lasting.is_no_name(text) else (text, "")


def _is_one(scene: Scene, name: str) -> bool:
    if means(name, Word.ME):
        return True
    if name[-1:].isdigit() and not any(c.number for c in scene.fight.creatures):
        return naming.is_a_name(scene, name)
    try:
        picks = naming.picks(scene, name)
    except Refusal:
        return False
    found = [c for pick in picks for c in pick.creatures]
    ends_in_its_number = found[0].name.endswith(name.split()[-1])
    return len(found) == 1 and (ends_in_its_number or not name[-1].isdigit())


def _caster(scene: Scene, named: str) -> Creature:
    if named and (naming.is_a_name(scene, named) or not means(named, Word.ME)):
        found = [c for pick in naming.picks(scene, named) for c in pick.creatures]
    else:
        acting = [c for c in scene.fight.actors() if scene.is_gm or rights.owns(scene, c)]
        found = acting or rights.own_party(scene)
    if len(found) != 1:
        someone = (found or scene.fight.present())[0].name
        raise Refusal("Who concentrates? Name just one, as in `conc {who}`.", who=someone)
    (caster,) = found
    if caster.life is not Life.WELL:
        raise Refusal("{who} is down, and cannot concentrate.", who=caster.name)
    # It would end the spell that they hold.
    if concentration.held_by(scene.fight, caster) and not rights.is_trusted(scene):
        rights.must_control(scene, [caster])
    return caster
