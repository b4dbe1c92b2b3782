"""Small tools for looking at raw text."""

import re
from collections.abc import Callable
from functools import cache

# The widest gap inside a phrase. Page furniture is blanked with spaces, so it can be several lines.
LONGEST_GAP = 240
# Text without spaces is read from this far before an edit.
LONGEST_WORD = 48

DASHES = "-‐‑‒–—−"
DIGITS = frozenset("0123456789０１２３４５６７８９")


def lazy(pattern: str) -> Callable[[], re.Pattern[str]]:
    """Compiles on first use: every new backend imports this package, and few need all of it."""
    return cache(lambda: re.compile(pattern))


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def collapse(text: str) -> str:
    return " ".join(text.split())


def lowered(text: str) -> str:
    """In lower case, with the same offsets."""
    return text.replace("İ", "I").lower()  # The one letter whose lower case is longer.


def look_back(text: str, position: int, reach: int) -> str:
    return text[position - reach if position > reach else 0 : position]


def is_cjk(character: str) -> bool:
    return "\u3040" <= character <= "\u9fff"
