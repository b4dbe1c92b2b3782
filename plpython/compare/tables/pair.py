"""One table in both versions: its columns and rows aligned, and its rows linked."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from itertools import pairwise
from operator import attrgetter, eq

from ...classify.noise import may_be_noise
from ...grammar.cells import BLANKS, GUESSED, TABS, is_nil
from ...model.regions import Region
from ...work import Work
from .cells import CellComparer
from .columns import Columns
from .likeness import ALIKE
from .matching import Match, body_rows
from .rows import RowPair, RowPairing
from .shape import Shape
from .table import Row
from .values import Values

# Columns with other labels are one if, in this share of some rows, the values are this near.
CLOSE_ROWS, CLOSE_SHARE, NEAR = 20, 0.8, Decimal("0.25")


class TablePair:
    def __init__(self, match: Match, olds: list[Row], news: list[Row], work: Work) -> None:
        """Pairs the given rows, which are those of the two tables that are still free."""
        self.old, self.new, self.ties, self.is_main = match
        self._match, self._work = match, work
        self.tied_rows = body_rows(self.old, self.ties)
        self._values = Values((self.old, self.new), work)
        columns = Columns(self.old, self.new, self.tied_rows, work)
        rows = RowPairing(match, columns, olds, news, work)
        self.rows, self._likeness = rows.pairs, rows.likeness
        rows.pair_headers()
        rows.pair_by_keys()
        columns.pair_in_place(self._are_close)
        rows.pair_by_keys()
        rows.pair_by_place()
        self.rows.sort(key=attrgetter("old.passage"))
        has_tied_rows = 2 * self.tied_rows > len(olds)
        is_guessed = self.old.style in GUESSED or self.new.style in GUESSED
        is_silent = is_guessed and (has_tied_rows or self._reads_as_before(columns))
        if is_silent:
            columns.keep_places()
        self.shape = Shape(self.old, self.new, columns, has_tied_rows, is_silent)
        self.cells = CellComparer(self.shape, self._values, work)
        places = [(old.passage, new.passage) for old, new, _ in self.rows]
        places += [(i, j) for i, j, _ in self.ties if i not in self.old.repeats]
        self.is_reordered = any(a[1] > b[1] for a, b in pairwise(sorted(places)))

    def is_untouched(self) -> bool:
        """Whether the table as a whole reads as it did, wherever it stands."""
        old_values, new_values = self.old.side.values, self.new.side.values
        return (
            not (self.ties or self.is_reordered)
            and len(self.rows) == len(self.old.rows) == len(self.new.rows)
            and all(old_values[old.passage] == new_values[new.passage] for old, new, _ in self.rows)
        )

    @property
    def shares_rows(self) -> bool:
        """Whether more than its header, or than a title that is now above another table, stayed."""
        paired = (old for old, _, _ in self.rows if not self.old.is_header(old.passage))
        if self.is_main:
            return self.tied_rows > 0 or next(paired, None) is not None or self.old.size == 1
        return self.tied_rows > 1 or any(map(self.old.has_values, paired))

    @cached_property
    def is_regrouped(self) -> bool:
        """Whether any row now stands under another group's title."""
        ends = [(i + k, j + k) for i, j, length in self.ties for k in (0, length - 1)]
        return any(self.old.group_at(i) != self.new.group_at(j) for i, j in ends) or any(
            old.group != new.group for old, new, _ in self.rows
        )

    def are_alike(self, old: Row, new: Row) -> bool:
        names = self.old.row_label(old) or "", self.new.row_label(new) or ""
        if self.new.style == BLANKS and may_be_noise(*names):
            return True
        return self._likeness.of(old, new) > ALIKE

    def reopened(self) -> Iterator[RowPair]:
        """Rows that read as they did, but whose values now stand in other columns."""
        old, new = self.old, self.new
        if not self.shape.columns.is_unmoved and self.is_main and old.has_header and new.has_header:
            spans = [Region(i, i + length, j, j + length) for i, j, length in self.ties]
        elif old.width == new.width and (old.style == TABS == new.style or self.shape.is_flush):
            spans = [Region(i, i + 1, j, j + 1) for i, j in self._match.shifted(self._work)]
        else:
            return
        old.side.load(span[:2] for span in spans)
        new.side.load(span[2:] for span in spans)
        for span in spans:
            for i, j in self._work.each(zip(span.olds, span.news, strict=True), 20):
                was, now = old.read(i), new.read(j)
                if old.is_header(i) or new.is_header(j) or not self.cells.can_compare(was, now):
                    continue
                if any(
                    was.cells[a] != now.cells[b] for a, b in self.shape.columns.partners.items()
                ):
                    yield RowPair(was, now, 1.0)

    def _reads_as_before(self, columns: Columns) -> bool:
        """Whether the cells in their order fit better than the columns that were guessed."""
        if columns.is_identity:
            return False
        in_order = by_columns = 0
        body = [rows for rows in self.rows if not self.old.is_header(rows.old.passage)]
        for old, new, _ in self._work.each(body[:CLOSE_ROWS], len(columns.partners)):
            olds, news = (list(filter(None, row.cells)) for row in (old, new))
            if len(olds) == len(news):
                in_order += sum(map(eq, olds, news))
            by_columns += sum(old.cells[a] == new.cells[b] != "" for a, b in columns.pairs)
        is_regular = all(
            self.old.has_columns(old) and self.new.has_columns(new)
            for old, new, _ in body
            if self.old.has_values(old)
        )
        return len(body) < 2 or not is_regular or in_order > by_columns

    def _are_close(self, a: int, b: int) -> bool:
        body = (pair for pair in self.rows if not self.old.is_header(pair.old.passage))
        cells = [
            (old.cells[a], new.cells[b])
            for _, (old, new, _) in zip(range(CLOSE_ROWS), body, strict=False)
        ]
        cells = [(was, now) for was, now in cells if not (is_nil(was) and is_nil(now))]
        close = sum(was == now or self._is_near(was, now) for was, now in cells)
        return bool(cells) and close >= CLOSE_SHARE * len(cells)

    def _is_near(self, old: str, new: str) -> bool:
        was, now = self._values.figure(old), self._values.figure(new)
        if not (was and now and was.value and now.value):
            return False
        return abs(now.value - was.value) <= NEAR * abs(was.value)
