"""Finds a margin's numbers that an extractor has strewn between the lines of a page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import compress, count

from ...work import Work
from ..pages import Page
from .margin_counts import Count, Margin

# A page has about as many printed lines as its numbers stand for, with its notes and furniture.
MOST_LINES_PER_NUMBERED = 2
MOST_UNNUMBERED = 12


_Lone = list[tuple[int, str]]  # the lines that hold only a number, with their indexes


def lone_numbers(page: Page, ordinal: int, work: Work) -> _Lone:
    """Without the page's own number at its foot."""
    work.spend(1 + len(page.lines) // 10)
    indexes = compress(count(), map(str.isdecimal, map(str.strip, page.lines)))
    lone = [(index, page.lines[index].strip()) for index in work.each(indexes)]
    is_last = bool(lone) and not "".join(page.lines[lone[-1][0] + 1 :]).strip()
    return lone[:-1] if is_last and lone[-1][1] == str(ordinal) else lone


def loose_counts(
    pages: Sequence[Page], lone: Sequence[_Lone], step: int, work: Work
) -> Iterator[tuple[Page, Count]]:
    """On each page, the lone numbers that count from its top or on from the page before."""
    following = step
    for page, numbers in zip(pages, lone, strict=True):
        work.spend(2 + len(page.lines))
        counts = [_count(numbers, first, step) for first in (following, step)]
        found = max(counts, key=lambda each: len(each.lines))
        printed = sum(not line.isspace() for line in page.lines) - len(numbers)
        numbered = step * len(found.lines)
        if found.lines and numbered // 2 <= printed:
            following = found.next
            if printed <= MOST_LINES_PER_NUMBERED * numbered + MOST_UNNUMBERED:
                yield page, found


def _count(numbers: _Lone, first: int, step: int) -> Count:
    """Every fifth number stands so far from the next that an extractor may give it late."""
    found = Count(Margin(is_left=True, step=step), first, [])
    for index, number in numbers if step == 1 else sorted(numbers, key=lambda n: n[1].zfill(9)):
        if number == str(found.next):
            found.lines.append(index)
    return found
