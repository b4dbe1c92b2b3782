"""The columns of a table without a grid, and the place of a line's cells in them."""

from __future__ import annotations

from bisect import bisect_right
from itertools import accumulate, pairwise

from pgredline.readers.pdf.geometry import Line, Span
from pgredline.readers.pdf.line_cells import CELL_GAP, GAP_AT_STOP
from pgredline.readers.pdf.rows import Cells


class Columns:
    """The fullest rows say how many there are, since a heading may straddle columns."""

    def __init__(self, rows: list[list[Span]], lines: list[Line]) -> None:
        self.width = width = max(map(len, rows))
        full = [row for row in rows if len(row) == width]
        ink = [(piece.left, piece.right) for line in lines for piece in _pieces(line)]
        self._starts = sorted(
            _gutter(max(row[i - 1].right for row in full), min(row[i].left for row in full), ink)
            for i in range(1, width)
        )

    def parted(self, line: Line) -> list[Span] | None:
        """The line's words by their columns. None if any run from one into the next."""
        cells: dict[int, Span] = {}
        for piece in _pieces(line):
            column = bisect_right(self._starts, piece.left)
            if column != bisect_right(self._starts, piece.right):
                return None
            cells.setdefault(column, Span([])).words += piece.words
        return list(cells.values())

    def is_in_later_column(self, line: Line) -> bool:
        return bool(line.spans) and line.first.left > self._starts[0] and bool(self.parted(line))

    def fits(self, line: Line) -> bool:
        """Whether a line of one cell ends before the next column's text begins."""
        starts = self._starts
        column = bisect_right(starts, line.first.left)
        return column == len(starts) or line.last.right < starts[column] + CELL_GAP * line.size

    def place(self, cells: list[Span]) -> Cells:
        placed: Cells = []
        for index, cell in enumerate(cells):
            anchor = (cell.left + cell.right) / 2 if index else cell.left
            column = min(bisect_right(self._starts, anchor), self.width - len(cells) + index)
            placed += [[] for _ in range(column - len(placed))]
            placed.append(cell.words)
        return placed + [[] for _ in range(self.width - len(placed))]


def _pieces(line: Line) -> list[Span]:
    """Its words, parted wherever the gap is wider than a space."""
    pieces: list[Span] = []
    for word in line.words:
        if pieces and word.left - pieces[-1].right <= GAP_AT_STOP * line.size:
            pieces[-1].words.append(word)
        else:
            pieces.append(Span([word]))
    return pieces


def _gutter(left: float, right: float, ink: list[tuple[float, float]]) -> float:
    """The middle of the widest stretch that the fewest lines cross."""
    inside = [(max(a, left), min(b, right)) for a, b in ink if a < right and b > left]
    if left >= right or not inside:
        return (left + right) / 2
    edges = sorted([(a, 1) for a, _ in inside] + [(b, -1) for _, b in inside])
    depths = accumulate((step for _, step in edges), initial=0)
    stretches = zip(depths, pairwise([left, *(x for x, _ in edges), right]), strict=True)
    return min((depth, a - b, (a + b) / 2) for depth, (a, b) in stretches if a < b)[2]
