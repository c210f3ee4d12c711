"""What was read of a stat block and what was not. A foe's is for the GM, in private."""

from bot.text import phrases
from bot.text.blocks import armour
from bot.text.blocks.model import Block
from bot.text.spans import N_, Text, clip, join, phrase, say
from bot.views import stats as view
from rules.stats import Stats


def whole(block: Block) -> Text:
    hp = phrase("{hp} hp", hp=clip(block.hp, 40)) if block.hp else phrase("no hp")
    modifier = phrase("initiative {modifier}", modifier=phrases.signed(block.initiative or 0))
    numbers = ", ".join(filter(None, (modifier, hp, view.numbers(block.stats))))
    return join([say("🔒 *{}*: {}", block.name, numbers), *details(block)])


def details(block: Block) -> list[Text]:
    lines, defences = sheet(block.stats), block.unread_defences
    if (ac := armour.left(block)) is not None:
        defences = defences[1:]
        lines.append(
            say(
                "⚠️ Its AC {ac} descends, so I did not take it. Give the ascending one after the "
                "name in /hp or /foe, as in `ac={ascending}`.",
                ac=ac,
                ascending=19 - ac,
            )
        )
    for template, names in (
        (
            N_("⚠️ There is more to these than I play: {names}."),
            [a.name for a in block.stats.attacks if a.more],
        ),
        (N_("✋ Actions left to you: {names}."), block.unread),
        (N_("✋ Traits left to you: {names}."), block.unread_traits),
        (N_("✋ Defences left to you: {names}."), defences),
    ):
        lines += [say(template, names=clip(", ".join(names), 1500))] * bool(names)
    return lines


def sheet(stats: Stats) -> list[Text]:
    """All but the numbers that change in play."""
    traits = [say("{}", " · ".join(listed))] if (listed := view.traits(stats)) else []
    return traits + [
        say("• {}: {}", a.name, clip(view.action(a, stats), 200)) for a in stats.attacks
    ]
