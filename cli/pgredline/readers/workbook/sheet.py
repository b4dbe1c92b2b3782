"""One sheet: its rows, and what is laid over them, such as merges, comments and text boxes."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from string import digits

from lxml.etree import _Element

from pgredline.readers import grid, runs
from pgredline.readers.blocks import CELL_SEPARATOR, Block, Row, sheet_table
from pgredline.readers.drawings import read_graphic
from pgredline.readers.flow import Flow
from pgredline.readers.markers import integer
from pgredline.readers.office import Package
from pgredline.readers.runs import Run, one_line
from pgredline.readers.safe_xml import local_name
from pgredline.readers.workbook.cells import EMPTY, CellReader, Content
from pgredline.readers.workbook.references import Area, area, column_index
from pgredline.readers.workbook.styles import X

_READ = [X + name for name in ("row", "col", "mergeCell", "hyperlink", "headerFooter", "oleObject")]
_HIDDEN = {runs.HIDDEN: runs.ON}
_TRUE = ("1", "true")
_PRINT_CODE = re.compile(r'&(?:"[^"]*"|K[0-9A-Fa-f+-]{6}|\d+|P(?: of &N)?|[A-Z])|\bPage (?=&P)')
_MARGIN_SWITCHES = {"first": "differentFirst", "even": "differentOddEven"}


class Sheet:
    def __init__(self, package: Package, part: str, cells: CellReader) -> None:
        self._package = package
        self._part = part
        self._cells = cells
        self._rows: dict[int, list[Content]] = {}
        self._row_number = 0
        self._hidden_columns: set[int] = set()
        self._merges: list[Area] = []
        self._spans: dict[int, list[int]] = {}
        self._overlay = Flow()

    def blocks(self, title: str) -> list[Block]:
        self._cells.shared_formulas = {}
        for element in self._package.stream(self._part, *_READ):
            self._read(element)
        for comment in self._related("comments", f"{X}comment"):
            text = one_line("".join(part.text or "" for part in comment.iter(f"{X}t")))
            self._mark(area(comment.get("ref", "")), {runs.COMMENT: text})
        numbers = sorted(self._rows)
        for merged in self._merges:
            first, end = (bisect_left(numbers, n) for n in (merged.rows.start, merged.rows.stop))
            self._merge(merged, numbers[first:end])
        headers = {
            area(table.get("ref", "")).rows.start
            for table in self._related("table", f"{X}table")
            if table.get("headerRowCount") != "0"
        }
        self._read_drawings()
        rows = [self._row(number, number in headers) for number in numbers]
        return [sheet_table(rows, title), *self._overlay.finish()]

    def _related(self, kind: str, tag: str) -> Iterator[_Element]:
        for name in self._package.related(self._part, kind):
            if (root := self._package.root(name)) is not None:
                yield from root.iter(tag)

    def _read(self, element: _Element) -> None:
        match local_name(element):
            case "row":
                self._read_row(element)
            case "col" if element.get("hidden") in _TRUE:
                first, last = integer(element.get("min"), 1), integer(element.get("max"), 0)
                self._hidden_columns.update(range(max(first, 1) - 1, min(last, 1 << 14)))
            case "mergeCell":
                self._merges.append(area(element.get("ref", "")))
            case "hyperlink":
                link = self._package.link(self._part, element)
                target = runs.link_target(link.target if link else "", element.get("location", ""))
                self._mark(area(element.get("ref", "")), {runs.LINK: target})
            case "headerFooter" if element.getparent() is element.getroottree().getroot():
                for text in _printed_margins(element):
                    self._overlay.put(runs.point(runs.VALUE, f"printed in the margin: {text}"))
            case "oleObject":
                read_graphic(element, self._package, self._part, self._overlay)

    def _read_row(self, row: _Element) -> None:
        self._row_number = number = integer(row.get("r"), self._row_number + 1)
        is_hidden = row.get("hidden") in _TRUE
        contents: list[Content] = []
        column = -1
        for cell in row:
            reference = cell.get("r")
            column = column_index(reference.rstrip(digits)) if reference else column + 1
            if len(cell) and (content := self._cells.read(cell, number, column)) != EMPTY:
                if content.text and (is_hidden or column in self._hidden_columns):
                    content = content.having(_HIDDEN)
                contents += [EMPTY] * (column - len(contents))
                contents[column : column + 1] = [content]
        if contents:
            self._cells.count(sum(len(cell.text) + len(CELL_SEPARATOR) for cell in contents))
            self._rows[number] = contents

    def _cells_up_to(self, number: int, column: int) -> list[Content]:
        contents = self._rows.setdefault(number, [])
        self._cells.count(max(column + 1 - len(contents), 1))
        contents += [EMPTY] * (column + 1 - len(contents))
        return contents

    def _mark(self, place: Area, look: runs.Look) -> None:
        contents = self._cells_up_to(place.rows.start, column := place.columns.start)
        contents[column] = contents[column].having(look)

    def _merge(self, merged: Area, numbers: list[int]) -> None:
        """A merge shows only its first cell. What the others still hold is read, as hidden."""
        top, left, width = merged.rows.start, merged.columns.start, len(merged.columns)
        shows_text = any(cell.text for cell in self._rows.get(top, [])[left : left + 1])
        for number in numbers:
            contents = self._cells_up_to(number, left)
            for column, cell in enumerate(contents[left : left + width], left):
                if cell.text and (number, column) != (top, left):
                    contents[column] = cell.having(_HIDDEN)
            if shows_text and (number > top or width > 1):
                text, own = contents[left]
                sign = grid.MERGED_DOWN if number > top else grid.MERGED_ACROSS
                contents[left] = Content(text, [*(own or [Run(text)]), sign])
        if shows_text and width > 1:
            spans = self._spans.setdefault(top, [])
            spans += [1] * (left - len(spans))
            spans[left : left + width] = [width, *[0] * (width - 1)]

    def _row(self, number: int, is_header: bool) -> Row:
        contents = self._rows.pop(number)
        has_runs = any(cell.runs for cell in contents)
        cell_runs = [cell.runs or [Run(cell.text)] for cell in contents] if has_runs else ()
        texts = [cell.text for cell in contents]
        return Row(texts, cell_runs, is_header, self._spans.get(number, ()))

    def _read_drawings(self) -> None:
        for name in self._package.related(self._part, "drawing"):
            drawing = self._package.root(name)
            for element in () if drawing is None else drawing.iter():
                if next(element.iterancestors("{*}Fallback"), None) is None:
                    read_graphic(element, self._package, name, self._overlay)
        for control in self._related("ctrlProp", "{*}formControlPr"):
            if control.get("objectType") in ("CheckBox", "Radio"):
                self._overlay.put(runs.point(runs.VALUE, "☒" if control.get("checked") else "☐"))


def _printed_margins(margins: _Element) -> Iterator[str]:
    for margin in margins:
        switch = _MARGIN_SWITCHES.get(local_name(margin)[: -len("Header")])
        text = one_line(_PRINT_CODE.sub(" ", margin.text or ""))
        if text and (switch is None or margins.get(switch) in _TRUE):
            yield text
