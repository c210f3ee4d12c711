"""No clock runs against someone who could not see the card, or could not answer it.

The store knows when a card is undelivered, and no timer is rung meanwhile. Here the time is given
back afterwards.
"""

from bot.chat import Kind, Post
from bot.engine.play import situation
from bot.engine.scene import Scene
from bot.engine.state import HOUR, Table
from bot.engine.then import Redraw
from bot.engine.timers import clocks, wait_timer
from bot.engine.who import people
from bot.text import phrases
from bot.text.spans import join, say

# A delay under both of these is not worth an edit of the card's deadline.
NEGLIGIBLE_SECONDS, NEGLIGIBLE_SHARE = 60, 0.01
# A wait that began this shortly before the bot had caught up was begun by the catching up.
CATCHING_UP = 60


def leeway(table: Table) -> float:
    """The least delay that is given back."""
    settings = table.game.settings
    timers = filter(None, (settings.deadline, settings.autoroll, settings.remind))
    return min([NEGLIGIBLE_SECONDS, *(NEGLIGIBLE_SHARE * timer for timer in timers)])


def give_back(scene: Scene, unseen_since: float) -> None:
    """The card has gone out at last."""
    clock = scene.table.clock
    lost = scene.now - max(unseen_since, clock.start, clock.given_back)
    if lost < leeway(scene.table):
        return
    # What is settled must end where the card was lost, or it would count the wrong quiet hours.
    clock.tally = None
    wait_timer.settle_up(scene.table, scene.now - lost)
    clock.given_back = scene.now
    clock.start += lost
    clock.grace += lost if clock.grace else 0
    clock.reminded = {user: (count, at + lost) for user, (count, at) in clock.reminded.items()}


def announce(scene: Scene, gap_ended: float) -> bool:
    """Tell those awaited that taps were dropped, unless they know. Says whether it did."""
    table, clock, now = scene.table, scene.table.clock, scene.now
    awaited = clocks.awaited(table)
    if gap_ended <= max(clock.owned_up, clock.start + CATCHING_UP) or not awaited:
        return False
    if clocks.next_due(table, awaited) is None:
        return False
    hours = filter(None, (table.member(user).quiet for user in awaited))
    clock.owned_up = now
    clock.grace = max((quiet.put_off(now) for quiet in hours), default=now) + HOUR
    awake = [user for user in awaited if not clocks.is_quiet(table, user, now)]
    for user in awake:
        # This stands for any reminder that fell due meanwhile.
        clock.reminded[user] = clock.reminded.get(user, (0, 0))[0], now
    notice = say("I was out of reach for a while. If you tapped a button then, tap it again.")
    text = join([notice, situation.now(scene.fight)], " ")
    for start in range(0, len(awake) or 1, phrases.PINGS_A_MESSAGE):
        some = awake[start : start + phrases.PINGS_A_MESSAGE]
        told = (
            say("📵 {}: {}", phrases.crowd(people.mentions(scene.table, some)), text)
            if some
            else text
        )
        scene.outcome.posts.append(Post(Kind.NEWS, told, some, holds_clocks=True))
    return True


def come_back(scene: Scene) -> Redraw:
    """The bot is in the chat again, where its last card may never have been seen."""
    scene.table.bot_is_absent = False
    clocks.restart(scene.table, scene.now)
    return Redraw.REPOST
