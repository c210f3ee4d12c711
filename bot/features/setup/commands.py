"""Opening, setting up and ending a fight."""

import re

from bot.engine import catalog, languages
from bot.engine.catalog import LaterLines, Theme, Trait, Where
from bot.engine.menus.open_menus import Unsure
from bot.engine.play import machine
from bot.engine.play.machine import ROUNDS_TIMED
from bot.engine.play.opening import new_dice
from bot.engine.scene import Scene
from bot.engine.then import Open, Suggest, Then
from bot.engine.timers import clocks
from bot.features.setup import menus, wording
from bot.text import language, phrases, settings, zones
from bot.text.keywords import Word
from bot.text.spans import N_, Refusal, clip, command, phrase, say, unmarked
from bot.text.tokens import did_you_mean, fold, tidy
from bot.text.vocabulary import means, pattern
from bot.views.rights import By
from fsm import options, runner
from fsm.chart import Phase, Trigger
from fsm.charts import CHARTS
from rules import limits
from rules.creatures import Side
from rules.dying import DYING, GM, SAVES
from rules.system import ROLLS, ROUNDS, TOGETHER, System

_SURPRISES = {
    Side.PARTY: N_("❗ The party will strike first."),
    Side.FOES: N_("❗ The foes will strike first."),
    None: N_("No one is surprised."),
}


@catalog.command(
    "fight [system] [setting=value…] [title]",
    "Open a fight",
    "The party is already in it. Whoever opens a table’s first fight is its GM. Example: `/fight "
    "shadowdark dc=10 Crypt of Ash`",
    by=By.FIRST_COMER,
    listed=(Theme.FIRST, 10),
    later_lines=LaterLines.DOUBTED,
    for_a_habit=N_("Here /fight opens a fight."),
)
def fight(scene: Scene, text: str) -> None:
    table = scene.table
    if runner.phase(scene.fight) is not Phase.OVER:
        raise Refusal(
            "A fight is already open. /status shows it, /set changes it and /end ends it."
        )
    changes, title = settings.read(text, strict=False)
    if len(title) > limits.TITLE:
        raise Refusal("A title has at most {most} characters.", most=limits.TITLE)
    if not table.gms:
        table.gms[scene.user] = table.serial + 1
    _change(scene, changes)
    scene.fight.title = title = unmarked(title)
    new_dice(scene)
    table.game.began, table.game.round_began, table.game.round_lengths = 0, 0, []
    machine.fire(scene, Trigger.OPEN)
    who = table.name_of(scene.user)
    opens = say("📜 {who} opens {title}.", who=who, title=title)
    scene.tell(opens if title else say("📜 {who} opens a fight.", who=who), live=False)
    if idle := [name for name in changes if _is_ignored(scene, name)]:
        scene.tell(say("⚙️ {}", ", ".join(_told(scene, name, changes[name]) for name in idle)))


@catalog.command(
    "begin [yes]",
    "Start round 1",
    "With no foes, it asks first.",
    by=By.GM,
    where=Where.IN_A_FIGHT,
    listed=(Theme.FIRST, 50),
)
def begin(scene: Scene, text: str) -> Then:
    fight = scene.fight
    if runner.phase(fight) is not Phase.SETUP:
        raise Refusal("The fight has already begun. /status shows it.")
    if (typed := fold(tidy(text.partition("\n")[0]))) and not means(typed, Word.YES):
        raise Refusal(
            "{command} takes nothing after it, so not “{typed}”.",
            command=command("begin"),
            typed=clip(tidy(text), 30),
        )
    # The group is asked whether or not any are hidden.
    foes = fight.present(Side.FOES) or (scene.behind_the_screen and scene.table.screen.lurking())
    if not (foes or typed) and runner.allows(fight, Trigger.BEGIN):
        if scene.tapped:
            return Open("begin")
        question = menus.begin_anyway()
        raise Unsure(question.text, *question.picks)
    scene.table.game.began = scene.now
    for line in wording.line_up(fight):
        scene.tell(line, live=False, closes=True, quiet=True)
    scene.tell(say("⚔️ The fight begins."), live=False)
    machine.fire(scene, Trigger.BEGIN)
    return None


@catalog.command(
    "surprise party|foes|off",
    "In setup: that side takes a turn each before round 1",
    by=By.GM,
    where=Where.IN_A_FIGHT,
    listed=(Theme.TOOLS, 100),
)
def surprise(scene: Scene, text: str) -> None:
    if runner.phase(scene.fight) is not Phase.SETUP:
        raise Refusal("Surprise is settled in setup. Now, /force lets someone act at once.")
    typed = re.sub(rf"^{pattern(Word.THE)} ", "", fold(tidy(text)))
    sides = {Word.PARTY: Side.PARTY, Word.FOES: Side.FOES, Word.OFF: None, Word.NO: None}
    word = Word.FOES if typed == "foe" else next((w for w in sides if means(typed, w)), None)
    if word is None:
        raise Refusal(
            "Who strikes first? Say `/surprise party`, `/surprise foes` or `/surprise off`."
        )
    side = scene.fight.surprise = sides[word]
    scene.tell(say(_SURPRISES[side]), live=False)


@catalog.command(
    "end [yes|no]",
    "End the fight, with a summary",
    "Typed, it works at once. Its button asks first.",
    by=By.GM,
    where=Where.IN_A_FIGHT,
    listed=(Theme.CORE, 160),
    traits=Trait.DRASTIC,
)
def end(scene: Scene, text: str) -> Then:
    game = scene.table.game
    typed = fold(tidy(text.partition("\n")[0]))
    if typed not in ("", "fight", "the fight") and not means(typed, Word.YES, Word.NO):
        raise Refusal("/end ends the whole fight and takes nothing after it. /done ends a turn.")
    if means(typed, Word.NO) or (scene.tapped and not typed):
        return None if typed else Open("end")
    machine.fire(scene, Trigger.END)
    if game.began:
        lengths = ", ".join(map(phrases.duration, game.round_lengths))
        lengths = "… " * (len(game.round_lengths) == ROUNDS_TIMED) + lengths
        took = phrases.duration(scene.now - game.began)
        if lengths:
            scene.tell(say("⏱ It took {time}. Rounds: {lengths}.", time=took, lengths=lengths))
        else:
            scene.tell(say("⏱ It took {time}.", time=took))
    scene.tell(say("The party stays for the next /fight. /undo brings this one back."), quiet=True)
    scene.table.screen = scene.table.screen.between_fights({c.id for c in scene.fight.creatures})
    scene.table.clock.paused = scene.table.clock.dozing = False
    staying = {c.id for c in scene.fight.creatures}
    game.returns = {who: at for who, at in game.returns.items() if who in staying}
    return None


@catalog.command(
    "set [setting=value…]",
    "Show or change settings",
    "What the round in play cannot take waits for the next.",
    by=By.GM,
    listed=(Theme.CORE, 140),
)
def set_(scene: Scene, text: str) -> Then:
    changes, rest = settings.read(text, strict=True)
    if rest:
        name = fold(rest.partition(" ")[0])
        if name in wording.SETTINGS:
            raise Refusal(
                "Give {name} a value ({meaning}), as in `/set {name}=…`",
                name=name,
                meaning=say(wording.SETTINGS[name]),
            )
        hint = did_you_mean(name, (*settings.NAMES, *CHARTS))
        raise Refusal(
            "There is no setting “{name}”.{hint} /set lists them.", name=clip(rest, 30), hint=hint
        )
    if not changes:
        scene.reply(wording.settings(current(scene)))
        return Suggest("offer_settings")
    waiting = _change(scene, changes)
    told = [_told(scene, name, value, name in waiting) for name, value in changes.items()]
    in_setup = runner.phase(scene.fight) is Phase.SETUP
    on_the_card = in_setup and scene.tapped
    scene.tell(say("⚙️ {}", ", ".join(told)), live=not on_the_card, kept=not in_setup)
    return None


def _coming_system(scene: Scene) -> System:
    return CHARTS[scene.fight.pending.get("system", scene.fight.system)].system


def _is_ignored(scene: Scene, name: str) -> bool:
    """Whether it is an option of other systems only."""
    owners = [c.system for c in CHARTS.values() if any(o.name == name for o in c.system.options)]
    return bool(owners) and _coming_system(scene) not in owners


def _told(scene: Scene, name: str, value: str, waits: bool = False) -> str:
    setting = f"{name}={_shown(name, value)}"
    if _is_ignored(scene, name):
        system = _coming_system(scene).name
        return phrase("{setting} ({system} ignores it)", setting=setting, system=system)
    return phrase("{setting} from the next round", setting=setting) if waits else setting


def _way_of_dying(scene: Scene, system: str) -> str:
    """A system's own comes with it, and goes with it. Any other choice stays with the table."""
    left, now = _coming_system(scene), DYING.of(scene.fight)
    came_with_it = now == (left.dying or (SAVES if left.name == "classic" else ""))
    return CHARTS[system].system.dying or (GM if came_with_it and system != left.name else now)


def _change(scene: Scene, changes: dict[str, str]) -> list[str]:
    table = scene.table
    if "system" in changes and DYING.name not in changes:
        way = _way_of_dying(scene, changes["system"])
        changes |= {DYING.name: way} if way != DYING.of(scene.fight) else {}
    for name, value in changes.items():
        if name in settings.SWITCHES:
            setattr(table.game.settings, name, value == "on")
        elif name in settings.WORDS:
            setattr(table.game.settings, name, value)
            languages.take_up(table, scene.input)
        elif name in settings.TIMERS:
            setattr(table.game.settings, name, int(value))
            # Or a short deadline would skip someone the moment that it is set.
            clocks.restart(table, scene.now)
    return options.change(scene.fight, {k: v for k, v in changes.items() if k in options.OPTIONS})


def current(scene: Scene) -> dict[str, str]:
    fight, own = scene.fight, scene.table.game.settings
    values = {"system": fight.system}
    for option in (*runner.system(fight).options, ROLLS, ROUNDS, TOGETHER, DYING):
        values[option.name] = option.of(fight)
    for name, value in fight.pending.items():
        if values.get(name, value) != value:
            values[name] = phrase("{now} (next round: {then})", now=values[name], then=value)
    values |= {name: "on" if getattr(own, name) else "off" for name in settings.SWITCHES}
    values |= {
        "language": language.current(),
        "timezone": _shown("timezone", own.timezone) or "UTC",
    }
    # A change that waits for the next round counts, or the menu could never take it back.
    is_fast = settings.PACES["fast"].items() <= (values | fight.pending).items()
    values = {"system": "", settings.PACE: "fast" if is_fast else "written"} | values
    return values | {name: _shown(name, str(getattr(own, name))) for name in settings.TIMERS}


def _shown(name: str, value: str) -> str:
    """As it would be typed, which is the same in every language."""
    if name not in settings.TIMERS:
        return zones.shown(value) if name == "timezone" else value
    with language.speaking(language.ENGLISH):
        return phrases.duration(int(value), parts=4).replace(" ", "") if int(value) else "off"
