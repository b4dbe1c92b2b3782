"""The rows of one block of a table, and what kind of row each is."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from ...grammar.cells import BARS, BLANKS, is_quantity, is_rule, special_row, split_cells
from ...model.structure import HEADER_ROW, ROW, Block, Blocks
from ...text.raw import lazy
from ...work import Work
from .periods import period_of

DATA = "data"  # It has a value.
DATED = "dated"  # Its only values are periods, such as years.
WORDS = "words"
LONE = "lone"  # One cell of words: a title, a note or the name of a group.
DRAWN = "drawn"  # A rule, the numbers of the columns, or nothing.

KEPT_CELLS = 20_000

_YEAR = lazy(r"(?<![\d.,])(?:19|20)\d\d(?![\d,]|\.\d)|\d\.(?:19|20)\d\d\Z")


def read_cells(text: str, start: int, style: str, own: Block | None) -> tuple[list[str], list[int]]:
    """A cell for each column, and where it starts in the text, which is at `start` of the body."""
    if not own:
        return split_cells(text, style)
    if "cells" in own.attributes:
        shift, size = own.start - start, len(text)
        spans = [[max(0, min(shift + at, size)) for at in span] for span in own.attributes["cells"]]
        cells, starts = [text[a:b] for a, b in spans], [a for a, _ in spans]
    else:
        cells, starts = split_cells(text, style)
    widths = own.attributes.get("spans", ())
    if sum(widths) > len(cells) == len(widths):
        for at in reversed(range(len(widths))):
            starts[at + 1 : at + 1] = [starts[at] + len(cells[at])] * (widths[at] - 1)
            cells[at + 1 : at + 1] = [""] * (widths[at] - 1)
    return cells, starts


class Grid:
    """Rows are numbered from 0. Beyond the first, their cells are read again when needed."""

    def __init__(
        self,
        table: Block,
        starts: Sequence[int],
        blanked: Callable[[int], str],
        known: Blocks,
        work: Work,
    ) -> None:
        """`starts` and `blanked` are of the table's own passages."""
        self.table, self._starts, self._blanked = table, starts, blanked
        self.style: str = table.attributes.get("style", BARS)
        self.has_special_rows = any(
            known.overlapping(kind, *table[:2]) for kind in (ROW, HEADER_ROW)
        )
        self._known = known if self.has_special_rows else None
        self.kinds: list[str] = []
        self.widths: list[int] = []
        self.has_stub: list[bool] = []  # whether the first cell is filled
        self._kept: list[list[str]] = []
        room = KEPT_CELLS
        for row in range(len(starts)):
            cells = self._read(row)
            if room > 0:
                self._kept.append(cells)
                room -= len(cells) + 1
            self.kinds.append(row_kind(cells))
            self.widths.append(len(cells))
            self.has_stub.append(bool(cells and cells[0]))
            work.spend(3 + len(cells) // 4)

    def __len__(self) -> int:
        return len(self.kinds)

    def cells(self, row: int) -> list[str]:
        return self._kept[row] if row < len(self._kept) else self._read(row)

    def _read(self, row: int) -> list[str]:
        start, text = self._text(row)
        if self.style == BLANKS and is_rule(text):
            return []
        own = special_row(self._known, start) if self._known else None
        return read_cells(text, start, self.style, own)[0]

    def is_declared_header(self, row: int) -> bool:
        own = self.own(row)
        return own is not None and own.kind == HEADER_ROW

    def is_rule(self, row: int) -> bool:
        return self.kinds[row] == DRAWN and is_rule(self._text(row)[1])

    def span(self, row: int) -> tuple[int, int]:
        start, text = self._text(row)
        return start, start + len(text)

    def own(self, row: int) -> Block | None:
        """The block that it was given."""
        return special_row(self._known, self._text(row)[0]) if self._known else None

    def sample(self, rows: Iterable[int], most: int) -> list[list[str]]:
        """The cells of the first rows that hold more than a title."""
        filled = (row for row in rows if self.kinds[row] not in (LONE, DRAWN))
        return list(map(self.cells, islice(filled, most)))

    def _text(self, row: int) -> tuple[int, str]:
        passage = self._blanked(row)
        text = passage.lstrip()
        return self._starts[row] + len(passage) - len(text), text.rstrip()


def row_kind(cells: list[str]) -> str:
    is_dated = False
    for cell in reversed(cells):
        if cell and is_quantity(cell):
            if not (_YEAR().search(cell) and cell[0].isdigit() and period_of(cell)):
                return DRAWN if "(1)" in cells and _numbers_columns(cells) else DATA
            is_dated = True
    filled = [cell for cell in cells if cell]
    if is_dated and (len(filled) > 1 or not cells[0]):
        return DATED
    if not filled or is_rule(" ".join(filled)):
        return DRAWN
    return LONE if len(filled) == 1 else WORDS


def _numbers_columns(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return len(filled) > 2 and all(cell == f"({n})" for n, cell in enumerate(filled, 1))
