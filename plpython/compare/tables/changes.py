"""The changes of rows, with each edit and figure named by its row, column and table."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from ...classify.categories import change_category
from ...grammar.cells import is_quantity
from ...model.changes import Change, Edit, FigureChange
from ...work import Work
from .marks import CellEdit
from .measures import NO_MEASURE, Measure, measured, row_measure
from .rows import RowPair
from .table import Row, SideTables, Table
from .values import Values, with_signs


def paired_change(
    kind: str,
    tables: tuple[Table, Table],
    rows: RowPair,
    cell_edits: Sequence[CellEdit],
    label: str | None,
) -> Change:
    (before, after), (old, new, confidence) = tables, rows
    old_place = before.side.place(
        old.passage, old.passage + 1, old.start, old.start + len(old.text)
    )
    new_place = after.side.place(new.passage, new.passage + 1, new.start, new.start + len(new.text))
    i, _, old_page, old_line = old_place
    j, _, new_page, new_line = new_place
    edits: list[Edit] = []
    figures: list[FigureChange] = []
    for a, b, c, d, category, old_column, new_column, found in cell_edits:
        was = None if old_column is None else before.columns[old_column]
        now = was if new_column is None else after.columns[new_column]
        if not (label or new_column or old_column):
            was = now = None  # A title stands in the first column, and is not of it.
        for figure in found:
            figures.append(FigureChange(len(edits), *figure[1:10], label, now, was, after.label))
        edits.append(
            Edit(
                category,
                i + a,
                i + b,
                old_page,
                old_line,
                j + c,
                j + d,
                new_page,
                new_line,
                old.text[a:b],
                new.text[c:d],
                label,
                now,
            )
        )
    heading = kind, change_category([edit.category for edit in edits]), after.side.section_at(j)
    return Change(*heading, confidence, *old_place, *new_place, old.text, new.text, edits, figures)


class LoneRows:
    """The rows of one table that are `added` or `removed`."""

    def __init__(self, kind: str, table: Table, work: Work) -> None:
        self._kind, self._table = kind, table
        self._values = Values([table], work)

    def figures(self, row: Row) -> list[FigureChange]:
        table, label = self._table, self._table.row_label(row)
        own = row_measure(label, table.attributes)
        is_removed, is_placed = self._kind == "removed", table.has_columns(row)
        has_later_values = any(map(is_quantity, row.cells[table.names[-1] + 1 :]))
        figures = []
        for column, cell in enumerate(with_signs(row.cells)):
            if (
                not cell
                or table.is_page_number(row, column)
                or (not column and "counted" in table.attributes)
            ):
                continue
            if column <= table.names[-1] and self._values.figure(cell) and has_later_values:
                continue  # A code or a year that helps to name the row.
            name = table.columns[column] if is_placed else None
            measure = own.within(table.measures[column if is_placed else 0])
            labels = label, name, name if is_removed else None, table.label
            found = self._values.stated(self._kind, cell, measure)
            figures += [FigureChange(None, *figure[1:10], *labels) for figure in found]
        return figures


def with_labels(change: Change, olds: SideTables, news: SideTables) -> Change:
    """Names the edits and figures of rows that were compared as prose."""
    places = []
    for edit in change.edits:
        was, now = _Cell.at(olds, edit.before_start), _Cell.at(news, edit.after_start)
        places.append((was, now if now and (edit.inserted or not was) else was or now))
    edits = [
        edit._replace(row_label=now.row_label, column_label=now.column_label) if now else edit
        for edit, (_, now) in zip(change.edits, places, strict=True)
    ]
    figures = []
    for figure in change.figures:
        was, now = places[figure.edit] if figure.edit is not None else (None, None)
        if now:
            figure = measured(figure, (was or now).measure, now.measure)._replace(
                row_label=now.row_label,
                column_label=now.column_label,
                before_column_label=was.column_label if was else None,
                table_label=now.table_label,
            )
        figures.append(figure)
    return change._replace(edits=edits, figures=figures)


class _Cell(NamedTuple):
    table_label: str | None
    row_label: str | None
    column_label: str | None
    measure: Measure

    @classmethod
    def at(cls, tables: SideTables, offset: int) -> _Cell | None:
        passages = tables.side.passages_in(offset, offset + 1)
        table = tables.at(passages.start)
        if not table or not (row := table.rows.get(passages.start)):
            return None
        label = table.row_label(row)
        column = max(0, bisect_right(row.starts[: row.written], offset - row.start) - 1)
        if not table.has_columns(row) or column in table.names or table.is_header(row.passage):
            return cls(table.label, label, None, NO_MEASURE)
        measure = row_measure(label, table.attributes).within(table.measures[column])
        return cls(table.label, label, table.columns[column], measure)
