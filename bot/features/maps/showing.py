"""When the picture is posted, and to whom."""

import zlib
from collections.abc import Iterator

from bot.chat import Kind, Picture, Post
from bot.engine import hooks
from bot.engine.cards import card_layout
from bot.engine.scene import Scene
from bot.engine.then import Redraw
from bot.engine.who import naming
from bot.features.maps import pictures, sketching, wording
from bot.text import phrases
from bot.text.spans import say
from fsm import runner
from rules.creatures import Creature
from rules.events import TurnEnded
from rules.phase import Phase
from rules.places import moving
from rules.places.moving import LaidOut
from rules.places.whereabouts import name_of


def show(scene: Scene) -> None:
    """Answer someone who asks for the map, where they asked."""
    fight, hidden = scene.fight, naming.lurking(scene)
    assert fight.map
    if fight.map.grid:
        _post(scene, scene.input.private, hidden, asked=True)
    else:
        scene.reply(wording.positions(fight, hidden))


@hooks.AFTER_INPUT.add
def make_way(scene: Scene) -> Iterator[Redraw]:
    if scene.fight.map and (shifted := list(moving.make_way(scene.fight, scene.table.screen))):
        if spots := [name_of(c.place) for c in shifted if c.place]:
            who = phrases.names([c for c in shifted if c.place])
            where = phrases.listing(spots)
            scene.tell(say("👣 To make room: {who} → {where}", who=who, where=where))
        if left_over := phrases.names([c for c in shifted if not c.place]):
            scene.tell(say("There is no room there for {who}.", who=left_over))
    return iter(())


@hooks.AFTER_THE_CARD.add
def post_if_changed(scene: Scene) -> None:
    field, card = scene.fight.map, scene.table.card
    if not (field and field.grid and card):
        # So that the same map is shown if it is laid out again.
        scene.table.map_shown = 0
        return
    laid_out = scene.happened(LaidOut)
    if laid_out and scene.behind_the_screen:
        _post(scene, scene.input.private, naming.lurking(scene))
    is_new = any(post.fresh for post in scene.outcome.posts) or scene.happened(TurnEnded)
    with_the_card = is_new and (card.for_a_turn or runner.phase(scene.fight) is Phase.SETUP)
    # What the GM does behind the screen must not be what brings a picture to the group.
    is_due = with_the_card or not all(event.unseen for event in laid_out)
    if is_due and _digest(scene) != scene.table.map_shown:
        _post(scene, "", [])


def _post(scene: Scene, to: str, hidden: list[Creature], asked: bool = False) -> None:
    fight, posts = scene.fight, scene.outcome.posts
    assert fight.map
    earlier = [post for post in posts if post.picture and post.to == to]
    asked = asked or any(post.picture and post.picture.asked for post in earlier)
    posts[:] = [post for post in posts if post not in earlier]
    sketch = sketching.of(fight, fight.actors() or runner.up(fight), hidden)
    picture = Picture(
        pictures.packed(sketch), wording.positions(fight, hidden), fight.map.backdrop, asked
    )
    if hidden:
        caption = say("🔒 Only you see this map.")
    elif runner.phase(fight) is Phase.SETUP:
        caption = say("🗺 Take your place, as in `/move A1`.")
    else:
        caption = say("🗺 {}", sketch.moment or card_layout.label(fight).capitalize())
    posts.append(Post(Kind.PICTURE, caption, to=to, picture=picture))
    if not to:
        scene.table.map_shown = _digest(scene)


def _digest(scene: Scene) -> int:
    """Who is up is left out: a picture names its turn, and one every turn would bury the story."""
    assert scene.fight.map
    sketch = pictures.packed(sketching.of(scene.fight))
    return zlib.crc32(f"{scene.table.fights} {scene.fight.map.backdrop} {sketch}".encode())
