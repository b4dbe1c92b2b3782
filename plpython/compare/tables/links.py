"""Enters paired rows as links, and keeps what is known about each."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import compress
from typing import NamedTuple

from ...model.regions import Region
from ..pairing.links import Link, Pairing
from .marks import CellEdit
from .matching import Match
from .pair import TablePair
from .rows import RowPair
from .table import Row, SideTables, Table

# Rows of values that the rules for prose linked stay so only from this confidence,
WORDS_PROVE = 0.75
# if their tables are large enough to tell one row from another.
FEWEST_ROWS_TO_JUDGE = 3

# In a link, this stands for the edits of cells, which are kept beside it.
_EDITED = [Region(0, 0, 0, 0)]


class LinkedRows(NamedTuple):
    tables: TablePair
    rows: RowPair  # The first, where a link holds several that are unchanged.
    edits: list[CellEdit] | None  # None if they are left to be described as prose.
    label: str | None


class RowLinks:
    def __init__(self, pairing: Pairing, olds: SideTables, news: SideTables) -> None:
        self._pairing, self._olds, self._news = pairing, olds, news
        self.pairs: dict[tuple[Table, Table], TablePair] = {}
        self.linked: dict[int, LinkedRows] = {}  # by each link's first before passage

    def link(self, match: Match) -> Iterator[Region]:
        """Yields the rows outside the gaps that it finds changed."""
        pairing = self._pairing
        olds = [row for row in match.old.rows.values() if _is_free(match.old, row, pairing.a_links)]
        news = [row for row in match.new.rows.values() if _is_free(match.new, row, pairing.b_links)]
        tables = self.pairs[match.old, match.new] = TablePair(match, olds, news, pairing.work)
        # A table that only moved goes with the text around it.
        if match.new.sheet or not tables.is_untouched():
            self._add_all(tables)
        reopened = list(tables.reopened())
        for link, linked in self._measured(tables, reopened) if reopened else ():
            if linked.edits:
                self._add(link, linked)
                yield Region(*link[:4])

    def settle(self, link: Link) -> None:
        """Judges a link that the rules for prose made."""
        old, new = self._olds.at(link.a_first), self._news.at(link.b_first)
        if not (old and new and link.is_one_to_one and link.edits):
            return
        was, now = old.rows.get(link.a_first), new.rows.get(link.b_first)
        if not (was and now):
            return
        tables = self.pairs.get((old, new))
        is_judged = (
            min(old.size, new.size) >= FEWEST_ROWS_TO_JUDGE
            and old.has_values(was)
            and new.has_values(now)
        )
        if (
            is_judged
            and link.confidence < WORDS_PROVE
            and not (tables and tables.are_alike(was, now))
        ):
            self._pairing.remove(link)
        elif tables:
            self._add(*next(self._measured(tables, [RowPair(was, now, link.confidence)])))

    def _add_all(self, tables: TablePair) -> None:
        """Unchanged rows that follow each other share one link, and so move as one."""
        run: tuple[Link, LinkedRows] | None = None
        for link, linked in self._measured(tables, tables.rows):
            if link.edits:
                self._add(link, linked)
            elif run and _continues(*run, link, linked.rows):
                run = run[0]._replace(a_last=link.a_last, b_last=link.b_last), run[1]
            else:
                if run:
                    self._add(*run)
                run = link, linked
        if run:
            self._add(*run)

    def _measured(
        self, tables: TablePair, pairs: list[RowPair]
    ) -> Iterator[tuple[Link, LinkedRows]]:
        can_compare, old_label, new_label = (
            tables.cells.can_compare,
            tables.old.row_label,
            tables.new.row_label,
        )
        by_cells = [old.is_bare and new.is_bare and can_compare(old, new) for old, new, _ in pairs]
        labels = [new_label(new) or old_label(old) for old, new, _ in pairs]
        found = iter(
            tables.cells.edits(list(compress(pairs, by_cells)), list(compress(labels, by_cells)))
        )
        for rows, label, has_cells in zip(
            self._pairing.work.each(pairs, 5), labels, by_cells, strict=True
        ):
            i, j = rows.old.passage, rows.new.passage
            if has_cells:
                edits = next(found)
                link = Link(i, i + 1, j, j + 1, _EDITED if edits else [], rows.confidence)
                yield link, LinkedRows(tables, rows, edits, label)
            else:
                link = self._pairing.measure(i, i + 1, j, j + 1)
                yield (
                    link._replace(confidence=rows.confidence),
                    LinkedRows(tables, rows, None, label),
                )

    def _add(self, link: Link, linked: LinkedRows) -> None:
        self._pairing.add(link)
        self._pairing.settled.update(range(link.a_first, link.a_last))
        self.linked[link.a_first] = linked


def _is_free(table: Table, row: Row, links: Mapping[int, Link]) -> bool:
    """Entries of a table of contents are left to pair by their words."""
    return row.passage not in links and not table.is_page_number(row, len(row.cells) - 1)


def _continues(run: Link, first: LinkedRows, link: Link, rows: RowPair) -> bool:
    is_next = (run.a_last, run.b_last) == (link.a_first, link.b_first)
    return is_next and (first.rows.old.group, first.rows.new.group) == (
        rows.old.group,
        rows.new.group,
    )


def with_gaps(gaps: Sequence[Region], more: Sequence[Region]) -> list[Region]:
    """In order, with those that touch made one."""
    merged: list[Region] = []
    for gap in sorted([*gaps, *more]):
        if merged and (merged[-1].old_end, merged[-1].new_end) == (gap.old_start, gap.new_start):
            gap = merged.pop().through(gap)
        merged.append(gap)
    return merged
