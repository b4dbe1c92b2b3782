"""Finds tables, their headers and their labels."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ...model.outline import Outline
from ...model.structure import HEADER_ROW, ROW, TABLE, Block, Blocks
from ...work import Work


def find_tables(
    body: str,
    starts: Sequence[int],
    blanked: Callable[[int], str],
    known: Blocks,
    outline: Outline,
    work: Work,
) -> list[Block]:
    """Every table and special row, the reader's included. `blanked` gives a passage by index."""
    return [*known.of(TABLE), *known.of(HEADER_ROW), *known.of(ROW)]
