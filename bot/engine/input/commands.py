"""Obeying the commands of one message: where each may be given, and by whom."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from bot.engine import actions, hooks
from bot.engine.catalog import COMMANDS, GATHERERS, Command, LaterLines, Trait, Where, has_trait
from bot.engine.input import unknown_commands
from bot.engine.play import machine, savepoints, work
from bot.engine.scene import Scene
from bot.engine.then import Open, Redraw, Suggest
from bot.engine.who import gms as engine_gms
from bot.engine.who import rights
from bot.text import message, phrases, sentences
from bot.text.message import ParsedCommand
from bot.text.spans import Refusal, clip, command, say
from bot.text.tokens import tidy
from bot.views.rights import By
from fsm import runner
from fsm.chart import Phase
from rules.actions import Action
from rules.creatures import Creature
from rules.refusals import Refused

A_MESSAGE = 40
CHARACTERS = 8000


@dataclass
class LoneCommandRefused(Exception):
    """Its speaker had the right to give it, so it may only lack something that can be asked for."""

    # With any that are part of it.
    commands: list[ParsedCommand]
    refusal: Refusal | Refused


def is_for_us(text: str, addressed: bool) -> bool:
    """Chatter gets no answer, nor does what may be another bot's command."""
    orders = message.orders(text, COMMANDS)
    return bool(orders) and (addressed or message.is_ours(*orders[0], COMMANDS))


def needs_no_name(text: str) -> bool:
    orders = message.orders(text, COMMANDS)
    return all(has_trait(order.name, Trait.NEEDS_NO_NAME) for order in orders)


def read(text: str) -> list[ParsedCommand]:
    if passed := message.passed_over(text, COMMANDS):
        raise Refusal(
            "I played nothing, since {command} would have been passed over. "
            "Begin a line with it, or put it in quotes if it is only a word.",
            command=command(passed[1:].lower()),
        )
    return message.orders(text, COMMANDS)


def obey(scene: Scene, orders: list[ParsedCommand]) -> Iterator[Open | Redraw]:
    """Yields what the handlers ask for one by one, since a replay may stop half way."""
    if len(orders) > A_MESSAGE:
        raise Refusal("One message holds at most {most} commands.", most=A_MESSAGE)
    typed = [order.text for order in orders if not has_trait(order.name, Trait.TAKES_A_FILE)]
    if sum(map(len, typed)) > CHARACTERS:
        raise Refusal(
            "I read at most {most} characters of commands in one message.", most=CHARACTERS
        )
    if stranger := next((order for order in orders if order.name not in COMMANDS), None):
        raise unknown_commands.unknown(stranger)
    orders, parts = gathered(orders)
    for place, (order, following) in enumerate(zip_longest(orders, orders[1:]), 1):
        known = COMMANDS[order.name]
        if place > 1 and work.is_spent(scene):
            raise Refusal(
                "That is too much work for one message. Split it before command {n}, {command}.",
                n=place,
                command=command(known.name),
            )
        scene.outcome.work += len(order.text)
        if Where.ALONE in known.where and len(orders) > 1:
            raise Refusal("Send {command} in a message of its own.", command=command(known.name))
        _check_the_place(scene, known)
        _check_the_rights(scene, known)
        if Where.IN_A_FIGHT in known.where and runner.phase(scene.fight) is Phase.OVER:
            raise Refusal("No fight is running. /fight opens one.")
        if not known.usage and (extra := tidy(order.text.partition("\n")[0])):
            raise Refusal(
                "{command} takes nothing after it, so not “{typed}”.",
                command=command(known.name),
                typed=clip(extra, 30),
            )
        text, later = _less_narration(known, order.text), parts.get(place, [])
        try:
            then = GATHERERS[known.name](scene, text, later) if later else known.run(scene, text)
        except (Refusal, Refused) as refusal:
            if len(orders) > 1:
                raise
            raise LoneCommandRefused([ParsedCommand(known.name, text), *later], refusal) from None
        if then and not (isinstance(then, Suggest) and len(orders) > 1):
            yield then
        if Trait.ONLY_MOVES in known.traits:
            savepoints.reach(scene, ends_a_command=True)
        else:
            _settle(scene, COMMANDS[following.name] if following else None)


def do(scene: Scene, actors: list[Creature], action: Action) -> None:
    """One that was picked in a menu, under the rules for the command that would have made it."""
    kind = actions.kind_of(action)
    _check_the_place(scene, COMMANDS[kind.command])
    _check_the_rights(scene, COMMANDS[kind.command])
    kind.do(scene, actors, action)
    _settle(scene, None)


def _settle(scene: Scene, following: Command | None) -> None:
    for hook in hooks.IN_PLACE_OF_SETTLING:
        if hook(scene, following):
            return
    machine.settle(scene)


def must_be_gm(scene: Scene) -> None:
    if not scene.table.gms:
        raise Refusal("This table has no GM. /fight or /gm makes you one.")
    if not scene.is_gm:
        who = phrases.either([scene.table.name_of(gm) for gm in scene.table.gms], 3)
        raise Refusal("Only the GM ({who}) can use that.", who=who)


def _less_narration(known: Command, text: str) -> str:
    reads_on = known.later_lines in (LaterLines.READ, LaterLines.NARRATION)
    if "\n" not in text or reads_on or not known.usage:
        return text
    # In `who: what`, the what may have the second line.
    first = text.partition("\n")[0]
    goes_on = "who:" in known.usage and not first.partition(":")[2].strip()
    return sentences.less_narration(text, 1 + goes_on, ask=known.later_lines is LaterLines.DOUBTED)


def _check_the_place(scene: Scene, known: Command) -> None:
    if scene.input.muted and Trait.ONLY_READS not in known.traits:
        raise Refusal("You cannot post in that group just now, so here you can only read.")
    if not scene.input.private or (scene.is_gm and Where.IN_THE_GROUP not in known.where):
        return
    if not rights.has_a_seat(scene) and Trait.NEEDS_NO_SEAT not in known.traits:
        raise Refusal("You are neither the GM nor a player at that table. /tables lists yours.")
    if (
        known.where & (Where.IN_THE_GROUP | Where.PLAYERS_IN_THE_GROUP)
        or known.by is By.FIRST_COMER
    ):
        raise Refusal("Give {command} in the group.", command=command(known.name))


def _check_the_rights(scene: Scene, known: Command) -> None:
    gms = scene.table.gms
    if known.by is By.FIRST_COMER:
        engine_gms.may_take_the_seat(scene)
    if scene.is_gm or not (known.by is By.GM or (known.by is By.FIRST_COMER and gms)):
        return
    if not gms:
        raise Refusal("This table has no GM. /fight or /gm makes you one.")
    who = phrases.either([scene.table.name_of(gm) for gm in gms], 3)
    why = say("Only the GM ({who}) can use {command}.", who=who, command=command(known.name))
    card = scene.table.card
    if known.name in message.MOVING_ON and card and card.for_a_turn and scene.user in card.awaited:
        raise Refusal("{why} To end your turn, /done.", why=why)
    raise Refusal("{}", why)


def gathered(
    orders: list[ParsedCommand],
) -> tuple[list[ParsedCommand], dict[int, list[ParsedCommand]]]:
    """The commands that stand by themselves; and by their place from 1, the parts of any."""
    whole: list[ParsedCommand] = []
    parts: dict[int, list[ParsedCommand]] = {}
    for order in orders:
        name = COMMANDS[order.name].name
        if parts and name in actions.BY_COMMAND:
            parts[max(parts)].append(ParsedCommand(name, order.text))
            continue
        whole.append(order)
        if name in GATHERERS:
            parts[len(whole)] = []
    return whole, parts
