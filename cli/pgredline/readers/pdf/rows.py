"""Where the rows of a table start, when no rule shows it and its cells wrap."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from pgredline.readers.pdf.fonts import BOLD
from pgredline.readers.pdf.geometry import Word

Cells = list[list[Word]]

NUMERIC = re.compile(r"[($€£+−-]*\s*\d(?:[\d.,/-]*\d)?\s*[)%¢]*")
_WIDER_GAP = 1.15  # times the pitch of wrapped lines
_FEWEST_SPACED_ROWS = 2


class TableLine(NamedTuple):
    baseline: float
    cells: Cells


def is_numeric(cell: list[Word]) -> bool:
    return 0 < len(cell) <= 3 and bool(NUMERIC.fullmatch(" ".join([word.text for word in cell])))


def gather_rows(lines: list[TableLine]) -> list[Cells]:
    columns = range(len(lines[0].cells))
    stacks = [[line for line in lines if line.cells[column]] for column in columns]
    edges = [
        max((line.cells[column][-1].right for line in stack), default=0)
        for column, stack in enumerate(stacks)
    ]
    gaps = sorted(b.baseline - a.baseline for stack in stacks for a, b in pairwise(stack))
    pitch = gaps[len(gaps) // 5] if gaps else 0
    if drawn := _drawn_rows(lines):
        rows = [row for group in drawn for row in _without_titles(group, edges, pitch)]
    else:
        rows = _spaced_rows(lines, edges, pitch)
    return [[[w for line in row for w in line.cells[column]] for column in columns] for row in rows]


def _drawn_rows(lines: list[TableLine]) -> list[list[TableLine]] | None:
    """Most programs draw a row cell by cell, and so the pen goes left only between rows.

    None unless it also goes up within a row, which shows that lines are not drawn one by one.
    """
    drawn = sorted(
        (cell[0].order, column, index)
        for index, line in enumerate(lines)
        for column, cell in enumerate(line.cells)
        if cell
    )
    groups, goes_up = [[drawn[0][2]]], False
    for (_, left, above), (_, column, index) in pairwise(drawn):
        if column < left:
            groups.append([])
        goes_up |= column > left and index < above
        groups[-1].append(index)
    spans = sorted((min(group), max(group) + 1) for group in groups)
    rows = [lines[first:last] for first, last in spans]
    is_tiled = all(upper[1] == lower[0] for upper, lower in pairwise(spans))
    is_plausible = is_tiled and len(rows) > 1 and all(map(_has_one_value_in_a_column, rows))
    return rows if goes_up and is_plausible else None


def _without_titles(
    row: list[TableLine], edges: list[float], pitch: float
) -> Iterator[list[TableLine]]:
    """The title of a group is drawn just as the first line of a row's name would be."""
    start = 0
    for index, (upper, line) in enumerate(pairwise(row), 1):
        if any(upper.cells[1:]):
            break
        is_close = line.baseline - upper.baseline <= _WIDER_GAP * pitch
        is_level = line.baseline - upper.baseline < pitch / _WIDER_GAP
        if not (
            is_level or (is_close and line.cells[0] and _continues([upper], line, edges, True))
        ):
            yield row[start:index]
            start = index
    yield row[start:]


def _has_one_value_in_a_column(lines: list[TableLine]) -> bool:
    return all(
        sum(map(is_numeric, cells)) < 2 for cells in zip(*(n.cells for n in lines), strict=True)
    )


def _spaced_rows(lines: list[TableLine], edges: list[float], pitch: float) -> list[list[TableLine]]:
    groups = [[lines[0]]]
    for upper, line in pairwise(lines):
        # A cell may hold several paragraphs.
        may_start = line.cells[0] or any(map(is_numeric, line.cells)) or upper is lines[0]
        if may_start and line.baseline - upper.baseline > _WIDER_GAP * pitch:
            groups.append([])
        groups[-1].append(line)
    rows: list[list[TableLine]] = []
    for group in groups:
        # Space parts the rows, unless it parts groups of rows.
        is_one_row = len(groups) > _FEWEST_SPACED_ROWS and _has_one_value_in_a_column(group)
        rows.append(group[:1])
        for line in group[1:]:
            if _continues(rows[-1], line, edges, is_one_row):
                rows[-1].append(line)
            else:
                rows.append([line])
    return rows


def _continues(row: list[TableLine], line: TableLine, edges: list[float], is_likely: bool) -> bool:
    if not line.cells[0] and _bold_share(row) == 1 and not _bold_share([line]):
        return False  # Under a repeated header stands the rest of a row from the page before.
    runs_on = False
    for column, cell in enumerate(line.cells):
        above = [upper.cells[column] for upper in row if upper.cells[column]]
        if not cell or not above:
            continue
        last, first = above[-1][-1], cell[0]
        if is_numeric(above[0]) or (column == 0 and last.text.endswith(":")):
            return False
        would_have_fitted = last.right + first.right - first.left + first.size < edges[column]
        if column == 0 and would_have_fitted:
            return False
        runs_on |= first.text[0].islower() and len(above[-1]) > 1 and not would_have_fitted
    return is_likely or runs_on or not line.cells[0]


def _bold_share(lines: list[TableLine]) -> float:
    are_bold = [BOLD in word.style for line in lines for cell in line.cells for word in cell]
    return sum(are_bold) / max(len(are_bold), 1)
