"""Keeping a slow fight moving: declared turns, absences, quiet hours and nudges."""

import re

from bot.engine import absences, catalog, naming, standing
from bot.engine.catalog import Theme, Where
from bot.engine.parts import narration as parts_narration
from bot.engine.scene import Scene
from bot.engine.timers import clocks
from bot.features.attacks import commands
from bot.text import phrases, times, who, zones
from bot.text.spans import Refusal, moment, phrase, say, say_n
from bot.text.tokens import tidy
from bot.text.vocabulary import Word, means, pattern
from bot.views.rights import By
from fsm import runner
from rules.creatures import Creature, Life, Side
from rules.refusals import Refused, Why
from rules.screen import Declaration

DECLARATIONS = 100
NUDGE_EVERY = 3600


@catalog.command(
    "ready [who][: text] | off",
    "Declare your next turn ahead",
    "With text, I post it and end the turn when it comes; without, I claim it and ping you. I "
    "make your rolls meanwhile. Given in private, it stays private until played.",
    by=By.OWNER,
    where=Where.IN_A_FIGHT,
    listed=(Theme.PACE, 10),
)
def ready(scene: Scene, text: str) -> None:
    text, hits = commands.out_of_a_declaration(scene, text)
    named, narration = naming.who_and_rest(scene, text)
    cancel = pattern(Word.OFF, Word.CANCEL)
    off = re.fullmatch(rf"{cancel}(?: (.*))?|(.*) {cancel}", named, re.I)
    if off and not naming.is_a_name(scene, named):
        _cancel(scene, off[1] or off[2] or "")
        for hit in hits:
            commands.hit(scene, hit)
        return
    parts_narration.check_length(narration)
    try:
        picks = naming.picks(scene, named) if named else _own(scene, narration)
    except who.Unknown as unknown:
        raise Refusal(
            "{why} Your words go after a colon: `/ready: I charge.`", why=unknown.text
        ) from None
    if (narration or hits) and len(picks) > 1:
        picks = [who.Pick([c for pick in picks for c in pick.creatures])]
    for pick in picks:
        _declare(scene, pick, narration, hits)


@catalog.command(
    "away [who] [3d]", "Not be waited for until back", by=By.OWNER, listed=(Theme.PACE, 20)
)
def away(scene: Scene, text: str) -> None:
    named, seconds = _who_and_how_long(scene, tidy(text))
    if not named and not scene.own_party():
        raise Refusal("You have no character here. A GM who is away can /pause.")
    absent = naming.mine(scene, named, "/away {}", all_own=True)
    returns = scene.table.game.returns
    absences.go_away(scene, absent)
    for creature in absent:
        returns.pop(creature.id, None)
        if seconds:
            returns[creature.id] = scene.now + seconds
    until = moment(scene.now + seconds) if seconds else say("/back")
    scene.tell(
        say_n(
            "💤 {who} is away until {when}.",
            "💤 {who} are away until {when}.",
            len(absent),
            who=phrases.names(absent),
            when=until,
        )
    )


@catalog.command("back [who]", "Return from being away", by=By.OWNER, listed=(Theme.PACE, 30))
def back(scene: Scene, text: str) -> None:
    named = naming.mine(scene, text, "/back {}", lambda c: c.away, all_own=True)
    returning = [c for c in named if c.away]
    if not returning:
        raise Refusal(
            "{}",
            say_n(
                "{who} is not away.", "{who} are not away.", len(named), who=phrases.names(named)
            ),
        )
    for creature in returning:
        creature.away = False
        scene.table.game.returns.pop(creature.id, None)
    scene.tell(
        say_n(
            "👋 {who} is back.", "👋 {who} are back.", len(returning), who=phrases.names(returning)
        )
    )
    absences.come_back(scene, returning)


@catalog.command(
    "quiet 23-08 Europe/Berlin | off",
    "Your hours with no reminders",
    "A deadline stands still while everyone awaited is in theirs, for at most 16 hours of a day.",
    by=By.ANYONE,
    listed=(Theme.PACE, 40),
)
def quiet(scene: Scene, text: str) -> None:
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
    elif scene.trying and not tidy(text):
        scene.opens = "quiet_hours"
    else:
        scene.reply(say("You have no quiet hours. Set them as in `/quiet 23-08 Europe/Berlin`."))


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
        raise Refusal("There is no one else to nudge. {now}", now=standing.now(scene.fight))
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


def _own(scene: Scene, narration: str) -> list[who.Pick]:
    foes = phrases.kinds(scene.fight.standing(Side.FOES))
    if scene.is_gm and not scene.own_party() and foes:
        who.only([kind[0] for kind in foes], "/ready {}")
        return [who.Pick(foes[0], is_a_kind=len(foes[0]) > 1)]
    able = naming.mine(scene, "", "/ready {}", lambda c: c.life is not Life.DEAD)
    return [who.Pick([c]) for c in able]


def _declare(scene: Scene, pick: who.Pick, narration: str, hits: list[str]) -> None:
    scene.must_control(pick.creatures)
    able = [c for c in pick.creatures if c.life is not Life.DEAD]
    if not able:
        raise Refused(Why.NOT_STANDING, pick.creatures)
    if not pick.is_a_kind and len(able) > 1:
        runner.must_act_together(scene.fight, able)
    declared, ids = scene.table.screen.declared, [c.id for c in able]
    earlier = [key for key, d in declared.items() if d.who == ids and not pick.is_a_kind]
    # A change of mind keeps its place in the queue.
    key = earlier[-1] if len(earlier) >= able[0].turns else scene.table.next_serial()
    others = [d for at, d in declared.items() if at != key and d.by == scene.user]
    strikes = commands.declared(scene, able, hits, others)
    if key in declared and declared[key].by == scene.user:
        if not (narration or strikes):
            narration, strikes = declared[key].text, declared[key].strikes
    elif len(others) >= DECLARATIONS:
        raise Refusal("You can declare at most {most} turns ahead.", most=DECLARATIONS)
    private = bool(scene.input.private)
    scene.table.held_back.pop(key, None)
    declared[key] = Declaration(ids, scene.user, narration, private, pick.is_a_kind, strikes)
    declared[key].while_down = all(c.life is not Life.WELL for c in able)
    name = able[0].kind if pick.is_a_kind else phrases.names(able)
    if declared[key].is_whole:
        news = say("⏳ {who} is ready: I will play the turn when it comes.", who=name)
        toast = phrase("I will play the turn when it comes. `/ready off` cancels.")
    else:
        news = say("⏳ {who} is ready: I will claim the turn and ping when it comes.", who=name)
        toast = phrase("I will claim the turn and ping when it comes. `/ready off` cancels.")
    if private:
        scene.reply(news)
    else:
        scene.tell(say("⏳ {who} is ready.", who=name), live=False, kept=False)
        scene.outcome.toast = toast


def _cancel(scene: Scene, text: str) -> None:
    """Says the same whether there was a declaration or not, since it may have been private."""
    declared = scene.table.screen.declared
    named: list[Creature] = (
        [c for p in naming.picks(scene, text) for c in p.creatures] if text else []
    )
    scene.must_control(named)
    ids = {c.id for c in named or scene.own_party()}
    for key, declaration in list(declared.items()):
        if ids.intersection(declaration.who) or (not named and declaration.by == scene.user):
            del declared[key]
    news = say(
        "⏳ Nothing is declared for {who} now.",
        who=phrases.names(named) or scene.table.name_of(scene.user),
    )
    if scene.input.private:
        scene.reply(news)
    else:
        scene.tell(news, live=False, kept=False)


def _who_and_how_long(scene: Scene, text: str) -> tuple[str, int]:
    lead = rf"(?:^|\s)(?:{pattern(Word.FOR)} )?"
    if timed := re.search(rf"{lead}({times.any_duration()})$", text, re.I):
        return text[: timed.start()].strip(), times.duration(timed[1])
    try:
        if text:
            naming.picks(scene, text)
    except who.Unknown as unknown:
        if found := re.fullmatch(rf"(.*?){lead}(\d.*)", text, re.I):
            return found[1], times.duration(found[2])
        raise Refusal("{why} For a length of time, say `/away 3d`.", why=unknown.text) from None
    return text, 0
