"""What one side of a gap holds: the ends of two paragraphs, and whole blocks between them."""

from __future__ import annotations

from typing import NamedTuple

from lxml.etree import _Element

from pgredline.readers.word.anchors import Extent
from pgredline.reports.tracked.elements import CELL, NOTES, PARAGRAPH, ROW, TABLE
from pgredline.reports.tracked.sides import Side, Stream


class Shape(NamedTuple):
    left: Extent | None  # The paragraph that runs into the gap,
    right: Extent | None  # and the one that runs out of it. They may be the same.
    head: tuple[int, int]  # The part of `left` in the gap; all the gap, if it has no break.
    tail: tuple[int, int]
    blocks: list[_Element]  # whole paragraphs, rows, tables and notes
    cells: list[_Element]  # whole cells of rows that stay, and notes that keep only their mark

    @property
    def is_broken(self) -> bool:
        return self.left is None or self.left is not self.right


def shape_of(stream: Stream, start: int, end: int) -> Shape:
    left, right = stream.holding(start - 1), stream.holding(end)
    if left and left is right:
        return Shape(left, right, (start, end), (end, end), [], [])
    inside = {paragraph.element: paragraph for paragraph in stream.inside(start, end)}
    verdicts: dict[_Element, bool] = {}

    def is_inside(container: _Element) -> bool:
        if container not in verdicts:
            known = filter(stream.side.extents.__contains__, container.iter(PARAGRAPH))
            verdicts[container] = all(map(inside.__contains__, known))
        return verdicts[container]

    wholes: dict[_Element, bool] = {}  # Whether each has any text.
    for element, paragraph in inside.items():
        whole = element
        for container in element.iterancestors(PARAGRAPH, CELL, ROW, TABLE, *NOTES):
            if not is_inside(container):
                break
            whole = container
        wholes[whole] = wholes.get(whole, False) or paragraph.start < paragraph.end
    cells = [whole for whole in wholes if whole.tag == CELL or _keeps_its_mark(stream.side, whole)]
    for cell in cells:
        del wholes[cell]
    return Shape(
        *(left, right),
        (start, left.end) if left else (start, start),
        (right.start, end) if right else (end, end),
        [whole for whole, has_text in wholes.items() if has_text],
        cells,
    )


def _keeps_its_mark(side: Side, note: _Element) -> bool:
    if note.tag not in NOTES:
        return False
    start = next(side.extents[p].start for p in note.iter(PARAGRAPH) if p in side.extents)
    is_labelled = bool(side.text[side.text.rfind("\n", 0, start) + 1 : start].strip())
    return is_labelled and not side.marked_in(start - 2, start - 1)
