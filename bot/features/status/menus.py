"""The menu behind the GM's button."""

from bot.engine import catalog
from bot.engine.cards import choices, waiting
from bot.engine.catalog import Asked
from bot.engine.page import Page, Pick, Subject
from bot.engine.scene import Scene
from bot.engine.then import Open, Run
from bot.engine.timers import clocks
from bot.engine.who import gms
from bot.features.status import commands
from bot.text.spans import join, phrase, say
from fsm import runner
from fsm.chart import Phase, Trigger
from rules.creatures import Creature, Life, Side


@catalog.page("gm", gm_only=True, asked=Asked.NEVER)
def home(scene: Scene, subject: Subject) -> Page:
    lines = [say("🎩 What next?"), *([gms.who_runs_it(scene)] if subject.text else [])]
    return Page(join(lines), _tools(scene))


@catalog.page("status", gm_only=True, asked=Asked.NEVER)
def status(scene: Scene, _: Subject) -> Page:
    """In private: the card and the secrets, with the card's buttons and the GM's."""
    assert scene.behind_the_screen
    view = waiting.public(scene.table, clocks.awaited(scene.table))
    moves = [
        Pick(choice.label, choice.intent(), timely=True, style=choice.style)
        for row in choices.offered(view)
        for choice in row
        if choice.label and not choice.tucked and choice.name not in ("gm", "join", "more")
    ]
    if _has_a_secret_attack(scene, view.up) and all(p.intent != Run("hit") for p in moves):
        moves.insert(0, Pick(phrase("🎯 Attack"), Run("hit")))
    return Page(commands.with_secrets(scene), [*moves[:12], *_tools(scene)], lasting=True)


@catalog.page("more", gm_only=True, asked=Asked.NEVER)
def more(scene: Scene, _: Subject) -> Page:
    fight, clock = scene.fight, scene.table.clock
    lives = {c.life for c in fight.present()}
    may_be_hidden = not scene.input.private or scene.table.screen.lurking()
    paused = clock.paused and not clock.dozing
    rows = (
        (True, Pick(phrase("⚙️ Settings"), Open("settings"))),
        (not paused, Pick(phrase("⏸ Pause"), Run("pause"))),
        (paused, Pick(phrase("▶ Resume"), Run("resume"))),
        (True, Pick(phrase("💚 Heal"), Open("heal"))),
        (fight.effects, Pick(phrase("⌛ Clear effect"), Open("clear"))),
        (True, Pick(phrase("🔢 Counter"), Open("count"))),
        (fight.standing(Side.FOES), Pick(phrase("📋 Foes run themselves"), Open("orders"))),
        (True, Pick(phrase("🩸 Dying"), Open("down"))),
        (Life.DYING in lives, Pick(phrase("🩹 Stable"), Open("stable"))),
        (lives - {Life.WELL}, Pick(phrase("✨ Revive"), Open("revive"))),
        (True, Pick(phrase("🚪 Remove"), Open("remove"))),
        (True, Pick(phrase("🤝 Ally"), Open("ally"))),
        (may_be_hidden, Pick(phrase("🔓 Reveal"), Open("reveal"))),
        (runner.phase(fight) is Phase.SETUP, Pick(phrase("❗ Surprise"), Open("surprise"))),
        (runner.expects(fight, Trigger.FORCE), Pick(phrase("⏩ Act now"), Open("force"))),
        (True, Pick(phrase("🏁 End fight"), Open("end"), style="danger")),
    )
    return Page(say("🎩 What else?"), [pick for shown, pick in rows if shown], 2, back=Open("gm"))


def _tools(scene: Scene) -> list[Pick]:
    tools = [
        Pick(phrase("👹 Foe"), Open("foe")),
        Pick(phrase("👥 Minions"), Open("minions")),
    ]
    if runner.phase(scene.fight) is Phase.SETUP:
        tools += [
            Pick(phrase("📖 System"), Open("system")),
            Pick(phrase("⚡ Fast pace"), Run("set", "pace=fast")),
            Pick(phrase("🌐 Language"), Open("language")),
            Pick(phrase("✨ Effect"), Open("effect")),
        ]
    else:
        tools += [
            Pick(phrase("💥 Damage"), Open("damage")),
            Pick(phrase("✨ Effect"), Open("effect")),
            Pick(phrase("💀 Kill"), Open("kill")),
            Pick(phrase("⏭ Skip"), Open("skip")),
        ]
    return [*tools, Pick(phrase("⋯ More"), Open("more"))]


def _has_a_secret_attack(scene: Scene, up: list[Creature]) -> bool:
    """Any, for a foe who is up; or else a legendary one."""
    foes = {c: scene.table.screen.stats(c).attacks for c in scene.fight.standing(Side.FOES)}
    return any(foes.get(c) for c in up) or any(a.cost for own in foes.values() for a in own)
