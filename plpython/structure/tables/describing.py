"""Cuts each run of rows into its tables, and gives each its header, groups and label."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from ...grammar.cells import GUESSED
from ...grammar.vocabulary import CURRENCIES
from ...model.outline import Outline
from ...model.structure import HEADER_ROW, ROW, TABLE, Block, Blocks
from ...work import Work
from .captions import Captions
from .columns import column_labels, labels_in_furniture, name_columns, plain
from .counters import counts_rows
from .grid import DATA, DRAWN, LONE, Grid
from .groups import spanned_groups, spans_rows, titled_groups
from .headers import Header, find_headers

# A caption and a line such as "(in millions)" are among this many passages above the table.
CAPTION_REACH = 3
CAPTION_TAIL = 400
SAMPLE_CELLS, FEWEST_SAMPLE_ROWS = 2_000, 10

_Rows = dict[int, Block]  # The special rows, by their end.


def find_tables(
    body: str,
    starts: Sequence[int],
    order: Sequence[int],
    blanked: Callable[[int], str],
    known: Blocks,
    outline: Outline,
    work: Work,
) -> list[Block]:
    """Every table and special row, the reader's included.

    `order` is equal for equal passages, and `blanked` gives a passage by its index.
    """
    tables: list[Block] = []
    rows = {block.end: block for kind in (ROW, HEADER_ROW) for block in known.of(kind)}
    captions, floor = Captions(), 0
    last_header: list[str] | None = None
    for block in known.of(TABLE):
        first, last = bisect_right(starts, block.start) - 1, bisect_right(starts, block.end - 1)
        # The blanks that lead the first row may belong to the passage before it.
        first += first < last - 1 and starts[first] + len(blanked(first).rstrip()) <= block.start
        if (first := max(first, floor)) >= last:
            continue
        grid = Grid(
            block, starts[first:last], order[first:last], _from(blanked, first), known, work
        )
        lead = range(max(floor, first - CAPTION_REACH), first)
        above = [plain(blanked(index)[-CAPTION_TAIL:]).strip("# ") for index in reversed(lead)]
        previous = blanked(first - 1) if first else ""
        captions.begin(above, (outline.section_at(block.start) or "").rpartition(" > ")[2])
        parts = _parts(grid, find_headers(grid, last_header))
        for part, (span, headers) in enumerate(work.each(parts, 200)):
            own = _attributes(grid, span, headers, rows)
            if headers:
                last_header = grid.cells(headers[0].rows[-1])
            elif labels := labels_in_furniture(grid, body, previous, own["width"]):
                own["columns"] = labels
            own = captions.complete(own, _titles(grid, span, headers), part, len(parts))
            if "scale" in own and (currency := _currency(grid, span)):
                own.setdefault("currency", currency)
            start = grid.span(span.start)[0] if span.start else block.start
            end = grid.span(span[-1])[1] if span.stop < len(grid) else block.end
            tables.append(Block(start, end, TABLE, own))
        floor = last
    return [*tables, *rows.values()]


def _from(blanked: Callable[[int], str], first: int) -> Callable[[int], str]:
    return lambda row: blanked(first + row)


def _parts(grid: Grid, headers: list[Header]) -> list[tuple[range, list[Header]]]:
    """The rows of each table in the grid, with its header and that header's repeats."""
    starts: list[int] = [0]
    parts: list[list[Header]] = [[]]
    for header in headers:
        start, own = header.rows.start, parts[-1]
        is_repeat = own and grid.cells(own[0].rows[-1]) == grid.cells(header.rows[-1])
        if not is_repeat or (grid.kinds[start - 1] == LONE and "sheet" in grid.table.attributes):
            floor = own[-1].rows.stop if own else 0
            while start > floor and grid.kinds[start - 1] in (LONE, DRAWN):
                start -= 1
            if start > starts[-1] and (own or DATA in grid.kinds[:start]):
                starts.append(start)
                parts.append([])
        parts[-1].append(header)
    return list(zip(map(range, starts, [*starts[1:], len(grid)]), parts, strict=True))


def _attributes(grid: Grid, span: range, headers: list[Header], rows: _Rows) -> dict[str, Any]:
    """Those that a table's own rows give. Its header rows and groups are entered in `rows`."""
    width = _width(grid, span)
    own = {**grid.table.attributes, "width": width}
    if own.get("sheet") and own.get("label"):
        own["sheet_name"] = own["label"]
    if headers and any(labels := column_labels(grid, headers[0].rows, width)):
        own["columns"] = labels
    for header in headers:
        for row in header.rows:
            _enter(rows, grid, row, HEADER_ROW, {"guessed": True} if headers[0].is_guessed else {})
    body = range(headers[0].rows.stop if headers else span.start, span.stop)
    is_spanned = spans_rows(grid, body, width)
    groups = spanned_groups(grid, body) if is_spanned else titled_groups(grid, body, width)
    for row, group in groups.items():
        _enter(rows, grid, row, None, {"group": group})
    sampled = grid.sample(body, max(FEWEST_SAMPLE_ROWS, SAMPLE_CELLS // max(width, 10)))
    if sample := [(cells + [""] * width)[:width] for cells in sampled]:
        names = name_columns(sample, int(is_spanned), bool(groups))
        if names != [0]:
            own["names"] = names
        if 0 not in names and counts_rows(sample, own.get("columns", [None])[0]):
            own["counted"] = True
    return own


def _width(grid: Grid, span: range) -> int:
    widths = grid.widths[span.start : span.stop]
    if grid.style not in GUESSED:
        return max(widths)
    counts = Counter(widths)  # Here a row with more cells was split wrongly.
    return max(1, max(counts, key=lambda width: (width > 1, counts[width], width)))


def _enter(rows: _Rows, grid: Grid, row: int, kind: str | None, more: dict[str, Any]) -> None:
    own = grid.own(row) or Block(*grid.span(row), ROW)
    own = rows.get(own.end, own)
    rows[own.end] = Block(own.start, own.end, kind or own.kind, {**own.attributes, **more})


def _titles(grid: Grid, span: range, headers: list[Header]) -> list[str]:
    """The lone cells above and in the header, the lowest first."""
    rows = range(span.start, headers[0].rows.stop if headers else span.start)
    lone = (row for row in reversed(rows) if grid.kinds[row] == LONE and grid.has_stub[row])
    return [plain(grid.cells(row)[0]) for row in lone]


def _currency(grid: Grid, span: range) -> str | None:
    """A statement prints the sign on its first row and its totals only."""
    signs = {cell[:1] for cells in grid.sample(span, FEWEST_SAMPLE_ROWS) for cell in cells[1:]}
    currencies = [CURRENCIES[sign] for sign in signs if sign in CURRENCIES]
    return currencies[0] if len(currencies) == 1 else None
