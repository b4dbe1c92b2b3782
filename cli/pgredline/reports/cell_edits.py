"""Finds the cells of a row's text, and the cell that each of its edits is in."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from pgredline.engine.grammar.cells import is_rule, row_at, special_row
from pgredline.engine.model.versions import Excerpt
from pgredline.reports.marking import Marker, Piece
from pgredline.reports.model import Change, Edit, Figure, Version

_START, _END = attrgetter("start"), attrgetter("end")


class PlacedCell(NamedTuple):
    start: int  # in the body
    end: int
    row: int  # among the rows of one change
    column: int
    span: int
    text: str

    def label(self, columns: Sequence[str]) -> str:
        named = columns[self.column] if self.column < len(columns) else ""
        return named or f"column {self.column + 1}"


class PlacedRow(NamedTuple):
    cells: list[PlacedCell]
    is_header: bool


def placed_rows(version: Version, raw: str | None, origin: int | None) -> list[PlacedRow]:
    """Empty if any of the text is outside a table. A line that is only drawn is no row."""
    if raw is None or origin is None:
        return []
    text, at = version.typesetting.mask(raw, origin), 0
    excerpt, rows = Excerpt(text, origin, version.blocks), list[PlacedRow]()
    while at < len(text):
        if text[at].isspace():
            at += 1
        elif not (row := row_at(excerpt, at)):
            return []
        else:
            if not is_rule(text[row.start : row.end]):
                own = special_row(version.blocks, origin + at)
                spans = own.attributes.get("spans", ()) if own else ()
                cells, column = [], 0
                for index, (start, end) in enumerate(row.cells):
                    span = spans[index] if len(spans) == len(row.cells) else 1
                    if span or start < end:  # A spanning cell may be padded with empty ones.
                        place = origin + start, origin + end, len(rows), column, span or 1
                        cells.append(PlacedCell(*place, text[start:end]))
                        column += span or 1
                rows.append(PlacedRow(cells, row.is_header))
            at = max(row.end, at + 1)
    return rows


class CellEdits:
    """An edit lies within a cell, or it replaces whole cells, as when a column comes or goes."""

    def __init__(
        self,
        marker: Marker,
        olds: list[PlacedRow],
        news: list[PlacedRow],
        old_columns: Sequence[str],
        new_columns: Sequence[str],
    ) -> None:
        self._marker, self._old_columns, self._new_columns = marker, old_columns, new_columns
        self._olds = [cell for row in olds for cell in row.cells]
        self._news = [cell for row in news for cell in row.cells]
        self._last_row = len(news) - 1
        self._by_label: dict[tuple[int, str], list[PlacedCell]] = {}
        for cell in self._news:
            self._by_label.setdefault((cell.row, cell.label(new_columns)), []).append(cell)
        self._within: dict[PlacedCell, list[Edit]] = {}
        self._replaced: dict[PlacedCell, PlacedCell | None] = {}  # by the cell that replaces it
        self._old_of: dict[PlacedCell, PlacedCell] = {}
        self.dropped: dict[int, dict[str, str]] = {}  # by row, then by label

    def place(self, edits: Sequence[Edit]) -> bool:
        """Whether each edit has found its cells."""
        leaving: list[tuple[PlacedCell, PlacedCell | None]] = []
        for edit in edits:
            olds = _touched(self._olds, edit.before_start, edit.before_end)
            news = _touched(self._news, edit.after_start, edit.after_end)
            old = _holder(self._olds, olds, edit.before_start, edit.removed)
            new = _holder(self._news, news, edit.after_start, edit.inserted)
            if old and new and self._old_of.get(new, old) == old and self._are_one(old, new, edit):
                self._old_of[new] = old
                self._within.setdefault(new, []).append(edit)
            elif _covers(olds, edit.before_start, edit.before_end) and _covers(
                news, edit.after_start, edit.after_end
            ):
                self._replaced |= dict.fromkeys(news)
                in_place = news if len(news) == len(olds) else [None] * len(olds)
                leaving += zip(olds, in_place, strict=True)
            else:
                return False
        is_placed = all(self._leave(*pair) for pair in leaving)
        return is_placed and (not edits or bool(self._within or self._replaced or self.dropped))

    def pieces(self, cell: PlacedCell) -> list[Piece]:
        marker = self._marker
        if edits := self._within.get(cell):
            old = self._old_of[cell]
            return marker.pieces_of((old.start, old.end), (cell.start, cell.end), edits)
        text = marker.after(cell.start, cell.end)
        was = self._replaced.get(cell)
        old_text = marker.before(was.start, was.end) if was else ""
        if cell not in self._replaced or old_text == text:
            return [Piece("same", text)] if text else []
        return [piece for piece in (Piece("del", old_text), Piece("ins", text)) if piece.text]

    def cell_of(self, figure: Figure, change: Change) -> PlacedCell | None:
        if not self._last_row and (cell := self._labelled(0, figure.column_label)):
            return cell
        if figure.edit_ordinal is None:
            return None
        return _nearest(self._news, change.edits[figure.edit_ordinal - 1].after_start)

    def _are_one(self, old: PlacedCell, new: PlacedCell, edit: Edit) -> bool:
        """Where blanks part the cells, a whole cell comes or goes with no separator."""
        is_gone = not edit.inserted.strip() and new.text and edit.removed.strip() == old.text
        is_new = not edit.removed.strip() and old.text and edit.inserted.strip() == new.text
        return not (is_gone or is_new)

    def _leave(self, old: PlacedCell, in_place: PlacedCell | None) -> bool:
        """An old value goes under its own label, else into its place, else beside the row."""
        row, label = min(old.row, self._last_row), old.label(self._old_columns)
        named = self._labelled(row, label) if self._old_columns else None
        if named and not named.text and named not in self._within:
            self._replaced.setdefault(named)
        if (
            in_place
            and self._old_columns
            and in_place.label(self._new_columns) in self._old_columns
        ):
            in_place = None  # That column has a value of its own to replace.
        for new in (named, in_place):
            if new and new in self._replaced and self._replaced[new] is None:
                self._replaced[new] = old
                return True
        dropped = self.dropped.setdefault(row, {})
        is_free = label not in dropped and label in self._old_columns
        dropped[label] = self._marker.before(old.start, old.end)
        return is_free

    def _labelled(self, row: int, label: str | None) -> PlacedCell | None:
        found = self._by_label.get((row, label or ""), [])
        return found[0] if len(found) == 1 else None


def _touched(cells: list[PlacedCell], start: int, end: int) -> list[PlacedCell]:
    found = cells[bisect_right(cells, start, key=_END) : bisect_left(cells, end, key=_START)]
    return [cell for cell in found if cell.text] if start < end else []


def _holder(
    cells: list[PlacedCell], touched: list[PlacedCell], start: int, text: str
) -> PlacedCell | None:
    """The one cell that has all the words of one side of an edit."""
    if not (words := text.strip()):
        return _nearest(cells, start)
    start += len(text) - len(text.lstrip())
    is_inside = touched and touched[0].start <= start and start + len(words) <= touched[0].end
    return touched[0] if is_inside else None


def _nearest(cells: list[PlacedCell], offset: int) -> PlacedCell | None:
    index = bisect_right(cells, offset, key=_START)
    near = cells[max(index - 1, 0) : index + 1]
    return min(near, key=lambda cell: max(cell.start - offset, offset - cell.end), default=None)


def _covers(touched: list[PlacedCell], start: int, end: int) -> bool:
    return not touched or (start <= touched[0].start and touched[-1].end <= end)
