"""Fields of format 1 that the stored samples leave at their defaults."""

import json

import pytest

from bot.engine import state

OGRE = {"id": 1, "kind": "Ogre", "role": "foe", "band": 1}
MIRA = {"id": 2, "kind": "Mira", "role": "pc", "band": 2}


def opened(fight=None, screen=None, **more):
    fight = {"creatures": [OGRE, MIRA], **(fight or {})}
    old = {"format": 1, "game": {"fight": fight}, "screen": screen or {}, **more}
    return state.load(json.dumps(old).encode())


def test_the_seed_of_the_dice_between_fights_is_kept():
    assert opened(fights=3, seed="secret").game.fight.seed == "secret 3"


def test_dice_that_a_round_has_thrown_stay_thrown_in_that_round():
    table = opened({"round": 3, "now": {"thrown": {"seize 1": 2}}})
    assert table.game.fight.thrown == {"3 seize 1": 2}


def test_dice_that_refusals_used_up_stay_used_up_on_their_own_side_of_the_screen():
    table = opened(
        screen={"thrown": {"roll:table": 1}}, used_up={"screen roll:table": 2, "0 roll:table": 4}
    )
    assert table.screen.thrown == {"screen roll:table": 3}
    assert table.game.fight.thrown == {"0 roll:table": 4}


def test_an_effect_that_a_group_carries_on_keeps_its_group():
    prone = {"bearer": 2, "name": "Prone", "until": "start", "anchor": 1, "band": 1}
    [effect] = opened({"effects": [prone]}).game.fight.effects
    assert (effect.anchor, effect.group) == (1, 1)


def test_hidden_foes_keep_their_number_and_how_many_act_at_once():
    wolves = {"kind": "Wolf", "count": 3, "group": 2, "at": 15, "hidden": True}
    hidden = opened(screen={"hidden": {"1": wolves}}).screen.lurking()
    assert [(wolf.name, wolf.at_once, wolf.at) for wolf in hidden] == [
        (f"Wolf {number}", 2, 15) for number in (1, 2, 3)
    ]


@pytest.mark.parametrize(
    ("system", "seats", "remembered"),
    [("clockwise", [], True), ("classic", ["2"], True), ("classic", [], False)],
)
def test_seats_outlast_a_change_of_system(system, seats, remembered):
    fight = opened({"system": system, "seats": seats}).game.fight
    assert ("clockwise" in fight.memory) == remembered


@pytest.mark.parametrize(
    ("target", "name", "keys"), [(1, "Ogre", ("1",)), (1, "Undone", ()), (7, "Gone", ("7",))]
)
def test_a_declared_attack_passes_to_no_one_who_took_over_its_targets_id(target, name, keys):
    sword = {"name": "sword", "to_hit": "1d20+5", "damage": "1d8", "note": ""}
    strike = {"attack": sword, "target": target, "target_name": name}
    declared = {"1": {"who": [2], "by": "test:ann", "strikes": [strike]}}
    [action] = opened(screen={"declared": declared}).screen.declared[1].actions
    assert tuple(action.targets.keys) == keys
