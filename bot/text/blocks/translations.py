"""The fifth edition's set phrases in Russian, Spanish and German, put into English for the reader.

Whatever else an action says stays as it is, and so makes it one with more to it, or one left over.
"""

import re

from bot.text import abilities, damage, terms

# The line under a name ends in an alignment.
ALIGNMENT = re.compile(
    r".{5,60}, (?:[^\W\d]+[ -]){0,3}(?:мировоззрени[ея]|(?:добр|зл|нейтральн)[а-я]{2}|alineamiento"
    r"|buen[oa]|malvad[oa]|neutral|gesinnung(?:slos)?|gut|böse)",
    re.I,
)
_ARMOUR = re.compile(
    r"^(?:класс (?:доспеха|защиты|брони)|к[дз]|clase de armadura|ca|rüstungsklasse|rk)\b",
    re.I | re.M,
)
_TYPE = rf"(?P<type>{damage.TYPE})"
_AMOUNT = r"(?P<amount>\d+(?:\s\([\dd\s+−–-]{3,20}\))?)"
_PHRASES = {
    "Saving Throws": r"^(?:спасброски|tiradas de salvación|rettungswürfe)",
    "Resistances": r"^(?:сопротивлени[ея](?: к)?(?: урону)?|resistencias?(?: al? daño)?"
    r"|(?:schadens)?resistenz(?:en)?)(?! (?:к )?маг| mágica| legendaria| a la magia)",
    "Immunities": r"^(?:иммунитеты?(?: к)?(?: урону| состояни\w+)?"
    r"|inmunidad(?:es)?(?: al? (?:daño|estados))?|(?:schadens|zustands)?immunität(?:en)?)",
    "Vulnerabilities": r"^(?:уязвимост[ьи](?: к)?(?: урону)?|vulnerabilidad(?:es)?(?: al? daño)?"
    r"|(?:schadens)?anfälligkeit(?:en)?)",
    "Senses": r"^(?:чувства|sentidos|sinne)",
    "Languages": r"^(?:языки|idiomas|sprachen)",
    "Challenge": r"^(?:опасность|(?:valor de )?desafío|herausforderung(?:sgrad)?)",
    "Traits": r"^(?:особенности|atributos|merkmale)$",
    "Actions": r"^(?:действия|acciones|aktionen)$",
    "Bonus Actions": r"^(?:бонусные действия|acciones adicionales|bonusaktionen)$",
    "Reactions": r"^(?:реакции|reacciones|reaktionen)$",
    "Legendary Actions": r"^(?:легендарные действия|acciones legendarias|legendäre aktionen)$",
    "Melee Attack:": r"(?:рукопашная(?: или дальнобойная)?\sатака(?:\sоружием)?"
    r"|ataque\s(?:con\sarma\s)?cuerpo\sa\scuerpo(?:\so\sa\sdistancia)?"
    r"|nahkampf-?(?:waffen)?angriff(?:swurf)?):",
    "Ranged Attack:": r"(?:дальнобойная\sатака(?:\sоружием)?|ataque\s(?:con\sarma\s)?a\sdistancia"
    r"|fernkampf-?(?:waffen)?angriff(?:swurf)?):",
    "to hit": r"(?<=\d\s)(?:к\sпопаданию|(?:a|al|para)\simpactar|(?:zum|auf)\streffe[nr])",
    "reach 5 ft.": r"(?:досягаемость|дистанция|alcance|reichweite)"
    r"\s[\d/,]+\s(?:фт\.|фут\w*|pies|m\b)",
    "one target": r"одна\sцель|одно\sсущество"
    r"|un\sobjetivo|una\scriatura|ein\sziel|eine\skreatur",
    "Hit:": r"(?:попадание|impacto|treffer):",
    "plus": r"(?:плюс|más)(?=\s\d)",
    "if": r"(?:если|когда|si|cuando|wenn|falls|sofern)(?=\s)",
    "nonmagical": r"(?:от\s)?немагическ\w+(?:\s(?:атак|оружия))?|de\sataques\sno\smágicos"
    r"|(?:durch|von)\snicht-?magische\w?\s(?:angriffe|waffen)n?",
    "Recharge": r"(?<=\()(?:перезарядка|recarga|aufladung)",
}
_DAMAGE = (
    rf"{_AMOUNT}\s(?:de\sdaño\s(?:de\s|por\s)?|урона?\s)?{_TYPE}(?:\s(?:урона?|schaden))?",
    rf"{_TYPE}\sурон\s{_AMOUNT}",
    rf"урон\s{_TYPE}\s{_AMOUNT}",
)


def in_english(page: str) -> str:
    """All but the name, on the first line."""
    if not _ARMOUR.search(page):
        return page
    name, newline, page = page.partition("\n")
    page = re.sub(r"(?<=\d)[кWw](?=\d)", "d", page)
    for english, forms in _PHRASES.items():
        page = re.sub(rf"(?<!\w)(?:{forms})(?!\w)", english, page, flags=re.I | re.M)
    for form in _DAMAGE:
        page = re.sub(rf"(?<!\w){form}(?!\w)", _damage, page, flags=re.I)
    lists = r"(?m)^(Saving Throws|Resistances|Immunities|Vulnerabilities)(.*(?:(?<=[,;])\n.*)*)"
    return name + newline + re.sub(lists, _list, page)


def _damage(found: re.Match[str]) -> str:
    return f"{found['amount']} {damage.type_of(found['type'])} damage"


def _list(line: re.Match[str]) -> str:
    def word(found: re.Match[str]) -> str:
        if line[1] == "Saving Throws":
            return abilities.ability_of(found[0]) or found[0]
        if found[0] in ("и", "y", "und"):
            return "and"
        return damage.type_of(found[0]) or terms.condition(found[0])

    return line[1] + re.sub(rf"(?i){damage.TYPE}\b|[^\W\d]+", word, line[2])
