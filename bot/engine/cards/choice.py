"""One button or reaction of a card: a command in disguise."""

from msgspec import Struct
from msgspec.structs import replace

from bot.text.spans import phrase
from rules.creatures import Creature


class Choice(Struct, frozen=True):
    # No label, no button; no emoji, no reaction.
    label: str
    command: str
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

    @property
    def name(self) -> str:
        return self.command.partition(" ")[0]

    def said(self, who: Creature | None = None) -> "Choice":
        """With its label and legend, which are templates, in the language being spoken."""
        command = f"{self.command} #{who.id}" if who else self.command
        return replace(self, label=phrase(self.label), command=command, legend=phrase(self.legend))
