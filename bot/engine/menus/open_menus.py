"""The life of a menu: shown to one person, answered by them alone, and then taken away.

A menu decides nothing. Each answer stands for an intent, which is checked as if it were typed.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from hashlib import blake2b

from msgspec.structs import replace

from bot.chat import Input, Kind, Post, Want
from bot.engine import page as view
from bot.engine.page import Page
from bot.engine.play import situation
from bot.engine.scene import Scene
from bot.engine.state import HOUR, Menu, Table, encode
from bot.engine.then import Close, Intent, Open
from bot.text.spans import Refusal, Text, join, mention, phrase, say, size, split
from bot.text.tokens import fold, tidy
from fsm import runner
from fsm.chart import Phase

# Enough for a whole party to be asked at once, with their GMs.
OPEN_AT_ONCE = 40
OPEN_FOR = HOUR
UPSHOT = 200
# For so many seconds a menu is taken to be in sight of whoever answers it.
IN_SIGHT = 120
UNASKED = 10
# An unasked menu's key ends in its table's tag.
_KEY = re.compile(r"m[0-9a-f]{8}(?P<table>[0-9a-f]{12})?")
_ID = re.compile(r"#\d+")


class Unsure(Refusal):
    """A command that may not have been meant. If it came alone, a tap settles it."""

    def __init__(self, why: Text, *picks: view.Pick) -> None:
        super().__init__("{}", why)
        self.picks = list(picks)


def is_for_a_menu(input: Input) -> bool:
    return input.is_an_answer or bool(_KEY.fullmatch(input.tap.partition(":")[0]))


def show(scene: Scene, opened: Open | None, page: Page, after: Text | None = None) -> None:
    """Put the page before the speaker, in place of whatever they had open there."""
    table, input = scene.table, scene.input
    grid = view.rows(page, opened)
    picks = [pick for row in grid for pick in row]
    menu = Menu(
        user=scene.user,
        private=input.private,
        page=opened,
        intents=[pick.intent for pick in picks],
        labels=[pick.label for pick in picks],
        timely=[place for place, pick in enumerate(picks) if pick.timely],
        blank=page.blank,
        counts=page.counts,
        lasting=page.lasting,
        stamp=table.stamp,
        era=_era(table),
        at=scene.now,
    )
    menu.key = "m" + blake2b(encode((scene.entropy, menu)), digest_size=4).hexdigest()
    text = page.text or _take_over_the_reply(scene)
    turned = None if after or page.lasting else _page_to_turn(scene, menu)
    if turned and not input.has_toast:
        # A reaction names a message by the key that it was first sent with.
        menu.key = turned.key
    _make_room(scene, menu, turned)
    menu.slot = turned.slot if turned else scene.slot("menu")
    table.menus.append(menu)

    if not input.private and not page.lasting:
        # Only a mention aims Telegram's reply box, and nothing else here is worth a ping.
        name = table.name_of(scene.user)
        text = say("{}: {}", name if picks else mention(scene.user, name), text)
    *earlier, text = split(join([after, text]) if after else text)
    scene.outcome.posts += [Post(Kind.REPLY, part, to=input.private) for part in earlier]
    scene.outcome.menu = Post(
        Kind.REPLY,
        text,
        buttons=view.buttons(grid, menu.key),
        reactions=view.legend(picks, page.counts),
        slot=menu.slot,
        to=input.private,
        reply_to="" if scene.tapped else input.message,
        menu=menu.key,
        aimed=scene.user,
        open=not page.lasting,
        asks=(page.example or phrase("Your answer")) if page.blank else "",
        styles={f"{menu.key}:{n}": pick.style for n, pick in enumerate(picks) if pick.style},
    )
    scene.outcome.posts.append(scene.outcome.menu)
    said = [scene.outcome.reply, after or [], page.text]
    scene.outcome.reply = join(filter(None, said))


def send(scene: Scene, user: str, page: Page) -> None:
    """Give someone lasting buttons in private, beside whatever they have open there."""
    table, picks = scene.table, page.picks[: view.A_PAGE]
    for old in [menu for menu in table.menus if menu.unasked][: -UNASKED + 1]:
        close(scene, old)
    menu = Menu(user, user, lasting=True, unasked=True, era=_era(table), at=scene.now)
    menu.intents, menu.labels = [pick.intent for pick in picks], [pick.label for pick in picks]
    digest = blake2b(encode((scene.entropy, menu)), digest_size=4).hexdigest()
    menu.key = f"m{digest}{tag_of(scene.input.table)}"
    menu.slot = scene.slot(menu.key)
    table.menus.append(menu)
    scene.outcome.posts.append(
        Post(
            Kind.NEWS,
            page.text,
            buttons=view.buttons([[pick] for pick in picks], menu.key),
            reactions=view.legend(picks, counts=False),
            slot=menu.slot,
            to=user,
            menu=menu.key,
            aimed=user,
        )
    )


def tag_of(table: str) -> str:
    """Short enough for a button."""
    return blake2b(table.encode(), digest_size=6).hexdigest()


def table_tapped(tap: str, among: Iterable[str]) -> str:
    """An unasked menu may be from another table than the one that its user last spoke to."""
    key = _KEY.fullmatch(tap.partition(":")[0])
    return next((t for t in among if tag_of(t) == key["table"]), "") if key and key["table"] else ""


def close(scene: Scene, menu: Menu) -> None:
    if menu in scene.table.menus:
        if not menu.lasting:
            gone = Post(Kind.REPLY, slot=menu.slot, to=menu.private, minor=True, gone=True)
            gone.upshot = _upshot(scene, menu)
            scene.outcome.posts.append(gone)
        scene.table.menus.remove(menu)


def answered(scene: Scene) -> Menu | None:
    """The menu that this input taps or replies to, if it is the speaker's."""
    input, key = scene.input, scene.input.tap.partition(":")[0]
    own = [menu for menu in reversed(scene.table.menus) if menu.user == scene.user]
    if any(menu.private and not menu.lasting for menu in own):
        # What they were in the middle of comes before what has arrived since.
        own.sort(key=lambda menu: menu.unasked)
    for menu in own:
        if not (input.private if menu.unasked else menu.private == input.private):
            continue
        if not menu.lasting and scene.now >= menu.at + OPEN_FOR:
            continue
        if key == menu.key if input.tap else _is_replied_to(scene, menu):
            return menu
    return None


def is_answered(scene: Scene) -> bool:
    """Whether a reply is meant for a menu. An anonymous one could be anyone's."""
    if scene.user:
        return answered(scene) is not None
    asking = [menu for menu in scene.table.menus if not (menu.private or menu.lasting)]
    return any(_is_replied_to(scene, menu) for menu in asking)


def meaning(scene: Scene) -> Intent:
    """What the tap or the reply stands for."""
    menu = answered(scene)
    if menu is None:
        key = scene.input.tap.partition(":")[0]
        for other in scene.table.menus:
            if other.key == key and not other.private:
                raise Refusal("That is for {name} to answer.", name=scene.table.name_of(other.user))
        raise out_of_date(scene)
    if not scene.tapped and fold(tidy(scene.input.text[:50])) in ("cancel", fold(phrase("cancel"))):
        return Close()
    place = _tapped(scene, menu) if scene.tapped else _typed(scene, menu)
    if place is None:
        assert menu.blank
        return replace(menu.blank, text=menu.blank.text + scene.input.text.strip())
    if place in menu.timely and menu.stamp != scene.table.stamp:
        raise out_of_date(scene)
    return menu.intents[place]


def out_of_date(scene: Scene) -> Refusal:
    return Refusal("That button is out of date. {now}", now=situation.now(scene.fight))


def tidy_up(scene: Scene) -> None:
    """Take away what is finished, outrun or forgotten. The card must be up to date first."""
    table, shown = scene.table, scene.outcome.menu
    for menu in [menu for menu in table.menus if not shown or shown.menu != menu.key]:
        outrun = menu.timely and menu.stamp != table.stamp
        moved_on = scene.outcome.lines and (menu.user, menu.private) == (
            scene.user,
            scene.input.private,
        )
        forgotten = scene.now >= menu.at + OPEN_FOR
        # A question outlives a tap on the card, since its answer may be half typed.
        done = outrun or forgotten or (moved_on and (menu.intents or not scene.tapped))
        if menu.era != _era(table) or (done and not menu.lasting):
            close(scene, menu)


def due(table: Table) -> float | None:
    """A private menu sets no timer, since nothing that players see may hang on it."""
    waiting = [] if table.bot_is_absent else [menu for menu in table.menus if not menu.private]
    return min((menu.at + OPEN_FOR for menu in waiting if not menu.lasting), default=None)


def _upshot(scene: Scene, menu: Menu) -> Text:
    """The news that its answer made, or else the pick. Never typed words, which may be secret."""
    if not (scene.tapped or scene.input.is_an_answer) or answered(scene) is not menu:
        return []
    news = [line for line in scene.outcome.lines if not line.quiet] or scene.outcome.lines
    # In private the news is the reply itself.
    if news and not menu.private and size(news[0].text) <= UPSHOT:
        return news[0].text
    with suppress(Refusal):
        if (place := _tapped(scene, menu) if scene.tapped else _typed(scene, menu)) is not None:
            return say("· {}", menu.labels[place])
    return []


def _take_over_the_reply(scene: Scene) -> Text:
    posts = scene.outcome.posts
    last = max(place for place, post in enumerate(posts) if post.kind is Kind.REPLY and post.text)
    return posts.pop(last).text


def _page_to_turn(scene: Scene, new: Menu) -> Menu | None:
    """The menu just answered, if the new one can take over its message."""
    input = scene.input
    # Not after a reaction, which would outlive its meaning.
    was_typed = input.frugal and input.is_an_answer and not scene.tapped
    old = answered(scene) if input.has_toast or was_typed else None
    if not (old and old.intents and old.private == new.private) or old.lasting or old.unasked:
        return None
    if was_typed:
        return old if scene.now - old.at < IN_SIGHT else None
    # A reply box cannot be edited in or out.
    return old if new.intents else None


def _make_room(scene: Scene, new: Menu, turned: Menu | None) -> None:
    """Close what the new menu replaces."""
    if turned:
        scene.table.menus.remove(turned)
    for old in [menu for menu in scene.table.menus if not menu.unasked]:
        if (old.user, old.private) == (new.user, new.private) and old.lasting <= new.lasting:
            close(scene, old)
    for oldest in [menu for menu in scene.table.menus if not menu.unasked][: -OPEN_AT_ONCE + 1]:
        close(scene, oldest)


def _is_replied_to(scene: Scene, menu: Menu) -> bool:
    input = scene.input
    if menu.lasting and not input.private and scene.now >= menu.at + OPEN_FOR:
        return False
    if menu.lasting:
        # It may be days old, so only what names one of its picks is taken for an answer.
        with suppress(Refusal):
            return _typed(scene, menu) is not None
        return False
    if input.answers or input.private:
        return True
    # A quick reply can arrive before the question's delivery has been recorded.
    return scene.need(Want.MESSAGE, menu.slot) in (input.replies_to, None)


def _tapped(scene: Scene, menu: Menu) -> int:
    data = scene.input.tap.partition(":")[2]
    picks = [view.Pick(*pair) for pair in zip(menu.labels, menu.intents, strict=True)]
    for place in range(len(picks)):
        emoji = view.emoji_of(picks, place, menu.counts).replace("\ufe0f", "")
        if data == str(place) or (emoji and data == f"@{emoji}"):
            return place
    raise Refusal("That is not one of the choices.")


def _typed(scene: Scene, menu: Menu) -> int | None:
    """The pick that a reply names, or None if it fills in the blank."""
    typed = fold(tidy(scene.input.text[:200])).rstrip(".)")
    number = typed.removesuffix("\u20e3")
    if number.isdecimal() and menu.intents and not menu.counts and scene.input.sees_numbers:
        if not 1 <= int(number) <= len(menu.intents):
            raise Refusal("That is not one of the choices.")
        return int(number) - 1
    named = [
        place
        for place, label in enumerate(menu.labels)
        if typed in (fold(label), fold(view.bare(label)))
    ]
    if len(named) == 1:
        return named[0]
    if not menu.blank or not typed or _ID.fullmatch(typed):
        raise Refusal("That is not one of the choices.")
    return None


def _era(table: Table) -> int:
    """Moves on as a fight opens, and again as it ends."""
    return 2 * table.fights + (runner.phase(table.game.fight) is Phase.OVER)
