"""The buttons for what the fight waits for. Each is a move that the machine allows."""

from collections import Counter
from collections.abc import Callable

from msgspec.structs import replace

from bot.engine.cards import hooks
from bot.engine.cards.choice import Choice, Rows, fixed
from bot.engine.page import DIGITS
from bot.systems import wording
from bot.text import phrases
from bot.text.spans import N_, NC_, clip, phrase
from bot.views.public import Public
from fsm import runner
from fsm.chart import Phase, Trigger
from fsm.wait import Offer
from rules import dying
from rules.creatures import Creature, Life, Role
from rules.fight import Fight

A_PAGE = 8

_CLAIM = fixed("", "go", "✋", N_("claim"), seeded=True)
_DONE = fixed(NC_("end my turn", "✅ Done"), "done", "✅", N_("done"), seeded=True, style="success")
_RELEASE = fixed(N_("Release"), "release", "🔙", N_("give back"))
_MORE = fixed(N_("More ▸"), "more", "➡️", N_("more"))


@hooks.CARD_ROWS.at(20)
def answers(view: Public) -> Rows:
    fight, wait = view.fight, view.wait
    if view.phase in (Phase.SETUP, Phase.ROUND_END):
        return []
    if wait.side_by_side:
        return _side_by_side(view)
    if wait.up:
        return [*_turns(view), _done_and_on(view)]
    rows: Rows = [[]]
    for offer in (offer for offer in wait.offers if not offer.aside):
        if offer.names:
            key = wording(fight).key(offer.trigger)
            turns = [fight.find(turn.who) for turn in runner.turns_named(fight, offer)]
            rows += _picks(view, offer.trigger, key.label, turns, lambda who: True)
        else:
            rows[0].append(_choice(fight, offer))
    return rows


@hooks.CARD_CHOICES.at(20)
def asides(view: Public) -> list[Choice]:
    fight = view.fight
    return [_choice(fight, o) for o in view.wait.offers if o.aside and runner.first_move(fight, o)]


def _choice(fight: Fight, offer: Offer) -> Choice:
    key = wording(fight).key(offer.trigger)
    seeded = key.seeded and not offer.aside
    style = "primary" if offer is runner.wait(fight).offers[0] and not offer.aside else ""
    return Choice(
        key.label, str(offer.trigger), key.emoji, key.legend, seeded=seeded, style=style
    ).said()


def _turns(view: Public) -> Rows:
    if not (turns := _to_play(view, [view.acting] if view.acting else view.turns)):
        return [[replace(_DONE.said(), label="", seeded=False)]]
    if view.acting:
        return [[_DONE.said(view.acting[0]), _RELEASE.said(view.acting[0])]]

    def by_digit(who: list[Creature]) -> bool:
        return len(turns) > 1 and (not who[0].owner or view.wait.gm_decides)

    picks = _picks(view, Trigger.GO, "✋ {who}", turns, by_digit)
    if len(turns) == 1:
        first = turns[0][0]
        return [[replace(_CLAIM.said(first), label=picks[0][0].label), _DONE.said(first)]]
    # Reactions carry no name, so these two work out the character from who reacted.
    players_may = any(not pick.emoji for row in picks for pick in row)
    bare = [replace(_CLAIM, seeded=players_may), _DONE]
    return [*picks, [replace(choice.said(), label="") for choice in bare]]


def _to_play(view: Public, turns: list[list[Creature]]) -> list[list[Creature]]:
    """The helpless have a roll to make, and no turn to claim."""
    return [
        who
        for who in turns
        if who[0].life is not Life.DYING or not dying.is_helpless(view.fight, who[0])
    ]


def _done_and_on(view: Public) -> list[Choice]:
    """Ends the turn, and makes the move that would then be waited for."""
    fight = view.fight
    who = view.acting or (view.turns[0] if len(view.turns) == 1 else [])
    if not who or not (trigger := view.wait.then(fight)):
        return []
    typed = f"done and {trigger}"
    key = wording(fight).key(typed)
    both = Choice(
        key.label, "done", key.emoji, key.legend, typed, key.seeded, rest=f"and {trigger}"
    )
    return [both.said(who[0])]


def _side_by_side(view: Public) -> Rows:
    """One Done and one Release serve all, working out the character from who tapped.

    They stay the same to the last turn, so a tap is good even if a neighbour's came just before.
    """
    actors, players = view.acting, Counter(c.owner for c in view.up)
    shared = [_CLAIM.said(), _DONE.said()] if view.turns else [_DONE.said()]
    if 1 not in players.values():
        shared = [replace(choice, label="") for choice in shared]
    if 1 in Counter(c.owner for c in actors).values():
        shared.append(_RELEASE.said())
    # Whoever plays several must say which of them is done.
    named = [Choice(f"✅ {c.name}", "done", who=c) for c in actors if players[c.owner] > 1]
    picks = _picks(
        view, Trigger.GO, "✋ {who}", _to_play(view, view.turns), lambda who: not who[0].owner
    )
    return [*picks, *_in_rows(named[:A_PAGE], 2), shared]


def _picks(
    view: Public,
    trigger: str,
    label: str,
    turns: list[list[Creature]],
    by_digit: Callable[[list[Creature]], bool],
) -> Rows:
    """A page of buttons, one for each turn."""
    start = view.page * A_PAGE % (-(-len(turns) // A_PAGE) * A_PAGE or 1)
    picks: list[Choice] = []
    digits = iter(DIGITS)
    for who in turns[start : start + A_PAGE]:
        name = phrases.kin([c for c in who if c.kind == who[0].kind])
        pick = Choice(phrase(label, who=clip(name, 48)), str(trigger), who=who[0])
        if by_digit(who):
            typed = f"{trigger} {name}"
            # Minions' turn is the same turn, whichever of them are left to take it.
            is_a_horde = who[0].role is Role.MINION and all(p.about != who[0].kind for p in picks)
            about = who[0].kind if is_a_horde else who[0].name
            pick = replace(
                pick, emoji=next(digits), legend=name, typed=typed, seeded=True, about=about
            )
        picks.append(pick)
    return _in_rows([*picks, _MORE.said()] if len(turns) > A_PAGE else picks, 2)


def _in_rows(choices: list[Choice], width: int) -> Rows:
    return [choices[start : start + width] for start in range(0, len(choices), width)]
