"""What must hold whatever people type, in every system."""

from collections import Counter
from contextlib import suppress
from copy import copy, deepcopy
from random import Random

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bot.engine import state
from bot.features.transfer import file
from bot.text.spans import MESSAGE, size
from fsm import options, runner
from fsm.chart import Trigger
from fsm.charts import CHARTS
from rules import dying, entries, health, roster
from rules.creatures import Foes, Side
from rules.fight import Move
from rules.refusals import Refused
from rules.systems import match
from tests.support import moves
from tests.support.table import Table, crypt

TAKE_A_TURN = (Trigger.GO, Trigger.RELEASE, Trigger.DONE, Trigger.SKIP, Trigger.FORCE)
EVERYONE = ("gm", *moves.PLAYERS)


def may_act_again(fight):
    return fight.system == "match" and (match.REPEAT.is_on(fight) or match.TWICE.is_on(fight))


def check_the_card(table):
    """No dead end, no one called who cannot act, and nothing offered that is refused."""
    if not table.live:
        assert table.fight.state == "over"
        return
    fight = table.fight
    assert size(table.live.text) <= MESSAGE + 10
    assert all(creature.standing for creature in runner.up(fight) + runner.rollers(fight))
    assert table.phase != "turns" or table.up or runner.wait(fight).is_for_a_chore
    if not may_act_again(fight):
        assert all(fight.turns_spent(c) <= c.turns for c in fight.creatures)
    for button in table.buttons:
        assert any(copy(table).say(f"{who}: tap {button.data}").ok for who in (*EVERYONE, "new")), (
            button
        )


def check_the_round_ends(table):
    table = copy(table)
    if table.live and table.phase in ("seize", "turns"):
        table.play("\n".join(f"{who}: /ready off" for who in EVERYONE))
        fight = table.fight
        owed = Counter({c.name: c.turns - fight.turns_spent(c) for c in fight.yet_to_act()})
        played = Counter(name for turn in table.finish_round() for name in turn)
        if fight.round and not may_act_again(fight):
            # The turns of the helpless may play themselves, but no more than once.
            unasked = {c.name for c in fight.creatures if dying.is_helpless(fight, c)}
            assert played <= owed and (owed - played).keys() <= unasked


class AnyFight(RuleBasedStateMachine):
    @initialize(
        how=st.sampled_from(moves.OPENINGS)
        | st.sampled_from(moves.MATCH_OPTIONS).map("match ".__add__),
        down=st.sampled_from(["", "", "timer", "saves"]),
        begun=st.booleans(),
        seed=st.integers(0, 999),
    )
    def open(self, how, down, begun, seed):
        fallen = f"gm: /set dying={down}\ngm: /down Mira, Brak\n" * bool(down)
        self.table = crypt(how, fallen + "gm: /begin" * begun, seed)

    @rule(seed=st.integers(0, 10**6))
    def people_type(self, seed):
        random = Random(seed + self.table.inputs)
        for _ in range(4):
            self.attempt(moves.any_line(random))

    @precondition(lambda self: self.table.buttons)
    @rule(which=st.integers(0, 3), who=st.sampled_from(("gm", *EVERYONE)))
    def someone_taps(self, which, who):
        self.attempt(f"{who}: tap {self.table.buttons[which % len(self.table.buttons)].data}")

    @rule()
    def the_round_can_be_finished_with_each_turn_taken_once(self):
        check_the_round_ends(self.table)

    @rule()
    def nothing_plays_on_alone(self):
        table = copy(self.table)
        began = table.round
        table.wait(30 * 24 * 3600)
        assert (
            table.round <= began + 2
            or table.state.screen.declared != self.table.state.screen.declared
        )

    @rule()
    def an_export_imports(self):
        game, _ = file.read(file.export(self.table.state).encode(), self.table.now)
        assert [c.name for c in game.fight.present()] == self.table.names

    @invariant()
    def the_card_is_sound(self):
        check_the_card(self.table)

    def attempt(self, line):
        table = self.table
        before, counted = table.state, table.all_that_counts()
        if not table.say(line).ok:
            assert table.all_that_counts() == counted
            return
        is_one_step = (
            table.state.serial > before.serial and table.state.steps[-1:] != before.steps[-1:]
        )
        # A return from absence, or a declaration, is not the undo's to bring back.
        is_one_step &= not any(step.played_for_others for step in table.state.steps[-1:])
        if is_one_step and not (
            line.startswith("wait") or before.game.returns or before.screen.declared
        ):
            after, other = table.state, copy(table)
            other.play("gm: /undo")
            assert state.encode(other.state.game) == state.encode(before.game)
            other.play("gm: /redo")
            assert state.encode(other.state.game) == state.encode(after.game)


TestAnyFight = AnyFight.TestCase


def make_any_move(fight, random):
    triggers = dict.fromkeys(row.trigger for row in CHARTS[fight.system].moves)
    trigger = random.choice([t for t in triggers if runner.expects(fight, t)])
    naming = [*TAKE_A_TURN, *(offer.trigger for offer in runner.wait(fight).offers if offer.names)]
    pool = random.choice([runner.up(fight), fight.creatures]) or fight.creatures
    who = random.choice(pool)
    # Turns side by side are brief and rare, and must meet deaths and arrivals too.
    eventful = 4 if runner.wait(fight).side_by_side and fight.actors() else 1
    if random.random() < 0.03 * eventful:
        for creature in random.choice([[who], pool]):
            health.kill(fight, creature)
    elif random.random() < 0.02 * eventful:
        roster.add_foes(fight, Foes("Bat"))
    elif random.random() < 0.03:
        options.change(fight, {random.choice(["rolls", "rounds"]): random.choice(["tap", "auto"])})
    elif trigger is not Trigger.END or random.random() < 0.01:
        with suppress(Refused):
            turn = runner.turn_for(fight, [who]) if trigger in naming else None
            runner.fire(fight, trigger, Move(who, turn, by_gm=True))
    runner.settle(fight)


@pytest.mark.parametrize("system", CHARTS)
def test_every_row_of_the_chart_is_taken(system, monkeypatch):
    chart, taken, random = CHARTS[system], set(), Random(system)
    rows = {*chart.moves, *chart.follows}
    monkeypatch.setattr(runner, "observers", [taken.add])
    setups = [
        crypt(f"{system} dc=12", f"gm: /luck give party\n{extra}").fight
        for extra in (
            "",
            "gm: /remove all Goblin",
            "gm: /number Mira 7, Brak 7" * (system == "match"),
        )
    ]
    for seed in range(3000):
        fight = deepcopy(random.choice(setups))
        fight.seed, fight.surprise = str(seed), random.choice([None, None, *Side])
        fight.options |= dict(
            pair.split("=") for pair in random.choice(moves.MATCH_OPTIONS).split()
        )
        fight.options["together"] = random.choice(["off", "on"])
        for _ in range(100):
            make_any_move(fight, random)
        if rows <= taken:
            break
    assert not rows - taken


@pytest.mark.parametrize("repeat", ["off", "on"])
@pytest.mark.slow
def test_under_every_mix_of_match_options_rounds_end_and_no_one_starves(repeat):
    for seed, how in enumerate(o for o in moves.MATCH_OPTIONS if f"repeat={repeat}" in o):
        table = Table(
            f"""
            gm: /fight match rolls=auto {how}
            ann: /join High +30, Low -10
            gm: /foe Higher +30, Lower -10, Corpse
            gm: /kill Corpse
            gm: /begin
            """,
            seed,
        )
        waiting = {entry.leader.name for entry in entries.standing(table.fight)}
        while waiting:
            assert table.round < (2 if repeat == "off" else 200), how
            played = {name for turn in table.finish_round(waiting) for name in turn}
            assert "Corpse" not in played
            waiting -= played
