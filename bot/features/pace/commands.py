"""Keeping a slow fight moving: quiet hours, nudges and pauses."""

from bot.engine import catalog
from bot.engine.catalog import Theme, Trait, Where
from bot.engine.play import situation
from bot.engine.scene import Scene
from bot.engine.then import Open, Then
from bot.engine.timers import clocks
from bot.text import phrases, times, zones
from bot.text.keywords import Word
from bot.text.spans import Refusal, say
from bot.text.tokens import tidy
from bot.text.vocabulary import means
from bot.views.rights import By

NUDGE_EVERY = 3600


@catalog.command(
    "quiet 23-08 Europe/Berlin | off",
    "Your hours with no reminders",
    "A deadline stands still while everyone awaited is in theirs, for at most 16 hours of a day.",
    by=By.ANYONE,
    listed=(Theme.PACE, 40),
    traits=Trait.ONLY_READS,
)
def quiet(scene: Scene, text: str) -> Then:
    member = scene.table.member(scene.user)
    if means(text, Word.OFF, Word.NO):
        member.quiet = None
    elif tidy(text):
        member.quiet = times.quiet_hours(text, member.quiet.zone if member.quiet else None)
    if hours := member.quiet:
        start, end = (f"{minutes // 60:02}:{minutes % 60:02}" for minutes in hours[:2])
        scene.reply(
            say(
                "🌙 No reminders for you from {start} to {end}, {zone}.",
                start=start,
                end=end,
                zone=zones.shown(hours.zone),
            )
        )
    elif not tidy(text):
        return Open("quiet_hours")
    else:
        scene.reply(say("You have no quiet hours. Set them as in `/quiet 23-08 Europe/Berlin`."))
    return None


@catalog.command(
    "nudge",
    "Ping those awaited, once an hour at most",
    by=By.ANYONE,
    where=Where.IN_A_FIGHT,
    listed=(Theme.PACE, 50),
)
def nudge(scene: Scene, text: str) -> None:
    table = scene.table
    others = [user for user in clocks.awaited(table) if user != scene.user]
    if not others:
        raise Refusal("There is no one else to nudge. {now}", now=situation.now(scene.fight))
    if (wait := table.clock.nudged + NUDGE_EVERY - scene.now) > 0:
        raise Refusal(
            "One nudge an hour at most. Try again in {time}.", time=phrases.duration(wait + 59, 1)
        )
    awake = [user for user in others if not clocks.is_quiet(table, user, scene.now)]
    if not awake:
        raise Refusal("Everyone awaited is in their quiet hours.")
    table.clock.nudged = scene.now
    clocks.ping(scene, awake, "👉")


@catalog.command(
    "pause", "Stop every clock", by=By.GM, where=Where.IN_A_FIGHT, listed=(Theme.PACE, 60)
)
def pause(scene: Scene, text: str) -> None:
    clock = scene.table.clock
    if clock.paused and not clock.dozing:
        raise Refusal("The fight is already paused. /resume starts the clocks.")
    clock.paused, clock.dozing = True, False
    scene.tell(say("⏸ Paused: no reminders, rolls or skips until /resume."), live=False)


@catalog.command(
    "resume", "Start the clocks afresh", by=By.GM, where=Where.IN_A_FIGHT, listed=(Theme.PACE, 70)
)
def resume(scene: Scene, text: str) -> None:
    clock = scene.table.clock
    if not clock.paused:
        raise Refusal("The fight is not paused.")
    clock.paused = clock.dozing = False
    clocks.restart(scene.table, scene.now)
    scene.tell(say("▶ The clocks are running again."))
