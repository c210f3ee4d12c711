"""/export and /import."""

from dataclasses import replace

from bot.chat import Kind, Post, Want
from bot.engine import catalog
from bot.engine.catalog import LaterLines, Theme, Trait, Where
from bot.engine.play import opening
from bot.engine.scene import Scene
from bot.engine.then import Redraw, Then
from bot.features.transfer import file, orders
from bot.text import phrases
from bot.text.spans import PRIVATE_CHAT, Refusal, phrase, say
from bot.text.tokens import tidy
from bot.views.rights import By


@catalog.command(
    "export",
    "Get the table as a file, privately",
    by=By.GM,
    listed=(Theme.TOOLS, 170),
    traits=Trait.ONLY_READS,
)
def export(scene: Scene, text: str) -> None:
    caption = say("💾 This table, secrets and all. Send it with /import to play on anywhere.")
    if scene.fight.map and scene.fight.map.backdrop:
        left_out = say("The map’s picture is left out: send it again with /map.")
        caption = say("{} {}", caption, left_out)
    if secretive := phrases.names(orders.left_out(scene.table)):
        left_out = say("Orders that players gave in private are left out: {who}.", who=secretive)
        caption = say("{} {}", caption, left_out)
    scene.outcome.posts.append(
        Post(
            Kind.REPLY,
            caption,
            to=scene.input.private or scene.user,
            file=("whosup-table.json", file.export(scene.table)),
            fallback=say(
                "I cannot write to you first. Open {chat}, and /export there.", chat=PRIVATE_CHAT
            ),
        )
    )
    if scene.input.private:
        scene.outcome.reply = caption
    else:
        scene.reply(say("An export holds your secrets, so I am sending it privately."))


def _secrets_of_a_file(scene: Scene, text: str) -> set[str]:
    return {"{"} if scene.input.attachment or "{" in text else set()


@catalog.command(
    "import [file]",
    "Play on from an exported file",
    "As the file’s caption, or in reply to it. The GM then hands out the characters with /give.",
    by=By.FIRST_COMER,
    where=Where.ALONE,
    listed=(Theme.TOOLS, 180),
    traits=Trait.TAKES_A_FILE,
    later_lines=LaterLines.READ,
    secrets=_secrets_of_a_file,
)
def import_(scene: Scene, text: str) -> Then:
    inline = text.lstrip("\ufeff \n").startswith("{")
    data = text.encode(errors="replace") if inline else scene.need(Want.FILE, tidy(text))
    if data is None:
        raise Refusal(
            "Send an exported file with /import as its caption, or reply to one with /import."
        )
    table, (game, screen) = scene.table, file.read(data, scene.now)
    if not table.gms:
        table.gms[scene.user] = table.serial + 1
    game.fight.seed, table.game = scene.fight.seed, game
    opening.new_dice(scene)
    table.screen = screen
    # The next foe to be hidden must have an id that none of these has.
    table.serial = max(table.serial, -min(screen.hidden, default=0))
    # The file holds no people, so its orders are the GM's, and stay with whoever is given away.
    screen.declared = {
        table.next_serial(): replace(order, by=scene.user) for order in screen.declared.values()
    }
    scene.tell(
        say(
            "📂 Imported {title}. The GM hands out the characters with /give; /undo takes it all "
            "back.",
            title=game.fight.title or phrase("a table"),
        )
    )
    return Redraw.NEW_WAIT
