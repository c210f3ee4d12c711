"""No roll can be seen without being made, and none can be steered."""

import re
from copy import copy
from random import Random

import pytest

from bot.engine import state
from bot.engine.catalog import COMMANDS
from bot.engine.play import throws
from bot.store import whole
from bot.text.spans import Refusal
from rules import dice
from tests.support import moves
from tests.support.store import shared
from tests.support.table import Table, crypt

LUCKY = r"""
    gm: /fight\n/foe Ogre
    ann: /join Mira
    gm: /luck give Mira\n/begin
    ann: /seize 2
"""
PEEKS = [
    "/seize",
    "/luck",
    "/done",
    "/draw",
    "/go",
    "/pass",
    "/away",
    "/back",
    "/next",
    "/skip foes",
    "/seize Mira, Brak",
    "/hp Mira =1d8/5",
    "/hp Ogre -1d8",
    "/join Mira hp=1d8",
    "/minions 1d4-2 Rat",
    "/down Nobody 1d4",
    "/hit Knight: +5 1d8",
    "/hit Mira: +0 1d4 x2",
    "/hit Nobody: +5 1d8",
    "/hit any: +5 1d8",
    "/hit Ogre or any: +5 1d8 x2",
    "/hit Nobody or any: +5 1d8",
    r"/ready always\n/hit any: +5 1d8",
    r"/ready always Knight\n/hit any: +5 1d8",
    "/ready now",
    "/react Shield +5 ac",
    "/hit foes: dex 12 2d6 half then Prone",
    "/hit Knight, Nobody: dex 12 2d6",
    "/check Brak: dex 12",
    "/check Brak, Knight: dex 12",
    "/hp Knight -3",
    "/effect Mira: Held until wis 12",
    "/effect Brak: Bless +1d4 hit +1d4 saves conc Knight",
    "/set dying=saves",
    "/set dying=timer",
    "/hp Brak -9",
    "/set trust=on",
    "/roll d20",
    "/odds",
    "/leave Nobody",
]


def with_other_dice(table):
    twin, changed = copy(table), table.state
    changed.game.fight.seed += " or another"
    stored = shared().run(whole.read(table.dispatcher.redis, table.name))
    stored.fields[b"doc"] = state.encode(changed)
    twin.seed = "another"
    twin._sit_down(table.dispatcher.redis)
    twin.take_over(stored)
    return twin


def dice_thrown(table):
    held = table.state
    return held.game.fight.round, held.game.fight.thrown, held.thrown_aside


@pytest.mark.parametrize("how", moves.OPENINGS)
def test_an_input_that_stores_no_roll_gets_the_same_answer_whatever_the_dice(how):
    random, compared, stood = Random(how), 0, 0
    setup = r"gm: /luck give party\n/hp party =9\n/foe Knight hp=40 ac=12\n/begin"
    table = crypt(f"{how} dc=12", setup, seed=3)
    lines = [
        f"{random.choice(['gm', 'ann', 'tom', 'ysa'])}: "
        + r"\n".join(random.sample(PEEKS, random.randint(1, 3)))
        for _ in range(30)
    ]
    for line in [r"gm: /hit Knight by Brak: +4 1d6\n/kill Nobody", *lines]:
        one, other, before = copy(table), with_other_dice(table), dice_thrown(table)
        said, said_too = one.say(line), other.say(line)
        if before in (dice_thrown(one), dice_thrown(other)):
            assert (said.ok, said.reply, said.text) == (said_too.ok, said_too.reply, said_too.text)
            compared += 1
        else:
            stood += not said.ok
        table.say(random.choice(["gm: /next", "gm: /skip", "gm: /skip party", line]))
    assert compared and stood


def test_a_reroll_stands_though_the_claim_after_it_is_refused():
    table = Table(LUCKY)
    said = table.say(r"ann: /luck\n/go")
    assert not said.ok and "stands" in said.reply and "🍀" in said.reply
    assert "not your turn" in said.reply and "🍀" in said.text
    assert not table.creature("Mira").luck and table.up == ["Ogre"]
    table.refuses("ann: /undo", "only the GM")


def test_a_draw_stands_with_the_turn_that_ended_before_it():
    table = Table(
        r"""
        gm: /fight match\n/foe Ogre, Wolf
        ann: /join Mira
        gm: /number Mira 5, Ogre 10, Wolf 15\n/begin\n/draw 5
        """
    )
    assert not table.say(r"ann: /done\n/draw\n/go").ok
    assert table.acted == ["Mira"] and table.up in (["Ogre"], ["Wolf"])


def test_what_comes_after_the_last_roll_does_not_stand():
    table = Table(LUCKY)
    assert not table.say(r"ann: /hp =9\n/luck\n/rename Mirabel\n/go").ok
    assert table.creature("Mira").stats.hp.now == 9


def test_a_message_that_rolled_nothing_is_refused_whole():
    Table(LUCKY).refuses(r"ann: /hp =9\n/go", "not your turn")


def test_the_first_of_two_rolls_in_one_command_stands():
    table = crypt(then="gm: /begin\ntom: /seize 1")
    said = table.say("gm: /seize Mira, Brak")
    assert not said.ok and "Brak already rolled" in said.reply
    assert table.creature("Mira").id in table.fight.current_round.rolls


def test_a_plain_roll_stands_too():
    said = Table(LUCKY).say(r"ann: /roll d20\n/go")
    assert not said.ok and "1d20" in said.text


@pytest.mark.parametrize("line", ["/hp Ogre =1d8/{}", "/hp Nobody =1d8/{}"])
def test_rights_and_form_are_checked_before_any_die(line):
    table = Table("gm: /fight\ngm: /foe Ogre\nann: /join Mira hp=20")
    assert len({table.refuses("ann: " + line.format(most)) for most in range(1, 8)}) == 1
    assert not table.fight.thrown


def test_a_die_thrown_for_a_command_that_is_then_refused_is_never_used(monkeypatch):
    def careless(scene, text):
        thrown = dice.total(throws.roll(scene, (dice.Term(1, 1, 10**6),), "test"))
        raise Refusal("{}", thrown)

    monkeypatch.setitem(vars(COMMANDS["odds"]), "run", careless)
    table = Table(LUCKY)
    told = [table.say("ann: /odds").reply for _ in range(3)]
    told.append(table.play("ann: /hp =9") and table.say("ann: /odds").reply)
    told.append(table.play("ann: /undo") and table.say("ann: /odds").reply)
    assert len(set(told)) == 5 and all(map(str.isdecimal, told))


def test_a_count_of_none_is_a_roll_like_any_other():
    table = crypt()
    assert "no one enters" in table.play("gm: /minions 1d2-5 Rat").text
    table.refuses("gm: /minions 499d2 Rat", "at most")


def test_a_players_heal_leaves_the_gms_damage_alone():
    table = Table("gm: /fight\nann: /join Mira hp=20\nann: /hp Mira +1d1\ngm: /hp Mira -1d8")
    assert table.creature("Mira").stats.hp.now == 20 - 6


@pytest.mark.parametrize("heir", ["ann: /join Mira", "ann: /join Ogre", "gm: /ally Ogre"])
def test_no_one_inherits_the_hit_points_of_an_undone_foe(heir):
    table = Table("gm: /fight\ngm: /foe Ogre hp=100d1000")
    secret = table.state.screen.of_foe(1).hp.most
    table.play(f"gm: /undo\n{heir} hp=100d1000")
    assert table.fight.creatures[0].stats.hp.most != secret
    table.play("gm: /undo\ngm: /foe Ogre hp=100d1000")
    assert table.state.screen.of_foe(1).hp.most == secret


@pytest.mark.parametrize("name", ["Mira", "Mirabel"])
def test_leaving_and_joining_again_after_an_undo_buys_no_other_roll(name):
    table = Table("gm: /fight\ngm: /foe Ogre\nann: /join Mira\ngm: /begin")
    first = re.search(r"\d+\+0 = \d+", table.play("ann: /seize").text)[0]
    table.play(f"gm: /undo\ngm: /undo\nann: /leave\\n/join {name}\ngm: /begin")
    assert f" {first}\n" in table.play("ann: /seize").text


def test_a_roll_between_fights_falls_the_same_way_after_an_undo():
    table = Table("gm: /fight\nann: /join Mira hp=999999\ngm: /end\nann: /hp -100d1000")
    left, table.seed = table.creature("Mira").stats.hp.now, "fresh entropy"
    table.play("gm: /undo\nann: /hp -100d1000")
    assert table.creature("Mira").stats.hp.now == left


MEDDLING = [
    "tom: /hp Brak -1d1",
    "tom: /join Brak hp=1d9",
    "tom: /roll d6",
    "tom (private): /roll d6",
    "tom: /seize",
    "tom: /done",
    "tom: /hp Mira =1d8/5",
    "ysa: /hp Ysolde -1d2",
    "ysa (private): /foe Spy hp=1d8 hidden",
    "ysa: /minions 1d2 Rat",
    "tom: /hit Goblin 1: +5 1d8",
    "tom: /hit Goblin 1-3: dex 12 1d8",
    "ysa: /check party: dex 12",
    "tom: /effect Brak: Bless +1d4 hit +1d4 saves until wis 12 conc",
    "ysa: /next",
    r"ysa: /next\n/skip party\n/skip foes",
]


@pytest.mark.parametrize("how", moves.OPENINGS)
def test_nothing_that_others_do_changes_a_roll(how):
    random = Random(how)
    calm = crypt(how, r"gm: /hp party =999999\n/hp Ogre =999999\n/begin" + "\ngm: /gm ysa")
    busy = copy(calm)
    for line in 2 * [
        "ann: /hp Mira -d1000",
        "gm: /hp Mira -d1000",
        "gm (private): /hp Ogre -d1000",
        "ann: /roll d1000",
        "ann (private): /roll d1000",
    ]:
        for meddling in random.sample(MEDDLING, 3):
            busy.say(meddling)
        said, said_too = calm.play(line), busy.play(line)
        assert calm.creature("Mira").stats.hp == busy.creature("Mira").stats.hp
        assert calm.foe_hp == busy.foe_hp
        assert "/roll" not in line or (said.reply, said.text) == (said_too.reply, said_too.text)


@pytest.mark.parametrize("how", ["odyssey", "shadowdark", "classic", "match", "clockwise"])
def test_opening_rolls_stay_with_their_rollers_when_all_is_undone_and_set_up_in_another_order(how):
    arrivals = [f"p{n}: /join Hero{'abcde'[n]}" for n in range(5)] + ["gm: /foe Ogre"]
    table = Table(f"gm: /fight {how} rolls=auto")

    def rolls():
        table.play("\n".join([*arrivals, "gm: /begin"]))
        fight = table.fight
        table.play("gm: /undo\n" * (len(arrivals) + 1))
        return {c.name: fight.current_round.rolls[c.id].dice for c in fight.creatures if c.owner}

    first = rolls()
    assert len(first) == 5
    for seed in range(2):
        Random(seed).shuffle(arrivals)
        assert rolls() == first


def test_undoing_the_fight_itself_buys_no_other_dice():
    lines = "gm: /fight classic\nann: /join Mira\ngm: /foe Ogre\ngm: /begin\nann: /seize"
    table, seen = Table(), []
    for fights_before in range(2):
        for entropy in range(3):
            table.seed = f"fresh {fights_before} {entropy}"
            table.play(lines + "\ngm: /hp Mira =d999999")
            seen.append((table.fight.numbers, table.creature("Mira").stats.hp))
            table.play("gm: /undo\ngm: /undo " + "54"[fights_before])
        table.play(lines + "\ngm: /end")
    assert seen == 3 * seen[:1] + 3 * seen[-1:] and seen[0] != seen[-1]


def test_a_stranger_who_takes_an_undone_place_has_dice_of_their_own():
    def rolls(seed):
        table = Table("gm: /fight classic", seed)
        for arrival in ("ann: /join Mira", "tom: /join Brak"):
            table.play(f"{arrival}\ngm: /begin yes\\n/next")
            yield table.fight.numbers["1.0"]
            table.play("gm: /undo\ngm: /undo")

    assert sum(mira == brak for mira, brak in map(rolls, range(6))) < 3


@pytest.mark.parametrize("how", moves.OPENINGS)
def test_an_attack_falls_the_same_way_whatever_others_do_and_after_an_undo(how):
    random = Random(how)
    calm = crypt(f"{how} trust=on", r"gm: /foe Knight hp=99999 ac=12\n/begin" + "\ngm: /gm ysa")
    busy, attack = copy(calm), "ann: /hit Knight: +5 d1000 x2"

    def blows(table):
        return [line for line in table.play(attack).text.splitlines() if line.startswith("1d20")]

    for _ in range(3):
        for meddling in random.sample(MEDDLING, 4):
            busy.say(meddling)
        first = blows(busy)
        busy.refuses("ann: /undo", "only the GM")
        busy.play("gm: /undo")
        assert len(first) == 2 and blows(busy) == first == blows(calm)


@pytest.mark.parametrize("how", moves.OPENINGS)
def test_a_death_save_or_a_save_for_an_effect_is_the_same_whatever_others_do(how):
    random = Random(how)
    calm = crypt(f"{how} dying=saves", "gm: /gm ysa\ngm: /hp Ogre =999\ngm: /down Mira").begin()
    calm.play("gm: /effect Mira: Held until wis 99\ngm: /effect Ogre: Haste conc Ogre")
    busy = copy(calm)
    for meddling in random.sample([line for line in MEDDLING if "skip" not in line], 6):
        busy.say(meddling)

    def rolls(table):
        table.say("gm: /next")
        table.play("gm: /hp Ogre -1\\n/skip Mira")
        log = table.play("gm: /log all").posts[0].file[1]
        forms = (r"Mira 1d20 \((\d+)", r"Wis 99: Mira \((\d+)", r"Ogre rolls .* Con 10 \((\d+)")
        return [re.search(form, log)[1] for form in forms]

    assert rolls(busy) == rolls(calm)
