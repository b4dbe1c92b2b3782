"""Where two paired rows differ: in a cell, in a column that one lacks, or between the cells."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...model.changes import FigureChange
from ...model.regions import Region
from .table import Row


class CellEdit(NamedTuple):
    """Its offsets are into the two rows. It has no column if it only parts cells."""

    old_start: int
    old_end: int
    new_start: int
    new_end: int
    category: str  # Empty until the classifier has seen it.
    old_column: int | None
    new_column: int | None
    figures: Sequence[FigureChange] = ()

    @property
    def span(self) -> Region:
        return Region(*self[:4])


def cell_span(row: Row, column: int) -> tuple[int, int]:
    start, cell = row.starts[column], row.cells[column]
    if not cell and start and row.text.startswith("  ", start):
        start += 1  # Between the blanks around an empty cell.
    return start, start + len(cell)


def has_slipped(old: Row, new: Row) -> bool:
    """Whether a word went into the next cell, which between blanks is no change."""
    olds, news = (["".join(cell.split()) for cell in row.cells if cell] for row in (old, new))
    if olds != news and "".join(olds) == "".join(news):
        return True
    for left, right in pairwise(zip(old.cells, new.cells, strict=False)):
        if left[0] != left[1] and right[0] != right[1]:
            for longer, shorter, neighbour in ((*left, right[1]), (*left[::-1], right[0])):
                lost = longer.split()[len(shorter.split()) :]
                if shorter and lost and neighbour.split()[: len(lost)] == lost:
                    return True
    return False


def marks_between(old: Row, new: Row, kept: Sequence[tuple[int, int]]) -> Iterator[CellEdit]:
    """Everything that differs outside the pairs of columns that are kept in their order."""
    a = b = -1
    for a_next, b_next in [*kept, (len(old.cells), len(new.cells))]:
        if a >= 0 and (a + 1, b + 1) == (a_next, b_next) and _is_parted_alike(old, new, a, b):
            a, b = a_next, b_next
            continue
        old_spans, old_rest = _pieces(old, a, a_next)
        new_spans, new_rest = _pieces(new, b, b_next)
        # What is removed comes before what is inserted.
        new_place = new_spans[0][0] if new_spans else new_rest[a < 0]
        old_place = old_spans[-1][1] if old_spans else old_rest[a < 0]
        for column, span in enumerate(old_spans, a + 1):
            if old.text[slice(*span)].strip():
                yield CellEdit(*_trimmed(old, *span), new_place, new_place, "layout", column, None)
        for column, span in enumerate(new_spans, b + 1):
            if new.text[slice(*span)].strip():
                yield CellEdit(old_place, old_place, *_trimmed(new, *span), "layout", None, column)
        if old.text[slice(*old_rest)].split() != new.text[slice(*new_rest)].split():
            yield CellEdit(
                *_trimmed(old, *old_rest), *_trimmed(new, *new_rest), "layout", None, None
            )
        a, b = a_next, b_next


def _is_parted_alike(old: Row, new: Row, a: int, b: int) -> bool:
    """Whether the same text follows two cells, up to the next."""
    if a + 1 == len(old.cells) or b + 1 == len(new.cells):
        return False
    was = old.text[old.starts[a] + len(old.cells[a]) : old.starts[a + 1]]
    return was.strip() == new.text[new.starts[b] + len(new.cells[b]) : new.starts[b + 1]].strip()


def _pieces(row: Row, left: int, right: int) -> tuple[list[tuple[int, int]], tuple[int, int]]:
    """Each cell between two columns, with one separator, and the separator that is left.

    A cell takes the separator before it, but at the start of the row the one after it.
    """

    def start(column: int) -> int:
        return cell_span(row, column)[0] if column < len(row.cells) else len(row.text)

    def end(column: int) -> int:
        return cell_span(row, column)[1]

    between = range(left + 1, right)
    if left < 0:
        return [(start(column), start(column + 1)) for column in between], (0, start(0))
    return [(end(column - 1), end(column)) for column in between], (end(right - 1), start(right))


def _trimmed(row: Row, start: int, end: int) -> tuple[int, int]:
    text = row.text[start:end]
    if not text.strip():
        return start, start
    return end - len(text.lstrip()), start + len(text.rstrip())
