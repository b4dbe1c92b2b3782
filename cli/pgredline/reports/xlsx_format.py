"""A workbook: the summary, the changed rows of tables, and a sheet for each kind of row."""

from __future__ import annotations

from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from pgredline.reports.grids import Grids
from pgredline.reports.model import Report
from pgredline.reports.overview import further_listings, overview
from pgredline.reports.request import Status, Table
from pgredline.reports.sheets import COLUMNS, OF_CHANGES, Value, rows_of_change, rows_of_pair
from pgredline.reports.summary import Summary
from pgredline.reports.typesetting import one_line
from pgredline.reports.wording import listed
from pgredline.reports.xlsx_cells import Cells, check_row, height
from pgredline.reports.xlsx_tables import TablesSheet

_SUMMARY_WIDTHS = (18, 80, 44, 44)
_PROSE = ("redline", "review_note")
_WIDTHS = {
    **{"change_id": 18, "redline": 80, "review_note": 30, "review_as_exported": 22},
    **dict.fromkeys(("old_text", "new_text", "old_value", "new_value", "difference"), 18),
    **dict.fromkeys(("row_label", "column_label", "before_column_label", "table_label"), 30),
    **dict.fromkeys(("section", "before_section", "title", "before_title"), 36),
    **dict.fromkeys(("before_text", "after_text", "removed", "inserted", "text"), 44),
}


def write_xlsx(report: Report, stream: BinaryIO) -> None:
    """Each row goes to a temporary file as it is made, so memory hardly grows with the report."""
    with TemporaryDirectory(prefix="pgredline-") as folder:
        workbook = Workbook(stream, {"constant_memory": True, "tmpdir": folder})
        workbook.set_properties({"title": one_line(report.title)})
        cells, summary = Cells(workbook), Summary(report)
        _write_summary(workbook.add_worksheet("Summary"), cells, report, summary)
        if report.compared:  # Empty sheets would read as "no changes".
            _write_sheets(workbook, cells, report, summary)
        try:
            workbook.close()
        except FileCreateError as error:
            raise error.args[0] from None


def _write_summary(page: Any, cells: Cells, report: Report, summary: Summary) -> None:
    rows: list[tuple[str, list[Value]]] = [("notice", [*notice]) for notice in summary.notices]
    facts = [("Before", report.before.name), ("After", report.after.name)]
    facts += [("Result", summary.headline), *summary.tallies()]
    if summary.folds:
        how = "To see them, clear the filter on the column “folded” of the Changes sheet."
        facts.append(("Folded", f"{listed(summary.folded)}. {how}"))
    rows += [("prose", [name, one_line(text)]) for name, text in facts]
    for listing in overview(report) + further_listings(report):
        items, extent = listing.leading, listing.extent or " "
        rows += [("cell", []), ("header", [listing.title, extent, "Why it matters", "Where"])]
        rows += [("prose", [i.tag, i.pieces, i.reason, i.where(with_id=True)]) for i in items]
    for column, width in enumerate(_SUMMARY_WIDTHS):
        page.set_column(column, column, width)
    cells.write(page, (0, 0), one_line(report.title), "title")
    for number, (style, row) in enumerate(rows, 1):
        page.set_row(number, height(row, _SUMMARY_WIDTHS))
        for column, cell in enumerate(row):
            cells.write(page, (number, column), cell, style)


def _write_sheets(workbook: Workbook, cells: Cells, report: Report, summary: Summary) -> None:
    sheets = {table: _Sheet(workbook, cells, table) for table in OF_CHANGES}
    grids, tables = Grids(report), TablesSheet(workbook, cells)
    for change in report.with_details(report.changes):
        for table, sheet in sheets.items():
            for row in rows_of_change(report, summary, table, change):
                sheet.add(row)
        if change.change_id not in summary.folds:
            tables.add(change, grids.changed(change))
    tables.finish()
    for table in (Table.MARKUP, Table.PROVISIONS):
        if rows := rows_of_pair(report, table):
            sheets[table] = _Sheet(workbook, cells, table)
            for row in rows:
                sheets[table].add(row)
    for sheet in sheets.values():
        sheet.finish()


class _Sheet:
    def __init__(self, workbook: Workbook, cells: Cells, table: Table) -> None:
        self._page, self._cells = workbook.add_worksheet(table.capitalize()), cells
        self._columns = columns = COLUMNS[table]
        widths = [_WIDTHS.get(title, max(len(title) + 4, 12)) for title in columns]
        for column, title in enumerate(columns):
            self._page.set_column(column, column, widths[column])
            cells.write(self._page, (0, column), title, "header")
        self._prose = {at: widths[at] for at, title in enumerate(columns) if title in _PROSE}
        self._folded = columns.index("folded") if "folded" in columns else None
        self._number = self._hidden = 0

    def add(self, row: list[Value]) -> None:
        page, prose = self._page, self._prose
        self._number = number = self._number + 1
        check_row(page, number)
        if self._folded is not None:
            is_folded = bool(row[self._folded])
            self._hidden += is_folded
            points = height([row[column] for column in prose], list(prose.values()))
            page.set_row(number, points, options={"hidden": is_folded})
        for column, cell in enumerate(row):
            if cell is not None:
                self._cells.write(
                    page, (number, column), cell, "prose" if column in prose else "cell"
                )

    def finish(self) -> None:
        page = self._page
        page.freeze_panes(1, 1)
        page.autofilter(0, 0, self._number, len(self._columns) - 1)
        if self._hidden:
            page.filter_column(self._folded, "x == Blanks")
        if "review_status" in self._columns and self._number:
            column = self._columns.index("review_status")
            choices = {"validate": "list", "source": list(map(str, Status))}
            page.data_validation(1, column, self._number, column, choices)
