"""What one message may cost. Speed itself is the benchmark's to measure."""

from bot.engine.input import flood
from tests.load.dear import FOES, horde, many
from tests.support.table import Table, crypt, rolled

SIXTY = "gm: /fight classic\ngm: /foe " + ", ".join(FOES[:60])


def test_forty_ordinary_commands_fit_in_a_message():
    table = crypt(then="gm: /hp Ogre =99")
    table.play(many("gm: /hp Ogre -1d1"))
    assert "59/99" in table.play("gm (private): /hp Ogre").reply


def test_a_message_of_dear_commands_is_refused_whole_and_says_where_to_split_it():
    table = Table(SIXTY)
    table.refuses(f"gm: /kill {FOES[0]}" + "\\n/odds" * 3, "/odds")
    assert table.play("gm: /odds").reply.count("%") == 60


def test_a_dear_message_counts_for_more_against_a_flood_and_slows_a_gm_too():
    for who in ("eve", "gm"):
        table = Table(SIXTY)
        answered = sum(table.say(f"{who}: /odds").ok for _ in range(flood.BURST))
        assert 3 < answered < flood.BURST / 4
        table.wait(120)
        table.play(f"{who}: /odds")


def test_a_gm_is_not_slowed_by_ordinary_commands():
    table = rolled()
    table.play("gm: /rules\n" * 3 * flood.BURST)


def test_a_long_run_of_declared_turns_goes_on_as_timers_even_when_paused():
    table = Table("\n".join(horde("team")))
    table.wait(600)
    table.play("\n".join(f"gm: /ready {name}: It bites." for name in FOES[:20]))
    table.play("gm: /number foes 6, party 1\ngm: /pause\ngm: /begin")
    assert 0 < len(table.acted) < 20
    table.wait(1)
    assert table.acted == FOES[:20] and table.due is None


def test_a_sweep_of_thousands_of_rolls_is_summed_up():
    table = Table("\n".join(horde("classic")))
    table.wait(600)
    said = table.play("gm: /begin")
    assert "more rolls" in said.text and len(said.public) < 5
    assert len(table.fight.numbers) == 4991
