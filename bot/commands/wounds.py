"""Hit points, dying and death."""

import re
from dataclasses import replace

from bot.chat.text import PRIVATE_CHAT, Refusal, fit, join, say
from bot.commands import hiding, naming
from bot.parsing import dice as dice_parser
from bot.parsing import who
from bot.parsing.words import MINUS, SIGN, integer, tidy
from bot.table.scene import Scene
from bot.views import roster, words
from bot.views import screen as screen_view
from rules import dice, health, limits
from rules.creatures import Creature, HitPoints, Life, Side

_DICE = r"\d*d[\d%]+(?:k[hl]?\d*)?"
_AMOUNT = re.compile(
    rf"(?:(?:^|(?<=[\s:])|(?<=[^\W\d]))(?P<sign>{SIGN})|(?P<set>=))\s*"
    rf"(?P<amount>{_DICE}(?:\s*{SIGN}\s*(?:{_DICE}|\d+))*|\d+)(?:\s*/\s*(?P<most>\d+))?(?:\s*hp)?$",
    re.I,
)
_ROUNDS = re.compile(rf"(.*?):?(?:^|\s)(?:for )?({_DICE}(?:{SIGN}\d+)?|\d+)(?: rounds?)?", re.I)


def kill(scene: Scene, text: str) -> None:
    if hiding.discard(scene, text):
        return
    slain = _those_who(scene, text, lambda c: c.life is not Life.DEAD, "already dead")
    for creature in slain:
        health.kill(scene.fight, creature)
    scene.tell(say("💀 {}.", naming.are(slain, "dead")))


def revive(scene: Scene, text: str) -> None:
    raised = _those_who(scene, text, lambda c: c.life is not Life.WELL, "neither dead nor down")
    for creature in raised:
        health.revive(creature)
        if hp := _hp_of(scene, creature):
            hp.now = max(1, hp.now)
            health.feel(scene.fight, creature, hp)
    scene.tell(say("✨ {}.", naming.are(raised, "back up")))


def down(scene: Scene, text: str) -> None:
    text, rounds, rolled = tidy(text), None, ""
    found = _ROUNDS.fullmatch(text)
    if found and not _names_someone(scene, text):
        thrown = scene.roll(dice_parser.formula(found[2]), "dying")
        text, rounds = found[1], min(limits.NUMBER, max(1, dice.total(thrown)))
        rolled = f" ({words.throws(thrown)})" if thrown[0].faces else ""
    fallen = _those_who(scene, text, lambda c: c.life is not Life.DEAD, "dead")
    for creature in fallen:
        health.knock_down(creature, rounds)
    left = f", with {words.count(rounds, 'round')} left{rolled}" if rounds else ""
    scene.tell(say("🩸 {}{}.", naming.are(fallen, "dying"), left))


def stable(scene: Scene, text: str) -> None:
    def is_dying(creature: Creature) -> bool:
        return creature.life is Life.DYING

    saved = _those_who(scene, text, is_dying, "not dying")
    for creature in saved:
        health.stabilise(creature)
    scene.tell(say("🩹 {}.", naming.are(saved, "stable")))


def hp(scene: Scene, text: str) -> None:
    text = tidy(text)
    found = _AMOUNT.search(text)
    if not found:
        _show(scene, text)
        return
    named = text[: found.start()].strip(" :")
    if found["most"] and not found["set"]:
        raise Refusal("Set both numbers with =, as in /hp Mira =7/12.")
    thrown = scene.roll(dice_parser.formula(found["amount"]), "hp")
    amount = min(limits.NUMBER, max(0, dice.total(thrown)))
    sign = "=" if found["set"] else "-" if found["sign"] in MINUS else "+"
    most = integer(found["most"]) if found["most"] else None
    if most is not None and not max(1, amount) <= most:
        raise Refusal("The second number is the most they can have, so at least the first, and 1.")
    if lurking := hiding.meant(scene, named) if named else []:
        _change_unseen(scene, lurking, sign, amount)
        return
    everyone = naming.mine(scene, named, "/hp {} -7", lambda c: c.life is not Life.DEAD)
    targets = [c for c in everyone if c.life is not Life.DEAD]
    if not targets:
        raise Refusal("{}. /revive comes first.", naming.are(everyone, "dead"))
    looks = {c: roster.condition(c) for c in targets}
    for creature in targets:
        _change(scene, creature, sign, amount, most)
    shown = words.throws(thrown) if thrown[0].faces else str(amount)
    _report(
        scene,
        targets,
        looks,
        {"-": f"💥 {shown} damage: ", "+": f"💚 {shown} healed: "}.get(sign, "❤️ "),
    )


def _change(scene: Scene, creature: Creature, sign: str, amount: int, most: int | None) -> None:
    points = _hp_of(scene, creature)
    if sign == "=":
        points = HitPoints(amount, most or max(1, amount, points.most if points else 0))
        if creature.side is Side.PARTY:
            creature.hp = points
        else:
            scene.table.screen.hp[creature.id] = points
    elif points:
        health.adjust(points, int(f"{sign}{amount}"))
    else:
        raise Refusal(
            "{} has no hit points yet. Give some, as in /hp {} =12.", creature.name, creature.name
        )
    health.feel(scene.fight, creature, points)


def _report(scene: Scene, targets: list[Creature], looks: dict[Creature, str], what: str) -> None:
    """Of a foe struck in private, players hear only if it now looks different."""
    if scene.behind_the_screen:
        for line in screen_view.hit_points(targets, scene.table.screen)[:20]:
            scene.reply(line)
        if any(c.side is Side.FOES for c in targets):
            what = "❤️ "
            targets = [c for c in targets if roster.condition(c) != looks[c]]
    if targets:
        scene.tell(say("{}{}", what, _states(targets)))


def _states(creatures: list[Creature]) -> str:
    alike: dict[str, list[Creature]] = {}
    for c in creatures:
        state = "dead" if c.life is Life.DEAD else roster.condition(c).strip(" 🍀()") or "unhurt"
        alike.setdefault(state, []).append(c)
    return words.listing([f"{words.names(kin, 4)} ({state})" for state, kin in alike.items()])


def _show(scene: Scene, text: str) -> None:
    if re.search(r"\d$", text) and not _names_someone(scene, text):
        raise Refusal("Damage or healing? Say /hp Ogre -7, or +7, or =7 to set them.")
    if text:
        shown = [c for pick in naming.picks(scene, text) for c in pick.creatures]
    else:
        shown = scene.fight.present(None if scene.behind_the_screen else Side.PARTY)
    lines = [say("{}", _states(shown))] if shown else [say("No one is here.")]
    if scene.behind_the_screen:
        lines += fit(screen_view.hit_points(shown, scene.table.screen), 2500)
    elif scene.is_gm and any(c.side is Side.FOES for c in shown):
        lines.append(say("For a foe’s number, ask in {}.", PRIVATE_CHAT))
    scene.reply(join(lines))


def _change_unseen(scene: Scene, lurking: list[Creature], sign: str, amount: int) -> None:
    """No one has seen them whole, so what is left counts as all they have."""
    for foes in hiding.take(scene, lurking):
        if sign != "=" and not foes.hp:
            raise Refusal("{} has no hit points yet. Give some with =.", foes.kind)
        points = (
            [amount] * foes.count if sign == "=" else [n + int(f"{sign}{amount}") for n in foes.hp]
        )
        if left := tuple(min(n, limits.NUMBER) for n in points if n > 0):
            hiding.hide(scene, replace(foes, count=len(left), hp=left))
        if len(left) < foes.count:
            scene.reply(say("🔒 {} died unseen: {}.", foes.kind, foes.count - len(left)))


def _hp_of(scene: Scene, creature: Creature) -> HitPoints | None:
    return creature.hp or scene.table.screen.hp.get(creature.id)


def _names_someone(scene: Scene, text: str) -> bool:
    try:
        return bool(naming.picks(scene, text))
    except who.Unknown:
        return False


def _those_who(scene: Scene, text: str, fits: naming.Fits, otherwise: str) -> list[Creature]:
    fitting = [c for c in scene.fight.present() if fits(c)]
    # Only the dying are few enough, and pressing enough, to go without saying.
    if not tidy(text) and len(fitting) == 1 and fitting[0].life is not Life.WELL:
        return fitting
    named = naming.named(scene, text, fits)
    if not any(map(fits, named)):
        raise Refusal("{}.", naming.are(named, otherwise))
    return [c for c in named if fits(c)]
