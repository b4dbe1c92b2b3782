"""Which columns a run of a table's rows needs, and what each is called."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pgredline.engine.grammar.cells import is_nil, is_value
from pgredline.reports.grid_model import Cell, Grid, Row
from pgredline.reports.marking import Piece
from pgredline.reports.typesetting import one_line

_ROWS_SAMPLED = 15
_EMPTY = Cell()


class Column(NamedTuple):
    position: int | None  # None for a column that only the before side has
    label: str
    before_label: str  # Only if its values are compared with those under another label.
    is_added: bool
    is_name: bool  # Whether it names the rows.
    is_numeric: bool
    is_changed: bool
    has_differences: bool

    @property
    def heading(self) -> list[Piece]:
        if self.position is None:
            return [Piece("del", self.label)]
        if self.before_label:
            return [Piece("del", self.before_label), Piece("ins", self.label)]
        return [Piece("ins" if self.is_added else "same", self.label)]

    def text(self, row: Row) -> str:
        """Of an unchanged cell. A row's name has its group, whose own row may not be shown."""
        text = self.cell(row).text
        return row.label if self.is_name and text and row.label.endswith(f"> {text}") else text

    def cell(self, row: Row) -> Cell:
        if self.position is None:
            value = row.dropped.get(self.label)
            return _dropped(value) if value else _EMPTY
        return row.cells[self.position] if self.position < len(row.cells) else _EMPTY


def columns_of(rows: Sequence[Row]) -> list[Column]:
    """Those that are empty in every one of these rows are left out."""
    grid = rows[0].grid
    filled: dict[int, list[Cell]] = {}
    dropped: dict[str, list[Cell]] = {}
    for row in rows:
        for position, cell in enumerate(row.cells):
            if cell.text:
                filled.setdefault(position, []).append(cell)
        for label, value in row.dropped.items():
            dropped.setdefault(label, []).append(_dropped(value))
    return [
        *(_column(grid, at, grid.column(at), filled[at]) for at in sorted(filled)),
        *(_column(grid, None, label, cells) for label, cells in dropped.items()),
    ]


def spanned_cells(columns: Sequence[Column], row: Row) -> Iterator[tuple[Column, Cell, int]]:
    """Each with the number of these columns that it covers."""
    if columns and not row.dropped and not any(cell.text for cell in row.cells[1:]):
        yield columns[0], columns[0].cell(row), len(columns)  # A group's name, or a remark.
        return
    covered = 0
    for index, column in enumerate(columns):
        if index >= covered:
            covered = index + 1
            while covered < len(columns) and not columns[covered].cell(row).span:
                covered += 1
            yield column, column.cell(row), covered - index


def _dropped(value: str) -> Cell:
    return Cell(value, 1, [Piece("del", value)])


def _column(grid: Grid, position: int | None, label: str, cells: list[Cell]) -> Column:
    figures = [figure for cell in cells for figure in cell.figures if figure.difference]
    before = one_line(figures[0].before_column_label) if figures else ""
    sample = [cell.text for cell in cells[:_ROWS_SAMPLED]]
    return Column(
        position,
        label,
        before if before != label else "",
        is_added=label in grid.added,
        is_name=position in grid.names,
        is_numeric=2 * sum(is_value(text) or is_nil(text) for text in sample) > len(sample),
        is_changed=any(cell.edited for cell in cells),
        has_differences=bool(figures),
    )
