"""Finds the header rows in a grid, of which a sheet may have several."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from ...grammar.cells import BLANKS, FRAMED, is_nil, is_quantity, is_value
from .grid import DATA, DATED, DRAWN, LONE, WORDS, Grid
from .periods import period_of

MOST_HEADER_ROWS = 6
# A header is sought among this many rows of words, and judged by this many of the rows below.
HEADER_REACH, BODY_SAMPLE = 12, 8
# A header names this share of the columns that its table fills.
COVERAGE = 0.6
LONGEST_WORDY_LABEL = 60


class Header(NamedTuple):
    rows: range
    is_guessed: bool  # It may be a row like any other, so a change in it is never layout.


def find_headers(grid: Grid, earlier: list[str] | None) -> list[Header]:
    """In order. `earlier` is the last row of the header before the grid, which it may repeat."""
    found = list(_declared(grid))
    if not found or grid.table.attributes.get("sheet"):
        found = _with_inferred(grid, found)
    known = [grid.cells(found[0].rows[-1])] if found else []
    known += [earlier] if earlier else []
    taken = {row for header in found for row in header.rows}
    for row in grid.rows_of(WORDS) if known else ():
        if row not in taken and grid.cells(row) in known:
            found.append(Header(range(row, row + 1), False))
    return sorted(found, key=lambda header: header.rows.start)


def _with_inferred(grid: Grid, declared: list[Header]) -> list[Header]:
    found = declared[:]
    is_data = [kind == DATA for kind in grid.kinds]
    for row, following in pairwise(grid.rows_of(DATED)):
        if following == row + 1:  # A column of dates.
            is_data[row] = is_data[following] = True
    if len(grid) > 1 and is_data[0] and _heads_values(grid):
        is_data[0] = False
    start, declared_rows = 0, set(grid.declared_headers())
    for has_values, run in groupby(is_data):
        end = start + len(list(run))
        if not has_values and declared_rows.isdisjoint(range(start, end)):
            below = takewhile(is_data.__getitem__, range(end, len(grid)))
            body = grid.sample(below, BODY_SAMPLE)
            above = grid.cells(found[-1].rows[-1]) if found else None
            if header := _header(grid, range(start, end), body, above):
                found.append(header)
        start = end
    return sorted(found, key=lambda header: header.rows.start)


def _declared(grid: Grid) -> Iterator[Header]:
    if grid.style == FRAMED and len(grid) > 1 and grid.is_rule(1) and grid.kinds[0] != DRAWN:
        yield Header(range(1), False)
        return
    for _, run in groupby(enumerate(grid.declared_headers()), lambda entry: entry[1] - entry[0]):
        rows = [row for _, row in run]
        yield Header(range(rows[0], _last_row(grid, rows[-1]) + 1), False)


def _heads_values(grid: Grid) -> bool:
    """A first row such as "Term | 30 days | 60 days", or " | 10 | 20", over plain values."""
    top, below = grid.cells(0), grid.cells(1)
    if len(top) != len(below) or len(top) < 3 or not all(top[1:]) or not below[0]:
        return False
    is_worded = not any(map(is_value, top)) and all(map(is_value, below[1:]))
    return is_worded or (not top[0] and all(grid.has_stub[1:BODY_SAMPLE]))


def _header(
    grid: Grid, rows: range, body: list[list[str]], above: list[str] | None
) -> Header | None:
    """Among rows without values. `above` is the header of the table before them."""
    is_top = not rows.start
    near = rows[:HEADER_REACH] if is_top else rows[-HEADER_REACH:]
    candidates = {row: grid.cells(row) for row in near if grid.kinds[row] not in (LONE, DRAWN)}
    if not body:
        return _wordy_header(grid, candidates) if is_top else None
    used = {at for cells in body for at, cell in enumerate(cells) if cell and at} or {0}
    valued = {at for cells in body for at, cell in enumerate(cells) if is_quantity(cell)} - {0}
    if is_top and not candidates:  # Over one column of values, a header may have one cell.
        candidates = {
            r: grid.cells(r) for r in near if grid.kinds[r] == LONE and not grid.has_stub[r]
        }
    named = {row: _named(cells, used) for row, cells in candidates.items()}
    main = max(named, key=lambda row: len(named[row]), default=None)
    if main is None or len(named[main]) < COVERAGE * len(used):
        return None
    cells = candidates[main]
    labels = [cells[at] for at in sorted(valued & named[main])]
    first = _first_row(grid, main, rows.start, min(valued, default=1))
    if not is_top and cells != above and not _opens_table(grid, first, cells, labels, above):
        return None
    years = sorted(int(label) for label in labels if label.isdecimal() and len(label) < 10)
    is_uneven = any(later - year > 1 for year, later in pairwise(years))
    is_guessed = (
        (not is_top and len(set(labels)) < 3)
        or len(cells) < 3
        or not labels
        or is_uneven
        or grid.kinds[main] == DATA
    )
    return Header(range(first, _last_row(grid, main) + 1), is_guessed)


def _named(cells: Sequence[str], columns: set[int]) -> set[int]:
    return {at for at, cell in enumerate(cells) if at in columns and not is_nil(cell)}


def _opens_table(
    grid: Grid, first: int, cells: list[str], labels: list[str], above: list[str] | None
) -> bool:
    """In mid-table, words in place of values are more often a row such as "Test | Free | Free"."""
    distinct = len(set(labels))
    is_introduced = grid.kinds[first - 1] == LONE or not cells[0] or cells[:1] == (above or [])[:1]
    if is_introduced:
        return distinct > 1 or (distinct == 1 == len(labels) and "sheet" in grid.table.attributes)
    return distinct > 2 and not all(map(is_value, labels))


def _wordy_header(grid: Grid, candidates: dict[int, list[str]]) -> Header | None:
    """In a table without values, the first full row, if it looks like one."""
    width = max((sum(map(bool, cells)) for cells in candidates.values()), default=0)
    for row, cells in candidates.items():
        labels = [cell for cell in cells if cell]
        if len(labels) == width:
            is_short = all(
                len(cell) <= LONGEST_WORDY_LABEL and cell[0].isalnum() and cell[-1] != "."
                for cell in labels
            )
            is_wide = width > 2 or "sheet" in grid.table.attributes
            has_body = len(grid) > row + 2 and len(set(labels)) == width
            return Header(range(row, row + 1), True) if is_short and is_wide and has_body else None
    return None


def _first_row(grid: Grid, main: int, floor: int, first_value: int) -> int:
    """Rows above the main one belong to the header if their cells span its columns."""
    row = main
    while row > floor and main - row < MOST_HEADER_ROWS:
        filled = [at for at, cell in enumerate(grid.cells(row - 1)) if cell]
        if grid.is_rule(row - 1) and row - 1 > floor and grid.kinds[row - 2] != DRAWN:
            row -= 1
            continue
        if not filled or filled == [0] or (filled[0] == 0 and grid.has_stub[main]):
            break
        if floor and filled[0] > first_value:
            break
        row -= 1
    return row + grid.is_rule(row)


def _last_row(grid: Grid, main: int) -> int:
    """Rows below the main one belong to the header if they have no name of their own."""
    row, stub = main, grid.cells(main)[:1]
    while row + 1 < len(grid) and row - main < MOST_HEADER_ROWS:
        kind, cells = grid.kinds[row + 1], grid.cells(row + 1)
        is_dated = kind == DATED and all(period_of(cell) for cell in cells[1:] if cell)
        if not (kind == WORDS or is_dated):
            break
        # A wrapped header names its first column on its last line.
        ends_wrapped = stub == [""] and (is_dated or grid.style == BLANKS)
        if cells[0] and cells[:1] != stub and not ends_wrapped:
            break
        row += 1
    return row
