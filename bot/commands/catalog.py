"""Every command, once. Parsing, rights, /help, Telegram's menu and the manual all read this."""

from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Flag, auto
from functools import partial

from bot.chat import Input, Kind, Post
from bot.commands import (
    answers,
    asking,
    attacks,
    counters,
    effects,
    fights,
    foes,
    keeping,
    pace,
    party,
    rolls,
    tables,
    turns,
    wounds,
)
from bot.engine.scene import Scene
from bot.systems import VERBS
from bot.text.confusables import loose
from bot.text.spans import Refusal, Text, clip, example, phrase
from bot.text.tokens import fold, tidy
from bot.views import guide
from bot.views.guide import By, Entry, Theme
from rules.system import by_name


class Where(Flag):
    ANYWHERE = 0
    IN_A_FIGHT = auto()
    IN_THE_GROUP = auto()
    ALONE = auto()


Run = Callable[[Scene, str], None]


@dataclass(frozen=True, kw_only=True)
class Command(Entry):
    run: Run
    where: Where


def help_text(text: str) -> Text:
    name = _topic(text)
    theme = guide.TOPICS.get(name)
    if not name or theme is Theme.FIRST:
        return guide.overview({theme: list(commands) for theme, commands in THEMES.items()})
    if name in COMMANDS:
        return guide.about(COMMANDS[name])
    if theme:
        return guide.chapter(theme, THEMES[theme])
    typed, near = clip(name, 30), get_close_matches(name[:30], [*COMMANDS, *guide.TOPICS], 1)
    if not near:
        raise Refusal("I have no command “{typed}”. /help lists them.", typed=typed)
    meant = example(f"help {near[0]}")
    raise Refusal("I have no command “{typed}”. Did you mean {meant}?", typed=typed, meant=meant)


def help_post(input: Input, text: str) -> Post:
    """A tap on a theme turns the page in the message that was tapped."""
    theme = guide.TOPICS.get(_topic(text) or "first")
    return Post(
        Kind.REPLY,
        help_text(text),
        buttons=guide.theme_buttons(theme) if theme else [],
        to=input.private,
        reply_to=input.message,
        replaces=input.message if input.tap else "",
    )


def _topic(text: str) -> str:
    """A theme also goes by the name on its button."""
    typed = fold(tidy(text)).lstrip("/!")
    named = (topic for topic, theme in guide.TOPICS.items() if loose(phrase(theme)) == loose(typed))
    return next(named, typed)


def _help(scene: Scene, text: str) -> None:
    post = help_post(scene.input, text)
    scene.reply(post.text, post.buttons)
    if post.buttons:
        scene.outcome.posts[-1].replaces = post.replaces


def _row(form: str, run: Run, by: By, where: Where, summary: str, details: str = "") -> Command:
    name, _, usage = form.partition(" ")
    return Command(name, usage, by, summary, details, run=run, where=where)


_ANY, _FIGHT, _GROUP, _ALONE = Where.ANYWHERE, Where.IN_A_FIGHT, Where.IN_THE_GROUP, Where.ALONE

# fmt: off
THEMES: dict[Theme, tuple[Command, ...]] = {
    Theme.FIRST: (
        _row("fight [system] [setting=value…] [title]", fights.fight, By.FIRST_COMER, _ANY,
             "Open a fight",
             "The party is already in it. Whoever opens a table’s first fight is its GM. "
             "Example: `/fight shadowdark dc=10 Crypt of Ash`"),
        _row("join [name] [+N] [dex=+N prof=+N] [adv|dis|normal] [hp=N] [ac=N]",
             party.join, By.ANYONE, _ANY,
             "Add or update your character: Mira +3",
             "A bare +N is the whole modifier. You may have several characters, but after setup "
             "only the GM adds further ones."),
        _row("foe name [xN] [+N] [turns=N] [group=N] [hp=N] [ac=N] [hidden]",
             foes.foe, By.GM, _FIGHT,
             "Add foes: Ogre, Wolf x3",
             "At any time, several at once by commas or lines. turns=N gives N turns a round; "
             "group=N makes N act together. A pasted stat block or encounter works too."),
        _row("minions N name [hp=N] [ac=N] [hidden]", foes.minions, By.GM, _FIGHT,
             "Add minions: 9 Goblin",
             "N may be dice, and is four if left out. They are numbered on from the last of that "
             "kind. In Odyssey four act at a time."),
        _row("begin", fights.begin, By.GM, _FIGHT, "Start round 1"),
        _row("seize [who] [die]", rolls.seize, By.OWNER, _FIGHT,
             "Make your opening roll",
             "Or record your own: 17 is the die and =22 a total, as is any number over 20. "
             "Only luck replaces a roll once made."),
        _row("go [who]", turns.go, By.OWNER, _FIGHT,
             "Claim the turn",
             "A kind’s name picks its lowest members yet to act. Narration may follow on the next "
             "lines."),
        _row("done [who]", turns.done, By.OWNER, _FIGHT,
             "End your turn",
             "Claims it first if need be. With no name, the GM’s covers only foes and the GM’s own"
             " "
             "characters. Narration may follow on the next lines."),
        _row("status", asking.status, By.ANYONE, _ANY,
             "Show the card again", "In the GM’s private chat, it shows the secrets too."),
    ),
    Theme.CORE: (
        _row("pass [who]", rolls.pass_, By.OWNER, _FIGHT,
             "Decline to roll, or give up a seized place"),
        _row("release [who]", turns.release, By.OWNER, _FIGHT, "Give a claimed turn back"),
        _row("next", turns.next_, By.GM, _FIGHT,
             "Roll for those who have not, or open the next round"),
        _row("skip [who]", turns.skip, By.GM, _FIGHT, "Spend a turn unplayed"),
        _row("force who", turns.force, By.GM, _FIGHT,
             "Start anyone’s unspent turn now",
             "Play then goes on as after any turn of that side."),
        _row("kill who", wounds.kill, By.GM, _ANY,
             "Mark as dead", "Takes lists and ranges: Goblin 1-3, 7, or all Goblin."),
        _row("revive who", wounds.revive, By.GM, _ANY,
             "Bring back the dead or downed", "They act this round only if they have not yet."),
        _row("remove who", foes.remove, By.GM, _ANY, "Take out of the fight"),
        _row("rename who: name", party.rename, By.OWNER, _ANY, "Change a name and nothing else"),
        _row("leave [who]", party.leave, By.OWNER, _ANY,
             "Take a character out of the party",
             "Rejoining the same fight brings back its roll and its spent turn."),
        _row("undo [N]", turns.undo, By.AUTHOR, _ALONE,
             "Take back the last step",
             "Up to 50 steps, 10 at once, across rounds and /end. "
             "A roll made again falls the same way."),
        _row("redo [N]", turns.redo, By.AUTHOR, _ALONE, "Take back an undo"),
        _row("roll 2d20kh1+3 [comment]", rolls.roll, By.ANYONE, _ANY,
             "Roll dice",
             "Also /r. d20+5 adv · 1d8[fire]+2d6 · (1d8+3)×2 · 6d6/2 · 4d6kh3 or 4d6dl1 keeps or "
             "drops · 2d6! explodes · 2d8ro<3 rerolls once · 3d8min3 · 7d10>=8 counts successes · "
             "4dF · 4#3d6 rolls four times · d20+5, 1d8+3 is two rolls. ✗ marks a dropped die."),
        _row("set [setting=value…]", fights.set_, By.GM, _ANY,
             "Show or change settings", "What the round in play cannot take waits for the next."),
        _row("gm [user | remove user | resign]", tables.gm, By.GM_OR_ADMIN, _GROUP | _ALONE,
             "Add or remove a GM",
             "Mention them, or reply to them. A chat admin’s bare /gm makes them one, as does "
             "anyone’s at a table that has none."),
        _row("end [yes|no]", fights.end, By.GM, _FIGHT,
             "End the fight, with a summary",
             "Typed, it works at once. Its button asks first."),
        _row("more", turns.more, By.ANYONE, _FIGHT, "Show the card’s next page of buttons"),
        _row("rules", asking.rules, By.ANYONE, _ANY, "Explain this table’s system"),
        _row("help [command | theme]", _help, By.ANYONE, _ANY, "List the commands, or explain one"),
    ),
    Theme.SYSTEMS: (
        _row("number who N [N]", rolls.number, By.GM, _FIGHT,
             "Set an entry’s number",
             "In setup, it replaces the opening roll. Several at once: "
             "`/number Wizard 18, Dragon 16`"),
        *(_row(f"{name} {verb.usage}", partial(answers.answer, verb), verb.by, _FIGHT,
               verb.summary, verb.details) for name, verb in VERBS.items()),
        _row("seats who, who…", rolls.seats, By.GM, _FIGHT,
             "Clockwise: set the order round the table", "GM stands for the foes’ seat."),
        _row("odds", asking.odds, By.ANYONE, _ANY, "Exact chances of going first"),
    ),
    Theme.PACE: (
        _row("ready [who][: text] | off", pace.ready, By.OWNER, _FIGHT,
             "Declare your next turn ahead",
             "With text, I post it and end the turn when it comes; without, I claim it and ping "
             "you. I make your rolls meanwhile. Given in private, it stays private until played."),
        _row("away [who] [3d]", pace.away, By.OWNER, _ANY, "Not be waited for until back"),
        _row("back [who]", pace.back, By.OWNER, _ANY, "Return from being away"),
        _row("quiet 23-08 Europe/Berlin | off", pace.quiet, By.ANYONE, _ANY,
             "Your hours with no reminders",
             "A deadline stands still while everyone awaited is in theirs, for at most 16 hours "
             "of a day."),
        _row("nudge", pace.nudge, By.ANYONE, _FIGHT, "Ping those awaited, once an hour at most"),
        _row("pause", pace.pause, By.GM, _FIGHT, "Stop every clock"),
        _row("resume", pace.resume, By.GM, _FIGHT, "Start the clocks afresh"),
        _row("log [all]", asking.log, By.ANYONE, _ANY,
             "What happened since your last move",
             "`/log all` sends the latest 500 moves as a file."),
    ),
    Theme.TOOLS: (
        _row("hp who -7 [note] | +5 [temp] | =12 | =7/12 | ac=15", wounds.hp, By.OWNER, _ANY,
             "Change hit points",
             "Dice work too. Players get words for a foe. At 0 a foe dies and a PC is down."),
        _row("hit target [by who]: [name] +N damage [adv|dis] [xN]", attacks.hit, By.OWNER, _ANY,
             "Roll an attack and its damage",
             "As in `/hit Ogre: +5 1d8+3`, on your turn. If the target has ac=, I say hit or miss "
             "and deal the damage. `/hit Ogre: sword +5 1d8+3` remembers the attack, and then "
             "`/hit Ogre: sword` is enough; `/hit: sword off` forgets it. On the line after "
             "/ready, it waits for your turn."),
        _row("down who [rounds]", wounds.down, By.GM, _ANY,
             "Mark as dying",
             "No seize check, but a turn on which the timer counts down. At zero I ask the GM."),
        _row("stable who", wounds.stable, By.GM, _ANY, "No longer dying; no turns until revived"),
        _row("effect who: name [N | until start|end of who]", effects.effect, By.OWNER, _FIGHT,
             "Put an effect on someone",
             "N counts rounds from the turn in which it was set. With neither, it lasts until "
             "cleared."),
        _row("clear who[: name]", effects.clear, By.OWNER, _FIGHT, "End an effect, or all of them"),
        _row("count who: name N [refill|fade] | -1 | +1 | off", counters.count, By.OWNER, _ANY,
             "Keep a counter on someone",
             "refill tops it up as their turn starts, and fade takes one off as it ends. With "
             "neither it stays, between fights too. 2/3 gives it a top. A foe’s are secret."),
        _row("ally name [+N] [hp=N] [ac=N]", party.ally, By.GM, _FIGHT,
             "Add a hireling or a summons"),
        _row("give who user", party.give, By.OWNER, _ANY, "Hand a character to another player"),
        _row("surprise party|foes|off", fights.surprise, By.GM, _FIGHT,
             "In setup: that side takes a turn each before round 1"),
        _row("luck [who] | next | give who | take who", rolls.luck, By.OWNER, _ANY,
             "Reroll a failed seize check",
             "The GM gives a token, one at most. Spend it before the round’s first turn; the new "
             "roll "
             "stands. Before the roll, or with `/luck next`, it is spent only if the check fails."),
        _row("reveal who | all", foes.reveal, By.GM, _FIGHT, "Bring hidden foes into the fight"),
        _row("tables [N]", tables.tables, By.ANYONE, _ANY,
             "In private: pick the table that your commands go to"),
        _row("save name", keeping.save, By.GM, _FIGHT, "Keep these foes, for any table of yours"),
        _row("load name", keeping.load, By.GM, _FIGHT,
             "Add saved foes", "In private, with no name, lists them."),
        _row("unsave name", keeping.unsave, By.GM, _ANY, "Drop a saved encounter"),
        _row("export", keeping.export, By.GM, _ANY, "Get the table as a file, privately"),
        _row("import [file]", keeping.import_, By.FIRST_COMER, _ALONE,
             "Play on from an exported file",
             "As the file’s caption, or in reply to it. The GM then hands out the characters with "
             "/give."),
        _row("forget [yes]", tables.forget, By.ADMIN, _GROUP | _ALONE,
             "Erase this table, after asking"),
    ),
}
# fmt: on

COMMANDS = by_name((command.name, command) for theme in THEMES.values() for command in theme)
COMMANDS |= {"minion": COMMANDS["minions"], "foes": COMMANDS["foe"], "r": COMMANDS["roll"]}
# Telegram sends this, with a payload, when a private chat opens or the bot is added by a link.
COMMANDS["start"] = _row(
    "start [payload]", lambda scene, _: _help(scene, ""), By.ANYONE, _ANY, "Help"
)
