"""Opening, setting up and ending a fight."""

from hashlib import blake2b

from bot.chat.text import Refusal, clip, say
from bot.parsing import settings
from bot.parsing.words import did_you_mean, fold, tidy
from bot.table import clocks
from bot.table.scene import ROUNDS_TIMED, Scene
from bot.views import guide, words
from fsm import options, runner
from fsm.chart import Phase, Trigger
from fsm.charts import CHARTS
from rules import limits
from rules.creatures import Side
from rules.system import ROLLS, ROUNDS


def fight(scene: Scene, text: str) -> None:
    table = scene.table
    if runner.phase(scene.fight) is not Phase.OVER:
        raise Refusal(
            "A fight is already open. /status shows it, /set changes it and /end ends it."
        )
    changes, title = settings.read(text, strict=False)
    if len(title) > limits.TITLE:
        raise Refusal("A title has at most {} characters.", limits.TITLE)
    if not table.gms:
        table.gms[scene.user] = table.serial + 1
    _change(scene, changes)
    scene.fight.title = title
    new_dice(scene)
    table.game.began, table.game.round_began, table.game.round_lengths = 0, 0, []
    scene.fire(Trigger.OPEN)
    scene.tell(say("📜 {} opens {}.", table.name_of(scene.user), title or "a fight"), live=False)


def new_dice(scene: Scene) -> None:
    """And a clear table: no secret or pause outlives its fight."""
    table = scene.table
    table.fights += 1
    scene.fight.seed = blake2b(
        f"{scene.entropy} {table.fights}".encode(), digest_size=16
    ).hexdigest()
    table.game.thrown, table.used_up, table.rollers, scene.fight.dice_names = {}, {}, {}, {}
    table.screen.clear()
    table.clock.paused = table.clock.dozing = False


def begin(scene: Scene, text: str) -> None:
    if runner.phase(scene.fight) is not Phase.SETUP:
        raise Refusal("The fight has already begun. /status shows it.")
    scene.table.game.began = scene.now
    scene.tell(say("⚔️ The fight begins."), live=False)
    scene.fire(Trigger.BEGIN)


def surprise(scene: Scene, text: str) -> None:
    if runner.phase(scene.fight) is not Phase.SETUP:
        raise Refusal("Surprise is settled in setup. Now, /force lets someone act at once.")
    typed = fold(tidy(text)).removeprefix("the ")
    sides = {"party": Side.PARTY, "foes": Side.FOES, "foe": Side.FOES, "off": None, "none": None}
    if typed not in sides:
        raise Refusal("Who strikes first? Say /surprise party, /surprise foes or /surprise off.")
    side = scene.fight.surprise = sides[typed]
    news = say("❗ The {} will strike first.", side) if side else say("No one is surprised.")
    scene.tell(news, live=False)


def end(scene: Scene, text: str) -> None:
    game = scene.table.game
    typed = fold(tidy(text.partition("\n")[0]))
    if typed not in ("", "yes", "no", "fight", "the fight"):
        raise Refusal("/end ends the whole fight and takes nothing after it. /done ends a turn.")
    if typed == "no" or (scene.tapped and not typed):
        scene.opens = "" if typed else "end"
        return
    scene.fire(Trigger.END)
    if game.began:
        lengths = ", ".join(map(words.duration, game.round_lengths))
        rounds = f" Rounds: {'… ' * (len(game.round_lengths) == ROUNDS_TIMED)}{lengths}."
        took = words.duration(scene.now - game.began)
        scene.tell(say("⏱ It took {}.{}", took, rounds if lengths else ""))
    scene.tell(say("The party stays for the next /fight. /undo brings this one back."), quiet=True)
    scene.table.screen.clear()
    scene.table.clock.paused = scene.table.clock.dozing = False
    staying = {c.id for c in scene.fight.creatures}
    game.returns = {who: at for who, at in game.returns.items() if who in staying}


def set_(scene: Scene, text: str) -> None:
    changes, rest = settings.read(text, strict=True)
    if rest:
        name = fold(rest.partition(" ")[0])
        if name in guide.SETTINGS:
            raise Refusal("Give {} a value ({}), as in /set {}=…", name, guide.SETTINGS[name], name)
        hint = did_you_mean(name, (*settings.NAMES, *CHARTS))
        raise Refusal("There is no setting “{}”.{} /set lists them.", clip(rest, 30), hint)
    if not changes:
        scene.reply(guide.settings(current(scene)))
        return
    waiting = _change(scene, changes)
    playing = CHARTS[scene.fight.pending.get("system", scene.fight.system)].system
    heeded = {"system", ROLLS.name, ROUNDS.name, *(option.name for option in playing.options)}
    told = []
    for name, value in changes.items():
        idle = name in options.OPTIONS and name not in heeded
        note = (
            f" ({playing.name} ignores it)" if idle else " from the next round" * (name in waiting)
        )
        told.append(f"{name}={_shown(name, value)}{note}")
    in_setup = runner.phase(scene.fight) is Phase.SETUP
    on_the_card = in_setup and scene.tapped
    scene.tell(say("⚙️ {}", ", ".join(told)), live=not on_the_card, kept=not on_the_card)


def _change(scene: Scene, changes: dict[str, str]) -> list[str]:
    table = scene.table
    for name, value in changes.items():
        if name in settings.SWITCHES:
            setattr(table.game.settings, name, value == "on")
        elif name in settings.TIMERS:
            setattr(table.game.settings, name, int(value))
            # Or a short deadline would skip someone the moment that it is set.
            clocks.restart(table, scene.now)
    if table.card and table.card.pinned != table.game.settings.pin:
        scene.repost = True
    return options.change(scene.fight, {k: v for k, v in changes.items() if k in options.OPTIONS})


def current(scene: Scene) -> dict[str, str]:
    fight, own = scene.fight, scene.table.game.settings
    values = {"system": fight.system}
    for option in (*runner.system(fight).options, ROLLS, ROUNDS):
        values[option.name] = option.of(fight)
    for name, value in fight.pending.items():
        if values.get(name, value) != value:
            values[name] += f" (next round: {value})"
    values |= {name: "on" if getattr(own, name) else "off" for name in settings.SWITCHES}
    return values | {name: _shown(name, str(getattr(own, name))) for name in settings.TIMERS}


def _shown(name: str, value: str) -> str:
    if name not in settings.TIMERS:
        return value
    return words.duration(int(value), parts=4).replace(" ", "") if int(value) else "off"
