"""One input in, one outcome out. Pure, so that a move which loses a race can simply run again."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from hashlib import blake2b

from bot.chat import ANY_MENU, Button, Input, Kind, Post, Signal
from bot.engine import (
    catalog,
    commands,
    comments,
    edits,
    flood,
    gathering,
    greeting,
    hooks,
    notifications,
    people,
    refusals,
    rewinding,
    rights,
    savepoints,
    secrets,
    speech,
    standing,
    state,
    throws,
    work,
)
from bot.engine.cards import live_card
from bot.engine.menus import open_menus, questions
from bot.engine.savepoints import StopReplay
from bot.engine.scene import Known, Outcome, Scene
from bot.engine.state import Step, Table
from bot.engine.then import Redraw
from bot.engine.timers import clocks, outages, wait_timer
from bot.engine.undo import history
from bot.text import language, message
from bot.text.message import ParsedCommand
from bot.text.spans import Refusal, Text, clip, fit, join, phrase, plain, say
from bot.text.tokens import tidy
from rules.events import Rolled
from rules.refusals import Refused

# After this long the card has probably scrolled away, so a typed change gets a word of its own.
CARD_IS_BURIED = live_card.BURIED_AFTER
ONLOOKERS = 100
UNSIGNED = 5
_GOT_IT = "👍"


def step(
    stored: bytes | None, input: Input, now: float, entropy: str, known: Known, stamp: int = 0
) -> Outcome:
    with language.speaking(language.ENGLISH):
        return _step(stored, input, now, entropy, known, stamp)


def _step(
    stored: bytes | None, input: Input, now: float, entropy: str, known: Known, stamp: int
) -> Outcome:
    def fresh_scene() -> Scene:
        scene = Scene(state.load(stored), input, now, entropy, known, stamp)
        speech.take_up(scene.table, input)
        if input.user:
            people.meet(scene.table, input.user)
        return scene

    scene = fresh_scene()
    if edits.is_idle(scene) or (input.is_an_answer and not open_menus.is_answered(scene)):
        # Only chatter, which happens to be edited or to reply to us.
        return Outcome()
    overheard = secrets.overheard(scene)
    if (excess := flood.excess(scene)) > 1:
        return Outcome(ok=False, toast=phrase("Slow down a little."))
    scene, played = _attempt(scene, fresh_scene, bool(excess))
    return _finish(scene, overheard, played)


def _attempt(
    scene: Scene, fresh_scene: Callable[[], Scene], is_flooding: bool
) -> tuple[Scene, bool]:
    """The scene that stands, and whether any of its input was played."""
    if is_flooding:
        _refuse(scene, say("That is a lot of commands. I will listen again in a minute."))
        return scene, False
    if (
        objection := say(scene.input.unreadable)
        if scene.input.unreadable
        else edits.objection(scene)
    ):
        _refuse(scene, objection)
        return scene, False
    try:
        _play(scene)
        flood.charge(scene, work.in_moves(scene))
        return scene, True
    except commands.LoneCommandRefused as lone:
        tried, refusal = lone.command, lone.refusal
    except (Refusal, Refused) as error:
        if scene.input.signal:
            # There is no one to tell, and a timer would be refused again for ever.
            raise
        tried, refusal = None, error
    # A command may have got half way, so the refusal starts again from what is stored.
    again = fresh_scene()
    flood.excess(again)
    again.outcome.ok, again.stop_at = False, savepoints.last_to_keep(scene)
    if again.stop_at:
        _play(again, refusal)
    elif not questions.instead_of(again, tried, refusal, why := _why(again, refusal)):
        _refuse(again, why)
    flood.charge(again, work.in_moves(scene))
    throws.use_up(again, savepoints.loose_dice(scene))
    return again, bool(again.stop_at)


def _play(scene: Scene, refusal: Refusal | Refused | None = None) -> None:
    """With a refusal, the input is played only as far as its last roll."""
    table, input = scene.table, scene.input
    before, stamp = history.mark(table), table.stamp
    wait_timer.settle_up(table, scene.now)
    chapter = notifications.chapter_of(scene.fight)
    asked = _as_far_as_it_stands(_heed(scene, input.signal) if input.signal else _obey(scene))
    if scene.outcome.erase:
        return
    # An undo or an import may have changed it.
    speech.take_up(table, input)
    for hook in hooks.AFTER_INPUT:
        asked += _as_far_as_it_stands(hook(scene))
    redraw = max([then for then in asked if isinstance(then, Redraw)], default=Redraw.IN_PLACE)
    if refusal:
        _say_what_stood(scene, _why(scene, refusal))
    taken = history.record(scene, before)
    notifications.write_the_log(scene, chapter)
    notifications.tell_those_concerned(scene)
    _note_who_moved(scene, taken)
    announced = live_card.update(scene, clocks.awaited(table), redraw)
    if table.stamp != stamp:
        flood.forgive_the_others(scene)
    _confirm(scene, announced)
    for then in asked:
        if isinstance(then, questions.Next):
            open_menus.show(scene, *then)
    open_menus.tidy_up(scene)
    _nod(scene)


def _as_far_as_it_stands(
    playing: Iterator[Redraw | questions.Next],
) -> list[Redraw | questions.Next]:
    asked: list[Redraw | questions.Next] = []
    with suppress(StopReplay):
        for then in playing:
            asked += [then]
    return asked


def _heed(scene: Scene, signal: Signal) -> Iterator[Redraw]:
    if signal is Signal.TIMER:
        if not outages.announce(scene, gap_ended=float(scene.input.text or 0)):
            clocks.ring(scene)
    elif signal is Signal.DELIVERED:
        outages.give_back(scene, unseen_since=float(scene.input.text))
    elif signal is Signal.CARD_DELETED:
        if scene.table.card and scene.table.card.slot == scene.input.text:
            yield Redraw.REPOST
    elif signal is Signal.REWOUND:
        rewinding.start_afresh(scene)
        yield Redraw.NEW_WAIT
    elif signal is Signal.NOT_DELETED:
        secrets.warn(scene, scene.input.text)
    elif signal is Signal.REMOVED:
        scene.table.bot_is_absent = True
    else:
        if signal is Signal.ADDED:
            scene.announce(greeting.greeting(scene.input.text))
        yield outages.come_back(scene)


def _obey(scene: Scene) -> Iterator[Redraw | questions.Next]:
    table, input = scene.table, scene.input
    if not input.private:
        table.title = clip(tidy(input.title), 60) or table.title
        if table.bot_is_absent:
            yield outages.come_back(scene)
    if input.is_an_answer and not scene.user:
        _ask_who_is_there(scene)
    elif open_menus.is_for_a_menu(input):
        yield from questions.answer(scene)
    elif rewinding.shows_in_a_tap(scene):
        scene.reply(say("That button is out of date. {now}", now=standing.now(scene.fight)))
        yield Redraw.NEW_WAIT
    elif input.tap:
        said = _meaning_of_the_tap(scene)
        if message.orders(said, catalog.COMMANDS):
            yield from questions.obey(scene, commands.read(said))
        else:
            # An anonymous reply to a question, which its author has now signed.
            scene.input = replace(input, tap="", text=said, answers=ANY_MENU)
            yield from questions.answer(scene)
    elif input.user is None and not commands.needs_no_name(input.text):
        _ask_who_is_there(scene)
    else:
        yield from questions.obey(scene, commands.read(input.text))


def _meaning_of_the_tap(scene: Scene) -> str:
    """Only what the live card offers counts, whatever data a client sends."""
    table = scene.table
    stamp, _, data = scene.input.tap.partition(":")
    if stamp == "as" and data in table.unsigned:
        return table.unsigned.pop(data)
    if stamp == "help" and data.isalpha():
        return f"/help {data}"
    if stamp == "forget":
        return "/forget yes"
    if table.card and stamp == str(table.stamp) and data in table.card.offers:
        return "/" + table.card.offers[data]
    if stamp == str(table.stamp) and scene.fight.current_round.acting:
        # It lost a race for the turn.
        raise Refusal("{}", standing.now(scene.fight))
    raise Refusal("That button is out of date. {now}", now=standing.now(scene.fight))


def _ask_who_is_there(scene: Scene) -> None:
    """An anonymous admin has no identity that we could store, but their tap does."""
    key = blake2b(scene.input.id.encode(), digest_size=6).hexdigest()
    waiting = [*scene.table.unsigned.items(), (key, scene.input.text)]
    scene.table.unsigned = dict(waiting[-UNSIGNED:])
    scene.reply(
        say(
            "You are posting anonymously, so I cannot tell who you are. Tap to run: {typed}",
            typed=scene.input.text,
        ),
        [[Button(phrase("That was me"), f"as:{key}")]],
    )


def _note_who_moved(scene: Scene, taken: Step | None) -> None:
    table = scene.table
    if scene.user and scene.outcome.lines:
        table.members[scene.user].seen = table.logged
        clocks.note_human_input(scene)
    elif taken and not scene.user:
        clocks.doze_if_deserted(scene)


def _confirm(scene: Scene, announced: bool) -> None:
    if not scene.outcome.lines or not scene.user:
        return
    news = [line for line in scene.outcome.lines if not line.quiet]
    scene.outcome.toast = scene.outcome.toast or plain((news or scene.outcome.lines)[0].text)
    card = scene.table.card
    buried = card is not None and scene.now - card.posted > CARD_IS_BURIED
    posted = [post.text for post in scene.outcome.posts if post.kind is Kind.NEWS]
    untold = any(line.text not in posted for line in news)
    worth_a_word = buried and not announced and not scene.tapped and untold
    if not scene.outcome.reply and (worth_a_word or scene.input.private):
        scene.reply(join(fit([line.text for line in scene.outcome.lines], 1500)))
        if (
            not (scene.input.private or scene.happened(Rolled) or scene.tapped)
            and scene.input.message
        ):
            scene.outcome.posts[-1].react = _GOT_IT


def _nod(scene: Scene) -> None:
    """Show that a typed command worked, if nothing else in its chat does."""
    input, posts = scene.input, scene.outcome.posts
    shows = any(post.to == input.private and not post.gone for post in posts)
    if input.message and not (shows or scene.tapped):
        told = join(fit([line.text for line in scene.outcome.lines], 1500)) or say("Got it.")
        posts.append(
            Post(Kind.REPLY, told, to=input.private, reply_to=input.message, react=_GOT_IT)
        )


def _why(scene: Scene, refusal: Refusal | Refused) -> Text:
    return refusal.text if isinstance(refusal, Refusal) else refusals.of(refusal, scene.fight)


def _say_what_stood(scene: Scene, why: Text) -> None:
    stood = fit([line.text for line in scene.outcome.lines if not line.quiet], 1500)
    head = say("A roll cannot be taken back, so your message stands as far as its last roll.")
    scene.reply(join([head, *stood, say("The rest is refused. {why}", why=why)]))


def _refuse(scene: Scene, why: Text) -> None:
    card, input = scene.table.card, scene.input
    scene.outcome.ok = False
    if scene.tapped and not input.has_toast and card:
        # A reaction is cheap to repeat, and its answer costs a message.
        if scene.user in card.told:
            return
        card.told = [*card.told, scene.user][-ONLOOKERS:]
        why = say("{}: {}", scene.table.name_of(scene.user), why)
    scene.reply(why)


def _finish(scene: Scene, overheard: list[ParsedCommand], played: bool) -> Outcome:
    table, outcome = scene.table, scene.outcome
    if not outcome.erase:
        secrets.keep(scene, overheard)
        edits.remember(scene, played)
        _seat_and_prune(table, outcome)
        outcome.table = table
        outcome.plays_here = played and not scene.input.private and rights.has_a_seat(scene)
        dues = (clocks.next_due(table, clocks.awaited(table)), open_menus.due(table), table.recheck)
        outcome.due = min((at for at in dues if at is not None), default=None)
    gathering.gather(scene)
    comments.follow(scene)
    for place, post in enumerate(outcome.posts):
        post.by = scene.user
        if post.kind is Kind.CARD or post.holds_clocks:
            post.leeway = outages.leeway(table)
        post.slot = post.slot or scene.slot(str(place))
        post.at, post.language = scene.now, language.current().removeprefix(language.ENGLISH)
    return outcome


def _seat_and_prune(table: Table, outcome: Outcome) -> None:
    at_the_table = {*table.gms, *(c.owner for c in table.game.fight.creatures if c.owner)}
    for user in at_the_table:
        member = table.member(user)
        if not member.seated:
            member.seated = True
            outcome.seated.append(user)
    if len(table.members) > len(at_the_table) + 2 * ONLOOKERS:
        # Those who never had a seat go first: an undo may give the others theirs back.
        others = [user for user in table.members if user not in at_the_table]
        for user in sorted(others, key=lambda user: table.members[user].seated)[:ONLOOKERS]:
            del table.members[user]


def bare_reply(input: Input, why: Text, now: float) -> Outcome:
    """An answer that touches no table: there is none, or it cannot be used."""
    outcome = Outcome(ok=False, reply=why)
    if not input.signal and not input.has_toast:
        slot = blake2b(input.id.encode(), digest_size=8).hexdigest()
        outcome.posts = [
            Post(Kind.REPLY, why, slot=slot, to=input.private, reply_to=input.message, at=now)
        ]
        outcome.posts[0].by = input.user.id if input.user else ""
    return outcome
