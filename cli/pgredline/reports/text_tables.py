"""Changed rows of a table, as aligned columns of text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from pgredline.reports.columns import Column, columns_of
from pgredline.reports.grids import Cell, Row
from pgredline.reports.marking import trimmed
from pgredline.reports.text_lines import Line, Span, plain
from pgredline.reports.typesetting import shorten

_GAP = "  "
_NAMING_COLUMNS = 2
_LONGEST_UNCHANGED, _CELL_CONTEXT = 60, 30

Spans = list[Span]


class Entry(NamedTuple):
    change_id: str
    facts: str
    row: Row
    notes: Sequence[Line]


def table_lines(entries: Sequence[Entry], width: int) -> Iterator[Line]:
    """Every column if they fit, else those that changed or name the row, else a line a cell."""
    columns = columns_of([entry.row for entry in entries])
    if label := entries[0].row.grid.label:
        yield Line([("heading", f"Table: {label}")])
    cells = {column: [_spans(column.cell(e.row)) for e in entries] for column in columns}
    sizes = {column: [_width(spans) for spans in cells[column]] for column in columns}
    widths = {column: max(_width(column.heading), *sizes[column]) for column in columns}
    margin = max(len(entry.change_id) for entry in entries)
    room = width - margin - max(len(entry.facts) for entry in entries) - len(_GAP)
    names = [column for column in columns if not column.is_numeric][:_NAMING_COLUMNS] or columns[:1]
    for shown in (columns, [column for column in columns if column.is_changed or column in names]):
        if sum(widths[column] + len(_GAP) for column in shown) <= room:
            break
    else:
        yield from _records(entries, shown, names)
        return
    if any(column.label for column in shown):
        header: Spans = [("same", " " * margin)]
        for column in shown:
            heading = [("header" if mark == "same" else mark, t) for mark, t in column.heading]
            header += _padded(heading, widths[column] - _width(heading), column)
        yield Line(header, is_row=True)
    for index, entry in enumerate(entries):
        spans: Spans = [("label", entry.change_id.ljust(margin))]
        for column in shown:
            spans += _padded(cells[column][index], widths[column] - sizes[column][index], column)
        yield Line([*spans, ("quiet", entry.facts and _GAP + entry.facts)], is_row=True)
        yield from entry.notes


def _records(
    entries: Sequence[Entry], columns: Sequence[Column], names: Sequence[Column]
) -> Iterator[Line]:
    for entry in entries:
        cells = [(column, column.cell(entry.row)) for column in columns]
        name = ", ".join(c.text for column, c in cells if column in names and c.text)
        name = _GAP + shorten(name, 2 * _LONGEST_UNCHANGED)
        facts = entry.facts and _GAP + entry.facts
        yield Line([("label", entry.change_id), ("same", name), ("quiet", facts)])
        for column, cell in cells:
            if cell.is_changed:
                label = [*column.heading, ("same", ": ")] if column.label else []
                yield Line([*label, *_spans(cell)], 4)
        yield from entry.notes


def _spans(cell: Cell) -> Spans:
    if not cell.is_changed:
        return [("same", shorten(cell.text, _LONGEST_UNCHANGED))]
    difference = cell.difference
    return [*trimmed(cell.pieces, _CELL_CONTEXT), ("heading", difference and f" ({difference})")]


def _padded(spans: Sequence[Span], padding: int, column: Column) -> Spans:
    blanks = "same", " " * padding
    is_right = column.is_numeric and not column.has_differences
    return [("same", _GAP), *([blanks, *spans] if is_right else [*spans, blanks])]


def _width(spans: Sequence[Span]) -> int:
    text = plain(spans)
    if text.isascii():
        return len(text)
    return sum(0 if combining(c) else 1 + (east_asian_width(c) in "WF") for c in text)
