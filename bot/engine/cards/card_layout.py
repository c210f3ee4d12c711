"""The card: its first line says who is up, and the rest shows the fight."""

from bot.engine.cards import hooks
from bot.systems import wording
from bot.systems.base import Wording
from bot.text import phrases, terms
from bot.text.spans import Text, clip, folded, join, phrase, plain, relative, say, say_n
from bot.views import roster
from bot.views.public import Public
from fsm import runner
from fsm.chart import Phase
from fsm.frame import OPENING_ROLLS
from rules import dying, effects, rounds
from rules.creatures import Creature, Life, Side
from rules.fight import Fight

# What a phone shows on a line, and how many of its lines of roster are shown unfolded.
WIDTH, UNFOLDED = 36, 8


def label(fight: Fight) -> str:
    if runner.phase(fight) is Phase.SETUP:
        return phrase("setup")
    return phrase("round {n}", n=fight.round) if fight.round else phrase("surprise")


def parts(view: Public, tip: Text | None = None) -> tuple[Text, Text]:
    """The head and the body. The latest news goes between them."""
    fight, style = view.fight, wording(view.fight)
    if view.phase is Phase.SETUP:
        about = filter(None, (fight.title, style.name, label(fight), style.subtitle(fight)))
        head = [say("📜 *A fight is brewing. Who is in?*"), say("{}", " · ".join(about))]
        return join(head), join(_setup(view))
    head = [_first_line(view), *_next_step(view), _about(view, style)]
    if view.is_won:
        head.insert(0, _victory(view))
    body = [_roster(view, style)]
    if view.paused:
        body.append(say("⏸ Paused: no clock is running."))
    elif view.since is not None and not view.deadline:
        body.append(say("Waiting since {when}", when=relative(view.since)))
    return join(head), join([*body, tip] if tip else body)


def between_fights(view: Public) -> Text:
    party = roster.sheets(view, Side.PARTY) + roster.dead(view.fight.creatures)
    return join([say("No fight is running. /fight opens one."), *party])


def _roster(view: Public, style: Wording) -> Text:
    fight = view.fight
    if view.wait.name == OPENING_ROLLS:
        lines = style.rolls(view)
    else:
        lines = style.order(view) if fight.round else roster.sides(view)
    # A turn is no time to count the slain.
    lines += roster.dead(view.party if view.up and not view.in_full else fight.creatures)
    for more in hooks.CARD_LINES:
        lines += more(view)
    listed = join(lines)
    height = sum([-(-len(line) // WIDTH) for line in plain(listed).split("\n")])
    return folded(listed) if height > UNFOLDED else listed


def _about(view: Public, style: Wording) -> Text:
    """Which fight and round it is. A deadline takes the title's place."""
    fight, subtitle = view.fight, style.subtitle(view.fight)
    where = f"{label(fight)} · {subtitle}" if subtitle else label(fight)
    if view.deadline and not view.paused:
        return say("{} · {}", say("⏰ Deadline {when}", when=relative(view.deadline)), where)
    title = clip(fight.title or style.name, max(12, WIDTH - len(where) - 3))
    return say("{}", f"{title} · {where}")


def _victory(view: Public) -> Text:
    gms = phrases.crowd([view.person(gm, pinged=True) for gm in view.hailed]) or say("GM")
    return say("🏁 {}: *{}*", gms, phrase("no foe is standing. End the fight?"))


def _next_step(view: Public) -> list[Text]:
    """Every other wait asks for what it wants in the first line."""
    if view.up and view.up[0].life is Life.DYING and _can_only_roll(view):
        return [say("Dying: tap 🎲, or /done, to roll")]
    if view.are_side_by_side:
        return [say("All at once: post, then ✅ or /done")]
    if view.acting or (view.up and len(view.turns) == 1):
        return [say("Post your move, then ✅ or /done")]
    return []


def _can_only_roll(view: Public) -> bool:
    return all(dying.is_helpless(view.fight, c) for c in view.up)


def _first_line(view: Public) -> Text:
    fight = view.fight
    if view.phase is Phase.ROUND_END:
        return say("🔔 {}: *{}*", view.crowd(), _round_end(fight))
    if not view.up and view.wait.is_for_a_chore:
        ask = wording(fight).ask(fight)
        return say("{} {}: *{}*", ask.icon, view.crowd(), phrase(ask.question))
    if view.acting and len(view.acting) == len(view.up):
        return _whose_turn(view, view.acting, is_claimed=True)
    if view.are_side_by_side:
        return _whose_turn(view, view.up)
    return _whose_turn(view, view.turns[0]) if len(view.turns) == 1 else _who_goes(view)


def _whose_turn(view: Public, creatures: list[Creature], is_claimed: bool = False) -> Text:
    crowd, n, who = view.crowd(), len(creatures), _burdened(view.fight, creatures)
    if _has_a_namesake(view, creatures):
        if n > 1:
            return say("⚔️ {crowd}: *your turns*", crowd=crowd)
        named = [*crowd, *say("{}", who.removeprefix(creatures[0].name))]
        if is_claimed:
            return say("▶ {who} *is acting*", who=named)
        return say("⚔️ {who} *is up*", who=named)
    if is_claimed:
        return say_n(
            "▶ {crowd}: *{who} is acting*", "▶ {crowd}: *{who} are acting*", n, crowd=crowd, who=who
        )
    return say_n("⚔️ {crowd}: *{who} is up*", "⚔️ {crowd}: *{who} are up*", n, crowd=crowd, who=who)


def _who_goes(view: Public) -> Text:
    crowd, turns = view.crowd(" " + phrase("or") + " "), view.turns
    if _has_a_namesake(view, view.up):
        return say("⚔️ {crowd}: *who goes?*", crowd=crowd)
    few = [_burdened(view.fight, turn) for turn in turns[:4]]
    who = clip(phrases.either(few + [""] * len(turns[4:]), 4), 220)
    if view.wait.gm_decides:
        return say("⚔️ {crowd}: *break the tie, {who}?*", crowd=crowd, who=who)
    return say("⚔️ {crowd}: *who goes, {who}?*", crowd=crowd, who=who)


def _has_a_namesake(view: Public, creatures: list[Creature]) -> bool:
    """Whether one of them goes by the name of its player, whom the line has just named."""
    return any(
        f"{view.name_of(c.owner)} ".casefold().startswith(f"{c.name} ".casefold())
        for c in creatures
        if c.owner and c.owner in view.awaited
    )


def _burdened(fight: Fight, creatures: list[Creature]) -> str:
    """Bearers come first, so that no bracket can be read as being about the whole list."""
    if not fight.effects:
        return clip(phrases.names(creatures), 220)
    borne: dict[int, list[str]] = {}
    for effect in effects.borne_by(fight, creatures):
        borne.setdefault(effect.bearer, []).append(terms.name(effect.name))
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
    lines += roster.dead(fight.creatures)
    lines += [line for more in hooks.CARD_LINES for line in more(view)]
    if fight.surprise is Side.PARTY:
        lines.append(say("❗ The party will strike first, by surprise."))
    elif fight.surprise:
        lines.append(say("❗ The foes will strike first, by surprise."))
    return [*lines, [], say("Players: tap 🙋 to join."), say("GM: tap 🎩 to add foes, then ⚔️.")]
