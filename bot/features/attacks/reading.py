"""An attack as /hit takes it: `sword +5 1d8+3 slashing adv x2`, or `dex 15 8d6 half then Prone`."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from msgspec.structs import replace

from bot.features.attacks import riders
from bot.text import abilities, amounts, attacks, beside, damage, tokens
from bot.text.beside import Does, Said
from bot.text.dice import advice, formulas, notation, rolls
from bot.text.dice.notation import DIE, EDGE
from bot.text.keywords import Word
from bot.text.spans import Refusal
from bot.text.tokens import SIGN, fold, integer, mask_quotes, tidy
from bot.text.vocabulary import pattern, pattern_anywhere
from rules import dice, limits
from rules.actions import Strike, Targets
from rules.attacks import Ability, Attack, Rider, Save
from rules.creatures import Edge
from rules.notation import formula, spelt

_TIMES = r"[xх×](?P<times>\d+)|(?P<first>\d+)[xх]"
_HOW = re.compile(
    rf"(?<!\S)(?:\(?(?:with |at )?(?P<edge>{EDGE})\)?|{_TIMES}"
    rf"|(?P<each>{pattern_anywhere(Word.EACH)})(?=$|[,;]| {EDGE}| [xх×]\d))(?![^\s,;])",
    re.I,
)
_NUMBERS = re.compile(rf"(?:(?<!\S)|(?<=[^\W\d])(?=[+＋]))(?:{SIGN} ?)?(?:\d*{DIE}|\d)", re.I)
_A_BONUS = re.compile(rf"{SIGN}|[12]?[dкдwt]20(?!\d).*?[\s,;]\(*(?:\d|{DIE})", re.I)
_BETWEEN = re.compile(r"(?: to hit)?(?:$|\s*[,;]\s*| (?:for |and )?)(?:(?:damage|dmg):? )?", re.I)
_DAMAGE = re.compile(r"\s*\b(?:damage|dmg)$", re.I)
_BONUSES = re.compile(rf"(?:1?{DIE} ?)?({SIGN}\d+(?: ?/ ?{SIGN}\d+)+)", re.I)
# Beside a save, all these say no more than `half`.
_AROUND_HALF = re.compile(
    r"\b(?:no damage|nothing|none) (?:on|if) (?:a )?(?:success\w*(?: save)?|saved?|pass)\b"
    r"|(?:\b(?:save )?for |/ ?)(?=half\b)|(?<=half) as much|\b(?:on|if|при|si|con|en|bei) "
    r"(?:a |un )?(?:success\w*(?: save)?|saved?|pass|успех\w*|[eé]xito|salva\w*|erfolg\w*)(?!\w)",
    re.I,
)
_TAKES = beside.SCALES | beside.DEFENCES | beside.OF_DICE | {Does.CRIT_FROM, Does.TIMES}
# A weapon may be a `double axe`.
_IN_NAMES = frozenset(Does) - {Does.CRIT, Does.CRIT_FROM, Does.TIMES}


@dataclass(frozen=True)
class Wanted:
    """Either a whole attack, or only the name of one that is remembered."""

    name: str = ""
    attack: Attack | None = None
    edge: Edge = Edge.NONE
    times: int = 1
    each: bool = False
    # What is added to a remembered attack, for this time.
    magic: bool = False
    effects: tuple[Rider, ...] = ()
    said: Said = field(default_factory=Said, compare=False)

    def strike(self, attack: Attack, targets: Targets) -> Strike:
        """With its own attack or the remembered one."""
        said, save = self.said, attack.save
        if save and not attack.is_aimed:
            for crit in said.only(Does.CRIT, Does.CRIT_FROM).words.values():
                raise beside.doubt(crit)
            if Does.HALF in said:
                said, attack = (
                    said.without(Does.HALF),
                    replace(attack, save=replace(save, half=True)),
                )
        if attack.to_hit:
            rolls.with_edge(formula(attack.to_hit), self.edge)
        # A critical hit is one even where there are no dice to double.
        said.without(Does.CRIT).twist(formula(attack.damage or (save.damage if save else "")))
        attack = replace(attack, crit_from=said.number(Does.CRIT_FROM, attack.crit_from))
        return Strike(
            attack,
            targets,
            self.edge,
            self.times,
            said.twist(),
            self.each,
            self.magic,
            self.effects,
        )


@dataclass(frozen=True)
class Check:
    who: str
    ability: Ability
    dc: int
    edge: Edge
    magic: bool
    note: str


def read(text: str, known: Collection[str] = ()) -> Wanted:
    """No word is picked out of the names that are `known`, which are folded."""
    if fold(text := tidy(text)) in known:
        return Wanted(text)
    return advice.checked(lambda typed: _read(typed, known), text)


def check(text: str) -> Check:
    """`Goblin 1-6: wis 15 adv`"""
    who, rest = tokens.at_colon(text)
    if not (rest and abilities.find_save(tidy(rest))):
        who, rest = "", text
    if len(rest := tidy(rest)) > limits.ROLL:
        raise Refusal("A roll has at most {most} characters.", most=limits.ROLL)
    hows = [how for how in _HOW.finditer(mask_quotes(rest)) if how["edge"]]
    if not (found := abilities.find_save(rest := _less(rest, hows))):
        raise Refusal("Give the ability and the DC, as in `/check Goblin 1-6: wis 15`.")
    before, after = rest[: found.start].strip(" :,"), rest[found.end :]
    magic, note = damage.magic(f"{before} {after}" if who else after)
    if notation.stray(note):
        raise Refusal("/check only rolls. For damage, use /hit; a bonus comes from saves.")
    edge = rolls.edge_of([how["edge"] for how in hows])
    note = rolls.comment(f" {note}", "")
    return Check(who or before, found.ability, found.dc, edge, magic, note)


def target_and_attacker(text: str) -> tuple[str, str]:
    """`Mira by Goblin 2`"""
    by = re.search(rf"(?:^| ){pattern(Word.BY)} ", mask_quotes(text), re.I)
    return (text[: by.start()], text[by.end() :]) if by else (text, "")


def to_forget(text: str) -> str:
    found = re.fullmatch(rf"(.+) {pattern(Word.OFF, Word.CANCEL)}", tidy(text), re.I)
    return tokens.unquote(found[1]) if found else ""


def where_it_starts(text: str) -> int | None:
    """With no colon to go by: at the bonus, as in `Goblin 2 +5 1d8`, or else at the save."""
    found = re.search(rf"(?<!\S)(?:{SIGN} ?\d|\d*{DIE})", mask_quotes(text), re.I)
    save = abilities.find_save(text[: found.start() if found else None])
    return save.start if save else found.start() if found else None


def _read(text: str, known: Collection[str]) -> Wanted:
    if len(text) > limits.ROLL:
        raise Refusal("A roll has at most {most} characters.", most=limits.ROLL)
    text, effects = riders.split(text, known)
    hows = list(_HOW.finditer(mask_quotes(text)))
    for how in hows:
        before = text[: how.start()].strip()
        if how["times"] in ("2", "3", "4") and fold(before) not in known:
            # To some games, `crit x3` is triple damage.
            for crit in beside.ending(before, [Does.CRIT, Does.CRIT_FROM]).words.values():
                raise beside.doubt(f"{crit} {how[0]}")
    text, save, after_the_save = _less(text, hows), None, ""
    if found := abilities.find_save(text):
        save, after_the_save = Save(found.ability, found.dc), text[found.end :].strip(" ,;:")
        text, after_the_save = _sides(text[: found.start].strip(" ,;"), after_the_save)
    numbers = _NUMBERS.search(beside.masked(text))
    name, rest = (text[: numbers.start()], text[numbers.start() :]) if numbers else (text, "")
    said = _named(name.strip(" :,"), known, is_new=bool(rest or save))
    name, attack = _name(said.rest), None
    if rest or save:
        attack, after = _attack(name, rest, save, after_the_save, effects)
        said, effects = after.after(said), ()
        crit_from = said.number(Does.CRIT_FROM, 20)
        attack = replace(attack, crit_from=crit_from, magic=attack.magic or said.magic)
    counts = [integer(n) for how in hows if (n := how["times"] or how["first"])]
    counts += [said.number(Does.TIMES, 1)] * (Does.TIMES in said)
    if len(counts) > 1 or not all(1 <= count <= limits.ATTACKS_AT_ONCE for count in counts):
        raise Refusal("Give one count of attacks, from x1 to x{most}.", most=limits.ATTACKS_AT_ONCE)
    edge = rolls.edge_of([how["edge"] for how in hows if how["edge"]])
    times, each = counts[0] if counts else 1, any(how["each"] for how in hows)
    return Wanted(name, attack, edge, times, each, said.magic and not attack, effects, said)


def _less(text: str, hows: list[re.Match[str]]) -> str:
    for how in reversed(hows):
        text = text[: how.start()] + text[how.end() :]
    return tidy(text).strip(" ,;")


def _sides(before: str, after: str) -> tuple[str, str]:
    """The text less its save; and apart, what follows a save that comes after a whole attack."""
    after = tidy(_AROUND_HALF.sub("", after))
    if (numbers := _NUMBERS.search(beside.masked(before))) and _A_BONUS.match(
        before, numbers.start()
    ):
        rest = _bonuses(before[numbers.start() :])[1]
        if rest.removeprefix(" to hit") or not _NUMBERS.match(after):
            return before, after
    return tidy(f"{_AROUND_HALF.sub('', before)} {after}"), ""


def _named(text: str, known: Collection[str], is_new: bool) -> Said:
    """A new `magic sword` is magic by its name. After a known name, the word is for this time."""
    if fold(text) in known and not is_new:
        return Said(rest=text)
    magic, less = damage.magic(text)
    if (is_new and less) or any(name.startswith(fold(text)) for name in known):
        less = text
    said = Said(rest=less) if fold(less) in known else beside.read(less, _TAKES, _IN_NAMES)
    return Said(said.words, said.rest, magic)


def _name(typed: str) -> str:
    typed = re.sub(rf"^{pattern(Word.WITH)} ", "", typed.strip(" :,"), flags=re.I)
    if piece := notation.stray(typed):
        raise notation.unreadable(piece)
    return tokens.name(typed) if typed else ""


def _attack(
    name: str, text: str, save: Save | None, after_the_save: str, effects: tuple[Rider, ...]
) -> tuple[Attack, Said]:
    if save and not _A_BONUS.match(text):
        dealt, said = _damage(text)
        save = replace(save, damage=dealt, effects=effects)
        return _within_bounds(Attack(name, note=said.rest, save=save)), said
    if not save and not _A_BONUS.match(text) and abilities.is_half_a_save(f"{name} {text}"):
        raise _half_a_save()
    (to_hit, *further), rest = _bonuses(text)
    if not (re.match(rf"\(|\d|{DIE}", rest, re.I) or (not rest and (save or effects))):
        raise attacks.unreadable(text)
    dealt, said = _damage(rest)
    formulas.judge([formula(to_hit), formula(dealt)])
    attack = Attack(name, to_hit, dealt, said.rest, further=tuple(further), effects=effects)
    if save:
        later, words = _damage(after_the_save)
        for word in words.without(*[Does.HALF] * bool(later)).words.values():
            raise beside.doubt(word)
        if not (later or effects):
            raise Refusal(
                "The hit deals that damage, so what does the save decide? Say it as in "
                "`/hit Mira: +5 1d8 con 15 then Poisoned`, or leave out the bonus."
            )
        save = replace(save, damage=later, half=Does.HALF in words, effects=effects)
        note = tidy(f"{said.rest} {words.rest}")
        attack = replace(attack, note=note, effects=(), save=save, magic=words.magic)
    elif abilities.is_half_a_save(said.rest) and (effects or re.search(r"\d", said.rest)):
        raise _half_a_save()
    return _within_bounds(attack), said


def _bonuses(text: str) -> tuple[list[str], str]:
    """Each roll to hit of `+9/+4`, and what follows them."""
    each = [text]
    if several := _BONUSES.match(text):
        start, end = several.span(1)
        each = [text[:start] + bonus.strip() + text[end:] for bonus in several[1].split("/")]
    rolls_and_rests = [attacks.to_hit(one) for one in each]
    first, rest = rolls_and_rests[0]
    between = _BETWEEN.match(rest)
    # `+9/4` is more likely two attacks than a quarter of nine.
    if not between or any(sign == "/" for term in first for sign, _ in term.factors):
        raise attacks.unreadable(text)
    beside.must_not_be_labels(each[0][: len(each[0]) - len(rest)])
    return [spelt(roll) for roll, _ in rolls_and_rests], rest[between.end() :]


def _damage(text: str) -> tuple[str, Said]:
    """There may be only words."""
    if not re.match(rf"\(?(?:\d|{DIE})|\(\W", text, re.I):
        magic, text = damage.magic(text)
        said = beside.read(text, _TAKES)
        return "", Said(said.words, rolls.comment(f" {said.rest}", ""), magic)
    amount, said = amounts.with_words(damage.summed(text), _TAKES)
    if not dice.has_dice(amount) and dice.bounds(amount)[0] < 0:
        raise attacks.unreadable(text)
    amount, note = damage.labelled_last(amount, _DAMAGE.sub("", said.rest))
    return spelt(amount), Said(said.words, note, said.magic)


def _within_bounds(attack: Attack) -> Attack:
    of_the_save = attack.save.damage if attack.save else ""
    whole = "".join((attack.to_hit, attack.damage, attack.note, *attack.further, of_the_save))
    if len(whole) > limits.ATTACK:
        raise attacks.too_long()
    return attack


def _half_a_save() -> Refusal:
    return Refusal("A save needs its ability and its DC, as in `/hit Ogre: dex 15 8d6 half`.")
