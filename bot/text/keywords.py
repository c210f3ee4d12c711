"""The words that mean something inside a command. A table's own work beside the English ones.

Each language has one table, of forms set apart by spaces; `_` is a space within a form. Case,
accents and the dots of ё never matter.
"""

from enum import Enum, auto


class Word(Enum):
    ALL = auto()
    PARTY = auto()
    FOES = auto()
    MINIONS = auto()
    HIDDEN = auto()
    YES = auto()
    NO = auto()
    ON = auto()
    OFF = auto()
    CANCEL = auto()
    ME = auto()
    GM = auto()
    # Lengths of time.
    ROUNDS = auto()
    TURNS = auto()
    SECONDS = auto()
    MINUTES = auto()
    HOURS = auto()
    DAYS = auto()
    WEEKS = auto()
    FOR = auto()
    UNTIL = auto()
    START = auto()
    END = auto()
    NEXT = auto()
    THEIR = auto()
    MY = auto()
    CLEARED = auto()
    # Hours of the day.
    FROM = auto()
    TO = auto()
    OCLOCK = auto()
    MIDNIGHT = auto()
    NOON = auto()
    # Small words.
    AND = auto()
    THE = auto()
    OF = auto()
    # Before an attacker, and before a weapon.
    BY = auto()
    WITH = auto()
    # Before what an attack leaves behind; and for an attack that all of a group make.
    THEN = auto()
    EACH = auto()
    ONE = auto()
    # In order, from two.
    NUMBERS = auto()
    # What a name may gain as a plural, or in a case.
    ENDINGS = auto()
    # Statistics.
    HP = auto()
    AC = auto()
    INITIATIVE = auto()
    DEXTERITY = auto()
    STRENGTH = auto()
    CONSTITUTION = auto()
    INTELLIGENCE = auto()
    WISDOM = auto()
    CHARISMA = auto()
    DC = auto()
    RESIST = auto()
    IMMUNE = auto()
    VULNERABLE = auto()
    NONMAGICAL = auto()
    PHYSICAL = auto()
    SIZE = auto()
    # A foe with none of the numbers that its name is known by.
    PLAIN = auto()
    # What is done with an entry of a bestiary.
    SHOW = auto()
    DROP = auto()
    REPLACE = auto()
    KEEP = auto()
    SAVING_THROW = auto()
    MAGIC = auto()
    TO_HIT = auto()
    ATTACKS = auto()
    AGAINST = auto()
    UPON = auto()
    CONCENTRATION = auto()
    OR = auto()
    PROFICIENCY = auto()
    ADVANTAGE = auto()
    DISADVANTAGE = auto()
    # Counters and temporary hit points.
    REFILL = auto()
    FADE = auto()
    STAY = auto()
    TEMP = auto()
    FULL = auto()
    # Conditions whose number is more often a level than a length.
    LEVELLED = auto()
    # Other targets, standing orders and reactions.
    ANY = auto()
    LATE = auto()
    ALWAYS = auto()
    NOW = auto()
    IF = auto()
    USES = auto()
    HALF = auto()
    # On a map.
    TOWARDS = auto()
    SAFELY = auto()
    WALL = auto()
    FEET = auto()
    METRES = auto()


FORMS: dict[str, dict[Word, str]] = {
    "en": {
        Word.ALL: "all every",
        Word.PARTY: "party",
        Word.FOES: "foes",
        Word.MINIONS: "minions",
        Word.HIDDEN: "hidden",
        Word.YES: "yes",
        Word.NO: "no",
        Word.ON: "on true",
        Word.OFF: "off false never none",
        Word.CANCEL: "cancel",
        Word.ME: "me",
        Word.GM: "gm the_gm dm",
        Word.ROUNDS: "r rd rds rnd rnds round rounds",
        Word.TURNS: "turn turns",
        Word.SECONDS: "s sec secs second seconds",
        Word.MINUTES: "m min mins minute minutes",
        Word.HOURS: "h hr hrs hour hours",
        Word.DAYS: "d day days",
        Word.WEEKS: "w wk wks week weeks",
        Word.FOR: "for",
        Word.UNTIL: "until till til",
        Word.START: "start beginning",
        Word.END: "end",
        Word.NEXT: "next",
        Word.THEIR: "its their his her",
        Word.MY: "my",
        Word.CLEARED: "cleared",
        Word.FROM: "from",
        Word.TO: "to",
        Word.OCLOCK: "h",
        Word.MIDNIGHT: "midnight",
        Word.NOON: "noon",
        Word.AND: "and",
        Word.THE: "the this",
        Word.OF: "of",
        Word.BY: "by",
        Word.WITH: "with",
        Word.THEN: "then",
        Word.EACH: "each each_of_them",
        Word.ONE: "one a an",
        Word.NUMBERS: "two three four five six seven eight nine ten",
        Word.ENDINGS: "",
        Word.HP: "hp hit_points hitpoints",
        Word.AC: "ac armor_class armour_class",
        Word.INITIATIVE: "init initiative",
        Word.DEXTERITY: "dex dexterity",
        Word.STRENGTH: "str strength",
        Word.CONSTITUTION: "con constitution",
        Word.INTELLIGENCE: "int intelligence",
        Word.WISDOM: "wis wisdom",
        Word.CHARISMA: "cha charisma",
        Word.DC: "dc",
        Word.RESIST: "resist resists resistant resistance resistances",
        Word.IMMUNE: "immune immunity immunities",
        Word.VULNERABLE: "vulnerable vulnerability vulnerabilities vuln",
        Word.NONMAGICAL: "nonmagical non-magical nonmagic non-magic non_magical mundane",
        Word.PHYSICAL: "physical",
        Word.SIZE: "size",
        Word.PLAIN: "plain",
        Word.SHOW: "show list find",
        Word.DROP: "drop remove delete forget",
        Word.REPLACE: "replace",
        Word.KEEP: "keep",
        Word.SAVING_THROW: "save saves saving_throw saving_throws",
        Word.MAGIC: "magic magical",
        Word.TO_HIT: "hit hits to_hit to-hit",
        Word.ATTACKS: "attack attacks atk attack_roll attack_rolls",
        Word.AGAINST: "against against_them against_it against_me",
        Word.UPON: "to on for",
        Word.CONCENTRATION: "conc concentration concentrating",
        Word.OR: "or",
        Word.PROFICIENCY: "prof proficiency",
        Word.ADVANTAGE: "adv advantage",
        Word.DISADVANTAGE: "dis disadv disadvantage",
        Word.REFILL: "refill refills",
        Word.FADE: "fade fades",
        Word.STAY: "stay stays",
        Word.TEMP: "temp temporary thp",
        Word.FULL: "full to_full",
        Word.LEVELLED: "exhaustion exhausted frightened sickened drained doomed wounded clumsy "
        "enfeebled stupefied fatigue stress",
        Word.ANY: "any anyone anybody any_enemy any_foe",
        Word.LATE: "late if_late when_late",
        Word.ALWAYS: "always",
        Word.NOW: "now",
        Word.IF: "if when whenever as_soon_as",
        Word.USES: "uses use using costs spends",
        Word.HALF: "half halves halve halved ½",
        Word.TOWARDS: "to into onto towards toward at in on next_to beside near",
        Word.SAFELY: "safely disengage disengaging",
        Word.WALL: "wall walls",
        Word.FEET: "ft feet foot",
        Word.METRES: "m meter meters metre metres",
    },
    "ru": {
        Word.ALL: "все всех всем весь вся всю всей",
        Word.PARTY: "отряд отряда отряду партия партии партию группа группе группу герои героев",
        Word.FOES: "враги врагов врагам противники противников противникам",
        Word.MINIONS: "миньоны миньонов миньонам приспешники приспешников прислужники",
        Word.HIDDEN: "скрыт скрыта скрыто скрыты скрытый скрытая скрытые скрытых скрытно",
        Word.YES: "да",
        Word.NO: "нет",
        Word.ON: "вкл включить включено",
        Word.OFF: "выкл откл выключить выключено никогда",
        Word.CANCEL: "отмена отменить",
        Word.ME: "я мне меня",
        Word.GM: "мастер ведущий гм дм",
        Word.ROUNDS: "р раунд раунда раундов раунды",
        Word.TURNS: "ход хода ходов",
        Word.SECONDS: "с сек секунда секунду секунды секунд",
        Word.MINUTES: "м мин минута минуту минуты минут",
        Word.HOURS: "ч час часа часов",
        Word.DAYS: "д дн день дня дней сутки суток",
        Word.WEEKS: "нед неделя неделю недели недель",
        Word.FOR: "на",
        Word.UNTIL: "до",
        Word.START: "начала начало",
        Word.END: "конца конец окончания",
        Word.NEXT: "следующего след",
        Word.THEIR: "его её их своего",
        Word.MY: "моего",
        Word.CLEARED: "снятия отмены",
        Word.FROM: "с от",
        Word.TO: "до по",
        Word.OCLOCK: "ч часов",
        Word.MIDNIGHT: "полночь полуночи",
        Word.NOON: "полдень полудня",
        Word.AND: "и",
        Word.THE: "этого текущего",
        Word.OF: "",
        Word.BY: "от",
        Word.WITH: "",
        Word.THEN: "затем потом",
        Word.EACH: "каждый каждая",
        Word.ONE: "один одну одна",
        Word.NUMBERS: "два три четыре пять шесть семь восемь девять десять",
        Word.ENDINGS: "а я у ю ы и е ь й ом ой ов ев ей ам ами ая ую ый ий ого его ому ые ых",
        Word.HP: "хп оз хиты хитов пз",
        Word.AC: "кд кб кз класс_доспеха класс_брони класс_защиты",
        Word.INITIATIVE: "иниц инициатива",
        Word.DEXTERITY: "лов лвк ловкость ловкости",
        Word.STRENGTH: "сил сила силы",
        Word.CONSTITUTION: "тел телосложение телосложения вын выносливость",
        Word.INTELLIGENCE: "инт интеллект интеллекта",
        Word.WISDOM: "мдр муд мудрость мудрости",
        Word.CHARISMA: "хар харизма харизмы",
        Word.DC: "сл",
        Word.RESIST: "сопротивление сопротивления устойчивость",
        Word.IMMUNE: "иммунитет иммунитеты",
        Word.VULNERABLE: "уязвимость уязвимости уязвим",
        Word.NONMAGICAL: "немагический немагическое немагическая немагические немагических",
        Word.PHYSICAL: "физический физическому",
        Word.SIZE: "размер",
        Word.PLAIN: "простой",
        Word.SHOW: "показать список найти",
        Word.DROP: "удалить убрать",
        Word.REPLACE: "заменить",
        Word.KEEP: "оставить",
        Word.SAVING_THROW: "спас спасы спасбросок спасброски спасам спасброскам спасброска",
        Word.MAGIC: "магия магией магический магическая магическое магического",
        Word.TO_HIT: "попадание попаданию попадания",
        Word.ATTACKS: "атака атаке атаки атакам броски_атаки броскам_атаки",
        Word.AGAINST: "против",
        Word.UPON: "к ко на",
        Word.CONCENTRATION: "конц концентрация",
        Word.OR: "или",
        Word.PROFICIENCY: "маст маст. мастерство бм",
        Word.ADVANTAGE: "преим преим. преимущество с_преимуществом",
        Word.DISADVANTAGE: "помеха с_помехой",
        Word.REFILL: "восполнять восполняется обновлять обновляется",
        Word.FADE: "убывать убывает угасает",
        Word.STAY: "остаётся постоянно",
        Word.TEMP: "врем временно временные временных",
        Word.FULL: "полностью полные",
        Word.LEVELLED: "истощение истощён напуган испуг тошнота ранен усталость стресс",
        Word.ANY: "любой любого любую любому кого_угодно",
        Word.LATE: "опоздаю если_опоздаю опоздание поздно",
        Word.ALWAYS: "всегда",
        Word.NOW: "сейчас",
        Word.IF: "если когда как_только",
        Word.USES: "тратит расходует",
        Word.HALF: "половина половину пополам вполовину",
        Word.TOWARDS: "в во на к ко до рядом_с около",
        Word.SAFELY: "осторожно безопасно отход",
        Word.WALL: "стена стены",
        Word.FEET: "фт фут фута футов",
        Word.METRES: "м метр метра метров",
    },
    "es": {
        Word.ALL: "todos todas todo toda cada",
        Word.PARTY: "grupo héroes",
        Word.FOES: "enemigos enemigas",
        Word.MINIONS: "esbirros secuaces",
        Word.HIDDEN: "oculto oculta ocultos ocultas escondido escondida escondidos escondidas",
        Word.YES: "sí",
        Word.NO: "no",
        Word.ON: "activado activada activar encendido",
        Word.OFF: "desactivado desactivada desactivar apagado nunca ninguno",
        Word.CANCEL: "cancelar",
        Word.ME: "yo mí",
        Word.GM: "dj máster director",
        Word.ROUNDS: "ronda rondas asalto asaltos",
        Word.TURNS: "turno turnos",
        Word.SECONDS: "seg segundo segundos",
        Word.MINUTES: "minuto minutos",
        Word.HOURS: "hora horas",
        Word.DAYS: "día días",
        Word.WEEKS: "sem semana semanas",
        Word.FOR: "durante por",
        Word.UNTIL: "hasta",
        Word.START: "inicio comienzo principio",
        Word.END: "final fin",
        Word.NEXT: "próximo próxima siguiente",
        Word.THEIR: "su",
        Word.MY: "mi",
        Word.CLEARED: "quitarlo",
        Word.FROM: "de desde de_las desde_las",
        Word.TO: "a a_las hasta_las",
        Word.OCLOCK: "horas",
        Word.MIDNIGHT: "medianoche",
        Word.NOON: "mediodía",
        Word.AND: "y",
        Word.THE: "el la los las este esta",
        Word.OF: "de del",
        Word.BY: "por",
        Word.WITH: "con",
        Word.THEN: "luego después entonces",
        Word.EACH: "cada_uno cada_una",
        Word.ONE: "un una uno",
        Word.NUMBERS: "dos tres cuatro cinco seis siete ocho nueve diez",
        Word.ENDINGS: "s es",
        Word.HP: "pg pv puntos_de_golpe puntos_de_vida",
        Word.AC: "ca clase_de_armadura",
        Word.INITIATIVE: "inic iniciativa",
        Word.DEXTERITY: "des destreza",
        Word.STRENGTH: "fue fuerza",
        Word.CONSTITUTION: "con constitución",
        Word.INTELLIGENCE: "int inteligencia",
        Word.WISDOM: "sab sabiduría",
        Word.CHARISMA: "car carisma",
        Word.DC: "cd",
        Word.RESIST: "resistencia resistencias resiste resistente",
        Word.IMMUNE: "inmune inmunidad inmunidades",
        Word.VULNERABLE: "vulnerable vulnerabilidad vulnerabilidades",
        Word.NONMAGICAL: "no_mágico no_mágica no_mágicos no_mágicas",
        Word.PHYSICAL: "físico",
        Word.SIZE: "tamaño",
        Word.PLAIN: "simple",
        Word.SHOW: "mostrar ver lista buscar",
        Word.DROP: "borrar quitar eliminar",
        Word.REPLACE: "reemplazar sustituir",
        Word.KEEP: "conservar mantener",
        Word.SAVING_THROW: "salvación salvaciones tirada_de_salvación",
        Word.MAGIC: "magia mágico mágica",
        Word.TO_HIT: "impactar impacto acertar",
        Word.ATTACKS: "ataque ataques tiradas_de_ataque",
        Word.AGAINST: "contra en_contra",
        Word.UPON: "a al en para",
        Word.CONCENTRATION: "conc concentración",
        Word.OR: "o",
        Word.PROFICIENCY: "comp competencia",
        Word.ADVANTAGE: "ventaja con_ventaja",
        Word.DISADVANTAGE: "desventaja con_desventaja",
        Word.REFILL: "recarga recargar",
        Word.FADE: "baja decrece mengua",
        Word.STAY: "fijo permanece",
        Word.TEMP: "temporal temporales",
        Word.FULL: "completo a_tope al_máximo",
        Word.LEVELLED: "agotamiento cansancio asustado asustada indispuesto herido fatiga estrés",
        Word.ANY: "cualquiera cualquier",
        Word.LATE: "tarde si_tardo",
        Word.ALWAYS: "siempre",
        Word.NOW: "ahora",
        Word.IF: "si cuando en_cuanto",
        Word.USES: "usa gasta",
        Word.HALF: "mitad la_mitad",
        Word.TOWARDS: "a al hacia hasta en junto_a junto_al",
        Word.SAFELY: "con_cuidado a_salvo destrabarse",
        Word.WALL: "muro muros pared paredes",
        Word.FEET: "pie pies",
        Word.METRES: "metro metros",
    },
    "de": {
        Word.ALL: "alle allen alles jeder jede jeden",
        Word.PARTY: "gruppe helden",
        Word.FOES: "gegner gegnern feinde feinden",
        Word.MINIONS: "schergen handlanger",
        Word.HIDDEN: "versteckt versteckte versteckter verborgen verborgene verborgener verdeckt",
        Word.YES: "ja",
        Word.NO: "nein",
        Word.ON: "an ein",
        Word.OFF: "aus nie keine",
        Word.CANCEL: "abbrechen",
        Word.ME: "ich mir mich",
        Word.GM: "sl spielleitung spielleiter spielleiterin",
        Word.ROUNDS: "runde runden",
        Word.TURNS: "zug zugs zuges züge",
        Word.SECONDS: "sek sekunde sekunden",
        Word.MINUTES: "minuten",
        Word.HOURS: "std stunde stunden",
        Word.DAYS: "t tag tage tagen",
        Word.WEEKS: "woche wochen",
        Word.FOR: "für",
        Word.UNTIL: "bis",
        Word.START: "beginn anfang",
        Word.END: "ende",
        Word.NEXT: "nächsten nächstem nächster",
        Word.THEIR: "seines ihres seinem ihrem",
        Word.MY: "meines meinem",
        Word.CLEARED: "aufgehoben",
        Word.FROM: "von ab",
        Word.TO: "bis",
        Word.OCLOCK: "uhr",
        Word.MIDNIGHT: "mitternacht",
        Word.NOON: "mittag",
        Word.AND: "und",
        Word.THE: "der die das den dem zu zum zur dieser",
        Word.OF: "von vom des",
        Word.BY: "durch",
        Word.WITH: "mit",
        Word.THEN: "dann danach",
        Word.EACH: "jeder jede jeweils",
        Word.ONE: "ein eine einen",
        Word.NUMBERS: "zwei drei vier fünf sechs sieben acht neun zehn",
        Word.ENDINGS: "s es e en n er",
        Word.HP: "tp lp trefferpunkte lebenspunkte",
        Word.AC: "rk rüstungsklasse",
        Word.INITIATIVE: "ini",
        Word.DEXTERITY: "ges geschicklichkeit",
        Word.STRENGTH: "stä stärke",
        Word.CONSTITUTION: "kon konstitution",
        Word.INTELLIGENCE: "int intelligenz",
        Word.WISDOM: "wei weisheit",
        Word.CHARISMA: "cha charisma",
        Word.DC: "sg",
        Word.RESIST: "resistenz resistenzen resistent",
        Word.IMMUNE: "immun immunität immunitäten",
        Word.VULNERABLE: "anfällig anfälligkeit verwundbar verwundbarkeit",
        Word.NONMAGICAL: "nichtmagisch nichtmagische nichtmagischen nicht_magisch nicht-magisch",
        Word.PHYSICAL: "physisch",
        Word.SIZE: "größe grösse",
        Word.PLAIN: "schlicht",
        Word.SHOW: "zeigen zeige liste suchen",
        Word.DROP: "löschen entfernen",
        Word.REPLACE: "ersetzen",
        Word.KEEP: "behalten",
        Word.SAVING_THROW: "rettungswurf rettungswürfe rw",
        Word.MAGIC: "magie magisch magische magischer magisches",
        Word.TO_HIT: "treffer treffen",
        Word.ATTACKS: "angriff angriffe angriffswurf angriffswürfe",
        Word.AGAINST: "gegen dagegen",
        Word.UPON: "auf zu zum zur bei für",
        Word.CONCENTRATION: "konz konzentration",
        Word.OR: "oder",
        Word.PROFICIENCY: "übung übungsbonus",
        Word.ADVANTAGE: "vorteil mit_vorteil",
        Word.DISADVANTAGE: "nachteil mit_nachteil",
        Word.REFILL: "auffüllen aufladen",
        Word.FADE: "abklingen sinkt",
        Word.STAY: "bleibt",
        Word.TEMP: "temporär temporäre",
        Word.FULL: "voll",
        Word.LEVELLED: "erschöpfung erschöpft verängstigt kränkelnd ausgelaugt verwundet",
        Word.ANY: "beliebig irgendwen irgendwer irgendeinen",
        Word.LATE: "spät verspätet",
        Word.ALWAYS: "immer",
        Word.NOW: "jetzt",
        Word.IF: "wenn falls sobald",
        Word.USES: "verbraucht kostet nutzt",
        Word.HALF: "halb halber halbiert hälfte",
        Word.TOWARDS: "zu zum zur nach auf ins in_den in_die neben",
        Word.SAFELY: "vorsichtig sicher rückzug",
        Word.WALL: "wand wände mauer mauern",
        Word.FEET: "fuß fuss",
        Word.METRES: "meter",
    },
}
