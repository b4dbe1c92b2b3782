"""Cuts each run of rows into its tables, and gives each its header, label and scale."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from ...grammar.cells import BLANKS, STACKED
from ...model.outline import Outline
from ...model.structure import HEADER_ROW, ROW, TABLE, Block, Blocks
from ...text.raw import lazy
from ...work import Work
from .columns import column_labels, counts_rows, name_columns, plain
from .grid import DRAWN, LONE, Grid
from .groups import spanned_groups, spans_rows, titled_groups
from .headers import Header, find_headers
from .scales import stated_scale

LONGEST_LABEL = 120
# A caption and a line such as "(in millions)" are among this many passages above the table.
CAPTION_REACH = 3
CAPTION_TAIL = 400
BODY_SAMPLE_CELLS = 2_000

_CAPTION = lazy(r"(?i)(?:table|tabelle|tableau|schedule|exhibit) [\dA-Z]{1,4}\b")
_CONTINUED = lazy(r"(?i)\bcont(?:inued|'d|’d|\.)")


def find_tables(
    body: str,
    starts: Sequence[int],
    blanked: Callable[[int], str],
    known: Blocks,
    outline: Outline,
    work: Work,
) -> list[Block]:
    """Every table and special row, the reader's included. `blanked` gives a passage by index."""
    tables: list[Block] = []
    rows = {block.end: block for kind in (ROW, HEADER_ROW) for block in known.of(kind)}
    floor = 0
    for block in known.of(TABLE):
        first, last = bisect_right(starts, block.start) - 1, bisect_right(starts, block.end - 1)
        first += first < last - 1 and starts[first] + len(blanked(first).rstrip()) <= block.start
        first = max(first, floor)
        if first >= last:
            continue
        grid = Grid(block, starts[first:last], _from(blanked, first), known, work)
        lead = range(max(floor, first - CAPTION_REACH), first)
        above = [plain(blanked(index)[-CAPTION_TAIL:]).lstrip("# ") for index in reversed(lead)]
        section = (outline.section_at(block.start) or "").rpartition(" > ")[2]
        parts = _parts(grid)
        for span, headers in parts:
            attributes = _described(grid, span, headers, rows)
            titles = _titles(grid, span, headers)
            attributes |= stated_scale(
                " ; ".join([*titles, block.attributes.get("label") or "", *above])
            )
            if label := _label(block, titles, above, len(parts) > 1) or section:
                attributes["label"] = label[:LONGEST_LABEL]
            if tables and not span.start:
                attributes = _after(tables[-1], attributes, block, above)
            start = grid.span(span.start)[0] if span.start else block.start
            end = grid.span(span[-1])[1] if span.stop < len(grid) else block.end
            tables.append(Block(start, end, TABLE, attributes))
            work.spend(100)
        floor = last
    return [*tables, *rows.values()]


def _from(blanked: Callable[[int], str], first: int) -> Callable[[int], str]:
    return lambda row: blanked(first + row)


def _parts(grid: Grid) -> list[tuple[range, list[Header]]]:
    """The rows of each table in the grid, with its header and that header's repeats."""
    starts: list[int] = [0]
    parts: list[list[Header]] = [[]]
    for header in find_headers(grid):
        start, own = header.rows.start, parts[-1]
        if (
            not own
            or grid.cells(own[0].rows[-1]) != grid.cells(header.rows[-1])
            or (grid.kinds[start - 1] == LONE and "sheet" in grid.table.attributes)
        ):
            floor = own[-1].rows.stop if own else 0
            while start > floor and grid.kinds[start - 1] in (LONE, DRAWN):
                start -= 1
            if start > starts[-1] and (own or start > 1):
                starts.append(start)
                parts.append([])
        parts[-1].append(header)
    return list(zip(map(range, starts, [*starts[1:], len(grid)]), parts, strict=True))


def _described(
    grid: Grid, span: range, headers: list[Header], rows: dict[int, Block]
) -> dict[str, Any]:
    """A table's own attributes. Its header rows and groups are entered in `rows`."""
    widths = grid.widths[span.start : span.stop]
    width = max(widths)
    if grid.style in (BLANKS, STACKED):  # Here a row with more cells was split wrongly.
        counts = Counter(widths)
        width = max(counts, key=lambda count: (count > 1, counts[count], count))
    given = grid.table.attributes
    attributes = {key: value for key, value in given.items() if key != "continued"}
    attributes["width"] = width
    if given.get("sheet") and given.get("label"):
        attributes["sheet_name"] = given["label"]
    labels: list[str | None] = [None]
    if headers and any(labels := column_labels(grid, headers[0].rows, width)):
        attributes["columns"] = labels
    for header in headers:
        for row in header.rows:
            _enter(rows, grid, row, HEADER_ROW, {"guessed": True} if headers[0].is_guessed else {})
    body = range(headers[0].rows.stop if headers else span.start, span.stop)
    is_spanned = spans_rows(grid, body, width)
    groups = spanned_groups(grid, body) if is_spanned else titled_groups(grid, body, width)
    for row, group in groups.items():
        _enter(rows, grid, row, None, {"group": group})
    sample = [
        (cells + [""] * width)[:width]
        for cells in grid.sample(body, max(10, BODY_SAMPLE_CELLS // max(width, 10)))
    ]
    if groups and not is_spanned:
        return attributes
    names = name_columns(sample, int(is_spanned)) if sample else [0]
    if names != [0]:
        attributes["names"] = names
    if 0 not in names and counts_rows(sample, labels[0] if labels else None):
        attributes["counted"] = True
    return attributes


def _enter(
    rows: dict[int, Block], grid: Grid, row: int, kind: str | None, more: dict[str, Any]
) -> None:
    own = grid.own(row) or Block(*grid.span(row), ROW)
    own = rows.get(own.end, own)
    rows[own.end] = Block(own.start, own.end, kind or own.kind, {**own.attributes, **more})


def _titles(grid: Grid, span: range, headers: list[Header]) -> list[str]:
    """The lone cells above and in the header, and the header's first cell; the lowest first."""
    if not headers:
        return []
    header = headers[0].rows
    rows = [row for row in range(span.start, header.stop) if grid.kinds[row] == LONE]
    return [plain(grid.cells(row)[0]) for row in reversed(rows) if grid.has_stub[row]]


def _label(
    block: Block, titles: list[str], above: list[str], is_one_of_several: bool
) -> str | None:
    given: str | None = block.attributes.get("label")
    title = next(filter(_is_caption, titles), None)
    if given:
        return f"{given}: {title}" if title and is_one_of_several else given
    nearest = next((text for text in above if not text.startswith("(")), "")
    return (
        title
        or next(filter(_CAPTION().match, above[:2]), None)
        or (nearest if _is_caption(nearest) else None)
    )


def _is_caption(text: str) -> bool:
    is_short = 2 < len(text) <= LONGEST_LABEL and text[0].isalnum() and not text[0].islower()
    return is_short and text[-1] not in ".,;:" and sum(map(str.isalpha, text)) > len(text) / 2


def _after(previous: Block, own: dict[str, Any], block: Block, above: list[str]) -> dict[str, Any]:
    """A table right after another continues it, or at least shares its caption."""
    earlier = previous.attributes
    is_alike = all(earlier.get(key) == own.get(key) for key in ("width", "style", "sheet_name"))
    is_next = not above or (len(above) == 1 and _CONTINUED().search(above[0]) is not None)
    has_same_columns = own.get("columns") in (None, earlier.get("columns"))
    if block.attributes.get("continued") or (is_alike and is_next and has_same_columns):
        kept = {key: earlier[key] for key in earlier if key != "style"}
        return {**own, **kept, "continues": True} if is_alike else own
    if not above and not block.attributes.get("label"):
        return {
            **{key: earlier[key] for key in ("scale", "share_scale", "currency") if key in earlier},
            **own,
        }
    return own
