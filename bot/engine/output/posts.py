"""The last look at a step's posts before they are committed."""

from bot.chat import Kind, Post
from bot.engine.events import ThrownAside
from bot.engine.output import pings
from bot.engine.scene import Scene
from bot.engine.timers import outages
from bot.engine.who import rights
from bot.text import language, phrases
from bot.text.spans import MESSAGE, join, say, size
from rules.events import Rolled

_GAP = "\n\n"


def make_ready(scene: Scene) -> None:
    _gather(scene)
    pings.reach_everyone(scene)
    _follow_the_comments(scene)
    for place, post in enumerate(scene.outcome.posts):
        post.by = scene.user
        if post.kind is Kind.CARD or post.holds_clocks:
            post.leeway = outages.leeway(scene.table)
        post.slot = post.slot or scene.slot(str(place))
        post.at, post.language = scene.now, language.current().removeprefix(language.ENGLISH)


def _follow_the_comments(scene: Scene) -> None:
    """In the comments under a channel's post, only a reply lands.

    So the table's posts go to where its own people last spoke. No onlooker can draw them off.
    """
    table, input = scene.table, scene.input
    if input.beneath not in (None, table.beneath) and rights.has_a_seat(scene):
        table.beneath = input.beneath or ""
    is_elsewhere = input.beneath not in (None, table.beneath)
    for post in scene.outcome.posts:
        if not post.to:
            # An onlooker's roll is for wherever they made it.
            is_theirs = is_elsewhere and post.kind is Kind.NEWS and not post.pings
            post.reply_to = post.reply_to or (input.message if is_theirs else table.beneath)


def _gather(scene: Scene) -> None:
    """One message's answers as one post, since each takes a turn at the chat's rate limit.

    What tells of a move or a roll is never left out. What can be asked for again may be.
    """
    outcome = scene.outcome
    if len(outcome.posts) < 2 or not (scene.tapped or "\n" in scene.input.text):
        return
    threw = scene.happened(Rolled, ThrownAside)
    only_asks = outcome.ok and not (outcome.steps or threw)
    posts: list[Post] = []
    said = []
    for post in outcome.posts:
        if only_asks and _is_a_reply(post) and post.text in said:
            continue
        said.append(post.text)
        last = next((p for p in reversed(posts) if (p.kind, p.to) == (post.kind, post.to)), None)
        if last and _can_join(last, post):
            last.text = join([last.text, post.text], _GAP)
            last.buttons, last.pings = post.buttons or last.buttons, last.pings + post.pings
        else:
            posts.append(post)
    replies = [post for post in posts if _is_a_reply(post)]
    if only_asks and len(replies) > 1 and not outcome.menu:
        first = replies[0]
        note = say("The rest would not fit. Ask for it in a message of its own.")
        first.text = join([first.text, note], _GAP)
        posts = [post for post in posts if post is first or not _is_a_reply(post)]
    outcome.posts = posts


def _is_a_reply(post: Post) -> bool:
    return post.kind is Kind.REPLY and _is_only_words(post)


def _is_only_words(post: Post) -> bool:
    does_more = post.react or post.replaces or post.deletes or post.picture
    return not (post.slot or post.file or post.fallback or does_more)


def _can_join(first: Post, second: Post) -> bool:
    return (
        _is_only_words(first)
        and _is_only_words(second)
        and len(first.pings + second.pings) <= phrases.PINGS_A_MESSAGE
        and size(first.text) + size(second.text) <= MESSAGE
    )
