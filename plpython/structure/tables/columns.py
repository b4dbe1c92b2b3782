"""The labels of a table's columns, and the columns that name its rows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import filterfalse, pairwise

from ...grammar.cells import BLANKS, MULTILINE, cell_texts, is_nil, is_quantity, is_rule
from ...text.raw import collapse, lazy
from .grid import DATED, DRAWN, WORDS, Grid, row_kind

MOST_NAME_COLUMNS = 3
HEAD_REACH = 600

_ITEM_LABEL = lazy(r"[(\[]?[A-Za-z]{1,2}+[.)\]]?|\([ivx]++\)|\d[\d.]*+\(?[a-z]?\)?")
_YEAR = lazy(r"(?:19|20)\d\d")


def plain(cell: str) -> str:
    """On one line, without Markdown's emphasis."""
    return collapse(cell).strip("*_ ")


def column_labels(grid: Grid, header: range, width: int) -> list[str | None]:
    """The cells above each other are joined, and a cell that spans columns labels each."""
    labels = [""] * width
    for row in reversed(header):
        cells = [plain(cell) for cell in grid.cells(row)[:width]]
        if grid.kinds[row] == DRAWN or (
            len(header) > 1 and not any(cells[1:]) and row < header[-1]
        ):
            continue
        cells += [""] * (width - len(cells))
        own = grid.own(row)
        if own and "spans" in own.attributes:
            cells = _by_spans(cells, own.attributes["spans"])
        elif any(labels):
            cells = _by_repeats(cells, labels)
        labels = [
            below if cell == below else f"{cell} {below}".strip()
            for cell, below in zip(cells, labels, strict=True)
        ]
    return [label or None for label in labels]


def labels_in_furniture(
    grid: Grid, body: str, previous: str, width: int
) -> list[str | None] | None:
    """A header that opens every page has been set aside as a running head.

    `previous` is the passage before the table, with its furniture blanked.
    """
    start = grid.span(0)[0]
    lines = body[max(0, start - HEAD_REACH) : start].splitlines()
    line = next((line for line in reversed(lines) if line.strip() and not is_rule(line)), "")
    if not line or grid.style in MULTILINE or line.strip() in previous[-2 * HEAD_REACH :]:
        return None
    cells = cell_texts(line.strip(), grid.style)
    if grid.style == BLANKS and len(cells) == width - 1 > 1:
        cells.insert(0, "")
    if len(cells) != width or width < 2 or row_kind(cells) not in (WORDS, DATED):
        return None
    return [plain(cell) or None for cell in cells]


def _by_spans(cells: list[str], spans: Sequence[int]) -> list[str]:
    spread: list[str] = []
    for span in spans:
        spread += cells[len(spread) : len(spread) + 1] * span
    return (spread + cells[len(spread) :])[: len(cells)]


def _by_repeats(cells: list[str], below: list[str]) -> list[str]:
    """Where spans are not known, labels that repeat below show them."""
    counts = Counter(filter(None, below[1:]))
    repeated = next((label for label in below[1:] if counts[label] > 1), None)
    if repeated:
        edges = [at for at, label in enumerate(below) if at and label == repeated]
    elif sum(map(bool, cells[1:])) == 1 and cells[1]:
        edges = [1]
    else:
        return cells
    spread = cells[:]
    for start, end in pairwise([*edges, len(cells)]):
        label = next(filter(None, cells[start:end]), "")
        for at in range(start, end):
            label = cells[at] or label
            spread[at] = label if below[at] else cells[at]
    return spread


def _are_names(cells: Sequence[str]) -> bool:
    return len(set(cells)) == len(cells) > 2 and all(cell[:1].isupper() for cell in cells)


def name_columns(body: Sequence[list[str]], skipped: int, has_groups: bool) -> list[int]:
    """The fewest columns of words or years that tell the rows apart; else the first column."""
    columns = list(zip(*body, strict=False))
    filled = [list(filterfalse(is_nil, filter(None, column))) for column in columns]
    valued = [
        at for at, cells in enumerate(filled) if 2 * sum(map(is_quantity, cells)) > len(cells)
    ]
    last_value = max(valued, default=0) or len(columns)
    full = [at for at in range(skipped, last_value) if 2 * len(filled[at]) > len(body)]
    worded = sorted(set(full).difference(valued))
    if len(worded) > 1 and not valued and all(map(_ITEM_LABEL().fullmatch, filled[worded[0]])):
        del worded[0]  # Labels such as (a), which an insertion alters.
    years = [at for at in full if all(map(_YEAR().fullmatch, filled[at]))]
    if not (worded or years):  # The names may follow the values.
        worded = [at for at in range(last_value + 1, len(columns)) if _are_names(columns[at])][:1]
    names: list[int] = []
    distinct = 0
    for at in [*worded, *years, *full[:1]][: 2 * MOST_NAME_COLUMNS]:
        count = len(set(zip(*(columns[name] for name in (*names, at)), strict=True)))
        if count > distinct and distinct < 0.9 * len(body) and len(names) < MOST_NAME_COLUMNS:
            names, distinct = sorted([*names, at]), count
        if has_groups and at == skipped and at in worded:
            break  # The groups tell apart the rows of one name.
    return names or [skipped]
