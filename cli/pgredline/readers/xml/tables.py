"""Tables in the models of HTML, CALS and the CFR."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from lxml.etree import _Element

from pgredline.readers import grid
from pgredline.readers.blocks import Block, text_of
from pgredline.readers.markers import integer
from pgredline.readers.xml.vocabulary import ROW, has_own_text, name_of

_HEADER_ROWS = ("boxhd", "columnheaderrow")
_TITLES = ("ttitle", "caption", "title")

Reader = Callable[[_Element], list[Block]]


def read_table(table: _Element, read: Reader) -> list[Block]:
    blocks: list[Block] = []
    rows: list[grid.GridRow] = []
    label, columns = "", _Columns(table)
    for part in _parts(table):
        name = name_of(part)
        if name == "boxhd" and len(part):
            rows += _stacked_header(part, read)
        elif ROW.fullmatch(name) and len(part) and not has_own_text(part):
            is_header = name in _HEADER_ROWS or name_of(part.getparent()) == "thead"
            is_header |= all(name_of(cell) == "th" for cell in part)
            rows.append(grid.GridRow([columns.cell(c, read(c)) for c in part], is_header))
        elif content := read(part):  # a title or a note
            blocks += [*grid.to_table(rows, label), *content]
            label, rows = text_of(content) if name in _TITLES else label, []
    return blocks + grid.to_table(rows, label)


def _parts(element: _Element) -> Iterator[_Element]:
    for child in element:
        name = name_of(child)
        if len(child) and not (has_own_text(child) or ROW.fullmatch(name) or name in _TITLES):
            yield from _parts(child)
        else:
            yield child


class _Columns:
    """In CALS an entry may name its columns, and then the empty entries are not written."""

    def __init__(self, table: _Element) -> None:
        self._indexes: dict[str | None, int] = {}
        for group in table.iterfind("{*}tgroup"):
            number = 0
            for column in group.iterfind("{*}colspec"):
                number = integer(column.get("colnum"), number + 1)
                self._indexes[column.get("colname", "")] = min(max(number, 1), grid.WIDEST_SPAN) - 1
        self._spans = {span.get("spanname", ""): span for span in table.iterfind("*/{*}spanspec")}

    def cell(self, entry: _Element, content: list[Block]) -> grid.Cell:
        named = self._spans.get(entry.get("spanname", " "), entry)
        first = self._indexes.get(named.get("namest") or entry.get("colname"))
        last = self._indexes.get(named.get("nameend"))
        if first is not None and last is not None:
            columns = last - first + 1
        else:  # The CFR counts the further columns, after a letter for the alignment.
            further = integer(entry.get("A", "").lstrip("LRJC"), 0)
            columns = integer(entry.get("colspan"), further + 1)
        rows = integer(entry.get("rowspan"), integer(entry.get("morerows"), 0) + 1)
        return grid.Cell(content, columns, rows, first)


def _stacked_header(box: _Element, read: Reader) -> list[grid.GridRow]:
    """The CFR lists a header's cells in one row, each followed by those that stand under it."""
    rows: list[grid.GridRow] = []
    above: list[list[grid.Cell]] = []  # the rows whose last cell is still open
    column = -1
    for heading in box:
        depth = min(max(integer(heading.get("H"), 1), 1), len(above) + 1) - 1
        if depth < len(above) or not above:
            column += 1
            for cells in above[:depth]:
                cells[-1] = cells[-1]._replace(columns=cells[-1].columns + 1)
        if depth == len(rows):
            rows.append(grid.GridRow([], is_header=True))
        rows[depth].cells.append(grid.Cell(read(heading), column=column))
        above = [row.cells for row in rows[: depth + 1]]
    return rows
