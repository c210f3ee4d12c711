"""People in a Telegram chat, as the Bot API server would report them."""

from zlib import crc32

from aiogram import types

from tests.support.botapi import ME
from tests.support.servers import until

_STANDINGS = {
    "kicked": types.ChatMemberBanned,
    "restricted": types.ChatMemberRestricted,
    "administrator": types.ChatMemberAdministrator,
}


def user(name):
    return {
        "id": 10**6 + crc32(name.encode()) % 10**8,
        "is_bot": False,
        "first_name": name,
        "username": f"{name}_tg",
    }


def id_of(name):
    return user(name)["id"]


class Group:
    def __init__(self, api, id=-1001, thread=None):
        self.api, self.id, self.thread = api, id, thread
        self.table = f"telegram:{id}" + (f" {thread}" if thread else "")
        if thread:
            api.forums.add(id)

    @property
    def chat(self):
        if self.id > 0:
            return {"id": self.id, "type": "private"}
        forum = {"is_forum": True} if self.id in self.api.forums else {}
        return {"id": self.id, "type": "supergroup", "title": f"Group {-self.id}"} | forum

    @property
    def messages(self):
        return [m for m in self.api.messages[self.id].values() if m.thread == self.thread]

    @property
    def card(self):
        return next((m for m in reversed(self.messages) if m.buttons), None)

    def message(self, name, text=None, **more):
        message = {
            "message_id": self.api.next_message_id(self.id),
            "date": int(self.api.now()),
            "chat": self.chat,
            "from": user(name),
        }
        if self.thread:
            message |= {"message_thread_id": self.thread, "is_topic_message": True}
        return message | ({"text": text} if text else {}) | more

    def saying(self, name, text=None, **more):
        return self.api.update(message=self.message(name, text, **more))

    def editing(self, update, text=None, **more):
        """With no text, it is the message coming again because someone reacted to it."""
        message = update["message"] | {"edit_date": int(self.api.now())} | more
        return self.api.update(edited_message=message | ({"text": text} if text else {}))

    def tapping(self, name, data, on):
        tap = {"id": str(next(self.api.ids)), "from": user(name), "chat_instance": "1"}
        return self.api.update(callback_query=tap | {"data": data, "message": on})

    def data(self, label, on=None):
        on = on or self.card
        buttons = on.buttons if on else []
        return next((data for text, data in buttons if label in text), None)

    async def handled(self, update):
        self.api.push(update)
        await until(lambda: update not in self.api.queue)
        return update

    async def say(self, name, text=None, **more):
        return await self.handled(self.saying(name, text, **more))

    async def edit(self, update, text=None, **more):
        return await self.handled(self.editing(update, text, **more))

    async def reply(self, name, text, to):
        return await self.say(name, text, reply_to_message=to.as_json())

    async def play(self, script):
        for line in filter(None, map(str.strip, script.splitlines())):
            update = self.api.push(self.saying(*line.split(": ", 1)))
        await until(lambda: update not in self.api.queue)

    async def tap(self, name, label=None, data=None, on=None):
        """Returns the toast."""
        data = data or await until(lambda: self.data(label, on))
        update = self.api.push(self.tapping(name, data, (on or self.card).as_json()))
        await until(lambda: update["callback_query"]["id"] in self.api.toasts)
        return self.api.toasts[update["callback_query"]["id"]]

    async def shows(self, words):
        """The card, once it says this."""
        return await until(lambda: self.card and words in self.card.text and self.card)

    async def hears(self, words):
        return await until(lambda: next((m for m in self.messages if words in m.text), None))

    async def change_membership(self, name, old, new):
        def standing(status):
            model = _STANDINGS.get(status)
            needed = [n for n, f in model.model_fields.items() if f.is_required()] if model else []
            rights = {n: 0 if n == "until_date" else n == "is_member" for n in needed}
            return rights | {"status": status, "user": ME}

        change = {"chat": self.chat, "from": user(name), "date": 1}
        change |= {"old_chat_member": standing(old), "new_chat_member": standing(new)}
        await self.handled(self.api.update(my_chat_member=change))
