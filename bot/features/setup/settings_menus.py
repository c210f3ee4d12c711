"""Systems and settings, each with a line in plain words."""

from bot.engine import catalog
from bot.engine.page import Page, Pick, Subject
from bot.engine.scene import Scene
from bot.engine.then import Intent, Open, Run
from bot.features.setup import commands
from bot.features.setup import wording as setup_wording
from bot.systems import WORDINGS, wording
from bot.text import settings as parsing
from bot.text.language import LANGUAGES
from bot.text.spans import Text, join, phrase, say
from fsm import options

LENGTHS = ("1h", "4h", "12h", "1d", "2d", "off")


@catalog.page("system", gm_only=True)
def system(scene: Scene, _: Subject) -> Page:
    lines = [say("*{}*: {}", style.name, say(style.gist)) for style in WORDINGS.values()]
    chosen = scene.fight.pending.get(options.SYSTEM.name, scene.fight.system)
    picks = [
        Pick("● " * (name == chosen) + style.name, Run("set", name))
        for name, style in WORDINGS.items()
    ]
    return Page(join([say("📖 How is the order of play settled?"), *lines]), picks, back=Open("gm"))


@catalog.page("language", gm_only=True)
def language(scene: Scene, _: Subject) -> Page:
    picks = [Pick(name, Run("set", f"language={code}")) for code, name in LANGUAGES.items()]
    return Page(say("🌐 Which language shall I speak here?"), picks, 2, back=Open("gm"))


@catalog.page("offer_settings", gm_only=True)
def offer(scene: Scene, _: Subject) -> Page:
    """Beneath the list that a bare /set gives."""
    return Page([], [Pick(phrase("⚙️ Change a setting"), Open("settings"))], lasting=True)


@catalog.page("settings", gm_only=True)
def settings(scene: Scene, _: Subject) -> Page:
    values = commands.current(scene)
    lines = [say("*{}*: {}", name, _about(scene, name)) for name in values]
    picks = [
        Pick(f"{name}: {value}", _change(scene, name, value)) for name, value in values.items()
    ]
    return Page(join([say("⚙️ Tap a setting to change it."), *lines]), picks, 2, back=Open("more"))


@catalog.page("setting", gm_only=True)
def setting(scene: Scene, subject: Subject) -> Page:
    """For one with more than two values."""
    name = subject.text
    picks = [Pick(value, _set(name, value)) for value in _values(scene, name)]
    question = say("⚙️ *{}*: {}", name, say(setup_wording.SETTINGS[name]))
    if name in options.OPTIONS and options.OPTIONS[name].choices:
        return Page(question, picks, back=Open("settings"))
    blank = _set(name, "")
    if name in parsing.WORDS:
        how = say("Reply with a city or an offset, as in *Berlin* or *UTC+3*.")
        return Page(join([question, how]), blank=blank, example="Berlin")
    how = say("Tap a value, or reply with your own.")
    return Page(join([question, how]), picks, blank=blank, counts=True, back=Open("settings"))


def _about(scene: Scene, name: str) -> Text:
    is_the_system = name == options.SYSTEM.name
    return say(wording(scene.fight).gist if is_the_system else setup_wording.SETTINGS[name])


def _change(scene: Scene, name: str, value: str) -> Intent:
    if name in (options.SYSTEM.name, "language"):
        return Open(name)
    values = _values(scene, name)
    if len(values) != 2:
        return Open("setting", name)
    now = scene.fight.pending.get(name, value)
    return _set(name, values[now == values[0]])


def _set(name: str, value: str) -> Run:
    return Run("set", f"{name}={value}", then=Open("settings"))


def _values(scene: Scene, name: str) -> tuple[str, ...]:
    if name in parsing.TIMERS:
        return LENGTHS
    usual = [value for _, of, value in wording(scene.fight).setup(scene.fight) if of == name]
    return parsing.choices_of(name) or tuple(usual)
