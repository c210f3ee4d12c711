"""What one message can cost the rest of its chat, and the process."""

import gc
import tracemalloc

import pytest

from bot.engine import catalog
from bot.text.spans import plain
from tests.support.table import crypt


def test_one_messages_answers_are_one_post():
    table = crypt()
    for speaker in ("zed", "gm (private)"):
        [once] = table.say(f"{speaker}: /help").posts
        [often] = table.say(f"{speaker}: " + "/help\n" * 40).posts
        assert (often.text, often.buttons) == (once.text, once.buttons)
    [both] = table.say("zed: /help roll\n/help done").posts
    assert all(
        table.say(f"zed: /help {name}").reply in plain(both.text) for name in ("roll", "done")
    )


def test_more_answers_than_one_post_holds_are_to_be_asked_for_again():
    asked = "".join(f"/help {name}\n" for name in sorted(catalog.COMMANDS)[:40])
    [post] = crypt().say(f"zed: {asked}").posts
    assert plain(post.text).endswith("Ask for it in a message of its own.")


def test_no_roll_is_left_out_to_save_a_post():
    table = crypt()
    for speaker in ("zed", "gm (private)"):
        [post] = table.say(f"{speaker}: " + "/roll d1\n" * 40).posts
        assert plain(post.text).count("🎲") == 40
        posts = table.say(f"{speaker}: " + "/roll 99d1 again\n" * 20).posts
        assert sum(plain(post.text).count("again") for post in posts) == 20


@pytest.mark.slow
def test_long_junk_leaves_nothing_in_memory():
    def junk(numbers):
        for n in numbers:
            for name in ("help", "roll", "go", "hp", "join", "quiet", "set", "hit"):
                table.now += 60
                table.say(f"gm: /{name} {n}{'ж' * 3000}")
                table.say(f"gm: /{name} 2d6>{n} {'ж' * 3000} -{n}")
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    table = crypt()
    junk(range(2))
    tracemalloc.start()
    try:
        before = junk(range(2, 4))
        # Kept even once, each of these 96 would take 6 KB.
        assert junk(range(4, 10)) - before < 100_000
    finally:
        tracemalloc.stop()
