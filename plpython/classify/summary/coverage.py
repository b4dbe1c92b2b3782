"""How much of a section's text the other version has too."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from ...model.changes import RELATED, Change
from ...model.versions import Cut
from ...work import Work


class Shares(NamedTuple):
    """Of a section's characters, after its title."""

    size: int
    unchanged: int
    modified: int
    moved: int
    opening: int  # It opens with so many that came or went whole.


class Coverage:
    """Of one version's sections."""

    def __init__(self, changes: Sequence[Change], cut: Cut, is_after: bool, work: Work) -> None:
        self._changes, self._cut, self._is_after, self._work = changes, cut, is_after, work

    def of(self, section: int) -> Shares:
        outline, starts = self._cut.outline, self._cut.starts
        start = outline.starts[section] + len(outline.titles[section])
        end = (outline.starts[section + 1 : section + 2] or starts[-1:])[0]
        first = max(bisect_left(self._spans, (start,)) - 1, 0)
        covered, opening, paired = 0, 0, {"modified": 0, "moved": 0}
        for low, high, index in self._work.each(
            self._spans[first : bisect_left(self._spans, (end,))], 3
        ):
            change, size = self._changes[index], max(min(high, end) - max(low, start), 0)
            covered += size
            if change.kind not in paired and low <= start + opening:
                opening += size
            if size and (change.confidence or 0) >= RELATED:
                # A change of several sections can hold a whole new one in an edit.
                is_wider = low < outline.starts[section] or high > end
                paired[change.kind] += size - (self._edited(change, start, end) if is_wider else 0)
        size = max(end - start, 0)
        return Shares(size, max(size - covered, 0), paired["modified"], paired["moved"], opening)

    def _edited(self, change: Change, start: int, end: int) -> int:
        spans = (
            (e.after_start, e.after_end) if self._is_after else (e.before_start, e.before_end)
            for e in self._work.each(change.edits)
        )
        return sum(max(min(high, end) - max(low, start), 0) for low, high in spans)

    @cached_property
    def _spans(self) -> list[tuple[int, int, int]]:
        """The passages of each change, with their separators, and its index."""
        starts, spans = self._cut.starts, []
        for index, c in enumerate(self._work.each(self._changes, 2)):
            low, high = (
                (c.after_start, c.after_end) if self._is_after else (c.before_start, c.before_end)
            )
            if low is not None and high is not None and c.category != "furniture":
                first = starts[bisect_left(starts, low + 1) - 1]
                spans.append((first, starts[bisect_left(starts, high)], index))
        return sorted(spans)
