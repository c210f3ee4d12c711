"""The speaker's own answer: that it worked, or why not."""

from hashlib import blake2b

from bot.chat import Input, Kind, Post
from bot.engine.cards import echoes, live_card
from bot.engine.output import refusals
from bot.engine.scene import Outcome, Scene
from bot.text.spans import Refusal, Text, fit, join, plain, say
from fsm.chart import Phase
from rules.events import Rolled
from rules.refusals import Refused

_GOT_IT = "👍"
# How many people a card remembers having refused.
_REFUSED = 100


def confirm(scene: Scene, announced: bool) -> None:
    """A typed change gets a word of its own if the card has probably scrolled away."""
    if not scene.outcome.lines or not scene.user:
        return
    news = [line for line in scene.outcome.lines if not line.quiet]
    scene.outcome.toast = scene.outcome.toast or plain((news or scene.outcome.lines)[0].text)
    card = scene.table.card
    buried = card is not None and live_card.is_buried(card, scene.now)
    # Setup's questions and answers soon push its card up, and a reaction adds no line.
    buried |= scene.input.frugal and scene.fight.phase == Phase.SETUP
    posted = [post.text for post in scene.outcome.posts if post.kind is Kind.NEWS]
    untold = any(line.text not in posted + echoes.upshots(scene) for line in news)
    worth_a_word = buried and not announced and not scene.tapped and untold
    if not scene.outcome.reply and (worth_a_word or scene.input.private):
        scene.reply(join(fit([line.text for line in scene.outcome.lines], 1500)))
        if (
            not (scene.input.private or scene.happened(Rolled) or scene.tapped)
            and scene.input.message
        ):
            scene.outcome.posts[-1].react = _GOT_IT


def nod(scene: Scene) -> None:
    """Show that a typed command worked, if nothing else in its chat does."""
    input, posts = scene.input, scene.outcome.posts
    shows = any(post.to == input.private and not post.gone for post in posts)
    if input.message and not (shows or scene.tapped or echoes.upshots(scene)):
        told = join(fit([line.text for line in scene.outcome.lines], 1500)) or say("Got it.")
        posts.append(
            Post(Kind.REPLY, told, to=input.private, reply_to=input.message, react=_GOT_IT)
        )


def why(scene: Scene, refusal: Refusal | Refused) -> Text:
    return refusal.text if isinstance(refusal, Refusal) else refusals.of(refusal, scene.fight)


def say_what_stood(scene: Scene, why: Text) -> None:
    stood = fit([line.text for line in scene.outcome.lines if not line.quiet], 1500)
    head = say("A roll cannot be taken back, so your message stands as far as its last roll.")
    scene.reply(join([head, *stood, say("The rest is refused. {why}", why=why)]))


def refuse(scene: Scene, why: Text) -> None:
    card, input = scene.table.card, scene.input
    scene.outcome.ok = False
    if scene.tapped and not input.has_toast and card:
        # A reaction is cheap to repeat, and its answer costs a message.
        if scene.user in card.told:
            return
        card.told = [*card.told, scene.user][-_REFUSED:]
        why = say("{}: {}", scene.table.name_of(scene.user), why)
    scene.reply(why)


def bare_reply(input: Input, why: Text, now: float) -> Outcome:
    """An answer that touches no table: there is none, or it cannot be used."""
    outcome = Outcome(ok=False, reply=why)
    if not input.signal and not input.has_toast:
        slot = blake2b(input.id.encode(), digest_size=8).hexdigest()
        outcome.posts = [
            Post(Kind.REPLY, why, slot=slot, to=input.private, reply_to=input.message, at=now)
        ]
        outcome.posts[0].by = input.user.id if input.user else ""
    return outcome
