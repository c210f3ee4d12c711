"""However `hidden` is spelt or placed, the foe is not shown."""

import pytest

from tests.support.table import Table


def fight(how=""):
    return Table(f"gm: /fight {how}\ngm: /foe Lich")


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize(
    "text",
    [
        "hidden: Assassin, Mage",
        "Hidden:\\nAssassin\\nMage",
        "hidden\\nAssassin, Mage",
        "Assassin, Mage, hidden",
        "Assassin\\nMage\\nhidden",
        "(hidden) - Assassin, Mage",
        "скрыты: Assassin, Mage",
        "Assassin --hidden, Mage -hidden",
        "Assassin —hidden +4, Mage #hidden",
        "Assassin скрыт, Mage oculto",
        "Assassin Versteckt, Mage HIDDEN!",
        "Assassin hidden=true, Mage hidden: yes",
        "Assassin(hidden), Mage - hidden",
        "Assassin *hidden*, Mage [hidden]",
    ],
)
def test_hidden_is_understood(text, language):
    table = fight(f"language={language}")
    assert not table.play(f"gm (private): /foe {text}").public
    assert [foes.kind for foes in table.state.screen.hidden.values()] == ["Assassin", "Mage"]


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"Assassin {word}"
            for word in ["hiden", "hiddne", "Hiddden", "hide", "secret", "скрытй", "okulto"]
        ),
        "Assassin verstekt hp=9",
        "Assassin invisible",
        "Assassin-hidden",
        "hiden Assassin",
        "Oculto Asesino",
        "hidden Assassin, Mage",
        "Assassin hidden, Mage hiden",
        "Assassin, hiden",
        "\\ncreatures:\\n- Assassin hiden, 9, 12",
        "Assassin hiden\\nArmor Class 11\\nHit Points 59\\nSpeed 40 ft.",
    ],
)
def test_what_may_mean_hidden_is_asked_about(text):
    fight().refuses(f"gm (private): /foe {text}", "hide someone?")


@pytest.mark.parametrize(
    "name", ["The Hidden One", '"Hiden"', "Invisible Stalker", "Secret Agent", "Hilde", "Ocultista"]
)
def test_a_name_is_still_a_name(name):
    table = fight()
    table.play(f"gm (private): /foe {name}, Mage hidden")
    assert table.names[-1] == name.strip('"') and len(table.state.screen.hidden) == 1
