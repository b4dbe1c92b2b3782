"""The workbook's sheet of changed rows: each table under its own header."""

from __future__ import annotations

from typing import Any

from xlsxwriter import Workbook

from pgredline.reports.columns import Column, columns_of
from pgredline.reports.grid_model import Row
from pgredline.reports.model import Change
from pgredline.reports.sheets import Value
from pgredline.reports.xlsx_cells import Cells, check_row, height

_ROWS_UNDER_A_HEADER = 5_000  # They are held in memory, to choose their columns.
_MOST_COLUMNS = 16_384
_FIRST_WIDTHS, _WIDTH = (18, 10, 40), 18

Styled = tuple[Value, str]


class TablesSheet:
    """There is no such sheet unless a row has changed."""

    def __init__(self, workbook: Workbook, cells: Cells) -> None:
        self._workbook, self._cells = workbook, cells
        self._page: Any = None
        self._waiting: list[tuple[str, str, Row]] = []
        self._headers: list[list[Styled]] = []
        self._number = 0

    def add(self, change: Change, rows: list[Row]) -> None:
        for row in rows:
            waiting = self._waiting
            if waiting and (waiting[0][2].grid != row.grid or len(waiting) == _ROWS_UNDER_A_HEADER):
                self._write_table()
            self._waiting.append((change.change_id, change.kind, row))

    def finish(self) -> None:
        if self._waiting:
            self._write_table()
            # A frozen header would be wrong for any table but the first.
            self._page.freeze_panes(2 if len(self._headers) == 1 else 0, len(_FIRST_WIDTHS))

    def _write_table(self) -> None:
        if not self._page:
            self._page = self._workbook.add_worksheet("Tables")
            for at, width in enumerate(_FIRST_WIDTHS):
                self._page.set_column(at, at, width)
            self._page.set_column(len(_FIRST_WIDTHS), _MOST_COLUMNS - 1, _WIDTH)
        rows, self._waiting = self._waiting, []
        columns = columns_of([row for _, _, row in rows])
        title: list[Styled] = [(rows[0][2].grid.label or "Table", "title")]
        header: list[Styled] = [("change_id", "header"), ("kind", "header")]
        for column in columns:
            is_plain = column.heading[0].mark == "same"
            names: list[Value] = [column.label if is_plain else column.heading]
            names += ["difference", "percent"] if column.has_differences else []
            header += [(name or " ", "header") for name in names]
        if [title + header] != self._headers[-1:]:
            self._headers.append(title + header)
            self._number += bool(self._number)
            self._write_row(title)
            self._write_row(header)
        for change_id, kind, row in rows:
            values = (value for column in columns for value in _values(column, row))
            self._write_row([(change_id, "cell"), (kind, "cell"), *values])

    def _write_row(self, row: list[Styled]) -> None:
        check_row(self._page, self._number)
        widths = [*_FIRST_WIDTHS, *[_WIDTH] * len(row)]
        wrapped = [None if style == "title" else value for value, style in row]
        self._page.set_row(self._number, max(height(wrapped, widths), 19 * (len(row) == 1)))
        for column, (value, style) in enumerate(row):
            self._cells.write(self._page, (self._number, column), value, style)
        self._number += 1


def _values(column: Column, row: Row) -> list[Styled]:
    cell = column.cell(row)
    values: list[Styled] = [
        (list(cell.pieces), "changed") if cell.edited else (column.text(row), "prose")
    ]
    if not column.has_differences:
        return values
    figures = [figure for figure in cell.figures if figure.difference]
    if len(figures) != 1 or (difference := figures[0].difference) is None:
        return [*values, (cell.difference(column.label), "prose"), (None, "cell")]
    style = "whole difference" if difference == difference.to_integral_value() else "difference"
    return [*values, (difference, style), (figures[0].percent, "percent")]
