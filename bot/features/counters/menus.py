"""Asking whose counter changes."""

from bot.engine import catalog
from bot.engine.menus import targets
from bot.engine.menus.targets import answered, is_overheard
from bot.engine.page import Page, Pick, Subject
from bot.engine.scene import Scene
from bot.engine.then import Intent, Open, Run, keys
from bot.engine.who import naming
from bot.text import phrases, terms
from bot.text.spans import PRIVATE_CHAT, Refusal, join, phrase, say


@catalog.page("count", stands_for="count")
def count(scene: Scene, subject: Subject) -> Page | Intent:
    if ":" in subject.text.rstrip(":") and not naming.is_a_name(scene, subject.text):
        return Run("count", subject.text)
    if any(subject):
        owners = answered(scene, subject)
    else:
        owners = [c for c in targets.within_reach(scene) if not is_overheard(scene, [c])]
        if scene.is_gm and not owners:
            raise _counters_are_secret()
        if len(owners) != 1 or scene.is_gm:
            lines = [say("🔢 Whose counter?")]
            if scene.is_gm and not scene.input.private:
                lines.append(_counters_are_secret().text)
            return targets.page(scene, join(lines), Open("count"), owners, "more")
    if is_overheard(scene, owners):
        raise _counters_are_secret()
    who = keys(owners)
    question = say(
        "🔢 {who}: which counter, and its number? Add refill for one that refills as their turn "
        "starts, or fade for one that drops as it ends.",
        who=phrases.names(owners),
    )
    picks = [
        Pick(
            f"{terms.name(counter.name)} {phrases.signed(by)}",
            Run("count", f': "{counter.name}" {by:+}', who),
        )
        for counter in (scene.table.screen.stats(owners[0]).counters if len(owners) == 1 else ())
        for by in (-1, 1)
    ]
    return Page(question, picks, 2, Run("count", ": ", who), phrase("Exhaustion 1"))


def _counters_are_secret() -> Refusal:
    return Refusal("A foe’s counters are secret, so set them in {chat}.", chat=PRIVATE_CHAT)
