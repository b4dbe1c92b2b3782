"""The pattern of a number in digits, and the scale and unit that follow a number."""

from ..text.raw import LONGEST_GAP, is_cjk, lazy
from .vocabulary import CJK_SCALES, CURRENCY_SIGNS, SCALE_LETTERS, SCALES, UNITS

GAP = rf"\s{{0,{LONGEST_GAP}}}+"
_MINUS = r"(?<![\w)%.-])[-−–‑]"
NUMBER = (
    rf"(?P<bracket>\( ?)?(?P<minus>{_MINUS})?"
    rf"(?:(?P<currency>(?:US|CA?|AU?|NZ|HK|\b[RS])?\$|[{CURRENCY_SIGNS}]"
    r"|USD|EUR|GBP|CHF|CAD|AUD|NZD|HKD|SGD|BRL|INR|KRW|JPY|CNY|RMB)"
    r"[ \xa0\t]{0,24}+\[?(?P<inner>\( ?|[-−–‑])?)?"
    r"(?P<digits>(?:\d++|(?<![\w.)])\.\d++)(?>(?:[.,．]\d++|['’\xa0\u2009\u202f]\d{3}(?!\d))*))"
)
NUMBER_PATTERN = lazy(NUMBER)
SUFFIX = lazy(rf"(?:-|{GAP})(?:([%％‰€$£¢])|([A-Za-zÀ-ÿ]++)(?:(?:-|{GAP})([A-Za-zÀ-ÿ]++))?)")


def unit_after(text: str, end: int, money: bool) -> tuple[int, int, tuple[str, str] | None]:
    """The scale's power of ten, the end, and the kind and unit that follow a numeral."""
    if text[end : end + 2] > "\u3040" or text[end : end + 2] > " \u3040" > text[end : end + 1]:
        return cjk_unit_after(text, end)
    power = 0
    while match := SUFFIX().match(text, end):
        symbol, word, second = match.groups()
        if not word:
            # In a row of "100   $200" the sign belongs to the next number.
            if symbol in ("$", "€", "£") and _starts_amount(text, match.end() - 1, end):
                break
            return power, match.end(), UNITS[symbol]
        word = word.lower()
        if second and (named := UNITS.get(f"{word} {second.lower()}")):
            return power, match.end(), named
        if named := UNITS.get(word):
            return power, match.end(2), named
        scale = SCALES.get(word)
        if scale is None and money and match.start(2) == end:
            scale = SCALE_LETTERS.get(word)
        if scale is None or scale <= power:
            break
        power, end = power + scale, match.end(2)
        if word in ("mio", "mrd", "tsd") and text.startswith(".", end):
            end += 1
        elif second in ("de", "d"):  # "millions d'euros"
            unit = SUFFIX().match(text, match.end() + (second == "d"))
            if unit and (named := UNITS.get((unit[2] or "").lower())):
                return power, unit.end(2), named
    return power, end, None


def _starts_amount(text: str, sign: int, previous_end: int) -> bool:
    if sign - previous_end > 1:
        return NUMBER_PATTERN().match(text, sign) is not None
    return text[sign + 1 : sign + 2].isdigit() or text.startswith("(", sign + 1)


def cjk_unit_after(text: str, end: int) -> tuple[int, int, tuple[str, str] | None]:
    power, position = 0, end + text.startswith(" ", end)
    while (scale := CJK_SCALES.get(text[position : position + 1], 0)) > power:
        power += scale
        end = position = position + 1
    for length in (4, 3, 2, 1):
        spelling = text[position : position + length]
        if spelling in UNITS and (is_cjk(spelling[0]) or spelling == "％"):
            return power, position + len(spelling), UNITS[spelling]
    return power, end, None
