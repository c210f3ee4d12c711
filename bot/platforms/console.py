"""`whosup play` for a person: cards in colour, with their buttons."""

from rich.console import Console, Group
from rich.panel import Panel
from rich.text import Text as Rich

from bot.chat import Button, Kind, Post
from bot.platforms.terminal import Answer
from bot.text.spans import Style, Text

HINT = """\
You play everyone. Begin each line with who speaks:

  gm: /fight              ann: tap Join            gm (private): /status
  gm: tap GM              ann (reply): Mira +5     gm: /help
  gm: tap Foe             gm: tap Begin            wait 13h
  gm (reply): Ogre        ann: tap Seize           Ctrl-D leaves
"""

_STYLES = {
    Style.BOLD: "bold",
    Style.COMMAND: "green",
    Style.EXAMPLE: "green",
    Style.MENTION: "bold cyan",
}
_PREFIXES = {Style.COMMAND: "/", Style.EXAMPLE: "/", Style.MENTION: "@"}


class Screen:
    def __init__(self) -> None:
        self.console = Console(highlight=False, markup=False, emoji=False)

    def echo(self, line: str) -> None:
        message = line.strip().replace("\\n", "\n  ")
        self.console.print(Rich(f"\n› {message}", "bold yellow"))

    def show(self, answer: Answer) -> None:
        for post in answer.posts:
            if post.kind is Kind.CARD:
                self._card(post)
            elif not post.minor:
                self.console.print(_rich(post.text, "dim" if post.kind is Kind.HISTORY else ""))
        for path in answer.files:
            if path.suffix == ".png":
                self.console.print(Rich(f"🖼 {path}", "dim"))
        if answer.reaction and not answer.reply:
            self.console.print(f"↳ {answer.reaction}")
        if answer.reply:
            mark = "↳ (private) " if answer.private else "↳ "
            self.console.print(Rich(mark) + _rich(answer.reply, "" if answer.ok else "red"))
        for row in answer.menu:
            self.console.print(Rich("  ") + _keys(row))
        if answer.asks and not answer.menu:
            self.console.print(Rich("  Answer as in  gm (reply): …", "dim"))
        for name, post in answer.whispers:
            self.console.print(Rich(f"↳ (private, to {name}) ") + _rich(post.text))
            for row in post.buttons:
                self.console.print(Rich("  ") + _keys(row))

    def _card(self, post: Post) -> None:
        rows = [_keys(row) for row in post.buttons]
        self.console.print(
            Panel(
                Group(_rich(post.text), Rich(), *rows),
                title=None if post.fresh else "edited",
                title_align="right",
                border_style="cyan" if post.fresh else "dim",
                width=min(72, self.console.width),
            )
        )


def _rich(text: Text, base: str = "") -> Rich:
    spans = ((_PREFIXES.get(s.style, "") + s.text, _STYLES.get(s.style, "")) for s in text)
    return Rich.assemble(*spans, style=base)


def _keys(row: list[Button]) -> Rich:
    return Rich(" ").join(Rich(f"[ {button.label} ]", "reverse") for button in row)
