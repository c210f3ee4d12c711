"""The menu behind the GM's button."""

from bot.engine import catalog, gms
from bot.engine.cards import choices, waiting
from bot.engine.menus.page import Page, Pick
from bot.engine.scene import Scene
from bot.engine.timers import clocks
from bot.features.status import commands
from bot.text.spans import join, phrase, say
from fsm import runner
from fsm.chart import Phase, Trigger
from rules.creatures import Life


@catalog.page("gm", gm_only=True)
def home(scene: Scene, typed: str) -> Page:
    lines = [say("🎩 What next?"), *([gms.who_runs_it(scene)] if typed else [])]
    return Page(join(lines), _tools(scene))


@catalog.page("status", gm_only=True)
def status(scene: Scene, _: str) -> Page:
    """In private: the card and the secrets, with the card's buttons and the GM's."""
    assert scene.behind_the_screen
    view = waiting.public(scene.table, clocks.awaited(scene.table))
    moves = [
        Pick(choice.label, f"/{choice.command}", timely=True, style=choice.style)
        for row in choices.offered(view)
        for choice in row
        if choice.label and not choice.tucked and choice.name not in ("gm", "join", "more")
    ]
    return Page(commands.with_secrets(scene), [*moves[:12], *_tools(scene)], lasting=True)


@catalog.page("more", gm_only=True)
def more(scene: Scene, _: str) -> Page:
    fight, clock = scene.fight, scene.table.clock
    lives = {c.life for c in fight.present()}
    may_be_hidden = not scene.input.private or scene.table.screen.lurking()
    paused = clock.paused and not clock.dozing
    rows = (
        (True, Pick(phrase("⚙️ Settings"), "settings")),
        (not paused, Pick(phrase("⏸ Pause"), "/pause")),
        (paused, Pick(phrase("▶ Resume"), "/resume")),
        (True, Pick(phrase("💚 Heal"), "heal")),
        (fight.effects, Pick(phrase("⌛ Clear effect"), "clear")),
        (True, Pick(phrase("🔢 Counter"), "count")),
        (True, Pick(phrase("🩸 Dying"), "down")),
        (Life.DYING in lives, Pick(phrase("🩹 Stable"), "stable")),
        (lives - {Life.WELL}, Pick(phrase("✨ Revive"), "revive")),
        (True, Pick(phrase("🚪 Remove"), "remove")),
        (True, Pick(phrase("🤝 Ally"), "ally")),
        (may_be_hidden, Pick(phrase("🔓 Reveal"), "reveal")),
        (runner.phase(fight) is Phase.SETUP, Pick(phrase("❗ Surprise"), "surprise")),
        (runner.expects(fight, Trigger.FORCE), Pick(phrase("⏩ Act now"), "force")),
        (True, Pick(phrase("🏁 End fight"), "end", style="danger")),
    )
    return Page(say("🎩 What else?"), [pick for shown, pick in rows if shown], 2, back="gm")


def _tools(scene: Scene) -> list[Pick]:
    tools = [
        Pick(phrase("👹 Foe"), "foe"),
        Pick(phrase("👥 Minions"), "minions"),
        Pick(phrase("💥 Damage"), "damage"),
        Pick(phrase("✨ Effect"), "effect"),
        Pick(phrase("💀 Kill"), "kill"),
        Pick(phrase("⏭ Skip"), "skip"),
    ]
    if runner.phase(scene.fight) is Phase.SETUP:
        tools += [
            Pick(phrase("📖 System"), "system"),
            Pick(phrase("⚡ Fast pace"), "/set pace=fast"),
            Pick(phrase("🌐 Language"), "language"),
        ]
    return [*tools, Pick(phrase("⋯ More"), "more")]
