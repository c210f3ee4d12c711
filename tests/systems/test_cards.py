"""Order by cards: one deck, which no one can see or steer."""

import json
import re
from collections import Counter
from copy import copy, deepcopy
from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

from bot.systems.cards import face
from fsm import runner
from fsm.chart import Trigger
from rules import entries
from rules.fight import Move
from rules.systems import cards
from tests.engine.test_fair_dice import with_other_dice
from tests.support.table import Table, crypt

FACE = r"(?:10|[2-9JQKA])[♠♥♦♣]|🃏"
ARRIVALS = ["ann: /join Mira", "tom: /join Brak adv", "gm: /foe Ogre", "gm: /minions 3 Rat"]


def hands(table):
    fight = table.fight
    held = fight.recall(cards.Hands).held
    return {entry.leader.kind: held[entry.key] for entry in entries.standing(fight)}


def dealt(held, how=""):
    """The crypt, imported with these cards in hand, in the order dealt."""
    table = crypt(f"cards {how}", "gm: /begin")
    file = json.loads(table.play("gm (private): /export").posts[0].file[1])
    by_face = {face(card): card for card in range(53)} | {"🃏2": 53}
    keys = {entry.leader.kind: entry.key for entry in entries.standing(table.fight)}
    fight = file["game"]["fight"]
    fight["memory"]["cards"]["held"] = {keys[name]: by_face[held[name]] for name in held}
    fight["called"], fight["state"] = [keys[next(iter(held))]], "highest"
    table.file = json.dumps(file).encode()
    table.play("gm: /import")
    return table


def deals(fight, rounds):
    """The events of so many rounds, in which everyone is skipped."""
    runner.fire(fight, Trigger.BEGIN)
    for _ in range(rounds):
        events, fight.events, this_round = fight.events, [], fight.round
        yield events, next(e for e in events if isinstance(e, cards.Dealt)).hands
        while fight.round == this_round:
            runner.fire(fight, Trigger.SKIP, Move(turn=runner.turns_on_offer(fight)[0]))


def test_everyone_is_dealt_at_once_and_minions_share_a_card():
    table = crypt("cards", "gm: /begin")
    assert table.phase == "turns" and len(set(hands(table).values())) == 5
    for name, card in hands(table).items():
        assert re.search(rf"{face(card)} (· )?(🔸)?{name}", table.card)
    table.refuses("ann: /seize")
    table.refuses("gm: /number Ogre 20")


def test_the_order_is_joker_then_ace_down_then_spades_hearts_diamonds_clubs():
    table = dealt({"Goblin": "🃏", "Mira": "K♠", "Brak": "A♣", "Ysolde": "10♠", "Ogre": "J♣"})
    assert [turn[0] for turn in table.finish_round()] == [
        *("Goblin 1", "Brak", "Mira", "Ogre", "Ysolde")
    ]
    table = dealt({"Goblin": "A♠", "Mira": "9♣", "Brak": "9♦", "Ysolde": "9♥", "Ogre": "9♠"})
    assert [turn[0] for turn in table.finish_round()][1:] == ["Ogre", "Ysolde", "Brak", "Mira"]


@pytest.mark.parametrize("jokers", [("🃏", "🃏2"), ("🃏2", "🃏")])
def test_equal_cards_go_in_the_order_dealt(jokers):
    held = {"Ogre": jokers[0], "Mira": jokers[1], "Ysolde": "5♥", "Brak": "5♥", "Goblin": "2♣"}
    order = cards.LADDER.order(dealt(held).fight)
    assert [entry.leader.kind for entry in order] == list(held)


def test_a_pass_drops_behind_the_next_entry_once():
    table = dealt({"Mira": "A♠", "Brak": "K♠", "Ysolde": "Q♠", "Ogre": "J♠", "Goblin": "2♣"})
    assert "Mira will go after Brak" in table.play("gm: /pass Mira").text
    table.play("gm: /done Brak")
    table.refuses("gm: /pass Mira", "already passed")


def test_neighbours_go_together():
    held = {"Mira": "A♠", "Brak": "K♠", "Ogre": "Q♠", "Ysolde": "J♠", "Goblin": "2♣"}
    assert dealt(held, "together=on").up == ["Mira", "Brak"]


def test_an_arrival_is_dealt_at_once_and_reinforcements_share_their_kinds_card():
    table = crypt("cards", "gm: /begin")
    before = hands(table)
    assert re.search(rf"({FACE}) Wolf", table.play("gm: /foe Wolf").text)
    table.play("gm: /undo\ngm: /minions 2 Goblin")
    assert hands(table) == before


def test_no_card_comes_twice_between_shuffles_and_only_a_joker_or_an_empty_deck_brings_one():
    setup, seen = crypt("cards", "ann: /join Mira adv\ntom: /join Brak dis").fight, Counter()
    for seed in range(40):
        fight, out = deepcopy(setup), set()
        fight.seed = str(seed)
        for events, deal in deals(fight, 12):
            drawn = [card for hand in deal for card in hand.drawn]
            kept = {hand.entry.leader.name: hand for hand in deal}
            assert kept["Mira"].kept == max(kept["Mira"].drawn) and len(drawn) == 7
            assert kept["Brak"].kept == min(kept["Brak"].drawn)
            has_run_out = any(isinstance(event, cards.RanOut) for event in events)
            assert has_run_out == (len(out) + len(drawn) > 54)
            fresh = drawn[: 54 - len(out)]
            assert len(set(fresh)) == len(fresh) and out.isdisjoint(fresh)
            assert len({hand.kept for hand in deal}) == 5
            assert has_run_out <= (max(drawn) >= cards.JOKER)
            out = set() if max(drawn) >= cards.JOKER else out | set(drawn)
            assert out == set(fight.recall(cards.Hands).in_a_new_round().deck.out)
            seen.update(drawn)
    assert len(seen) == 54 and max(seen.values()) < 2 * min(seen.values()) + 20


def test_a_deck_that_runs_out_takes_back_the_discards_and_no_card_in_hand():
    fight = Table("gm: /fight cards\ngm: /foe A turns=10, B turns=10, C turns=10").fight
    runner.fire(fight, Trigger.BEGIN)
    memory = fight.recall(cards.Hands)
    memory.deck.out = list(range(54))
    for slot in range(10):
        del memory.held[f"1.{slot}"]
    runner.settle(fight)
    assert any(isinstance(event, cards.RanOut) for event in fight.events)
    assert sorted(memory.held.values()) == sorted(set(memory.deck.out))


def test_more_entries_than_cards_open_a_second_deck():
    foes = ", ".join(f"{name} turns=10" for name in ["Ant", "Bat", "Cat", "Dog", "Eel", "Fox"])
    table = Table(f"gm: /fight cards\nann: /join Mira\ngm: /foe {foes}\ngm: /begin")
    held = list(table.fight.recall(cards.Hands).held.values())
    assert len(held) == 61 and len(set(held[:54])) == 54 and len(set(held[54:])) == 7


def test_no_undo_and_no_order_of_joining_changes_a_card():
    table = Table()

    def deal(arrivals):
        table.play("\n".join(["gm: /fight cards", *arrivals, "gm: /begin"]))
        held = hands(table)
        table.play(f"gm: /undo {len(arrivals) + 2}")
        return held

    first = deal(ARRIVALS)
    swap = ["ann: /join Spare", "ann: /leave Mira", "ann: /rename Mira"]
    for seed in range(4):
        table.seed = f"fresh {seed}"
        assert deal(Random(seed).sample(ARRIVALS, 4)) == first
    assert deal(ARRIVALS + swap) == first


@pytest.mark.parametrize("meddling", ["tom: /leave", "tom: /away", "kim: /join Lark"])
def test_whoever_comes_or_goes_no_one_is_passed_a_card_that_they_saw_another_hold(meddling):
    """Unless it was their own first card as well, which they cannot know: 1 time in 54 or so."""
    setup = crypt("cards")
    meddled = copy(setup)
    meddled.play(meddling)

    def miras(table, seed):
        fight = deepcopy(table)
        fight.seed = str(seed)
        runner.fire(fight, Trigger.BEGIN)
        return fight.recall(cards.Hands).held["1.0"]

    one, other = setup.fight, meddled.fight
    assert sum(miras(one, seed) != miras(other, seed) for seed in range(400)) < 12


def test_leaving_and_coming_back_keeps_the_card_and_a_player_cannot_undo_a_deal():
    table = crypt("cards", "gm: /begin")
    before = hands(table)
    table.play("ann: /leave\nann: /join Mira\ntom: /away\ntom: /back")
    assert hands(table) == before
    table.play("kim: /join Lark")
    table.refuses("kim: /undo", "only the GM")
    lark = hands(table)["Lark"]
    table.play("gm: /undo\ngm: /foe Wolf\nkim: /join Wren")
    assert hands(table)["Wren"] == lark


@pytest.mark.parametrize(
    "line", ["gm (private): /export", "gm (private): /status", "gm: /odds", "gm: /log", "ann: /go"]
)
def test_nothing_tells_of_the_cards_to_come(line):
    table = crypt("cards", "gm: /begin")
    twin = with_other_dice(table)

    def shown(one):
        said = one.say(line)
        return said.reply, said.text, [post.file for post in said.posts]

    assert shown(table) == shown(twin)
    table.finish_round(), twin.finish_round()
    assert hands(table) != hands(twin)


def test_the_odds_are_exact():
    fight = Table("gm: /fight cards\nann: /join A adv, B dis, C dis, D").fight
    wins = Counter()
    for a1, a2, b1, b2, c1, c2, d in (orders := list(permutations(range(7)))):
        kept = [max(a1, a2), min(b1, b2), min(c1, c2), d]
        wins[kept.index(max(kept))] += 1
    exact = [Fraction(wins[place], len(orders)) for place in range(4)]
    assert [chance for _, chance in cards.chances_to_open(fight)] == exact
    assert "A: 100%" in Table("gm: /fight cards\nann: /join A dis").play("ann: /odds").reply


@pytest.mark.parametrize("memory", [{"deck": {"out": [54]}}, {"held": {"1.0": -1}}])
def test_an_import_holds_no_card_that_is_not_in_the_deck(memory):
    table = crypt("cards", "gm: /begin")
    file = json.loads(table.play("gm (private): /export").posts[0].file[1])
    file["game"]["fight"]["memory"]["cards"] |= memory
    table.file = json.dumps(file).encode()
    table.refuses("gm: /import", "Expected `int`")
