"""A creature's key says who it is, whatever the order of arrivals."""

from tests.support.table import Table

ARRIVALS = ["ann: /join Mira", "tom: /join Brak", "gm: /foe Ogre", "gm: /minions 2 Rat"]


def keys(table):
    return {c.name: c.key for c in table.fight.creatures}


def test_the_order_of_arrivals_changes_no_key():
    one, other = (Table("\n".join(["gm: /fight", *lines])) for lines in (ARRIVALS, ARRIVALS[::-1]))
    assert keys(one) == keys(other) and len(set(keys(one).values())) == 5


def test_a_key_outlasts_a_new_name_and_is_not_given_to_whoever_takes_the_old_one():
    table = Table("gm: /fight\ngm: /foe Ogre\nann: /join Mira")
    before = keys(table)
    table.play("gm: /rename Ogre: Troll\nann: /rename Mirabel\ngm: /foe Ogre\nann: /join Mira")
    assert [c.key for c in table.fight.creatures[:2]] == list(before.values())
    assert len(set(keys(table).values())) == 4


def test_an_import_gives_keys_afresh():
    table = Table("\n".join(["gm: /fight", *ARRIVALS]))
    table.file = table.play("gm (private): /export").posts[0].file[1].encode()
    assert b"ann" not in table.file
    table.play("gm: /import")
    assert all(keys(table).values()) and len(set(keys(table).values())) == 5
