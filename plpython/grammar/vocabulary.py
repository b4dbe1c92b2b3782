"""The words that figures are made of, in lower case: English, German, French, Spanish and CJK."""

from ..text.raw import word_set


def _numbered(lists: str, first: int, step: int = 1) -> dict[str, int]:
    """Each line counts up from `first`; a slash separates spellings."""
    return {
        spelling: first + step * index
        for line in lists.strip().splitlines()
        for index, word in enumerate(line.split())
        for spelling in word.split("/")
    }


def _named(groups: dict[str, str]) -> dict[str, str]:
    return {word: name for name, words in groups.items() for word in words.split()}


MONTHS = _numbered(
    """
    january february march april may june july august september october november december
    jan feb mar apr may jun jul aug sep/sept oct nov dec
    januar februar märz april mai juni juli august september oktober november dezember
    janvier février mars avril mai juin juillet août septembre octobre novembre décembre
    enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
    """,
    first=1,
)

_GERMAN_ONES = _numbered("ein zwei drei vier fünf sechs sieben acht neun", first=1)
_GERMAN_TENS = _numbered("zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig", 20, 10)

ORDINALS = {
    **_numbered(
        """
        first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
        """,
        first=1,
    ),
    **_numbered("thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth", 13),
    **_numbered("twentieth thirtieth fortieth fiftieth sixtieth", 20, 10),
}

NUMBER_WORDS = {
    **_numbered(
        """
        zero one two three four five six seven eight nine
        zéro un/une deux trois quatre cinq six sept huit neuf
        cero uno/una dos tres cuatro cinco seis siete ocho nueve
        """,
        first=0,
    ),
    **_numbered(
        """
        ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen
        zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn
        dix onze douze treize quatorze quinze seize
        diez once doce trece catorce quince dieciséis diecisiete dieciocho diecinueve
        """,
        first=10,
    ),
    **_numbered(
        """
        twenty thirty forty fifty sixty seventy eighty ninety
        vingt/vingts trente quarante cinquante soixante
        veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa
        """,
        first=20,
        step=10,
    ),
    **_numbered("veintiuno/veintiún veintidós veintitrés veinticuatro veinticinco", first=21),
    **_numbered("cien/ciento doscientos trescientos cuatrocientos quinientos", 100, 100),
    **_numbered("eine/einem/einen/einer/eines", first=1),
    **_GERMAN_ONES,
    **_GERMAN_TENS,
    **{f"{a}und{b}": x + y for a, x in _GERMAN_ONES.items() for b, y in _GERMAN_TENS.items()},
    **{f"{word}hundert": 100 * value for word, value in _GERMAN_ONES.items()},
    **{f"{word}tausend": 1000 * value for word, value in _GERMAN_ONES.items()},
    **ORDINALS,
}

FRACTION_WORDS = word_set("half halves thirds fourths quarters fifths tenths")

# Number words that are more often an article, a pronoun or a word of another language.
WEAK_NUMBER_WORDS = (
    word_set("one un une uno una ein eine einem einen einer eines once seize neuf acht elf half")
    | ORDINALS.keys()
)

# Powers of ten.
SCALES = {
    **_numbered("hundred/hundert", first=2),
    **_numbered(
        """
        thousand million/millions/mn/mln billion/billions/bn/bln trillion
        tausend/tsd millionen/mio milliarde/milliarden/mrd
        mille/mil millón/millones milliard/milliards
        """,
        first=3,
        step=3,
    ),
}
# Only directly after an amount of money: $5M.
SCALE_LETTERS = {"k": 3, "m": 6, "mm": 6, "b": 9}

CURRENCY_SIGNS = "$€£¥￥₹₩"
# `$` and `¥` stay symbols, because each stands for several currencies.
CURRENCIES = _named(
    {
        "$": "$ dollar dollars dólar dólares",
        "USD": "usd us$",
        "EUR": "€ eur euro euros",
        "GBP": "£ gbp",
        "¥": "¥ ￥",
        "JPY": "jpy yen 円",
        "CNY": "cny rmb yuan 元",
        "CHF": "chf",
        "CAD": "cad c$ ca$",
        "AUD": "aud a$ au$",
        "NZD": "nzd nz$",
        "HKD": "hkd hk$",
        "SGD": "sgd s$",
        "BRL": "brl r$",
        "INR": "₹ inr rupee rupees",
        "KRW": "₩ krw",
        "cents": "¢ cent cents",
    }
)
PERCENTAGES = _named(
    {"%": "% ％ percent percentum prozent", "‰": "‰", "basis points": "bp bps"},
) | {
    **dict.fromkeys(("per cent", "per centum", "pour cent", "por ciento", "vom hundert"), "%"),
    **dict.fromkeys(("basis point", "basis points"), "basis points"),
    **dict.fromkeys(("percentage point", "percentage points"), "percentage points"),
}
_DURATIONS = _named(
    {
        "seconds": "seconds sekunden secondes segundos 秒",
        "minutes": "minute minutes minuten minuto minutos 分钟",
        "hours": "hour hours stunde stunden heure heures hora horas 小时 時間",
        "days": "day days tag tage tagen tages jour jours día días 日 天 日間",
        "business days": "werktage werktagen arbeitstage arbeitstagen 个工作日 営業日",
        "weeks": "week weeks woche wochen semaine semaines semana semanas 周 週間",
        "months": "month months monat monate monaten monats mois mes meses 个月 ヶ月 か月 箇月",
        "years": "year years jahr jahre jahren jahres an ans année années año años 年 年間",
    }
)
# Ten business days are not ten days, so the qualifier is part of the unit.
_QUALIFIERS = "business calendar working banking trading clear consecutive billing fiscal"
DURATIONS = _DURATIONS | {
    f"{qualifier} {unit}{plural}": f"{qualifier} {unit}s"
    for qualifier in _QUALIFIERS.split()
    for unit in ("hour", "day", "week", "month", "year")
    for plural in ("", "s")
}
del DURATIONS["an"]  # The French year is the English article.
DURATIONS |= dict.fromkeys(("jours ouvrables", "jours ouvrés", "días hábiles"), "business days")

MEASURES = _named(
    {
        "kW": "kw kilowatt kilowatts",
        "MW": "mw megawatt megawatts",
        "GW": "gw gigawatt gigawatts",
        "kWh": "kwh",
        "MWh": "mwh",
        "GWh": "gwh",
        "kV": "kv",
        "kVA": "kva",
        "therms": "therm therms",
        "Dth": "dth",
        "Mcf": "mcf",
        "Ccf": "ccf",
        "MMBtu": "mmbtu",
        "miles": "mile miles",
        "feet": "foot feet ft",
        "inches": "inch inches",
        "km": "km kilometers kilometres",
        "meters": "meters metres",
        "kg": "kg kilograms",
        "pounds": "pound pounds lbs",
        "tons": "ton tons",
        "gallons": "gallon gallons",
        "acres": "acre acres",
        "人": "人 名",
        "倍": "倍",
    }
)

# Spelling to kind of figure and unit.
UNITS = {
    spelling: (kind, unit)
    for kind, units in (
        ("number", MEASURES),
        ("duration", DURATIONS),
        ("percentage", PERCENTAGES),
        ("amount", CURRENCIES),
    )
    for spelling, unit in units.items()
}

CJK_DIGITS = _numbered("〇/零 一 二/两 三 四 五 六 七 八 九", first=0)
CJK_SCALES = {"十": 1, "百": 2, "千": 3, "万": 4, "亿": 8, "億": 8}
CJK_NUMERALS = "".join((*CJK_DIGITS, *CJK_SCALES))

FIGURE_WORDS = frozenset(
    (*MONTHS, *NUMBER_WORDS, *FRACTION_WORDS, *SCALES, *" ".join(UNITS).split())
)
# These say how much, when or how often, and are no part of a figure.
MEASURING_WORDS = word_set(
    "hourly daily weekly monthly quarterly annual annually yearly quarter fortnight term semester"
    " all half part whole majority double triple twice gross net täglich wöchentlich monatlich"
    " monday tuesday wednesday thursday friday saturday sunday"
    " jährlich quartal hälfte mehrheit trimestre moitié majorité mitad mayoría 月 季度"
)
# The characters of figures in scripts without spaces, and symbols that are units.
FIGURE_CHARACTERS = frozenset(
    CJK_NUMERALS + CURRENCY_SIGNS + "¢%％‰½¼¾元円日天周週月年时時秒倍工営"
)
