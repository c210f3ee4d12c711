"""The card: its first line says who is up, and the rest shows the fight."""

from bot.systems import wording
from bot.text import phrases
from bot.text.spans import Text, clip, folded, join, phrase, plain, relative, say, say_n
from bot.views import roster
from bot.views.public import Public
from fsm import runner
from fsm.chart import Phase
from fsm.frame import OPENING_ROLLS
from rules import effects, rounds
from rules.creatures import Creature, Side
from rules.fight import Fight

# What a phone shows at once, in characters and lines; and how much roster is shown unfolded.
WIDTH, HEIGHT = 36, 12
UNFOLDED = 8


def label(fight: Fight) -> str:
    if runner.phase(fight) is Phase.SETUP:
        return phrase("setup")
    return phrase("round {n}", n=fight.round) if fight.round else phrase("surprise")


def parts(view: Public) -> tuple[Text, Text]:
    """The head and the body. The latest news goes between them."""
    fight, phase = view.fight, runner.phase(view.fight)
    style = wording(fight)
    head = join([_first_line(view), *_next_step(view), say("{}", _about(fight))])
    if phase is Phase.SETUP:
        return head, join(_setup(view))
    if runner.wait(fight).name == OPENING_ROLLS:
        body = style.rolls(view)
    else:
        body = style.order(view) if fight.round else roster.sides(view)
    body += roster.dead(fight) + roster.effects(fight)
    listed = join(body)
    if _height(listed) > UNFOLDED:
        return head, join([folded(listed), _clock(view)])
    is_full = view.up and _height(head) + _height(listed) >= HEIGHT
    # How long it has waited is the one line that a turn's card can do without.
    if is_full and not (view.deadline or view.paused):
        return head, listed
    return head, join([listed, _clock(view)])


def _height(text: Text) -> int:
    return sum(-(-len(line) // WIDTH) for line in plain(text).split("\n"))


def between_fights(view: Public) -> Text:
    party = roster.sheets(view, Side.PARTY) + roster.dead(view.fight)
    return join([say("No fight is running. /fight opens one."), *party])


def _about(fight: Fight) -> str:
    style = wording(fight)
    if runner.phase(fight) is Phase.SETUP:
        about = [fight.title, style.name, label(fight), style.subtitle(fight)]
        return " · ".join(filter(None, about))
    where = " · ".join(filter(None, (label(fight), style.subtitle(fight))))
    return f"{clip(fight.title or style.name, max(12, WIDTH - len(where) - 3))} · {where}"


def _next_step(view: Public) -> list[Text]:
    """For a turn. Every other wait asks for what it wants in the first line."""
    if not view.up:
        return []
    if view.are_side_by_side:
        return [say("All at once: post, then ✅ or /done")]
    if view.fight.actors() or len(view.turns) == 1:
        return [say("Post your move, then ✅ or /done")]
    return [say("Take the turn with ✋ or /go")]


def _first_line(view: Public) -> Text:
    fight, phase = view.fight, runner.phase(view.fight)
    if phase is Phase.SETUP:
        return say("📜 *A fight is brewing. Who is in?*")
    if phase is Phase.ROUND_END:
        return say("🔔 {}: *{}*", view.crowd(), _round_end(fight))
    if runner.wait(fight).is_for_a_chore:
        ask = wording(fight).ask(fight)
        return say("{} {}: *{}*", ask.icon, view.crowd(), phrase(ask.question))
    if (actors := fight.actors()) and len(actors) == len(view.up):
        return say_n(
            "▶ {crowd}: *{who} is acting*",
            "▶ {crowd}: *{who} are acting*",
            len(actors),
            crowd=view.crowd(),
            who=_burdened(fight, actors),
        )
    turns = [view.up] if view.are_side_by_side else view.turns
    if len(turns) == 1:
        return say_n(
            "⚔️ {crowd}: *{who} is up*",
            "⚔️ {crowd}: *{who} are up*",
            len(turns[0]),
            crowd=view.crowd(),
            who=_burdened(fight, turns[0]),
        )
    who = phrases.either([_burdened(fight, turn) for turn in turns[:4]] + [""] * len(turns[4:]), 4)
    crowd, who = view.crowd(f" {phrase('or')} "), clip(who, 220)
    if runner.wait(fight).gm_decides:
        return say("⚔️ {crowd}: *break the tie, {who}?*", crowd=crowd, who=who)
    return say("⚔️ {crowd}: *who goes, {who}?*", crowd=crowd, who=who)


def _burdened(fight: Fight, creatures: list[Creature]) -> str:
    """Bearers come first, so that no bracket can be read as being about the whole list."""
    borne: dict[int, list[str]] = {}
    for effect in effects.borne_by(fight, creatures) if fight.effects else ():
        borne.setdefault(effect.bearer, []).append(effect.name)
    alike: dict[tuple[str, str], list[Creature]] = {}
    for c in sorted(creatures, key=lambda c: c.id not in borne):
        burden = f" ({phrases.listing(borne[c.id], most=3)})" if c.id in borne else ""
        alike.setdefault((c.kind, burden), []).append(c)
    return clip(
        phrases.listing([phrases.kin(kin) + burden for (_, burden), kin in alike.items()]), 220
    )


def _round_end(fight: Fight) -> str:
    if not rounds.a_side_is_down(fight):
        return phrase("open round {n}?", n=fight.round + 1)
    if not fight.standing():
        return phrase("no one is standing. End the fight?")
    if fight.standing(Side.PARTY):
        return phrase("no foe is standing. End the fight, or go on?")
    return phrase("none of the party is standing. End the fight, or go on?")


def _setup(view: Public) -> list[Text]:
    fight = view.fight
    badge = wording(fight).preset(fight)
    party, foes = roster.sheets(view, Side.PARTY, badge), roster.sheets(view, Side.FOES, badge)
    lines = [say("*Party*"), *party] if party else [say("*Party*: no one yet")]
    lines += [say("*Foes*"), *foes] if foes else [say("*Foes*: none yet")]
    lines += roster.dead(fight) + roster.effects(fight)
    if fight.surprise is Side.PARTY:
        lines.append(say("❗ The party will strike first, by surprise."))
    elif fight.surprise:
        lines.append(say("❗ The foes will strike first, by surprise."))
    return [*lines, [], say("Players: tap 🙋 to join."), say("GM: tap 🎩 to add foes, then ⚔️.")]


def _clock(view: Public) -> Text:
    if view.paused:
        return say("⏸ Paused: no clock is running.")
    if view.deadline:
        return say("⏰ Deadline {when}", when=relative(view.deadline))
    return say("Waiting since {when}", when=relative(view.since))
