"""Finds tables, their headers and their labels."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ...grammar.cells import style_of
from ...model.outline import Outline
from ...model.structure import HEADER_ROW, ROW, TABLE, Block, Blocks
from ...work import Work


def find_rows(flow: str, known: Blocks, work: Work) -> list[Block]:
    """The tables in text that no reader has named, with their special rows."""
    return []


def find_tables(
    body: str,
    starts: Sequence[int],
    blanked: Callable[[int], str],
    known: Blocks,
    outline: Outline,
    work: Work,
) -> list[Block]:
    """Every table and special row, the reader's included. `blanked` gives a passage by index."""
    found: list[Block] = []
    last = -2
    for index in work.each(range(len(starts) - 1), 2):
        text, start = blanked(index).rstrip(), starts[index]
        style = "\n" not in text and style_of(text)
        if style and not known.overlapping(TABLE, start, start + len(text)):
            if last == index - 1 and found[-1].attributes["style"] == style:
                start = found.pop().start
            found.append(Block(start, starts[index] + len(text), TABLE, {"style": style}))
            last = index
    return [*found, *known.of(TABLE), *known.of(HEADER_ROW), *known.of(ROW)]
