"""Reads the number that starts at a position, with its sign, scale and unit."""

import re
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from ..text.raw import collapse, lazy, look_back, word_set
from .conventions import Conventions
from .numerals import cjk_value, digits_value, read_words, scaled
from .units import GAP, NUMBER_PATTERN, SUFFIX, cjk_unit_after, unit_after
from .vocabulary import (
    CJK_NUMERALS,
    CURRENCIES,
    NUMBER_WORDS,
    SCALES,
    WEAK_NUMBER_WORDS,
)


class Figure(NamedTuple):
    start: int
    end: int
    kind: str
    value: Decimal | None = None
    unit: str | None = None
    day: date | None = None
    weak: bool = False  # "one", "March" or a bare "7": a figure only when another replaces it.

    def meaning(self, text: str) -> object:
        """Equal for "ten days" and "10-day"."""
        if self.value is None and self.day is None:
            return collapse(text[self.start : self.end]).lower()
        return self.value, self.unit, self.day


_SPACED_GROUPS = lazy(r"(?>(?: \d{3}(?!\d))+)(?:,\d\d?)?(?![.,]?\d)")
# Fractions, times, exponents and hyphenated identifiers are one figure without a value.
_COMPOUND = lazy(r"(?:[:/]\d++)+| \d/\d\d?(?![\d/])| ?[½¼¾]|(?:-\d++){2,}|-0\d++|[Ee][-+]?\d++")
_COMPOUND_MARKS = frozenset("½¼¾Ee")
_RANGE_END = lazy(r"(?: ?[-–] ?|\sto\s)[$€£]?([0-9]{1,3}(?:\.[0-9]+)?)")
_AND_MONTHS = lazy(r"(?:,|\s++and)?\s++([0-9]{1,2})\s++months?\b")
_CLOSING = lazy(r" ?\)")
_OPENING = lazy(rf"{GAP}\( ?")
_ROW_GOES_ON = lazy(r"[ \t]*+(?:$|[\r\n]|[-($]*+\d[\d,.]*+(?! [A-Za-z]))|\s\s")
_CJK_NUMBER = lazy(rf"(?:([{CJK_NUMERALS}]++)分[之の])?([{CJK_NUMERALS}]++)")

# After these a bracketed number is the sentence's own object, so the brackets are its sign.
_LEADS_TO_NEGATIVE = word_set("of is was are were be to from by at and or totaled totalled equals")


def digit_quantity(text: str, match: re.Match[str], conventions: Conventions) -> Figure:
    """`match` is of `NUMBER`."""
    figure = _unbracketed(text, match, conventions)
    opened_inside = (match["inner"] or "").startswith("(")
    closing = _CLOSING().match(text, figure.end) if opened_inside or match["bracket"] else None
    if closing is None:
        return _with_echo(text, figure, conventions) if _may_echo(text, figure.end) else figure
    _, end, kind, value, unit, _, _ = figure
    negative = opened_inside or _brackets_negate(text, match, closing.end())
    if negative is False:
        return figure
    power, end, outer = unit_after(text, closing.end(), money=kind == "amount")
    if outer and not unit:
        kind, unit = outer
    if value is not None:
        value = _negated(scaled(value, power) if power else value) if negative else None
    return Figure(figure.start if opened_inside else match.start(), end, kind, value, unit)


def word_quantity(text: str, start: int, conventions: Conventions) -> Figure:
    value, words_end = read_words(text, start)
    _, end, named = unit_after(text, words_end, money=False)
    kind, unit = named or ("number", None)
    weak = not named and text[start:end].lower() in WEAK_NUMBER_WORDS
    figure = Figure(start, end, kind, value, unit, None, weak)
    return _with_echo(text, figure, conventions) if _may_echo(text, end) else figure


def cjk_quantity(text: str, start: int) -> Figure | None:
    match = _CJK_NUMBER().match(text, start)
    if not match:
        return None
    value = cjk_value(match[2])
    if match[1] == "百":
        return Figure(start, match.end(), "percentage", value, "%")
    if match[1]:
        return Figure(start, match.end(), "number")
    _, end, named = cjk_unit_after(text, match.end())
    kind, unit = named or ("number", None)
    if kind == "duration" and value and text.startswith("半", end):
        value, end = value + Decimal("0.5"), end + 1
    return Figure(start, end, kind, value, unit, None, not named and len(match[2]) == 1)


def _unbracketed(text: str, match: re.Match[str], conventions: Conventions) -> Figure:
    bracket, minus, currency, inner, digits = match.group(
        "bracket", "minus", "currency", "inner", "digits"
    )
    start, end = match.span()
    if bracket:
        start += len(bracket)
    following = text[end : end + 2]
    if following[1:].isdigit() or not _COMPOUND_MARKS.isdisjoint(following):
        if compound := _COMPOUND().match(text, end):
            digits, end = digits + compound[0], compound.end()
        elif len(digits) <= 3 and (groups := _spaced_groups(text, end, conventions)):
            digits, end = digits + groups, end + len(groups)
    elif following[:1] == "]" and look_back(text, match.start("digits"), 1) == "[":
        start, end = start - (not currency), end + 1  # A draft sets open figures in brackets.
    digits_end = end
    power, end, named = unit_after(text, end, money=bool(currency))
    if currency:
        named = "amount", CURRENCIES[currency.lower()]
        end = end if power or end == digits_end else _without_foreign_unit(text, digits_end, end)
    kind, unit = named or ("number", None)
    value = digits_value(digits, conventions, unit or ("scaled" if power else None))
    if value is not None:
        if currency and not power:
            power = _power_of_range(text, end, value)
        elif power and text.endswith(" mil", 0, end) and conventions.language() == "english":
            power = SCALES["million"]  # In Spanish it is a thousand.
        elif unit == "years" and (months := _AND_MONTHS().match(text, end)):
            value, unit, end = 12 * value + int(months[1]), "months", months.end()
        if power:
            value = scaled(value, power)
        if minus or (inner and inner[0] != "("):
            value = _negated(value)
    return Figure(start, end, kind, value, unit)


def _without_foreign_unit(text: str, digits_end: int, end: int) -> int:
    """In "$5 days after" the days are not the amount's."""
    named = unit_after(text, digits_end, money=True)[2]
    return digits_end if named and named[0] != "amount" else end


def _power_of_range(text: str, end: int, value: Decimal) -> int:
    """In "$5 to $10 million" the scale is that of both ends."""
    upper = _RANGE_END().match(text, end)
    is_range = upper and value < Decimal(upper[1])
    return unit_after(text, upper.end(), money=True)[0] if upper and is_range else 0


def _spaced_groups(text: str, end: int, conventions: Conventions) -> str:
    """The rest of "1 234,56". Without some sign of that style, "100 200" is two numbers."""
    groups = _SPACED_GROUPS().match(text, end)
    if not groups:
        return ""
    named = unit_after(text, groups.end(), money=False)[2]
    is_one_number = (
        "," in groups[0]
        or " 0" in groups[0]
        or (named is not None and named[0] == "amount")
        or conventions.language() in ("german", "romance")
    )
    return groups[0] if is_one_number else ""


def _brackets_negate(text: str, match: re.Match[str], end: int) -> bool | None:
    """True for an accounting negative, False for an aside, None where it could be either."""
    digits = match["digits"]
    lead = look_back(text, match.start(), 24)
    is_year = len(digits) == 4 and digits[:2] in ("18", "19", "20") and not match["currency"]
    in_cell = lead.endswith(("  ", "\t"))
    if match["minus"] or (is_year and not in_cell) or lead[-1:].isalnum():
        return False
    words = lead.split()
    if _ROW_GOES_ON().match(text, end) or (words and words[-1] in _LEADS_TO_NEGATIVE):
        return True
    if lead.endswith(": ") or text.startswith("%", end):
        return True
    # One or two digits are an item's label.
    return False if len(digits) <= 2 and match.end() + 1 == end and not match["currency"] else None


def _negated(value: Decimal) -> Decimal:
    return value.copy_negate() if value else value


def _may_echo(text: str, end: int) -> bool:
    return "(" in text[end : end + 2] or text[end : end + 2].isspace()


def _with_echo(text: str, figure: Figure, conventions: Conventions) -> Figure:
    """Joins "ten (10) days" or "10 (ten) days". If the two disagree there is no value."""
    opening = _OPENING().match(text, figure.end)
    if not opening:
        return figure
    if text[figure.start].isalpha() and (number := NUMBER_PATTERN().match(text, opening.end())):
        echo = _unbracketed(text, number, conventions)
    elif (word := SUFFIX().match(text, opening.end())) and (word[2] or "").lower() in NUMBER_WORDS:
        value, end = read_words(text, opening.end())
        _, end, named = unit_after(text, end, money=False)
        echo = Figure(opening.end(), end, *((named[0], value, named[1]) if named else ("", value)))
    else:
        return figure
    closing = _CLOSING().match(text, echo.end)
    if not closing:
        return figure
    _, end, named = unit_after(text, closing.end(), money=False)
    kind, unit = named or ("number", None)
    for part in (echo, figure):
        if part.unit:
            kind, unit = part.kind, part.unit
    agreed = figure.value is None or figure.value == echo.value
    return Figure(figure.start, end, kind, echo.value if agreed else None, unit)
