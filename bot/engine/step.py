"""One input in, one outcome out. Pure, so that a move which loses a race can simply run again."""

from collections.abc import Callable

from bot.chat import Input
from bot.engine import hooks, languages, state
from bot.engine.cards import live_card
from bot.engine.input import commands, edits, flood, messages, prose, questions, secrets, signals
from bot.engine.menus import open_menus
from bot.engine.output import notifications, posts, replies
from bot.engine.play import savepoints, throws, work
from bot.engine.scene import Known, Outcome, Scene
from bot.engine.then import Redraw
from bot.engine.timers import clocks, wait_timer
from bot.engine.undo import history
from bot.engine.who import people, rights
from bot.text import language
from bot.text.message import ParsedCommand
from bot.text.spans import Refusal, Text, phrase, say
from rules.refusals import Refused


def step(
    stored: bytes | None, input: Input, now: float, entropy: str, known: Known, stamp: int = 0
) -> Outcome:
    def load() -> Scene:
        scene = Scene(state.load(stored), input, now, entropy, known, stamp)
        languages.take_up(scene.table, input)
        if input.user:
            people.meet(scene.table, input.user)
        return scene

    with language.speaking(language.ENGLISH):
        scene = load()
        typed, heard = input, None if edits.is_idle(scene) else prose.heard(scene)
        if heard is None:
            # Only chatter, which happens to be edited, to reply to us or to end as a move might.
            return Outcome()
        input = scene.input = heard
        if (excess := flood.excess(scene)) > 1:
            return Outcome(ok=False, toast=phrase("Slow down a little."))
        overheard = secrets.overheard(scene)
        if objection := _objection(scene, is_flooding=bool(excess)):
            replies.refuse(scene, objection)
            played = False
        else:
            scene, played = _attempt(scene, load)
        edits.remember(scene, typed, played)
        _keep(scene, overheard, played)
        posts.make_ready(scene)
        return scene.outcome


def _objection(scene: Scene, is_flooding: bool) -> Text | None:
    if is_flooding:
        return say("That is a lot of commands. I will listen again in a minute.")
    return say(scene.input.unreadable) if scene.input.unreadable else edits.objection(scene)


def _attempt(scene: Scene, load: Callable[[], Scene]) -> tuple[Scene, bool]:
    """The scene that stands, and whether any of its input was played."""
    try:
        _play(scene)
        flood.charge(scene, work.in_moves(scene))
        return scene, True
    except commands.LoneCommandRefused as lone:
        tried, refusal = lone.commands, lone.refusal
    except (Refusal, Refused) as error:
        if scene.input.signal:
            # There is no one to tell, and a timer would be refused again for ever.
            raise
        tried, refusal = [], error
    # A command may have got half way, so the refusal starts again from what is stored.
    again = load()
    flood.excess(again)
    again.outcome.ok, again.stop_at = False, savepoints.last_to_keep(scene)
    if again.stop_at:
        _play(again, refusal)
    elif not questions.instead_of(again, tried, refusal, why := replies.why(again, refusal)):
        replies.refuse(again, why)
    flood.charge(again, work.in_moves(scene))
    throws.use_up(again, savepoints.loose_dice(scene))
    return again, bool(again.stop_at)


def _play(scene: Scene, refusal: Refusal | Refused | None = None) -> None:
    """With a refusal, the input is played only as far as its last roll."""
    table, signal = scene.table, scene.input.signal
    # Before the mark, so that no undo goes back to a time with no seed.
    scene.fight.seed = scene.fight.seed or scene.entropy
    before, chapter = history.mark(table), notifications.chapter_of(scene.fight)
    wait_timer.settle_up(table, scene.now)

    asked: list[Redraw | questions.Next] = savepoints.as_far_as_it_stands(
        signals.heed(scene, signal) if signal else messages.obey(scene)
    )
    if scene.outcome.erase:
        return
    # An undo or an import may have changed the language.
    languages.take_up(table, scene.input)
    if scene.user and scene.outcome.lines:
        clocks.note_human_input(scene)
    asked += _follow_on(scene)
    if refusal:
        replies.say_what_stood(scene, replies.why(scene, refusal))

    history.record(scene, before)
    notifications.write_the_log(scene, chapter)
    notifications.tell_those_concerned(scene)
    if scene.outcome.lines:
        clocks.doze_if_deserted(scene)
        clocks.say_if_dozing(scene)
        if scene.user:
            table.members[scene.user].seen = table.logged
    _show(scene, asked)


def _follow_on(scene: Scene) -> list[Redraw]:
    """A turn that one feature plays for someone may bring up a turn that another plays."""
    asked: list[Redraw] = []
    while True:
        turns = scene.fight.turns
        for hook in hooks.AFTER_INPUT:
            asked += savepoints.as_far_as_it_stands(hook(scene))
        if turns == scene.fight.turns or scene.table.clock.unfinished:
            return asked


def _show(scene: Scene, asked: list[Redraw | questions.Next]) -> None:
    table, stamp = scene.table, scene.table.stamp
    redraw = max([then for then in asked if isinstance(then, Redraw)], default=Redraw.IN_PLACE)
    announced = live_card.update(scene, clocks.awaited(table), redraw)
    if table.stamp != stamp:
        flood.forgive_the_others(scene)
    replies.confirm(scene, announced)
    for hook in hooks.AFTER_THE_CARD:
        hook(scene)
    for then in asked:
        if isinstance(then, questions.Next):
            open_menus.show(scene, *then)
    open_menus.tidy_up(scene)
    replies.nod(scene)


def _keep(scene: Scene, overheard: list[ParsedCommand], played: bool) -> None:
    """Fill in what is to be stored, whether the input was played or refused."""
    table, outcome = scene.table, scene.outcome
    if outcome.erase:
        return
    secrets.keep(scene, overheard)
    outcome.table, outcome.seated = table, people.seat(table)
    outcome.plays_here = played and not scene.input.private and rights.has_a_seat(scene)
    awaited = table.card.awaited if table.card else clocks.awaited(table)
    dues = (clocks.next_due(table, awaited), open_menus.due(table), table.recheck)
    outcome.due = min([at for at in dues if at is not None], default=None)
