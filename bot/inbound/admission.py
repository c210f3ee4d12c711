"""WHOSUP_ALLOW. A listed person lets in the chats where they use the bot, for all to play."""

from bot.chat import Person, chat_of, native
from bot.store.notes import Notes


class Admission:
    def __init__(self, allow: frozenset[str], notes: Notes) -> None:
        self.allow, self.notes = allow, notes

    def entry_for(self, name: str, handle: str = "") -> str:
        """The entry that names this chat or person, or their homeserver."""
        id = native(name).casefold()
        server = id.partition(":")[2] if id.startswith("@") else ""
        return next((e for e in (id, handle.casefold(), server) if e and e in self.allow), "")

    def lists(self, person: Person) -> bool:
        """Whether they are welcome even with no table."""
        return not self.allow or bool(self.entry_for(person.id, person.handle))

    async def admits(self, chat: str, person: Person | None = None) -> bool:
        if not self.allow or await self._sponsor(chat):
            return True
        entry = self.entry_for(person.id, person.handle) if person else ""
        if entry:
            await self.notes.set(f"{chat} admitted", entry)
        return bool(entry)

    async def pass_on(self, old: str, new: str) -> None:
        if self.allow and (sponsor := await self._sponsor(chat_of(old))):
            await self.notes.set(f"{chat_of(new)} admitted", sponsor)

    async def _sponsor(self, chat: str) -> str:
        # The entry itself is kept, so that taking it off the list shuts its chats out again.
        entry = self.entry_for(chat) or await self.notes.get(f"{chat} admitted")
        return entry if entry in self.allow else ""
