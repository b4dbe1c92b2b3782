"""Tables and footnotes that go on from one page to the next."""

from __future__ import annotations

import re

from pgredline.readers.pdf.geometry import CLOSED
from pgredline.readers.pdf.layout import Layout, Paragraph, Table
from pgredline.readers.pdf.rows import NUMERIC
from pgredline.readers.pdf.styled import Styled
from pgredline.readers.pdf.writing import unwrapped

_EDGE = 0.15  # of the page's height; a paragraph so near an end may be a head or a foot
_MOST_HEADER_ROWS = 4
_LONG_CELL = 40  # characters
_IN_MID_PHRASE = re.compile(r" (?:of|for|to|per|in|at|by|with|than|the|and|or)$", re.I)

_Row = list[Styled]


def join_tables(layouts: list[Layout]) -> None:
    """Marks continued tables, and moves the rest of a split row to the page where it starts."""
    width = 0  # of the table that ends the page before, if one does
    header: list[list[str]] = []
    last_row: _Row = []
    for layout in layouts:
        first, last = _at_edge(layout.body, 0), _at_edge(layout.body[::-1], 1)
        if first and width and _width(first) in (width, len(last_row)):
            first.is_continued = True
            for row, known in zip(first.rows[:-1], header, strict=False):
                if _texts(row) != known:
                    break
                first.repeated_rows += 1
            if _is_rest_of(last_row, first.rows[first.repeated_rows]):
                rest = first.rows.pop(first.repeated_rows)
                last_row[:] = map(unwrapped, map(list, zip(last_row, rest, strict=True)))
        if last and not last.is_continued:
            header = list(map(_texts, last.rows[:_MOST_HEADER_ROWS]))
        if last and len(last.rows) > last.repeated_rows:
            last_row = last.rows[-1]
        width = max(_width(last), len(last_row)) if last else 0


def _width(table: Table) -> int:
    return max(map(len, table.rows), default=0)


def _texts(row: _Row) -> list[str]:
    return [cell.text for cell in row]


def _at_edge(parts: list[Paragraph | Table], edge: float) -> Table | None:
    for part in parts:
        if isinstance(part, Table):
            return part
        if abs(part.depth - edge) > _EDGE or "\n" in part.content.text:
            break
    return None


def _is_rest_of(upper: _Row, lower: _Row) -> bool:
    if len(upper) != len(lower):
        return False
    pairs = list(zip(_texts(upper), _texts(lower), strict=True))
    if any(NUMERIC.fullmatch(above) and below for above, below in pairs):
        return False
    runs_on = [b[0].islower() and not CLOSED.search(a) and " " in a for a, b in pairs if a and b]
    if lower[0].text and not any(_texts(lower[1:])) and _IN_MID_PHRASE.search(upper[0].text):
        return True
    if lower[0].text:
        return bool(upper[0].text) and (any(runs_on) and (runs_on[0] or not all(_texts(lower))))
    # A row under a cell that spans rows has its first cell empty too, but the others filled.
    is_cut = all(len(a) > _LONG_CELL and not CLOSED.search(a) for a, b in pairs if b)
    return any(runs_on) or is_cut or len(pairs) == 2 or any(a and not b for a, b in pairs[1:])


def join_notes(layouts: list[Layout]) -> None:
    """Small type without a label is a footnote only if the page or column before ends in one."""
    open_note = None
    for layout in layouts:
        notes, layout.notes = layout.notes, []
        for note in notes:
            if note.label is None:
                if not open_note or (
                    not note.is_ruled_off and CLOSED.search(open_note.content.text)
                ):
                    layout.body.append(Paragraph(note.content, 1, 0))
                    continue
                note = note._replace(label=open_note.label, is_continued=True)
            layout.notes.append(open_note := note)
        open_note = open_note if layout.notes else None
