"""`/hp Ogre ac=15`: armour for someone who came without it, or whose has changed."""

import re

from bot.engine import naming
from bot.engine.events import SecretHandled
from bot.engine.scene import Scene
from bot.text import amounts, phrases
from bot.text.spans import Refusal, say
from bot.text.tokens import SIGN, mask_quotes
from bot.text.vocabulary import Word, pattern
from bot.views import screen as screen_view
from rules.creatures import Life, Side


def set_if_asked(scene: Scene, text: str) -> bool:
    asked = re.search(rf"(?:^|:? ){pattern(Word.AC)}(?: ?[=:] ?| )(\d+)$", mask_quotes(text), re.I)
    if not asked or naming.is_a_name(scene, text):
        return False
    named, ac = text[: asked.start()], amounts.armour_class(asked[1])
    if re.search(rf"=|\s{SIGN}\d", mask_quotes(named)):
        raise Refusal("Give hit points and armour class in a /hp each.")
    wearers = naming.living(
        naming.mine(scene, named, "/hp {} ac=15", lambda c: c.life is not Life.DEAD, hidden=True)
    )
    screen = scene.table.screen
    foes_named = [c for c in wearers if c.side is Side.FOES]
    for wearer in wearers:
        screen.update(wearer, ac=ac)
    if party := [c for c in wearers if c.side is Side.PARTY]:
        scene.tell(say("🛡 {}: {}", phrases.names(party), say("AC {ac}", ac=ac)))
    if foes_named and scene.behind_the_screen:
        scene.reply(screen_view.after_a_change(foes_named, screen))
    elif foes_named:
        scene.record(SecretHandled())
        scene.reply(say("🔒 Noted."))
    return True
