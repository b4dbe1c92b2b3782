"""Tables without a grid, recognized where several lines agree on the columns."""

from __future__ import annotations

from itertools import islice, pairwise

from pgredline.readers.pdf.geometry import FIGURE, Line, Rule, Span
from pgredline.readers.pdf.line_cells import (
    FEWEST_ROWS,
    WRAPPED_PITCH,
    cells_of,
    tied_lines,
    with_whole_rows,
)
from pgredline.readers.pdf.lines import own_line
from pgredline.readers.pdf.rows import TableLine, gather_rows
from pgredline.readers.pdf.table_columns import Columns

_CELL_INDENT = 2  # in font sizes
_ALIGNED = 2.0  # in points
_ROWS_REMEMBERED = 20
_LINES_BETWEEN_ROWS = 2  # subheadings

_Run = dict[int, list[Span]]  # the cells of lines, by their index


def with_rows(lines: list[Line], rules: list[Rule]) -> list[Line]:
    """The lines, with those of each table replaced by its rows."""
    result: list[Line] = []
    done = 0
    cells, tied = cells_of(lines, rules), tied_lines(lines)
    for found in _runs(lines, with_whole_rows(lines, cells, tied), tied):
        run = {index: row for index, row in found.items() if index >= done}
        if len(run) < 2:
            continue
        columns = Columns(list(run.values()), lines[min(run) : max(run) + 1])
        first, last = _extent(lines, run, columns, tied, done)
        if _is_table(list(run.values()), first == 0 or last == len(lines) - 1):
            result += lines[done:first] + _rows(lines, range(first, last + 1), cells, columns)
            done = last + 1
    return result + lines[done:]


def _runs(lines: list[Line], cells: list[list[Span]], tied: set[int]) -> list[_Run]:
    runs: list[_Run] = []
    strays = _LINES_BETWEEN_ROWS + 1
    for index, line in enumerate(lines):
        if len(cells[index]) > 1:
            if strays > _LINES_BETWEEN_ROWS:
                runs.append({})
            runs[-1][index], strays = cells[index], 0
        elif line.is_row:
            strays = _LINES_BETWEEN_ROWS + 1
        elif not tied.isdisjoint((index, index + 1)):
            continue
        elif strays or not _is_wrapped(lines[index - 1], line, runs[-1]):
            strays += 1
    return runs


def _is_wrapped(upper: Line, line: Line, run: _Run) -> bool:
    """Whether a line of one cell lies within a column, close under the line before."""
    if not line.spans or line.is_row:
        return False
    left, right, pitch = (
        line.first.left,
        line.last.right,
        (line.baseline - upper.baseline) / line.size,
    )
    starts = [
        cell.left for cell in max(islice(reversed(run.values()), _ROWS_REMEMBERED), key=len)[1:]
    ]
    if any(left + _ALIGNED < start < right for start in starts):
        return False
    if left + _ALIGNED < starts[0]:
        return pitch < WRAPPED_PITCH and line.first.text[0].islower()
    is_aligned = any(-_ALIGNED < left - start < _CELL_INDENT * line.size for start in starts)
    return pitch < WRAPPED_PITCH * (2 if is_aligned else 1)


def _is_table(rows: list[list[Span]], is_at_edge: bool) -> bool:
    def agree(upper: list[Span], lower: list[Span]) -> bool:
        return any(
            abs(a.left - b.left) < _ALIGNED
            or abs(a.left + a.right - b.left - b.right) < 2 * _ALIGNED
            or (abs(a.right - b.right) < _ALIGNED and FIGURE.fullmatch(b.text))
            for a in upper[1:]
            for b in lower[1:]
        )

    # Two cells of words are as likely a hanging indent or a signature block.
    tabular = [row for row in rows if len(row) > 2 or any(c.isdigit() for c in row[1].text[:3])]
    if is_at_edge and 1 < len(rows) <= FEWEST_ROWS + 1:
        # The first or last row of a table that a page break divides.
        has_figure = any(len(row) > 2 and FIGURE.fullmatch(row[-1].text) for row in rows)
        if has_figure and all(agree(upper, lower) for upper, lower in pairwise(rows)):
            return True
    header, *body = rows
    # Where each row fills another column, rows agree only with the header.
    if (
        len(body) > 1
        and min(map(len, body)) < len(header)
        and all(agree(header, row) for row in body)
    ):
        return True
    agreeing = sum(agree(upper, lower) for upper, lower in pairwise(tabular))
    fresh = sum(not row[0].text[0].islower() for row in rows)
    return len(rows) >= FEWEST_ROWS and agreeing >= max(1, fresh // 2)


def _extent(
    lines: list[Line], run: _Run, columns: Columns, tied: set[int], floor: int
) -> tuple[int, int]:
    """The run's first and last lines, or those around it that keep to its columns."""
    first, last = min(run), max(run)
    pitch = max(b.baseline - a.baseline for a, b in pairwise(lines[first : last + 1]))

    def adjoins(index: int, lower: int) -> bool:
        line = lines[index]
        if not line.spans or line.is_row or not (cells := columns.parted(line)):
            return False
        is_near = lines[lower].baseline - lines[lower - 1].baseline < pitch + _ALIGNED
        return lower in tied or (
            is_near and (len(cells) > 2 or not tied.isdisjoint((index, index + 1)))
        )

    while first > floor and adjoins(first - 1, first):
        first -= 1
    is_below_cells = not floor and first and all(map(columns.is_in_later_column, lines[:first]))
    if is_below_cells and lines[0].first.text[0].islower():
        first = 0  # They are the rest of a row from the page before.
    while last + 1 < len(lines) and (
        adjoins(last + 1, last + 1) or _is_wrapped(lines[last], lines[last + 1], run)
    ):
        last += 1
    return first, last


def _rows(lines: list[Line], table: range, found: list[list[Span]], columns: Columns) -> list[Line]:
    rows: list[Line] = []
    pending: list[TableLine] = []

    def gather(number: str = "") -> None:
        for cells in gather_rows(pending) if pending else ():
            rows.append(own_line(Span.row(cells, ("aligned", table.start))))
            rows[-1].number = number
        pending.clear()

    for index in table:
        line = lines[index]
        cells = max(found[index], columns.parted(line) or [], key=len)
        if len(cells) < 2:
            cells = [Span(line.words)] if line.spans and columns.fits(line) else []
        if not cells or line.number:
            gather()
        if not cells:
            rows.append(line)
            continue
        pending.append(TableLine(line.baseline, columns.place(cells)))
        if line.number:
            gather(line.number)
    gather()
    return rows
