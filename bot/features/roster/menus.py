"""Asking who comes into the fight, who leaves it, and whose turn moves."""

from dataclasses import replace

from bot.chat import ANY_MENU, Input, Want
from bot.engine import catalog
from bot.engine.input import prose
from bot.engine.menus import targets
from bot.engine.page import Page, Pick, Subject
from bot.engine.scene import Scene
from bot.engine.then import Open, Run, keys
from bot.engine.who import naming, rights
from bot.features.roster import saves
from bot.text import message, phrases
from bot.text.spans import PRIVATE_CHAT, Refusal, join, phrase, say
from rules.creatures import Side
from rules.limits import USUAL_MODIFIERS


@catalog.page("foe", gm_only=True)
def foe(scene: Scene, _: Subject) -> Page:
    lines = [say("👹 Name the foe, or several, as in *Ogre, Wolf x3*.")]
    if scene.input.private:
        lines.append(say("Here you can add secrets: *Ogre hp=30 hidden*."))
    return Page(join(lines), blank=Run("foe"), example=phrase("Ogre"))


@catalog.page("horde", gm_only=True)
def horde(scene: Scene, subject: Subject) -> Page:
    picks = [
        Pick(phrase("👥 Minions"), Run("minions", subject.text), style="primary"),
        Pick(phrase("👹 Ordinary foes"), Run("foe", subject.text)),
    ]
    return Page(say("Shall I make them minions? Those share turns, so rounds go faster."), picks)


@catalog.page("minions", gm_only=True)
def minions(scene: Scene, _: Subject) -> Page:
    question = say("👥 How many minions, and what are they? As in *9 Goblin*.")
    return Page(question, blank=Run("minions"), example=phrase("9 Goblin"))


@catalog.page("ally", gm_only=True)
def ally(scene: Scene, _: Subject) -> Page:
    return Page(say("🤝 Name the ally."), blank=Run("ally"), example=phrase("Wolf +2"))


@catalog.page("modifier")
def modifier(scene: Scene, _: Subject) -> Page:
    """For someone who has joined with no number."""
    question = say(
        "🙋 You are in. What is your initiative modifier? To name your character too, reply "
        "as in *Mira +3*."
    )
    if not any(c.stand_in for c in rights.own_party(scene)):
        question = say("🙋 What is your initiative modifier?")
    picks = [Pick(phrases.signed(n), Run("join", f"{n:+}"), timely=True) for n in USUAL_MODIFIERS]
    return Page(question, picks, 4, Run("join"), phrase("Mira +3"), counts=True)


@prose.ending(r"[-+−–] ?\d\d?[.!]?")
def answered_in_passing(scene: Scene) -> Input | None:
    """`Ysolde +2` answers that question, though it was not sent as a reply."""
    input = scene.input
    asked = [m.page for m in scene.table.menus if m.user == scene.user and not m.private]
    if Open("modifier") not in asked or message.orders(input.text, catalog.COMMANDS):
        return None
    return replace(input, replies_to="", answers=ANY_MENU)


@catalog.page("remove", gm_only=True)
def remove(scene: Scene, _: Subject) -> Page:
    everyone = targets.within_reach(scene, lambda c: True)
    return targets.page(scene, say("🚪 Who leaves the fight?"), Run("remove"), everyone, "more")


@catalog.page("reveal", gm_only=True)
def reveal(scene: Scene, _: Subject) -> Page:
    picks = [Pick(phrase("All of them"), Run("reveal", "all"))]
    if not scene.behind_the_screen:
        # The same whatever is hidden, and whether anything is.
        question = say(
            "🔓 Who is revealed? Reply with a name; {chat} lists them.", chat=PRIVATE_CHAT
        )
        return Page(question, picks, blank=Run("reveal"))
    kinds = dict.fromkeys(foe.kind for foe in scene.table.screen.lurking())
    if not kinds:
        raise Refusal("No foe is hidden.")
    picks += [Pick(kind, Run("reveal", f'"{kind}"')) for kind in kinds]
    return Page(say("🔓 Who is revealed?"), picks, blank=Run("reveal"), back=Open("more"))


@catalog.page("rename")
def rename(scene: Scene, subject: Subject) -> Page:
    named = subject.who or targets.within_reach(scene, lambda c: True)
    if subject.text:
        named = [c for pick in naming.picks(scene, subject.text) for c in pick.creatures]
    elif len(named) != 1 and not subject.who:
        return targets.page(scene, say("✏️ Who gets a new name?"), Open("rename"), named, "more")
    rights.must_control(scene, named)
    question = say("✏️ {who}: what is the new name?", who=phrases.names(named))
    return Page(question, blank=Run("rename", ": ", keys(named)), example=named[0].kind)


@catalog.page("give")
def give(scene: Scene, subject: Subject) -> Page:
    party = targets.within_reach(scene, lambda c: c.side is Side.PARTY)
    if not any(subject) and len(party) != 1:
        return targets.page(scene, say("🤝 Which character changes hands?"), Open("give"), party)
    given = targets.answered(scene, subject)[0] if any(subject) else party[0]
    picks = [
        Pick(member.name, Run("give", f" {member.handle or member.name}", (given.key,)))
        for user, member in scene.table.members.items()
        if user != given.owner
    ]
    question = say("🤝 {who}: who plays them now? You can reply with a mention.", who=given.name)
    return Page(question, picks, blank=Run("give", " ", (given.key,)))


@catalog.page("save", gm_only=True)
def save(scene: Scene, _: Subject) -> Page:
    question = say("💾 What shall I call this encounter?")
    return Page(question, blank=Run("save"), example=phrase("Crypt"))


@catalog.page("load", gm_only=True)
def load(scene: Scene, _: Subject) -> Page:
    return _encounters(scene, "load", Page(say("📂 Which encounter do you load?")))


@catalog.page("unsave", gm_only=True)
def unsave(scene: Scene, _: Subject) -> Page:
    return _encounters(scene, "unsave", Page(say("🗑 Which encounter do you drop?")))


def _encounters(scene: Scene, command: str, page: Page) -> Page:
    """Their names are the GM's secret, so the group is only asked for one."""
    page.blank, page.example = Run(command), phrase("Crypt")
    if scene.input.private:
        names = saves.names(scene.need(Want.SAVES))
        if not names:
            raise Refusal("You have saved no encounter yet. /save keeps a fight’s foes.")
        page.picks = [Pick(name, Run(command, f'"{name}"')) for name in names]
    return page
