"""Rebuilds the rows of tables whose cells each have a line of their own."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import compress, count, pairwise

from ...grammar.cells import LISTED, STACKED, is_nil, is_value
from ...model.structure import ROW, TABLE, Block
from ...text.raw import lazy
from ...work import Work
from .lines import Lines

LONGEST_CELL = 60
MOST_CELLS = 24
FEWEST_VALUES = 3
# Rows that are known by their first cell alone, such as a year, must be this many.
FEWEST_KEYED_ROWS = 2
# From one such row to the next, a year may rise by this much, and any other number by one.
LONGEST_YEAR_STEP = 40

_LISTED_ROW = "*    *"
_KEY = lazy(r"(\d{1,4}+(\.\d)?)\.?(?:\s|\Z)")
_DIGITS = lazy(r"\d[\d,]*+")

_Row = tuple[int, int]  # its lines


def listed_tables(lines: Lines, first: int, last: int, work: Work) -> Iterator[Block]:
    rows: list[_Row] = []
    for index in [at for at in range(first, last) if lines.texts[at].startswith(_LISTED_ROW)]:
        end = index + 1
        while end < last and lines.texts[end][:1] in ("", " ", "\r"):
            end += 1
        work.spend(end - index)
        if rows and rows[-1][1] < index:
            yield from _table(lines, rows, LISTED)
            rows = []
        rows.append((index, end))
    yield from _table(lines, rows, LISTED)


def stacked_tables(lines: Lines, first: int, last: int, work: Work) -> Iterator[Block]:
    texts = list(map(str.strip, lines.texts[first:last]))
    is_cell = [len(text) <= LONGEST_CELL and is_value(text) for text in work.each(texts)]
    runs: list[_Row] = []
    for index in compress(count(), is_cell):
        # One empty line is an empty cell.
        if runs and index - runs[-1][1] <= 2 and all(map(is_nil, texts[runs[-1][1] : index])):
            runs[-1] = runs[-1][0], index + 1
        else:
            runs.append((index, index + 1))
    floor = 0
    for group in _labelled_groups(texts, runs):
        work.spend(5 * (group[-1][1] - group[0][0]))
        if len(group) >= FEWEST_VALUES:
            rows = [(start - 1, end) for start, end in group]
        else:
            rows = [row for run in group for row in _keyed_rows(texts, *run)]
        if rows:
            rows = [*_header(texts, floor, rows[0]), *rows]
            yield from _table(lines, [(first + a, first + b) for a, b in rows], STACKED)
            floor = rows[-1][1]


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
            yield from [group] if len(group) >= FEWEST_VALUES else ([run] for run in group)
            group = []
        if is_row:
            group.append((start, end))
        else:
            yield [(start, end)]
    yield from [group] if len(group) >= FEWEST_VALUES else ([run] for run in group)


def _keyed_rows(texts: Sequence[str], start: int, end: int) -> list[_Row]:
    """Rows that each begin with the next year, age or number; or else one row of mixed values."""
    if end - start < FEWEST_VALUES:
        return []
    for opening in range(start, min(start + MOST_CELLS, end)):
        keys = [opening]
        while (following := _next_key(texts, keys[-1], end)) is not None:
            keys.append(following)
        if len(keys) >= FEWEST_KEYED_ROWS + (opening > start) and end - keys[-1] <= MOST_CELLS:
            return list(pairwise([*([start] if opening > start else []), *keys, end]))
    shapes = {_DIGITS().sub("0", text) for text in texts[start:end] if text}
    return [(start, end)] if end - start <= MOST_CELLS and len(shapes) > 1 else []


def _next_key(texts: Sequence[str], index: int, end: int) -> int | None:
    if not (key := _KEY().match(texts[index])):
        return None
    value = float(key[1])
    is_year = len(key[1]) == 4 and not key[2]
    steps = {
        at: step
        for at in range(index + 2, min(index + MOST_CELLS + 1, end))
        if (other := _KEY().match(texts[at])) and bool(other[2]) == bool(key[2])
        if 0 < (step := float(other[1]) - value) <= (LONGEST_YEAR_STEP if is_year else 1)
    }
    return min(steps, key=steps.__getitem__, default=None)


def _header(texts: Sequence[str], floor: int, row: _Row) -> list[_Row]:
    """The lines above the first row, if they are as many as its cells."""
    start, end = row
    top = start - (end - start)
    if top < floor or not all(0 < len(text) <= LONGEST_CELL for text in texts[top:start]):
        return []
    is_whole = top == floor or not texts[top - 1] or texts[top - 1][-1] in ".:"
    return [(top, start)] if is_whole else []


def _table(lines: Lines, rows: list[_Row], style: str) -> Iterator[Block]:
    blocks = []
    for first, last in rows:
        while lines.is_blank(last - 1):
            last -= 1
        blocks.append(lines.block(first, last, ROW, {}))
    if blocks:
        yield Block(blocks[0].start, blocks[-1].end, TABLE, {"style": style})
        yield from blocks
