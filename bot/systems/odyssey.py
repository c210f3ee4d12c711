"""Odyssey and its Shadowdark variant, in words."""

from bot.systems.base import Switch, Wording, foes
from bot.systems.parts import Key, Tip
from bot.text import phrases
from bot.text.spans import N_, Text, fit, join, phrase, say
from bot.views import news, roster
from bot.views.public import Public
from fsm import runner
from fsm.chart import Phase, Trigger
from fsm.charts.odyssey import LUCK
from rules.creatures import Creature, Luck, Side
from rules.dice import Roll
from rules.fight import Fight
from rules.systems import odyssey as rules

USUAL_DCS = (10, 15, 20)
_SEIZE = Tip("seize", N_("💡 Seize: make the roll, and you act before the foes."))


@news.of.register
def _checked(event: rules.Checked) -> news.Line:
    return news.rolled(_result(event.who[0].name, event.roll, event.seized))


@news.of.register
def _passed(event: rules.Passed) -> news.Line:
    return news.rolled(say("– {who}  passes", who=event.who.name))


def _result(name: str, roll: Roll, seized: bool) -> Text:
    if seized:
        return say("⚡ *{who}*  {roll}, *seized!*", who=name, roll=phrases.roll(roll, True))
    return say("✗ {}  {}", name, phrases.roll(roll, True))


class Odyssey(Wording):
    gist = N_("Roll to go first; then foes and party take turns")
    roll = "Seize"
    asks_for_rolls = N_("seize the initiative?")
    minions = N_("💡 Minions act four at a time, as one turn.")
    settings = {"dc": N_("what a seize check must reach, for this fight")}
    keys = {
        Trigger.ROLL: Key(N_("🎲 Seize"), "🎲", N_("seize")),
        Trigger.PASS: Key(N_("Pass"), "🙅", N_("pass"), seeded=False),
        LUCK: Key(N_("🍀 Luck"), "🍀", N_("reroll")),
    }
    refusals = {
        rules.Objection.HAS_PASSED: N_("{who} passed this round."),
        rules.Objection.CANNOT_SUCCEED: N_(
            "{who} cannot reach the DC, so there is no roll to make."
        ),
        rules.Objection.NOT_A_SEIZER: N_("{who} has no seized place to give up. {now}"),
        rules.Objection.NO_LUCK: N_(
            "{who} has no luck token. The GM grants one with `/luck give`."
        ),
        rules.Objection.NO_FAILED_CHECK: N_(
            "{who} has no failed check to reroll. `/luck next` keeps it for the next."
        ),
        rules.Objection.LUCK_STANDS: N_(
            "{who} already rerolled this check, and the new roll stands."
        ),
        rules.Objection.TOO_LATE_FOR_LUCK: N_(
            "The first turn has begun. `/luck next` keeps it for the next check."
        ),
    }

    def rules(self, fight: Fight) -> list[str]:
        check = (
            N_(
                "Every round, each PC may try to seize the initiative: "
                "d20 + Dexterity + proficiency against DC {dc}."
            )
            if rules.VARIANTS[fight.system].trained
            else N_(
                "Every round, each PC may try to seize the initiative: d20 + Dexterity against "
                "DC {dc}. A natural 20 always succeeds and a 1 always fails."
            )
        )
        return [
            phrase(check, dc=rules.dc(fight)),
            phrase("Those who seize it go first, in any order. It is their one turn, early."),
            phrase(
                "Then the GM picks a foe, one PC goes, and so on by turns. "
                "Minions act four at a time."
            ),
            phrase("When one side has no one left, the other finishes the round."),
            phrase("After “Odyssey Initiative”."),
        ]

    def odds(self, fight: Fight) -> list[Text]:
        dc, pcs = rules.dc(fight), rules.checkers(fight)
        others = [other for other in USUAL_DCS if other != dc]
        usual = " / ".join(map(str, others))
        lines = [say("*Chance to seize at DC {dc}* (and at {others})", dc=dc, others=usual)]
        for pc in pcs:
            now, *rest = (
                phrases.percent(rules.chance_to_seize(fight, pc, n)) for n in (dc, *others)
            )
            bonus = f"{phrases.signed(rules.modifier(fight, pc))} {phrases.edge(pc.edge)}".strip()
            lines.append(say("{} {}: *{}* ({})", pc.name, bonus, now, " / ".join(rest)))
        now, *rest = (phrases.percent(rules.chance_gm_opens(fight, n)) for n in (dc, *others))
        nobody = say(
            "Nobody seizes, and the GM opens: *{chance}* ({others})",
            chance=now,
            others=" / ".join(rest),
        )
        return [*lines, nobody]

    def tip(self, view: Public) -> Tip | None:
        return _SEIZE if view.phase is Phase.SEIZE else super().tip(view)

    def subtitle(self, fight: Fight) -> str:
        before_the_turns = runner.phase(fight) in (Phase.SETUP, Phase.SEIZE)
        return phrase("DC {dc}", dc=rules.dc(fight)) if before_the_turns else ""

    def setup(self, fight: Fight) -> list[Switch]:
        return [
            ("● " * (dc == rules.dc(fight)) + phrase("DC {dc}", dc=dc), "dc", str(dc))
            for dc in USUAL_DCS
        ]

    def preset(self, fight: Fight) -> roster.Badge:
        return lambda creature: ""

    def rolls(self, view: Public) -> list[Text]:
        lines = [_check(view.fight, pc) for pc in roster.alive(view.fight, Side.PARTY)]
        return fit(lines, roster.ROOM - 400) + foes(view)

    def order(self, view: Public) -> list[Text]:
        fight, checks = view.fight, view.fight.recall(rules.Checks)
        seized = checks.seized
        lines = roster.sides(view, (lambda c: " ⚡" * (c.id in seized)) if seized else None)
        if fight.current_round.turns:
            return lines
        checked = (*fight.current_round.rolls, *checks.passed)
        unchecked = [pc for pc in rules.checkers(fight) if pc.id not in checked]
        if hopeless := [pc for pc in unchecked if rules.needs(fight, pc) > 20]:
            who = phrases.names(hopeless, 3)
            lines.append(say("{who} cannot reach DC {dc}.", who=who, dc=rules.dc(fight)))
        return lines


class Shadowdark(Odyssey):
    gist = N_("Odyssey at DC 15, with natural 20s and 1s")


def _check(fight: Fight, pc: Creature) -> Text:
    name, needs = pc.name + roster.condition(pc), rules.needs(fight, pc)
    if pc.id in fight.recall(rules.Checks).passed:
        return say("– {who}  passes", who=name)
    if roll := fight.current_round.rolls.get(pc.id):
        return _result(name, roll, pc.id in fight.recall(rules.Checks).seized)
    if pc not in rules.checkers(fight):
        return say("– {who}  no check", who=name)
    if needs > 20:
        return say("– {who}  cannot reach DC {dc}", who=name, dc=rules.dc(fight))
    notes = [phrases.edge(pc.edge), phrase("luck ready") if pc.luck is Luck.PLEDGED else ""]
    needed = say("… {who}  needs {face} on the die", who=name, face=needs)
    return join([needed, *(say("{}", note) for note in notes if note)], ", ")
