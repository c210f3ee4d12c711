"""What a card offers. Each choice is a move that the machine allows, and a command in disguise."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from bot.chat import Button, Reaction
from bot.engine import hooks
from bot.engine.cards.choice import Choice
from bot.engine.menus.page import DIGITS
from bot.systems import WORDINGS, wording
from bot.text import phrases
from bot.text.spans import N_, clip, phrase
from bot.views.public import Public
from fsm import options, runner
from fsm.chart import Phase, Trigger
from fsm.wait import Offer
from rules.creatures import Creature, Life, Role
from rules.fight import Fight
from rules.system import ROLLS

A_PAGE = 8
MODIFIERS = range(-1, 7)


Rows = list[list[Choice]]

# Every reaction that can mean something. Any other is just someone reacting.
EMOJI = frozenset(
    emoji.replace("\ufe0f", "")
    for emoji in (
        *"✋✅🎯↩⏯⏳➡🔚🎩❌🙋⚔🏁▶🎲⏩🔙",
        *DIGITS,
        *(key.emoji for style in WORDINGS.values() for key in style.keys.values() if key.emoji),
    )
)

# Their labels and legends are templates, which `said` looks up.
_CLAIM = Choice("", "go", "✋", N_("claim"), seeded=True)
_DONE = Choice(N_("✅ Done"), "done", "✅", N_("done"), seeded=True, style="success")
_RELEASE = Choice(N_("Release"), "release", "🔙", N_("give back"))
_UNDO = Choice(N_("↩ Undo"), "undo", "↩️", N_("undo"))
_RESUME = Choice(N_("▶ Resume"), "resume", "⏯️", N_("resume"))
_ATTACK = Choice(N_("🎯 Attack"), "hit", "🎯", N_("attack"))
_MORE = Choice(N_("More ▸"), "more", "➡️", N_("more"))
_GM = Choice(N_("🎩 GM"), "gm", "🎩", N_("GM’s menu"))
_JOIN = Choice(N_("🙋 Join"), "join", "🙋", N_("join"), seeded=True, style="primary")
_BEGIN = Choice(N_("⚔️ Begin"), "begin", "⚔️", N_("begin"), seeded=True, style="success")
_END = Choice(N_("🏁 End fight"), "end", "🏁", N_("end the fight"), seeded=True, style="danger")
_NEXT = Choice(N_("▶ Next round"), "next", "▶️", N_("next round"), seeded=True, style="primary")


def offered(view: Public) -> Rows:
    fight, phase = view.fight, view.phase
    if phase is Phase.SETUP:
        return _setup(fight)
    rows = _round_end(fight) if phase is Phase.ROUND_END else _answers(view)
    if view.is_won:
        rows = [[_END.said()], *rows]
    return [row for row in (*rows, *_the_dying(fight), _asides(view)) if row]


class Controls(NamedTuple):
    """The choices of a card, in the forms that the platforms and a later tap need."""

    buttons: list[list[Button]]
    styles: dict[str, str]
    reactions: list[Reaction]
    # The command of each button, and of each `@emoji`.
    meanings: dict[str, str]


def controls(rows: Rows, stamp: int, numbered: list[str]) -> Controls:
    """`numbered` says whom each digit stands for, and gains those who are new."""
    buttons, styles, reactions, meanings = found = Controls([], {}, [], {})
    for row in rows:
        keys = []
        for choice in row:
            command, data = choice.command, f"{stamp}:{choice.command}"
            emoji = _digit(choice.about, numbered) if choice.about else choice.emoji
            if choice.label:
                meanings[command] = command
                keys += [] if choice.tucked else [Button(choice.label, data)]
                styles |= {data: choice.style} if choice.style else {}
            if emoji:
                meanings["@" + emoji.replace("\ufe0f", "")] = command
            if emoji or choice.about:
                typed = choice.typed or choice.name
                reactions.append(Reaction(emoji, choice.legend, typed, choice.seeded))
        buttons += [keys] if keys else []
    return found


def _digit(about: str, numbered: list[str]) -> str:
    """It keeps its meaning as foes come and go, or pages turn."""
    if about not in numbered and len(numbered) < len(DIGITS):
        numbered.append(about)
    return DIGITS[numbered.index(about)] if about in numbered else ""


def _setup(fight: Fight) -> Rows:
    row = [_JOIN.said(), replace(_GM.said(), seeded=True)]
    row += [_BEGIN.said()] if runner.allows(fight, Trigger.BEGIN) else []
    tucked = [
        ("● " * (name == fight.system) + s.name, f"set {name}") for name, s in WORDINGS.items()
    ]
    tucked += [
        (label, f"set {name}={value}")
        for label, name, value in (
            *wording(fight).setup(fight),
            wording(fight).switch(fight, ROLLS),
        )
        if options.makes_sense(fight, {name: value})
    ]
    if any(c.stand_in for c in fight.creatures):
        tucked += [(phrases.signed(n), f"join {n:+}") for n in MODIFIERS]
    return [row, [Choice(*pair, tucked=True) for pair in tucked]]


def _round_end(fight: Fight) -> Rows:
    return [[_NEXT.said(), _END.said()] if runner.allows(fight, Trigger.NEXT) else [_END.said()]]


def _answers(view: Public) -> Rows:
    """The moves that the fight is waiting for."""
    fight, wait = view.fight, view.wait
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


def _choice(fight: Fight, offer: Offer) -> Choice:
    key = wording(fight).key(offer.trigger)
    seeded = key.seeded and not offer.aside
    style = "primary" if offer is runner.wait(fight).offers[0] and not offer.aside else ""
    return Choice(
        key.label, str(offer.trigger), key.emoji, key.legend, seeded=seeded, style=style
    ).said()


def _turns(view: Public) -> Rows:
    if view.acting:
        return [[_DONE.said(view.acting[0]), _RELEASE.said(view.acting[0])]]
    turns = view.turns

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


def _done_and_on(view: Public) -> list[Choice]:
    """Ends the turn, and makes the move that would then be waited for."""
    fight = view.fight
    who = view.acting or (view.turns[0] if len(view.turns) == 1 else [])
    if not who or not (trigger := view.wait.then(fight)):
        return []
    typed = f"done and {trigger}"
    key, command = wording(fight).key(typed), f"done #{who[0].id} and {trigger}"
    return [Choice(key.label, command, key.emoji, key.legend, typed, key.seeded).said()]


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
    named = [Choice(f"✅ {c.name}", f"done #{c.id}") for c in actors if players[c.owner] > 1]
    picks = _picks(view, Trigger.GO, "✋ {who}", view.turns, lambda who: not who[0].owner)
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
        pick = Choice(phrase(label, who=clip(name, 48)), f"{trigger} #{who[0].id}")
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


def _the_dying(fight: Fight) -> Rows:
    return [
        [
            Choice(phrase("💀 Kill {who}", who=c.name), f"kill #{c.id}"),
            Choice(phrase("🩹 Stable {who}", who=c.name), f"stable #{c.id}"),
        ]
        for c in fight.creatures
        if c.timer == 0 and c.life is Life.DYING and not c.gone
    ][:3]


def _asides(view: Public) -> list[Choice]:
    fight = view.fight
    row = [_choice(fight, o) for o in view.wait.offers if o.aside and runner.first_move(fight, o)]
    if view.armed and any(c.id in view.armed for c in view.up):
        row.insert(0, _ATTACK.said())
    row += [choice for offer in hooks.CARD_CHOICES if (choice := offer(view))]
    return row + [c.said() for c in [_RESUME] * view.paused + [_UNDO] * view.can_undo + [_GM]]


def _in_rows(choices: list[Choice], width: int) -> Rows:
    return [choices[start : start + width] for start in range(0, len(choices), width)]
