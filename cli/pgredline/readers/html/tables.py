"""An HTML table: data, or only a way to lay out the page."""

from __future__ import annotations

import re

from pgredline.readers import grid
from pgredline.readers.blocks import Block, Paragraph, Table, has_text
from pgredline.readers.runs import SPACE

# More paragraphs than this in one cell make the table a page layout rather than data.
_CELL_PARAGRAPHS = 12
_LIST_MARKER = re.compile(r"[•●◦▪·■]|\(\w{1,4}\)|(?:\d{1,2}|[a-z])[.)]")


class OpenTable:
    def __init__(self) -> None:
        self.label = ""
        self._groups: list[tuple[str, list[list[tuple[grid.Cell, bool]]]]] = [("tbody", [[]])]

    def start_group(self, tag: str) -> None:
        self._groups.append((tag, [[]]))

    def start_row(self) -> None:
        self._groups[-1][1].append([])

    def add(self, cell: grid.Cell, *, is_header: bool) -> None:
        self._groups[-1][1][-1].append((cell, is_header))

    def blocks(self) -> list[Block]:
        rows = self._rows()
        contents = [cell.content for row in rows for cell in row.cells]
        filled = [shown for content in contents if (shown := list(filter(has_text, content)))]
        boxed = len(filled) < 2 or all(len(row.cells) < 2 for row in rows)
        if boxed or any(map(_is_page_region, filled)):
            return [block for content in contents for block in content]
        blocks = grid.to_table(rows, self.label)
        return _hanging_indents(blocks[0]) or blocks

    def _rows(self) -> list[grid.GridRow]:
        """The foot is shown last, and no cell reaches beyond its group of rows."""
        result = []
        for tag, rows in sorted(self._groups, key=lambda group: group[0] == "tfoot"):
            for index, row in enumerate(rows):
                left = len(rows) - index
                cells = [cell._replace(rows=min(cell.rows or left, left)) for cell, _ in row]
                kinds = [is_header for cell, is_header in row if any(map(has_text, cell.content))]
                if row or index:
                    is_header = tag == "thead" or (len(kinds) > 1 and all(kinds))
                    result.append(grid.GridRow(cells, is_header))
        return result


def _hanging_indents(table: Block) -> list[Block]:
    rows = table.rows if isinstance(table, Table) else ()
    filled = [row for row in rows if any(row.cells)]
    if not all(len(row.cells) == 2 and _LIST_MARKER.fullmatch(row.cells[0]) for row in filled):
        return []
    return [Paragraph([*row.runs[0], SPACE, *row.runs[1]]) for row in filled]


def _is_page_region(content: list[Block]) -> bool:
    """A cell with a heading above text, a table of rows or a page of prose."""
    return len(content) > _CELL_PARAGRAPHS or any(
        (isinstance(block, Table) and len(block.rows) > 2)
        or (isinstance(block, Paragraph) and block.level and len(content) > 1)
        for block in content
    )
