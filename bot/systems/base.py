"""What a system has to say for itself, and what it says unless it knows better."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import ClassVar

from bot.systems.parts import Ask, Key, Tip, Verb
from bot.text import phrases
from bot.text.spans import N_, Text, fit, join, phrase, say, size
from bot.views import roster
from bot.views.public import Public
from fsm import runner
from fsm.chart import Trigger
from fsm.frame import OPENING_ROLLS
from rules import entries
from rules.creatures import Creature, Role, Side
from rules.entries import Entry
from rules.fight import Fight
from rules.refusals import Reason
from rules.system import Option

# A button's label, and the setting and value that it picks.
Switch = tuple[str, str, str]

_KEYS: dict[str, Key] = {
    Trigger.ROLL: Key(N_("🎲 Roll"), "🎲", N_("roll")),
    Trigger.NEXT: Key(N_("Roll the rest"), "⏩", N_("roll the rest"), seeded=False),
}


class Wording(ABC):
    # One line in plain words, for the GM who is choosing a system.
    gist = ""
    roll = "Roll"
    asks_for_rolls = N_("roll for initiative")
    minions = N_("💡 Minions of one kind share a turn.")
    # For what the system has of its own: waits and options by name, triggers and refusals.
    asks: ClassVar[Mapping[str, Ask]] = {}
    settings: ClassVar[Mapping[str, str]] = {}
    keys: ClassVar[Mapping[str, Key]] = {}
    verbs: ClassVar[tuple[Verb, ...]] = ()
    refusals: ClassVar[Mapping[Reason, str]] = {}

    def __init__(self, name: str) -> None:
        self.name = name

    @abstractmethod
    def rules(self, fight: Fight) -> list[str]:
        """The system as this table plays it, a sentence to a line."""

    @abstractmethod
    def odds(self, fight: Fight) -> list[Text]: ...

    def ask(self, fight: Fight) -> Ask:
        if (name := runner.wait(fight).name) != OPENING_ROLLS or name in self.asks:
            return self.asks[name]
        return Ask(
            "🎲",
            self.asks_for_rolls,
            N_("Waiting for {who} to roll, with /seize."),
            N_("⏰ Time is up, so I roll."),
        )

    def key(self, trigger: str) -> Key:
        return self.keys.get(trigger) or _KEYS[trigger]

    def tip(self, view: Public) -> Tip | None:
        """What a table's first fight should have explained by now."""
        if Role.MINION in [c.role for c in view.up]:
            return Tip("minions", self.minions)
        return None

    def subtitle(self, fight: Fight) -> str:
        return ""

    def setup(self, fight: Fight) -> list[Switch]:
        return []

    def preset(self, fight: Fight) -> roster.Badge:
        """Shows the numbers that the GM has set in setup."""

        def badge(creature: Creature) -> str:
            keys = (entries.key_of(creature, slot) for slot in range(creature.turns))
            numbers = [n for key in keys for n in fight.numbers.get(key, ())]
            return f" 🎲 {', '.join(map(str, numbers))}" if numbers else ""

        return badge

    def rolls(self, view: Public) -> list[Text]:
        """The card's body while the opening rolls are awaited."""
        fight, lines = view.fight, []
        rollers = runner.rollers(fight)
        for member in roster.alive(fight, Side.PARTY):
            name = member.name + roster.condition(member)
            if made := fight.current_round.rolls.get(member.id):
                lines.append(say("🎲 {}  {}", name, phrases.roll(made)))
            elif member in rollers:
                lines.append(say("… {who}  to roll", who=name))
            else:
                lines.append(say("– {}{}", name, self.preset(fight)(member)))
        return fit(lines, roster.ROOM - 400) + foes(view)

    def order(self, view: Public) -> list[Text]:
        """The card's body while turns are taken."""
        return roster.sides(view)

    @staticmethod
    def switch(fight: Fight, option: Option) -> Switch:
        """Shows the option's value, and moves it on to the next."""
        value, choices = option.of(fight), option.choices
        following = choices[(choices.index(value) + 1) % len(choices)]
        return f"{option.name}: {value}", option.name, following


def foes(view: Public) -> list[Text]:
    return roster.row(
        phrase("Foes"), roster.Marks(view).of(roster.alive(view.fight, Side.FOES)), 400
    )


def ladder(view: Public, rungs: Iterable[tuple[Entry, Sequence[object]]]) -> list[Text]:
    """Entries under their numbers or whatever else gives them their place."""
    marks, rungs, room = roster.Marks(view), list(rungs), roster.ROOM
    lines: list[Text] = []
    # Only as many are put into words as there is room for: there may be thousands.
    for entry, numbers in rungs:
        who = join(marks.of(entry.members, entry.slot), ", ")
        line = say("{} · {}" if view.in_full else "{} {}", "/".join(map(str, numbers)), who)
        if (room := room - size(line)) < 0:
            lines.append(say("… and {n} more", n=len(rungs) - len(lines)))
            break
        lines.append(line)
    return roster.in_order(view, lines) + roster.sitting_out(view)


def chances(title: str, found: Iterable[tuple[str, Fraction]]) -> list[Text]:
    likeliest_first = sorted(found, key=lambda pair: -pair[1])
    lines = [say("{}: {}", name, phrases.percent(chance)) for name, chance in likeliest_first]
    return [say("*{}*", title), *fit(lines, 3000)]


def by_entry(found: Iterable[tuple[Entry, Fraction]]) -> list[tuple[str, Fraction]]:
    return [(_entry(entry), chance) for entry, chance in found]


def marked(die: object, typed: bool) -> str:
    return phrase("{die} (typed)", die=die) if typed else str(die)


def _entry(entry: Entry) -> str:
    who = phrases.names(entry.members)
    return phrase("{who} (turn {n})", who=who, n=entry.slot + 1) if entry.leader.turns > 1 else who
