"""Types of damage, read in all four languages at any table. A formula keeps them in English."""

import re
from dataclasses import replace
from functools import cache

from bot.text.keywords import Word
from bot.text.spans import N_, Refusal, clip, phrase
from bot.text.tokens import mask_quotes, tidy
from bot.text.vocabulary import pattern_anywhere
from rules import amounts
from rules.dice import Formula, Term

_CASE = r"(?:[ыи]й|о[йме]|[ао]я|[ое]го|[ыи]м|[ое]му|ее|ую)"
_NOUN = r"(?:а|у|ом)?"
# In Russian, Spanish and German.
_FORMS = {
    N_("acid"): rf"кислот(?:а|ы|е|ой|н{_CASE})|[aá]cido|säure",
    N_("bludgeoning"): rf"дробящ{_CASE}|contundentes?|wucht",
    N_("cold"): rf"холод{_NOUN}|fr[ií]o|kälte",
    N_("fire"): rf"огонь|огн(?:я|ю|[её]м|енн{_CASE})|fuego|feuer",
    N_("force"): rf"силов{_CASE}(?: пол(?:ем?|ю))?|fuerza|energie",
    N_("lightning"): r"электричеств(?:ом?|а|у)|молни(?:я|и|ей)|rel[aá]mpago|blitz",
    N_("necrotic"): rf"некротическ{_CASE}(?: энерги(?:я|и|ей))?|necr[oó]tico|nekrotisch\w{{0,2}}",
    N_("piercing"): rf"колющ{_CASE}|perforantes?|stich",
    N_("poison"): rf"яд{_NOUN}|veneno|gift",
    N_("psychic"): rf"психическ{_CASE}(?: энерги(?:я|и|ей))?|ps[ií]quico|psychisch\w{{0,2}}",
    N_("radiant"): r"излучени(?:ем?|я|ю)|radiante|glei(?:ß|ss)end\w{0,2}",
    N_("slashing"): rf"рубящ{_CASE}|cortantes?|hieb",
    N_("thunder"): rf"звук{_NOUN}|trueno|schall",
}
PHYSICAL = ("bludgeoning", "piercing", "slashing")
TYPE = rf"(?:{'|'.join([*_FORMS, *_FORMS.values()])})(?:-?schaden)?"
DAMAGE = r"damage|dmg|урон\w*|da[ñn]o|schaden"
_AND = pattern_anywhere(Word.AND)
_DENIED = r"no[tn]?|without|не|без|sin|nicht|kein\w*|ohne"


def type_of(word: str) -> str:
    """In English, or nothing if it is no type that we know."""
    for english, forms in _FORMS.items():
        if re.fullmatch(rf"(?:{english}|{forms})(?:-?schaden)?", word, re.I):
            return english
    return ""


def name(type: str) -> str:
    """Any other label stays as it was typed."""
    return phrase(type) if type in _FORMS else type


def magic(text: str) -> tuple[bool, str]:
    """Whether the words say that it is magic, and the rest of them."""
    found = _whole(pattern_anywhere(Word.MAGIC)).search(masked := mask_quotes(text))
    if not found or re.search(rf"(?<!\w)(?:{_DENIED})[ -]$", masked[: found.start()], re.I):
        return False, text
    return True, _less(text, found)


def summed(text: str) -> str:
    """`2d6 fire and 1d6 cold`, or `10 fire, 5 cold`, is one amount."""
    kind = rf"(?<!\w){TYPE}(?: (?:{DAMAGE}))?"
    more = rf"({kind})(?:,? {_AND}|,) (?=\d[\w+-]{{0,12}} (?:de )?{TYPE}(?!\w))"
    for found in reversed(list(re.finditer(more, mask_quotes(text), re.I))):
        text = f"{text[: found.end(1)]} + {text[found.end() :]}"
    return text


def must_be_one_type(words: str) -> None:
    """Whatever the target resists, since to ask only when it matters would tell of that."""
    link = rf"(?:,? (?:{_AND}|{pattern_anywhere(Word.OR)}) | ?[,/&+] ?| )"
    if several := _whole(rf"{TYPE}(?:{link}{TYPE})+").search(mask_quotes(words)):
        raise Refusal(
            "How much of “{words}” is of each type? Say it as in `2d6 fire + 1d6 cold`, or put "
            "the words in quotes.",
            words=clip(several[0], 40),
        )


def typed(amount: Formula, words: str, is_spaced: bool = False) -> tuple[Formula, str]:
    """The amount with its types as labels, and what is left of the words that follow it.

    `is_spaced` says that its dice were set apart, as in `1d8 + 2d6 fire`.
    """
    amount = tuple(map(_in_english, amount))
    found = list(_whole(TYPE).finditer(masked := mask_quotes(words)))
    if len(found) != 1 or _whole(rf"{_DENIED}|cold iron").search(masked):
        return amount, words
    type, rest = type_of(found[0][0]), _less(words, found[0])
    *earlier, last = amounts.parts(amount)
    if amounts.labels(last[-1:]):
        return amount, words
    # A weapon's type covers a sneak attack's dice too, but its fire is only the last of them.
    is_extra = type not in PHYSICAL and (is_spaced or any(len(part) > 1 for part in earlier))
    if not (is_extra or amounts.labels(amount)):
        earlier = [_labelled(part, type) for part in earlier]
    amount = tuple(term for part in (*earlier, _labelled(last, type)) for term in part)
    if not _whole(rf"{DAMAGE}|de|por|of").sub("", rest).strip(" ,.()"):
        return amount, ""
    # `fire, from the trap` is a type and a note, but `wall of fire` needs all its words.
    return amount, rest if re.match(rf"{TYPE}(?: (?:{DAMAGE}))?(?:,| \W)", words.strip()) else words


def labelled_last(amount: Formula, note: str) -> tuple[Formula, str]:
    """In `1d8 slashing + 2d6 sneak`, the last word is a label like the others."""
    if amounts.labels(amount) and note.isalpha() and not (amount[-1].label or amount[-1].factors):
        return _labelled(amount, note), ""
    return amount, note


def _labelled(part: Formula, type: str) -> Formula:
    return (*part[:-1], replace(part[-1], label=type))


def _in_english(term: Term) -> Term:
    label = _whole(TYPE).sub(lambda word: type_of(word[0]), term.label)
    bare = tidy(_whole(rf"{DAMAGE}|de|por").sub("", label))
    inner = tuple(map(_in_english, term.inner))
    return replace(term, label=bare if bare in _FORMS else label, inner=inner)


def _less(text: str, found: re.Match[str]) -> str:
    rest = f"{text[: found.start()]} {text[found.end() :]}"
    return tidy(re.sub(r"\(\s*\)", "", rest)).strip(" ,;")


@cache
def _whole(forms: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w'’])(?:{forms})(?![\w'’])", re.I)
