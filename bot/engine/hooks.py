"""The places where features add to what the engine does.

A feature decorates a function with `@hooks.SOME_HOOK.add`, and the engine calls each in the order
in which `bot.features` imports them. Most tables use few features, so a hook first checks cheaply
whether it has anything to do.
"""

from collections.abc import Callable, Iterator

from bot.chat import Button
from bot.common.hook import Hook
from bot.engine.catalog import Command
from bot.engine.scene import Scene
from bot.engine.state import Step, Table
from bot.engine.then import Redraw, Then
from bot.text.blocks.model import Block
from bot.text.spans import Text
from rules.actions import Targets
from rules.fight import Turn

# Once an input's own commands are played, and within the same undo step.
AFTER_INPUT: Hook[Callable[[Scene], Iterator[Redraw]]] = Hook()

# Once the card is up to date, for what is posted beside it.
AFTER_THE_CARD: Hook[Callable[[Scene], None]] = Hook()
ADDED_TO_A_CHAT: Hook[Callable[[Scene], None]] = Hook()
# After each command, given the one that follows. True if the engine is to leave the fight as it is.
IN_PLACE_OF_SETTLING: Hook[Callable[[Scene, Command | None], bool]] = Hook()
# After each public step that is undone or redone.
AFTER_UNDO: Hook[Callable[[Scene, Step], None]] = Hook()
# When a feature next has something to do, unless the clocks are paused; and doing it, if it is due.
TIMER_DUE: Hook[Callable[[Table], float | None]] = Hook()
ON_THE_TIMER: Hook[Callable[[Scene], bool]] = Hook()
# Whenever the rules have moved the fight on, before what they did is told.
AFTER_THE_RULES: Hook[Callable[[Scene], None]] = Hook()
# The stat blocks that the speaker keeps under these names; and those that they have just pasted.
KEPT_BLOCKS: Hook[Callable[[Scene, list[str]], dict[str, Block]]] = Hook()
BLOCKS_PASTED: Hook[Callable[[Scene, list[Block]], Then]] = Hook()
# What an attack is aimed at, if the words are more than creatures' names. The first answer counts.
TARGETS: Hook[Callable[[Scene, str], Targets | None]] = Hook()
# At the deadline. True if the turn has been played, and so is not to be skipped.
IN_PLACE_OF_A_SKIP: Hook[Callable[[Scene, Turn], bool]] = Hook()
# What else the GM may do about these people's silence: a sentence, and its buttons on the card.
LAST_REMINDER: Hook[Callable[[Scene, list[str]], tuple[Text, list[Button]]]] = Hook()
# Just before someone ends a turn, given the words that they came with.
AS_A_TURN_IS_DONE: Hook[Callable[[Scene, Turn, str], None]] = Hook()
# The speaker's own secrets, for their private chat.
PRIVATE_STATUS: Hook[Callable[[Scene], list[Text]]] = Hook()
