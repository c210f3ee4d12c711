"""/count: legendary actions, conditions that wear off, and whatever else is kept as a number."""

from bot.engine import catalog
from bot.engine.catalog import LaterLines, Theme
from bot.engine.events import SecretHandled
from bot.engine.scene import Scene
from bot.engine.who import naming
from bot.features.counters import reading, secrets
from bot.features.counters.reading import CounterChange
from bot.text import confusables, phrases, terms, who
from bot.text.spans import N_, NC_, PRIVATE_CHAT, Refusal, Text, clip, fit, join, phrase, say
from bot.text.tokens import at_colon
from bot.views import stats as view
from bot.views.rights import By
from rules import counting, limits
from rules.counters import Counter, Counters, Habit
from rules.creatures import Creature, Life, Side


@catalog.command(
    "count who: name N [refill|fade] | -1 | +1 | off",
    "Keep a counter on someone",
    "refill tops it up as their turn starts, and fade takes one off as it ends. With neither it "
    "stays, between fights too. 2/3 gives it a top. A foe’s are secret.",
    by=By.OWNER,
    listed=(Theme.COMBAT, 70),
    later_lines=LaterLines.DOUBTED,
    secrets=secrets.of_counters,
)
def count(scene: Scene, text: str) -> None:
    named, rest = at_colon(text)
    if not rest and _names_someone(scene, named):
        _show(scene, named)
        return
    named, rest = naming.who_and_what(scene, text, N_("`/count Lich: legendary 3 refill`"))
    tally = reading.read(rest)
    if tally.only_asks:
        raise Refusal(
            "Give it a number, as in `/count Mira: Exhaustion 1`. Add refill for one that "
            "refills as their turn starts, or fade for one that drops as it ends."
        )
    owners = naming.affected(
        scene, named, "/count {}: …", lambda c: c.life is not Life.DEAD, hidden=True
    )
    change(scene, naming.living(owners), tally)


def change(scene: Scene, owners: list[Creature], tally: CounterChange) -> None:
    screen = scene.table.screen
    foes = [c for c in owners if c.side is Side.FOES]
    if foes and not scene.is_gm:
        raise Refusal("Foes’ counters are the GM’s.")
    told: dict[tuple[Side, Counter], list[Creature]] = {}
    had = sum(len(screen.stats(owner).counters) for owner in owners)
    for owner in owners:
        is_secret = owner.side is Side.FOES and not scene.behind_the_screen
        held, counter = _changed(screen.stats(owner).counters, tally, owner.name, is_secret)
        screen.update(owner, counters=held)
        if counter and not is_secret:
            told.setdefault((owner.side, counter), []).append(owner)
    # An undo can put a foe past the limits, and must not stop the GM from taking counters off.
    if foes and sum(len(screen.stats(owner).counters) for owner in owners) > had:
        counting.check_room(scene.fight, screen, Side.FOES)
    counting.check_room(scene.fight, screen, Side.PARTY)
    secrets = []
    for (side, counter), alike in told.items():
        if side is Side.PARTY:
            scene.tell(say("🔢 {}", _news(alike, counter, tally)))
        else:
            secrets.append(say("🔒 {}", _news(alike, counter, tally)))
    if secrets:
        scene.reply(join(fit(secrets, 2500)))
    elif foes:
        # Whether or not that changed anything, or an undo would tell.
        scene.record(SecretHandled())
        scene.reply(say("🔒 Noted. For a foe’s counters, ask in {chat}.", chat=PRIVATE_CHAT))


def _changed(
    held: Counters, tally: CounterChange, owner: str, is_secret: bool = False
) -> tuple[Counters, Counter | None]:
    """All that the owner then has, and the one that was meant."""
    old = _meant(held, tally)
    if old is None and (not tally.name or (tally.to is None and tally.by <= 0)):
        if is_secret:
            # The group must not learn which counters a foe has.
            return held, None
        raise Refusal(
            "{who} has no such counter. Their counters: {counters}.",
            who=owner,
            counters=view.brief(held) or phrase(NC_("no counters", "none")),
        )
    new = _after(old or Counter(terms.counter(tally.name), 0), tally)
    kept = [new if counter is old else counter for counter in held] if old else [*held, new]
    return tuple(counter for counter in kept if not counter.is_gone), new


def _meant(held: Counters, tally: CounterChange) -> Counter | None:
    names = [counter.name for counter in held]
    if tally.to is None or not tally.name:
        found = terms.meant(tally.name, names)
    else:
        # A new counter's name may begin as another's does.
        found = [name for name in names if confusables.alike(name, tally.name)]
        found = found or [name for name in names if name == terms.counter(tally.name)]
    return held[names.index(found[0])] if len(found) == 1 else None


def _after(old: Counter, tally: CounterChange) -> Counter:
    if tally.off:
        return Counter(old.name, 0)
    if tally.by:
        return old.moved(tally.by, limits.NUMBER)
    now, habit = old.now if tally.to is None else tally.to, tally.habit or old.habit
    if tally.most or (tally.habit and tally.to):
        most = tally.most or (now if habit is Habit.REFILL else 0)
    else:
        most = max(old.most, now) if old.most or habit is Habit.REFILL else 0
    return Counter(old.name, now, most, habit)


def _news(owners: list[Creature], counter: Counter, tally: CounterChange) -> Text:
    names = phrases.names(owners)
    if counter.is_gone:
        return say("{who}: {counter} is gone.", who=names, counter=terms.name(counter.name))
    return say("{}: {}.", names, view.brief([counter]) if tally.by else view.explained(counter))


def _show(scene: Scene, named: str) -> None:
    owners = [c for pick in naming.picks(scene, named, hidden=True) for c in pick.creatures]
    seen = [c for c in owners if c.side is Side.PARTY or scene.behind_the_screen]
    alike: dict[Counters, list[Creature]] = {}
    for owner in dict.fromkeys(seen):
        alike.setdefault(scene.table.screen.stats(owner).counters, []).append(owner)
    rows = [(phrases.names(kin), held) for held, kin in alike.items()]
    foes_are_kept_back = len(seen) < len(owners)
    lines = [
        say(
            "🔢 {}: {}",
            name,
            clip("; ".join(map(view.explained, held)), 900) or phrase(NC_("no counters", "none")),
        )
        for name, held in rows
    ]
    if foes_are_kept_back and scene.is_gm:
        lines.insert(0, say("🔒 For a foe’s counters, ask in {chat}.", chat=PRIVATE_CHAT))
    elif foes_are_kept_back:
        lines.insert(0, say("Foes’ counters are the GM’s."))
    scene.reply(join(fit(lines, 3000)))


def _names_someone(scene: Scene, text: str) -> bool:
    try:
        return bool(text and (naming.picks(scene, text, hidden=True)))
    except who.Unknown:
        return False
