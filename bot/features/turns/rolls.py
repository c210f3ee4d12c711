"""Dice: the opening rolls, draws, luck, numbers set by hand, and plain /roll."""

import re

from bot.engine import catalog
from bot.engine.catalog import Theme, Where
from bot.engine.play import machine, situation
from bot.engine.scene import Scene
from bot.engine.who import naming, rights
from bot.features.turns import answers
from bot.text import phrases, who
from bot.text.keywords import Word
from bot.text.kinds import Kinds
from bot.text.spans import N_, Refusal, clip, phrase, say, say_n
from bot.text.tokens import MINUS, SIGN, fold, integer, items, tidy
from bot.text.vocabulary import means
from bot.views.rights import By
from fsm import runner
from fsm.chart import Phase, Trigger
from fsm.charts.odyssey import LUCK, PLEDGE
from rules import limits, rounds
from rules.creatures import Creature, Luck, Role, Side
from rules.fight import Move
from rules.refusals import Refused, Why

_NUMBERS = re.compile(rf"(.*?)\s*[:=]?((?:(?:^|[\s/:=])\s*{SIGN}?\d+){{1,20}})")


@catalog.command(
    "seize [who] [die]",
    "Make your opening roll",
    "Or record your own: 17 is the die and =22 a total, as is any number over 20. Only luck "
    "replaces a roll once made.",
    by=By.OWNER,
    where=Where.IN_A_FIGHT,
    listed=(Theme.FIRST, 60),
)
def seize(scene: Scene, text: str) -> None:
    named, own = answers.own_dice(scene, text)
    one_will_do = runner.system(scene.fight).one_rolls_for_all
    rollers = _movers(scene, named, Trigger.ROLL, all_own=one_will_do)
    if own and len(rollers) > 1 and not one_will_do:
        raise Refusal("A typed die is one character’s. Name just one.")
    for roller in rollers[: 1 if one_will_do else None]:
        machine.fire(scene, Trigger.ROLL, Move(roller, own_dice=own))


@catalog.command(
    "pass [who]",
    "Decline to roll, or give up a seized place",
    by=By.OWNER,
    where=Where.IN_A_FIGHT,
    listed=(Theme.CORE, 10),
)
def pass_(scene: Scene, text: str) -> None:
    fight = scene.fight
    if scene.is_gm and runner.expects(fight, Trigger.PASS):
        # Foes who act as one pass as one.
        meant = naming.for_a_turn(scene, text) if tidy(text) else runner.up(fight)
        if meant and all(c.side is Side.FOES for c in meant):
            machine.fire(scene, Trigger.PASS, Move(meant[0]))
            return
    for member in _movers(scene, text, Trigger.PASS):
        machine.fire(scene, Trigger.PASS, Move(member))


@catalog.command(
    "luck [who] | next | give who | take who",
    "Reroll a failed seize check",
    "The GM gives a token, one at most. Spend it before the round’s first turn; the new roll "
    "stands. Before the roll, or with `/luck next`, it is spent only if the check fails.",
    by=By.OWNER,
    listed=(Theme.TOOLS, 110),
)
def luck(scene: Scene, text: str) -> None:
    verb, _, rest = tidy(text).partition(" ")
    verb = "" if naming.is_a_name(scene, text) else fold(verb)
    if verb in ("give", "take"):
        _grant(scene, rest.removeprefix("to "), Luck.HELD if verb == "give" else Luck.NONE)
        return
    if runner.phase(scene.fight) is Phase.OVER:
        raise Refusal("{}", situation.now(scene.fight))
    if not runner.knows(scene.fight, LUCK):
        raise Refusal(
            "Luck rerolls a seize check, and this system has none. `/luck take` spends it."
        )
    named, own = answers.own_dice(scene, rest if verb == "next" else text)
    fight = scene.fight
    can_reroll = [c for c in fight.present() if runner.allows(fight, LUCK, Move(c))]
    yours = verb != "next" and any(scene.is_gm or rights.owns(scene, c) for c in can_reroll)
    for pc in naming.mine(
        scene, named, "/luck {}", lambda c: c in can_reroll if yours else bool(c.luck)
    ):
        if not own and (verb == "next" or (pc not in can_reroll and _roll_is_ahead(scene, pc))):
            machine.fire(scene, PLEDGE, Move(pc))
            scene.tell(say("🍀 {who} will reroll the next failed check.", who=pc.name))
        else:
            machine.fire(scene, LUCK, Move(pc, own_dice=own))


@catalog.command(
    "number who N [N]",
    "Set an entry’s number",
    "In setup, it replaces the opening roll. Several at once: `/number Wizard 18, Dragon 16`",
    by=By.GM,
    where=Where.IN_A_FIGHT,
    listed=(Theme.SYSTEMS, 10),
)
def number(scene: Scene, text: str) -> None:
    set_number = runner.system(scene.fight).set_number
    if set_number is None:
        raise Refused(Why.NOT_IN_THIS_SYSTEM)
    entries: list[tuple[str, list[int]]] = []
    for item in items(text) or [""]:
        found = _NUMBERS.fullmatch(item) if len(item) <= limits.ROLL else None
        if not found or not (found[1] or entries):
            raise Refusal("Give a name and its number, as in `/number Ogre 16`.")
        # What comes before a colon is all name, though it may end in a number.
        name, _, values = item.rpartition(":") if ":" in item else (found[1], "", found[2])
        if not re.fullmatch(rf"[\s/=:]*{SIGN}?\d+(?:[\s/]+[{MINUS}]?\d+)*", values):
            raise Refusal(
                "I cannot read “{text}” as a number. Give the total, as in `/number Ogre 16`.",
                text=clip(values.strip(), 30),
            )
        numbers = [integer(n) for n in re.findall(rf"{SIGN}?\d+", values)]
        entries.append((name, numbers) if name else (entries[-1][0], entries.pop()[1] + numbers))
    kinds = Kinds(scene.fight.present())
    for name, numbers in entries:
        picks = who.picks("foes" if _is_the_gm(scene, name) else name, kinds)
        named = [c for pick in picks for c in pick.creatures]
        set_number(scene.fight, named, numbers)
        scene.note(
            say(
                "🎲 {who}: {numbers}, set by the GM.",
                who=phrases.names(named),
                numbers=", ".join(map(str, numbers)),
            )
        )


@catalog.command(
    "seats who, who…",
    "Clockwise: set the order round the table",
    "GM stands for the foes’ seat.",
    by=By.GM,
    where=Where.IN_A_FIGHT,
    listed=(Theme.SYSTEMS, 30),
)
def seats(scene: Scene, text: str) -> None:
    set_seats = runner.system(scene.fight).set_seats
    if set_seats is None:
        raise Refused(Why.NOT_IN_THIS_SYSTEM)
    order: list[Creature | None] = []
    for item in items(text):
        if _is_the_gm(scene, item):
            order.append(None)
        else:
            order += [c for pick in naming.picks(scene, item) for c in pick.creatures]
    if not order:
        raise Refusal("List the seats in order, as in `/seats Brak, GM, Mira`.")
    set_seats(scene.fight, order)
    seated = dict.fromkeys(c.name if c and c.side is Side.PARTY else phrase("GM") for c in order)
    scene.tell(say("🪑 Seats: {seats}.", seats=phrases.listing(list(seated), "and", 10)))


def _movers(scene: Scene, text: str, trigger: Trigger, all_own: bool = False) -> list[Creature]:
    fight = scene.fight
    if not runner.expects(fight, trigger):
        raise Refused(runner.objection(fight, trigger) or Why.NOT_NOW)

    def may(creature: Creature) -> bool:
        return runner.allows(fight, trigger, Move(creature))

    return naming.mine(scene, text, f"/{trigger} {{}}", may, all_own)


def _roll_is_ahead(scene: Scene, pc: Creature) -> bool:
    """Under rolls=auto there is no moment before the roll but the round before."""
    fight = scene.fight
    roll = fight.current_round.rolls.get(pc.id)
    if roll is None or runner.phase(fight) is Phase.ROUND_END:
        return True
    return rounds.rolls_are_automatic(fight) and (fight.current_round.started or not roll.lucky)


def _grant(scene: Scene, text: str, token: Luck) -> None:
    if token and not scene.is_gm:
        raise Refusal("Only the GM grants luck.")
    pcs = [c for c in naming.mine(scene, text, "/luck give {}") if c.role is Role.PC]
    if not pcs:
        raise Refusal("Only PCs hold luck.")
    changed = [pc for pc in pcs if bool(pc.luck) != bool(token)]
    if not changed:
        why = N_("{who}: one token at most.") if token else N_("{who}: no token held.")
        raise Refusal(why, who=phrases.names(pcs))
    for pc in changed:
        pc.luck = token
    names = phrases.names(changed)
    spent = say_n(
        "🍀 {who} spent a luck token.", "🍀 {who} spent a luck token.", len(changed), who=names
    )
    scene.tell(say("🍀 A luck token for {who}.", who=names) if token else spent)


def _is_the_gm(scene: Scene, name: str) -> bool:
    return means(name, Word.GM, Word.ME) and not naming.is_a_name(scene, name)
