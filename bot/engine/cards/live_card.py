"""The life of a card: posted for a new wait, edited meanwhile, then shrunk to its history."""

import zlib
from itertools import takewhile

from bot.chat import Kind, Post
from bot.engine import people
from bot.engine.cards import card_layout, choices, waiting
from bot.engine.scene import Scene
from bot.engine.state import Card, encode
from bot.engine.then import Redraw
from bot.engine.timers import wait_timer
from bot.text import phrases
from bot.text.spans import MESSAGE, Text, join, pack, say, size
from bot.views.news import Line
from fsm import runner
from fsm.chart import Phase

NOTES_SHOWN = 6
# After this long a card has probably scrolled away.
BURIED_AFTER = 600


def update(scene: Scene, awaited: list[str], redraw: Redraw) -> bool:
    """Bring the card in line with the fight. Says whether the news went out in a new message."""
    table, old, lines = scene.table, scene.table.card, scene.outcome.lines
    if runner.phase(scene.fight) is Phase.OVER:
        withdraw(scene)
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
    if old and not (pinging or repost or _is_full(old, lines)):
        in_the_body = runner.phase(scene.fight) is Phase.SEIZE
        old.story += [
            line._replace(live=False) if line.roll and in_the_body else line
            for line in lines
            if line.live or line.kept
        ]
        _draw(scene, old, awaited)
        return False
    if old and is_new:
        old.numbered = []
    _replace(scene, old, wait, awaited, pinging)
    return True


def is_buried(card: Card, now: float) -> bool:
    return now - card.posted > BURIED_AFTER


def withdraw(scene: Scene) -> None:
    if scene.table.card:
        _shrink(scene, scene.table.card)


def _replace(scene: Scene, old: Card | None, wait: str, awaited: list[str], pinging: bool) -> None:
    lines = [line for line in scene.outcome.lines if line.live or line.kept]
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
    _draw(scene, card, awaited)


def _draw(scene: Scene, card: Card, awaited: list[str]) -> None:
    table, fresh = scene.table, not card.digest
    view = waiting.public(table, awaited)
    head, body = card_layout.parts(view)
    room = MESSAGE - size(head) - size(body)
    if fresh:
        _spill(scene, card, room)
    shown = _latest([line.text for line in _live(card)], room)
    offered = choices.with_lasting_digits(choices.offered(view), card.numbered)
    card.offers = choices.meanings(offered)
    card.awaited, card.for_a_turn = awaited, bool(view.up)
    post = Post(
        Kind.CARD,
        join([head, join(shown), body], "\n\n") if shown else join([head, body]),
        buttons=choices.buttons(offered, table.stamp),
        # A turn's card says at the top what to type.
        hint=[] if view.up else choices.hint(offered),
        reactions=choices.reactions(offered),
        stamp=table.stamp,
        slot=card.slot,
        pin=card.pinned,
        styles=choices.styles(offered, table.stamp),
    )
    digest = zlib.crc32(encode(post)) + 1
    if digest == card.digest:
        return
    card.digest, post.fresh = digest, fresh
    post.pings = awaited if card.pinging else []
    scene.outcome.posts.append(post)
    step = phrases.PINGS_A_MESSAGE
    for start in range(step, len(post.pings) if fresh else 0, step):
        more = awaited[start : start + step]
        text = say("☝️ {crowd}: you too.", crowd=phrases.crowd(people.mentions(scene.table, more)))
        scene.outcome.posts.append(Post(Kind.OVERFLOW, text, more))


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
