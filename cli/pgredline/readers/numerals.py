"""A counter's value in the number formats of lists, by Word's names for them."""

from __future__ import annotations

from collections.abc import Callable
from string import ascii_lowercase

from pgredline.readers.markers import roman

_LARGEST_SPELLED = 999
_UNITS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ORDINAL_ENDINGS = {
    **{"one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth"},
    **{"nine": "ninth", "twelve": "twelfth", "y": "ieth"},
}
_HAN_DIGITS = "〇一二三四五六七八九"
_RUSSIAN = "абвгдежзиклмнопрстуфхцчшщыэюя"
_AIUEO = (
    "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン"
)
_IROHA = (
    "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセス"
)
_HEBREW = "אבגדהוזחטיכלמנסעפצקרשת"
_ALPHABETS = {
    **{"lowerLetter": ascii_lowercase, "upperLetter": ascii_lowercase.upper(), "chicago": "*†‡§"},
    **{"russianLower": _RUSSIAN, "russianUpper": _RUSSIAN.upper(), "hebrew2": _HEBREW},
    **dict.fromkeys(("aiueo", "aiueoFullWidth"), _AIUEO),
    **dict.fromkeys(("iroha", "irohaFullWidth"), _IROHA),
    "hiragana": "".join(chr(ord(kana) - ord("ア") + ord("あ")) for kana in _AIUEO),
    "ganada": "가나다라마바사아자차카타파하",
    "chosung": "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ",
    "arabicAlpha": "أبتثجحخدذرزسشصضطظعغفقكلمنهوي",
    "arabicAbjad": "أبجدهوزحطيكلمنسعفصقرشتثخذضظغ",
    "thaiLetters": "กขคงจฉชซฌญฎฏฐฑฒณดตถทธนบปผฝพฟภมยรลวศษสหฬอฮ",
    "hindiVowels": "".join(map(chr, range(0x915, 0x93A))),  # Word has these two names exchanged.
    "hindiConsonants": "".join(map(chr, range(0x905, 0x915))),
}
# Beyond its last sign, each of these counts in digits.
_SERIES = {
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
    "ideographZodiac": "子丑寅卯辰巳午未申酉戌亥",
    **{
        name: "".join(map(chr, range(ord(first), ord(first) + count)))
        for name, first, count in (
            ("decimalEnclosedCircle", "①", 20),
            ("decimalEnclosedCircleChinese", "①", 10),
            ("decimalEnclosedParen", "⑴", 20),
            ("decimalEnclosedFullstop", "⒈", 20),
            ("ideographEnclosedCircle", "㈠", 10),
        )
    },
}
_DIGITS = {
    **dict.fromkeys(("decimalFullWidth", "decimalFullWidth2"), "０１２３４５６７８９"),
    **dict.fromkeys(("ideographDigital", "japaneseDigitalTenThousand"), _HAN_DIGITS),
    **dict.fromkeys(("taiwaneseDigital", "koreanDigital2"), _HAN_DIGITS),
    **{"koreanDigital": "영일이삼사오육칠팔구", "thaiNumbers": "๐๑๒๓๔๕๖๗๘๙"},
    **{"hindiNumbers": "०१२३४५६७८९", "arabicIndic": "٠١٢٣٤٥٦٧٨٩", "persian": "۰۱۲۳۴۵۶۷۸۹"},
}
# The ten digits, then the signs for ten and a hundred.
_COUNTING = {
    **dict.fromkeys(("chineseCounting", "chineseCountingThousand"), "零一二三四五六七八九十百"),
    **dict.fromkeys(("taiwaneseCounting", "taiwaneseCountingThousand"), "零一二三四五六七八九十百"),
    **{"japaneseCounting": "〇一二三四五六七八九十百", "japaneseLegal": "〇壱弐参四伍六七八九拾百"},
    "chineseLegalSimplified": "零壹贰叁肆伍陆柒捌玖拾佰",
    "ideographLegalTraditional": "零壹貳參肆伍陸柒捌玖拾佰",
    "koreanCounting": "영일이삼사오육칠팔구십백",
}


def numeral(number: int, style: str) -> str:
    """A format that is not known here counts in digits."""
    if style == "none":
        return ""
    if style.endswith("Roman"):
        return roman(number).upper() if style == "upperRoman" else roman(number)
    if style in _DIGITS:
        return str(number).translate(str.maketrans("0123456789", _DIGITS[style]))
    if not 0 < number <= _LARGEST_SPELLED:
        return str(number)
    if style in _ALPHABETS:
        return _repeated(_ALPHABETS[style], number)
    if style in _COUNTING:
        return _counted(_COUNTING[style], number)
    return _SERIES.get(style, "")[number - 1 : number] or _FORMATS.get(style, str)(number)


def _repeated(alphabet: str, number: int) -> str:
    """After z come aa, bb, cc."""
    rounds, index = divmod(number - 1, len(alphabet))
    return alphabet[index] * (rounds + 1)


def _ordinal(number: int) -> str:
    last = 0 if number % 100 in (11, 12, 13) else number % 10
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(last, 'th') }"


def _words(number: int) -> str:
    if number < len(_UNITS):
        return _UNITS[number]
    if number < 100:
        return _TENS[number // 10 - 2] + (f"-{_UNITS[number % 10]}" if number % 10 else "")
    return f"{_UNITS[number // 100]} hundred" + (f" {_words(number % 100)}" if number % 100 else "")


def _ordinal_words(number: int) -> str:
    words = _words(number)
    for ending, ordinal in _ORDINAL_ENDINGS.items():
        if words.endswith(ending):
            return words.removesuffix(ending) + ordinal
    return f"{words}th"


def _counted(signs: str, number: int) -> str:
    """Chinese says the one of "one hundred" and a zero within; Japanese and Korean do not."""
    hundreds, tens, units = map(int, f"{number:03}")
    in_full = signs[0] == "零" and hundreds > 0
    text = ""
    for count, sign in ((hundreds, signs[11]), (tens, signs[10])):
        text += (signs[count] * (count > 1 or in_full) + sign) * (count > 0)
    return text + (signs[0] * (in_full and not tens) + signs[units]) * (units > 0)


def _hebrew(number: int) -> str:
    hundreds, tens, units = map(int, f"{number:03}")
    if tens == 1 and units in (5, 6):  # written as 9 + 6 and 9 + 7
        small = "ט" + _HEBREW[units]
    else:
        small = _HEBREW[8 + tens] * (tens > 0) + _HEBREW[units - 1] * (units > 0)
    return "ת" * (hundreds // 4) + _HEBREW[17 + hundreds % 4] * (hundreds % 4 > 0) + small


_FORMATS: dict[str, Callable[[int], str]] = {
    "hebrew1": _hebrew,
    "hex": lambda number: f"{number:X}",
    "numberInDash": lambda number: f"- {number} -",
    "decimalZero": lambda number: f"{number:02}",
    "ordinal": _ordinal,
    "cardinalText": lambda number: _words(number).capitalize(),
    "ordinalText": lambda number: _ordinal_words(number).capitalize(),
}
