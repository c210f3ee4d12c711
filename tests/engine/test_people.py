"""The ways of saying which person is meant."""

import pytest

from bot.chat import Input, Person
from tests.support.table import crypt, person

KIM = Person("test:kim", "Kim Lee")


@pytest.mark.parametrize(
    "how",
    [
        {"text": "/give Mira Kim Lee", "mentions": (("Kim Lee", KIM),)},
        {"text": "/give Mira to Kim Lee", "mentions": (("Kim Lee", KIM),)},
        {"text": "/give Kim Lee: Mira", "mentions": (("Kim Lee", KIM),)},
        {"text": "/give Mira", "replied_to": KIM},
    ],
)
def test_a_mention_or_a_reply_names_someone_who_has_not_spoken(how):
    table = crypt()
    assert table.feed(Input("", "", person("gm"), **how)).ok
    assert table.creature("Mira").owner == KIM.id


def test_a_handle_outweighs_the_message_replied_to():
    table = crypt()
    table.feed(Input("", "", person("gm"), "/give Mira @tom", replied_to=KIM))
    assert table.creature("Mira").owner == "test:tom"


def test_me_is_the_speaker():
    table = crypt(then="gm: /give Mira to me")
    assert table.creature("Mira").owner == "test:gm"


def test_of_two_with_one_name_neither_is_guessed():
    table = crypt()
    for id in ("test:kim", "test:other kim"):
        table.feed(Input("", "", Person(id, "Kim"), "/rules"))
    table.refuses("gm: /give Mira Kim", "2 people here are called Kim")
