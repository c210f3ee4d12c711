"""Messages apart from the card: answers to the speaker, and news for everyone."""

from dataclasses import dataclass
from hashlib import blake2b
from typing import TYPE_CHECKING

from bot.chat import Button, Kind, Post
from bot.text.spans import Span, Text, join, mention, split

if TYPE_CHECKING:
    from bot.engine.scene import Scene


@dataclass(slots=True)
class Replies:
    scene: "Scene"

    def announce(self, text: Text, pings: list[str] | None = None) -> None:
        """Post a message of its own."""
        for part in split(text):
            self.scene.outcome.posts.append(Post(Kind.NEWS, part, pings or []))

    def reply(self, text: Text, buttons: list[list[Button]] | None = None) -> None:
        """Answer the speaker, where they spoke."""
        input, outcome = self.scene.input, self.scene.outcome
        outcome.reply = join([outcome.reply, text]) if outcome.reply else text
        if input.has_toast and not buttons:
            return
        to, asked = input.private, input.message
        for part in split(text):
            outcome.posts.append(
                Post(Kind.REPLY, part, buttons=buttons or [], to=to, reply_to=asked)
            )

    def mentions(self, users: list[str]) -> list[Span]:
        return [mention(user, self.scene.table.name_of(user)) for user in users]

    def slot(self) -> str:
        """A name for a new message: the same if this input runs again, and never otherwise."""
        scene = self.scene
        scene.slots += 1
        return blake2b(f"{scene.input.id} {scene.slots}".encode(), digest_size=8).hexdigest()
