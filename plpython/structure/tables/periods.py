"""The period that a column's label names, however it is spelt."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from ...grammar.vocabulary import MONTHS, NUMBER_WORDS, ORDINALS
from ...text.raw import lazy, word_set

_NOTE_MARK = lazy(r"\(\w\)|[¹²³⁴⁵⁶⁷⁸⁹⁰]")
_TOKEN = lazy(r"[^\W\d_]++|[0-9]{1,9}+(?:[.,][0-9]++(?![./0-9]))?")
# As in FY30, 3Q30, Q3 '30, Dec-30 and 12/31/30.
_SHORT_YEAR = lazy(
    r"((?<![a-z])[fc]y ?|\b(?:[1-4][qh] ?|[qh][1-4][ /-])|\b[a-z]{3}-|\b\d\d?[/.]\d\d?[/.]|')"
    r"(\d\d)\b"
)
_DOTTED_DATE = lazy(r"\b(\d\d?)\.(\d\d?)\.(?= ?\d{4})")
_YEAR_RANGE = lazy(r"(?<!\d)(19|20)(\d\d) ?[-/–] ?(\d\d)\b(?![-/.]\d)")
# A quarter or a half: which kind it is, and its number.
_PART = lazy(
    r"(?<![a-z])(?P<kind>q|h|qtr\.?|quarter) ?([1-4])(?!\d)|\b([1-4]) ?(?P<letter>[qh])(?![a-z])"
    r"|\b(\w+)[ -](?P<word>qtr|quarter|half)\b"
)
_WHOLE_YEAR = word_set("fy cy year years fiscal calendar")
_FILLERS = _WHOLE_YEAR | word_set(
    "as at of the for on in end ended ending restated revised unaudited audited st nd rd th"
)


class Period(NamedTuple):
    years: tuple[int, ...]
    numbers: tuple[int, ...]  # The month and the day, in either order, or the quarter.
    words: frozenset[str]  # What else the label says, such as "budget" or "three months".


@lru_cache(maxsize=1024)
def period_of(label: str) -> Period | None:
    text = _SHORT_YEAR().sub(_whole_year, _NOTE_MARK().sub(" ", label.lower().replace("’", "'")))
    text = _DOTTED_DATE().sub(r"\1/\2/", _YEAR_RANGE().sub(_both_years, text))
    part = _name_of(found) if (found := _PART().search(text)) else ""
    years, numbers, words, has_month = [], [], set(), False
    tokens = _TOKEN().findall(_PART().sub(" ", text))
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        if following in ("months", "month", "weeks"):
            words.add(str(NUMBER_WORDS.get(token, token)))
        elif token in MONTHS:
            numbers.append(MONTHS[token])
            has_month = True
        elif token.isdecimal() and 1900 <= int(token) < 2100:
            years.append(int(token))
        elif token.isdecimal() and 0 < int(token) < 100:
            numbers.append(int(token))
        else:
            words.add(token)
    if not (years or part.startswith("q") or (has_month and (len(numbers) > 1 or not words))):
        return None
    if part:
        words.add(part)
    elif years and has_month and not _WHOLE_YEAR.isdisjoint(words) and len(numbers) <= 2:
        numbers = []  # "Year ended December 31, 2030" is 2030.
    return Period(tuple(years), tuple(sorted(numbers)), frozenset(words - _FILLERS))


def _name_of(part: re.Match[str]) -> str:
    """Such as "q3" or "h1"."""
    kind, spelt = part["kind"] or part["letter"] or part["word"], part[2] or part[3] or part[5]
    return f"{kind[0]}{spelt[0] if spelt[0].isdigit() else ORDINALS.get(spelt, spelt)}"


def _whole_year(found: re.Match[str]) -> str:
    lead, year = found.groups()
    is_other_word = lead[-1] == "-" and lead[:-1].isalpha() and lead[:-1] not in MONTHS
    return found[0] if is_other_word else f"{lead} 20{year}"


def _both_years(found: re.Match[str]) -> str:
    century, first, second = found.groups()
    return f"{century}{first} {century}{second}" if int(second) == int(first) + 1 else found[0]
