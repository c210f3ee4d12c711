"""A table that is played in the comments under a channel's post, where only a reply lands."""

from bot.chat import Kind
from bot.engine import rights
from bot.engine.scene import Scene


def follow(scene: Scene) -> None:
    """Send the table's posts to where its own people last spoke. No onlooker can draw them off."""
    table, input = scene.table, scene.input
    if input.beneath not in (None, table.beneath) and (scene.is_gm or rights.own_party(scene)):
        table.beneath = input.beneath or ""
    is_elsewhere = input.beneath not in (None, table.beneath)
    for post in scene.outcome.posts:
        if not post.to:
            # An onlooker's roll is for wherever they made it.
            is_theirs = is_elsewhere and post.kind is Kind.NEWS and not post.pings
            post.reply_to = post.reply_to or (input.message if is_theirs else table.beneath)
