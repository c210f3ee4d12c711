"""What the bot says as it is added to a chat."""

from bot.engine import hooks
from bot.engine.scene import Scene
from bot.text.spans import join, say


@hooks.ADDED_TO_A_CHAT.add
def greet(scene: Scene) -> None:
    """The signal's text is the platform's own note, if it has one."""
    note = scene.input.text
    hello = say(
        "👋 I keep track of who is up, in fights that last for days.\n\n"
        "GM: /fight opens one, and its card has buttons for the rest.\n"
        "Players: tap Join on it, and tap again when I ping you.\n\n"
        "/help has more."
    )
    scene.announce(join([hello, say(note)], "\n\n") if note else hello)
