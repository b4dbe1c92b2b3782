"""Paragraphs, tables, regions and page breaks: what every structured format is read into."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from pgredline.engine.model.structure import METADATA, NOTE
from pgredline.readers.runs import SPACE, Run, plain

CELL_SEPARATOR = " | "
DEEPEST_HEADING = 9
_CAPTION = re.compile(r"(?=.*[^\W\d_]{3})\w.{2,120}(?<![.,;?!])")
_NESTED_CELL_SEPARATOR = Run("; ", None)


class Paragraph(NamedTuple):
    runs: Sequence[Run]
    level: int = 0  # 0 for body text


class Row(NamedTuple):
    cells: Sequence[str]  # each on one line
    runs: Sequence[Sequence[Run]] = ()  # of each cell, or of none where all are plain
    is_header: bool = False
    spans: Sequence[int] = ()  # The columns that each cell covers: 0 for one that is covered.


class Table(NamedTuple):
    rows: Sequence[Row]
    label: str = ""
    is_sheet: bool = False


class Region(NamedTuple):
    """Blocks that together are a note, a header, metadata or the like."""

    kind: str
    attributes: Mapping[str, object]
    blocks: Sequence[Block]


class PageBreak(NamedTuple):
    pass


class SectionStart(NamedTuple):
    """Where the text begins that the next footers belong to."""


Block = Paragraph | Table | Region | PageBreak | SectionStart


def is_caption(text: str) -> bool:
    """A short line that is not a sentence."""
    return _CAPTION.fullmatch(text) is not None


def has_text(block: Block) -> bool:
    if isinstance(block, Paragraph):
        return any(run.text for run in block.runs)
    return not isinstance(block, Table) or any(any(row.cells) for row in block.rows)


def is_aside(block: Block) -> bool:
    return isinstance(block, Region) and block.kind in (NOTE, METADATA)


def on_one_line(runs: Iterable[Run]) -> list[Run]:
    return [run._replace(text=" ") if run.text[:1] == "\n" else run for run in runs]


def flattened(blocks: Iterable[Block]) -> list[Run]:
    """The blocks on one line, as in a cell. A nested table's cells are parted by semicolons."""
    return _joined(map(_block_runs, blocks), SPACE)


def text_of(blocks: Iterable[Block]) -> str:
    return plain(flattened(blocks))


def _block_runs(block: Block) -> list[Run]:
    if isinstance(block, Paragraph):
        return on_one_line(block.runs)
    if isinstance(block, Table):
        rows = (row.runs or [[Run(cell)] for cell in row.cells if cell] for row in block.rows)
        return _joined((cell for row in rows for cell in row), _NESTED_CELL_SEPARATOR)
    return flattened(block.blocks) if isinstance(block, Region) else []


def _joined(parts: Iterable[Sequence[Run]], separator: Run) -> list[Run]:
    joined: list[Run] = []
    follows_text = False
    for runs in parts:
        if any(run.text for run in runs):
            if follows_text:
                joined.append(separator)
            follows_text = True
        joined += runs
    return joined


def filled_width(cells: Sequence[str]) -> int:
    """How many cells there are without the empty ones at the end."""
    end = len(cells)
    while end and not cells[end - 1]:
        end -= 1
    return end


def sheet_table(rows: list[Row], label: str = "") -> Table:
    """A spreadsheet's table is the same wherever on the sheet it starts."""
    margin = max((len(row.cells) for row in rows), default=0)
    for row in rows:
        margin = next((index for index, cell in enumerate(row.cells[:margin]) if cell), margin)
        if not margin:
            return Table(rows, label, is_sheet=True)
    return Table([_without_margin(row, margin) for row in rows], label, is_sheet=True)


def _without_margin(row: Row, margin: int) -> Row:
    runs = row.runs and [[run for cell in row.runs[: margin + 1] for run in cell]]
    return Row(
        row.cells[margin:] or [""],
        [*runs, *row.runs[margin + 1 :]],
        row.is_header,
        row.spans[margin:],
    )
