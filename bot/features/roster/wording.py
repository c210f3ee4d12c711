"""What was read out of a paste. It is drawn from the message alone, so it tells no roll."""

from bot.text import phrases
from bot.text.blocks.model import Block
from bot.text.spans import Text, clip, example, fit, join, phrase, say
from bot.views import blocks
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


def says_more(block: Block | None) -> bool:
    """Than the numbers of `line`, and a size."""
    return bool(block and (block.stats.counters or blocks.details(block.having(size=None))))


def report(pasted: list[Block]) -> Text:
    return join(fit([blocks.whole(block) for block in pasted if says_more(block)], 12_000))


def from_the_bestiary(names: list[str], command: str) -> Text:
    name = names[0] if names[0].replace(" ", "").isalpha() else f'"{names[0]}"'
    return say(
        "📖 From your bestiary: {names}. For one with no numbers, /undo and {example}.",
        names=phrases.listing(list(dict.fromkeys(names))),
        example=example(f"{command} {name} plain"),
    )
