"""Cuts two rows into cells, so that a value never matches its like in another column."""

from __future__ import annotations

import re
from itertools import compress, count, pairwise
from operator import ne

LONGEST_SPACED_ROW = 2_000

_SEPARATOR = re.compile(r"(\|)")
_COLUMN_GAP = re.compile(r"(   +)")
_LETTERS = re.compile(r"[^\W\d_]{3}")


def matching_cells(before: str, after: str) -> tuple[list[str], list[str]] | None:
    """Cells and what is between them, if the two texts have the same columns."""
    if "|" in before and "\n" not in before and before.count("|") == after.count("|"):
        return _SEPARATOR.split(before), _SEPARATOR.split(after)
    if len(before) > LONGEST_SPACED_ROW or not before[-1:].isdigit() or "   " not in before:
        return None
    olds, news = _COLUMN_GAP.split(before), _COLUMN_GAP.split(after)
    if len(olds) != len(news):
        return None
    changed = compress(count(0, 2), map(ne, olds[::2], news[::2]))
    # Blanks are only layout, so text must not have slipped from one cell into the next.
    for left, right in pairwise(changed):
        if _may_have_slipped(olds[left], news[right]) or _may_have_slipped(news[left], olds[right]):
            return None
    return olds, news


def _may_have_slipped(left: str, right: str) -> bool:
    if not set(left.split()).isdisjoint(right.split()):
        return True
    return bool(_LETTERS.search(left) and _LETTERS.search(right))
