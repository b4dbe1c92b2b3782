"""The tables of one version, and their rows as cells."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from ...grammar.cells import BARS, GUESSED, is_quantity, is_rule, without_bars
from ...grammar.contents import is_contents_line
from ...model.structure import CONTENTS, HEADER_ROW, ROW, TABLE, Block
from ...structure.tables.columns import plain
from ...structure.tables.grid import read_cells
from ...structure.tables.groups import SEPARATOR
from ...work import Work
from ..side import Side
from .measures import Measure, column_measures

LONGEST_ROW_LABEL = 120
LONGEST_PAGE_NUMBER = 4

_PAGE_LABELS = ("page", "page no.", "page number", "seite", "página")


class Row(NamedTuple):
    passage: int
    start: int
    text: str
    cells: list[str]  # At least one for each column.
    starts: list[int]  # in the text
    written: int  # How many cells it has before it is padded.
    group: str | None
    is_bare: bool  # It is in no note, and no furniture stands within it.


class Table:
    """A table, with the parts of it that follow on later pages."""

    def __init__(self, side: Side, number: int, block: Block) -> None:
        self.side, self.number, self.start = side, number, block.start
        self.attributes: Mapping[str, Any] = block.attributes
        get = block.attributes.get
        self.label: str | None = get("label")
        self.sheet: str | None = get("sheet_name")
        self.style: str = get("style", BARS)
        self.width: int = get("width", 1)
        self.columns: list[str | None] = get("columns") or [None] * self.width
        self.has_header = "columns" in block.attributes
        self.names: list[int] = get("names", [0])
        self.parts: list[range] = []  # of passages
        self.headers: list[int] = []  # The passages of its header,
        self.repeats: set[int] = set()  # and of that header where it is printed again.
        self.is_header_guessed = False
        self.placed: dict[int, Block] = {}  # The rows whose cells are given.
        self.rows: dict[int, Row] = {}  # Those that differ from the other version.
        self._special: dict[int, Block] = {}  # The rows that have a block of their own.
        self._group_starts: list[int] = []
        self._groups: list[str | None] = [None]

    def add_part(self, block: Block) -> range:
        side = self.side
        self.parts.append(side.passages_in(block.start, block.end))
        special = [
            own
            for kind in (HEADER_ROW, ROW)
            for own in side.cut.blocks.overlapping(kind, block.start, block.end)
            if own.attributes or kind == HEADER_ROW
        ]
        for own in special:
            passages = side.passages_in(own.start, own.end)
            self._special.update(dict.fromkeys(passages, own))
            passage = passages[-1]
            if "cells" in own.attributes:
                self.placed[passage] = own
            if own.kind == HEADER_ROW:
                is_first = len(self.parts) == 1 and passage - self._last_header(passage) <= 2
                (self.headers.append if is_first else self.repeats.add)(passage)
                self.is_header_guessed |= "guessed" in own.attributes
            elif "group" in own.attributes:
                self._group_starts.append(passage)
                self._groups.append(own.attributes["group"])
        return self.parts[-1]

    @property
    def size(self) -> int:
        return sum(map(len, self.parts))

    def is_header(self, passage: int) -> bool:
        return passage in self.repeats or passage in self.headers

    def group_at(self, passage: int) -> str | None:
        return self._groups[bisect_right(self._group_starts, passage)]

    def read(self, passage: int) -> Row:
        side = self.side
        start, text = side.excerpt(passage, passage + 1)
        cells, starts = read_cells(text, start, self.style, self._special.get(passage))
        written = len(cells)
        if written < self.width:
            cells += [""] * (self.width - written)
            starts += [len(text)] * (self.width - written)
        group = self.group_at(passage) if self._group_starts else None
        is_bare = passage in side.main and side.verbatim(passage, passage + 1, start, text) is text
        return Row(passage, start, text, cells, starts, written, group, is_bare)

    def has_columns(self, row: Row) -> bool:
        """Whether it is known which column each of the row's cells is in."""
        if self.style in GUESSED:
            return row.written == self.width and not is_rule(row.text)
        return row.written <= self.width

    def body(self) -> list[Row]:
        """Its rows that differ, without the headers."""
        headers = {*self.headers, *self.repeats}
        return [row for passage, row in self.rows.items() if passage not in headers]

    def has_values(self, row: Row) -> bool:
        is_entry = self.is_page_number(row, len(row.cells) - 1)
        return not is_entry and any(map(is_quantity, row.cells[1:]))

    @cached_property
    def measures(self) -> list[Measure]:
        return column_measures(self.attributes, self.columns, self.names)

    def is_page_number(self, row: Row, column: int) -> bool:
        """Whether the cell ends an entry in a table of contents."""
        if column + 1 < len(row.cells) or not 0 < len(row.cells[column]) <= LONGEST_PAGE_NUMBER:
            return False
        if self.columns[-1]:
            return self.columns[-1].lower() in _PAGE_LABELS
        return is_contents_line(without_bars(row.text))

    def filled(self, passage: int) -> list[int] | None:
        """The columns that hold a row's cells; None if they are simply the first ones."""
        own = self.placed.get(passage)
        spans = own.attributes["cells"] if own else ()
        columns = [column for column, (start, end) in enumerate(spans) if start < end]
        return None if columns == list(range(len(columns))) else columns

    def row_label(self, row: Row) -> str | None:
        """None for a title, which is no row of the table."""
        if self.width > 1 and not any(row.cells[1:]):
            return None
        name = plain(" ".join([row.cells[column] for column in self.names]))[:LONGEST_ROW_LABEL]
        if row.group and name:
            return row.group + SEPARATOR + name
        return name or row.group

    def _last_header(self, default: int) -> int:
        return self.headers[-1] if self.headers else default


class SideTables:
    """The tables of a version, in the order of their passages."""

    def __init__(self, side: Side, work: Work) -> None:
        self.tables: list[Table] = []
        self.side, self._work = side, work
        parts: list[tuple[range, Table]] = []
        blocks = side.cut.blocks
        for block in work.each(blocks.of(TABLE), 20):
            if blocks.at(CONTENTS, block.start):
                continue
            if not (self.tables and block.attributes.get("continues")):
                self.tables.append(Table(side, len(self.tables), block))
            parts.append((self.tables[-1].add_part(block), self.tables[-1]))
        self._parts = sorted(parts, key=lambda part: part[0].start)
        self._ends = [passages.stop for passages, _ in self._parts]

    def at(self, passage: int) -> Table | None:
        place = bisect_right(self._ends, passage)
        is_inside = place < len(self._parts) and passage in self._parts[place][0]
        return self._parts[place][1] if is_inside else None

    def within(self, first: int, last: int) -> Iterable[tuple[range, Table]]:
        """The tables among some passages, each with those of the passages that are its own."""
        for place in range(bisect_right(self._ends, first), len(self._parts)):
            passages, table = self._parts[place]
            if passages.start >= last or first >= last:
                break
            yield range(max(first, passages.start), min(last, passages.stop)), table

    def read(self, passages: range) -> list[Table]:
        """Reads the rows among the passages, and returns their tables."""
        tables = []
        for own, table in self.within(passages.start, passages.stop):
            rows = map(table.read, self._work.each(own, 4 + table.width // 4))
            table.rows.update((row.passage, row) for row in rows if row.text)
            tables.append(table)
        return tables
