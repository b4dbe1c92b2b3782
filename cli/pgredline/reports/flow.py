"""Both versions as one document: the after side, with what left it put back where it stood."""

from __future__ import annotations

from bisect import bisect_left
from collections import deque
from collections.abc import Iterator
from itertools import pairwise
from math import inf
from typing import Literal, NamedTuple
from unicodedata import normalize

from pgredline.engine.model.structure import NOTE, Blocks
from pgredline.engine.text.normalize import skeleton
from pgredline.reports.marking import is_set_aside
from pgredline.reports.model import SECTION_SEPARATOR, Change, Report, Version
from pgredline.reports.typesetting import without_empty_cells

_LONGEST_HEADING = 200
_TITLE_COMPARED = 20


class Unchanged(NamedTuple):
    at: int
    end: int  # equal to `at` in a part of a passage
    text: str
    heading_level: int  # 0 for ordinary text


class Changed(NamedTuple):
    at: int  # an offset into the after side, for a removal too
    change: Change
    role: Literal["change", "origin"]  # a move stands twice: its origin is where it came from


Block = Unchanged | Changed


class Flow(NamedTuple):
    blocks: list[Block]
    notes: list[Block]  # footnotes and endnotes, if both versions have some
    margins: list[Change]  # changes to running heads and feet, which are not part of the text


class _Span(NamedTuple):
    start: int
    end: int
    change: Change


class _Stream(NamedTuple):
    """A version's main text, or its notes. Each keeps its order, wherever a note lands."""

    version: Version
    notes: Blocks
    is_notes: bool

    def parts(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """The passages of a span that are in this stream, cut to the span."""
        for first, last in pairwise([start, *self.version.typesetting.breaks(start, end), end]):
            if self.holds(first):
                yield first, last

    def holds(self, offset: int) -> bool:
        start, end = self.version.typesetting.passage_at(offset, self.version.characters)
        return bool(self.notes.overlapping(NOTE, start, end)) == self.is_notes


def flow(report: Report) -> Flow:
    """Of all the changes, also those that a filter leaves out."""
    margins = _margins(report)
    aside = {change.change_id for change in margins}
    olds, news = _spans([change for change in report.all_changes if change.change_id not in aside])
    sides = report.before, report.after
    has_notes = all(side.blocks.of(NOTE) for side in sides)

    def weave(*, is_notes: bool) -> list[Block]:
        before, after = (_Stream(s, s.blocks if has_notes else Blocks(), is_notes) for s in sides)
        leaving = _departures(before, [span for span in olds if before.holds(span.start)])
        weaver = _Weaver(after, deque(leaving))
        for span in news:
            if after.holds(span.start):
                weaver.unchanged_until(span.start)
                weaver.changed(span)
        weaver.finish()
        return weaver.blocks

    return Flow(weave(is_notes=False), weave(is_notes=True) if has_notes else [], margins)


def _spans(changes: list[Change]) -> tuple[list[_Span], list[_Span]]:
    sides: tuple[list[_Span], list[_Span]] = [], []
    for change in changes:
        ends = (change.before_start, change.before_end), (change.after_start, change.after_end)
        for spans, (start, end) in zip(sides, ends, strict=True):
            if start is not None and end is not None:
                spans.append(_Span(start, end, change))
    for spans in sides:
        spans.sort(key=lambda span: span[:2])
    return sides


def _margins(report: Report) -> list[Change]:
    """The changes that lie in an ignored span, and those of furniture within another change."""
    changes = report.all_changes
    found = {change.ordinal: change for change in changes if is_set_aside(report, change)}
    furniture = [change for change in changes if change.category == "furniture"]
    others = [c for c in changes if c.category != "furniture" and c.ordinal not in found]
    for own, taken in zip(_spans(furniture), _spans(others), strict=True):
        starts = [span.start for span in taken]
        for start, end, change in own:
            index = bisect_left(starts, end)
            if index and taken[index - 1].end > start:
                found[change.ordinal] = change
    return [found[ordinal] for ordinal in sorted(found)]


class _Departure(NamedTuple):
    """Text that left the before side, placed by what both sides still share."""

    anchors: int  # modified changes before it
    weight: int  # of the unchanged text since the last of those
    change: Change


def _weight(text: str) -> int:
    """Alike for both sides of unchanged text, however they are wrapped and typeset."""
    return len(normalize("NFD", skeleton(text)))


def _departures(stream: _Stream, spans: list[_Span]) -> Iterator[_Departure]:
    before, anchors, weight, position = stream.version, 0, 0, 0
    for start, end, change in spans:
        if change.kind == "modified":
            anchors, weight = anchors + 1, 0
        else:
            for first, last in stream.parts(position, start):
                weight += _weight(before.typesetting.mask(before.body[first:last], first))
            yield _Departure(anchors, weight, change)
        position = end


class _Weaver:
    """Walks the after side, and puts in each departure when its turn comes."""

    def __init__(self, stream: _Stream, leaving: deque[_Departure]) -> None:
        self.blocks: list[Block] = []
        self._stream, self._after, self._leaving = stream, stream.version, leaving
        self._anchors = self._weight = self._position = 0

    def changed(self, span: _Span) -> None:
        if span.change.kind == "modified":
            self._release(self._anchors, inf)
            self._anchors, self._weight = self._anchors + 1, 0
        else:
            self._release(self._anchors, self._weight, span.change.ordinal)
        self.blocks.append(Changed(span.start, span.change, "change"))
        self._position = span.end

    def unchanged_until(self, end: int) -> None:
        typesetting = self._after.typesetting
        for start, stop in self._stream.parts(self._position, end):
            self._position = start
            if text := typesetting.read(self._after.body[start:stop], start).strip():
                self._paragraph(text, stop)
        self._position = end

    def finish(self) -> None:
        self.unchanged_until(len(self._after.body))
        self._release(inf, inf)

    def _paragraph(self, text: str, end: int) -> None:
        self._release(self._anchors, self._weight)
        if self._leaving and self._leaving[0].anchors == self._anchors:
            weight = _weight(text)
            if self._leaving[0].weight < self._weight + weight:
                self._divided(text)
                return
            self._weight += weight
        self._add(text, end)

    def _divided(self, text: str) -> None:
        """The after side runs on where the before side had something in between."""
        start = 0
        for at, character in enumerate(text):
            weight = _weight(character)
            if weight and self._leaving and self._leaving[0][:2] <= (self._anchors, self._weight):
                self._add(text[start:at].strip(), self._position)
                self._release(self._anchors, self._weight)
                start = at
            self._weight += weight
        self._add(text[start:].strip(), self._position)

    def _add(self, text: str, end: int) -> None:
        level = heading_level(self._after, self._position, text)
        if self._after.is_title_row(self._position):
            text = without_empty_cells(text)
        self.blocks.append(Unchanged(self._position, end, text, level))

    def _release(self, anchors: float, weight: float, before_ordinal: float = inf) -> None:
        while self._leaving and self._leaving[0][:2] <= (anchors, weight):
            change = self._leaving[0].change
            if change.kind == "removed" and change.ordinal > before_ordinal:
                return
            self._leaving.popleft()
            role: Literal["change", "origin"] = "origin" if change.kind == "moved" else "change"
            self.blocks.append(Changed(self._position, change, role))


def heading_level(version: Version, start: int, text: str) -> int:
    if start not in version.sections or len(text) > _LONGEST_HEADING:
        return 0
    path = version.sections[start].split(SECTION_SEPARATOR)
    return len(path) if skeleton(path[-1])[:_TITLE_COMPARED] in skeleton(text) else 0
