"""Within a command, the table's own words work beside the English ones."""

import pytest

from tests.support.table import Table

ENGLISH = """
    gm: /surprise foes
    gm: /surprise off
    gm: /set pin=on own_dice=no remind=2 hours deadline=1 day autoroll=30 minutes
    gm (private): /foe Spy x2 hidden
    gm (private): /remove hidden Spy 1
    gm: /reveal all
    gm: /begin
    gm: /effect party: Blessed for 2 rounds
    gm: /effect all foes: Held until the end of Mira
    gm: /effect Mira: Prone until the start of Spy
    gm: /effect Mira: Lit until the end of the round
    gm: /kill all Goblin
    ann: /away for 3 days
    gm: /end no
"""
OWN = {
    "ru": """
        gm: /surprise враги
        gm: /surprise выкл
        gm: /set pin=вкл own_dice=нет remind=2 часа deadline=1 день autoroll=30 минут
        gm (private): /foe Spy х2 скрыт
        gm (private): /remove скрытый Spy 1
        gm: /reveal все
        gm: /begin
        gm: /effect отряд: Blessed на 2 раунда
        gm: /effect все враги: Held до конца хода Mira
        gm: /effect Mira: Prone до начала Spy
        gm: /effect Mira: Lit до конца раунда
        gm: /kill всех Goblin
        ann: /away на 3 дня
        gm: /end нет
    """,
    "es": """
        gm: /surprise los enemigos
        gm: /surprise no
        gm: /set pin=si own_dice=no remind=2 horas deadline=1 dia autoroll=30 minutos
        gm (private): /foe Spy x2 ocultos
        gm (private): /remove oculto Spy 1
        gm: /reveal todos
        gm: /begin
        gm: /effect grupo: Blessed durante dos asaltos
        gm: /effect todos los enemigos: Held hasta el final del turno de Mira
        gm: /effect Mira: Prone hasta el inicio de Spy
        gm: /effect Mira: Lit hasta el final de la ronda
        gm: /kill todos los Goblins
        ann: /away por 3 días
        gm: /end no
    """,
    "de": """
        gm: /surprise Gegner
        gm: /surprise aus
        gm: /set pin=an own_dice=nein remind=2 Stunden deadline=1 Tag autoroll=30 Minuten
        gm (private): /foe Spy x2 versteckt
        gm (private): /remove versteckt Spy 1
        gm: /reveal alle
        gm: /begin
        gm: /effect Gruppe: Blessed für 2 Runden
        gm: /effect alle Gegner: Held bis zum Ende von Miras Zug
        gm: /effect Mira: Prone bis Beginn Spy
        gm: /effect Mira: Lit bis zum Ende der Runde
        gm: /kill alle Goblins
        ann: /away für 3 Tage
        gm: /end nein
    """,
}


def table_in(language, script=""):
    return Table(f"gm: /fight language={language}\nann: /join Mira\ngm: /foe Goblin x2\n{script}")


@pytest.mark.parametrize("language", OWN)
def test_they_do_what_the_english_ones_do(language):
    own, english = table_in(language, OWN[language]), table_in(language, ENGLISH)
    assert own.all_that_counts() == english.all_that_counts()


@pytest.mark.parametrize(
    ("language", "sheet", "for_", "against"),
    [
        ("ru", "лов +3 маст. +2 преим.", "с преимуществом", "помеха"),
        ("es", "des +3 comp +2 ventaja", "con ventaja", "desventaja"),
        ("de", "GES +3 Übung +2 Vorteil", "mit Vorteil", "Nachteil"),
    ],
)
def test_advantage_and_proficiency_can_be_typed_as_they_are_shown(language, sheet, for_, against):
    def played(sheet, for_, against):
        table = table_in(language, f"ann: /join Mira {sheet}\ngm: /begin")
        rolls = [
            f"/roll d20+5 {for_}",
            f"/roll d20 {against}",
            f"/hit Mira by Goblin 1: +4 1d6 {for_}",
        ]
        return [table.play(f"gm: {roll}").text for roll in rolls], table.all_that_counts()

    assert played(sheet, for_, against) == played("dex=+3 prof=+2 adv", "adv", "dis")


def test_they_are_only_names_at_another_table():
    table = table_in("en", "gm: /foe Spy Vorteil")
    assert table.names[-1] == "Spy Vorteil"
    # A foe wrongly shown cannot be unseen, so this one word holds in every language.
    table.refuses("gm: /foe Spy oculto", "Hide foes in a private chat")
    table.refuses("gm: /kill Gegner", "No one here")


def test_a_russian_name_may_be_in_any_case():
    table = table_in("ru", "gm: /foe Огр, Крыса х2\ngm: /kill всех крыс, огра")
    assert [c.name for c in table.fight.creatures if not c.standing] == [
        "Огр",
        "Крыса 1",
        "Крыса 2",
    ]


@pytest.mark.parametrize(
    ("typed", "title"), [("5e", ""), ("DnD", ""), ("d&d 5e Crypt", "Crypt"), ("system=5e", "")]
)
def test_the_fifth_edition_is_classic(typed, title):
    fight = Table(f"gm: /fight {typed}").fight
    assert (fight.system, fight.title) == ("classic", title)


@pytest.mark.parametrize(("language", "theme"), [("ru", "для мастера"), ("en", "GM’s tools")])
def test_help_takes_a_theme_by_the_name_on_its_button(language, theme):
    table = table_in(language)
    assert table.play(f"ann: /help {theme}").reply == table.play("ann: /help tools").reply
