"""The comparison of all the tables of two versions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from ...model.changes import Change
from ...model.events import TableChange
from ...model.regions import Region
from ...model.structure import TABLE
from ..pairing.links import Link, Pairing
from .changes import LoneRows, paired_change, with_labels
from .events import lone_tables, sheet_events, sheet_partners, table_change
from .links import LinkedRows, RowLinks, with_gaps
from .matching import match_tables
from .pair import TablePair
from .table import SideTables, Table


class TableComparison:
    def __init__(self, pairing: Pairing, gaps: Sequence[Region]) -> None:
        self._pairing, self._work = pairing, pairing.work
        self._olds = SideTables(pairing.before, self._work)
        self._news = SideTables(pairing.after, self._work)
        self._links = RowLinks(pairing, self._olds, self._news)
        self._lone_rows: dict[Table, LoneRows] = {}
        self._moved_rows: Counter[TablePair] = Counter()
        matches = match_tables(self._olds, self._news, gaps, pairing.leads, self._work)
        self._sheets = sheet_partners(matches)
        self._sheet_events = list(sheet_events(self._sheets, self._work))
        self._are_sheets_moved = any(event.kind == "sheet_moved" for event in self._sheet_events)
        reopened = [
            region
            for match in matches
            if match.may_differ(self._work)
            for region in self._links.link(match)
        ]
        self._link_sheet_names(gaps)
        self.gaps = with_gaps(gaps, reopened) if reopened else list(gaps)

    def settle(self) -> None:
        pairing = self._pairing
        for passage in self._work.each(sorted(pairing.a_links.keys() - pairing.settled), 2):
            if (link := pairing.a_links.get(passage)) and link.a_first == passage:
                self._links.settle(link)

    def linked(self, link: Link, kind: str) -> Change | None:
        linked = self._links.linked.get(link.a_first)
        if not linked:
            return None
        tables, rows, edits, label = linked
        if kind == "moved":
            self._moved_rows[tables] += link.a_last - link.a_first
        if not edits:
            return None
        self._work.spend(10 + 3 * len(edits))
        change = paired_change(kind, (tables.old, tables.new), rows, edits, label)
        if kind == "moved" and change.category == "layout" and not _is_reordering(linked):
            return change._replace(category="wording")
        return change

    def lone(self, index: int, kind: str) -> Change | None:
        table = (self._olds if kind == "removed" else self._news).at(index)
        if not table or not (row := table.rows.get(index)) or not row.is_bare:
            return None
        side, figures = table.side, []
        if not table.is_header(index):
            if table not in self._lone_rows:
                self._lone_rows[table] = LoneRows(kind, table, self._work)
            figures = self._lone_rows[table].figures(row)
        self._work.spend(15 + 2 * len(row.cells))
        if not (index in table.repeats or (table.has_values(row) and figures)):
            return None
        place = side.place(index, index + 1, row.start, row.start + len(row.text))
        category = "figure" if figures else "layout"
        return Change.one_sided(
            kind, category, side.section_at(row.start), place, row.text, figures
        )

    def labelled(self, change: Change) -> Change:
        before, after = self._pairing.before, self._pairing.after
        if change.kind == "moved" and not change.edits and self._is_layout(change):
            return change._replace(category="layout")
        places = (
            (before, change.before_start, change.before_end),
            (after, change.after_start, change.after_end),
        )
        if change.edits and any(
            end and side.cut.blocks.overlapping(TABLE, start or 0, end)
            for side, start, end in places
        ):
            self._work.spend(20 * len(change.edits))
            return with_labels(change, self._olds, self._news)
        return change

    def events(self) -> list[TableChange]:
        pairing = self._pairing
        events = [*self._sheet_events, *self._paired_events()]
        for side, kind, tables, links in (
            (0, "removed", self._olds.tables, pairing.a_links),
            (1, "added", self._news.tables, pairing.b_links),
        ):
            other = self._olds if side else self._news
            kept = {pair[side].sheet for pair in self._sheets} | {t.sheet for t in other.tables}
            events += lone_tables(kind, tables, links, kept)
        return sorted(events, key=lambda event: event.after_start or event.before_start or 0)

    def _link_sheet_names(self, gaps: Sequence[Region]) -> None:
        """A name as short as "Gas" would not be taken for moved text."""
        if not self._are_sheets_moved:
            return
        pairing = self._pairing
        olds, news = (
            {table.sheet: table.parts[0].start - 1 for table in reversed(side.tables)}
            for side in (self._olds, self._news)
        )
        a_free, b_free = map(set, pairing.free(gaps))
        for sheet, i in olds.items():
            if sheet and i in a_free and (j := news.get(sheet, -1)) in b_free:
                pairing.add(pairing.measure(i, i + 1, j, j + 1))
                pairing.settled.add(i)

    def _paired_events(self) -> Iterator[TableChange]:
        for (old, new), tables in self._links.pairs.items():
            # Tables that share no more than a title or a header have no columns in common.
            events = list(tables.shape.events()) if tables.shares_rows else []
            moved = self._moved_rows[tables] if tables.is_main else 0
            if tables.is_reordered and tables.is_main:
                events.append(("rows_reordered", None, None, "The rows are in a new order."))
            is_moved = 2 * moved > max(old.size, new.size) and (
                not tables.is_reordered or (moved == len(tables.rows) and not tables.ties)
            )
            if is_moved and not (new.sheet and self._are_sheets_moved):
                events.append(("table_moved", None, None, "The table changed its place."))
            yield from (table_change(event, old, new) for event in events)

    def _is_layout(self, move: Change) -> bool:
        """Unchanged rows that an event speaks for, a repeated header, or a moved sheet's name."""
        start = move.before_start or 0
        passage = self._pairing.before.passages_in(start, start + 1).start
        if linked := self._links.linked.get(passage):
            return _is_reordering(linked)
        if table := self._olds.at(passage):
            return passage in table.repeats and "\n" not in (move.before_text or "")
        table = self._olds.at(passage + 1)
        return self._are_sheets_moved and table is not None and table.sheet == move.before_text


def _is_reordering(linked: LinkedRows) -> bool:
    """A row that left its group, or that takes its name from the row above, did more than move."""
    tables, (old, new, _), _, _ = linked
    if not tables.is_main or old.group != new.group:
        return False
    if not tables.is_reordered:
        return True
    is_title = not any(old.cells[1:])
    return bool(old.cells[0] or old.group) and not (is_title and tables.is_regrouped)
