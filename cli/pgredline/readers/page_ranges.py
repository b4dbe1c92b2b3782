"""Lists of pages, as a user types them and as messages give them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import groupby

from pgredline.errors import UserError

_RANGE = re.compile(r"\s*([1-9][0-9]{0,8})\s*(?:([-–])\s*([1-9][0-9]{0,8})?\s*)?")
_NO_END = 10**9
_MOST_LISTED = 10


def parse_pages(text: str) -> list[range]:
    ranges = []
    for part in text.split(","):
        if found := _RANGE.fullmatch(part):
            last = found[3] or (_NO_END if found[2] else found[1])
            ranges.append(range(int(found[1]), int(last) + 1))
        if not found or not ranges[-1]:
            raise UserError(f"{text!r} is not a range of pages.", "Write it like 1-5,9 or 12-.")
    return ranges


def listed(numbers: Iterable[int]) -> str:
    """Ascending numbers as ranges, cut short if there are many."""
    parts = []
    for _, group in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in group)
        parts.append(f"{first}-{rest[-1]}" if rest else str(first))
    return ", ".join(parts[:_MOST_LISTED]) + (", …" if len(parts) > _MOST_LISTED else "")
