"""/bestiary."""

import re

from bot.chat import Want
from bot.engine import catalog
from bot.engine.catalog import LaterLines, Theme, Trait
from bot.engine.input.secrets import numbers_in
from bot.engine.menus.open_menus import Unsure
from bot.engine.page import Pick
from bot.engine.scene import Scene
from bot.engine.then import Run, Then
from bot.features.monsters import bestiary, menus, wording
from bot.text import phrases
from bot.text.blocks import books, pastes
from bot.text.blocks.books import Book
from bot.text.keywords import Word
from bot.text.spans import PRIVATE_CHAT, Refusal, clip, example, join, phrase, say
from bot.text.tokens import did_you_mean, tidy, unquote
from bot.text.vocabulary import means
from bot.views import blocks
from bot.views.rights import By

_A_PAGE = 60
# In the terminal a file comes by its path.
_PATH = re.compile(r"""[/\\]|\.\w{1,8}["']?$""")


def _secrets(scene: Scene, text: str) -> set[str]:
    """A book or a block is, though it is refused here."""
    is_pasted = len(text) > 1000 or _is_a_block(text)
    return {"{", *numbers_in(text)} if scene.input.attachment or is_pasted else set()


@catalog.command(
    "bestiary [name | file | drop name]",
    "In private: the stat blocks that you have pasted",
    "/foe takes any of them by its name, at any table of yours. As a file’s caption, or in reply "
    "to one, it adds a whole book.",
    by=By.GM,
    listed=(Theme.TOOLS, 135),
    traits=Trait.ONLY_READS,
    later_lines=LaterLines.READ,
    secrets=_secrets,
)
def bestiary_(scene: Scene, text: str) -> Then:
    typed = tidy(text)
    verb, _, rest = typed.partition(" ")
    if means(verb, Word.REPLACE, Word.KEEP) and "\n" not in text.strip():
        _settle(scene, rest, replace=means(verb, Word.REPLACE))
        return None
    if not scene.input.private:
        raise Refusal("Your bestiary is secret, so ask in {chat}.", chat=PRIVATE_CHAT)
    if not scene.input.attachment and _is_a_block(text):
        return _add(scene, books.whole(text))
    kept = bestiary.keys(scene)
    if not scene.input.attachment and bestiary.key(typed) in kept:
        _show(scene, bestiary.key(typed))
    elif means(verb, Word.DROP):
        _drop(scene, rest, kept)
    elif book := _book(scene, typed):
        return _add(scene, book)
    elif means(verb, Word.SHOW) and bestiary.key(rest) in kept:
        _show(scene, bestiary.key(rest))
    else:
        _list(scene, rest if means(verb, Word.SHOW) else typed, kept)
    return None


def _is_a_block(text: str) -> bool:
    """Here it cannot be a list of foes."""
    return pastes.is_surely_one(text) or pastes.may_be_one(text)


def _book(scene: Scene, typed: str) -> Book | None:
    may_be_one = scene.input.attachment or not typed or _PATH.search(typed)
    book: Book | None = scene.need(Want.BOOK, typed) if may_be_one else None
    return book


def _add(scene: Scene, book: Book) -> Then:
    if book.refusal:
        raise Refusal("{}", book.refusal)
    added = bestiary.add(scene, book.blocks)
    scene.reply(wording.of_a_book(book, added))
    return menus.asking(added.waiting)


def _show(scene: Scene, key: str) -> None:
    for block in bestiary.blocks(scene, [key]).values():
        scene.reply(blocks.whole(block))


def _list(scene: Scene, typed: str, kept: list[str]) -> None:
    """All of them, or those with these words in their names. A number after that is the page."""
    if not (kept or typed):
        scene.reply(
            say(
                "📖 Your bestiary is empty. Paste a stat block after /foe or /bestiary, or send a "
                "book as a file with /bestiary as its caption."
            )
        )
        return
    paged = re.fullmatch(r"(?:(.*) )?([1-9][0-9]{0,2})", typed)
    part, page = (paged[1] or "", int(paged[2])) if paged else (typed, 1)
    found = [key for key in kept if bestiary.key(part) in key]
    if not (shown := found[(page - 1) * _A_PAGE : page * _A_PAGE]):
        raise _unknown(typed, kept)
    names = " · ".join(block.name for block in bestiary.blocks(scene, shown).values())
    lines = [say("📖 *Your bestiary* ({count}): {names}", count=len(found), names=names)]
    if len(found) > page * _A_PAGE:
        more = example(tidy(f"bestiary {part} {page + 1}"))
        lines.append(say("For the next ones, {example}.", example=more))
    lines.append(say("`/bestiary` and a name shows one, and `/bestiary drop` and a name drops it."))
    scene.reply(join(lines))


def _drop(scene: Scene, typed: str, kept: list[str]) -> None:
    which, _, sure = typed.partition(" ")
    if bestiary.key(typed) in kept:
        bestiary.drop(scene, [bestiary.key(typed)])
        scene.reply(say("🗑 “{name}” is no longer in your bestiary.", name=unquote(typed)))
    elif not means(which, Word.ALL) or (sure and not means(sure, Word.YES)):
        raise _unknown(typed, kept) if typed else Refusal("Say who.")
    elif sure:
        bestiary.drop(scene, kept)
        scene.reply(say("🗑 Your bestiary is empty now."))
    else:
        why = say(
            "Drop your whole bestiary ({count}) for good? If so, {example}.",
            count=len(kept),
            example=example("bestiary drop all yes"),
        )
        raise Unsure(
            why, Pick(phrase("🗑 Drop it"), Run("bestiary", "drop all yes"), style="danger")
        )


def _settle(scene: Scene, typed: str, replace: bool) -> None:
    """This works in the group too, since that is where a paste there is asked about."""
    waiting = bestiary.keys(scene, bestiary.WAITING)
    is_for_all = means(typed, Word.ALL) or (not typed and len(waiting) == 1)
    if not (
        names := bestiary.settle(scene, waiting if is_for_all else [bestiary.key(typed)], replace)
    ):
        raise Refusal("No block by that name waits to replace one in your bestiary.")
    # A book may have asked about monsters that the group has never met.
    named = phrases.listing(names, most=20) if scene.input.private or not is_for_all else len(names)
    if replace:
        scene.reply(say("📖 Replaced in your bestiary: {names}.", names=named))
    else:
        scene.reply(say("📖 Left as before in your bestiary: {names}.", names=named))


def _unknown(typed: str, kept: list[str]) -> Refusal:
    hint = did_you_mean(bestiary.key(typed), [key.title() for key in kept])
    return Refusal("Your bestiary has no “{name}”.{hint}", name=clip(unquote(typed), 40), hint=hint)
