"""One button or reaction of a card: a command in disguise."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.page import DIGITS
from bot.engine.then import Run
from bot.systems import WORDINGS
from bot.text.spans import phrase
from rules.creatures import Creature


class Choice(Struct, frozen=True):
    # No label, no button; no emoji, no reaction.
    label: str
    # The command's.
    name: str
    emoji: str = ""
    legend: str = ""
    # As it would be typed, where that is more than the command's name.
    typed: str = ""
    # Worth one of the few reactions that the bot puts on the card itself.
    seeded: bool = False
    # Its place is in a menu. It is not shown, but scripts and older cards can still reach it.
    tucked: bool = False
    style: str = ""
    # Whom its digit stands for.
    about: str = ""
    # What follows the command's name.
    who: Creature | None = None
    rest: str = ""

    @property
    def command(self) -> str:
        named = f"{self.name} #{self.who.id}" if self.who else self.name
        return f"{named} {self.rest}" if self.rest else named

    def intent(self) -> Run:
        if self.who:
            return Run(self.name, self.rest and f" {self.rest}", (self.who.key,))
        return Run(self.name, self.rest)

    def said(self, who: Creature | None = None) -> "Choice":
        """With its label and legend, which are templates, in the language being spoken."""
        return replace(self, label=phrase(self.label), legend=phrase(self.legend), who=who)


Rows = list[list[Choice]]

# Every reaction that can mean something. Any other is just someone reacting.
EMOJI = {
    emoji.replace("\ufe0f", "")
    for emoji in (
        *"🔚❌🎲⏩",
        *DIGITS,
        *(key.emoji for style in WORDINGS.values() for key in style.keys.values() if key.emoji),
    )
}


def fixed(
    label: str, name: str, emoji: str, legend: str, seeded: bool = False, style: str = ""
) -> Choice:
    """Declare a choice that is the same on every card, so that its reaction is listened for."""
    EMOJI.add(emoji.replace("\ufe0f", ""))
    return Choice(label, name, emoji, legend, seeded=seeded, style=style)
