"""Enters paired rows as links, and keeps what is known about each."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ...model.regions import Region
from ..pairing.links import Link, Pairing
from .cells import CellEdit
from .matching import Match
from .pair import TablePair
from .rows import RowPair
from .table import Row, SideTables, Table

# Rows of values that the rules for prose linked stay so only from this confidence,
WORDS_PROVE = 0.75
# if their tables are large enough to tell one row from another.
FEWEST_ROWS_TO_JUDGE = 3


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
        for rows in tables.reopened():
            link, linked = self._measured(tables, rows)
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
            self._add(*self._measured(tables, RowPair(was, now, link.confidence)))

    def _add_all(self, tables: TablePair) -> None:
        """Unchanged rows that follow each other share one link, and so move as one."""
        run: tuple[Link, LinkedRows] | None = None
        for rows in tables.rows:
            link, linked = self._measured(tables, rows)
            if run and not link.edits and _continues(*run, link, rows):
                run = run[0]._replace(a_last=link.a_last, b_last=link.b_last), run[1]
                continue
            if run:
                self._add(*run)
            run = None if link.edits else (link, linked)
            if link.edits:
                self._add(link, linked)
        if run:
            self._add(*run)

    def _measured(self, tables: TablePair, rows: RowPair) -> tuple[Link, LinkedRows]:
        old, new, confidence = rows
        i, j = old.passage, new.passage
        label = tables.new.row_label(new) or tables.old.row_label(old)
        if (
            tables.cells.can_compare(old, new)
            and _is_bare(tables.old, old)
            and _is_bare(tables.new, new)
        ):
            edits = tables.cells.edits(old, new, label)
            link = Link(i, i + 1, j, j + 1, [edit.span for edit in edits], confidence)
            return link, LinkedRows(tables, rows, edits, label)
        link = self._pairing.measure(i, i + 1, j, j + 1)._replace(confidence=confidence)
        return link, LinkedRows(tables, rows, None, label)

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


def _is_bare(table: Table, row: Row) -> bool:
    """Whether no furniture stands within the row, and it is in no note."""
    side, passage = table.side, row.passage
    return (
        passage in side.main
        and side.verbatim(passage, passage + 1, row.start, row.text) is row.text
    )


def with_gaps(gaps: Sequence[Region], more: Sequence[Region]) -> list[Region]:
    """In order, with those that touch made one."""
    merged: list[Region] = []
    for gap in sorted([*gaps, *more]):
        if merged and (merged[-1].old_end, merged[-1].new_end) == (gap.old_start, gap.new_start):
            gap = gap._replace(old_start=merged[-1].old_start, new_start=merged.pop().new_start)
        merged.append(gap)
    return merged
