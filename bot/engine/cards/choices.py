"""What a card offers. Each choice is a move that the machine allows, and a command in disguise."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from bot.chat import Button, Reaction
from bot.engine.menus.page import DIGITS
from bot.systems import WORDINGS, wording
from bot.text import phrases
from bot.text.spans import N_, Text, clip, command, example, join, phrase, say
from bot.views.public import Public
from fsm import options, runner
from fsm.chart import Phase, Trigger
from fsm.wait import Offer
from rules.creatures import Creature, Life, Role, Side
from rules.fight import Fight
from rules.system import ROLLS

A_PAGE = 8
MODIFIERS = range(-1, 7)


class Choice(NamedTuple):
    # No label, no button; no emoji, no reaction.
    label: str
    command: str
    emoji: str = ""
    legend: str = ""
    # As it would be typed, where that is more than the command's name.
    typed: str = ""
    # Worth one of the few reactions that the bot puts on the card itself.
    seeded: bool = False
    # Its place is in a menu. It is not shown, but scripts and older cards can still reach it.
    tucked: bool = False
    style: str = ""
    # Whom its digit stands for.
    about: str = ""

    @property
    def name(self) -> str:
        return self.command.partition(" ")[0]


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

# Their labels and legends are templates, which `_said` looks up.
_CLAIM = Choice("", "go", "✋", N_("claim"), seeded=True)
_DONE = Choice(N_("✅ Done"), "done", "✅", N_("done"), seeded=True, style="success")
_RELEASE = Choice(N_("Release"), "release", "🔙", N_("give back"))
_UNDO = Choice(N_("↩ Undo"), "undo", "↩️", N_("undo"))
_RESUME = Choice(N_("▶ Resume"), "resume", "⏯️", N_("resume"))
_READY = Choice(N_("⏳ Ready"), "ready", "⏳", N_("queue"))
_ATTACK = Choice(N_("🎯 Attack"), "hit", "🎯", N_("attack"))
_MORE = Choice(N_("More ▸"), "more", "➡️", N_("more"))
_GM = Choice(N_("🎩 GM"), "gm", "🎩", N_("GM’s menu"))
_JOIN = Choice(N_("🙋 Join"), "join", "🙋", N_("join"), seeded=True, style="primary")
_BEGIN = Choice(N_("⚔️ Begin"), "begin", "⚔️", N_("begin"), seeded=True, style="success")
_END = Choice(N_("🏁 End fight"), "end", "🏁", N_("end the fight"), seeded=True, style="danger")
_NEXT = Choice(N_("▶ Next round"), "next", "▶️", N_("next round"), seeded=True, style="primary")


def offered(view: Public) -> Rows:
    fight, phase = view.fight, runner.phase(view.fight)
    if phase is Phase.SETUP:
        return _setup(fight)
    rows = _round_end(fight) if phase is Phase.ROUND_END else _answers(view)
    rows += _the_dying(fight)
    rows.append(_asides(view))
    return [row for row in rows if row]


def with_lasting_digits(rows: Rows, numbered: list[str]) -> Rows:
    """A digit keeps its meaning as foes come and go, or pages turn. `numbered` gains the new."""

    def renumbered(choice: Choice) -> Choice:
        if choice.about not in numbered and len(numbered) < len(DIGITS):
            numbered.append(choice.about)
        digit = DIGITS[numbered.index(choice.about)] if choice.about in numbered else ""
        return choice._replace(emoji=digit)

    return [[renumbered(c) if c.about else c for c in row] for row in rows]


def meanings(rows: Rows) -> dict[str, str]:
    found = {}
    for choice in (choice for row in rows for choice in row):
        if choice.label:
            found[choice.command] = choice.command
        if choice.emoji:
            found["@" + choice.emoji.replace("\ufe0f", "")] = choice.command
    return found


def buttons(rows: Rows, stamp: int) -> list[list[Button]]:
    shown = [[c for c in row if c.label and not c.tucked] for row in rows]
    keys = [[Button(c.label, f"{stamp}:{c.command}") for c in row] for row in shown]
    return [row for row in keys if row]


def hint(rows: Rows) -> Text:
    names = dict.fromkeys(c.name for row in rows for c in row if not c.tucked and c.name != "gm")
    # A stray tap on a blue /end would end the fight.
    typed = [[example(name) if name == "end" else command(name)] for name in names]
    return say("Tap, or type {commands}", commands=join(typed, " "))


def styles(rows: Rows, stamp: int) -> dict[str, str]:
    return {f"{stamp}:{c.command}": c.style for row in rows for c in row if c.label and c.style}


def reactions(rows: Rows) -> list[Reaction]:
    return [
        Reaction(c.emoji, c.legend, c.typed or c.name, c.seeded)
        for row in rows
        for c in row
        if c.emoji or c.about
    ]


def _setup(fight: Fight) -> Rows:
    row = [_said(_JOIN), _said(_GM)._replace(seeded=True)]
    row += [_said(_BEGIN)] if runner.allows(fight, Trigger.BEGIN) else []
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


def _said(choice: Choice, who: Creature | None = None) -> Choice:
    command = f"{choice.command} #{who.id}" if who else choice.command
    return choice._replace(
        label=phrase(choice.label), command=command, legend=phrase(choice.legend)
    )


def _round_end(fight: Fight) -> Rows:
    return [[_said(_NEXT), _said(_END)] if runner.allows(fight, Trigger.NEXT) else [_said(_END)]]


def _answers(view: Public) -> Rows:
    """The moves that the fight is waiting for."""
    fight, wait = view.fight, runner.wait(view.fight)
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
    choice = Choice(key.label, str(offer.trigger), key.emoji, key.legend, seeded=seeded)
    is_the_main_move = offer is runner.wait(fight).offers[0] and not offer.aside
    return _said(choice._replace(style="primary" * is_the_main_move))


def _turns(view: Public) -> Rows:
    fight, turns = view.fight, view.turns
    if actors := fight.actors():
        return [[_said(_DONE, actors[0]), _said(_RELEASE, actors[0])]]

    def by_digit(who: list[Creature]) -> bool:
        return len(turns) > 1 and (not who[0].owner or runner.wait(fight).gm_decides)

    picks = _picks(view, Trigger.GO, "✋ {who}", turns, by_digit)
    if len(turns) == 1:
        first = turns[0][0]
        return [[_said(_CLAIM, first)._replace(label=picks[0][0].label), _said(_DONE, first)]]
    # Reactions carry no name, so these two work out the character from who reacted.
    players_may = any(not pick.emoji for row in picks for pick in row)
    bare = [_CLAIM._replace(seeded=players_may), _DONE]
    return [*picks, [_said(choice)._replace(label="") for choice in bare]]


def _done_and_on(view: Public) -> list[Choice]:
    """Ends the turn, and makes the move that would then be waited for."""
    fight = view.fight
    who = fight.actors() or (view.turns[0] if len(view.turns) == 1 else [])
    if not who or not (trigger := runner.wait(fight).then(fight)):
        return []
    typed = f"done and {trigger}"
    key, command = wording(fight).key(typed), f"done #{who[0].id} and {trigger}"
    return [_said(Choice(key.label, command, key.emoji, key.legend, typed, key.seeded))]


def _side_by_side(view: Public) -> Rows:
    """One Done and one Release serve all, working out the character from who tapped.

    They stay the same to the last turn, so a tap is good even if a neighbour's came just before.
    """
    actors, players = view.fight.actors(), Counter(c.owner for c in view.up)
    shared = [_said(_CLAIM), _said(_DONE)] if view.turns else [_said(_DONE)]
    if 1 not in players.values():
        shared = [choice._replace(label="") for choice in shared]
    if 1 in Counter(c.owner for c in actors).values():
        shared.append(_said(_RELEASE))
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
        name = phrases.names([c for c in who if c.kind == who[0].kind])
        pick = Choice(phrase(label, who=clip(name, 48)), f"{trigger} #{who[0].id}")
        if by_digit(who):
            typed = f"{trigger} {name}"
            # Minions' turn is the same turn, whichever of them are left to take it.
            is_a_horde = who[0].role is Role.MINION and all(p.about != who[0].kind for p in picks)
            about = who[0].kind if is_a_horde else who[0].name
            pick = pick._replace(
                emoji=next(digits), legend=name, typed=typed, seeded=True, about=about
            )
        picks.append(pick)
    return _in_rows(picks + [_said(_MORE)] * (len(turns) > A_PAGE), 2)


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
    party, up = fight.standing(Side.PARTY), view.up
    asides = (offer for offer in runner.wait(fight).offers if offer.aside)
    row = [_choice(fight, offer) for offer in asides if runner.first_move(fight, offer)]
    if view.armed and any(c.id in view.armed for c in up):
        row.insert(0, _said(_ATTACK))
    if any(c.owner and c not in up and c.id not in view.ready for c in party):
        row.append(_said(_READY))
    return row + [_said(c) for c in [_RESUME] * view.paused + [_UNDO] * view.can_undo + [_GM]]


def _in_rows(choices: list[Choice], width: int) -> Rows:
    return [choices[start : start + width] for start in range(0, len(choices), width)]
