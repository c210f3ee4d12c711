"""Finding the homeserver as clients do, for a host who gives the address of its website."""

from contextlib import suppress

from yarl import URL

from bot.outbound.platform import Trouble
from bot.platforms.matrix import api


async def homeserver_at(address: str, proxy: str) -> str:
    """The address itself if a homeserver answers there, or if it names no other."""
    client = api.Client(address, proxy)
    try:
        with suppress(Trouble, KeyError, TypeError):
            if (await api.get(client, "/_matrix/client/versions"))["versions"]:
                return address
        with suppress(Trouble, KeyError, TypeError, ValueError):
            client.homeserver = str(URL(address).origin())
            named = await api.get(client, "/.well-known/matrix/client")
            found = URL(named["m.homeserver"]["base_url"])
            # The password is never sent in the clear on the word of a file.
            if found.host and found.scheme in ("https", URL(address).scheme):
                return str(found).rstrip("/")
        return address
    finally:
        await client.close()
