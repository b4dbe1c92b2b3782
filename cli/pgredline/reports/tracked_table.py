"""Writes a table whose rows and cells carry Word's revision marks."""

from __future__ import annotations

from collections.abc import Sequence

from pgredline.reports.columns import Column, spanned_cells
from pgredline.reports.grid_model import Row
from pgredline.reports.tracked_body import CellStyle, TrackedBody, add

MOST_COLUMNS = 63  # Word's limit
_TEXT_WIDTH = 9360  # in twentieths of a point
_ROW_MARKS = {"added": "ins", "removed": "del"}
_CELL_MARGINS = 216
_SMALLEST_TYPE, _LARGEST_TYPE = 11, 20  # in half points
_DIGIT_WIDTH = 6  # for each half point of the type
_NARROWEST, _WRAPPED = 5, 16  # in characters


class TrackedTable:
    def __init__(self, body: TrackedBody, columns: Sequence[Column], rows: Sequence[Row]) -> None:
        self._body, self._columns, self._table = body, columns, body.add_table()
        self._size, widths = _layout(columns, [row for row in rows if not row.is_header] or rows)
        self._is_at_top = True
        properties = add(self._table, "tblPr")
        add(properties, "tblStyle", val="TableGrid")
        add(properties, "tblW", w=str(_TEXT_WIDTH), type="dxa")
        add(properties, "tblLayout", type="fixed")
        grid = add(self._table, "tblGrid")
        for width in widths:
            add(grid, "gridCol", w=str(width))

    def add(self, row: Row, author: str, kind: str, comment: tuple[str, str] | None) -> None:
        body, mark = self._body, _ROW_MARKS.get(kind, "")
        body.author = author
        element = add(self._table, "tr")
        properties = add(element, "trPr")
        add(properties, "cantSplit")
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


def _layout(columns: Sequence[Column], rows: Sequence[Row]) -> tuple[int, list[int]]:
    """The size of type and the widths at which an old and a new number fit side by side."""
    needs = []
    for column in columns:
        longest = max(sum(len(piece.text) for piece in column.cell(row).pieces) for row in rows)
        needs.append(max(_NARROWEST, min(longest, _WRAPPED * (2 if column.is_numeric else 1))))
    room = _TEXT_WIDTH - _CELL_MARGINS * len(columns)
    size = max(_SMALLEST_TYPE, min(room // (_DIGIT_WIDTH * sum(needs)), _LARGEST_TYPE))
    shares = [need * _DIGIT_WIDTH * size + _CELL_MARGINS for need in needs]
    return size, [_TEXT_WIDTH * share // sum(shares) for share in shares]
