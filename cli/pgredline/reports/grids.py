"""The rows of tables, unchanged or changed, as cells under the after side's columns."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pgredline.engine.grammar.cells import is_rule
from pgredline.engine.model.structure import HEADER_ROW, TABLE
from pgredline.reports.cell_edits import CellEdits, PlacedCell, PlacedRow, placed_rows
from pgredline.reports.flow import Unchanged
from pgredline.reports.marking import Mark, Marker, Piece, accepted
from pgredline.reports.model import Change, Figure, Report, Version
from pgredline.reports.typesetting import one_line
from pgredline.reports.wording import difference_of


class Grid(NamedTuple):
    """A table, with the parts of it that continue on later pages."""

    version_id: int
    start: int  # of its header. Title rows above that read as paragraphs.
    label: str
    columns: tuple[str, ...]  # Empty without a header.
    names: tuple[int, ...]  # The columns that name a row.


class Cell(NamedTuple):
    pieces: Sequence[Piece] = ()
    span: int = 1  # 0 for a column that the cell before it covers
    figures: Sequence[Figure] = ()

    @property
    def is_changed(self) -> bool:
        return any(piece.mark != "same" for piece in self.pieces)

    @property
    def text(self) -> str:
        """As the after side has it, or else as the before side had it."""
        return accepted(self.pieces) or "".join(piece.text for piece in self.pieces)

    def difference(self, column: str) -> str:
        return "; ".join([difference_of(f, column) for f in self.figures if f.difference])


class Row(NamedTuple):
    grid: Grid
    cells: list[Cell]  # one for each column, as far as the row goes
    dropped: dict[str, str]  # Its values in columns that only the before side has, by label.
    is_header: bool
    label: str = ""  # of a changed row, with its group


class Grids:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._olds, self._news = _grids(report.before), _grids(report.after)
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
        return [_whole(grid, row, "same", after) for row in rows]

    def is_rule(self, block: Unchanged) -> bool:
        """Whether it is only a line drawn across a table."""
        return is_rule(block.text) and self._new_grid(block.at) is not None

    def changed(self, change: Change) -> list[Row]:
        """Empty unless all of it is in a table, and each of its edits can be shown in cells."""
        if change.kind == "added":
            return self.whole(change, "ins")
        if change.kind == "removed":
            return self.departed(change)
        before, after = self._report.before, self._report.after
        old, new = self._old_grid(change.before_start), self._new_grid(change.after_start)
        olds = placed_rows(before, change.before_text, change.before_start) if old else []
        news = placed_rows(after, change.after_text, change.after_start) if new else []
        if not (old and new and olds and news):
            return []
        edits = CellEdits(Marker(self._report, change), olds, news, old.columns, new.columns)
        return _edited(new, news, edits, change) if edits.place(change.edits) else []

    def whole(self, change: Change, mark: Mark) -> list[Row]:
        """Its after side, with one mark on every cell."""
        after = self._report.after
        if not (new := self._new_grid(change.after_start)):
            return []
        rows = placed_rows(after, change.after_text, change.after_start)
        return [_whole(new, row, mark, after) for row in rows]

    def departed(self, change: Change) -> list[Row]:
        """Its before side, as removed."""
        if not (old := self._old_grid(change.before_start)):
            return []
        rows = placed_rows(self._report.before, change.before_text, change.before_start)
        return [self._removed(old, row) for row in rows]

    def _removed(self, old: Grid, placed: PlacedRow) -> Row:
        new = self._successors[old] or old
        row = _whole(new, placed, "del", self._report.before)
        if not _is_rearranged(old.columns, new.columns):
            return row
        values = {cell.label(old.columns): row.cells[cell.column] for cell in placed.cells}
        if len(values) < len(placed.cells):  # Labels that repeat say nothing about the place.
            return row
        cells = [values.pop(label, Cell())._replace(span=1) for label in new.columns]
        return row._replace(cells=cells, dropped={k: v.text for k, v in values.items() if v.pieces})

    def _old_grid(self, offset: int | None) -> Grid | None:
        return _grid_at(self._report.before, self._olds, offset)

    def _new_grid(self, offset: int | None) -> Grid | None:
        return _grid_at(self._report.after, self._news, offset)


def _is_rearranged(old: Sequence[str], new: Sequence[str]) -> bool:
    """Whether a column that both have stands elsewhere now."""
    places = {label: index for index, label in enumerate(new)}
    return old != new and any(places.get(label, at) != at for at, label in enumerate(old) if label)


def _grids(version: Version) -> dict[int, Grid]:
    """By the start of each part."""
    found: dict[int, Grid] = {}
    grid = None
    for start, end, _, attributes in version.blocks.of(TABLE):
        if not (grid and attributes.get("continues")):
            columns = tuple(map(one_line, attributes.get("columns") or ()))
            label, names = one_line(attributes.get("label")), tuple(attributes.get("names", [0]))
            headers = version.blocks.overlapping(HEADER_ROW, start, end)
            first_row = headers[0].start if headers else start
            grid = Grid(version.version_id, first_row, label, columns, names)
        found[start] = grid
    return found


def _grid_at(version: Version, grids: dict[int, Grid], offset: int | None) -> Grid | None:
    part = None if offset is None else version.blocks.at(TABLE, offset)
    grid = grids[part.start] if part else None
    return grid if grid and grid.start <= (offset or 0) else None


def _whole(grid: Grid, row: PlacedRow, mark: Mark, version: Version) -> Row:
    texts = (one_line(version.typesetting.read(cell.text, cell.start)) for cell in row.cells)
    cells = (Cell([Piece(mark, text)] if text else ()) for text in texts)
    return Row(grid, _by_column(row.cells, cells), {}, row.is_header)


def _edited(grid: Grid, rows: list[PlacedRow], edits: CellEdits, change: Change) -> list[Row]:
    figures: dict[PlacedCell | None, list[Figure]] = {}
    for figure in change.figures:
        figures.setdefault(edits.cell_of(figure, change), []).append(figure)
    found, label = [], one_line(change.edits[0].row_label) if change.edits and not rows[1:] else ""
    for index, row in enumerate(rows):
        cells = (Cell(edits.pieces(cell), 1, figures.get(cell, ())) for cell in row.cells)
        dropped = edits.dropped.get(index, {})
        found.append(Row(grid, _by_column(row.cells, cells), dropped, row.is_header, label))
    return found


def _by_column(placed: Sequence[PlacedCell], cells: Iterable[Cell]) -> list[Cell]:
    found: list[Cell] = []
    for place, cell in zip(placed, cells, strict=True):
        found.append(cell if place.span == 1 else cell._replace(span=place.span))
        found += [Cell(span=0)] * (place.span - 1)
    return found
