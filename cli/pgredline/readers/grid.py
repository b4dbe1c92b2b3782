"""Tables whose cells span columns and rows, reduced to the columns that a reader sees."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pgredline.readers.blocks import Block, Row, Table, flattened, is_aside
from pgredline.readers.runs import MERGED, Run, plain, point

WIDEST_SPAN = 1000  # the limit in HTML
_MOST_COVERED_PER_CELL = 20  # places that spans of rows take up, each of which costs a cell
_PREFIX = re.compile(r"\(?(?:[A-Z]{0,2}[$€£¥])?\(?")
_SUFFIX = re.compile(r"[)%]{1,3}")
_FIGURE = re.compile(r"[($€£¥+−–—-]*\s*(?:[\d.,]+[\s)%]*)?")
# An empty cell and one that shows its neighbour's value have the same text.
MERGED_DOWN = point(MERGED, "with the cell above")
MERGED_ACROSS = point(MERGED, "with the next cell")


class Cell(NamedTuple):
    content: Sequence[Block] = ()
    columns: int = 1
    rows: int = 1
    column: int | None = None  # where the format names it


class GridRow(NamedTuple):
    cells: list[Cell]
    is_header: bool = False


@dataclass(slots=True)
class _Placed:
    text: str
    runs: list[Run]
    start: int
    end: int


def to_table(
    rows: Sequence[GridRow], label: str = "", *, keep_empty_columns: bool = False
) -> list[Block]:
    """The table and the notes in it. Spacer columns go, and "$", "(" and "%" join their figure."""
    notes: list[Block] = []
    placed = _place(rows, notes)
    if not keep_empty_columns:
        placed = [_join_figures(row) for row in placed]
    # The fewest grid positions such that every cell covers one: these are the real columns.
    extents = {(c.end, c.start) for row in placed for c in row if c.text or keep_empty_columns}
    columns: list[int] = []
    for end, start in sorted(extents):
        if not columns or columns[-1] < start:
            columns.append(end - 1)
    reduced = [_row(cells, columns, row.is_header) for cells, row in zip(placed, rows, strict=True)]
    return [Table(reduced, label), *notes]


def _row(cells: list[_Placed], columns: list[int], is_header: bool) -> Row:
    texts: list[str] = []
    runs: list[list[Run]] = []
    spans: list[int] = []
    for cell in cells:
        first, end = bisect_left(columns, cell.start), bisect_left(columns, cell.end)
        while len(texts) <= first:
            texts.append("")
            runs.append([])
            spans.append(1)
        if cell.text and texts[first]:  # Overlapping cells, which no format allows, both stay.
            cell.text, cell.runs = f" {cell.text}", [Run(" ", None), *cell.runs]
        texts[first] += cell.text
        runs[first] += cell.runs
        if cell.text and (covered := end - len(texts)) > 0:
            runs[first].append(MERGED_ACROSS)
            spans[first] += covered
            texts += [""] * covered
            runs += [[] for _ in range(covered)]
            spans += [0] * covered
    return Row(texts, runs, is_header, spans)


def _place(rows: Sequence[GridRow], notes: list[Block]) -> list[list[_Placed]]:
    placed = []
    from_above: dict[int, tuple[_Placed, int]] = {}  # start: (cell, first row that is free again)
    room = _MOST_COVERED_PER_CELL * (sum(len(row.cells) for row in rows) + WIDEST_SPAN)
    for number, row in enumerate(rows):
        if (room := room - len(from_above)) < 0:
            raise OverflowError("a table's cells span far more places than it has cells")
        from_above = {start: held for start, held in from_above.items() if held[1] > number}
        covered = [
            _Placed("", [MERGED_DOWN], above.start, above.end)
            for above, _ in from_above.values()
            if above.text
        ]
        position, cells = 0, []
        for cell in row.cells:
            position = position if cell.column is None else cell.column
            while position in from_above:
                position = from_above[position][0].end
            notes += filter(is_aside, cell.content)
            runs = flattened(block for block in cell.content if not is_aside(block))
            end = position + min(max(cell.columns, 1), WIDEST_SPAN)
            cells.append(_Placed(plain(runs), runs, position, end))
            if cell.rows > 1:
                from_above[position] = cells[-1], number + cell.rows
            position = end
        placed.append(sorted(cells + covered, key=lambda cell: cell.start))
    return placed


def _join_figures(row: list[_Placed]) -> list[_Placed]:
    joined: list[_Placed] = []
    last = None
    for cell in row:
        if (
            last
            and cell.text
            and (
                (_PREFIX.fullmatch(last.text) and _FIGURE.fullmatch(cell.text))
                or (_SUFFIX.fullmatch(cell.text) and _FIGURE.fullmatch(last.text))
            )
        ):
            last.text += cell.text
            last.runs += cell.runs
            last.end = cell.end
        elif cell.runs:
            joined.append(cell)
            last = cell if cell.text else last
    return joined
