"""Quick tests of whether some words speak of money or of a period, without reading its value."""

from ..text.raw import lazy
from ..text.whole_words import WholeWords
from .vocabulary import (
    CURRENCIES,
    CURRENCY_SIGNS,
    DURATIONS,
    NUMBER_WORDS,
    PERCENTAGES,
    WEAK_NUMBER_WORDS,
)

_SIGNS = frozenset(CURRENCY_SIGNS + "%％円元")
_POINTS = {"point", "points"}  # Like a period's unit, these measure only after a number.
_MONEY = {spelling.split()[-1] for spelling in (*CURRENCIES, *PERCENTAGES)} - _POINTS
_PERIODS = {spelling.split()[-1] for spelling in DURATIONS} | _POINTS
_COUNTS = NUMBER_WORDS.keys() - WEAK_NUMBER_WORDS | {"one"}
_MONEY_WORDS, _UNIT_WORDS = (
    WholeWords(*(word for word in words if word.isalpha() and word < "ÿ"))
    for words in (_MONEY, _MONEY | _PERIODS)
)
_WORD_OR_NUMBER = lazy(r"[^\W\d_]++|\d++")
_COUNT_REACH = len(["thirty", "(30)", "Business"])


def mentions_quantity(text: str, lead: str = "") -> bool:
    """Money, a percentage, or a period whose number is in the text or in the `lead` before it."""
    if not _SIGNS.isdisjoint(text):
        return True
    if not _UNIT_WORDS.starts_in(text):
        return False
    if _MONEY_WORDS.starts_in(text):
        return True
    words = _WORD_OR_NUMBER().findall((lead + text).lower())
    return any(
        word[0].isdigit() or word in _COUNTS
        for at, unit in enumerate(words)
        if unit in _PERIODS
        for word in words[max(at - _COUNT_REACH, 0) : at]
    )
