"""Who must hear of a move besides those who read the card: people it concerns, and the log."""

from bot.engine.events import Logged
from bot.engine.output import log
from bot.engine.play import situation
from bot.engine.scene import Scene
from bot.engine.who import people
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
    lines, gms = scene.outcome.lines, list(scene.table.gms)
    events = {id(line): event for event, line in scene.outcome.events if line}
    players: dict[int, list[str]] = {}
    for place, line in enumerate(lines):
        concerned = event.concerns() if (event := events.get(id(line))) else []
        if not line.asks_gm and (owners := [c.owner for c in concerned if c.owner]):
            players[place] = [owner for owner in dict.fromkeys(owners) if owner != scene.user]
    players = {place: owners for place, owners in players.items() if owners}
    story = [place for place, line in enumerate(lines) if line.live and not line.closes]
    if [span for place in story for span in lines[place].text if span.style is Style.MENTION]:
        told = _post_the_story(scene, sorted({*story, *players}), players)
    else:
        told = _post_the_news(scene, players) if players else []
    for place, line in enumerate(lines):
        if line.asks_gm:
            scene.announce(situation.question(people.mentions(scene.table, gms), line.text), gms)
        if line.asks_gm or place in told:
            lines[place] = line._replace(live=False, kept=False)


def _post_the_news(scene: Scene, players: dict[int, list[str]]) -> list[int]:
    """`players` has those whom each line concerns, by its place. Returns the places told."""
    news = join([scene.outcome.lines[place].text for place in players])
    everyone = list(dict.fromkeys(user for some in players.values() for user in some))
    scene.announce(say("{}: {}", people.called(scene.table, everyone), news), everyone)
    return list(players)


def _post_the_story(scene: Scene, places: list[int], players: dict[int, list[str]]) -> list[int]:
    """A story that names a player is posted whole, so that it stays in the order of play."""
    texts = []
    for place in places:
        line, named = scene.outcome.lines[place], people.called(scene.table, players.get(place, []))
        if not line.asks_gm:
            texts.append(say("{}: {}", named, line.text) if named else line.text)
    for message in pack(texts):
        scene.announce(message, people.mentioned(message))
    return places
