"""Who runs a table, and erasing one."""

from bot.chat import Button, Person, Want
from bot.engine import catalog
from bot.engine.cards import live_card
from bot.engine.catalog import Theme, Trait, Where
from bot.engine.menus import open_menus
from bot.engine.scene import Scene
from bot.engine.then import Open, Then
from bot.engine.who import naming, people
from bot.engine.who.gms import may_take_the_seat, names, who_runs_it
from bot.text.keywords import Word
from bot.text.spans import PRIVATE_CHAT, Refusal, phrase, say
from bot.text.tokens import fold, tidy
from bot.text.vocabulary import means
from bot.views.rights import By

GMS = 10
CONFIRM_WITHIN = 600


@catalog.command(
    "gm [user | remove user | resign]",
    "Add or remove a GM",
    "Mention them, or reply to them. A chat admin’s bare /gm makes them one, as does anyone’s at "
    "a table that has none.",
    by=By.GM_OR_ADMIN,
    where=Where.IN_THE_GROUP | Where.ALONE,
    listed=(Theme.CORE, 150),
)
def gm(scene: Scene, text: str) -> Then:
    table, speaker = scene.table, scene.input.user
    assert speaker
    if scene.tapped and not text:
        # The button only opens the menu: unlike the command, it must never appoint anyone.
        return Open("gm")
    verb, _, rest = tidy(text).partition(" ")
    if fold(verb) == "resign" and not rest:
        _dismiss(scene, speaker)
        return None
    about_someone = bool(verb or scene.input.replied_to)
    if scene.is_gm and not about_someone:
        if table.card:
            return Open("gm", "typed")
        scene.reply(who_runs_it(scene))
        return None
    may_appoint = scene.is_gm or (not table.gms and scene.user == table.resigned)
    if not may_appoint and (table.gms or about_someone) and not scene.need(Want.IS_ADMIN):
        raise Refusal("Only a GM ({gms}) or a chat admin can change who is GM.", gms=names(scene))
    if not about_someone:
        may_take_the_seat(scene)
        _appoint(scene, speaker)
        return None
    extra, person = naming.person(scene, rest if fold(verb) in ("remove", "add") else text)
    if extra:
        raise Refusal("Say `/gm` with one mention, `/gm remove` with one, or `/gm resign`.")
    (_dismiss if fold(verb) == "remove" else _appoint)(scene, person)
    return None


@catalog.command(
    "tables [N]",
    "In private: pick the table that your commands go to",
    by=By.ANYONE,
    listed=(Theme.TOOLS, 130),
)
def tables(scene: Scene, text: str) -> None:
    raise Refusal("/tables picks a table in {chat}.", chat=PRIVATE_CHAT)


@catalog.command(
    "forget [yes]",
    "Erase this table, after asking",
    by=By.ADMIN,
    where=Where.IN_THE_GROUP | Where.ALONE,
    listed=(Theme.TOOLS, 190),
    traits=Trait.HAS_BUTTONS,
)
def forget(scene: Scene, text: str) -> None:
    if not scene.need(Want.IS_ADMIN):
        raise Refusal("Only a chat admin can erase this table.")
    asker, asked = scene.table.forgetting or ("", 0)
    confirmed = means(text, Word.YES) or fold(tidy(text)) == "confirm"
    if tidy(text) and not confirmed and not means(text, Word.NO):
        raise Refusal("/forget takes only yes or no after it.")
    if confirmed and asker == scene.user and scene.now - asked <= CONFIRM_WITHIN:
        live_card.withdraw(scene)
        for menu in list(scene.table.menus):
            open_menus.close(scene, menu)
        scene.announce(say("🗑 I have erased this table: its fight, party, settings and log."))
        scene.outcome.erase = True
    elif scene.tapped and confirmed:
        raise Refusal("That button is out of date. Type /forget again.")
    else:
        scene.table.forgetting = None if means(text, Word.NO) else (scene.user, scene.now)
        if not scene.table.forgetting:
            scene.reply(say("Nothing is erased."))
            return
        scene.reply(
            say(
                "This erases the fight, the party, the settings and the log, with no undo. "
                "To go ahead, type `/forget yes` within ten minutes."
            ),
            [[Button(phrase("🗑 Yes, erase it all"), "forget:yes")]],
        )


def _appoint(scene: Scene, person: Person) -> None:
    table = scene.table
    people.meet(scene.table, person)
    if person.id in table.gms:
        raise Refusal("{who} is already a GM.", who=table.name_of(person.id))
    if len(table.gms) >= GMS:
        raise Refusal("A table has at most {most} GMs.", most=GMS)
    table.gms[person.id], table.resigned = table.serial + 1, ""
    scene.announce(say("🎩 {who} is now a GM.", who=table.name_of(person.id)))


def _dismiss(scene: Scene, person: Person) -> None:
    table = scene.table
    if table.gms.pop(person.id, None) is None:
        raise Refusal("{who} is not a GM.", who=tidy(person.name)[:32])
    table.resigned = person.id if person.id == scene.user and not table.gms else ""
    vacancy = say("") if table.gms else say(" {}", say("The table has none: /gm takes the seat."))
    scene.announce(say("🎩 {who} is no longer a GM.", who=table.name_of(person.id)) + vacancy)
