"""The words that go with a turn."""

from bot.text.spans import Refusal

NARRATION = 1000


def check_length(narration: str) -> None:
    if len(narration) > NARRATION:
        raise Refusal(
            "I post at most {most} characters for a turn; that has {n}.",
            most=NARRATION,
            n=len(narration),
        )
