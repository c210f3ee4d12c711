"""Someone who taps anything and replies anything meets no fault, and leaves nothing behind."""

from random import Random

import pytest

from bot.chat import Kind
from bot.engine.catalog import COMMANDS
from bot.engine.menus import open_menus
from bot.text.spans import plain
from fsm.charts import CHARTS
from tests.support.table import crypt

REPLIES = (
    *("Ogre", "Goblin", "gob 2-4", "all Goblin", "party", "Mira +3", "9 Rat", "Slowed 2", "7"),
    *("0", "-3", "2d6", "99999999999", "Ogre -4", "Ogre: Dazed", "#1", "a |-|b", "²", "🙂", '"'),
    *(r"Wolf\nBear", r"3\n4", "x" * 300, "{}", "back", "@ann", "close"),
)
SPEAKERS = ("gm", "gm", "gm", "gm (private)", "ann", "ann (private)", "bob")
BARE = sorted(COMMANDS.keys() - {"forget", "end", "import", "export", "tables"})
SECRETS = "gm (private): /foe Wraith hidden\ngm (private): /hp Ogre =7717\nann: /join Wren"


def wander(system, seed, steps):
    random, table, showing = Random(seed), crypt(system, SECRETS), {}
    speaker, said = "gm", table.play("gm: tap GM")
    for _ in range(steps):
        showing |= {post.slot: post.open for post in said.posts}
        asked = next((post for post in said.posts if post.menu), None)
        buttons = [button for row in asked.buttons for button in row] if asked else []
        if buttons and random.random() < 0.75:
            line = f"{speaker}: tap {random.choice(buttons).data}"
        elif asked:
            line = f"{speaker} (reply): {random.choice(REPLIES)}"
        elif table.live and random.random() < 0.6:
            speaker = "gm"
            line = f"gm: tap {random.choice([*table.buttons, *table.buttons[-1:] * 3]).data}"
        else:
            speaker = random.choice(SPEAKERS)
            line = f"{speaker}: /{random.choice(BARE) if table.live else 'fight'}"
        said = table.say(line)
        for post in said.posts:
            if post.kind is Kind.REPLY and not post.to and table.state.screen.hidden:
                assert "Wraith" not in plain(post.text) + str(post.buttons), line
            assert post.to or "771" not in plain(post.text), line
    showing |= {post.slot: post.open for post in said.posts + table.wait(open_menus.OPEN_FOR).posts}
    assert all(menu.private or menu.lasting for menu in table.state.menus)
    # A private menu sets no timer, and goes at the next input.
    showing |= {post.slot: post.open for post in table.play("bob: /rules").posts}
    assert not any(showing.values())


@pytest.mark.parametrize("system", CHARTS)
def test_wandering_through_the_menus(system):
    wander(system, seed=system, steps=120)


def test_a_reply_of_several_lines_is_one_list():
    table = crypt(then="gm: /hp foes =9\ngm: /begin")
    table.play("gm: tap GM\ngm: tap Damage\ngm (reply): Ogre\\nGoblin 2")
    table.refuses("gm (reply): 3\\n4")
    table.refuses("gm (reply): 3 -4x")
    table.play("gm (reply): 9")
    assert "Dead: Ogre · Goblin 2" in table.card
