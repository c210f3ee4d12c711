"""Effects, timers and deaths, as the card shows them, in every system."""

import pytest

from fsm.charts import CHARTS
from rules.creatures import Life
from tests.features.transfer.test_transfer import exported, importing
from tests.support.table import Table, crypt

in_each = pytest.mark.parametrize("system", [*CHARTS, "match repeat=on", "match dice=2 twice=on"])


def duel(system, then=""):
    return Table(f"gm: /fight {system}\nann: /join Mira\ntom: /join Brak\ngm: /foe Ogre\n{then}")


def play_rounds(table, rounds):
    last = table.round + rounds
    while table.round < last:
        table.play(f"gm: /skip {table.up[0]}" if table.up else "gm: /next")


@pytest.mark.parametrize(
    ("effect", "line"),
    [
        ("Mira: Held", "Mira (Held), Brak and Ysolde are up"),
        ("Ysolde: Held", "Ysolde (Held), Mira and Brak are up"),
        ("Mira, Brak: Held", "Mira (Held), Brak (Held) and Ysolde are up"),
    ],
)
def test_an_effect_shows_on_its_bearer_alone(effect, line):
    table = crypt("team pace=fast", "gm: /number party 6, foes 1\ngm: /begin")
    table.play(f"gm: /effect {effect}")
    assert line in table.card.splitlines()[0]


@pytest.mark.parametrize("system", CHARTS)
def test_one_sleeping_goblin_does_not_put_its_group_to_sleep(system):
    table = crypt(system).begin()
    table.play("gm: /effect Goblin 1: Asleep\ngm: /force Goblin")
    assert "Goblin 1 (Asleep) and Goblin 2–" in table.card.splitlines()[0]


@pytest.mark.parametrize(
    ("typed", "timers"),
    [
        ("Mira 1", {"Mira": 1}),
        ("Mira 2", {"Mira": 2}),
        ("mir 1", {"Mira": 1}),
        ("Mira: 1", {"Mira": 1}),
        ("Mira 1 round", {"Mira": 1}),
        ("Ogre 1", {"Ogre": 1}),
        ("Mira, Brak 1", {"Mira": 1, "Brak": 1}),
        ("Goblin 2 and Mira 1", {"Mira": 1, "Goblin 2": 1}),
        ("Goblin 1", {"Goblin 1": None}),
        ("Goblin 1 1", {"Goblin 1": 1}),
        ("Goblin 2 3", {"Goblin 2": 3}),
        ("Goblin 1-2 3", {"Goblin 1": 3, "Goblin 2": 3}),
        ("Goblin 1, 2", {"Goblin 1": None, "Goblin 2": None}),
        ("Goblin 1 - 2", {"Goblin 1": None, "Goblin 2": None}),
    ],
)
def test_a_number_after_a_whole_name_is_the_timer(typed, timers):
    table = crypt(then=f"gm: /down {typed}")
    assert {c.name: c.timer for c in table.fight.creatures if c.life is Life.DYING} == timers


def test_a_one_after_a_name_is_a_number_to_other_commands_too():
    table = duel("classic", "gm: /number Ogre 1\ngm: /begin\ngm: /seize Mira 1")
    assert list(table.fight.numbers.values()) == [[1], [1]]
    table.refuses("gm: /hp Mira 1", "Damage or healing?")


@in_each
def test_a_timer_counts_rounds_however_many_turns_are_taken(system):
    table = duel(f"{system} rounds=tap", "gm: /foe Dragon turns=3\ngm: /down Dragon, Mira 5")
    table.play("gm: /begin")
    for left in (4, 3, 2):
        play_rounds(table, 1)
        assert (table.creature("Dragon").timer, table.creature("Mira").timer) == (left, left)


@in_each
@pytest.mark.parametrize(("out", "back"), [("/away 3d", "/back"), ("/leave", "/join Mira")])
def test_a_timer_runs_while_its_bearer_is_out(system, out, back):
    table = duel(system, f"gm: /begin\ngm: /down Mira 5\nann: {out}")
    play_rounds(table, 3)
    table.play(f"ann: {back}")
    assert table.creature("Mira").timer == 2


def test_the_gm_is_asked_when_time_runs_out_for_one_who_is_away():
    table = duel("classic", "gm: /number Mira 1, Brak 9, Ogre 5\ngm: /begin\ngm: /down Mira 1")
    said = table.play("ann: /away\ntom: /done\ngm: /done")
    assert "Mira is out of time" in said.text and "gm" in said.pinged


def test_stepping_out_and_straight_back_costs_no_round():
    table = duel("classic", "gm: /number Mira 1, Brak 9, Ogre 5\ngm: /begin\ngm: /down Mira 3")
    table.play("tom: /done\ngm: /done\nann: /away")
    assert (table.round, table.creature("Mira").timer) == (2, 2)
    table.play("ann: /back")
    assert (table.round, table.creature("Mira").timer) == (1, 3)


def test_an_effect_runs_out_while_its_bearer_has_left():
    table = duel("classic", "gm: /begin\ngm: /effect Mira: Hasted 1\ngm: /effect Mira: Cursed 9")
    table.play("ann: /leave")
    play_rounds(table, 3)
    table.play("ann: /join Mira")
    assert [effect.name for effect in table.fight.effects] == ["Cursed"]


@pytest.mark.parametrize("system", CHARTS)
@pytest.mark.parametrize(
    "script",
    [
        r"ann: /leave\n/join Mira",
        "ann: /leave\ngm: /begin\nann: /join Mira",
        "gm: /end\nann: /leave\nann: /join mira +2",
        "gm: /begin\nann: /leave\ngm: /end\ngm: /fight\nann: /join Mira",
    ],
)
def test_the_dead_stay_dead_until_revived(system, script):
    table = duel(system, f"gm: /kill Mira\n{script}")
    assert table.creature("Mira").life is Life.DEAD
    table.play("gm: /revive Mira")
    assert table.creature("Mira").standing


def test_the_dying_come_back_dying():
    table = duel("classic", "gm: /down Mira 2\nann: /leave\nann: /join Mira")
    assert (table.creature("Mira").life, table.creature("Mira").timer) == (Life.DYING, 2)


@pytest.mark.parametrize("meanwhile", ["", "gm: /begin", "gm: /end\ngm: /fight\ngm: /begin yes"])
def test_a_player_who_left_with_their_dead_can_bring_someone_new(meanwhile):
    table = duel("classic", f"gm: /kill Mira\nann: /leave\n{meanwhile}\nann: /join Zed")
    assert table.creature("Zed").standing and "Mira" not in table.names


@pytest.mark.parametrize("meanwhile", ["", "gm: /end"])
def test_a_table_whose_dead_have_left_can_be_moved(meanwhile):
    table = duel("clockwise", f"gm: /kill Mira\nann: /leave\n{meanwhile}")
    moved = importing(exported(table).encode())
    moved.play("gm: /import")
    assert moved.names == table.names
