"""Opening encrypted messages whose keys were not there when they came."""

import asyncio
import time
from contextlib import suppress
from typing import Any

import nio

from bot.text.spans import Text, say

REMEMBERED = 1000
_LONGEST_ID = 255


class Opener:
    def __init__(self, client: nio.AsyncClient) -> None:
        self.client = client
        # Keys that will not come, by sender and by session or device; and whether they said so.
        self._hopeless: dict[tuple[str, str], bool] = {}
        client.add_to_device_callback(self._heard, nio.ToDeviceEvent)

    async def open(self, room: str, event: Any, keys_by: float) -> Any:
        """None if it stays shut. Each session is waited for only once."""
        session = event.sender, event.session_id
        while not self.client.olm.inbound_group_store.get(room, event.sender_key, event.session_id):
            if session in self._hopeless or self._is_withheld(event):
                return None
            if time.monotonic() > keys_by:
                self._give_up(session, withheld=False)
                return None
            await asyncio.sleep(0.1)
        event.room_id = room
        with suppress(nio.EncryptionError):
            return self.client.decrypt_event(event)
        return None

    def excuse(self, event: Any, who: str) -> Text:
        if self._is_withheld(event):
            return say(
                "{who}: your client would not share its keys with me, so I cannot read you. Let it "
                "send to unverified sessions in this room. Reactions still work.",
                who=who,
            )
        return say(
            "{who}: I could not decrypt that. If it was a command, send it again. Failing that, "
            "have your client start a new session (in Element, send “{command}”).",
            who=who,
            command="/discardsession",
        )

    def _is_withheld(self, event: Any) -> bool:
        names = (event.session_id, event.sender_key)
        return any(self._hopeless.get((event.sender, name)) for name in names)

    def _heard(self, event: Any) -> None:
        if isinstance(event, nio.RoomKeyEvent):
            self._hopeless.pop((event.sender, event.sender_key), None)
        elif event.source.get("type") == "m.room_key.withheld":
            content = event.source["content"]
            # m.no_olm names no session: it holds for all of that device's, until a key does come.
            name = content.get("session_id") or content.get("sender_key")
            self._give_up((event.sender, str(name)), withheld=True)

    def _give_up(self, keys: tuple[str, str], withheld: bool) -> None:
        if len(keys[1]) <= _LONGEST_ID:
            self._hopeless[keys] = withheld
        if len(self._hopeless) > REMEMBERED:
            del self._hopeless[next(iter(self._hopeless))]
