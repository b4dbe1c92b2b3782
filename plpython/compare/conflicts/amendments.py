"""A pair's changes as amendments to its before text, which two pairs can have in common."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...model.changes import Change
from ...model.versions import Version
from ...text.unwrap import words
from ...work import Work
from ..counterparts import Body, Counterparts
from .row_names import RowNames


class Amendment(NamedTuple):
    start: int  # It replaces this span of the base.
    end: int
    text: str
    kind: str  # edited, added, removed or moved
    category: str
    ordinal: int  # of its change
    destination: int | None = None  # Where in the base a move goes.
    depth: int = 0  # of the heading that arriving text opens with, if it does
    row: str | None = None  # the name of the table's row that arriving text opens with
    section: str | None = None  # of arriving text, in its own version


def amendments(
    base: Version, amended: Version, changes: Sequence[Change], work: Work
) -> Iterator[Amendment]:
    places, body = _Places(Counterparts(base.cut, amended.cut, changes, work)), Body(amended)
    rows = RowNames(body)
    for ordinal, change in enumerate(work.each(changes, 10), 1):
        start, end, category = change.before_start or 0, change.before_end or 0, change.category
        arrival = places.in_base(change.after_start or 0)

        def inserted(first: int, last: int, verbatim: str, category: str = category) -> str:
            return words(verbatim if category == "furniture" else body.text(first, last))

        if change.kind == "removed":
            yield Amendment(start, end, "", "removed", category, ordinal)
        elif change.kind != "modified":
            first = change.after_start or 0
            text = inserted(first, change.after_end or 0, change.after_text or "")
            depth = amended.cut.outline.depth(amended.cut.section_headed_at(first))
            opening = depth, rows.at(first), change.section
            if change.kind == "added":
                yield Amendment(arrival, arrival, text, "added", category, ordinal, None, *opening)
            else:
                yield Amendment(start, end, text, "moved", category, ordinal, arrival, *opening)
        for edit in change.edits if change.kind == "modified" else ():
            text = inserted(edit.after_start, edit.after_end, edit.inserted)
            yield Amendment(
                edit.before_start, edit.before_end, text, "edited", edit.category, ordinal
            )


class _Places:
    """New text stands after the base's counterpart of whatever stayed in place before it."""

    def __init__(self, counterparts: Counterparts) -> None:
        regions = [*map(counterparts.region, counterparts.runs), *counterparts.recut]
        ends = [(region.new_start, region.old_end) for region in regions]
        ends += [
            (region.new_start, counterparts.end_of_old_passage(region.old_end))
            for region, change in counterparts.changed
            if change.kind == "modified" and change.category != "furniture"
        ]
        self._ends = sorted(ends)

    def in_base(self, offset: int) -> int:
        index = bisect_right(self._ends, (offset,)) - 1
        return self._ends[index][1] if index >= 0 else 0
