"""What became of a table's columns, said once for all its rows."""

from __future__ import annotations

from collections.abc import Iterator

from ...classify.noise import may_be_noise
from ...grammar.cells import GUESSED
from ...text.normalize import normalize
from .columns import Columns
from .measures import NO_MEASURE, Measure
from .table import Table

# The kind, the column's label, its label before, and a sentence.
Event = tuple[str, str | None, str | None, str]


class Shape:
    def __init__(
        self, old: Table, new: Table, columns: Columns, has_tied_rows: bool, is_silent: bool
    ) -> None:
        """`is_silent` says that the columns are too unsure for any event."""
        self.old, self.new, self.columns = old, new, columns
        # Without a header, it takes several rows that all gained a cell to prove a new column.
        self.is_all_changed = not has_tied_rows and min(len(old.rows), len(new.rows)) > 2
        olds, news = columns.free()
        self.removed = set() if is_silent else self._proven(old, olds)
        self.added = set() if is_silent else self._proven(new, news)
        # The columns of each side that have neither a partner nor an event.
        self.lone = set(olds) - self.removed, set(news) - self.added
        is_labelled = old.has_header and new.has_header
        is_flush = "flush" in old.attributes and "flush" in new.attributes
        is_sure = not is_silent or (is_flush and old.width == new.width)
        pairs = columns.pairs if is_labelled and is_sure else []
        self.renamed = {b: a for a, b in pairs if self._is_renamed(a, b)}
        self.pairs, self.in_order = columns.pairs, columns.in_order()
        self.moved = set(self.pairs).difference(self.in_order)
        # Set so exactly with blanks that a value's place tells its column.
        self.is_flush = is_flush and is_labelled and old.columns == new.columns

    def measures(self, own: Measure, a: int | None, b: int | None) -> tuple[Measure, Measure]:
        """Of a cell on each side, given that of its row."""
        was = NO_MEASURE if a is None else self.old.measures[a]
        now = NO_MEASURE if b is None else self.new.measures[b]
        return own.within(was), own.within(now)

    def events(self) -> Iterator[Event]:
        old, new = self.old, self.new
        for column in sorted(self.removed):
            name = _name(old, column)
            yield "column_removed", old.columns[column], None, f"Column {name} was removed."
        for column in sorted(self.added):
            name = _name(new, column)
            yield "column_added", new.columns[column], None, f"Column {name} was added."
        for b, a in sorted(self.renamed.items()):
            sentence = f"Column {_name(old, a)} is now {_name(new, b)}."
            if self.columns.are_other_periods(a, b):
                sentence = f"Column {_name(new, b)} is compared with {_name(old, a)}."
            yield "column_renamed", new.columns[b], old.columns[a], sentence
        if self.moved:
            column = min(self.moved)[1]
            if len(self.moved) == 1:
                sentence = f"Column {_name(new, column)} changed its place."
                yield "columns_reordered", new.columns[column], None, sentence
            else:
                yield "columns_reordered", None, None, "The columns are in a new order."

    def _proven(self, table: Table, columns: list[int]) -> set[int]:
        return {
            column
            for column in columns
            if table.columns[column] or (self.is_all_changed and _is_filled(table, column))
        }

    def _is_renamed(self, a: int, b: int) -> bool:
        was, now = self.old.columns[a] or "", self.new.columns[b] or ""
        if not (was and now) or was == now or normalize(was) == normalize(now):
            return False
        return (
            self.new.style not in GUESSED
            or self.columns.are_periods(a, b)
            or not may_be_noise(was, now)
        )


def _is_filled(table: Table, column: int) -> bool:
    return 2 * sum(bool(row.cells[column]) for row in table.rows.values()) > len(table.rows)


def _name(table: Table, column: int) -> str:
    label = table.columns[column]
    return f"“{label}”" if label else str(column + 1)
