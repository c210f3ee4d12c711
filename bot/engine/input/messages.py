"""What a person has typed or tapped, and the command or the menu that it is for."""

from collections.abc import Iterator
from dataclasses import replace
from hashlib import blake2b

from bot.chat import ANY_MENU, Button
from bot.engine import catalog
from bot.engine.input import commands, questions
from bot.engine.menus import open_menus
from bot.engine.play import situation
from bot.engine.scene import Scene
from bot.engine.then import Redraw, Run
from bot.engine.timers import outages
from bot.text import message
from bot.text.spans import Refusal, clip, phrase, say
from bot.text.tokens import tidy

# How many anonymous commands can wait for a tap.
UNSIGNED = 5


def obey(scene: Scene) -> Iterator[Redraw | questions.Next]:
    table, input = scene.table, scene.input
    if not input.private:
        table.title = clip(tidy(input.title), 60) or table.title
        if table.bot_is_absent:
            yield outages.come_back(scene)
    if input.is_an_answer and not scene.user:
        _ask_who_is_there(scene)
    elif open_menus.is_for_a_menu(input):
        yield from questions.answer(scene)
    elif _is_from_a_lost_card(scene):
        scene.reply(say("That button is out of date. {now}", now=situation.now(scene.fight)))
        yield Redraw.NEW_WAIT
    elif offer := _offer_tapped(scene):
        yield from questions.follow(scene, offer)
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


def _offer_tapped(scene: Scene) -> Run | None:
    """Only what the live card offers counts, whatever data a client sends."""
    card, (stamp, _, data) = scene.table.card, scene.input.tap.partition(":")
    return card.offers.get(data) if card and stamp == str(scene.table.stamp) else None


def _meaning_of_the_tap(scene: Scene) -> str:
    """Of a button that is on no card and in no menu."""
    table = scene.table
    stamp, _, data = scene.input.tap.partition(":")
    if stamp == "as" and data in table.unsigned:
        return table.unsigned.pop(data)
    if catalog.has_trait(stamp, catalog.Trait.HAS_BUTTONS) and data.isalpha():
        return f"/{stamp} {data}"
    if stamp == str(table.stamp) and scene.fight.current_round.acting:
        # It lost a race for the turn.
        raise Refusal("{}", situation.now(scene.fight))
    raise Refusal("That button is out of date. {now}", now=situation.now(scene.fight))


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


def _is_from_a_lost_card(scene: Scene) -> bool:
    """A button from a later card than the table knows of: no one saw the store being put back."""
    stamp = scene.input.tap.partition(":")[0]
    is_a_stamp = stamp.isdecimal() and len(stamp) < 20
    return bool(scene.table.card) and is_a_stamp and scene.table.stamp < int(stamp) <= scene.stamp
