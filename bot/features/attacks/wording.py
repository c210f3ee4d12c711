"""Attacks and saves, in words. They never show a foe's armour class or its bonus."""

from bot.text import abilities, phrases, terms
from bot.text.dice import wording as dice_wording
from bot.text.spans import N_, NC_, Text, join, phrase, say, say_n
from bot.views import attacks as view
from bot.views import effects, saves
from bot.views.damage import defences
from bot.views.roster import states
from rules import strikes
from rules.actions import Strike
from rules.attacks import Affects, Attack, Rider
from rules.creatures import Creature, Side
from rules.dice import Throw, total
from rules.effects.numbers import Applied
from rules.fight import Event, Fight
from rules.reactions import Reacted
from rules.riders import Left
from rules.saves import Saved
from rules.strikes import Blow, Suffered, Unspent, Verdict, Volley
from rules.uses import Lack

_LACKS = {
    Lack.RECHARGE: N_("not recharged"),
    Lack.DAILY: N_("used up for the day"),
    Lack.LEGENDARY: N_("too few legendary uses left"),
}


def strike(
    fight: Fight,
    attackers: list[Creature],
    targets: list[Creature],
    made: Strike,
    events: list[Event],
) -> Text:
    lines, results = [_heading(attackers, targets, made)], list[tuple[Saved, Suffered]]()
    lines += _effects_at_work([event for event in events if isinstance(event, Blow)])
    hurt: list[Creature] = []
    for event in events:
        if isinstance(event, Unspent):
            count = event.count
            lines.append(say_n("{n} attack was not needed.", "{n} attacks were not needed.", count))
        if isinstance(event, Blow):
            lines += _blow(fight, event, _lead(made, event, targets), made.effects)
            hurt += [event.target] * bool(event.suffered.taken.amount)
        volley = event.volley if isinstance(event, Blow) else event
        if isinstance(volley, Volley):
            lines += _volley(fight, volley, made, is_headed=volley is event)
            results += volley.results
    results = [(saved, suffered) for saved, suffered in results if not saved.who.hidden]
    if hurt := [*hurt, *(saved.who for saved, suffered in results if suffered.taken.amount)]:
        lines.append(say("💥 {}", states(list(dict.fromkeys(hurt)))))
    return join([*lines, *saves.how_to_give([saved for saved, _ in results])])


def check(rolls: list[Saved], note: str) -> Text:
    head = [say("🎲 *{} {}*", abilities.name(rolls[0].ability), rolls[0].dc)]
    lines = [join(head + [dice_wording.note(note)] * bool(note), " · ")]
    marks = {True: say("✅ *Passed*"), False: say("❌ *Failed*"), None: say("❔ *The GM’s call*")}
    for passed, mark in marks.items():
        if alike := [saved for saved in rolls if saved.passed is passed]:
            lines.append(say("{}: {}", mark, _dice(alike)))
    return join([*lines, *saves.how_to_give(rolls)])


def lack(what: Lack) -> str:
    return phrase(_LACKS[what])


def _heading(attackers: list[Creature], targets: list[Creature], made: Strike) -> Text:
    attack, seen = made.attack, [c for c in targets if not c.hidden]
    whom = phrases.names(seen) or phrase("no one in sight")
    who = phrases.names(attackers)
    pieces = [say("🎯 *{}* → *{}*", who, whom) if who else say("🎯 → *{}*", whom)]
    pieces += [say("{}", attack.name)] * bool(attack.name)
    pieces += [_save(attack)] if attack.is_an_area else []
    pieces += [say("magic")] * (attack.magic or made.magic)
    return join(pieces + [dice_wording.note(attack.note)] * bool(attack.note), " · ")


def _save(attack: Attack) -> Text:
    assert attack.save
    ability, dc = abilities.name(attack.save.ability), attack.save.dc
    if attack.save.half:
        return say("{ability} {dc} for half", ability=ability, dc=dc)
    return say("{ability} {dc} save", ability=ability, dc=dc)


def _effects_at_work(blows: list[Blow]) -> list[Text]:
    """A bonus to hit is left out, since it stands in the roll under its effect's name."""
    at_work: dict[Creature, dict[Applied, None]] = {}
    raised = [(blow.target, blow.reacted.reaction.name) for blow in blows if blow.reacted]
    for blow in blows:
        own = [one for one in blow.own if one.modifier.to is not Affects.HIT or one.modifier.edge]
        # What a reaction has just put up is told where it was.
        theirs = [one for one in blow.theirs if (blow.target, one.effect) not in raised]
        for who, applied in ((blow.by, own), (blow.target, theirs)):
            at_work.setdefault(who, {}).update(dict.fromkeys(applied))
    return [
        say("✨ {}: {}", who.name, effects.applied(list(applied), who.stats.ac))
        for who, applied in at_work.items()
        if applied
    ]


def _lead(made: Strike, blow: Blow, targets: list[Creature]) -> str:
    """Whatever differs from one blow to the next."""
    what = [blow.by.name] * made.each + [blow.attack.name] * bool(made.attack.routine)
    return " ".join([", ".join(what), *(["→", blow.target.name] * (len(targets) > 1))]).strip()


def _blow(fight: Fight, blow: Blow, lead: str, extra: tuple[Rider, ...]) -> list[Text]:
    lines = [say("*{}*: {}", lead, _to_hit(blow)) if lead else _to_hit(blow)]
    lines += [_reaction(blow.reacted)] if blow.reacted else []
    if blow.damage and blow.verdict is not Verdict.MISS:
        dealt, taken = _damage(blow.damage), blow.suffered.taken
        halved = [blow.reacted.reaction.name] if blow.reacted else []
        if causes := [*halved, *([defences(taken)] if taken.defences else [])]:
            dealt = say("{} → *{}* ({})", dealt, taken.amount, ", ".join(causes))
        lines.append(dealt)
    if left := _left(fight, blow.suffered.left):
        lines.append(say("✨ {}: {}", blow.target.name, left))
    save = view.saving_throw(blow.attack.save) if blow.attack.save else ""
    rest = " ".join(filter(None, (save, view.then(blow.attack.effects + extra))))
    if rest and blow.verdict is Verdict.OPEN:
        lines.append(say("If it hits: {rest}", rest=rest))
    return lines


def _reaction(reacted: Reacted) -> Text:
    who, reaction, counter = reacted.who, reacted.reaction, reacted.counter
    if reaction.half:
        told = say("🛡 {who} reacts with {name}: half damage.", who=who.name, name=reaction.name)
    else:
        told = say(
            "🛡 {who} reacts with {name}: it would have hit.", who=who.name, name=reaction.name
        )
    if counter and who.side is Side.PARTY:
        return say("{} {}: {}.", told, counter.name, counter.now)
    return told


def _to_hit(blow: Blow) -> Text:
    roll, natural = dice_wording.result(blow.to_hit), strikes.natural(blow.to_hit)
    if blow.verdict is Verdict.MISS:
        if natural == 1:
            return say("{roll}: a natural 1, miss.", roll=roll)
        return say("{roll}: miss.", roll=roll)
    if blow.verdict is Verdict.HIT:
        if blow.critical:
            return say("{roll}: *critical hit!*", roll=roll)
        return say("{roll}: *hit.*", roll=roll)
    if not blow.attack.to_hit:
        return say("{roll} to hit, before any bonus.", roll=roll)
    if natural == 20:
        return say("{roll} to hit, a natural 20!", roll=roll)
    if natural == 1:
        return say("{roll} to hit, a natural 1.", roll=roll)
    if blow.critical:
        return say("{roll} to hit, critical if it does.", roll=roll)
    return say("{roll} to hit.", roll=roll)


def _damage(thrown: list[Throw]) -> Text:
    return say("Damage: {damage}", damage=dice_wording.amount(thrown, max(0, total(thrown))))


def _volley(fight: Fight, volley: Volley, made: Strike, is_headed: bool) -> list[Text]:
    """One line for all who fared alike, so that twenty targets fit a phone."""
    assert volley.attack.save
    lines = [_damage(volley.damage)] if volley.damage else []
    if not (is_headed and made.attack.is_an_area):
        name = [say("*{}*", volley.attack.name)] * is_headed
        lines = [join([*name, _save(volley.attack), *lines], " · ")]
    elif made.each:
        lines.insert(0, say("*{}*", volley.by.name))
    marks = {
        False: say("❌ *Failed*"),
        True: say(NC_("made a saving throw", "✅ *Saved*")),
        None: say("❔ *The GM’s call*"),
    }
    for passed, mark in marks.items():
        alike: dict[str, list[Saved]] = {}
        for saved, suffered in volley.results:
            if saved.passed is passed and not saved.who.hidden:
                at_stake = view.then(volley.attack.save.effects + made.effects)
                fate = at_stake if passed is None else _fate(fight, suffered, bool(volley.damage))
                alike.setdefault(fate, []).append(saved)
        for fate, rolls in alike.items():
            lines.append(say("{}{}: {}", mark, fate and f", {fate}", _dice(rolls)))
    return lines


def _fate(fight: Fight, suffered: Suffered, has_damage: bool) -> str:
    taken = suffered.taken
    dealt = phrase("{n} damage", n=taken.amount) if has_damage else ""
    dealt += f" ({defences(taken)})" if taken.defences else ""
    return ", ".join(filter(None, (dealt, _left(fight, suffered.left))))


def _left(fight: Fight, left: Left) -> str:
    lasting = [effects.whole(fight, effect) for effect in left.effects]
    template = NC_("a condition, not a type of damage", "immune to {what}")
    immune = [phrase(template, what=terms.name(name)) for name in left.immune]
    too_big = [phrase("too big for {what}", what=terms.name(name)) for name in left.too_big]
    return "; ".join([*lasting, *immune, *too_big])


def _dice(rolls: list[Saved]) -> str:
    return ", ".join(f"{saved.who.name} ({saves.roll(saved)})" for saved in rolls)
