"""Finds the runs that give a span of the text, cutting them where the span ends."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from copy import deepcopy
from operator import attrgetter

from lxml.etree import Element, _Element

from pgredline.readers.word.anchors import Stretch
from pgredline.readers.word.tags import TRACKED, W
from pgredline.reports.tracked.elements import RUN, TEXT, parent_of, set_text

_START, _END = attrgetter("start"), attrgetter("end")


class Runs:
    def __init__(self, stretches: Sequence[Stretch]) -> None:
        self._stretches = [stretch for stretch in stretches if stretch.element is not None]
        # For each w:t that was cut, where its pieces start within it, and the pieces.
        self._pieces: dict[_Element, tuple[list[int], list[_Element]]] = {}
        self.ends = {stretch.element: stretch.end for stretch in reversed(self._stretches)}

    def stretches(self, start: int, end: int) -> Sequence[Stretch]:
        first = bisect_right(self._stretches, start, key=_END)
        return self._stretches[first : bisect_left(self._stretches, end, key=_START)]

    def within(self, start: int, end: int) -> list[_Element]:
        """In order. Each holds nothing but its part of the span."""
        found = self.stretches(start, end) if start < end else ()
        return [alone(piece) for stretch in found for piece in self._cut(stretch, start, end)]

    def _cut(self, stretch: Stretch, start: int, end: int) -> Iterator[_Element]:
        element = stretch.element
        if element is None or parent_of(element).tag != RUN:
            return
        if element.tag != TEXT and element not in self._pieces:
            yield element
            return
        offsets, pieces = self._pieces.setdefault(element, ([0], [element]))
        shift = stretch.offset - stretch.start
        first, last = max(start, stretch.start) + shift, min(end, stretch.end) + shift
        for cut in (first, last):
            index = bisect_right(offsets, cut) - 1
            text, at = pieces[index].text or "", cut - offsets[index]
            if 0 < at < len(text):
                rest = Element(pieces[index].tag)
                set_text(pieces[index], text[:at])
                set_text(rest, text[at:])
                pieces[index].addnext(rest)
                offsets.insert(index + 1, cut)
                pieces.insert(index + 1, rest)
        yield from pieces[bisect_left(offsets, first) : bisect_left(offsets, last)]


def alone(content: _Element) -> _Element:
    """Its run, from which the other contents have moved to runs of the same formatting."""
    run = parent_of(content)
    properties = [element for element in run[:1] if element.tag == f"{W}rPr"]
    at = run.index(content)
    for others, add in ((run[at + 1 :], run.addnext), (run[len(properties) : at], run.addprevious)):
        if others:
            sibling = Element(RUN)
            sibling.extend([*map(deepcopy, properties), *others])
            add(sibling)
    return run


def outermost(run: _Element) -> _Element:
    """The run, or the revision around it."""
    parent = parent_of(run)
    return parent if parent.tag in TRACKED else run
