"""Finds the rows in some text of a version, and where their cells are."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from pgredline.engine.grammar.cells import is_rule, row_at, special_row
from pgredline.engine.model.versions import Excerpt
from pgredline.reports.model import Version
from pgredline.reports.typesetting import is_tidy, printable

_START, _END = attrgetter("start"), attrgetter("end")


@dataclass(slots=True, eq=False, repr=False)
class PlacedCell:
    start: int  # in the body
    end: int
    row: int  # among the rows of one change
    column: int
    span: int
    text: str  # on one line


class PlacedRow(NamedTuple):
    cells: list[PlacedCell]
    is_header: bool


def placed_rows(version: Version, raw: str | None, origin: int | None) -> list[PlacedRow]:
    """Empty if any of the text is outside a table. A line that is only drawn is no row."""
    if raw is None or origin is None:
        return []
    text, at = version.typesetting.mask(raw, origin), 0
    excerpt, rows = Excerpt(text, origin, version.blocks), list[PlacedRow]()
    unwrap = version.typesetting.unwrapper.unwrap
    while at < len(text):
        if text[at].isspace():
            at += 1
            continue
        if not (row := row_at(excerpt, at)):
            return []
        if not is_rule(text[row.start : row.end]):
            own = special_row(version.blocks, origin + at)
            spans = own.attributes.get("spans", ()) if own else ()
            if len(spans) != len(row.cells):
                spans = [1] * len(row.cells)
            cells, number, column = [], len(rows), 0
            for (start, end), span in zip(row.cells, spans, strict=True):
                if span or start < end:  # A spanning cell may be padded with empty ones.
                    words, span = text[start:end], span or 1
                    if not is_tidy(words):
                        words = printable(unwrap(words))
                    cells.append(
                        PlacedCell(origin + start, origin + end, number, column, span, words)
                    )
                    column += span
            rows.append(PlacedRow(cells, row.is_header))
        at = max(row.end, at + 1)
    return rows


def touched(cells: list[PlacedCell], start: int, end: int) -> list[PlacedCell]:
    """Those that have some of their text in a span."""
    found = cells[bisect_right(cells, start, key=_END) : bisect_left(cells, end, key=_START)]
    return [cell for cell in found if cell.text] if start < end else []


def nearest(cells: list[PlacedCell], offset: int) -> PlacedCell:
    index = bisect_right(cells, offset, key=_START)
    if not 0 < index < len(cells):
        return cells[-1 if index else 0]
    left, right = cells[index - 1], cells[index]
    return left if offset - left.end <= right.start - offset else right
