"""The life of a card: posted for a new wait, edited meanwhile, then shrunk to its history."""

import zlib
from itertools import groupby, takewhile

from bot.chat import Kind, Post
from bot.engine.cards import card_layout, choices, echoes, hooks, waiting
from bot.engine.scene import Scene
from bot.engine.state import HOUR, Card, Table, encode
from bot.engine.then import Redraw
from bot.engine.timers import wait_timer
from bot.systems import wording
from bot.text import phrases
from bot.text.spans import MESSAGE, Text, join, pack, say, size
from bot.views.news import Line
from bot.views.public import Public
from fsm import runner
from fsm.chart import Phase
from rules import rounds
from rules.events import FightEnded, RoundEnded

NOTES_SHOWN = 6
ROLLS_ON_A_LINE = 12
# After this long a card has probably scrolled away.
BURIED_AFTER = 600


def update(scene: Scene, awaited: list[str], redraw: Redraw) -> bool:
    """Bring the card in line with the fight. Says whether the news went out in a new message."""
    table, old, lines = scene.table, scene.table.card, scene.outcome.lines
    if (phase := runner.phase(scene.fight)) is Phase.OVER:
        withdraw(scene)
        if any(ended.rounds for ended in scene.happened(FightEnded)):
            table.explained = None
        for message in pack([line.text for line in lines]):
            scene.announce(message)
        return True
    wait = waiting.wait_of(table)
    renewed = redraw is Redraw.NEW_WAIT
    is_new = old is None or old.wait != wait or renewed
    if is_new:
        table.stamp = max(table.stamp + 1, scene.stamp)
    wait_timer.carry_on(scene, old, wait, awaited, renewed)
    # Only a new message notifies, so anyone newly awaited calls for one.
    pinging = old is None or is_new or not set(awaited) <= {*old.awaited, scene.user}
    repost = redraw or (old and old.pinned != table.game.settings.pin)
    won = rounds.the_foes_have_fallen(scene.fight)
    just_won = won and not (old and old.won) and phase in waiting.IN_A_ROUND
    if old and not (pinging or repost or just_won or _is_full(old, lines)):
        old.won = won
        told = echoes.upshots(scene) if old.for_a_turn else []
        old.story += [line for line in _news(scene, phase) if line.text not in told]
        old.had_news = scene.now if lines else old.had_news
        _draw(scene, old, waiting.public(table, awaited))
        return False
    if old and is_new:
        old.numbered = []
    card = _replace(scene, old, wait, pinging, _news(scene, phase))
    card.won = won
    card.hailed = list(table.gms)[: phrases.PINGS_A_MESSAGE] if just_won else []
    view = waiting.public(table, awaited)
    card.tip = old.tip if old and not is_new else _tip(table.explained, view)
    _draw(scene, card, view)
    return True


def is_buried(card: Card, now: float) -> bool:
    return now - card.posted > BURIED_AFTER


def may_resurface(table: Table) -> float:
    """From when a card that chatter has buried may be posted again."""
    return table.resurfaced + HOUR


def withdraw(scene: Scene) -> None:
    if scene.table.card:
        _shrink(scene, scene.table.card)


def _news(scene: Scene, phase: Phase) -> list[Line]:
    """While a round's rolls come in, the card's body shows them."""
    in_the_body = phase is Phase.SEIZE and not scene.happened(RoundEnded)
    return [
        line._replace(live=False) if line.roll and in_the_body else line
        for line in scene.outcome.lines
        if line.live or line.kept
    ]


def _replace(scene: Scene, old: Card | None, wait: str, pinging: bool, lines: list[Line]) -> Card:
    story = lines
    if old:
        closing = list(takewhile(lambda line: line.closes, lines))
        if is_buried(old, scene.now) and any(line.roll for line in closing):
            # No one would see an edit so far up, so the roll is told on the new card instead.
            closing = list(takewhile(lambda line: line.minor, closing))
        story = lines[len(closing) :]
        if not pinging and not _is_full(old, lines):
            moved = _live(old)
            old.story = [line for line in old.story if not any(line is one for one in moved)]
            story = moved + story
        old.story += closing
        _shrink(scene, old)
    card = scene.table.card = Card(
        slot=scene.slot("card"),
        wait=wait,
        label=card_layout.label(scene.fight),
        pinned=scene.table.game.settings.pin,
        pinging=pinging,
        story=story,
        posted=scene.now,
        numbered=old.numbered if old else [],
    )
    return card


def _tip(explained: list[str] | None, view: Public) -> Text:
    """One at most to a card, so the others wait for the next on which they matter."""
    if explained is not None and view.phase is not Phase.SETUP:
        for find in (wording(view.fight).tip, *hooks.TIPS):
            if (tip := find(view)) and tip.name not in explained:
                explained.append(tip.name)
                return say(tip.line)
    return []


def _draw(scene: Scene, card: Card, view: Public) -> None:
    table, fresh, awaited = scene.table, not card.digest, view.awaited
    head, body = card_layout.parts(view, card.tip)
    shown = []
    if card.story:
        room = MESSAGE - size(head) - size(body)
        if fresh:
            _spill(scene, card, room)
        shown = _latest(_rolls_together(_live(card)), room)
    controls = choices.controls(choices.offered(view), table.stamp, card.numbered)
    is_an_echo = scene.input.frugal and echoes.can_wait(scene, card, awaited, controls)
    card.offers, card.awaited, card.for_a_turn = controls.meanings, awaited, bool(view.up)
    post = Post(
        Kind.CARD,
        join([head, join(shown), body], "\n\n") if shown else join([head, body]),
        buttons=controls.buttons,
        reactions=controls.reactions,
        stamp=table.stamp,
        slot=card.slot,
        pin=card.pinned,
        styles=controls.styles,
    )
    digest = zlib.crc32(encode(post)) + 1
    if digest == card.digest:
        return
    card.digest, post.fresh, post.unhurried = digest, fresh, is_an_echo
    pinged = awaited if card.pinging else []
    post.pings = list(dict.fromkeys(card.hailed + pinged)) if card.hailed else pinged
    scene.outcome.posts.append(post)


def _spill(scene: Scene, card: Card, room: int) -> None:
    """Tell ahead of the card whatever of its story will not fit on it."""
    fitting = len(_latest([line.text for line in card.story], room))
    cut = len(card.story) - fitting
    for message in pack([line.text for line in card.story[:cut] if line.kept]):
        scene.announce(message)
    card.story, card.opening = card.story[cut:], fitting


def _live(card: Card) -> list[Line]:
    notes = [line for line in card.story[card.opening :] if line.live]
    return [line for line in card.story[: card.opening] if line.live] + notes[-NOTES_SHOWN:]


def _rolls_together(lines: list[Line]) -> list[Text]:
    """A round's opening rolls share a line, or its first card would be twice as tall."""
    texts: list[Text] = []
    for are_rolls, run in groupby(lines, lambda line: line.roll and line.closes):
        told = [line.text for line in run]
        is_short = are_rolls and 2 < len(told) <= ROLLS_ON_A_LINE
        texts += [join(told, " · ")] if is_short else told
    return texts


def _latest(lines: list[Text], room: int) -> list[Text]:
    for count, line in enumerate(reversed(lines)):
        room -= size(line)
        if room < 0:
            return lines[len(lines) - count :]
    return lines


def _is_full(card: Card, lines: list[Line]) -> bool:
    return bool(lines) and sum(size(line.text) for line in card.story + lines) > MESSAGE


def _shrink(scene: Scene, card: Card) -> None:
    kept = [line for line in card.story if line.kept]
    first, *rest = pack([line.text for line in kept]) or [say("· {}", card.label.capitalize())]
    minor = all(line.minor for line in kept)
    scene.outcome.posts.append(
        Post(Kind.HISTORY, first, slot=card.slot, pin=card.pinned, minor=minor)
    )
    for message in rest:
        scene.announce(message)
    scene.table.card = None
