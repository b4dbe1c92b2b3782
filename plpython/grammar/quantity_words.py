"""Quick tests of whether some words speak of money or of a period, without reading its value."""

from ..text.raw import lazy
from ..text.tokens import bare_words
from .vocabulary import (
    CURRENCIES,
    CURRENCY_SIGNS,
    DURATIONS,
    NUMBER_WORDS,
    PERCENTAGES,
    WEAK_NUMBER_WORDS,
)

_SIGNS = frozenset(CURRENCY_SIGNS + "%％")
_POINTS = {"point", "points"}  # Like a period's unit, these measure only after a number.
_MONEY = {spelling.split()[-1] for spelling in (*CURRENCIES, *PERCENTAGES)} - _POINTS
_PERIODS = {spelling.split()[-1] for spelling in DURATIONS} | _POINTS
_COUNTS = NUMBER_WORDS.keys() - WEAK_NUMBER_WORDS | {"one"}
_WORD = lazy(r"[^\W\d_]++")
_COUNT_REACH = len(["thirty", "(30)", "Business"])


def mentions_quantity(text: str, lead: str = "") -> bool:
    """Money, a percentage, or a period whose number is in the text or in the `lead` before it."""
    own = set(_WORD().findall(text.lower()))
    if not (_SIGNS.isdisjoint(text) and _MONEY.isdisjoint(own)):
        return True
    words = [] if _PERIODS.isdisjoint(own) else bare_words(lead + text)
    return any(
        word[0].isdigit() or word in _COUNTS
        for at, unit in enumerate(words)
        if unit in _PERIODS
        for word in words[max(at - _COUNT_REACH, 0) : at]
    )
