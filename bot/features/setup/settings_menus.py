"""Systems and settings, each with a line in plain words."""

from bot.engine import catalog
from bot.engine.menus.page import Page, Pick
from bot.engine.scene import Scene
from bot.features.setup import commands
from bot.features.setup import wording as setup_wording
from bot.systems import WORDINGS, wording
from bot.text import settings as parsing
from bot.text.language import LANGUAGES
from bot.text.spans import Text, join, phrase, say
from fsm import options

LENGTHS = ("1h", "4h", "12h", "1d", "2d", "off")


@catalog.page("system", gm_only=True)
def system(scene: Scene, _: str) -> Page:
    lines = [say("*{}*: {}", style.name, say(style.gist)) for style in WORDINGS.values()]
    chosen = scene.fight.pending.get(options.SYSTEM.name, scene.fight.system)
    picks = [
        Pick("● " * (name == chosen) + style.name, f"/set {name}")
        for name, style in WORDINGS.items()
    ]
    return Page(join([say("📖 How is the order of play settled?"), *lines]), picks, back="gm")


@catalog.page("language", gm_only=True)
def language(scene: Scene, _: str) -> Page:
    picks = [Pick(name, f"/set language={code}") for code, name in LANGUAGES.items()]
    return Page(say("🌐 Which language shall I speak here?"), picks, 2, back="gm")


@catalog.page("offer_settings", gm_only=True)
def offer(scene: Scene, _: str) -> Page:
    """Beneath the list that a bare /set gives."""
    return Page([], [Pick(phrase("⚙️ Change a setting"), "settings")], lasting=True)


@catalog.page("settings", gm_only=True)
def settings(scene: Scene, _: str) -> Page:
    values = commands.current(scene)
    lines = [say("*{}*: {}", name, _about(scene, name)) for name in values]
    picks = [
        Pick(f"{name}: {value}", _change(scene, name, value)) for name, value in values.items()
    ]
    return Page(join([say("⚙️ Tap a setting to change it."), *lines]), picks, 2, back="more")


@catalog.page("setting", gm_only=True)
def setting(scene: Scene, name: str) -> Page:
    """For one with more than two values."""
    picks = [Pick(value, f"/set {name}={value}\nsettings") for value in _values(scene, name)]
    question = say("⚙️ *{}*: {}", name, say(setup_wording.SETTINGS[name]))
    if name in options.OPTIONS and options.OPTIONS[name].choices:
        return Page(question, picks, back="settings")
    blank = f"/set {name}=\nsettings"
    if name in parsing.WORDS:
        how = say("Reply with a city or an offset, as in *Berlin* or *UTC+3*.")
        return Page(join([question, how]), blank=blank, example="Berlin")
    how = say("Tap a value, or reply with your own.")
    return Page(join([question, how]), picks, blank=blank, counts=True, back="settings")


def _about(scene: Scene, name: str) -> Text:
    is_the_system = name == options.SYSTEM.name
    return say(wording(scene.fight).gist if is_the_system else setup_wording.SETTINGS[name])


def _change(scene: Scene, name: str, value: str) -> str:
    if name in (options.SYSTEM.name, "language"):
        return name
    values = _values(scene, name)
    if len(values) != 2:
        return f"setting {name}"
    now = scene.fight.pending.get(name, value)
    return f"/set {name}={values[now == values[0]]}\nsettings"


def _values(scene: Scene, name: str) -> tuple[str, ...]:
    if name in parsing.TIMERS:
        return LENGTHS
    usual = [value for _, of, value in wording(scene.fight).setup(scene.fight) if of == name]
    return parsing.choices_of(name) or tuple(usual)
