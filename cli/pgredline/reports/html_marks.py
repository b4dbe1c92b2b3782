"""Marked text as HTML. It is the inner loop of a page, which a template would make slow."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from html import escape

from markupsafe import Markup

from pgredline.reports.columns import spanned_cells
from pgredline.reports.digit_groups import with_whole_numbers
from pgredline.reports.grid_model import Row
from pgredline.reports.html_parts import Table, elided
from pgredline.reports.marking import Piece
from pgredline.reports.typesetting import runs_right_to_left

_LONG_CELL = 24
_RTL = ' dir="rtl"'


def marked(pieces: Sequence[Piece], without: str = "") -> Markup:
    return Markup("".join(_marked(pieces, without)))


def direction(text: str | Iterable[Piece]) -> Markup:
    """The attribute that a paragraph of this text needs."""
    words = text if isinstance(text, str) else "".join([piece.text for piece in text])
    return Markup(_RTL * runs_right_to_left(words))


def row_cells(row: Row, table: Table) -> Markup:
    parts = []
    for column, cell, span in spanned_cells(table.columns, row):
        classes = "number" if column.is_numeric else "long" * (len(cell.text) > _LONG_CELL)
        parts.append(f'<td class="{classes}"' if classes else "<td")
        parts += f' colspan="{span}"' * (span > 1), _RTL * runs_right_to_left(cell.text), ">"
        parts += _marked(cell.edited) if cell.edited else (escape(cell.text),)
        if cell.figures and (difference := cell.difference(column.label)):
            amounts = escape(difference).replace(" ", "\xa0").replace(",\xa0", ", ")
            parts.append(f'<small dir="ltr">{amounts}</small>')
        parts.append("</td>")
    return Markup("".join(parts))


def _marked(pieces: Sequence[Piece], without: str = "") -> Iterator[str]:
    if direction(pieces):
        pieces = with_whole_numbers(pieces)
    for mark, text in pieces:
        if mark == "same":
            start, middle, end = elided(text)
            yield escape(start, quote=False)
            if middle:
                yield '<button class="elision" title="Show the unchanged text">'
                yield f"… {len(middle):,} characters …</button>"
                yield f'<span class="elided">{escape(middle)}</span>{escape(end)}'
        elif mark != without:
            yield f"<{mark}>{escape(text, quote=False)}</{mark}>"
