"""Nothing begins by mistake, and nothing ends in silence."""

import pytest

from tests.support.table import Table, rolled


@pytest.mark.parametrize("secret", ["", "gm (private): /foe Lurker hidden"])
@pytest.mark.parametrize("how", ["tap Begin", "/begin"])
def test_beginning_with_no_foe_in_sight_asks(how, secret):
    table = Table(f"gm: /fight\nann: /join Mira\n{secret}")
    assert "no foes" in table.say(f"gm: {how}").reply
    assert table.phase == "setup"
    table.play("gm: tap Begin with no foes")
    assert table.round == 1


def test_the_summary_names_what_the_party_loses():
    table = rolled(then="gm: /effect Mira: Cursed\ngm: /effect Ogre: Slowed")
    table.play("gm: /count Brak: Frightened 2 fade\ngm: /count Brak: arrows 7")
    assert "Cleared: Mira (Cursed) · Brak (Frightened 2)\n" in table.play("gm: /end").text
    assert "Cleared" not in table.play("gm: /fight\ngm: /end").text
