"""Asking for someone's quiet hours."""

from bot.engine import catalog
from bot.engine.page import Page, Subject
from bot.engine.scene import Scene
from bot.engine.then import Run
from bot.text.spans import say


@catalog.page("quiet_hours")
def quiet_hours(scene: Scene, _: Subject) -> Page:
    question = say(
        "🌙 You have no quiet hours. For no reminders at night, reply with the hours and your "
        "city, as in *23-08 Berlin*."
    )
    return Page(question, blank=Run("quiet"), example="23-08 Berlin")
