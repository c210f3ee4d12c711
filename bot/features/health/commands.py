"""/hp: damage, healing and hit points."""

import re
from functools import partial

from msgspec.structs import replace

from bot.engine import catalog
from bot.engine.catalog import LaterLines, Theme
from bot.engine.events import SecretHandled
from bot.engine.play import throws
from bot.engine.scene import Scene
from bot.engine.then import Suggest, Then
from bot.engine.who import naming, rights
from bot.features.health import defences, resting, secrets
from bot.features.health.names import is_alive, is_all_names, names_someone
from bot.text import amounts, beside, phrases
from bot.text.amounts import Change
from bot.text.beside import Does
from bot.text.dice import wording
from bot.text.spans import N_, PRIVATE_CHAT, Refusal, Text, fit, join, phrase, plain, say, say_n
from bot.text.tokens import tidy
from bot.views import damage as damage_view
from bot.views import roster, stats
from bot.views import screen as screen_view
from bot.views.rights import By
from bot.views.roster import states
from rules import damage, dice, harm, limits
from rules.creatures import Creature, Side
from rules.damage import Damage
from rules.stats import HitPoints


@catalog.command(
    "hp who -7 [note] | +5 [temp] | =12 | =7/12 | full | ac=15 | saves dex+5 | resist=fire",
    "Change hit points",
    "Dice work too. Players get words for a foe. At 0 a foe dies and a PC is down.",
    by=By.OWNER,
    listed=(Theme.COMBAT, 10),
    later_lines=LaterLines.READ,
    secrets=secrets.of_hit_points,
    for_a_habit=N_("Here damage is `/hp Ogre -7`, and healing `/hp Mira +5`."),
)
def hp(scene: Scene, text: str) -> Then:
    text, given = defences.take(scene, tidy(text))
    change = None
    if not naming.is_a_name(scene, text):
        if (rested := resting.who_in(text)) is not None:
            resting.rest(scene, rested)
            if given:
                defences.give(scene, rested, given)
            return None
        # As on /foe and /join.
        text = re.sub(r"(?i)(?<!\S)hp ?=", "=", text)
        change = amounts.change(text, partial(names_someone, scene))
    if given and given.lists and change and change.sign == "-":
        # It may as well mean that this damage was resisted.
        raise Refusal("Give damage in one /hp, and lasting saves and defences in another.")
    if given:
        defences.give(scene, change.who if change else text, given, quietly=bool(change))
        if not change:
            return None
    if not change:
        return _show(scene, text)
    if change.of_most and change.sign == "=" and dice.bounds(change.amount)[1] < 1:
        raise Refusal("hp must be at least 1.")
    if change.most is not None and change.most < max(1, dice.bounds(change.amount)[0]):
        raise Refusal("The second number is the most they can have, so at least the first, and 1.")
    _note_must_name_no_one(scene, change)
    targets = _targets(scene, change)
    if not scene.is_gm and any(c.side is Side.FOES for c in targets):
        # How the foe then looks tells of its hit points, so this can never be a trial.
        throws.count_as_a_roll(scene)
    thrown, amount = _roll(scene, change)
    looks = {c: roster.condition(c) for c in targets}
    guarded = _change_all(scene, targets, change, thrown, amount)
    if scene.behind_the_screen and (now := screen_view.after_a_change(targets, scene.table.screen)):
        scene.reply(now)
    if not scene.behind_the_screen or all(c.side is Side.PARTY for c in targets):
        scene.tell(join([_news(change, thrown, amount, targets), *guarded]))
        if any(c.side is Side.FOES for c in targets):
            scene.record(SecretHandled())
        return None
    if dice.has_dice(change.amount):
        scene.reply(say("🎲 {}", plain(wording.counted(thrown, amount))))
    if guarded:
        scene.reply(join(guarded))
    # Of a foe struck in private, players hear only if it now looks different.
    if changed := [c for c in targets if not c.hidden and roster.condition(c) != looks[c]]:
        scene.tell(say("❤️ {}", states(changed)))
    return None


def _note_must_name_no_one(scene: Scene, change: Change) -> None:
    """Or `/hp -7 Ogre` would hurt the speaker's own character."""
    name = amounts.name_in(change)
    if not (name and names_someone(scene, name, loosely=not change.who)):
        name = next((word for word in change.applied if naming.is_a_name(scene, word)), "")
    if name:
        raise Refusal(
            "Names come before the amount, as in `/hp {who} -7`. A note can go in quotes.",
            who=", ".join(filter(None, (change.who, name))),
        )


def _targets(scene: Scene, change: Change) -> list[Creature]:
    if change.sign == "-" and change.who and not (scene.is_gm or rights.is_trusted(scene)):
        _point_to_an_attack(scene, change.who)
    everyone = naming.affected(scene, change.who, "/hp {} -7", is_alive, hidden=True)
    targets = list(filter(is_alive, everyone))
    if not targets:
        raise Refusal(
            "{}",
            say_n(
                "{who} is dead. /revive comes first.",
                "{who} are dead. /revive comes first.",
                len(everyone),
                who=phrases.names(everyone),
            ),
        )
    for creature in targets:
        only_the_gm_sets = creature.side is Side.FOES and not scene.is_gm
        if only_the_gm_sets and (change.sign == "=" or change.of_most):
            raise Refusal("Only the GM sets a foe’s hit points.")
        if change.of_most and change.sign != "=" and not _hp_of(scene, creature):
            raise Refusal("{who} has no maximum yet.", who=creature.name)
        if change.temp and not _hp_of(scene, creature):
            if creature.side is Side.FOES and not scene.behind_the_screen:
                raise Refusal(
                    "Temporary hit points need a maximum first. Give a foe’s in {chat}.",
                    chat=PRIVATE_CHAT,
                )
            raise Refusal(
                "{who} has no hit points yet. Give some, as in `/hp {who} =12`.", who=creature.name
            )
    return targets


def _point_to_an_attack(scene: Scene, named: str) -> None:
    creatures = [c for pick in naming.picks(scene, named) for c in pick.creatures]
    if foe := next((c for c in creatures if c.side is Side.FOES), None):
        raise Refusal(
            "{who} is played by the GM. To attack, say `/hit {who}: +5 1d8+3`.", who=foe.name
        )


def _roll(scene: Scene, change: Change) -> tuple[list[dice.Throw], int]:
    thrown = throws.roll(scene, change.amount, "hp")
    return thrown, min(change.most or limits.NUMBER, max(0, dice.total(thrown)))


def _change_all(
    scene: Scene, targets: list[Creature], change: Change, thrown: list[dice.Throw], amount: int
) -> list[Text]:
    """Returns a line for those whose defences changed the damage."""
    if change.sign != "-" or change.temp or change.of_most:
        for creature in targets:
            _apply(scene, creature, change, amount)
        return []
    dealt = Damage(damage.by_label(thrown), change.magic, change.twist.critical, change.twist.ruled)
    alike: dict[tuple[int, str], list[Creature]] = {}
    for creature in targets:
        taken = damage.deal(
            scene.fight, scene.table.screen, creature, dealt, scene.behind_the_screen
        )
        if taken.defences:
            alike.setdefault((taken.amount, damage_view.defences(taken)), []).append(creature)
    return [
        say("🛡 {}: {} ({})", phrases.names(kin), phrase("{n} damage", n=n), why)
        for (n, why), kin in alike.items()
    ]


def _apply(scene: Scene, creature: Creature, change: Change, amount: int) -> None:
    fight, screen, points = scene.fight, scene.table.screen, _hp_of(scene, creature)
    by = -amount if change.sign == "-" else amount
    if change.temp and points:
        # They do not stack, and they get no one back on their feet.
        temp = {"+": max(points.temp, by), "-": max(0, points.temp + by), "=": by}[change.sign]
        screen.update(creature, hp=replace(points, temp=temp))
    elif change.of_most:
        most = points.most + by if points and change.sign != "=" else by
        harm.set_maximum(fight, screen, creature, most)
    elif change.sign == "=":
        harm.set_points(fight, screen, creature, amount, change.most)
    else:
        damage.heal(fight, screen, creature, amount, scene.behind_the_screen)


def _news(change: Change, thrown: list[dice.Throw], amount: int, targets: list[Creature]) -> Text:
    first, *others = change.amount
    worked_out = others or first.sides or first.inner or first.factors or first.label
    shown = plain(wording.amount(thrown, amount)) if worked_out else str(amount)
    names = states(targets)
    if change.temp and any(c.side is Side.FOES for c in targets):
        news = say("🛡 {}", names)
    elif change.temp:
        signed = f"−{shown}" if change.sign == "-" else shown
        news = say("🛡 {amount} temporary hp: {who}", amount=signed, who=names)
    elif change.of_most and change.sign != "=" and all(c.side is Side.PARTY for c in targets):
        by = ("−" if change.sign == "-" else "+") + (f"({shown})" if worked_out else shown)
        news = say("❤️ Maximum {amount}: {who}", amount=by, who=names)
    elif change.of_most:
        news = say("❤️ {}", names)
    elif change.sign == "-":
        news = say("💥 {amount} damage: {who}", amount=shown, who=names)
    elif change.sign == "+":
        news = say("💚 {amount} healed: {who}", amount=shown, who=names)
    elif worked_out and all(c.side is Side.PARTY for c in targets):
        news = say("❤️ {}: {}", shown, names)
    else:
        news = say("❤️ {}", names)
    return say("{} · {}", news, wording.note(change.note)) if change.note else news


def _show(scene: Scene, text: str) -> Then:
    if beside.ending(text, [Does.MAX, Does.MAX_HP]).words and not names_someone(scene, text):
        raise Refusal("Give a number too, as in `/hp Mira max=15` or `/hp Mira =15`.")
    if re.search(r"\d(?: [^\W\d]+)*$", text) and not is_all_names(scene, text):
        raise Refusal("Damage or healing? Say `/hp Ogre -7`, or +7, or =7 to set them.")
    if text:
        shown = [c for pick in naming.picks(scene, text, hidden=True) for c in pick.creatures]
    else:
        shown = scene.fight.present(None if scene.behind_the_screen else Side.PARTY)
    lines = [say("{}", states(shown))] if shown else [say("No one is here.")]
    for member in shown if text else ():
        if known := stats.traits(member.stats):
            lines.append(say("🛡 {}: {}", member.name, " · ".join(known)))
    if scene.behind_the_screen:
        lines += fit(screen_view.hit_points(shown, scene.table.screen), 2500)
        lines += screen_view.still_hidden(shown, scene.table.screen)
        foes = [c for c in shown if text and c.side is Side.FOES]
        lines += screen_view.sheets(foes, scene.fight, scene.table.screen)
    elif scene.is_gm and any(c.side is Side.FOES for c in shown):
        lines.append(say("For a foe’s number, ask in {chat}.", chat=PRIVATE_CHAT))
    scene.reply(join(lines))
    return None if text else Suggest("offer_hp")


def _hp_of(scene: Scene, creature: Creature) -> HitPoints | None:
    return scene.table.screen.stats(creature).hp
