"""Reads the date that starts at a position."""

from datetime import date

from ..text.raw import LONGEST_GAP, lazy
from .conventions import Conventions
from .numerals import cjk_value
from .vocabulary import CJK_NUMERALS, MONTHS

# The date, or None when it is partial, impossible or ambiguous; and where it ends.
DateReading = tuple[date | None, int]

_GAP = rf"\s{{1,{LONGEST_GAP}}}+"
_DAY = r"(\d\d?)(?:st|nd|rd|th|er|º)?"
_YEAR = rf"(?:,?(?:{_GAP}(?:del?|of))?(?:{_GAP}|(?<=,)|-)([12]\d{{3}})(?!\d|[.,]\d))?"
_CJK_NUMBER = rf"[\d{CJK_NUMERALS}]"

_NUMERIC = lazy(r"(\d{1,4})([-/.‑–])(\d\d?)\2(\d{1,4})(?!\d|\2\d)")
_DAY_FIRST = lazy(
    rf"{_DAY}(?:-|\.?{_GAP}(?:(?:day{_GAP}of|of|de){_GAP})?)"
    rf"([^\W\d_]{{3,10}})\b(?:\.(?= \d))?{_YEAR}"
)
_AFTER_MONTH = lazy(rf"(?:\.?{_GAP}{_DAY}(?!\w|[.,]\d{{1,3}}\b))?(?:\.(?= \d))?{_YEAR}")
_CJK = lazy(
    rf"(?:({_CJK_NUMBER}{{4}}) ?年 ?)?({_CJK_NUMBER}{{1,2}}) ?月(?: ?({_CJK_NUMBER}{{1,3}}) ?日)?"
    rf"|{_CJK_NUMBER}{{4}} ?年"
)


def numeric_date(text: str, start: int, conventions: Conventions) -> DateReading | None:
    """2024-01-31, 1/31/2024 or 31.1.2024."""
    match = _NUMERIC().match(text, start)
    if not match:
        return None
    first, separator, second, third = match.groups()
    a, b, c = int(first), int(second), int(third)
    if len(first) == 4 and len(third) <= 2:
        day = _date(a, b, c)
        return (day, match.end()) if day else None
    if len(first) > 2 or not (0 < min(a, b) <= 12 and max(a, b) <= 31):
        return None
    if len(third) != 4:  # The century would be a guess, and 4.2.10 is a section.
        return (None, match.end()) if len(third) == 2 and separator == "/" else None
    if a > 12 or b > 12 or a == b or separator == ".":
        day_first: bool | None = b <= 12
    else:
        day_first = conventions.day_first()
    if day_first is None:
        return None, match.end()
    return _date(c, b, a) if day_first else _date(c, a, b), match.end()


def day_first_date(text: str, start: int) -> DateReading | None:
    """31 January 2024, 31. Januar 2024, 31 de enero de 2024, 31st day of January."""
    match = _DAY_FIRST().match(text, start)
    month = match and MONTHS.get(match[2].lower())
    if not match or not month or int(match[1]) > 31:
        return None
    if match[3]:
        return _date(int(match[3]), month, int(match[1])), match.end()
    # In "5 may apply" it is a verb, and in "line 5 March 3, 2024" the day follows.
    if (
        match[2] in ("may", "march", "mar")
        or month_first_date(text, *match.span(2))[1] > match.end()
    ):
        return None
    return None, match.end()


def month_first_date(text: str, start: int, end: int) -> DateReading:
    """January 31, 2024, or as much of it as follows the month's name at `start:end`."""
    match = _AFTER_MONTH().match(text, end)
    if not match or not (match[1] or match[2]):
        return None, end
    if match[1] and match[2]:
        return _date(int(match[2]), MONTHS[text[start:end].lower()], int(match[1])), match.end()
    return None, match.end()


def cjk_date(text: str, start: int) -> DateReading | None:
    """2024年1月31日 or 二〇二四年一月三十一日."""
    match = _CJK().match(text, start)
    if not match:
        return None
    if not all(match.groups()):
        return None, match.end()
    year, month, day = map(_cjk_integer, match.groups())
    return _date(year, month, day), match.end()


def _cjk_integer(numeral: str) -> int:
    """Zero, which no date has, for a numeral that makes no sense."""
    if numeral.isdecimal():
        return int(numeral)
    return 0 if numeral.strip(CJK_NUMERALS) else min(int(cjk_value(numeral) or 0), 10_000)


def _date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None
