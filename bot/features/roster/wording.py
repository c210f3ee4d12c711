"""What was read out of a paste. It is drawn from the message alone, so it tells no roll."""

from bot.text import phrases
from bot.text.spans import Text, clip, fit, join, phrase, say
from rules.dice import Formula
from rules.notation import spelt


def line(
    name: str, count: Formula, modifier: int, hp: Formula | None, ac: int | None, secret: bool
) -> Text:
    """Of a `secret` it says only which numbers were found."""
    numbers = (
        phrase("initiative {modifier}", modifier=phrases.signed(modifier)),
        phrase("{hp} hp", hp="🔒" if secret else clip(spelt(hp), 40)) if hp else phrase("no hp"),
        phrase("no AC") if ac is None else phrase("AC {ac}", ac="🔒" if secret else ac),
    )
    times = "" if spelt(count) == "1" else f" ×{clip(spelt(count), 40)}"
    return say("• {}{}: {}", name, times, ", ".join(numbers))


def answer(lines: list[Text]) -> Text:
    return join([say("📋 I read this. If it is wrong, /undo."), *fit(lines, 2500)])
