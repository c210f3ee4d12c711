"""What a tap is measured against. Each answers a tap with the calls that whosup made for it."""

import asyncio
import json
import os
import sys
from pathlib import Path

URL = f"{os.environ.get('TELEGRAM_API_URL')}/bot"
TOKEN = os.environ.get("TELEGRAM_BOT_TOKEN")


def stock(script, concurrency):
    """A python-telegram-bot Application that stores nothing."""
    from telegram import InlineKeyboardMarkup, LinkPreviewOptions
    from telegram.ext import Application, CallbackQueryHandler

    app = Application.builder().token(TOKEN).base_url(URL).concurrent_updates(concurrency)
    app = app.connection_pool_size(concurrency).pool_timeout(60).build()
    methods = {
        "answerCallbackQuery": app.bot.answer_callback_query,
        "sendMessage": app.bot.send_message,
        "editMessageText": app.bot.edit_message_text,
    }
    # Built ahead, so that it is charged for no keyboards.
    for calls in script.values():
        for _, params in calls:
            if "reply_markup" in params:
                params["reply_markup"] = InlineKeyboardMarkup.de_json(params["reply_markup"])
            if "link_preview_options" in params:
                params["link_preview_options"] = LinkPreviewOptions(is_disabled=True)

    async def tapped(update, context):
        for method, params in script[update.callback_query.id]:
            await methods[method](**params)

    app.add_handler(CallbackQueryHandler(tapped))
    _set_aside_the_script()
    app.run_polling(timeout=25, allowed_updates=["callback_query"])


async def floor(script):
    """Bare aiohttp, with one Redis read and one write."""
    import aiohttp
    from redis.asyncio import BlockingConnectionPool, Redis
    from yarl import URL as Url

    for calls in script.values():
        for call in calls:
            fields = {k: v if isinstance(v, str) else json.dumps(v) for k, v in call[1].items()}
            call[1] = Url.build(query=fields).raw_query_string.encode()
    _set_aside_the_script()
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    redis = Redis.from_pool(BlockingConnectionPool.from_url(os.environ["REDIS_URL"], protocol=2))
    async with aiohttp.ClientSession() as http:

        async def call(method, body):
            async with http.post(f"{URL}{TOKEN}/{method}", data=body, headers=form) as response:
                return json.loads(await response.read())["result"]

        async def tapped(tap):
            key = f"floor:{tap['message']['chat']['id']}"
            await redis.set(key, await redis.get(key) or b"x" * 3000)
            for method, body in script[tap["id"]]:
                await call(method, body)

        offset = 0
        while True:
            updates = await call("getUpdates", f"offset={offset}&timeout=25&allowed_updates=[]")
            await asyncio.gather(*(tapped(update["callback_query"]) for update in updates))
            offset = updates[-1]["update_id"] + 1 if updates else offset


def _set_aside_the_script():
    """Or the garbage collector would walk it, at the baseline's expense."""
    import gc

    gc.freeze()


if __name__ == "__main__":
    script = json.loads(Path(sys.argv[1]).read_text())
    asyncio.run(floor(script)) if sys.argv[2] == "floor" else stock(script, int(sys.argv[2]))
