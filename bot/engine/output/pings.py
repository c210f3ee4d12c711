"""Telegram notifies only a message's first few mentions. Whoever is past them gets another."""

from bot.chat import Kind, Post
from bot.engine.scene import Scene
from bot.engine.who import people
from bot.text import phrases
from bot.text.phrases import PINGS_A_MESSAGE
from bot.text.spans import Style, Text, say, unmentioned


def reach_everyone(scene: Scene) -> None:
    posts = scene.outcome.posts
    crowded = [post for post in posts if post.pings and _is_crowded(post)]
    if not crowded:
        return
    for post in crowded:
        post.text = _with_few_mentions(post.text)
    # An edit notifies no one.
    new = [post for post in posts if post.pings and (post.fresh or post.kind is not Kind.CARD)]
    reached = {user for post in new for user in people.mentioned(post.text)}
    left = list(dict.fromkeys(user for post in new for user in post.pings if user not in reached))
    for start in range(0, len(left), PINGS_A_MESSAGE):
        some = left[start : start + PINGS_A_MESSAGE]
        crowd = phrases.crowd(people.mentions(scene.table, some))
        posts.append(Post(Kind.OVERFLOW, say("☝️ {crowd}: you too.", crowd=crowd), some))


def _is_crowded(post: Post) -> bool:
    mentions = [span for span in post.text if span.style is Style.MENTION]
    return len(mentions) > PINGS_A_MESSAGE or len(post.pings) > PINGS_A_MESSAGE


def _with_few_mentions(text: Text) -> Text:
    """No place is spent on the same person twice."""
    first = set(people.mentioned(text)[:PINGS_A_MESSAGE])
    kept: Text = []
    for span in text:
        if span.style is Style.MENTION and span.ref in first:
            first.remove(span.ref)
            kept.append(span)
        else:
            kept += unmentioned([span])
    return kept
