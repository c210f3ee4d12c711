"""The words beside an amount, for /hp, /hit and /roll: `crit`, `fire resisted`, `twice`.

A word that would change the number is applied where it can mean only that, and else asked about.
What is left is a note. A new word needs a `Does`, its forms, and a command that takes it.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cache

from bot.text import language
from bot.text.damage import DAMAGE, TYPE
from bot.text.keywords import Word
from bot.text.spans import Refusal, clip
from bot.text.tokens import MINUS, integer, mask_quotes, tidy
from bot.text.vocabulary import pattern, pattern_anywhere
from rules import amounts, dice
from rules.amounts import Twist
from rules.dice import Formula
from rules.stats import Guard


class Does(StrEnum):
    CRIT_FROM = auto()
    CRIT = auto()
    HALF = auto()
    QUARTER = auto()
    DOUBLE = auto()
    TRIPLE = auto()
    RESISTED = auto()
    VULNERABLE = auto()
    IMMUNE = auto()
    MAXIMISED = auto()
    MAX_HP = auto()
    # Either of the last two.
    MAX = auto()
    TEMP = auto()
    TIMES = auto()
    COUNT = auto()
    # It changes the number, but games differ on how. No command takes it.
    UNSURE = auto()


SCALES = frozenset({Does.HALF, Does.QUARTER, Does.DOUBLE, Does.TRIPLE})
DEFENCES = frozenset({Does.RESISTED, Does.VULNERABLE, Does.IMMUNE})
OF_DICE = frozenset({Does.CRIT, Does.MAXIMISED, Does.MAX})
_GUARDS = {
    Does.RESISTED: Guard.RESIST,
    Does.VULNERABLE: Guard.VULNERABLE,
    Does.IMMUNE: Guard.IMMUNE,
}
_DIVIDES = {Does.HALF: 2, Does.RESISTED: 2, Does.QUARTER: 4}
_MULTIPLIES = {Does.DOUBLE: 2, Does.VULNERABLE: 2, Does.TRIPLE: 3, Does.IMMUNE: 0}

# Each is in English, Russian, Spanish and German, and is read at any table.
_CRIT = r"crit(?:s|ted|ical(?:ly)?)?|крит(?:а|ы|ом|ическ\w+)?|cr[ií]tic[oa]|krit(?:isch\w*)?"
_MAX = r"max(?:imum)?|макс(?:имум\w*|имальн\w+)?|máx|m[aá]xim[oa]s?|maximal\w{0,2}"
_HP = pattern_anywhere(Word.HP)
_SMALL = {
    2: r"twice|two|дважды|дв[ае]|dos|zwei",
    3: r"thrice|three|трижды|три|tres|drei",
    4: r"four|четыре|cuatro|vier",
    5: r"five|пять|cinco|fünf",
    6: r"six|шесть|seis|sechs",
}
_SMALL_NUMBER = "|".join(_SMALL.values())
_POOL = (
    rf"\d+[+](?! ?[{MINUS}+(\d])|successes|count(?:ing)? (?:\d+s?|sixes|tens|hits)|успех(?:и|ов)"
    r"|[eé]xitos|erfolge"
)
_FORMS = {
    Does.CRIT_FROM: rf"(?:{_CRIT})(?: (?:range|on|at|from|на|от|с|con|en|ab|bei))?(?: a)?"
    rf" ?(?:>=|≥|[=:])? ?(?:1[1-9]|20)(?:\+| ?[{MINUS}] ?20)?",
    Does.CRIT: rf"(?:auto[ -]?|авто)?(?:{_CRIT})|nat(?:ural)? ?20",
    Does.HALF: r"(?:saved,? (?:for )?)?hal(?:f|ved?|fed)|½|половин\w+|пополам|вполовину"
    r"|уполовин\w+|вдвое меньше|mitad|halb(?:e[nrs]?|iert|ieren)?|hälfte",
    Does.QUARTER: r"quarter(?:ed)?|¼|четверть|un cuarto|viertel|geviertelt",
    Does.DOUBLE: r"doubled?|вдвое(?: больше)?|вдвойне|удво\w+|двойн\w+|doble|d(?:uplic|obl)ad[oa]"
    r"|doppelt\w{0,2}|verdoppel\w+",
    Does.TRIPLE: r"tripled?|втрое|утроен\w*|тройн\w+|triplicad[oa]|dreifach\w{0,2}|verdreifacht",
    Does.RESISTED: r"(?<!to )res(?:ist(?:s|ed|ant|ance)?)?|сопротивл\w+|устойчив\w*|резист\w*"
    r"|resist(?:e|id[oa]|ente?|encia|enz)|widerstand(?:en)?",
    Does.VULNERABLE: r"vuln(?:erable|erability|erabilidad)?|уязвим\w*|verwundbar(?:keit)?"
    r"|anfällig(?:keit)?",
    Does.IMMUNE: r"immun(?:e|ity|ität)?|иммун\w*|невосприимчив\w*|inmun(?:e|idad)",
    Does.MAXIMISED: rf"(?:{_MAX}) (?:{DAMAGE})|max(?:ed|imi[sz]ed?)|максимизир\w+|maximizad[oa]"
    r"|maximiert",
    Does.MAX_HP: rf"(?:{_MAX})\.? ?{_HP}|(?:{_HP}|hit point) (?:{_MAX})",
    Does.MAX: rf"(?:{_MAX})(?! ?=? ?\d)",
    Does.TIMES: rf"twice|thrice|дважды|трижды|(?:\d+|{_SMALL_NUMBER})"
    r"(?: ?mal| (?:times|attacks|раза?|атак[иа]?|veces|ataques|angriffe))",
    Does.COUNT: r"(?:count(?:ing)?|success(?:es)?|hits?|успех\w*|считать|[eé]xitos?|contar|cuenta"
    r"|erfolge?|zähle?n?)(?: successes)?(?: (?:on|at|на|от|con|a|ab|bei))? \d+\+",
    Does.UNSURE: r"saved|evasion|reduced|average|avg|min(?:imum|imi[sz]ed)?|round(?:ed)? up"
    r"|quadrupled?|weakness|спас(?:ся|лась)|средн(?:ее|ий)|минимум|salvad[oa]|reducid[oa]|promedio"
    r"|m[ií]nimo|reduziert|durchschnitt|aufgerundet"
    rf"|(?:times|plus|minus|плюс|минус|умножить на|más|menos|mal) (?:{_SMALL_NUMBER})"
    r"|(?:плюс|минус|умножить на|más|menos|mal) \d+"
    r"|(?<!keep )(?<!drop )(?<!the )(?:(?:high|low)e(?:st|r)|(?:best|worst|top) \d+)"
    r"|(?:лучш|худш)\w+ \d+|(?:mejor|peor)es \d+|(?:beste|höchste|niedrigste)n? \d+"
    rf"|{_POOL}",
}
_IDLE = (
    rf"{TYPE}|{DAMAGE}|{_HP}|_+|hit|healing|to|and|a|удар|попадание|к|и|golpe|al|la|de|y"
    r"|treffer|gegen|und"
)
# With one of these, the word may be denied, conditional, worked in already, or part of a sentence.
_HEDGE = (
    r"no[tn]?|never|without|if|unless|when|on|or|in|the|my|of|already|after|was|save[sd]?|ignor\w+"
    r"|bypass\w*|\w+n['’]t|не|нет|без|если|при|или|уже|после|спас\w*|игнор\w+|sin?|o|ya|tras"
    r"|salva\w*|nicht|kein\w*|ohne|wenn|falls|bei|oder|schon|bereits|nach|rettung\w*"
)
_REASON = r"from|by|due|because|от|из-за|por|durch|von|wegen"


@dataclass(frozen=True)
class Said:
    """Each word that counts, as it was typed; and the rest."""

    words: dict[Does, str] = field(default_factory=dict)
    rest: str = ""
    magic: bool = False

    def __contains__(self, does: Does) -> bool:
        return does in self.words

    def only(self, *kept: Does) -> "Said":
        return self.without(*(does for does in self.words if does not in kept))

    def without(self, *dropped: Does) -> "Said":
        return replace(self, words={d: word for d, word in self.words.items() if d not in dropped})

    def number(self, does: Does, otherwise: int) -> int:
        """The 19 of `crit 19`, or the 2 of `twice`."""
        typed = self.words.get(does, "")
        if digits := re.search(r"\d+", typed):
            return integer(digits[0])
        return next((n for n, forms in _SMALL.items() if re.match(forms, typed, re.I)), otherwise)

    def after(self, earlier: "Said") -> "Said":
        """With the words that stood before the amount."""
        for does in self.words.keys() & earlier.words.keys():
            raise doubt(self.words[does])
        return Said(earlier.words | self.words, self.rest, self.magic or earlier.magic)

    def twist(self, amount: Formula | None = None) -> Twist:
        """What they do to an amount. Given that, it asks about those that do not fit it."""
        for alike in (_DIVIDES.keys(), _MULTIPLIES.keys() | {Does.CRIT}):
            # `resisted, half` may say one thing twice.
            both = [does for does in self.words if does in alike]
            if len(both) > 1 and set(both) != {Does.CRIT, Does.VULNERABLE}:
                raise doubt(self.words[both[1]])
        for does, typed in self.words.items() if amount else ():
            assert amount
            terms = list(dice.parts(amount))
            if does in OF_DICE and not any(term.sides and not term.fate for term in terms):
                raise doubt(typed)
            # It may hold against only one of several kinds of damage.
            if does in DEFENCES and len({(*amounts.labels(p),) for p in amounts.parts(amount)}) > 1:
                raise doubt(typed)
        return Twist(
            critical=Does.CRIT in self,
            maximised=Does.MAXIMISED in self or Does.MAX in self,
            divided=next((n for does, n in _DIVIDES.items() if does in self), 1),
            multiplied=next((n for does, n in _MULTIPLIES.items() if does in self), 1),
            ruled=tuple(guard for does, guard in _GUARDS.items() if does in self),
        )

    def applied_to(self, amount: Formula) -> Formula:
        return amounts.twisted(amount, self.twist(amount))


def read(text: str, takes: Collection[Does], prose: Collection[Does] = ()) -> Said:
    """Words in `prose` are common in a name or a sentence here, as in `double axe`."""
    masked = mask_quotes(text)
    found = [word for word in _words().finditer(masked) if not _is_prose(word, takes, prose)]
    words: dict[Does, str] = {}
    for word in found:
        does = Does(str(word.lastgroup))
        if does not in takes or does in words or not _is_plain(word):
            raise doubt(word[0])
        words[does] = word[0]
    for word in reversed(found):
        text = f"{text[: word.start()]} {text[word.end() :]}"
    if found:
        text = tidy(re.sub(r"[(\[][\s,]*[)\]]|(?<=\s)[,;.!]+(?!\S)", "", text)).strip(" ,;")
    return Said(words, text)


def ending(text: str, takes: Collection[Does]) -> Said:
    """Those that end a name, as in `Mira max`."""
    said = Said(rest=text)
    for word in reversed(list(_words().finditer(mask_quotes(text)))):
        does = Does(str(word.lastgroup))
        if does not in takes or said.rest[word.end() :].strip(" :.)"):
            break
        said = replace(said.after(Said({does: word[0]})), rest=text[: word.start()].rstrip(" :("))
    return said


def masked(text: str) -> str:
    """The same length, so that the number in `crit 19` passes for no other."""
    return _words().sub(lambda word: "_" * len(word[0]), mask_quotes(text))


def is_only_these(text: str) -> bool:
    return bool(_words().search(mask_quotes(text))) and not _others(text)


def must_not_be_labels(formula: str) -> None:
    """As in `1d8 halved + 3`. But `1d8+1d8[crit]` only says what those dice are for."""
    if word := _words().search(re.sub(rf"\[(?:{_CRIT})\]", "", formula, flags=re.I)):
        raise doubt(word[0])


def doubt(word: str) -> Refusal:
    if _any_of(_POOL).search(word):
        return Refusal(
            "Is “{word}” a count of successes? /roll takes that as 7d10>=8. "
            "If not, put the words in quotes.",
            word=clip(word, 30),
        )
    return Refusal(
        "Should “{word}” change the number? Then work it into the amount, as in (2d6+3)/2. "
        "If not, put the words in quotes.",
        word=clip(word, 30),
    )


def _is_prose(word: re.Match[str], takes: Collection[Does], prose: Collection[Does]) -> bool:
    does = Does(str(word.lastgroup))
    before, after = _others(word.string[: word.start()]), _others(word.string[word.end() :])
    if before and word[0] in ("Max", "Макс"):
        return True
    return does in prose and bool(
        after or (does not in takes and word[0] != word.string.strip(" ,.()"))
    )


def _is_plain(word: re.Match[str]) -> bool:
    """`fireball halved` and `resisted fire, from the ring` are; `half on a save` is not."""
    reason = _any_of(_REASON).search(masked(word.string))
    clause = word.string[: reason.start() if reason else None]
    before = _others(clause[: word.start()])
    # Whatever follows `temp` only says where they come from.
    ends_it = word.start() < len(clause) and not _others(clause[word.end() :])
    if word.lastgroup != Does.TEMP and (len(before) > 2 or not ends_it):
        return False
    if word.lastgroup in DEFENCES and len(_any_of(TYPE).findall(clause)) > 1:
        return False
    return "?" not in clause and not any(map(_any_of(_HEDGE).fullmatch, before))


def _others(text: str) -> list[str]:
    return [w for w in re.findall(r"[\w'’]+", masked(text)) if not _any_of(_IDLE).fullmatch(w)]


@cache
def _any_of(forms: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{forms})(?!\w)", re.I)


def _words() -> re.Pattern[str]:
    return _words_at(language.current())


@cache
def _words_at(_: str) -> re.Pattern[str]:
    """Only at a Spanish table is `temporal` about hit points."""
    temp = rf"{pattern(Word.TEMP)}|(?!temporal\b){pattern_anywhere(Word.TEMP)}"
    forms = {Does.TEMP: rf"(?:{_HP} )?(?:{temp})(?: {_HP})?"} | _FORMS
    groups = "|".join(f"(?P<{does}>{form})" for does, form in forms.items())
    return re.compile(rf"(?<![\w'’+-])(?:{groups})(?![\w'’]|-[^\W\d])", re.I)
