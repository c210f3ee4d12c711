"""Nothing is destroyed unasked, and an undo says all that it took back."""

import pytest

from tests.support.table import Table


@pytest.fixture
def gm(request):
    """Saved encounters are a person's, so each test has a GM of its own."""
    return "gm" + "".join(filter(str.isalnum, request.node.name))[-40:]


def with_a_crypt(gm):
    return Table(f"{gm}: /fight\n{gm}: /foe Ogre\n{gm}: /save Crypt\n{gm}: /foe Kobold")


def loaded(table, gm, name="Crypt"):
    table.play(f"{gm}: /end\n{gm}: /fight\n{gm}: /load {name}")
    return table.names


@pytest.mark.parametrize("text", ["/save crypt", "/save Crypt\\n/end"])
def test_a_saved_encounter_is_not_replaced_unasked(gm, text):
    table = with_a_crypt(gm)
    table.refuses(f"{gm}: {text}", "You already have “Crypt”")
    assert loaded(table, gm) == ["Ogre"]


@pytest.mark.parametrize("yes", ["tap Replace", '/save "crypt" yes'])
def test_it_is_replaced_once_the_gm_says_so(gm, yes):
    table = with_a_crypt(gm)
    table.say(f"{gm}: /save crypt")
    table.play(f"{gm}: {yes}")
    assert loaded(table, gm) == ["Ogre", "Kobold"]


def test_one_tap_drops_no_encounter(gm):
    table = with_a_crypt(gm)
    table.say(f"{gm} (private): /unsave")
    assert "for good?" in table.say(f"{gm} (private): tap Crypt").reply
    table.play(f"{gm} (private): tap Drop")
    table.refuses(f"{gm}: /load Crypt", "nothing saved")


@pytest.mark.parametrize(
    "text", ["Kobold dex", "dex", "wis Kobold", "Kobold CON adv", "Kobold DC 13", "Kobold ловкость"]
)
def test_a_saving_throw_saves_no_encounter(gm, text):
    table = with_a_crypt(gm)
    table.refuses(f"{gm}: /save {text}", "saving throw")
    table.play(f"{gm}: tap Save the foes")
    assert loaded(table, gm, f'"{text}"') == ["Ogre", "Kobold"]


def test_a_name_may_end_in_such_a_word(gm):
    with_a_crypt(gm).play(f"{gm}: /save Halls of Death")


def test_undo_and_redo_say_all_that_they_move():
    table = Table(
        """
        gm: /fight classic rolls=auto
        ann: /join Mira +0 hp=20 ac=10
        tom: /join Brak +0 hp=20 ac=10
        gm: /foe Ogre +40
        gm: /begin
        gm: /hit Mira: club +20 6\\n/hit Brak: club\\n/effect Brak: Prone\\n/done
        """
    )
    for command in ("undo", "redo"):
        text = table.play(f"gm: /{command}").text
        [notice] = [line for line in text.splitlines() if f"{command.title()}ne:" in line]
        assert all(part in notice for part in ("→ Mira", "→ Brak", "Prone", "✓ Ogre"))


def test_an_undo_names_every_secret_step_but_tells_the_group_no_number():
    table = Table("gm: /fight\ngm: /foe Ogre\ngm (private): /foe hidden: Assassin, Mage")
    said = table.play("gm (private): /undo")
    assert "Assassin" in said.reply and "Mage" in said.reply and not said.public
    said = table.play("gm: /hp Ogre ac=17\ngm: /undo")
    assert "Undone: 🔒 a foe’s numbers" in said.text and "17" not in said.text
