"""What follows `then` in a /hit: `then Frightened 2 and Prone`."""

import re
from collections.abc import Collection

from msgspec.structs import replace

from bot.text import lasting, modifiers, terms
from bot.text.keywords import Word
from bot.text.spans import Refusal, clip
from bot.text.tokens import fold, mask_quotes
from bot.text.vocabulary import pattern, pattern_anywhere
from bot.views import effects as view
from rules import limits
from rules.attacks import Ends, Rider

_THEN = pattern_anywhere(Word.THEN)
_COUNT = re.compile(r" (?:[xх×]\d+|\d+[xх])$", re.I)
# More words than these are more likely a sentence than an effect's name.
_WORDS = 3
_SPEAKER = re.compile(r"(?:i|we|he|she|they|it|я|мы|она?|они|yo|él|ella|ich|wir|er|sie)\b", re.I)


def split(text: str, known: Collection[str]) -> tuple[str, tuple[Rider, ...]]:
    """The attack itself, and the effects after it."""
    for then in re.finditer(
        rf"(?:^|,? (?:{pattern(Word.AND)} )?){_THEN}:?(?: |$)", mask_quotes(text), re.I
    ):
        if not any(name.startswith(fold(text[: then.end()])) for name in known):
            attack, effects = text[: then.start()], text[then.end() :]
            if count := _COUNT.search(effects):
                attack, effects = attack + count[0], effects[: count.start()]
            return attack, _read(effects)
    return text, ()


def _read(text: str) -> tuple[Rider, ...]:
    also = rf"(?:{pattern(Word.AND)}|{_THEN}) "
    between = rf"(?:, (?:{also})?| {also})(?!{pattern(Word.UNTIL, Word.FOR)} |{modifiers.MORE})"
    gaps = re.finditer(between, mask_quotes(text), re.I)
    cuts = [0, *(at for gap in gaps for at in gap.span()), len(text)]
    if not text:
        raise Refusal("Then what? Name the effect, as in `/hit Mira: wis 15 then Frightened 2`.")
    if len(cuts) > 2 * limits.RIDERS:
        raise Refusal("An attack leaves at most {most} effects.", most=limits.RIDERS)
    return tuple(_rider(text[start:end]) for start, end in zip(cuts[::2], cuts[1::2], strict=True))


def _rider(text: str) -> Rider:
    before, after = lasting.at_concentration(text)
    if after and not lasting.is_no_name(after):
        raise Refusal("After then, whoever attacks concentrates, so conc takes no name.")
    typed = lasting.read(f"{before} {after or ''}", lambda _: False)
    name = terms.condition(typed.name) or view.stand_in(typed.modifiers)
    rider = Rider(
        name, modifiers=typed.modifiers, escape=typed.save, concentration=after is not None
    )
    is_quoted = mask_quotes(text) != text
    if not is_quoted and (len(typed.name.split()) > _WORDS or _SPEAKER.match(typed.name)):
        raise Refusal(
            "Is “{text}” an effect? If so, put it in quotes. Narration goes on the next line.",
            text=clip(typed.name, 40),
        )
    if not typed.is_until or typed.said == {Word.CLEARED}:
        return replace(rider, rounds=typed.rounds)
    # It is remembered for any target, so it can name no one.
    if typed.whose or Word.ROUNDS in typed.said:
        raise Refusal(
            "After then, give a number of rounds, or say “until the end of my turn” or "
            "“until the start of their turn”."
        )
    if Word.MY in typed.said:
        until = Ends.OWN_END if Word.END in typed.said else Ends.OWN_START
    else:
        until = Ends.TARGETS_END if Word.END in typed.said else Ends.TARGETS_START
    return replace(rider, until=until)
