"""The rows of one block of a table, and what kind of row each is."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress, count, islice

from ...grammar.cells import BARS, BLANKS, cell_texts, is_quantity, is_rule, split_cells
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

_YEAR = lazy(r"(?<![\d.,])(?:19|20)\d\d(?![\d,]|\.\d)|(?:\d\.(?:19|20)|\d[QH]|/\d\d?/)\d\d\Z")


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
        passages: Sequence[int],
        blanked: Callable[[int], str],
        known: Blocks,
        work: Work,
    ) -> None:
        """`starts`, `passages` and `blanked` are of its rows. Equal `passages` are read once."""
        self.table, self._starts, self._blanked = table, starts, blanked
        self.style: str = table.attributes.get("style", BARS)
        # The block that each special row was given. A header's outranks any other.
        self._own: dict[int, Block] = {}
        for kind in (ROW, HEADER_ROW):
            for block in work.each(known.overlapping(kind, *table[:2]), 3):
                self._own.update(dict.fromkeys(self._rows_in(block), block))
        # A row's own block may part the same text differently.
        self._keys = list(passages)
        for row in self._own:
            self._keys[row] = -1 - row
        self._kept: dict[int, list[str]] = {}
        kinds, widths, stubs = dict[int, str](), dict[int, int](), dict[int, bool]()
        room = KEPT_CELLS
        for key, row in dict(zip(self._keys, count())).items():
            cells = self._read(row)
            if room > 0:
                self._kept[key] = cells
                room -= len(cells) + 1
            kinds[key], widths[key] = row_kind(cells), len(cells)
            stubs[key] = bool(cells and cells[0])
            work.spend(3 + len(cells) // 4)
        self.kinds = list(map(kinds.__getitem__, self._keys))
        self._has_kinds = set(kinds.values())
        self.widths = list(map(widths.__getitem__, self._keys))
        # Whether the first cell is filled.
        self.has_stub = list(map(stubs.__getitem__, self._keys))
        work.spend(len(starts) // 4)

    def __len__(self) -> int:
        return len(self.kinds)

    def cells(self, row: int) -> list[str]:
        return self._kept.get(self._keys[row]) or self._read(row)

    def _read(self, row: int) -> list[str]:
        start, text = self._text(row)
        if self.style == BLANKS and is_rule(text):
            return []
        own = self._own.get(row)
        return read_cells(text, start, self.style, own)[0] if own else cell_texts(text, self.style)

    def _rows_in(self, block: Block) -> Iterator[int]:
        """Those whose words begin within the block."""
        first = max(0, bisect_right(self._starts, block.start) - 1)
        for row in range(first, bisect_left(self._starts, block.end)):
            if self._starts[row] >= block.start or self._text(row)[0] in range(*block[:2]):
                yield row

    def declared_headers(self) -> list[int]:
        return sorted(row for row, own in self._own.items() if own.kind == HEADER_ROW)

    def rows_of(self, kind: str) -> Iterable[int]:
        return compress(count(), map(kind.__eq__, self.kinds)) if kind in self._has_kinds else ()

    def is_rule(self, row: int) -> bool:
        return self.kinds[row] == DRAWN and is_rule(self._text(row)[1])

    def span(self, row: int) -> tuple[int, int]:
        start, text = self._text(row)
        return start, start + len(text)

    def own(self, row: int) -> Block | None:
        """The block that it was given."""
        return self._own.get(row)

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
