"""Which of a chat's messages are worth the engine's time. Every platform asks here."""

from collections.abc import Callable, Iterable

from bot.chat import Input
from bot.engine.input import commands, edits, prose
from bot.text import message
from bot.text.spans import N_

# For `Input.unreadable`.
NOT_TEXT = N_("I read only text, so I can do nothing with that. /help says what to type.")
FORWARDED = N_("I play nothing that is forwarded. Copy its words into a message of your own.")


def hear(
    input: Input,
    addressed: bool,
    is_us: Callable[[str], bool],
    quoted: Iterable[tuple[int, int]] = (),
) -> bool:
    """Whether the input is for us. If so, its text is left with only what may count.

    `addressed` is for a private chat, a reply to us or a mention. `is_us` is asked about the name
    in `/done@name`. `quoted` has the stretches of the text that are set as a quote or as code.
    Set the input's `replies_to` and `answers` wherever they apply: a command clears them.
    Set its `unreadable` for a voice note, a sticker or the like: if addressed, that is answered.
    """
    if input.unreadable:
        input.text = input.replies_to = input.answers = ""
        return addressed and not input.edited
    quoted = message.without_strays(input.text, quoted)
    text = message.less_other_bots(message.muffled(input.text, quoted), is_us)
    by_name = "@" in text and any(map(message.addressee, text.splitlines()))
    if commands.is_for_us(text, addressed or by_name):
        input.text, input.replies_to, input.answers = text, "", ""
        return True
    if input.is_an_answer and text.strip():
        return True
    if input.edited and edits.is_prompt(input):
        # It may have been a command, whose author now thinks that they have taken it back.
        input.text = input.replies_to = input.answers = ""
        return True
    ends_in_a_quote = text.rpartition("\n")[2].lstrip().startswith(">") or any(
        end >= len(input.text.rstrip()) for _, end in quoted
    )
    return not (input.edited or ends_in_a_quote) and prose.may_count(text)
