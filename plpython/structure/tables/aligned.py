"""Finds the columns of a table that is set with blanks, by where its cells stand."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import Any

from ...grammar.cells import BLANKS, TABS, Span, cell_spans, is_rule
from ...model.structure import ROW, TABLE, Block
from ...work import Work
from .lines import Lines

MOST_HEADER_LINES = 4
# A header may stand this far above its first row, beyond rules, blank lines and a group's title.
HEADER_REACH = 8
LONGEST_GROUP_TITLE = 40


def header_lines(lines: Lines, floor: int, first: int, style: str) -> int:
    """How many of the lines above a table's first row of values belong to the table."""
    row = cell_spans(lines.texts[first], BLANKS)
    top, taken = first, 0
    for index in range(first - 1, max(floor, first - HEADER_REACH) - 1, -1):
        line = lines.texts[index].rstrip()
        if not line or is_rule(line):
            if taken and not line:
                break
            continue
        cells = cell_spans(line, BLANKS)
        if style == TABS:
            is_header = "\t" in line
        else:
            is_set_apart = len(cells) > 1 or (taken > 0 and bool(cells) and cells[0][0] > row[0][1])
            is_header = is_set_apart and len(cells) <= 2 * len(row) and line[-1] not in ",;:"
            is_header = is_header and not any(line[end - 1] == "." for _, end in cells[-1:])
        if is_header and taken < MOST_HEADER_LINES:
            top, taken = index, taken + 1
        elif taken or len(line.strip()) > LONGEST_GROUP_TITLE or line.endswith("."):
            break
    return first - top


def aligned_table(lines: Lines, first: int, last: int, work: Work) -> Iterator[Block]:
    """The table, and a block for each row that leaves a column empty, if it is clear which."""
    rows = {
        index: cell_spans(text, BLANKS)
        for index in work.each(range(first, last), 10)
        if (text := lines.texts[index]).strip() and (text in lines.styles or not is_rule(text))
    }
    body = [cells for index, cells in rows.items() if cells and lines.texts[index] in lines.styles]
    columns = _columns(body, list(rows.values()))
    own: dict[str, Any] = {"style": BLANKS}
    if all(_is_flush(cell, columns) for cells in body for cell in cells[1:]):
        own["flush"] = True
    yield lines.block(first, last, TABLE, own)
    edges = [(left[1] + right[0]) / 2 for left, right in pairwise(columns)]
    for index, cells in work.each(rows.items(), 5):
        if not 0 < len(cells) < len(columns):
            continue
        places = [bisect_right(edges, (start + end) / 2) for start, end in cells]
        if cells[0][0] < columns[0][1]:
            places[0] = 0  # A long label reaches into the next column.
        if len(set(places)) == len(places) and places != [0]:
            yield lines.block(index, index + 1, ROW, {"cells": _padded(cells, places, columns)})


def _columns(body: Sequence[list[Span]], rows: Sequence[list[Span]]) -> list[Span]:
    """Where there is ink, if that parts the cells of every row; else as most rows have it."""
    columns: list[Span] = []
    for start, end in sorted({cell for cells in body for cell in cells}):
        if columns and start < columns[-1][1]:
            start, end = columns[-1][0], max(end, columns.pop()[1])
        columns.append((start, end))
    counts = Counter(map(len, rows))
    if len(columns) == max(counts):
        return columns
    width = max(counts, key=lambda count: (counts[count] > 1 or len(rows) < 4, count))
    return next(cells for cells in reversed(rows) if len(cells) == width)


def _is_flush(cell: Span, columns: list[Span]) -> bool:
    """Whether it begins or ends with its column, but for a closing bracket."""
    start, end = columns[max(0, bisect_right(columns, cell[0], key=itemgetter(0)) - 1)]
    return cell[0] == start or 0 <= end - cell[1] <= 1


def _padded(cells: list[Span], places: list[int], columns: list[Span]) -> list[Span]:
    placed = dict(zip(places, cells, strict=True))
    padded, end = [], cells[0][0]
    for column in range(len(columns)):
        padded.append(placed.get(column, (end, end)))
        end = padded[-1][1]
    return padded
