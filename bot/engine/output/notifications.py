"""Who must hear of a move besides those who read the card: people it concerns, and the log."""

from bot.engine import people, standing
from bot.engine.events import Logged
from bot.engine.output import log
from bot.engine.scene import Scene
from bot.text import phrases
from bot.text.spans import Style, join, pack, plain, say
from fsm.chart import Phase
from rules.events import FightEnded, RoundEnded, RoundOpened, TurnEnded
from rules.fight import Fight

_CHAPTERS = {Phase.SETUP: log.SETUP, Phase.OVER: log.BETWEEN_FIGHTS}


def chapter_of(fight: Fight) -> str:
    return _CHAPTERS.get(fight.phase) or str(fight.round)


def write_the_log(scene: Scene, chapter: str) -> None:
    """`chapter` is where the fight stood before the move."""
    events = {id(line): event for event, line in scene.outcome.events if line}
    if not scene.happened(FightEnded, RoundOpened, RoundEnded):
        # An undo, an import or a new fight belongs to where it leads.
        chapter = chapter_of(scene.fight)
    told, now = [], int(scene.now)
    for line in scene.outcome.lines:
        match event := events.get(id(line)):
            case RoundOpened():
                chapter = str(event.round)
            case RoundEnded():
                pass
            case _ if not line.quiet:
                is_a_turn = isinstance(event, TurnEnded) and not event.skipped
                told.append(log.Told(now, chapter, plain(line.text), is_a_turn))
    told += [log.Told(now, chapter, plain(e.text)) for e in scene.happened(Logged)]
    if told:
        scene.table.logged += 1
        scene.outcome.log = log.entry(told)


def tell_those_concerned(scene: Scene) -> None:
    """In a message of its own, since only that notifies; the card then leaves that news out."""
    events = {id(line): event for event, line in scene.outcome.events if line}
    gms, skips = list(scene.table.gms), []
    skipped: dict[str, None] = {}
    for place, line in enumerate(scene.outcome.lines):
        event = events.get(id(line))
        concerned = event.concerns() if event else []
        owners = [c.owner for c in concerned if c.owner and c.owner != scene.user]
        if line.asks_gm:
            scene.announce(standing.question(people.mentions(scene.table, gms), line.text), gms)
        elif owners:
            skips.append(line.text)
            skipped |= dict.fromkeys(owners)
        else:
            continue
        scene.outcome.lines[place] = line._replace(live=False, kept=False)
    for start in range(0, len(skipped), phrases.PINGS_A_MESSAGE):
        some = list(skipped)[start : start + phrases.PINGS_A_MESSAGE]
        crowd = phrases.crowd(people.mentions(scene.table, some))
        text = (
            say("☝️ {crowd}: you too.", crowd=crowd) if start else say("{}: {}", crowd, join(skips))
        )
        scene.announce(text, some)
    if [span for line in scene.outcome.lines for span in line.text if span.style is Style.MENTION]:
        _ping_those_named(scene)


def _ping_those_named(scene: Scene) -> None:
    """A story that names a player is posted whole, so that it stays in order, with a ping."""
    lines = scene.outcome.lines
    story = [at for at, line in enumerate(lines) if line.live and not line.closes]
    if not any(people.mentioned(lines[at].text) for at in story):
        return
    for message in pack([lines[at].text for at in story]):
        scene.announce(message, people.mentioned(message))
    for at in story:
        lines[at] = lines[at]._replace(live=False, kept=False)
