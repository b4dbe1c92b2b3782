"""The rows of tables, unchanged or changed, as cells under the after side's columns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pgredline.engine.grammar.cells import BARS, is_rule
from pgredline.engine.model.structure import HEADER_ROW, TABLE
from pgredline.reports.cell_edits import CellEdits
from pgredline.reports.flow import Unchanged
from pgredline.reports.grid_model import Cell, Grid, Row
from pgredline.reports.marking import Mark, Piece
from pgredline.reports.model import Change, Figure, Report, TableChange, Version
from pgredline.reports.placed_cells import PlacedCell, PlacedRow, placed_rows
from pgredline.reports.typesetting import one_line

_COVERED = Cell(span=0)


class Grids:
    def __init__(self, report: Report) -> None:
        self._report = report
        added = [event for event in report.table_changes if event.kind == "column_added"]
        self._olds = _with_new_labels(_grids(report.before, ()), report.table_changes)
        self._news = _grids(report.after, added)
        alike = {(grid.label, grid.columns): grid for grid in self._news.values()}
        self._successors = {old: alike.get((old.label, old.columns)) for old in self._olds.values()}
        for change in report.all_changes if self._olds else ():
            old, new = self._old_grid(change.before_start), self._new_grid(change.after_start)
            if change.kind == "modified" and old and new:
                self._successors[old] = new

    def unchanged(self, block: Unchanged) -> list[Row]:
        """Empty unless it is in a table."""
        after = self._report.after
        if not (grid := self._new_grid(block.at)):
            return []
        rows = placed_rows(after, after.body[block.at : block.end], block.at)
        return [_whole(grid, row, "same") for row in rows]

    def is_rule(self, block: Unchanged) -> bool:
        """Whether it is only a line drawn across a table."""
        return is_rule(block.text) and self._new_grid(block.at) is not None

    def changed(self, change: Change) -> list[Row]:
        """Empty unless all of it is in a table, and each of its edits can be shown in cells."""
        rows = self._changed(change)
        is_visible = all(row.dropped or any(cell.text for cell in row.cells) for row in rows)
        return rows if is_visible else []

    def _changed(self, change: Change) -> list[Row]:
        if change.kind == "added":
            return self.whole(change, "ins")
        if change.kind == "removed":
            return self.departed(change)
        old, new = self._old_grid(change.before_start), self._new_grid(change.after_start)
        rows = placed_rows(self._report.after, change.after_text, change.after_start) if old else []
        if not (old and new and rows and all(row.cells for row in rows)):
            return []
        edits = CellEdits(self._report, change, rows, old, new)
        return _edited(new, rows, edits, change) if edits.place() else []

    def whole(self, change: Change, mark: Mark) -> list[Row]:
        """Its after side, with one mark on every cell."""
        after = self._report.after
        if not (new := self._new_grid(change.after_start)):
            return []
        rows = placed_rows(after, change.after_text, change.after_start)
        return [_whole(new, row, mark) for row in rows]

    def departed(self, change: Change) -> list[Row]:
        """Its before side, as removed."""
        if not (old := self._old_grid(change.before_start)):
            return []
        rows = placed_rows(self._report.before, change.before_text, change.before_start)
        return [self._removed(old, row) for row in rows]

    def _removed(self, old: Grid, placed: PlacedRow) -> Row:
        new = self._successors[old] or old
        row = _whole(new, placed, "del")
        if not _is_rearranged(old.columns, new.columns):
            return row
        values = {old.column(cell.column): row.cells[cell.column] for cell in placed.cells}
        if len(values) < len(placed.cells):  # A label that repeats says nothing about the place.
            return row
        cells = [replace(values.pop(label, Cell()), span=1) for label in new.columns]
        return row._replace(
            cells=cells, dropped={k or "…": v.text for k, v in values.items() if v.text}
        )

    def _old_grid(self, offset: int | None) -> Grid | None:
        return _grid_at(self._report.before, self._olds, offset)

    def _new_grid(self, offset: int | None) -> Grid | None:
        return _grid_at(self._report.after, self._news, offset)


def _is_rearranged(old: Sequence[str], new: Sequence[str]) -> bool:
    """Whether a column that both have stands elsewhere now."""
    places = {label: index for index, label in enumerate(new)}
    return old != new and any(places.get(label, at) != at for at, label in enumerate(old) if label)


def _grids(version: Version, added: Sequence[TableChange]) -> dict[int, Grid]:
    """By the start of each part."""
    found: dict[int, Grid] = {}
    grid = None
    new_columns: dict[int | None, set[str]] = {}
    for event in added:
        part = version.blocks.at(TABLE, event.after_start or 0)
        new_columns.setdefault(part and part.start, set()).add(one_line(event.column_label))
    for start, end, _, attributes in version.blocks.of(TABLE):
        if not (grid and attributes.get("continues")):
            columns = tuple(map(one_line, attributes.get("columns") or ()))
            label, names = one_line(attributes.get("label")), tuple(attributes.get("names", [0]))
            headers = version.blocks.overlapping(HEADER_ROW, start, end)
            first_row = headers[0].start if headers else start
            style = attributes.get("style", BARS)
            new = frozenset(new_columns.get(start, ()))
            grid = Grid(version.version_id, first_row, label, style, columns, names, new)
        found[start] = grid
    return found


def _with_new_labels(olds: dict[int, Grid], events: Sequence[TableChange]) -> dict[int, Grid]:
    """So that the old values of a renamed column stand under its new label."""
    renamed: dict[Grid, dict[str, str]] = {}
    for event in events:
        if event.kind == "column_renamed" and (grid := olds.get(event.before_start or 0)):
            renamed.setdefault(grid, {})[one_line(event.before_label)] = one_line(
                event.column_label
            )
    grids = {
        grid: grid._replace(columns=tuple(labels.get(label, label) for label in grid.columns))
        for grid, labels in renamed.items()
    }
    return {start: grids.get(grid, grid) for start, grid in olds.items()}


def _grid_at(version: Version, grids: dict[int, Grid], offset: int | None) -> Grid | None:
    part = None if offset is None else version.blocks.at(TABLE, offset)
    grid = grids[part.start] if part else None
    return grid if grid and grid.start <= (offset or 0) else None


def _whole(grid: Grid, row: PlacedRow, mark: Mark) -> Row:
    is_marked = mark != "same"
    cells = [
        Cell(cell.text, cell.span, [Piece(mark, cell.text)] if is_marked and cell.text else ())
        for cell in row.cells
    ]
    return Row(grid, _by_column(cells), {}, row.is_header)


def _edited(grid: Grid, rows: list[PlacedRow], edits: CellEdits, change: Change) -> list[Row]:
    figures: dict[PlacedCell | None, list[Figure]] = {}
    for figure in change.figures:
        figures.setdefault(edits.cell_of(figure), []).append(figure)
    label = one_line(change.edits[0].row_label) if change.edits and len(rows) == 1 else ""
    marked, found = edits.marked(), []
    for index, row in enumerate(rows):
        cells = [
            Cell(cell.text or pieces[0].text, cell.span, pieces, figures.get(cell, ()))
            if (pieces := marked.get(cell))
            else Cell(cell.text, cell.span)
            for cell in row.cells
        ]
        found.append(
            Row(grid, _by_column(cells), edits.dropped.get(index, {}), row.is_header, label)
        )
    return found


def _by_column(cells: list[Cell]) -> list[Cell]:
    return [_COVERED if covered else cell for cell in cells for covered in range(cell.span)]
