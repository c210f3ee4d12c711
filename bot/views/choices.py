"""What a card offers. Each choice is a move that the machine allows, and a command in disguise."""

from collections.abc import Callable
from typing import NamedTuple

from bot.chat import Button, Reaction
from bot.chat.text import Text, clip, command, join, phrase, say
from bot.views import words
from bot.views.public import Public
from bot.views.systems import WORDINGS, wording
from fsm import options, runner
from fsm.chart import Phase, Trigger
from fsm.wait import Offer
from rules.creatures import Creature, Life, Side
from rules.fight import Fight
from rules.system import ROLLS

A_PAGE = 8
_DIGITS = [f"{digit}\ufe0f\u20e3" for digit in range(1, 10)]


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

    @property
    def name(self) -> str:
        return self.command.partition(" ")[0]


Rows = list[list[Choice]]

# Every reaction that can mean something. Any other is just someone reacting.
EMOJI = frozenset(
    emoji.replace("\ufe0f", "")
    for emoji in (
        *"✋✅↩⏯⏳➡🔚❌🙋⚔🏁▶🎲⏩🔙",
        *_DIGITS,
        *(key.emoji for style in WORDINGS.values() for key in style.keys.values() if key.emoji),
    )
)

_CLAIM = Choice("", "go", "✋", "claim", seeded=True)
_DONE = Choice("", "done", "✅", "done", seeded=True)
_UNDO = Choice("↩ Undo", "undo", "↩️", "undo")
_RESUME = Choice("▶ Resume", "resume", "⏯️", "resume")
_READY = Choice("⏳ Ready", "ready", "⏳", "queue")
_MORE = Choice("More ▸", "more", "➡️", "more")


def offered(view: Public) -> Rows:
    fight, phase = view.fight, runner.phase(view.fight)
    if view.asking_to_end:
        yes = Choice("Yes, end the fight", "end yes", "🔚", "end it", "end", seeded=True)
        return [[yes, Choice("No, play on", "end no", "❌", "play on", "end no")]]
    if phase is Phase.SETUP:
        return _setup(fight)
    rows = _round_end(fight) if phase is Phase.ROUND_END else _answers(view)
    rows += _the_dying(fight)
    rows.append(_asides(view))
    return [row for row in rows if row]


def meanings(rows: Rows) -> dict[str, str]:
    found = {}
    for choice in (choice for row in rows for choice in row):
        if choice.label:
            found[choice.command] = choice.command
        if choice.emoji:
            found["@" + choice.emoji.replace("\ufe0f", "")] = choice.command
    return found


def buttons(rows: Rows, stamp: int) -> list[list[Button]]:
    keys = [[Button(c.label, f"{stamp}:{c.command}") for c in row if c.label] for row in rows]
    return [row for row in keys if row]


def hint(rows: Rows) -> Text:
    names = dict.fromkeys(choice.name for row in rows for choice in row)
    return say("Tap, or type {}", join([[command(name)] for name in names], " "))


def reactions(rows: Rows) -> list[Reaction]:
    return [
        Reaction(c.emoji, c.legend, c.typed or c.name, c.seeded)
        for row in rows
        for c in row
        if c.emoji
    ]


def _setup(fight: Fight) -> Rows:
    first = [Choice("🙋 Join", "join", "🙋", "join", seeded=True)]
    if runner.allows(fight, Trigger.BEGIN):
        first.append(Choice("⚔️ Begin", "begin", "⚔️", "begin", seeded=True))
    rows = [first]
    if any(c.stand_in for c in fight.creatures):
        rows.append([Choice(words.signed(n), f"join {n:+}") for n in range(-1, 7)])
    systems = [
        Choice(
            ("● " if name == fight.system else "") + style.name,
            f"set {name}",
            digit,
            style.name,
            f"set {name}",
        )
        for digit, (name, style) in zip(_DIGITS, WORDINGS.items(), strict=False)
    ]
    settings = [
        Choice(label, f"set {name}={value}")
        for label, name, value in (
            *wording(fight).setup(fight),
            wording(fight).switch(fight, ROLLS),
        )
        if options.makes_sense(fight, {name: value})
    ]
    return rows + _in_rows(systems, 3) + _in_rows(settings, 2 if len(settings) > 4 else 4)


def _round_end(fight: Fight) -> Rows:
    row = [Choice("🏁 End fight", "end", "🏁", "end the fight", seeded=True)]
    if runner.allows(fight, Trigger.NEXT):
        row.insert(0, Choice("▶ Next round", "next", "▶️", "next round", seeded=True))
    return [row]


def _answers(view: Public) -> Rows:
    """The moves that the fight is waiting for."""
    fight, wait = view.fight, runner.wait(view.fight)
    if wait.up:
        return _turns(view)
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
    return Choice(phrase(key.label), str(offer.trigger), key.emoji, phrase(key.legend), "", seeded)


def _turns(view: Public) -> Rows:
    fight, turns = view.fight, view.turns
    if actors := fight.actors():
        done = _DONE._replace(label="✅ Done", command=f"done #{actors[0].id}")
        return [[done, Choice("Release", f"release #{actors[0].id}", "🔙", "give back")]]

    def by_digit(who: list[Creature]) -> bool:
        return len(turns) > 1 and (not who[0].owner or runner.wait(fight).gm_decides)

    picks = _picks(view, Trigger.GO, "✋ {who}", turns, by_digit)
    if len(turns) == 1:
        target = f" #{turns[0][0].id}"
        done = _DONE._replace(label="✅ Done", command="done" + target)
        return [[_CLAIM._replace(label=picks[0][0].label, command="go" + target), done]]
    # Reactions carry no name, so these two work out the character from who reacted.
    players_may = any(not pick.emoji for row in picks for pick in row)
    return [*picks, [_CLAIM, _DONE] if players_may else [_DONE]]


def _picks(
    view: Public,
    trigger: str,
    label: str,
    turns: list[list[Creature]],
    by_digit: Callable[[list[Creature]], bool],
) -> Rows:
    """A page of buttons, one for each turn."""
    start = view.page * A_PAGE % (-(-len(turns) // A_PAGE) * A_PAGE)
    picks, digits = [], iter(_DIGITS)
    for who in turns[start : start + A_PAGE]:
        name = words.names([c for c in who if c.kind == who[0].kind])
        pick = Choice(phrase(label, who=clip(name, 48)), f"{trigger} #{who[0].id}")
        if by_digit(who):
            typed = f"{trigger} {name}"
            pick = pick._replace(emoji=next(digits), legend=name, typed=typed, seeded=True)
        picks.append(pick)
    return _in_rows(picks + [_MORE] * (len(turns) > A_PAGE), 2)


def _the_dying(fight: Fight) -> Rows:
    return [
        [
            Choice(f"💀 Kill {c.name}", f"kill #{c.id}"),
            Choice(f"🩹 Stable {c.name}", f"stable #{c.id}"),
        ]
        for c in fight.creatures
        if c.timer == 0 and c.life is Life.DYING and not c.gone
    ][:3]


def _asides(view: Public) -> list[Choice]:
    fight = view.fight
    party, up = fight.standing(Side.PARTY), view.up
    asides = (offer for offer in runner.wait(fight).offers if offer.aside)
    row = [_choice(fight, offer) for offer in asides if runner.first_move(fight, offer)]
    if any(c.owner and c not in up and c.id not in view.ready for c in party):
        row.append(_READY)
    return row + [_RESUME] * view.paused + [_UNDO] * view.can_undo


def _in_rows(choices: list[Choice], width: int) -> Rows:
    return [choices[start : start + width] for start in range(0, len(choices), width)]
