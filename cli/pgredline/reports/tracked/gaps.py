"""Walks the unchanged text of two streams in step, and finds the places where they part.

The stored changes say which words differ. A gap adds the blanks and paragraph breaks around them,
which a Word file must track as well if rejecting is to give back the earlier text.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import compress, count

from pgredline.engine.align.runs import between
from pgredline.engine.align.sequences import PASSAGES, match
from pgredline.engine.model.regions import Region
from pgredline.engine.text.normalize import (
    DASHES,
    DOUBLE_QUOTES,
    SINGLE_QUOTES,
    SOFT_HYPHEN,
    ZERO_WIDTH,
)
from pgredline.engine.work import Work
from pgredline.reports.tracked.sides import Stream, blanked

# What typesetting alone can alter cannot be counted on to keep the two sides in step.
_UNSURE = re.compile(
    f"[^\\S ]|[-'\"{DASHES}{SINGLE_QUOTES}{DOUBLE_QUOTES}{SOFT_HYPHEN}{ZERO_WIDTH}]"
)


class _Kept:
    """The unchanged characters of a stream."""

    def __init__(self, stream: Stream, skips_generated_marks: bool) -> None:
        side = stream.side
        spans = [span[:2] for span in side.marked]
        skipped = side.generated_marks if skips_generated_marks else ()
        text = _UNSURE.sub(" ", blanked(stream.text, [*spans, *skipped]))
        self.characters = text.replace(" ", "")
        self.offsets = list(compress(count(), map(" ".__ne__, text)))
        self._size = len(text)
        self.marks = {self.count(start) for start, end in spans if stream.text[start:end].strip()}
        self.breaks = {self.count(paragraph.end) for paragraph in stream.paragraphs}

    def count(self, offset: int) -> int:
        return bisect_left(self.offsets, offset)

    def span(self, first: int, last: int) -> tuple[int, int]:
        """From the character before the first to the one after the last, exclusive."""
        start = self.offsets[first - 1] + 1 if first else 0
        return start, self.offsets[last] if last < len(self.offsets) else self._size


class Gaps:
    """Automatic numbers are left out of two Word files, since Word works them out anew."""

    def __init__(self, before: Stream, after: Stream, *, are_word_files: bool) -> None:
        self._old, self._new = _Kept(before, are_word_files), _Kept(after, are_word_files)
        self._are_word_files = are_word_files
        a, b = self._old.characters, self._new.characters
        # The two differ only in furniture, and where a number is typed on one side alone.
        self._runs = match(a, b, PASSAGES, Work())
        self._unmatched = list(between(self._runs, Region(0, len(a), 0, len(b))))

    def __iter__(self) -> Iterator[Region]:
        old, new = self._old, self._new
        a_places, b_places = (
            sorted(side.marks | side.breaks if self._are_word_files else side.marks)
            for side in (old, new)
        )
        found = set(self._unmatched)
        taken = {end for gap in found for end in (gap[::2], gap[1::2])}
        for i, j, length in self._runs or [(0, 0, 0)]:
            steps = {
                place - first
                for places, first in ((a_places, i), (b_places, j))
                for place in places[
                    bisect_left(places, first) : bisect_right(places, first + length)
                ]
            }
            found.update(
                Region(x, x, y, y)
                for x, y in ((i + step, j + step) for step in steps)
                if (x, y) not in taken
                and (x in old.marks or y in new.marks or (x in old.breaks) != (y in new.breaks))
            )
        for gap in sorted(found):
            yield Region(
                *old.span(gap.old_start, gap.old_end), *new.span(gap.new_start, gap.new_end)
            )

    def counterpart(self, offset: int) -> tuple[int, int]:
        """The span of the after text between the same two unchanged characters."""
        x = self._old.count(offset)
        index = bisect_left(self._runs, (x,)) - 1
        i, j, length = self._runs[index] if index >= 0 else (0, 0, 0)
        y = j + min(x - i, length)
        return self._new.span(y, y)
