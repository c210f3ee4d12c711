"""Standing orders and declared turns, as their authors see them."""

from bot.engine import hooks
from bot.engine.scene import Scene
from bot.text import phrases
from bot.text.spans import N_, Text, clip, fit, phrase, say
from rules import targets
from rules.actions import FirstStanding, Strike
from rules.creatures import Creature
from rules.screen import Declaration, When

_GIST = 80
_WHEN = {When.LATE: N_("if late"), When.ALWAYS: N_("every round")}


def given(scene: Scene, who: list[Creature], when: When) -> Text:
    names = phrases.names(who)
    if when is When.ALWAYS:
        return say("📋 {who}: I will play that every round. `/ready off` ends it.", who=names)
    return say(
        "📋 {who}: I will play that in place of a skip, and while you are /away. "
        "`/ready off` ends it.",
        who=names,
    )


@hooks.PRIVATE_STATUS.add
def status(scene: Scene) -> list[Text]:
    """The GM sees who has declared. A player's private words stay their own until played."""
    lines = []
    for _, declaration in sorted(scene.table.screen.declared.items()):
        who = scene.fight.find(declaration.who)
        is_own = scene.user in (declaration.by, *(c.owner for c in who))
        by_a_gm = declaration.by in scene.table.gms
        may_read = (
            declaration.by == scene.user or not declaration.private or (scene.is_gm and by_a_gm)
        )
        if not (scene.is_gm or (is_own and may_read)):
            continue
        when = f" ({phrase(_WHEN[declaration.when])})" if declaration.is_an_order else ""
        gist = f": {_gist(scene, declaration)}" if may_read and declaration.is_whole else ""
        lines.append(say("• {}{}{}", phrases.names(who), when, gist))
    return [[], say("🔒 *{}*", phrase("Declared")), *fit(lines, 6000)] if lines else []


def _gist(scene: Scene, declaration: Declaration) -> str:
    strikes = [action for action in declaration.actions if isinstance(action, Strike)]
    struck = (c for strike in strikes for c in targets.find(scene.fight, strike.targets))
    aims = [strike.targets for strike in strikes]
    whom = [phrases.names(dict.fromkeys(struck))]
    whom += [phrase("any")] * any(isinstance(aim, FirstStanding) and aim.or_any for aim in aims)
    names = ", ".join(dict.fromkeys(strike.attack.name for strike in strikes if strike.attack.name))
    at = ", ".join(filter(None, whom)) + f": {names}" * bool(names)
    moves = "👣" * (len(strikes) < len(declaration.actions))
    parts = clip(declaration.text, _GIST), moves, clip(f"🎯 {at}" * bool(strikes), _GIST)
    return " ".join(filter(None, parts)).strip()
