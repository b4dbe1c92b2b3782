"""Aligns two versions by their value ids alone, and finds the gaps that need their text."""

from __future__ import annotations

from ..align.runs import between
from ..align.sequences import PASSAGES, match
from ..model.regions import Region
from ..work import Work
from .side import Side

# A shorter run of repeated passages, such as "Reserved.", may have matched the wrong repeat.
WEAK_RUN = 300


def find_gaps(before: Side, after: Side, work: Work) -> list[Region]:
    """In the main text."""
    olds, news = before.values[: len(before.main)], after.values[: len(after.main)]
    runs = match(olds, news, PASSAGES, work)
    gaps: list[Region] = []
    for gap in between(runs, Region(0, len(olds), 0, len(news))):
        work.spend(2)
        while gaps and _is_misplaced(before, after, gaps[-1], gap):
            gap = gaps.pop().through(gap)
        gaps.append(gap)
    return gaps


def _is_misplaced(before: Side, after: Side, left: Region, right: Region) -> bool:
    """Whether the run between two gaps parts much text on one side from much on the other."""
    size = before.size(left.old_end, right.old_start)
    if size > WEAK_RUN:
        return False
    surplus = [
        before.size(gap.old_start, gap.old_end) - after.size(gap.new_start, gap.new_end)
        for gap in (left, right)
    ]
    if min(surplus) > -2 * size or max(surplus) < 2 * size:
        return False
    return not any(
        before.is_unique(i) and after.is_unique(j)
        for i, j in zip(
            range(left.old_end, right.old_start), range(left.new_end, right.new_start), strict=True
        )
    )
