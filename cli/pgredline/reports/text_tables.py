"""Changed rows of a table, as aligned columns of text."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from pgredline.reports.columns import Column, columns_of
from pgredline.reports.grid_model import Cell, Row
from pgredline.reports.marking import Piece, trimmed
from pgredline.reports.text_lines import BRACKETS, Line, Span, plain
from pgredline.reports.typesetting import REMEMBERED, shorten, shorten_start

_GAP = 2
_LONGEST_NAME, _CELL_CONTEXT, _HEADING_LINES = 34, 30, 3

Spans = Sequence[Span]
Measured = tuple[Spans, int]  # with its width on the screen


class Entry(NamedTuple):
    change_id: str
    facts: str
    row: Row
    notes: Sequence[Line]


class _Strip:
    """One column, laid out. Its differences stand beside its values, or else below them."""

    def __init__(self, column: Column, rows: Sequence[Row], *, is_stacked: bool) -> None:
        self.column = column
        cells = [column.cell(row) for row in rows]
        self.changed = [bool(cell.edited) for cell in cells]
        longest = _LONGEST_NAME if is_stacked else 2 * _LONGEST_NAME
        self.cells = [
            _marked(cell, column, is_stacked) if cell.edited else _plain(cell, row, column, longest)
            for cell, row in zip(cells, rows, strict=True)
        ]
        widest = max([size for lines in self.cells for _, size in lines])
        label = max(column.label, column.before_label, key=len)
        longest_word = max(map(len, label.split()), default=0)
        is_marked = column.heading[0].mark != "same"
        heading = max(longest_word, len(label) // _HEADING_LINES) + 4 * is_marked
        wrap_at = max(heading if is_stacked else len(label) + 4, widest)
        self.heading = [
            _measured([("header" if mark == "same" else mark, line)])
            for mark, text in column.heading
            for line in textwrap.wrap(text, max(wrap_at - 4 * (mark in BRACKETS), longest_word, 1))
        ]
        self.width = max([widest, *(size for _, size in self.heading)]) + _GAP
        self._is_right = column.is_numeric and (is_stacked or not column.has_differences)

    def padded(self, lines: Sequence[Measured], level: int) -> Spans:
        spans, size = lines[level] if 0 <= level < len(lines) else ((), 0)
        if self._is_right:
            return ("same", " " * (self.width - size)), *spans
        return ("same", " " * _GAP), *spans, ("same", " " * (self.width - size - _GAP))


def table_lines(entries: Sequence[Entry], width: int) -> Iterator[Line]:
    """Every column if they fit. Else those that changed, in as many bands as it takes."""
    rows = [entry.row for entry in entries]
    columns = columns_of(rows)
    if rows[0].grid.label:
        yield Line([("heading", f"Table: {rows[0].grid.label}")])
    margin = max(len(entry.change_id) for entry in entries)
    room = width - margin - max(len(entry.facts) for entry in entries) - _GAP
    for is_stacked in (False, True):
        strips = [_Strip(column, rows, is_stacked=is_stacked) for column in columns]
        names = [strip for strip in strips if strip.column.is_name] or strips[:1]
        for shown in (strips, [s for s in strips if s.column.is_changed or s in names]):
            if sum(strip.width for strip in shown) <= room:
                yield from _band(entries, range(len(entries)), shown, margin)
                return
    values = [strip for strip in shown if strip not in names]
    room -= sum(strip.width for strip in names)
    if not values or max(strip.width for strip in values) > room:
        yield from _records(entries, columns)
        return
    waiting = set(range(len(entries)))
    for band in _bands(values, room):
        wanted = [at for at in range(len(entries)) if any(strip.changed[at] for strip in band)]
        if len(waiting) == len(entries):  # The first band has the rows that no other one does.
            wanted += [at for at in waiting if not any(strip.changed[at] for strip in values)]
        else:
            yield Line()
        told = [
            e if at in waiting else e._replace(facts="", notes=()) for at, e in enumerate(entries)
        ]
        yield from _band(told, sorted(wanted), names + band, margin)
        waiting.difference_update(wanted)


def _bands(strips: Sequence[_Strip], room: int) -> Iterator[list[_Strip]]:
    band: list[_Strip] = []
    for strip in strips:
        if sum(other.width for other in band) + strip.width > room:
            yield band
            band = []
        band.append(strip)
    yield band


def _band(
    entries: Sequence[Entry], indexes: Sequence[int], strips: Sequence[_Strip], margin: int
) -> Iterator[Line]:
    for above in reversed(range(max(len(strip.heading) for strip in strips))):
        spans: list[Span] = [("same", " " * margin)]
        for strip in strips:
            spans += strip.padded(strip.heading, len(strip.heading) - 1 - above)
        yield Line(spans, is_row=True)
    for index in indexes:
        entry = entries[index]
        for level in range(max([len(strip.cells[index]) for strip in strips])):
            spans = [("label", ("" if level else entry.change_id).ljust(margin))]
            for strip in strips:
                spans += strip.padded(strip.cells[index], level)
            if entry.facts and not level:
                spans.append(("quiet", " " * _GAP + entry.facts))
            yield Line(spans, is_row=True)
        yield from entry.notes


def _records(entries: Sequence[Entry], columns: Sequence[Column]) -> Iterator[Line]:
    """For cells of prose, a line each."""
    for change_id, facts, row, notes in entries:
        name = "  " + shorten(row.label or columns[0].cell(row).text, 3 * _LONGEST_NAME)
        yield Line([("label", change_id), ("same", name), ("quiet", facts and "  " + facts)])
        for column in columns:
            if (cell := column.cell(row)).edited:
                label = [*column.heading, ("same", ": ")] if column.label else []
                yield Line([*label, *_marked(cell, column, False)[0][0]], 4)
        yield from notes


def _plain(cell: Cell, row: Row, column: Column, longest: int) -> list[Measured]:
    text = "" if row.is_header else column.text(row) if column.is_name else cell.text
    if len(text) > longest:
        has_room = len(cell.text) < longest  # for the end of its group's name
        text = shorten_start(text, longest) if has_room else shorten(cell.text, longest)
    return [([("same", text)], _width(text))]


def _marked(cell: Cell, column: Column, is_stacked: bool) -> list[Measured]:
    return _with_difference(tuple(cell.edited), cell.difference(column.label), is_stacked)


@lru_cache(REMEMBERED)
def _with_difference(edited: Sequence[Piece], difference: str, is_stacked: bool) -> list[Measured]:
    spans = trimmed(edited, _CELL_CONTEXT)
    if not difference:
        return [_measured(spans)]
    if is_stacked:
        return [_measured(spans), _measured([("heading", difference)])]
    return [_measured([*spans, ("heading", f" ({difference})")])]


def _measured(spans: Spans) -> Measured:
    return spans, _width(plain(spans))


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if combining(c) else 1 + (east_asian_width(c) in "WF") for c in text)
