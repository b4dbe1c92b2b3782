"""Puts each edit of some rows into the cell where it is to be shown."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, lru_cache

from pgredline.engine.grammar.cells import cell_texts
from pgredline.reports.grid_model import Grid
from pgredline.reports.marking import Marker, Piece
from pgredline.reports.model import Change, Edit, Figure, Report
from pgredline.reports.placed_cells import PlacedCell, PlacedRow, nearest, placed_rows, touched
from pgredline.reports.typesetting import REMEMBERED, one_line


class CellEdits:
    """An edit lies within a cell, or it replaces whole cells, as when a column comes or goes."""

    def __init__(
        self, report: Report, change: Change, rows: list[PlacedRow], old: Grid, new: Grid
    ) -> None:
        self._report, self._change, self._old_grid, self._new_grid = report, change, old, new
        self._news = [cell for row in rows for cell in row.cells]
        self._last_row = len(rows) - 1
        self._within: dict[PlacedCell, list[Edit]] = {}
        self._replaced: dict[PlacedCell, PlacedCell | None] = {}  # by the cell that replaces it
        self.dropped: dict[int, dict[str, str]] = {}  # by row, then by label

    def place(self) -> bool:
        """Whether each edit has found its cells."""
        leaving: list[tuple[PlacedCell, PlacedCell | None]] = []
        for edit in self._change.edits:
            if cell := self._holder(edit):
                self._within.setdefault(cell, []).append(edit)
                continue
            olds = touched(self._olds, edit.before_start, edit.before_end)
            news = touched(self._news, edit.after_start, edit.after_end)
            is_whole = _covers(olds, edit.before_start, edit.before_end)
            if not (self._olds and is_whole and _covers(news, edit.after_start, edit.after_end)):
                return False
            self._replaced |= dict.fromkeys(news)
            leaving += zip(
                olds, news if len(news) == len(olds) else [None] * len(olds), strict=True
            )
        may_hide = not self._change.edits or self._change.category == "layout"
        is_shown = self._within or self._replaced or leaving or may_hide
        return bool(is_shown) and all(self._leave(*pair) for pair in leaving)

    def marked(self) -> dict[PlacedCell, Sequence[Piece]]:
        """The cells that differ."""
        found = {cell: self._edited(cell, edits) for cell, edits in self._within.items()}
        for cell, old in self._replaced.items():
            if (was := old.text if old else "") != cell.text:
                found[cell] = _replacement(was, cell.text)
        return found

    def cell_of(self, figure: Figure) -> PlacedCell | None:
        if self._replaced and not self._last_row:  # Its edit may be of several cells.
            return self._labelled(0, figure.column_label)
        edit = figure.edit_ordinal and self._change.edits[figure.edit_ordinal - 1]
        return nearest(self._news, edit.after_start) if edit else None

    def _holder(self, edit: Edit) -> PlacedCell | None:
        """The one cell that an edit is within."""
        words = edit.inserted.strip()
        start = edit.after_start + edit.inserted.find(words)
        cell = nearest(self._news, start)
        if words and not cell.start <= start <= cell.end - len(words):
            return None
        if _is_several_cells(edit.removed, self._old_grid.style):
            return None
        # Where blanks part the cells, a whole cell goes with no separator.
        is_elsewhere = (
            not words
            and cell.text
            and one_line(edit.column_label)
            not in (
                "",
                self._new_grid.column(cell.column),
            )
        )
        return None if is_elsewhere else cell

    def _edited(self, cell: PlacedCell, edits: list[Edit]) -> Sequence[Piece]:
        first = edits[0]
        if (first.after_start, first.after_end) == (cell.start, cell.end) and len(edits) == 1:
            return _replacement(one_line(first.removed_words), cell.text)
        marker = Marker(self._report, self._change)
        ends = (first.before_start, edits[-1].before_end) if self._olds else ()
        olds = [nearest(self._olds, offset) for offset in ends]
        old = (olds[0].start, olds[-1].end) if olds else (None, None)
        return marker.pieces_of(old, (cell.start, cell.end), edits)

    def _leave(self, old: PlacedCell, in_place: PlacedCell | None) -> bool:
        """An old value goes under its own label, else into its place, else beside the row."""
        row, label = min(old.row, self._last_row), self._old_grid.column(old.column)
        named = self._labelled(row, label)
        if named and not named.text and named not in self._within:
            self._replaced.setdefault(named)
        if in_place and label and self._new_grid.column(in_place.column) in self._old_grid.columns:
            in_place = None  # That column has a value of its own to replace.
        for new in (named, in_place):
            if new and new in self._replaced and self._replaced[new] is None:
                self._replaced[new] = old
                return True
        dropped = self.dropped.setdefault(row, {})
        is_free = bool(label) and label not in dropped
        dropped[label] = old.text
        return is_free

    def _labelled(self, row: int, label: str | None) -> PlacedCell | None:
        found = self._by_label.get((row, one_line(label)), []) if label else []
        return found[0] if len(found) == 1 else None

    @cached_property
    def _by_label(self) -> dict[tuple[int, str], list[PlacedCell]]:
        found: dict[tuple[int, str], list[PlacedCell]] = {}
        for cell in self._news:
            found.setdefault((cell.row, self._new_grid.column(cell.column)), []).append(cell)
        return found

    @cached_property
    def _olds(self) -> list[PlacedCell]:
        rows = placed_rows(self._report.before, self._change.before_text, self._change.before_start)
        return [cell for row in rows for cell in row.cells]


@lru_cache(REMEMBERED)
def _replacement(old: str, new: str) -> Sequence[Piece]:
    return tuple(piece for piece in (Piece("del", old), Piece("ins", new)) if piece.text)


@lru_cache(REMEMBERED)
def _is_several_cells(text: str, style: str) -> bool:
    return len(cell_texts(text, style)) > 1


def _covers(cells: list[PlacedCell], start: int, end: int) -> bool:
    return not cells or (start <= cells[0].start and cells[-1].end <= end)
