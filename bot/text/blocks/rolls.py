"""An attack roll or a saving throw, in the words of either layout of the fifth edition."""

import re

from msgspec.structs import replace

from bot.text.blocks import abilities, outcomes
from bot.text.blocks.abilities import ABILITY
from bot.text.blocks.model import to_hit
from bot.text.blocks.outcomes import IF_A_CREATURE, LINK, TARGET, Reader
from rules.attacks import Ability, Attack, Save

ATTACK = (
    r"(?i:(?:melee|ranged)(?:\sor\sranged)?(?:\s(?:weapon|spell|magic|power))?\sattack(?:\sroll)?"
    r"|(?:weapon|spell)\sattack(?=:)|attack\sroll(?=:))"
)
STATED_SAVE = rf"(?i:{ABILITY}\ssaving\sthrow\s?:)"
_ATTACK = re.compile(
    rf"(?:(?P<kind>{ATTACK})[:.]? ?|^)(?P<bonus>[-+] ?[0-9]{{1,2}})(?(kind)(?: to hit)?| to hit)"
    r"(?! ?[-+\d]|d\d| plus)",
    re.I,
)
_DISTANCE = r"(?:reach|ranged?) [\d/ ]+(?:ft\.?/[\d ]+)?(?:ft|feet|')\.?"
_AIM = rf"(?:[,;.]? ?(?:or |and )?{_DISTANCE}){{0,2}}(?:,? one (?:target|creature))?[.,;]? ?"
_SAVE = (
    rf"(?:(?P<stated>{ABILITY}) saving throw:? dc ?(?P<dc>\d\d?)\b"
    rf"|dc ?(?P<dc2>\d\d?) (?P<told>{ABILITY})(?: sav(?:ing throw|e)\b|(?= or ))"
    rf"|(?P<named>{ABILITY}) sav(?:ing throw|e) \(dc ?(?P<dc3>\d\d?)\))(?! ?(?:\+|plus))"
)
_ANY_SAVE = re.compile(rf"\b{_SAVE}", re.I | re.A)
_MUST = (
    rf"(?:{TARGET} )?(?:is subjected to the following effect[.:] |must make the following saving "
    r"throw[.:] |(?:must (?:then |also )?(?:make|succeed)(?: on)?|makes) an? )"
)
# Who is spared is for the GM to say. A charge or a grapple would be another matter.
_IF_OF_A_KIND = (
    r"if the target is an? (?:humanoid|non-\w+ creature|creature (?:that isn't|other than) "
    r"[a-z ]{1,40}), "
)
_FAILS = r"(?:on a fail(?:ed save|ed saving throw|ure)|if (?:it|the target|the creature) fails)"
_ON_A_FAILURE = (
    rf"(?: against [a-z ]{{1,30}}?)?(?:,? or |, (?=taking)|[.,] {_FAILS}, "
    rf"|\. (?:a|each|any) (?:creature|target) that fails(?: the sav(?:e|ing throw))? "
    rf"|\. (?={TARGET} takes [^.]{{1,100}} on a fail))"
)
_HALF = r"half(?: as much| the| that| of th\w+)?(?: \w+)??(?: damage)?"
_SUCCEEDS = (
    r"(?:(?:on|with) a success(?:ful (?:one|save|saving throw))?"
    r"|if (?:the sav(?:e|ing throw) (?:is successful|succeeds)|it succeeds))"
)
_HALVED = re.compile(
    rf"(?:(?<!or )success:? |{_SUCCEEDS}, )(?:{TARGET} )?(?:takes )?(?:only )?{_HALF}"
    rf"(?: only)?(?=$|[.,;]| and\b| but\b)|(?:or |and )?(?:takes? |taking )?{_HALF} {_SUCCEEDS}"
    r"|\(?(?:save )?for half(?: damage)?\)?",
    re.I,
)
_HURT_ANYWAY = re.compile(
    rf"(?:(?<!or )success:|{_SUCCEEDS},)[^.]{{0,60}}(?:\bhalf\b|\d[^.]{{0,20}} damage)"
    rf"|(?:\bhalf\b|\bor \d)[^.]{{0,60}}{_SUCCEEDS}"
    r"|\bhal(?:f|ve[sd])\b[^.,]{0,30}damage|damage[^.,]{0,15}\bhal(?:f|ved)\b",
    re.I,
)
# Words that make the lead-in to a save more than a description of its area.
_NOT_ONLY_AIM = re.compile(
    r"\b(?:if|when\w*|while|unless|until|trigger|moves?|jumps?|teleports?|fl(?:y|ies)|throws|willing"
    r"|grappl\w+|prone|charmed|frightened|incapacitated|restrained|smaller|hit points?|isn't"
    r"|humanoids?|undead|other than|starts|ends|enters|advantage|disadvantage|lasts)\b|\dd\d",
    re.I,
)


def is_in(text: str) -> bool:
    return bool(_ATTACK.search(text) or _ANY_SAVE.search(text))


def read(name: str, text: str) -> Attack | None:
    attack, save = _ATTACK.search(text), _ANY_SAVE.search(text)
    if attack and not (save and save.start() < attack.start()):
        return _attack(name, attack)
    if not save:
        return None
    before, reader = text[: save.start()], Reader(text[save.start() :])
    # Then the save is a late part of something else, such as being swallowed.
    if not save["stated"] and re.search(r"\d\)? (?:\w+ )?damage|\battack\b", before, re.I):
        return None
    if not (found := _save(reader)):
        return None
    if not (save["stated"] or found.damage or found.effects) and re.search(r"\bif\b", before, re.I):
        return None
    more = reader.has_more or bool(before if save["stated"] else _NOT_ONLY_AIM.search(before))
    magic = bool(re.search(r"saving throw against this (?:magic|spell)", text))
    aim = before + re.split(r"(?i)\bfailure\b|\. ", text[save.start() :])[0]
    found = replace(found, for_all=bool(re.search(r"(?i)\b(?:each|every|all) (?!of|day)", aim)))
    return Attack(name, save=found, magic=magic, more=more)


def _attack(name: str, head: re.Match[str]) -> Attack | None:
    reader = Reader(head.string[head.end() :], skipped=head.start() > 0)
    reader.skipped |= bool(reader.take(r" ?\([^()]{1,100}\)"))
    reader.take(_AIM)
    if aim := reader.take(r"(.{0,150}?)\bhit ?[:.] ?(?<!to hit\. )"):
        reader.skipped |= bool(aim[1])
    damage = outcomes.damage(reader)
    effects = outcomes.effects(reader, is_first=not damage)
    save = _save_on_a_hit(reader, is_first=not (damage or effects))
    if not (damage or effects or save) and (not aim or reader.sees(r"[^.]*\d|$")):
        return None
    if save and effects and effects[-1].up_to:
        save, reader.skipped = None, True
    kind = (head["kind"] or "").lower()
    return Attack(
        name,
        to_hit=to_hit(int(head["bonus"].replace(" ", ""))),
        damage=damage,
        effects=effects,
        save=save,
        melee="melee" in kind,
        magic="spell" in kind,
        more=reader.has_more,
    )


def _save_on_a_hit(reader: Reader, is_first: bool) -> Save | None:
    ahead = Reader(reader.rest)
    if not is_first and not ahead.take(LINK):
        return None
    of_a_kind = ahead.take(_IF_OF_A_KIND)
    lead = ahead.take(f"{IF_A_CREATURE}(?:{_MUST})?")
    up_to = outcomes.size(lead) if lead else None
    if not (save := _save(ahead)) or (save.damage and (of_a_kind or up_to)):
        return None
    reader.rest = ahead.rest
    reader.skipped |= ahead.skipped or bool(of_a_kind)
    effects = tuple(replace(effect, up_to=up_to or effect.up_to) for effect in save.effects)
    return replace(save, effects=effects)


def _save(reader: Reader) -> Save | None:
    if not (head := reader.take(_SAVE)):
        return None
    ability = abilities.key(head["stated"] or head["told"] or head["named"])
    save = Save(Ability(ability), int(head["dc"] or head["dc2"] or head["dc3"]))
    if aim := head["stated"] and reader.take(r"(.{0,500}?)\b(?:first )?failure\b(?! or| by):? ?"):
        reader.skipped |= bool(_NOT_ONLY_AIM.search(aim[1]))
    elif not reader.take(_ON_A_FAILURE):
        reader.skipped = True
        return None if reader.sees(r"[^.]*\.?[^.]*\dd\d") else save
    damage = outcomes.damage(reader)
    on_a_failure = f" {_FAILS}"
    reader.take(on_a_failure)
    effects = outcomes.effects(reader, is_first=not damage, after_a_save=True)
    reader.take(on_a_failure)
    if not damage and effects and (late := Reader(reader.rest)).take(",? and (?=tak)"):
        damage = outcomes.damage(late)
        reader.rest = late.rest if damage else reader.rest
        reader.skipped |= late.skipped
    # Damage that is there but cannot be read is not to pass for a harmless save.
    if not (damage or effects) and reader.sees(rf"(?:{TARGET} )?(?:tak\w+ )?\d"):
        return None
    half = None
    if damage:
        # What follows another save is that save's.
        later = _ANY_SAVE.search(reader.rest)
        ours = reader.rest[: later.start() if later else None]
        if half := _HALVED.search(ours):
            reader.rest = reader.rest[: half.start()] + reader.rest[half.end() :]
        elif _HURT_ANYWAY.search(ours):
            return None
    return replace(save, damage=damage, half=bool(half), effects=effects)
