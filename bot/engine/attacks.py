"""Rolling attacks and dealing their damage, and the attacks that creatures are remembered by."""

from dataclasses import replace

from bot.engine import throws
from bot.engine.harm import adjust
from bot.engine.scene import Scene
from bot.engine.state import Game, Table
from bot.text.attacks import as_if_typed, formulas_of
from bot.text.spans import Refusal, Text, join, say
from bot.text.tokens import fold
from bot.views import attacks as view
from bot.views.wounds import states
from rules import amounts, attacks, dice, limits
from rules.attacks import Attack, Strike, Verdict
from rules.creatures import Creature, Life, Side

# Of one attack, in the units of `work`.
WORK = 150


def known(game: Game, creature: Creature) -> list[Attack]:
    """Foes of one kind share theirs."""
    if not game.attacks:
        return []
    groups = {c.group for c in game.fight.creatures if c.kind == creature.kind}
    held = (attack for group, own in game.attacks.items() if group in groups for attack in own)
    return list({fold(attack.name): attack for attack in held}.values())


def armed(game: Game) -> frozenset[int]:
    """Those who have an attack to offer."""
    creatures = game.fight.creatures if game.attacks else []
    kinds = {c.kind for c in creatures if c.group in game.attacks}
    return frozenset(c.id for c in creatures if c.kind in kinds)


def has_room(game: Game, creature: Creature, attack: Attack) -> bool:
    names = {fold(own.name) for own in known(game, creature)}
    return fold(attack.name) in names or (
        len(names) < limits.ATTACKS and _in_all(game) < limits.ATTACKS_IN_ALL
    )


def must_have_room(game: Game, creature: Creature, attack: Attack) -> None:
    prune(game)
    if attack.name and not has_room(game, creature, attack):
        raise Refusal(
            "I remember at most {each} attacks for anyone, and {all} in all. "
            "`/hit: sword off` forgets one.",
            each=limits.ATTACKS,
            all=limits.ATTACKS_IN_ALL,
        )


def remember(game: Game, creature: Creature, attack: Attack) -> None:
    if attack.name and attack not in known(game, creature) and has_room(game, creature, attack):
        forget(game, creature, attack.name)
        game.attacks.setdefault(creature.group, []).append(attack)


def learn(game: Game, creature: Creature, saved: tuple[Attack, ...]) -> None:
    """What foes bring from a saved encounter, as far as there is room. The table's own stay."""
    names = {fold(own.name) for own in known(game, creature)}
    room = min(limits.ATTACKS - len(names), limits.ATTACKS_IN_ALL - _in_all(game))
    if new := [attack for attack in saved if fold(attack.name) not in names][: max(0, room)]:
        game.attacks.setdefault(creature.group, []).extend(new)


def forget(game: Game, creature: Creature, name: str) -> None:
    for group in {c.group for c in game.fight.creatures if c.kind == creature.kind}:
        if left := [a for a in game.attacks.pop(group, ()) if fold(a.name) != fold(name)]:
            game.attacks[group] = left


def prune(game: Game) -> None:
    """Of those who are no longer at the table."""
    groups = {c.group for c in game.fight.creatures} if game.attacks else set()
    game.attacks = {group: own for group, own in game.attacks.items() if group in groups}


def from_a_file(game: Game) -> bool:
    """Read them as if they had been typed. Says whether they are within the limits."""
    prune(game)
    if _in_all(game) > limits.ATTACKS_IN_ALL:
        return False
    game.attacks = {
        group: list(map(as_if_typed, own)) for group, own in game.attacks.items() if own
    }
    return all(len(own) <= limits.ATTACKS for own in game.attacks.values())


def may_aim(table: Table, user: str, target: Creature) -> bool:
    """Anyone may strike a foe, but not a friend's character unless the table allows it."""
    is_theirs = user in table.gms or target.owner == user
    return target.side is Side.FOES or is_theirs or table.game.settings.trust


def has_lost_its_target(table: Table, user: str, strike: Strike) -> bool:
    return not any(
        c.life is Life.WELL and not c.gone and c.name == strike.target_name
        for c in table.game.fight.find([strike.target])
        if may_aim(table, user, c)
    )


def roll(scene: Scene, attackers: list[Creature], strike: Strike) -> Text:
    """Make the attacks, until the target falls. Whatever could refuse them has been checked."""
    (target,), by = scene.fight.find([strike.target]), attackers[0]
    remember(scene.table.game, by, strike.attack)
    blows = formulas_of(strike.attack, strike.edge) * strike.times
    ac = scene.table.screen.ac_of(target)
    lines, life, wounded = [view.heading(attackers, target, strike.attack)], target.life, False
    for made, (to_hit, damage) in enumerate(blows):
        if target.life is not life:
            lines.append(view.unspent(len(blows) - made))
            break
        aim = throws.roll(scene, to_hit, "attack", by)
        # Taken on a miss too, so that each attack has the same damage dice whomever it is aimed at.
        source = throws.take(scene, "damage", by)
        critical = strike.twist.critical or attacks.natural(aim) >= strike.attack.crit_from
        harm = dice.throw(amounts.twisted(damage, replace(strike.twist, critical=critical)), source)
        scene.outcome.work += WORK
        verdict = attacks.verdict(aim, ac, strike.attack.crit_from)
        lines.append(view.blow(aim, harm, verdict, critical))
        if verdict is Verdict.HIT and dice.total(harm) > 0:
            adjust(scene.table, target, -dice.total(harm))
            wounded = True
    if wounded:
        lines.append(say("💥 {}", states([target])))
    return join(lines)


def _in_all(game: Game) -> int:
    return sum(map(len, game.attacks.values()))
