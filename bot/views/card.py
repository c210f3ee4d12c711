"""The card: its first line says who is up, and the rest shows the fight."""

from bot.chat.text import Text, clip, join, moment, phrase, say
from bot.views import roster, words
from bot.views.public import Public
from bot.views.systems import wording
from fsm import runner
from fsm.chart import Phase
from rules import effects, rounds
from rules.creatures import Creature, Side
from rules.fight import Fight


def label(fight: Fight) -> str:
    if runner.phase(fight) is Phase.SETUP:
        return "setup"
    return f"round {fight.round}" if fight.round else "surprise"


def parts(view: Public) -> tuple[Text, Text]:
    """The head and the body. The latest news goes between them."""
    fight, phase = view.fight, runner.phase(view.fight)
    style = wording(fight)
    name = style.name if phase is Phase.SETUP or not fight.title else ""
    about = (fight.title, name, label(fight), style.subtitle(fight))
    head = join([_first_line(view), say("{}", " · ".join(filter(None, about)))])
    if phase is Phase.SETUP:
        body = _setup(view)
    elif phase is Phase.SEIZE:
        body = style.rolls(view)
    else:
        body = style.order(view) if fight.round else roster.sides(view)
    body += roster.dead(fight) + roster.effects(fight)
    if phase is not Phase.SETUP:
        body += [[], _clock(view)]
    return head, join(body)


def between_fights(view: Public) -> Text:
    party = roster.sheets(view, Side.PARTY) + roster.dead(view.fight)
    return join([say("No fight is running. /fight opens one."), *party])


def _first_line(view: Public) -> Text:
    fight, phase = view.fight, runner.phase(view.fight)
    if view.asking_to_end:
        return say("🏁 {}: *end the fight?*", view.crowd())
    if phase is Phase.SETUP:
        return say("📜 *A fight is brewing. Who is in?*")
    if phase is Phase.ROUND_END:
        return say("🔔 {}: *{}*", view.crowd(), _round_end(fight))
    if runner.wait(fight).is_for_a_chore:
        ask = wording(fight).ask(fight)
        return say("{} {}: *{}*", ask.icon, view.crowd(), phrase(ask.question))
    if actors := fight.actors():
        acting = f"{_burdened(fight, actors)} {words.verb(actors, 'is', 'are')} acting"
        return say("▶ {}: *{}*", view.crowd(), acting)
    turns = view.turns
    if len(turns) == 1:
        up = f"{_burdened(fight, turns[0])} {words.verb(turns[0], 'is', 'are')} up"
        return say("⚔️ {}: *{}*", view.crowd(), up)
    who = words.either([_burdened(fight, turn) for turn in turns[:4]] + [""] * len(turns[4:]), 4)
    crowd, who = view.crowd(" or "), clip(who, 220)
    if runner.wait(fight).gm_decides:
        return say("⚔️ {crowd}: *break the tie, {who}?*", crowd=crowd, who=who)
    return say("⚔️ {crowd}: *who goes, {who}?*", crowd=crowd, who=who)


def _burdened(fight: Fight, creatures: list[Creature]) -> str:
    borne = effects.borne_by(fight, creatures) if fight.effects else ()
    burden = words.listing(list(dict.fromkeys(effect.name for effect in borne)), most=3)
    return clip(words.names(creatures) + (f" ({burden})" if burden else ""), 220)


def _round_end(fight: Fight) -> str:
    if not rounds.a_side_is_down(fight):
        return f"open round {fight.round + 1}?"
    if not fight.standing():
        return "no one is standing. End the fight?"
    who = "no foe" if fight.standing(Side.PARTY) else "none of the party"
    return f"{who} is standing. End the fight, or go on?"


def _setup(view: Public) -> list[Text]:
    fight = view.fight
    badge = wording(fight).preset(fight)
    party, foes = roster.sheets(view, Side.PARTY, badge), roster.sheets(view, Side.FOES, badge)
    lines = [say("*Party*"), *party] if party else [say("*Party*: no one yet")]
    lines += [say("*Foes*"), *foes] if foes else [say("*Foes*: none yet")]
    if fight.surprise:
        lines.append(say("❗ The {} will strike first, by surprise.", fight.surprise))
    return [
        *lines,
        [],
        say("Players: /join Mira +3"),
        say("GM: /foe Ogre, /minions 9 Goblin, then /begin"),
    ]


def _clock(view: Public) -> Text:
    if view.paused:
        return say("⏸ Paused: no clock is running.")
    waiting = say("Waiting since {}", moment(view.since))
    return say("{}\n⏰ Deadline {}", waiting, moment(view.deadline)) if view.deadline else waiting
