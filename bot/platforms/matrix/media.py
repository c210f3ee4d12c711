"""Files to and from the homeserver. In an encrypted room it holds only their ciphertext."""

import asyncio

import nio
from nio.crypto import attachments

from bot.chat import Want
from bot.features.maps.pictures import Drawn
from bot.outbound.platform import Barred, Hopeless
from bot.platforms import files
from bot.platforms.matrix import api
from bot.platforms.matrix.api import Json
from bot.text.spans import Refusal

_IMAGE = "map.png"


async def of_file(client: api.Client, name: str, text: str, encrypted: bool) -> Json:
    data, kind = text.encode(), "application/json" if name.endswith("json") else "text/plain"
    about = {"msgtype": "m.file", "filename": name, "info": {"mimetype": kind, "size": len(data)}}
    return about | await _upload(client, data, "application/octet-stream", encrypted)


async def of_image(client: api.Client, drawn: Drawn, encrypted: bool) -> Json:
    info = {"mimetype": "image/png", "size": len(drawn.png), "w": drawn.width, "h": drawn.height}
    try:
        where = await _upload(client, drawn.png, "image/png", encrypted)
    except Barred as why:
        # Uploads are forbidden. The bot is still in the room.
        raise Hopeless(str(why)) from None
    return {"msgtype": "m.image", "filename": _IMAGE, "info": info} | where


async def download(client: api.Client, content: Json, want: Want) -> bytes:
    """A byte more than may be taken, if there is more than its sender said."""
    most, info = files.BYTES[want], content.get("info")
    size = info.get("size") if isinstance(info, dict) else None
    if isinstance(size, int) and size > most:
        raise files.too_big(want)
    try:
        sealed = content.get("file")
        data = await api.download(client, str((sealed or content)["url"]), most)
        if not sealed or len(data) > most:
            return data
        secrets = sealed["key"]["k"], sealed["hashes"]["sha256"], sealed["iv"]
        return bytes(await asyncio.to_thread(attachments.decrypt_attachment, data, *secrets))
    except (Hopeless, Barred, KeyError, TypeError, ValueError, nio.EncryptionError) as fault:
        if str(fault) == "M_NOT_FOUND":
            raise Refusal("The homeserver no longer has that file. Send it again.") from None
        raise Refusal("I cannot open that file. Send it again.") from None


async def _upload(client: api.Client, data: bytes, kind: str, encrypted: bool) -> Json:
    if not encrypted:
        return {"url": await api.upload(client, data, kind)}
    sealed, key = attachments.encrypt_attachment(data)
    return {"file": key | {"url": await api.upload(client, sealed, "application/octet-stream")}}
