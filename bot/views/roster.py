"""The part of a card that lists who is in the fight, and how they fare."""

from collections.abc import Callable

from bot.text import phrases
from bot.text.spans import N_, NC_, Span, Style, Text, clip, fit, join, phrase, phrase_n, say, size
from bot.views import stats
from bot.views.public import Public
from rules.creatures import ROLES, Creature, Life, Role, Side
from rules.fight import Fight

# What one part of a card may take of a message.
ROOM = 1700

LIVES = {Life.DYING: N_("dying"), Life.STABLE: N_("stable"), Life.DEAD: N_("dead")}

Badge = Callable[[Creature], str]


def condition(creature: Creature) -> str:
    """Whatever is out of the ordinary. Empty at a table that tracks nothing."""
    known = creature.stats
    is_counted = known.hp or known.damage
    if creature.life is Life.WELL and not (
        is_counted or creature.wound or creature.away or creature.luck or known.counters
    ):
        return ""
    notes = []
    if known.hp:
        notes.append(stats.hit_points(known.hp))
    elif known.damage:
        notes.append(stats.damage(known.damage))
    if creature.life is Life.DYING and creature.timer is not None:
        notes.append(phrase("dying, {n} left", n=creature.timer))
    elif creature.life is not Life.WELL:
        notes.append(phrase(LIVES[creature.life]))
    elif creature.wound:
        notes.append(phrase(phrases.WOUNDS[creature.wound]))
    if creature.death_saves:
        notes.append(stats.death_saves(creature.death_saves))
    if creature.away:
        notes.append(phrase("away") + " 📋" * creature.on_orders)
    if known.counters:
        notes.append(clip(stats.brief(known.counters), 120))
    return (f" ({', '.join(notes)})" if notes else "") + (" 🍀" if creature.luck else "")


def states(creatures: list[Creature]) -> str:
    """`Ogre (bloodied) and Mira (7/12 hp)`"""
    alike: dict[str, list[Creature]] = {}
    for c in creatures:
        state = phrase("dead") if c.life is Life.DEAD else condition(c).strip(" 🍀()")
        alike.setdefault(state or phrase("unhurt"), []).append(c)
    listed = [f"{phrases.names(kin, 4)} ({state})" for state, kin in alike.items()]
    # One “and” among others would hide where each state begins.
    is_nested = any(len(phrases.kinds(kin)) > 1 for kin in alike.values())
    return "; ".join(phrases.at_most(listed)) if is_nested else phrases.listing(listed)


class Marks:
    """Names creatures with where they stand in the round: done, acting or up."""

    def __init__(self, view: Public, badge: Badge | None = None) -> None:
        self.view, self.badge = view, badge
        self.up = set(view.up)
        self.open_turns = view.fight.current_round.open_turns

    def of(self, creatures: list[Creature], slot: int | None = None) -> list[Text]:
        turns_spent, ready = self.view.fight.current_round.spent, self.view.ready
        acting = {i for turn in self.open_turns if slot in (None, turn.slot) for i in turn.who}
        alike: dict[tuple[str, bool, str, str], list[Creature]] = {}
        for c in creatures:
            spent, after, up = turns_spent.get(c.id), condition(c), c in self.up
            done = spent and (len(spent) >= c.turns if slot is None else slot in spent)
            before = "▶ " if c.id in acting else "✓ " if done else "🔸" if up else ""
            if c.turns > 1 and slot is None and not done:
                left = c.turns - len(spent or ())
                after += " " + phrase_n("({n} turn left)", "({n} turns left)", left)
            if self.badge:
                after += self.badge(c)
            if c.id in ready:
                after += " ⏳"
            alike.setdefault((before, up, c.kind, after), []).append(c)
        return [
            [Span(Style.BOLD if up else Style.PLAIN, f"{before}{phrases.kin(kin)}{after}")]
            for (before, up, _, after), kin in alike.items()
        ]


def alive(fight: Fight, side: Side | None = None) -> list[Creature]:
    roles = ROLES[side]
    return [
        c for c in fight.creatures if c.role in roles and not c.gone and c.life is not Life.DEAD
    ]


def row(label: str, pieces: list[Text], room: int = ROOM // 2) -> list[Text]:
    if not pieces:
        return []
    listed = join(pieces, " · ")
    if size(listed) > room:
        listed = join(fit(pieces, room), " · ")
    return [say("{}: {}", label, listed)]


def sides(view: Public, badge: Badge | None = None) -> list[Text]:
    marks = Marks(view, badge)
    return [
        *row(phrase(NC_("the players’ side", "Party")), marks.of(alive(view.fight, Side.PARTY))),
        *row(phrase("Foes"), marks.of(alive(view.fight, Side.FOES))),
    ]


def in_order(view: Public, places: list[Text]) -> list[Text]:
    """An order of play: one line on a card, and a line for each place where there is room."""
    return places if view.in_full or not places else [join(places, " · ")]


def sitting_out(view: Public) -> list[Text]:
    """For orders of play, which list only those who stand."""
    return row(
        phrase(NC_("those who take no turns", "Out")),
        Marks(view).of([c for c in alive(view.fight) if not c.standing]),
        200,
    )


def dead(creatures: list[Creature]) -> list[Text]:
    if not (fallen := [c for c in creatures if c.life is Life.DEAD and not c.gone]):
        return []
    kinds = [say("{}", phrases.kin(kin)) for kin in phrases.kinds(fallen)]
    return row(phrase("💀 Dead"), kinds, 200)


def sheet(creatures: list[Creature]) -> str:
    """Creatures that were added together, as they were described."""
    first = creatures[0]
    notes = []
    if first.proficiency:
        dex, prof = phrases.signed(first.modifier), phrases.signed(first.proficiency)
        notes.append(phrase("dex {dex} prof {prof}", dex=dex, prof=prof))
    elif first.modifier or first.role is Role.PC:
        notes.append(phrases.signed(first.modifier))
    notes += [phrases.edge(first.edge)] if first.edge else []
    notes += [phrase("AC {ac}", ac=first.stats.ac)] if first.stats.ac is not None else []
    notes += [phrase("(always on {n})", n=first.at)] if first.at is not None else []
    notes += [phrase("(minions)")] if first.role is Role.MINION else []
    notes += [phrase("(ally)")] if first.role is Role.ALLY else []
    notes += [phrase_n("({n} turn)", "({n} turns)", first.turns)] if first.turns > 1 else []
    notes += [phrase("({n} at once)", n=first.at_once)] if first.at_once > 1 else []
    return " ".join([phrases.kin(creatures), *notes])


def sheets(view: Public, side: Side, badge: Badge = lambda creature: "") -> list[Text]:
    alike: dict[tuple[int, str, str], list[Creature]] = {}
    for c in alive(view.fight, side):
        alike.setdefault((c.group, c.kind, condition(c)), []).append(c)
    lines = []
    for (_, _, state), group in alike.items():
        first = group[0]
        player = view.name_of(first.owner) if first.owner else first.kind
        played = f" · {player}" if player != first.kind else ""
        ready = " ⏳" if first.id in view.ready else ""
        lines.append(say("• {}{}{}{}{}", sheet(group), state, badge(first), ready, played))
    return fit(lines, ROOM // 2 + (300 if side is Side.PARTY else -300))
