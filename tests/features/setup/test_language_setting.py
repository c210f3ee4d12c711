"""Which language a table speaks, and its time zone."""

import re

import pytest

from bot.chat import Input
from tests.support.table import Table, crypt, person, rolled


def setting(table, name):
    return next(line for line in table.play("gm: /set").reply.splitlines() if name in line)


def say_in(table, tag, text):
    return table.feed(Input("", table.name, person("gm"), text, language=tag))


@pytest.mark.parametrize("typed", ["de", "DE", "Deutsch", "german"])
def test_a_language_is_named_by_its_code_or_its_name(typed):
    assert setting(crypt(f"language={typed}"), "language=").startswith("language=de")


def test_one_that_we_lack_is_refused_with_those_that_we_have():
    crypt().refuses("gm: /set language=fr", "ru (Русский)")


@pytest.mark.parametrize(("tag", "spoken"), [("es-419", "es"), ("ru", "ru"), ("fr", "en")])
def test_a_new_table_takes_its_openers_language_and_keeps_it(tag, spoken):
    table = Table()
    say_in(table, tag, "/fight")
    table.play("gm: /undo")
    say_in(table, "de", "/fight")
    assert setting(table, "language=").startswith(f"language={spoken}")


def test_the_language_and_zone_go_through_undo_and_export():
    table, other = crypt("language=ru timezone=Moscow"), crypt()
    other.file = table.play("gm (private): /export").posts[0].file[1].encode()
    assert other.play("gm: /import").posts[-1].language == "ru"
    assert setting(other, "timezone=").startswith("timezone=Europe/Moscow")
    assert other.play("gm: /undo").posts[-1].language == ""


@pytest.mark.parametrize(
    ("zone", "shown"), [('"New York"', "Tue 6 Jan 07:00 EST"), ("UTC+3", "Tue 6 Jan 15:00 UTC+03")]
)
def test_times_are_in_the_tables_zone(zone, shown):
    assert shown in rolled(how=f"timezone={zone} deadline=1d", mira=20).card


def test_an_option_of_another_system_is_said_to_be_ignored():
    assert "tiebreak=gm (classic ignores it)" in Table().play("gm: /fight classic tiebreak=gm").text


def test_an_offset_is_shown_as_it_was_typed():
    table = Table("gm: /fight")
    assert "timezone=UTC-5" in table.play("gm: /set timezone=UTC-5").text
    assert setting(table, "timezone=").startswith("timezone=UTC-5")
    table.play("ann: /join Mira")
    assert "08:00, UTC+2." in table.play("ann: /quiet 23-08 UTC+2").reply


@pytest.mark.parametrize("language", ["en", "ru", "es", "de"])
@pytest.mark.parametrize("many", [5, 11, 21, 22, 101])
def test_a_list_of_names_takes_the_plural_however_long(language, many):
    def killed(last):
        table = Table(f"gm: /fight language={language}\ngm: /minions 101 Rat")
        table.play(f"gm: /kill Rat 1-{last}")
        return table.log[-1].rpartition(f"–{last}" if last > 1 else "Rat 1")[2]

    assert killed(many) == killed(2) != killed(1)


@pytest.mark.parametrize(
    ("rounds", "told"), [(1, "1 раунд"), (3, "3 раунда"), (11, "11 раундов"), (21, "21 раунд")]
)
def test_a_number_that_is_shown_takes_its_own_form(rounds, told):
    table = Table(f"gm: /fight language=ru\nann: /join Mira\ngm: /down Mira {rounds}")
    assert re.search(rf"{told}\b", table.log[-1])
