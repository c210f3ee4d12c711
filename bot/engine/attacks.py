"""Rolling attacks and dealing their damage, and the attacks that creatures are remembered by."""

from dataclasses import replace

from bot.engine import throws
from bot.engine.scene import Scene
from bot.engine.state import Table
from bot.text.attacks import formulas_of
from bot.text.spans import Refusal, Text, join, say
from bot.views import attacks as view
from bot.views.roster import states
from rules import amounts, arsenal, attacks, dice, limits
from rules.attacks import Attack, Strike, Verdict
from rules.creatures import Creature, Life, Side
from rules.harm import adjust

# Of one attack, in the units of `work`.
WORK = 150


def must_have_room(
    scene: Scene, creature: Creature, attack: Attack, secretly: bool = False
) -> None:
    screen = scene.table.screen
    if attack.name and not arsenal.has_room(scene.fight, screen, creature, attack, secretly):
        raise Refusal(
            "I remember at most {each} attacks for anyone, and {all} in all. "
            "`/hit: sword off` forgets one.",
            each=limits.ACTIONS,
            all=limits.SECRET_ATTACKS if secretly else limits.ATTACKS_IN_ALL,
        )


def offered(scene: Scene, creature: Creature) -> list[Attack]:
    """Those that may be named to the speaker, where they are."""
    if scene.behind_the_screen:
        return arsenal.known(scene.fight, scene.table.screen, creature)
    return arsenal.shown(scene.fight, creature)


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
    arsenal.remember(scene.fight, scene.table.screen, by, strike.attack)
    blows = formulas_of(strike.attack, strike.edge) * strike.times
    ac = scene.table.screen.stats(target).ac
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
            adjust(scene.fight, scene.table.screen, target, -dice.total(harm))
            wounded = True
    if wounded:
        lines.append(say("💥 {}", states([target])))
    return join(lines)
