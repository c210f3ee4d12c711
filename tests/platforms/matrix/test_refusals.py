"""Each of the homeserver's refusals is told for what it is."""

import aiohttp
import pytest

from tests.platforms.matrix.scripts import OGRE_IS_UP
from tests.support.servers import until

pytestmark = pytest.mark.slow

# As Synapse answers where its terms must be accepted.
NO_CONSENT = {
    "errcode": "M_CONSENT_NOT_GIVEN",
    "error": "Review our terms",
    "consent_uri": "https://matrix.example.org/_matrix/consent?u=whosup",
}


async def as_admin(person, method, path, body=None):
    headers = {"Authorization": f"Bearer {person.client.access_token}"}
    url = f"{person.client.homeserver}/_synapse/admin/{path}"
    async with aiohttp.request(method, url, json=body, headers=headers) as response:
        assert response.status == 200


@pytest.mark.parametrize("why", ["suspended", "locked", "terms"])
async def test_an_account_that_may_not_send_says_why_and_loses_nothing(gateway, bot, new_room, why):
    async def restrict(on):
        if why == "suspended":
            await as_admin(room.host, "PUT", f"v1/suspend/{room.bot}", {"suspend": on})
        elif why == "locked":
            await as_admin(room.host, "PUT", f"v2/users/{room.bot}", {"locked": on})
        elif on:
            gateway.answer("/send/", 403, NO_CONSENT)
        else:
            gateway.rules.clear()

    room = await new_room("gm")
    await restrict(True)
    await room.play(OGRE_IS_UP)
    await until(lambda: why in bot.output)
    await restrict(False)
    await room.shows("Ogre is up")
    assert "power level" not in bot.output and "MATRIX_PASSWORD" not in bot.output
    assert why != "terms" or NO_CONSENT["consent_uri"] in bot.output


async def test_a_refusal_is_not_put_down_to_a_power_level_that_is_enough(gateway, bot, new_room):
    room = await new_room("gm")
    gateway.answer("/send/", 403, {"errcode": "M_FORBIDDEN", "error": "Spam"}, times=1)
    await room.say("gm", "!fight")
    await room.shows("Who is in?")
    assert "the homeserver says M_FORBIDDEN" in bot.output and "power level" not in bot.output


async def test_a_purged_file_is_not_worth_trying_again(bot, new_room):
    room = await new_room("gm")
    uploaded, _ = await room.host.client.upload(lambda *_: b"{}", filesize=2)
    await as_admin(room.host, "DELETE", f"v1/media/{uploaded.content_uri.removeprefix('mxc://')}")
    await room.say("gm", "!import", msgtype="m.file", filename="t.json", url=uploaded.content_uri)
    await room.hears("no longer has that file")
