"""Writes a table whose rows and cells carry Word's revision marks."""

from __future__ import annotations

from collections.abc import Sequence

from pgredline.reports.columns import Column, spanned_cells
from pgredline.reports.grid_model import Row
from pgredline.reports.tracked_body import CellStyle, TrackedBody, add

MOST_COLUMNS = 63  # Word's limit
_TEXT_WIDTH = 9360  # in twentieths of a point
_ROW_MARKS = {"added": "ins", "removed": "del"}
_NARROWEST, _WIDEST = 6, 40  # in characters, for sharing out the width
_HALF_POINTS_BY_COLUMNS = ((5, 20), (9, 16), (MOST_COLUMNS, 12))


class TrackedTable:
    def __init__(self, body: TrackedBody, columns: Sequence[Column], rows: Sequence[Row]) -> None:
        self._body, self._columns, self._table = body, columns, body.add_table()
        self._size = next(size for most, size in _HALF_POINTS_BY_COLUMNS if len(columns) <= most)
        self._is_at_top = True
        properties = add(self._table, "tblPr")
        add(properties, "tblStyle", val="TableGrid")
        add(properties, "tblW", w=str(_TEXT_WIDTH), type="dxa")
        add(properties, "tblLayout", type="fixed")
        texts = [row for row in rows if not row.is_header] or rows
        longest = (max(sum(len(p.text) for p in c.cell(r).pieces) for r in texts) for c in columns)
        shares = [min(max(size, _NARROWEST), _WIDEST) + 3 for size in longest]
        grid = add(self._table, "tblGrid")
        for share in shares:
            add(grid, "gridCol", w=str(_TEXT_WIDTH * share // sum(shares)))

    def add(self, row: Row, author: str, kind: str, comment: tuple[str, str] | None) -> None:
        body, mark = self._body, _ROW_MARKS.get(kind, "")
        body.author = author
        element = add(self._table, "tr")
        properties = add(element, "trPr")
        self._is_at_top &= row.is_header
        if self._is_at_top:
            add(properties, "tblHeader")
        if mark:
            body.revision(properties, mark)
        for column, cell, span in spanned_cells(self._columns, row):
            container = add(element, "tc")
            cell_properties = add(container, "tcPr")
            if span > 1:
                add(cell_properties, "gridSpan", val=str(span))
            if row.is_header:
                add(cell_properties, "shd", val="clear", fill="E8ECF1")
            style = CellStyle(self._size, column.is_numeric, mark)
            body.write_cell(container, cell.pieces, style, comment)
            comment = None
