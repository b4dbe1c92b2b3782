"""Reads what a table's row is called."""

from __future__ import annotations

from bisect import bisect_right

from ...grammar.cells import BARS
from ...model.structure import ROW, TABLE
from ...structure.tables.columns import plain
from ...structure.tables.grid import read_cells
from ...text.normalize import normalize
from ..counterparts import Body, passages_of


class RowNames:
    def __init__(self, body: Body) -> None:
        self._body = body
        self._groups = [row for row in body.cut.blocks.of(ROW) if "group" in row.attributes]

    def at(self, offset: int) -> str | None:
        """With the group that the row is in. None outside a table, and for a row without a name."""
        cut = self._body.cut
        if not (table := cut.blocks.at(TABLE, offset)):
            return None
        end = cut.starts[passages_of(cut, offset, offset + 1).stop]
        style, own = table.attributes.get("style", BARS), cut.blocks.at(ROW, offset)
        cells, _ = read_cells(self._body.text(offset, end).rstrip(), offset, style, own)
        columns = table.attributes.get("names", [0])
        name = normalize(plain(" ".join(cells[at] for at in columns if at < len(cells))))
        above = bisect_right(self._groups, offset, key=lambda row: row.start) - 1
        is_grouped = above >= 0 and self._groups[above].start >= table.start
        group = self._groups[above].attributes["group"] if is_grouped else None
        return f"{group or ''}\n{name}".casefold() if name else None
