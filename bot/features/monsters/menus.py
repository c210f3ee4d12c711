"""Asking whether a new block replaces the one that is kept under its name."""

from bot.engine import catalog
from bot.engine.page import Page, Pick, Subject
from bot.engine.scene import Scene
from bot.engine.then import Open, Run, Then
from bot.features.monsters import bestiary
from bot.text import phrases
from bot.text.spans import example, phrase, say

_NAMED = 20


def asking(waiting: list[str]) -> Then:
    """About the one by its name, or else about all that wait."""
    return Open("replace_monster", waiting[0] if len(waiting) == 1 else "") if waiting else None


@catalog.page("replace_monster", gm_only=True)
def replace_monster(scene: Scene, subject: Subject) -> Page:
    names, which = subject.text, f'"{subject.text}"'
    if not subject.text:
        waiting = bestiary.blocks(scene, bestiary.keys(scene, bestiary.WAITING), bestiary.WAITING)
        names, which = phrases.listing([b.name for b in waiting.values()], most=_NAMED), "all"
    question = say(
        "📖 Your bestiary has other numbers for {names}. It keeps them unless you say {example}.",
        names=names,
        example=example(f"bestiary replace {which}"),
    )
    picks = [
        Pick(phrase("📖 Replace"), Run("bestiary", f"replace {which}"), style="danger"),
        Pick(phrase("Keep the old"), Run("bestiary", f"keep {which}")),
    ]
    return Page(question, picks, 2)
