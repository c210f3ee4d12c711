"""What the bot says as it is added to a chat."""

from bot.text.spans import Text, join, say


def greeting(note: str) -> Text:
    hello = say(
        "👋 I keep track of who is up, in fights that last for days.\n\n"
        "GM: /fight opens one, and its card has buttons for the rest.\n"
        "Players: tap Join on it, and tap again when I ping you.\n\n"
        "/help has more."
    )
    return join([hello, say(note)], "\n\n") if note else hello
