"""The tables that the spreadsheet formats share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal

from pgredline.reports.marking import Marker, Piece, trimmed
from pgredline.reports.model import Change, Report
from pgredline.reports.request import Table
from pgredline.reports.review_marks import review_mark
from pgredline.reports.summary import Summary
from pgredline.reports.typesetting import one_line
from pgredline.reports.wording import origin_of, page_ranges

Value = str | int | float | Decimal | date | list[Piece] | None
_CONTEXT = 120

_CITATION = ("before_page", "before_line", "after_page", "after_line")
_OFFSETS = ("before_start", "before_end", "after_start", "after_end")
_VALUES = ("old_value", "new_value", "difference", "unit")
_REVIEW = ("review_status", "review_note", "reviewed_by")
_FIGURE = ("kind", "row_label", "old_text", "new_text", *_VALUES, "old_date", "new_date")
_FIGURE_LABELS = ("column_label", "before_column_label", "table_label", "percent")
_EDIT_LABELS = ("row_label", "column_label")

# A program may read these by position, so a new column goes at the end.
COLUMNS = {
    Table.CHANGES: (
        *("change_id", "kind", "category", "section", "redline", *_CITATION, *_VALUES, *_REVIEW),
        *("folded", "before_text", "after_text", "confidence", *_OFFSETS, "fingerprint"),
        *("pages", "note_label", "moved", "review_as_exported"),
    ),
    Table.FIGURES: ("change_id", "section", *_FIGURE, *_CITATION, *_FIGURE_LABELS),
    Table.EDITS: (
        *("change_id", "category", "section", "removed", "inserted", "occurrences"),
        *(*_CITATION, *_OFFSETS, *_EDIT_LABELS),
    ),
    Table.MARKUP: (
        *("attribute", "text", "old_value", "new_value", "occurrences", "section"),
        *("before_page", "after_page", *_OFFSETS),
    ),
    Table.PROVISIONS: (
        *("kind", "title", "before_title", "section", "before_section", "depth"),
        *("before_page", "after_page"),
    ),
}
OF_CHANGES = (Table.CHANGES, Table.FIGURES, Table.EDITS)


def rows_of_pair(report: Report, table: Table) -> list[list[Value]]:
    """For the tables that are not `OF_CHANGES`."""
    found = report.markup_changes if table == Table.MARKUP else report.provision_changes
    return [_values(row, COLUMNS[table]) for row in found]


def rows_of_change(
    report: Report, summary: Summary, table: Table, change: Change
) -> Iterator[list[Value]]:
    if table == Table.CHANGES:
        yield _change(report, summary, change)
    elif table == Table.EDITS:
        yield from _edits(report, change)
    else:
        yield from _figures(change)


def _change(report: Report, summary: Summary, change: Change) -> list[Value]:
    marker = Marker(report, change)
    # Several figures do not fit in one row; the figures table has a row for each.
    values = _values(change.figures[0], _VALUES) if len(change.figures) == 1 else [None] * 4
    return [
        *_values(change, ("change_id", "kind", "category", "section")),
        trimmed(marker.pieces(), _CONTEXT),
        *_values(change, _CITATION),
        *values,
        *_values(change, _REVIEW),
        summary.folds.get(change.change_id),
        marker.before().strip(),
        marker.after().strip(),
        *_values(change, ("confidence", *_OFFSETS, "fingerprint")),
        page_ranges(change.pages) if change.pages else None,
        one_line(change.note_label),
        origin_of(report, change),
        review_mark(change.review_status, change.review_note),
    ]


def _edits(report: Report, change: Change) -> Iterator[list[Value]]:
    section = one_line(change.section)
    for edit in change.edits:
        count = report.recurring.get((edit.removed_words, edit.inserted_words), 1)
        words = _values(edit, ("removed_words", "inserted_words"))
        place = _values(edit, _CITATION + _OFFSETS + _EDIT_LABELS)
        yield [change.change_id, edit.category, section, *words, count, *place]


def _figures(change: Change) -> Iterator[list[Value]]:
    section = one_line(change.section)
    for figure in change.figures:
        place = change.edits[figure.edit_ordinal - 1] if figure.edit_ordinal else change
        values = *_values(figure, _FIGURE), *_values(place, _CITATION)
        yield [change.change_id, section, *values, *_values(figure, _FIGURE_LABELS)]


def _values(row: object, names: Sequence[str]) -> list[Value]:
    values = (getattr(row, name) for name in names)
    return [one_line(value) if isinstance(value, str) else value for value in values]
