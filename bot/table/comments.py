"""A table that is played in the comments under a channel's post, where only a reply lands."""

from bot.table.scene import Scene

__all__: list[str] = []


def follow(scene: Scene) -> None:
    """Send the table's posts to where its own people last spoke. No onlooker can draw them off."""
    table, input = scene.table, scene.input
    if input.beneath not in (None, table.beneath) and (scene.is_gm or scene.own_party()):
        table.beneath = input.beneath or ""
    for post in scene.outcome.posts if table.beneath else ():
        if not post.to:
            post.reply_to = post.reply_to or table.beneath
