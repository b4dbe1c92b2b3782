"""One version as paragraphs of a Word file, with the spans that its changes mark."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from lxml.etree import _Element

from pgredline.engine.model.structure import MARK
from pgredline.readers.word.anchors import Anchored, Extent, Stretch
from pgredline.reports.model import Change, Version
from pgredline.reports.tracked.elements import new, text_run
from pgredline.reports.tracked.runs import Runs
from pgredline.reports.typesetting import printable

_LONGEST_MARK = 100
_START, _END = attrgetter("start"), attrgetter("end")


class Marked(NamedTuple):
    start: int
    end: int
    change: Change
    is_edit: bool  # Otherwise it is a whole passage that came, went or moved.


class Side:
    def __init__(
        self,
        text: str,
        stretches: Sequence[Stretch],
        paragraphs: Iterable[Extent],
        generated_marks: Iterable[tuple[int, int]] = (),
    ) -> None:
        self.text, self.runs = text, Runs(stretches)
        self.generated_marks = sorted(generated_marks)  # automatic numbers, bullets and note marks
        self.extents: dict[_Element, Extent] = {}
        self._paragraphs = sorted(paragraphs, key=_START)
        self._roots = [p.element.getroottree().getroot() for p in self._paragraphs]
        self.roots: dict[_Element, str] = {}  # Each with the name of its part.
        for paragraph, root in zip(self._paragraphs, self._roots, strict=True):
            self.extents.setdefault(paragraph.element, paragraph)
            self.roots[root] = paragraph.part
        self.marked: list[Marked] = []
        self._reach: list[int] = []  # The furthest end so far: the edits of a move lie within it.

    @classmethod
    def of_word_file(cls, anchored: Anchored) -> Side:
        side = cls(anchored.extract.text, anchored.stretches, anchored.paragraphs)
        marks = (block[:2] for block in anchored.extract.structure.blocks if block.kind == MARK)
        side.generated_marks = sorted(span for span in marks if not side.runs.stretches(*span))
        return side

    @classmethod
    def of_text(cls, version: Version) -> Side:
        """A version of another format has a plain paragraph for each passage."""
        text = version.typesetting.mask(version.body, 0)
        starts = [0, *version.typesetting.breaks(0, len(text)), len(text)]
        body, stretches, paragraphs = new("document"), [], []
        for first, last in pairwise(starts):
            passage = re.sub(r"\s", " ", text[first:last])
            words = list(re.finditer(r"\S+ ?", passage.rstrip()))
            if words:
                run = text_run(printable("".join(word[0] for word in words)))
                body.append(paragraph := new("p", run))
                offset = 0
                for word in words:
                    span = first + word.start(), first + word.end()
                    stretches.append(Stretch(*span, "", run[0], offset))
                    offset += len(word[0])
                paragraphs.append(Extent(first + words[0].start(), span[1], "", paragraph))
        return cls(text, stretches, paragraphs)

    def mark(self, marked: Iterable[Marked]) -> None:
        self.marked = sorted((span for span in marked if span.start < span.end), key=_START)
        for span in self.marked:
            self._reach.append(max([span.end, *self._reach[-1:]]))

    def marked_in(self, start: int, end: int) -> list[Marked]:
        first, last = bisect_right(self._reach, start), bisect_left(self.marked, end, key=_START)
        return [span for span in self.marked[first:last] if span.end > start]

    def root_at(self, offset: int) -> _Element | None:
        index = bisect_right(self._paragraphs, offset, key=_END)
        return self._roots[index] if index < len(self._roots) else None

    def stream(self, roots: Container[_Element | None]) -> Stream:
        """A header that several sections show is in it once."""
        own, others, position = [], [], 0
        for paragraph, root in zip(self._paragraphs, self._roots, strict=True):
            if root in roots and self.extents[paragraph.element] is paragraph:
                own.append(paragraph)
            else:  # What is generated before a paragraph, such as its number, goes with it.
                others.append((position, paragraph.end))
            position = paragraph.end
        return Stream(self, own, blanked(self.text, others) if own else "")


class Stream(NamedTuple):
    """Some of a side's paragraphs. The text of all the others is blanked."""

    side: Side
    paragraphs: list[Extent]
    text: str

    def holding(self, offset: int) -> Extent | None:
        """The paragraph that has the character at an offset."""
        index = bisect_right(self.paragraphs, offset, key=_END)
        found = self.paragraphs[index] if index < len(self.paragraphs) else None
        return found if found and found.start <= offset else None

    def inside(self, start: int, end: int) -> list[Extent]:
        first = bisect_left(self.paragraphs, start, key=_START)
        return self.paragraphs[first : bisect_right(self.paragraphs, end, key=_END)]

    def has_unwritten_text(self, start: int, end: int) -> bool:
        """Whether a span has words that are in no paragraph, as those of a diagram are."""
        side = self.side
        first = bisect_right(self.paragraphs, start, key=_END)
        paragraphs = self.paragraphs[first : bisect_left(self.paragraphs, end, key=_START)]
        marks = side.generated_marks[
            bisect_left(side.generated_marks, (start - _LONGEST_MARK,)) : bisect_left(
                side.generated_marks, (end,)
            )
        ]
        spans = [(a - start, b - start) for a, b in (*(p[:2] for p in paragraphs), *marks)]
        return any(map(str.isalnum, blanked(self.text[start:end], spans)))

    def nearest(self, offset: int) -> Extent | None:
        index = bisect_left(self.paragraphs, offset, key=_END)
        return min(
            self.paragraphs[max(index - 1, 0) : index + 1],
            key=lambda paragraph: max(paragraph.start - offset, offset - paragraph.end),
            default=None,
        )


def blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    parts: list[str] = []
    position = 0
    for start, end in sorted(spans):
        start, end = max(start, position), min(end, len(text))
        if start < end:
            parts += text[position:start], " " * (end - start)
            position = end
    return "".join([*parts, text[position:]])
