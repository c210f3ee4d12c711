"""Undo steps are packed against a game that the table keeps, and that changes as play goes on."""

from bot.engine import state
from bot.engine.undo.history import STEPS
from bot.store import whole
from tests.support.store import shared
from tests.support.table import Table

OPENING = "gm: /fight rolls=auto\ngm: /foe Ogre hp=900, Bat\nann: /join Mira\ngm: /begin"


def play(table, taps):
    """Each game on the way."""
    games = []
    for _ in range(taps):
        games.append(state.encode(table.fight.current_round))
        table.play(f"gm: tap {table.buttons[0].data}")
    return games


def test_every_step_comes_back_whichever_base_it_has():
    table = Table(OPENING)
    games = play(table, 2 * STEPS + 30)
    end = state.encode(table.state.game)
    assert len(table.state.bases) == 2 and max(table.state.bases) > table.state.steps[0].number
    for back in range(10, STEPS + 1, 10):
        table.play("gm: /undo 10")
        assert state.encode(table.fight.current_round) == games[-back]
    table.play("gm: /redo 10\n" * (STEPS // 10))
    assert state.encode(table.state.game) == end


def test_an_old_secret_step_keeps_its_base():
    table = Table(OPENING)
    play(table, 20)
    while "Mira" in table.up:
        play(table, 1)
    table.play("ann (private): /ready: I wait.\nann (private): /ready off")
    play(table, 3 * STEPS)
    table.play("ann (private): /undo")
    assert [declared.text for declared in table.state.screen.declared.values()] == ["I wait."]


def test_a_step_takes_little_room():
    table = Table(OPENING)
    play(table, 2 * STEPS)
    fields = shared().run(whole.read(table.dispatcher.redis, table.name)).fields
    assert sum(len(value) for name, value in fields.items() if b"step:" in name) < STEPS * 180
