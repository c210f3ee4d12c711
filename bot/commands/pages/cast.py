"""Asking who comes into the fight, who leaves it, and whose turn moves."""

from bot.chat import Want
from bot.commands import keeping
from bot.engine import catalog, naming
from bot.engine.cards.choices import MODIFIERS
from bot.engine.menus import targets
from bot.engine.menus.page import Page, Pick
from bot.engine.scene import Scene
from bot.text import phrases
from bot.text.spans import PRIVATE_CHAT, Refusal, join, phrase, say
from fsm import runner
from fsm.chart import Phase, Trigger
from rules.creatures import Creature, Side

# Working one out costs a look at the whole fight. Any other can be named in a reply.
TURNS = 48


@catalog.page("foe", gm_only=True)
def foe(scene: Scene, _: str) -> Page:
    lines = [say("👹 Name the foe, or several, as in *Ogre, Wolf x3*.")]
    if scene.input.private:
        lines.append(say("Here you can add secrets: *Ogre hp=30 hidden*."))
    return Page(join(lines), blank="/foe ", example=phrase("Ogre"))


@catalog.page("minions", gm_only=True)
def minions(scene: Scene, _: str) -> Page:
    question = say("👥 How many minions, and what are they? As in *9 Goblin*.")
    return Page(question, blank="/minions ", example=phrase("9 Goblin"))


@catalog.page("ally", gm_only=True)
def ally(scene: Scene, _: str) -> Page:
    return Page(say("🤝 Name the ally."), blank="/ally ", example=phrase("Wolf +2"))


@catalog.page("modifier")
def modifier(scene: Scene, _: str) -> Page:
    """For someone who has joined with no number."""
    question = say(
        "🙋 You are in. What is your initiative modifier? To name your character too, reply "
        "as in *Mira +3*."
    )
    if not any(c.stand_in for c in scene.own_party()):
        question = say("🙋 What is your initiative modifier?")
    picks = [Pick(phrases.signed(n), f"/join {n:+}", timely=True) for n in MODIFIERS]
    return Page(question, picks, 4, "/join ", phrase("Mira +3"), counts=True)


@catalog.page("remove", gm_only=True)
def remove(scene: Scene, _: str) -> Page:
    everyone = targets.within_reach(scene, lambda c: True)
    return targets.page(scene, say("🚪 Who leaves the fight?"), "/remove", everyone, "more")


@catalog.page("reveal", gm_only=True)
def reveal(scene: Scene, _: str) -> Page:
    picks = [Pick(phrase("All of them"), "/reveal all")]
    if not scene.behind_the_screen:
        # The same whatever is hidden, and whether anything is.
        question = say(
            "🔓 Who is revealed? Reply with a name; {chat} lists them.", chat=PRIVATE_CHAT
        )
        return Page(question, picks, blank="/reveal ")
    kinds = dict.fromkeys(foes.kind for foes in scene.table.screen.hidden.values())
    if not kinds:
        raise Refusal("No foe is hidden.")
    picks += [Pick(kind, f'/reveal "{kind}"') for kind in kinds]
    return Page(say("🔓 Who is revealed?"), picks, blank="/reveal ", back="more")


@catalog.page("rename")
def rename(scene: Scene, who: str) -> Page:
    everyone = targets.within_reach(scene, lambda c: True)
    if not who and len(everyone) != 1:
        return targets.page(scene, say("✏️ Who gets a new name?"), "rename", everyone, "more")
    named = [c for pick in naming.picks(scene, who) for c in pick.creatures] if who else everyone
    scene.must_control(named)
    question = say("✏️ {who}: what is the new name?", who=phrases.names(named))
    return Page(question, blank=f"/rename {who or f'#{named[0].id}'}: ", example=named[0].kind)


@catalog.page("give")
def give(scene: Scene, who: str) -> Page:
    party = targets.within_reach(scene, lambda c: c.side is Side.PARTY)
    if not who and len(party) != 1:
        return targets.page(scene, say("🤝 Which character changes hands?"), "give", party)
    given = naming.named(scene, who)[0] if who else party[0]
    picks = [
        Pick(member.name, f"/give #{given.id} {member.handle or member.name}")
        for user, member in scene.table.members.items()
        if user != given.owner
    ]
    question = say("🤝 {who}: who plays them now? You can reply with a mention.", who=given.name)
    return Page(question, picks, blank=f"/give #{given.id} ")


@catalog.page("skip", gm_only=True)
def skip(scene: Scene, _: str) -> Page | str:
    if not runner.expects(scene.fight, Trigger.SKIP):
        # It will be refused, with the reason.
        return "/skip"
    return _turns(scene, "/skip", Page(say("⏭ Whose turn is skipped?"), back="gm"))


@catalog.page("force", gm_only=True)
def force(scene: Scene, _: str) -> Page:
    if not runner.expects(scene.fight, Trigger.FORCE):
        raise Refusal("No one can be called on until the turns begin.")
    return _turns(scene, "/force", Page(say("⏩ Who acts right now?"), back="more"))


@catalog.page("surprise", gm_only=True)
def surprise(scene: Scene, _: str) -> Page | str:
    if runner.phase(scene.fight) is not Phase.SETUP:
        return "/surprise"
    picks = [
        Pick(phrase("The party"), "/surprise party", timely=True),
        Pick(phrase("The foes"), "/surprise foes", timely=True),
        Pick(phrase("No one"), "/surprise off", timely=True),
    ]
    return Page(say("❗ Who strikes first, by surprise?"), picks, back="more")


@catalog.page("number", gm_only=True)
def number(scene: Scene, who: str) -> Page | str:
    if runner.system(scene.fight).set_number is None:
        return "/number"
    if not who:
        leaders = {c.band: c for c in reversed(scene.fight.standing())}
        entries = list(leaders.values())[::-1]
        return targets.page(scene, say("🎲 Whose number do you set?"), "number", entries)
    named = naming.picks(scene, who)[0].creatures[0]
    question = say("🎲 {who}: which number?", who=named.name)
    return Page(question, blank=f"/number #{named.id}: ", example="16", counts=True)


@catalog.page("seats", gm_only=True)
def seats(scene: Scene, _: str) -> Page | str:
    if runner.system(scene.fight).set_seats is None:
        return "/seats"
    example = ", ".join([*(c.name for c in scene.fight.present(Side.PARTY)[:3]), "GM"])
    question = say("🪑 List the seats in order, as in *{example}*.", example=example)
    return Page(question, blank="/seats ", example=example)


@catalog.page("save", gm_only=True)
def save(scene: Scene, _: str) -> Page:
    question = say("💾 What shall I call this encounter?")
    return Page(question, blank="/save ", example=phrase("Crypt"))


@catalog.page("load", gm_only=True)
def load(scene: Scene, _: str) -> Page:
    return _encounters(scene, "/load", Page(say("📂 Which encounter do you load?")))


@catalog.page("unsave", gm_only=True)
def unsave(scene: Scene, _: str) -> Page:
    return _encounters(scene, "/unsave", Page(say("🗑 Which encounter do you drop?")))


def _encounters(scene: Scene, command: str, page: Page) -> Page:
    """Their names are the GM's secret, so the group is only asked for one."""
    page.blank, page.example = f"{command} ", phrase("Crypt")
    if scene.input.private:
        names = keeping.names(scene.need(Want.SAVES))
        if not names:
            raise Refusal("You have saved no encounter yet. /save keeps a fight’s foes.")
        page.picks = [Pick(name, f'{command} "{name}"') for name in names]
    return page


def _turns(scene: Scene, command: str, page: Page) -> Page:
    """One pick for each turn that is still to come, those who are up first."""
    fight = scene.fight
    up, button_of = set(runner.up(fight)), runner.system(fight).button_of
    waiting: dict[object, list[Creature]] = {}
    for creature in sorted(fight.yet_to_act(), key=lambda c: c not in up):
        waiting.setdefault(button_of(creature), []).append(creature)
    for first, *_ in list(waiting.values())[:TURNS]:
        turn = [c for c in fight.find(runner.turn_for(fight, [first]).who) if c.kind == first.kind]
        page.picks.append(Pick(phrases.names(turn), f"{command} #{first.id}", timely=True))
    page.blank = f"{command} "
    return page
