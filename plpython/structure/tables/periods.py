"""The period that a column's label names, however it is spelt."""

from __future__ import annotations

import re
from typing import NamedTuple

from ...grammar.vocabulary import MONTHS, NUMBER_WORDS, ORDINALS
from ...text.raw import lazy, word_set

_NOTE_MARK = lazy(r"\(\w\)|[¹²³⁴⁵⁶⁷⁸⁹⁰]")
_TOKEN = lazy(r"[^\W\d_]++|[0-9]{1,9}+(?:[.,][0-9]++(?![./0-9]))?")
_SHORT_YEAR = lazy(r"(?:(?<=\b[fc]y)|(?<=\b[fc]y )|(?<=\b[fc]y')|(?<=\bq\d'))(\d\d)\b")
_YEAR_RANGE = lazy(r"\b(19|20)(\d\d) ?[-/–] ?(\d\d)\b(?![-/.]\d)")
_QUARTER = lazy(r"\bq ?([1-4])(?!\d)|\b([1-4]) ?q(?![a-z])|\b(\w+) quarter\b")
_WHOLE_YEAR = word_set("fy cy year years fiscal calendar")
_FILLERS = _WHOLE_YEAR | word_set(
    "as at of the for on in end ended ending restated revised unaudited audited st nd rd th"
)


class Period(NamedTuple):
    years: tuple[int, ...]
    numbers: tuple[int, ...]  # The month and the day, in either order, or the quarter.
    words: frozenset[str]  # What else the label says, such as "budget" or "three months".


def period_of(label: str) -> Period | None:
    text = _SHORT_YEAR().sub(r"20\1", _NOTE_MARK().sub(" ", label.lower()))
    text = _YEAR_RANGE().sub(_both_years, text)
    quarter = _QUARTER().search(text)
    years, numbers, words, has_month = [], [], set(), False
    tokens = _TOKEN().findall(_QUARTER().sub(" ", text))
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
    if not (years or quarter or (has_month and (len(numbers) > 1 or not words))):
        return None
    if quarter:
        spelt = quarter[1] or quarter[2] or quarter[3]
        words.add(f"q{spelt[0] if spelt[0].isdigit() else ORDINALS.get(spelt, spelt)}")
    elif years and has_month and not _WHOLE_YEAR.isdisjoint(words) and len(numbers) <= 2:
        numbers = []  # "Year ended December 31, 2030" is 2030.
    return Period(tuple(years), tuple(sorted(numbers)), frozenset(words - _FILLERS))


def _both_years(found: re.Match[str]) -> str:
    century, first, second = found.groups()
    return f"{century}{first} {century}{second}" if int(second) == int(first) + 1 else found[0]
