"""Rebuilds the rows of tables whose cells each have a line of their own."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from ...grammar.cells import LISTED, STACKED, is_nil
from ...model.structure import PARAGRAPH, ROW, TABLE, Block
from ...work import Work
from .keyed_rows import MOST_CELLS, rows_of_values
from .lines import Lines

LONGEST_CELL = 60
LONGEST_HEADER_WORD = 20
FEWEST_ROWS = 3
SHORTEST_COLUMN = 6

_LISTED_ROW = "*    *"

_Row = tuple[int, int]  # its lines


def listed_tables(lines: Lines, work: Work) -> list[Block]:
    texts = lines.texts
    tables: list[list[_Row]] = []
    for index in lines.places({line for line in lines.distinct if line.startswith(_LISTED_ROW)}):
        end = index + 1
        while end < len(texts) and texts[end][:1] in ("", " ", "\r"):
            end += 1
        work.spend(end - index)
        if not tables or tables[-1][-1][1] < index:
            tables.append([])
        tables[-1].append((index, end))
    blocks = [block for rows in tables for block in _table(lines, rows, LISTED)]
    for rows in tables:
        first, last = rows[0][0], rows[-1][1]
        lines.hide(first, last)
    return blocks


def stacked_tables(lines: Lines, first: int, last: int, work: Work) -> Iterator[Block]:
    """Also makes one paragraph of a column of values, or of a header, that has no known rows."""
    values = lines.values[bisect_left(lines.values, first) : bisect_left(lines.values, last)]
    if not values:
        return
    texts = list(map(str.strip, lines.texts[first:last]))
    work.spend(len(texts) // 2)
    floor = 0
    for group in _labelled_groups(texts, _value_runs(texts, [at - first for at in values], work)):
        start, end = group[0][0], group[-1][1]
        work.spend(5 * (end - start))
        if len(group) >= FEWEST_ROWS:
            rows = [(label - 1, stop) for label, stop in group]
        else:
            rows = rows_of_values(texts, start, end)
        if rows:
            rows = [*_header(texts, floor, rows[0]), *rows]
        elif end - start < SHORTEST_COLUMN:
            continue
        start = rows[0][0] if rows else start
        if start - (top := _wrapped_header(texts, floor, start)) >= SHORTEST_COLUMN:
            yield _block(lines, first + top, first + start, PARAGRAPH)
        if rows:
            yield from _table(lines, [(first + a, first + b) for a, b in rows], STACKED)
        else:
            yield _block(lines, first + start, first + end, PARAGRAPH)
        floor = end


def _value_runs(texts: Sequence[str], values: Sequence[int], work: Work) -> list[_Row]:
    """An empty line, or a dash, between values is an empty cell."""
    runs: list[_Row] = []
    for index in work.each(values, 2):
        if len(texts[index]) > LONGEST_CELL:
            continue
        start, between = (
            index,
            texts[runs[-1][1] : index] if runs and index - runs[-1][1] < 3 else None,
        )
        if between is not None and all(map(is_nil, between)):
            start = runs.pop()[0]
        ends_in_dash = index + 1 < len(texts) and texts[index + 1] and is_nil(texts[index + 1])
        runs.append((start, index + 1 + bool(ends_in_dash)))
    return runs


def _labelled_groups(texts: Sequence[str], runs: list[_Row]) -> Iterator[list[_Row]]:
    """Runs of as many values, each under a label, are rows. Any other run comes alone."""
    group: list[_Row] = []
    for start, end in runs:
        label = texts[start - 1] if start else ""
        # A lone whole number is more often a page or a line's number.
        has_values = end - start > 1 or not texts[start].rstrip(".").isdigit()
        is_row = 0 < len(label) <= LONGEST_CELL and end - start < MOST_CELLS and has_values
        follows = bool(group) and start - group[-1][1] <= 1 + (not texts[start - 2])
        if group and not (is_row and follows and end - start == group[-1][1] - group[-1][0]):
            yield from [group] if len(group) >= FEWEST_ROWS else ([run] for run in group)
            group = []
        if is_row:
            group.append((start, end))
        else:
            yield [(start, end)]
    yield from [group] if len(group) >= FEWEST_ROWS else ([run] for run in group)


def _header(texts: Sequence[str], floor: int, row: _Row) -> list[_Row]:
    """The lines above the first row, if they are as many as its cells."""
    start, end = row
    top = start - (end - start)
    if top < floor or not all(0 < len(text) <= LONGEST_CELL for text in texts[top:start]):
        return []
    is_whole = top == floor or not texts[top - 1] or texts[top - 1][-1] in ".:"
    return [(top, start)] if is_whole else []


def _wrapped_header(texts: Sequence[str], floor: int, start: int) -> int:
    """Where the words begin that stand above a table one to a line."""
    top = start
    while top > floor and len(texts[top - 1]) <= LONGEST_HEADER_WORD:
        if (
            texts[top - 1].endswith((":", ";"))
            or texts[top - 1] == "."
            or not any(texts[max(floor, top - 3) : top])
        ):
            break
        top -= 1
    return next((index for index in range(top, start) if texts[index]), start)


def _table(lines: Lines, rows: list[_Row], style: str) -> Iterator[Block]:
    if blocks := [_block(lines, *row, ROW) for row in rows]:
        yield Block(blocks[0].start, blocks[-1].end, TABLE, {"style": style})
        yield from blocks


def _block(lines: Lines, first: int, last: int, kind: str) -> Block:
    while lines.is_blank(last - 1):
        last -= 1
    return lines.block(first, last, kind, {})
