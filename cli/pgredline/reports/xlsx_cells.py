"""Writes values into cells, so that text stays text and numbers stay exact."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from xlsxwriter import Workbook

from pgredline.errors import UserError
from pgredline.reports.marking import Piece
from pgredline.reports.sheets import Value
from pgredline.reports.text_lines import plain

# Excel's limits. It counts a cell in UTF-16 units, of which a character may take two.
_MOST_UNITS, _MOST_DIGITS, _FIRST_YEAR = 32_767, 15, 1901
_MOST_ROWS = 1_048_576
_LINE_POINTS, _MOST_LINES = 15, 27
_CUT = " … [cut: too long for a cell]"
_WRAPPED = {"text_wrap": True, "valign": "top"}
_STYLES: dict[str, dict[str, Any]] = {
    "cell": {"valign": "top"},
    "prose": _WRAPPED,
    "date": {"valign": "top", "num_format": "yyyy-mm-dd"},
    "title": {"bold": True, "font_size": 14},
    "header": {"bold": True, "bg_color": "#E8ECF1", "bottom": 1, **_WRAPPED},
    "notice": {**_WRAPPED, "bold": True, "bg_color": "#FFE9A8"},
    "changed": {**_WRAPPED, "bg_color": "#FFF8DC"},
    "difference": {"valign": "top", "bold": True, "num_format": "+#,##0.########;-#,##0.########"},
    "whole difference": {"valign": "top", "bold": True, "num_format": "+#,##0;-#,##0"},
    "percent": {"valign": "top", "num_format": '+0.0"%";-0.0"%"'},
    "same": {},
    "del": {"font_color": "#B3261E", "font_strikeout": True},
    "ins": {"font_color": "#0B6B2F", "underline": 1},
}


class Cells:
    def __init__(self, workbook: Workbook) -> None:
        self._styles = {name: workbook.add_format(style) for name, style in _STYLES.items()}

    def write(self, page: Any, at: tuple[int, int], cell: Value, style: str) -> None:
        """Never `page.write`, which would make formulas and links of a document's text."""
        match cell:
            case None | "":
                pass
            case list():
                self._write_pieces(page, at, cell, style)
            case date() if cell.year >= _FIRST_YEAR:
                page.write_datetime(*at, cell, self._styles["date"])
            case Decimal() if len(f"{abs(cell):f}".replace(".", "").lstrip("0")) > _MOST_DIGITS:
                page.write_string(*at, _fitted(f"{cell:f}"), self._styles[style])
            case int() | float() | Decimal():
                page.write_number(*at, cell, self._styles[style])
            case str() if cell.startswith("<r>"):  # XlsxWriter would take it for its own markup.
                self._write_pieces(
                    page, at, [Piece("same", "<"), Piece("same", _fitted(cell)[1:])], style
                )
            case _:
                page.write_string(*at, _fitted(str(cell)), self._styles[style])

    def _write_pieces(
        self, page: Any, at: tuple[int, int], pieces: list[Piece], style: str
    ) -> None:
        pieces, text = [piece for piece in pieces if piece.text], plain(pieces)
        if not pieces or _fitted(text) != text:
            self.write(page, at, text, style)
            return
        parts = []
        for index, (mark, words) in enumerate(pieces):
            if index and (pieces[index - 1].mark, mark) == ("del", "ins"):
                parts.append(" ")  # Or two numbers would read as one.
            parts += self._styles[mark], words
        # A rich string needs two runs.
        page.write_rich_string(*at, *parts, *[" "] * (len(pieces) == 1), self._styles[style])


def height(row: Sequence[Value], widths: Sequence[int]) -> int:
    """LibreOffice does not fit a row to its wrapped text when it opens the file."""
    texts = (plain(cell) if isinstance(cell, list) else str(cell) for cell in row)
    lines = (
        len(text) // width + text.count("\n") for text, width in zip(texts, widths, strict=False)
    )
    return _LINE_POINTS * min(1 + max(lines, default=0), _MOST_LINES)


def check_row(page: Any, number: int) -> None:
    if number >= _MOST_ROWS:
        raise UserError(
            f"The {page.name} sheet would pass Excel's limit of {_MOST_ROWS:,} rows.",
            "Use --format csv, or narrow it with --category or --section.",
        )


def _fitted(text: str) -> str:
    if 2 * len(text) <= _MOST_UNITS:
        return text
    units = text.encode("utf-16-le")
    if len(units) <= 2 * _MOST_UNITS:
        return text
    return units[: 2 * (_MOST_UNITS - len(_CUT))].decode("utf-16-le", "ignore") + _CUT
