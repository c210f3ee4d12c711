"""After "You Did What Last Round, Simple": everyone holds a number, and a d20 calls them."""

from dataclasses import dataclass
from enum import auto
from itertools import takewhile
from typing import Self

from msgspec import structs

from rules import entries, rounds, turns
from rules.creatures import Creature, Side
from rules.dice import OwnDice, Roll
from rules.entries import RENUMBER, Entry
from rules.events import Rolled
from rules.fight import Fight, Move, Turn
from rules.memory import ByKey, Memory, Several
from rules.refusals import Reason, Refused, Why
from rules.system import Option, System
from rules.systems.match_hands import FACES, face_of

NUMBERS = Option("numbers", ("raw", "modified"), voids_numbers=True)
MISS = Option("miss", ("reroll", "highest"))
REPEAT = Option("repeat", ("off", "on"))
DICE = Option("dice", ("1", "2"), voids_numbers=True)
TWICE = Option("twice", ("off", "on"))
TIES = Option("ties", ("all", "one"))
TIEBREAK = Option("tiebreak", ("sides", "rolloff", "gm"))


class Objection(Reason):
    GM_PICKS = auto()
    TWO_DIFFERENT_DICE = auto()
    TWICE_NEEDS_TWO_DICE = auto()


class Draws(Memory):
    latest = ("drawer",)

    # The creature whose player draws next, and the face that made the last call. 0 is none.
    drawer: int = 0
    drawn: int = 0
    # By entry: the faces that it has spent this round, and the count of turns at its latest.
    used: ByKey[Several[int]] = {}
    last_turn: ByKey[int] = {}

    def in_a_new_round(self) -> Self:
        return structs.replace(self, used={})

    def set_aside(self) -> Self | None:
        return type(self)(last_turn=self.last_turn) if self.last_turn else None


@dataclass
class Drew(Rolled):
    """Every face rolled. Only the last can have called anyone."""

    faces: list[int]
    called: list[list[Creature]]
    matched: bool
    typed: bool


def check_options(options: dict[str, str]) -> None:
    if options.get("twice") == "on" and options.get("dice") != "2":
        raise Refused(Objection.TWICE_NEEDS_TWO_DICE)


# Numbers


def numbers_of(fight: Fight, entry: Entry) -> list[int]:
    return fight.numbers[entry.key][: int(DICE.of(fight))]


def live_faces(fight: Fight, entry: Entry) -> set[int]:
    """The faces that would call this entry now."""
    faces = set(map(face_of, numbers_of(fight, entry)))
    if REPEAT.is_on(fight):
        return faces
    if TWICE.is_on(fight) and (
        unused := faces.difference(fight.recall(Draws).used.get(entry.key, ()))
    ):
        return unused
    return faces if entry.unspent(fight) else set()


def may_roll(fight: Fight, move: Move) -> Reason | None:
    own = move.own_dice
    if (why := entries.may_roll(fight, move)) or own is None:
        return why
    if DICE.of(fight) == "2":
        if len(own.values) != 2 or len(set(own.values)) != 2:
            return Objection.TWO_DIFFERENT_DICE
    elif why := entries.misread_d20(move.creature, own):
        return why
    any_total_will_do = own.are_totals and NUMBERS.of(fight) == "modified"
    return None if any_total_will_do or set(own.values) <= set(FACES) else Why.NOT_ON_A_D20


def roll_own(fight: Fight, move: Move) -> None:
    entry = Entry(entries.key_of(move.creature), [move.creature])
    entries.record(fight, entry, _roll(fight, entry, move.own_dice))


def roll_for_the_rest(fight: Fight, move: Move) -> None:
    entries.roll_for_all(fight, _roll)


def set_number(fight: Fight, named: list[Creature], numbers: list[int]) -> None:
    entries.set_numbers(fight, named, numbers, each=int(DICE.of(fight)))


def _roll(fight: Fight, entry: Entry, own: OwnDice | None = None) -> Roll:
    dice, modifier = fight.initiative_dice(entry.key, "number"), modifier_of(fight, entry)
    if DICE.of(fight) == "1" or (own and own.are_totals):
        roll = entries.d20(dice, entry.leader.edge, modifier, own)
    else:
        faces = list(own.values) if own else []
        while len(faces) < 2:
            if (face := dice.roll(20)) not in faces:
                faces.append(face)
        roll = Roll(faces, [face + modifier for face in faces], modifier, typed=own is not None)
    return roll


def modifier_of(fight: Fight, entry: Entry) -> int:
    return entry.leader.modifier if NUMBERS.of(fight) == "modified" else 0


# The draw


def drawer(fight: Fight) -> list[Creature]:
    """Whose player draws; no one's, if it falls to the GM."""
    return [
        c for c in fight.find([fight.recall(Draws).drawer]) if c.standing and c.side is Side.PARTY
    ]


def may_draw(fight: Fight, move: Move) -> Reason | None:
    own = move.own_dice
    if own and len(own.values) > 1:
        return Why.TOO_MANY_DICE
    return Why.NOT_ON_A_D20 if own and own.values[0] not in FACES else None


def draw(fight: Fight, move: Move) -> None:
    """One tap rolls until someone is called. A typed die is one roll."""
    calls = who_answers(fight)
    if move.own_dice:
        faces = list(move.own_dice.values)
    else:
        dice = fight.initiative_dice("table", "draw")
        faces = [dice.roll(20)]
        while not calls[faces[-1]]:
            faces.append(dice.roll(20))
    tied = calls[faces[-1]]
    matched = bool(tied) and faces[-1] in live_faces(fight, tied[0])
    members = [_members(fight, entry) for entry in tied]
    fight.tell(Drew(faces, members, matched, typed=move.own_dice is not None))
    if len(tied) > 1 and TIEBREAK.of(fight) == "rolloff":
        tied = entries.roll_off(fight, tied, {})[: 1 if TIES.of(fight) == "one" else None]
    fight.called = [entry.key for entry in tied]
    fight.recall(Draws).drawn = faces[-1] if matched else 0


def one_entry_is_left(fight: Fight) -> bool:
    may_act_again = REPEAT.is_on(fight) or TWICE.is_on(fight)
    if may_act_again or len({c.group for c in fight.yet_to_act()}) != 1:
        return False
    return len(entries.yet_to_act(fight)) == 1


def a_draw_follows(fight: Fight) -> bool:
    """Whether whoever ends the turn in hand will be asked to draw."""
    if rounds.rolls_are_automatic(fight):
        return False
    in_hand = [entries.key_of(fight.find(t.who)[0], t.slot) for t in fight.current_round.open_turns]
    tied = [entry.key for entry in called(fight)]
    in_hand = in_hand or tied[:1]
    if set(tied) - set(in_hand) and not (TIES.of(fight) == "one" and in_hand[0] in tied):
        return False
    if (count := count_of_turns(fight)) is not None:
        return fight.current_round.turns + 1 < count
    waiting = fight.yet_to_act()
    if len({c.group for c in waiting}) > 2:
        return True
    left = {entry.key for entry in entries.yet_to_act(fight)} - set(in_hand)
    return len(left) > (0 if TWICE.is_on(fight) else 1)


def call_the_last(fight: Fight, move: Move) -> None:
    fight.called, fight.recall(Draws).drawn = [entries.yet_to_act(fight)[0].key], 0


def who_answers(fight: Fight) -> dict[int, list[Entry]]:
    """Whom each face of the die would call."""
    calls: dict[int, list[Entry]] = {face: [] for face in FACES}
    held, numbers, spent = int(DICE.of(fight)), fight.numbers, fight.current_round.spent
    used = fight.recall(Draws).used
    for entry in entries.standing(fight):
        if entry.members[0].id in spent or entry.key in used:
            faces = live_faces(fight, entry)
        else:
            faces = set(map(face_of, numbers[entry.key][:held]))
        for face in faces:
            calls[face].append(entry)
    if MISS.of(fight) == "highest" and not all(calls.values()):
        tops = {entry: max(numbers[entry.key][:held]) for entry in entries.yet_to_act(fight)}
        top = max(tops.values(), default=0)
        highest = [entry for entry in tops if tops[entry] == top]
        return {face: tied or highest for face, tied in calls.items()}
    return calls


# Those called


def called(fight: Fight) -> list[Entry]:
    spent = fight.current_round.spent
    return [
        entry
        for entry in entries.by_keys(fight, fight.called)
        if entry.members[0].id not in spent or live_faces(fight, entry)
    ]


def first_of(fight: Fight, tied: list[Entry]) -> list[Entry]:
    """Those of the tied who may take the first turn."""
    if TIEBREAK.of(fight) != "sides" or not tied:
        return tied
    if REPEAT.is_on(fight) and TIES.of(fight) == "one":
        # No number is ever spent, so with players always first a tied foe would starve.
        last_turn = fight.recall(Draws).last_turn
        longest = min(last_turn.get(entry.key, 0) for entry in tied)
        tied = [entry for entry in tied if last_turn.get(entry.key, 0) == longest]
    return [entry for entry in tied if entry.side is Side.PARTY] or tied


def up(fight: Fight) -> list[Creature]:
    tied = called(fight)
    first = tied[:1] if TIEBREAK.of(fight) == "rolloff" else first_of(fight, tied)
    return list(dict.fromkeys(c for entry in first for c in _members(fight, entry)))


def tied_players(fight: Fight) -> list[Creature]:
    """Those called who would go before any foe, if all of the tied are to act."""
    tied = called(fight) if TIES.of(fight) == "all" else []
    players = [entry for entry in tied if entry.side is Side.PARTY]
    if TIEBREAK.of(fight) == "rolloff":
        players = list(takewhile(players.__contains__, tied))
    elif TIEBREAK.of(fight) == "gm" and players != tied:
        return []
    # Where a round is a count of turns, it may end among them.
    count = count_of_turns(fight)
    fit = count is None or fight.current_round.turns + len(players) <= count
    return [entry.leader for entry in players] if fit else []


def someone_is_called(fight: Fight) -> bool:
    return bool(called(fight))


def no_one_is_called(fight: Fight) -> bool:
    return not called(fight)


def gm_must_pick(fight: Fight) -> bool:
    return TIEBREAK.of(fight) == "gm" and len(called(fight)) > 1


def nothing_to_pick(fight: Fight) -> bool:
    return not gm_must_pick(fight)


def is_the_gms_pick(fight: Fight, move: Move) -> Reason | None:
    return turns.is_among(up)(fight, move) or (None if move.by_gm else Objection.GM_PICKS)


def has_a_turn(fight: Fight, move: Move) -> Reason | None:
    """A turn that is unspent, or one that a number still live would give."""
    why = turns.is_unspent(fight, move)
    if why is not Why.HAS_ACTED:
        return why
    members, slot = fight.find(move.claim.who), move.claim.slot
    entry = Entry(entries.key_of(members[0], slot), members, slot)
    return None if entry.key in fight.numbers and live_faces(fight, entry) else why


def turn_for(fight: Fight, named: list[Creature]) -> Turn:
    for entry in entries.of_group(fight, named):
        has_a_turn = entry.unspent(fight) or (
            entry.key in fight.numbers and live_faces(fight, entry)
        )
        members = entries.not_acting(fight, _members(fight, entry), entry.slot)
        if has_a_turn and not set(named).isdisjoint(members):
            return Turn([c.id for c in members], entry.slot)
    raise Refused(Why.HAS_ACTED, named)


def end_turn(fight: Fight, move: Move) -> None:
    turn = turns.closing(fight, move)
    fight.recall(Draws).drawer = turn.who[0]
    _spend_number(fight, turn)
    turns.end_turn(fight, move)


def skip_turn(fight: Fight, move: Move) -> None:
    # Whoever had to be skipped would hold up the draw as well.
    fight.recall(Draws).drawer = 0
    skip_out_of_turn(fight, move)


def skip_out_of_turn(fight: Fight, move: Move) -> None:
    _spend_number(fight, move.claim)
    turns.skip_turn(fight, move)


def forget_the_call(fight: Fight, move: Move) -> None:
    fight.called = []


def _members(fight: Fight, entry: Entry) -> list[Creature]:
    """Latecomers to a group act alone, unless the whole group has another turn coming."""
    used = fight.recall(Draws).used.get(entry.key, ())
    second = used and TWICE.is_on(fight) and set(map(face_of, numbers_of(fight, entry))) - set(used)
    return entry.members if REPEAT.is_on(fight) or second else entry.unspent(fight) or entry.members


def _spend_number(fight: Fight, turn: Turn) -> None:
    leader = fight.find(turn.who)[0]
    key = entries.key_of(leader, turn.slot)
    faces = live_faces(fight, Entry(key, [leader], turn.slot))
    was_called = key in fight.called
    draws = fight.recall(Draws)
    face = draws.drawn if was_called and draws.drawn in faces else max(faces, default=0)
    draws.used.setdefault(key, []).append(face)
    draws.last_turn[key] = fight.turns + 1
    if was_called:
        fight.called = [] if TIES.of(fight) == "one" else [k for k in fight.called if k != key]


# Rounds


def count_of_turns(fight: Fight) -> int | None:
    return entries.count(fight) if REPEAT.is_on(fight) else None


def round_is_over(fight: Fight) -> bool:
    count = count_of_turns(fight)
    return not fight.yet_to_act() if count is None else fight.current_round.turns >= count


def open_draws(fight: Fight, move: Move) -> None:
    draws, groups = fight.recall(Draws), {str(c.group) for c in fight.creatures}
    draws.last_turn = {k: n for k, n in draws.last_turn.items() if k.partition(".")[0] in groups}
    # With no true rounds, a tie and the draw carry on across the count.
    if not REPEAT.is_on(fight):
        fight.called, draws.drawer = [], 0
    entries.renumber(fight, move)


MATCH = System(
    "match",
    (NUMBERS, RENUMBER, MISS, REPEAT, DICE, TWICE, TIES, TIEBREAK),
    turn_for,
    check_options=check_options,
    set_number=set_number,
    count_of_turns=count_of_turns,
    memory=Draws,
)
