"""Tables of four languages in one worker, their work interleaved."""

import asyncio
import re

import pytest

from bot.engine.catalog import COMMANDS
from bot.text.language import ENGLISH, LANGUAGES
from tests import catalogues
from tests.support.group import Group, user
from tests.support.servers import until

SCRIPT = [
    "ann: /join Mira",
    "gm: /foe Ogre",
    "ann: /end",
    "ann: /doen",
    "gm: /begin",
    "ann: /seize 20",
    "ann: /odds",
    "ann: /rules",
    "ann: /log",
    "gm: /set remind=1s",
]


def words_in(text):
    return set(re.findall(r"[^\W\d]{4,}", text.lower()))


def vocabulary(language):
    if language == ENGLISH:
        return words_in(str(list(catalogues.templates())).replace("\\n", " "))
    return words_in(str([m.string for m in catalogues.read(language)]).replace("\\n", " "))


@pytest.mark.slow
async def test_each_table_hears_only_its_openers_language(api, bot):
    async def play(number, language):
        group = Group(api, -number)
        await group.say("gm", "/fight", **{"from": user("gm") | {"language_code": language}})
        for line in SCRIPT:
            await group.say(*line.split(": "))
        await until(lambda: any("⏰" in message.text for message in group.messages))
        toast = await group.tap("zed", "✋")
        return words_in(" ".join([toast, *(message.text for message in group.messages)]))

    heard = await asyncio.gather(*map(play, range(1, 5), LANGUAGES))
    for language, words in zip(LANGUAGES, heard, strict=True):
        others = set().union(*(vocabulary(other) for other in LANGUAGES if other != language))
        assert len(words & vocabulary(language)) > 50
        strays = words & others - vocabulary(language) - words_in(" ".join([*SCRIPT, *COMMANDS]))
        assert not strays, language
