"""Word's tables, with their merged cells and what a table's style gives its first rows."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from lxml.etree import _Element

from pgredline.readers import grid
from pgredline.readers.blocks import Block, Paragraph, has_text, text_of
from pgredline.readers.markers import integer
from pgredline.readers.runs import HIDDEN, VALUE, point
from pgredline.readers.word.document import Document
from pgredline.readers.word.styles import Settings
from pgredline.readers.word.tags import OFF, VAL, W, child, is_on, value

_WRAPPERS = {W + name for name in ("sdt", "sdtContent", "customXml", "ins", "moveTo", "del")}
# The parts that a style may set apart, in the order of application: (name, switch, its old bit).
_PARTS = (
    ("firstCol", "firstColumn", 0x80),
    ("lastCol", "lastColumn", 0x100),
    ("firstRow", "firstRow", 0x20),
    ("lastRow", "lastRow", 0x40),
)
_USUAL_LOOK = "04A0"
_BOX = Paragraph([point(VALUE, "set in a table")])

CellReader = Callable[[_Element, Settings], list[Block]]


def read_table(table: _Element, document: Document, caption: str, read: CellReader) -> list[Block]:
    whole, by_part = _style_settings(table, document)
    rows: list[grid.GridRow] = []
    members = list(_members(table, "tr", document))
    for row in members:
        properties = child(row, "trPr")
        skipped = integer(value(properties, "gridBefore"), 0)
        cells = [grid.Cell((), skipped)] if skipped else []
        own = list(_members(row, "tc", document))
        for cell in own:
            edges = cell is own[0], cell is own[-1], row is members[0], row is members[-1]
            applied = (settings for settings, is_at in zip(by_part, edges, strict=True) if is_at)
            _add_cell(cells, cell, read(cell, sum(applied, whole)))
        rows.append(grid.GridRow(cells, is_on(child(properties, "tblHeader"))))
    contents = [cell.content for row in rows for cell in row.cells]
    lone_cell = sum(any(map(has_text, content)) for content in contents) < 2
    if lone_cell or all(len(row.cells) < 2 for row in rows):  # a box around paragraphs
        return [_BOX, *(block for content in contents for block in content)]
    label = caption or value(table, "tblPr", "tblCaption") or ""
    return grid.to_table(rows, label, keep_empty_columns=True)


def _add_cell(cells: list[grid.Cell], cell: _Element, content: list[Block]) -> None:
    """Word does not show what a cell holds once it is merged into another."""
    span, down, across = 1, False, False
    for setting in cell[0] if len(cell) and cell[0].tag == f"{W}tcPr" else ():
        if (tag := setting.tag) == f"{W}gridSpan":
            span = integer(setting.get(VAL), 1)
        elif tag == f"{W}vMerge":
            down = setting.get(VAL) != "restart"
        elif tag == f"{W}hMerge":
            across = setting.get(VAL) != "restart" and bool(cells)
    if (down or across) and (unseen := text_of(content)):
        content = [Paragraph([point(HIDDEN, unseen)])]
    if across:
        cells[-1] = grid.Cell([*cells[-1].content, *content], cells[-1].columns + span)
    else:
        merged = [Paragraph([grid.MERGED_DOWN])] if down else []
        cells.append(grid.Cell([*content, *merged], span))


def _style_settings(table: _Element, document: Document) -> tuple[Settings, list[Settings]]:
    style_id, look = value(table, "tblPr", "tblStyle"), child(table, "tblPr", "tblLook")
    switches = {} if look is None else dict(look.items())
    bits = int(switches.get(VAL, _USUAL_LOOK), 16)
    by_part = [
        document.styles.of_style(style_id, name)
        if switches.get(W + switch, "1" if bits & bit else "0") not in OFF
        else ()
        for name, switch, bit in _PARTS
    ]
    return document.styles.of_style(style_id), by_part


def _members(parent: _Element, name: str, document: Document) -> Iterator[_Element]:
    """A table's rows or a row's cells, through any content controls around them."""
    for member in parent:
        if member.tag == W + name:
            if document.keeps_owner(child(member, f"{name}Pr")):
                yield member
        elif member.tag in _WRAPPERS and document.keeps(member):
            yield from _members(member, name, document)
