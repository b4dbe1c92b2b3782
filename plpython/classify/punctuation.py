"""Edits of spacing and punctuation alone, and when such an edit changes a number."""

from ..model.regions import Region
from ..text.raw import DASHES, DIGITS, lazy

# Signs that carry meaning, such as $ % < = + & § and the cell separator, are not among these.
PUNCTUATION = (
    DASHES + "―.,;:!?¡¿'\"`´‘’‚“”„«»‹›()[]{}/\\…·•▪◦●○■□◆➢►*_#"
    "～〜、。，．；：！？（）「」『』【】《》〈〉・"
)
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\ufeff"
_WITHOUT_PUNCTUATION = dict.fromkeys(map(ord, PUNCTUATION + _INVISIBLE))
_PLAIN = {ord(dash): "-" for dash in DASHES} | dict.fromkeys(map(ord, _INVISIBLE))

# Enough to see the bracket at the far end of "(1,234,567.89 million)".
NUMBER_REACH = 24

_NUMBER = lazy(
    r"(?=[-($€£.\d]| [-(.\d])(\( ?)?((?<![\w)-])-)?[$€£]? ?(\(|-(?<=[$€£]-))?"
    r"((?:(?<![\w.)])\.)?\d++(?>(?:[-.,:/*·．]\d++)*))(?: ?%| [a-z]illion)?( ?\))?"
)
# Only a space that may part two numbers, or a sign from its number, matters.
_TELLING_SPACE = lazy(r"\d[ \t\r\n]++(?=\d)|(?<![\w)-])-(?=[$€£]?\d)")


def without_spaces(text: str) -> str:
    return "".join(text.split())


def without_marks(text: str) -> str:
    return without_spaces(text).translate(_WITHOUT_PUNCTUATION)


def respacing_changes_number(before: str, after: str, edit: Region) -> bool:
    """True of "10 15" to "1015", and not of OCR's "9,051 ,192" to "9,051,192"."""
    old, new = (
        _TELLING_SPACE().split(text[max(0, start - 1) : end + 1].translate(_PLAIN))
        for text, start, end in (
            (before, edit.old_start, edit.old_end),
            (after, edit.new_start, edit.new_end),
        )
    )
    return list(map(without_spaces, old))[:-1] != list(map(without_spaces, new))[:-1]


def marks_change_number(before: str, after: str, edit: Region) -> bool:
    return _numbers(before, edit.old_start, edit.old_end) != _numbers(
        after, edit.new_start, edit.new_end
    )


def _numbers(text: str, start: int, end: int) -> list[tuple[bool, bool, str]]:
    """Sign, brackets and digits of each number in or beside the span."""
    floor = max(0, start - NUMBER_REACH)
    window = text[floor : end + NUMBER_REACH]
    if DIGITS.isdisjoint(window):
        return []
    for dash in DASHES[1:]:
        window = window.replace(dash, "-")
    numbers = []
    for match in _NUMBER().finditer(window):
        if match.end() >= start - floor and match.start() <= end - floor:
            bracket, minus, inner, digits, closing = match.groups()
            bracketed = bool(closing and (bracket or inner == "("))
            numbers.append((bool(minus) or inner == "-", bracketed, digits))
    return numbers
