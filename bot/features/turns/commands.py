"""Claiming and ending turns, and the GM's ways of moving things on."""

from bot.engine import catalog, hooks
from bot.engine.catalog import LaterLines, Theme, Trait, Where
from bot.engine.play import machine, situation
from bot.engine.scene import Scene
from bot.engine.then import Redraw, Then
from bot.engine.who import naming, rights
from bot.features.turns import answers
from bot.text import phrases, who
from bot.text.narration import check_length
from bot.text.spans import N_, Refusal, example, quoted, say
from bot.views.rights import By
from fsm import runner
from fsm.chart import Trigger
from rules.creatures import Creature, Side
from rules.fight import Move, Turn


@catalog.command(
    "go [who]",
    "Claim the turn",
    "A kind’s name picks its lowest members yet to act. Narration may follow on the next lines.",
    by=By.OWNER,
    where=Where.IN_A_FIGHT,
    listed=(Theme.FIRST, 70),
    traits=Trait.ONLY_MOVES,
    later_lines=LaterLines.NARRATION,
)
def go(scene: Scene, text: str) -> None:
    named, narration = naming.who_and_rest(scene, text)
    turn = _turn(scene, named, "go")
    machine.fire(scene, Trigger.GO, Move(turn=turn, by_gm=scene.is_gm))
    _relay(scene, turn, narration)


@catalog.command(
    "done [who]",
    "End your turn",
    "Claims it first if need be. With no name, the GM’s covers only foes and the GM’s own "
    "characters. Narration may follow on the next lines.",
    by=By.OWNER,
    where=Where.IN_A_FIGHT,
    listed=(Theme.FIRST, 80),
    traits=Trait.ONLY_MOVES,
    later_lines=LaterLines.NARRATION,
    for_a_habit=N_("Here /done ends your turn."),
)
def done(scene: Scene, text: str) -> None:
    named, narration = naming.who_and_rest(scene, text)
    named, verb = answers.and_then(scene, named)
    if crowd := _foes_who_are_up(scene, named):
        _relay(scene, Turn([c.id for c in crowd]), narration)
        _spend_all(scene, crowd, narrated=True)
        return
    move = Move(turn=_turn(scene, named, "done"), by_gm=scene.is_gm)
    if move.turn not in scene.fight.current_round.open_turns:
        machine.fire(scene, Trigger.GO, move)
    for hook in hooks.AS_A_TURN_IS_DONE:
        hook(scene, move.claim, narration)
    _relay(scene, move.claim, narration)
    machine.fire(scene, Trigger.DONE, move)
    if verb and answers.is_awaited(scene, verb):
        answers.answer(verb, scene, "")


@catalog.command(
    "release [who]",
    "Give a claimed turn back",
    by=By.OWNER,
    where=Where.IN_A_FIGHT,
    listed=(Theme.CORE, 20),
)
def release(scene: Scene, text: str) -> None:
    claimed = scene.fight.current_round.open_turns
    if not claimed:
        raise Refusal("No turn is claimed. {now}", now=situation.now(scene.fight))
    own = _own(scene, claimed)
    if not own:
        rights.must_control(scene, scene.fight.actors())
    turn = (
        _turn(scene, text, "release") if text.strip() else _only(scene, own or claimed, "release")
    )
    machine.fire(scene, Trigger.RELEASE, Move(turn=turn))


@catalog.command(
    "force who",
    "Start anyone’s unspent turn now",
    "Play then goes on as after any turn of that side.",
    by=By.GM,
    where=Where.IN_A_FIGHT,
    listed=(Theme.CORE, 50),
)
def force(scene: Scene, text: str) -> Then:
    if not text.strip():
        raise Refusal("Say who, as in `/force Ogre`.")
    turn = _turn(scene, text, "force")
    if turn in scene.fight.current_round.open_turns:
        raise Refusal("{}", situation.now(scene.fight))
    machine.fire(scene, Trigger.FORCE, Move(turn=turn))
    scene.tell(say("⏩ The GM calls on {who}.", who=phrases.names(scene.fight.find(turn.who))))
    return Redraw.NEW_WAIT


@catalog.command(
    "skip [who]", "Spend a turn unplayed", by=By.GM, where=Where.IN_A_FIGHT, listed=(Theme.CORE, 40)
)
def skip(scene: Scene, text: str) -> None:
    fight = scene.fight
    if not runner.expects(fight, Trigger.SKIP):
        raise Refusal("There is no turn to skip. {now} /next moves on.", now=situation.now(fight))
    if not text.strip():
        turn = _only(scene, fight.current_round.open_turns + _offers(scene), "skip")
        machine.fire(scene, Trigger.SKIP, Move(turn=turn))
        return
    _spend_all(scene, _named(scene, text))


@catalog.command(
    "next",
    "Roll for those who have not, or open the next round",
    by=By.GM,
    where=Where.IN_A_FIGHT,
    listed=(Theme.CORE, 30),
)
def next_(scene: Scene, text: str) -> None:
    if runner.up(scene.fight):
        raise Refusal("{now} /skip spends a turn unplayed.", now=situation.now(scene.fight))
    machine.fire(scene, Trigger.NEXT)


@catalog.command(
    "more",
    "Show the card’s next page of buttons",
    by=By.ANYONE,
    where=Where.IN_A_FIGHT,
    listed=(Theme.CORE, 170),
)
def more(scene: Scene, text: str) -> None:
    if scene.table.card:
        scene.table.card.page += 1


def _turn(scene: Scene, text: str, verb: str) -> Turn:
    fight = scene.fight
    if text.strip():
        try:
            return runner.turn_for(fight, _named(scene, text))
        except who.Unknown as unknown:
            if len(text.split()) <= 2:
                raise Refusal("{}", unknown.text) from None
            raise Refusal("{why} Narration goes on the next line.", why=unknown.text) from None
    # With no name, even the GM speaks only for their own: a doubled /done must do no harm.
    claimed, unclaimed = _own(scene, fight.current_round.open_turns), _own(scene, _offers(scene))
    if own := (unclaimed or claimed) if verb == "go" else (claimed or unclaimed):
        return _only(scene, own, verb)
    up = runner.up(fight)
    if scene.is_gm and up:
        hint = say("To play for them: {typed}", typed=example(f"{verb} {up[0].name}"))
        raise Refusal("{} {}", situation.now(fight), hint)
    if not scene.is_gm and not rights.own_party(scene):
        raise Refusal("You have no character here; /join adds one. {now}", now=situation.now(fight))
    raise Refusal("It is not your turn. {now}", now=situation.now(fight))


def _own(scene: Scene, turns: list[Turn]) -> list[Turn]:
    return [turn for turn in turns if rights.owns(scene, scene.fight.find(turn.who)[0])]


def _named(scene: Scene, text: str) -> list[Creature]:
    named = naming.for_a_turn(scene, text)
    rights.must_control(scene, named)
    return named


def _foes_who_are_up(scene: Scene, text: str) -> list[Creature]:
    """If the GM names all the foes, as in /done foes."""
    fight = scene.fight
    try:
        named = {
            c for pick in naming.picks(scene, text) if not pick.is_a_kind for c in pick.creatures
        }
    except Refusal:
        return []
    if not (scene.is_gm and len(named) > 1 and named == {*fight.present(Side.FOES)}):
        return []
    return [c for c in runner.up(fight) if c in named]


def _offers(scene: Scene) -> list[Turn]:
    return runner.turns_on_offer(scene.fight)


def _only(scene: Scene, turns: list[Turn], verb: str) -> Turn:
    if not turns:
        raise Refusal("No one is up. {now}", now=situation.now(scene.fight))
    who.only([scene.fight.find(turn.who)[0] for turn in turns], f"/{verb} {{}}")
    return turns[0]


def _spend_all(scene: Scene, named: list[Creature], narrated: bool = False) -> None:
    """A turn of each. One move spends a whole side's, so play moves on once and not 500 times."""
    fight, this_round = scene.fight, scene.fight.round
    for side in dict.fromkeys(c.side for c in named):
        if fight.round != this_round:
            return
        up, acting = set(runner.up(fight)), set(fight.actors())
        theirs = [c for c in named if c.side is side]
        # If none has a turn left, the rules will say so.
        left = [c for c in theirs if c in up or (c.standing and fight.turns_spent(c) < c.turns)]
        left = sorted(left or theirs[:1], key=lambda c: (c not in acting, c not in up))
        turn = runner.longest_turn(fight, left)
        machine.fire(scene, Trigger.SKIP, Move(turn=turn, along=tuple(left), narrated=narrated))


def _relay(scene: Scene, turn: Turn, narration: str) -> None:
    """In the group, everyone has read it already."""
    if narration and scene.input.private:
        check_length(narration)
        scene.tell(quoted(phrases.names(scene.fight.find(turn.who)), narration))
