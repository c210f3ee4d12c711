"""One message's answers as one post, since each post takes a turn at the chat's rate limit."""

from bot.chat import Kind, Post
from bot.engine.events import ThrownAside
from bot.engine.scene import Scene
from bot.text import phrases
from bot.text.spans import MESSAGE, join, say, size
from rules.events import Rolled

_GAP = "\n\n"


def gather(scene: Scene) -> None:
    """What tells of a move or a roll is never left out. What can be asked for again may be."""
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
    does_more = post.react or post.replaces or post.deletes
    return not (post.slot or post.file or post.fallback or does_more)


def _can_join(first: Post, second: Post) -> bool:
    return (
        _is_only_words(first)
        and _is_only_words(second)
        and len(first.pings + second.pings) <= phrases.PINGS_A_MESSAGE
        and size(first.text) + size(second.text) <= MESSAGE
    )
