"""A table as a report shows it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pgredline.reports.marking import Piece
from pgredline.reports.model import Figure
from pgredline.reports.wording import difference_of


class Grid(NamedTuple):
    """A table, with the parts of it that continue on later pages."""

    version_id: int
    start: int  # of its header. Title rows above that read as paragraphs.
    label: str
    style: str  # what parts its cells
    columns: tuple[str, ...]  # Empty without a header.
    names: tuple[int, ...]  # The columns that name a row.
    added: frozenset[str]  # The labels of the columns that only the after side has.

    def column(self, position: int) -> str:
        return self.columns[position] if position < len(self.columns) else ""


@dataclass(slots=True, eq=False, repr=False)
class Cell:
    text: str = ""  # on the after side, or else on the before side
    span: int = 1  # 0 for a column that the cell before it covers
    edited: Sequence[Piece] = ()  # Empty if it is unchanged.
    figures: Sequence[Figure] = ()

    @property
    def pieces(self) -> Sequence[Piece]:
        return self.edited or ([Piece("same", self.text)] if self.text else ())

    def difference(self, column: str) -> str:
        return "; ".join([difference_of(f, column) for f in self.figures if f.difference])


class Row(NamedTuple):
    grid: Grid
    cells: list[Cell]  # one for each column, as far as the row goes
    dropped: Mapping[str, str]  # Its values in columns that only the before side has, by label.
    is_header: bool
    label: str = ""  # of a changed row, with its group
